"""Writes the Python package's table for each case. Usage: python cases.py FOLDER"""

import sys
import warnings
from pathlib import Path

import pandas as pd

import metabenefit

HERE = Path(__file__).parent
folder = Path(sys.argv[1])
folder.mkdir(parents=True)
warnings.simplefilter("ignore", UserWarning)
for case in pd.read_csv(HERE / "cases.csv").itertuples():
    pairs = [word.split("=", 1) for word in case.options.split()]
    options = {name.replace("-", "_"): value == "true" or value for name, value in pairs}
    data = pd.read_csv(HERE.parents[1] / "examples" / case.file)
    result = getattr(metabenefit, case.command)(data, **options)
    table = result if case.command == "counts" else result.to_frame()
    table.to_csv(folder / f"{case.name}.csv", index=False)
