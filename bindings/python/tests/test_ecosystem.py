"""What Python's own tools expect: pickles, other data frames, and types."""

import lzma
import pickle
import subprocess
import sys
import zipfile
from datetime import timedelta
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import metabenefit as mb

ROOT = Path(__file__).parents[3]
FEVER = ROOT / "examples/fever.csv"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_a_pickled_result_does_all_that_the_first_does(tmp_path):
    fit = mb.benefit(FEVER, thresholds=[0.2, 0.5], ess=300)
    again = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(fit))))
    pd.testing.assert_frame_equal(again.to_frame(), fit.to_frame())
    assert (repr(again), again.to_json(), again.figures) == (repr(fit), fit.to_json(), fit.figures)
    np.testing.assert_equal(again.draws(), fit.draws())
    plt.close(again.plot("forest"))
    again.report(tmp_path / "again.docx")
    assert "word/media/figure1.png" in zipfile.ZipFile(tmp_path / "again.docx").namelist()
    with pytest.raises(ValueError, match="is an input"):
        again.report(FEVER)
    assert repr(pickle.loads(pickle.dumps(mb.check(FEVER)))) == repr(mb.check(FEVER))


def test_a_pickle_of_the_first_format_opens_whole(tmp_path):
    """It is of accuracy(), on the fever example as a data frame."""
    stored = pickle.loads(
        lzma.decompress((ROOT / "tests/fixtures/stored/result-1.pickle.xz").read_bytes())
    )
    assert stored.to_frame().query("quantity == 'studies'").estimate.tolist() == [11]
    for name in stored.figures:
        plt.close(stored.plot(name))
    for name in ("stored.html", "stored.docx"):
        stored.report(tmp_path / name)
        assert (tmp_path / name).stat().st_size > 50_000


def test_polars_and_arrow_give_the_table_of_the_file():
    expected = mb.accuracy(FEVER).to_frame()
    arrow = pa.Table.from_pandas(pd.read_csv(FEVER))
    for data in (
        pl.read_csv(FEVER),
        pl.scan_csv(FEVER),
        arrow,
        arrow.to_reader(),
        [pl.read_csv(FEVER)[:4], arrow[4:]],
    ):
        pd.testing.assert_frame_equal(mb.accuracy(data).to_frame(), expected)


@pytest.mark.parametrize("convert", [lambda x: x, pl.DataFrame.to_arrow])
def test_their_kinds_of_column_keep_their_values(convert):
    patients = pl.DataFrame(
        {
            "centre": [10**17, 10**17, 10**17 + 1, None, 10**17 + 1],
            "outcome": [True, False, False, True, None],
            "risk": pl.Series([0.7, 0.69, 0.7, 0.7, 0.7], dtype=pl.Float32),
            "ward": pl.Series(["a", "a", "a", None, "b"], dtype=pl.Categorical),
            "stay": [timedelta(days=days) for days in (1, 9, 9, 1, 1)],
        }
    )
    counts = mb.counts(
        convert(patients), thresholds=0.7, time="stay", horizon=timedelta(days=5), where="ward=a"
    )
    assert counts.centre.tolist() == [str(10**17), str(10**17 + 1)]
    assert counts[["tp", "fp", "fn", "tn"]].to_numpy().tolist() == [[1, 0, 0, 1], [0, 1, 0, 0]]


def test_an_index_gives_the_labels_unless_a_column_does():
    frame = pd.read_csv(FEVER)
    expected = mb.accuracy(frame).to_frame()
    unnamed = frame.set_index("study").rename_axis(None)
    for data in (
        unnamed,
        unnamed.set_axis(pd.CategoricalIndex(unnamed.index)),
        unnamed.rename_axis("paper"),
        frame.set_index("study", drop=False),
        frame.set_axis([f"row {i}" for i in frame.index]),
        frame.set_index(["study", "tp"]),
    ):
        pd.testing.assert_frame_equal(mb.accuracy(data).to_frame(), expected)
    patients = pd.DataFrame({"outcome": [0, 1], "risk": [0.1, 0.6]}, index=["Ann", "Bea"])
    assert mb.counts(patients, thresholds=0.5).centre.tolist() == ["data"]


def test_a_type_checker_knows_each_keyword(tmp_path):
    (tmp_path / "use.py").write_text("""import metabenefit as mb
import polars as pl
mb.benefit(pl.DataFrame(), thresholds=[0.1], prevalence="5/45", harm={"A": 0.1}, tails="heavy")
mb.report("a.csv", "a.docx", without=["A"], where={"year": 2010}, certainty={"A": "low"}, voi=True)
mb.benefit("a.csv", treshold=0.2)
mb.benefit("a.csv", tails="long")
""")
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--no-error-summary", "use.py"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    faults = [line for line in checked.stdout.splitlines() if ": error:" in line]
    assert [line.split(":")[:2] for line in faults] == [["use.py", "5"], ["use.py", "6"]], faults
