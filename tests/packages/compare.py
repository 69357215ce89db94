"""Holds the packages' tables against the program's. Usage: python compare.py PROGRAM FOLDER..."""

import io
import subprocess
import sys
from pathlib import Path

import pandas as pd

HERE = Path(__file__).parent
program, *folders = sys.argv[1:]
for case in pd.read_csv(HERE / "cases.csv").itertuples():
    options = ["--" + word.removesuffix("=true") for word in case.options.split()]
    if case.command != "counts":
        options.append("--format=csv")
    command = [program, case.command, HERE.parents[1] / "examples" / case.file, *options]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    expected = pd.read_csv(io.BytesIO(output))
    for folder in folders:
        table = pd.read_csv(Path(folder, f"{case.name}.csv"))
        # The program rounds its CSV to eight digits.
        pd.testing.assert_frame_equal(
            table, expected, check_dtype=False, rtol=1e-5, obj=f"{folder}: {case.name}"
        )
print(f"{len(folders)} installs give the program's table in every case")
