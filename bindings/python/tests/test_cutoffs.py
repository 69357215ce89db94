from pathlib import Path

import arviz
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import metabenefit as mb

CUTOFFS = Path(__file__).parents[3] / "examples/simulated-cutoffs.csv"


@pytest.fixture(scope="module")
def fit(tmp_path_factory):
    page = tmp_path_factory.mktemp("report") / "page.html"
    return mb.report(pd.read_csv(CUTOFFS), page, thresholds=[0.1, 0.5], customary=40, ess=500)


def test_cutoffs_can_be_named_in_every_usual_way():
    def rates_at(at):
        return mb.accuracy(CUTOFFS, at=at, ess=200).to_frame()

    expected = rates_at("cutoff=25,40")
    assert {"[at cutoff=25]", "[at cutoff=40]"} <= set(expected.test)
    for at in ({"cutoff": [25, 40]}, {"cutoff": np.array([40.0, 25.0])}, range(25, 41, 15)):
        pd.testing.assert_frame_equal(rates_at(at), expected)
    with pytest.raises(ValueError, match="`at"):
        rates_at({"age": 40})


def test_the_best_cutoff_is_near_the_truth(fit):
    best = fit.to_frame().query("quantity == 'best_cutoff' and scope == 'summary'")
    assert best.estimate.tolist() == pytest.approx([31, 58], rel=0.15)
    assert "customary cut-off, 40," in " ".join(repr(fit).split())
    assert max(arviz.rhat(x) for x in fit.draws(threshold=0.1).values()) < 1.01


def test_every_figure_draws_and_cutoffs_keep_their_own_ticks(fit):
    for name in fit.figures:
        fit.plot(name).canvas.draw()
        plt.close()
    axes = fit.plot().axes[0]
    labels = [float(label.get_text()) for label in axes.get_xticklabels()]
    assert 10 ** axes.get_xticks() == pytest.approx(labels)
    plt.close()


def test_positives_need_their_cutoff():
    with pytest.raises(ValueError, match="`audit_cutoff`"):
        mb.benefit(CUTOFFS, positive_rate="10/100")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_marker_is_counted_at_the_given_cutoffs_in_the_given_direction():
    patients = {"centre": ["A"] * 4, "outcome": [1, 1, 0, 0], "score": [12, 22, 20, 28]}
    table = mb.counts(patients, marker="score", cutoffs=[15, 25], direction="low")
    assert (table.tp.tolist(), table.fp.tolist()) == ([1, 2], [0, 1])
