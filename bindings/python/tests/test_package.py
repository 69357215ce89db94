import html
import inspect
import os
import re
import signal
import threading
import time
from pathlib import Path

import arviz
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import metabenefit as mb

ROOT = Path(__file__).parents[3]
FEVER = ROOT / "examples/fever.csv"
CENTOR = ROOT / "examples/centor.csv"
PATIENTS = ROOT / "examples/simulated-centres.csv"
FILES = ROOT / "tests/fixtures/files"


@pytest.fixture(scope="module")
def fit():
    return mb.benefit(FEVER, thresholds=[0.2, 0.5], prevalence=0.5, ess=1000)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_frames_dicts_and_paths_agree(tmp_path):
    frame = pd.read_csv(CENTOR)
    frame.to_excel(tmp_path / "centor.xlsx", index=False)
    expected = mb.accuracy(CENTOR).to_frame()
    for data in (
        frame,
        frame.to_dict("list"),
        frame.set_index("study"),
        frame.astype({"tp": float}),
        tmp_path / "centor.xlsx",
        FILES / "centor.dta",
        FILES / "shared-strings.xlsx",
        FILES / "inline-strings.xlsx",
    ):
        pd.testing.assert_frame_equal(mb.accuracy(data).to_frame(), expected)


def test_counts_keep_their_pairing_through_a_data_frame():
    counts = mb.counts(PATIENTS, thresholds=[0.1, 0.3])
    assert counts.pairing.str.startswith("vs risk_").all()
    pd.testing.assert_frame_equal(mb.counts(counts), counts)


def test_counts_give_the_result_of_their_patients():
    options = {"thresholds": np.arange(0.1, 0.35, 0.1), "ess": 1000}
    counts = mb.counts(pd.read_csv(PATIENTS), risk="risk_full", thresholds=options["thresholds"])
    assert sorted(set(counts.risk_threshold)) == [0.1, 0.2, 0.3]
    pd.testing.assert_frame_equal(
        mb.benefit(counts, **options).to_frame(),
        mb.benefit(PATIENTS, risk="risk_full", **options).to_frame(),
    )


def test_bad_input_names_its_place():
    frame = pd.read_csv(FEVER)
    frame.loc[2, "fp"] = -1
    with pytest.raises(ValueError, match=r"row 3.*fp"):
        mb.benefit(frame)
    with pytest.raises(ValueError, match="`positive_rate`"):
        mb.benefit(FEVER, positive_rate="9/3")
    with pytest.raises(ValueError, match="`voi` does not apply"):
        mb.accuracy(FEVER, voi=True)


def test_each_command_is_a_function_whose_help_has_its_options():
    for name in mb._core.command_names():
        function = getattr(mb, name)
        assert "risk_unit" in inspect.signature(function).parameters
        assert "--" not in function.__doc__.replace("----", "")
    assert "Gauss-Hermite" in mb.accuracy.__doc__
    assert "quadrature" not in mb.validate.__doc__


def test_messages_spell_options_as_python_and_leave_labels_alone():
    patients = {"centre": ["A", "A"], "outcome": [0, 1], "risk": [20, 60]}
    with pytest.raises(ValueError, match='add `risk_unit="percent"` or'):
        mb.counts(patients)
    frame = pd.read_csv(FEVER)
    frame.loc[len(frame)] = ["--sheet", 0, 0, 0, 0]
    with pytest.warns(UserWarning, match='"--sheet"'):
        mb.accuracy(frame)


def test_values_are_checked_by_the_core():
    for options in ({"threads": 0}, {"voi": "perhaps"}, {"prior": "flat"}, {"colour": "red"}):
        with pytest.raises(ValueError, match=f"^`{next(iter(options))}`"):
            mb.benefit(FEVER, **options)
    assert repr(mb.accuracy(FEVER, influence=False, threads=1)) == repr(mb.accuracy(FEVER))


def test_text_is_decoded_as_told(tmp_path):
    path = tmp_path / "saved.csv"
    path.write_text(CENTOR.read_text().replace("Fine", "Müller"), encoding="cp1252")
    with pytest.raises(ValueError, match="`encoding`"):
        mb.accuracy(path, encoding="utf-8")
    assert "Müller 2012" in set(mb.accuracy(path).to_frame().study)
    assert "M\u044cller 2012" in set(mb.accuracy(path, encoding="cp1251").to_frame().study)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("text_type", [object, "category", "string"])
def test_every_kind_of_column_gives_its_values(text_type):
    frame = pd.DataFrame(
        {
            "centre": pd.Series(["A", "A", None, "A"], dtype=text_type),
            "outcome": pd.array([True, False, True, None], "boolean"),
            "risk": np.array([0.7, 0.69, 0.7, 0.7], "float32"),
        }
    )
    assert mb.counts(frame, thresholds=0.7).iloc[0].tolist() == ["A", "risk", 0.7, 1, 0, 0, 1]
    long_codes = frame.assign(centre=[10**17, 10**17, 10**17 + 1, 10**17 + 1])
    assert len(mb.counts(long_codes, thresholds=0.7)) == 2


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_check_shows_what_the_options_of_reading_did():
    frame = pd.read_csv(CENTOR).assign(year=range(2001, 2013), design=["ward", "clinic"] * 6)
    design = {"ward": "cohort", "clinic": "case-control"}
    seen = mb.check(frame, where="year>=2010", design=design, repeats="separate")
    assert seen.to_frame().query("item == 'rows_used'").value.tolist() == ["3"]
    assert "case-control" in repr(seen)
    assert "cell" not in set(mb.check(PATIENTS).to_frame()["item"])


def test_a_row_that_is_left_out_is_named():
    frame = pd.read_csv(FEVER)
    frame.loc[len(frame)] = ["Nobody", 0, 0, 0, 0]
    with pytest.warns(UserWarning, match="Nobody"):
        mb.accuracy(frame)


def test_arviz_reads_the_draws(fit):
    draws = fit.draws()
    name = next(iter(draws))
    assert draws[name].shape[0] == 16
    assert float(arviz.ess(draws[name])) > 1000


def test_the_plot_shows_the_table(fit):
    rows = fit.to_frame().query("quantity == 'net_benefit' and scope == 'summary' and given == ''")
    drawn = [list(line.get_ydata()) for line in fit.plot().axes[0].lines]
    assert list(rows.estimate) in drawn


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_figure_has_all_the_words_and_numbers_of_the_reports(tmp_path):
    page = tmp_path / "report.html"
    for data, options in [
        (CENTOR, {"positive_rate": "7/83", "prevalence": "5/45", "ess": 500}),
        (ROOT / "examples/simulated-validations.csv", {}),
    ]:
        result = mb.report(data, page, **options)
        for name in result.figures:
            svg = page.read_text().partition(f'data-name="{name}"')[2].partition("</svg>")[0]
            wanted = html.unescape(" ".join(re.findall(r">([^<>]*)</(?:text|desc)>", svg))).split()
            figure = result.plot(name)
            drawn = " ".join(text.get_text() for text in figure.findobj(Text))
            plt.close(figure)
            assert wanted
            assert set(wanted) <= set(drawn.split()), name


def test_labels_stay_text_in_a_notebook():
    shown = mb.accuracy(pd.read_csv(FEVER).assign(test="<b>x</b>"))._repr_html_()
    assert "&lt;b&gt;" in shown
    assert "<b>" not in shown


def test_report_spares_its_input(tmp_path):
    path = tmp_path / "fever.csv"
    path.write_bytes(FEVER.read_bytes())
    result = mb.report(path, tmp_path / "report.html", ess=1000)
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match="is an input"):
        result.report(path)
    assert path.read_bytes() == FEVER.read_bytes()


def test_saved_priors_read_back(tmp_path):
    path = tmp_path / "priors.csv"
    mb.benefit(FEVER, thresholds=0.2, ess=1000, save_priors=path)
    tables = [
        mb.benefit(CENTOR, thresholds=0.2, ess=1000, prior=x) for x in (path, pd.read_csv(path))
    ]
    pd.testing.assert_frame_equal(tables[0].to_frame(), tables[1].to_frame())


def test_a_long_fit_shows_progress_lets_threads_run_and_stops_at_ctrl_c(capsys):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire during the fit only if the fit has released the GIL.
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        mb.benefit(PATIENTS, ess=200_000, threads=1, progress=True)
        time.sleep(2)
    signal.signal(signal.SIGINT, previous)
    assert "analysis.run" in "".join(str(entry.statement) for entry in caught.traceback)
    assert "Fitting [" in capsys.readouterr().err


def test_a_frame_past_the_limit_is_refused_before_its_rows_are_read():
    risks = pd.DataFrame(0, range(30_001), [f"risk_{i}" for i in range(1000)], dtype="int8")
    with pytest.raises(ValueError, match="above the limit of 30,000,000"):
        mb.validate(risks.assign(centre="A", outcome="not an outcome"))
