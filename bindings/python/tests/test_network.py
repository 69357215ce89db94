from pathlib import Path

import arviz
import matplotlib.pyplot as plt
import pandas as pd
import pytest

import metabenefit as mb

NETWORK = Path(__file__).parents[3] / "examples/simulated-network.csv"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def ranked(**options):
    return mb.benefit(NETWORK, thresholds=[0.05, 0.4], ess=200, **options)


def test_local_counts_and_harms_name_their_test_in_every_usual_way():
    def rows(**options):
        return ranked(compare=["Marker", "Rapid test"], **options).to_frame()

    expected = rows(positive_rate="Rapid test=40/400", harm="Marker=0.01")
    assert "local" in set(expected.given)
    found = rows(positive_rate={"Rapid test": "40/400"}, harm={"Marker": 0.01})
    pd.testing.assert_frame_equal(found, expected)
    expected = rows(table="Marker=40,130,2,228", direct=True)
    for table in ({"Marker": [40, 130, 2, 228]}, {"Marker": "40,130,2,228"}):
        pd.testing.assert_frame_equal(rows(table=table, direct=True), expected)
    with pytest.raises(ValueError, match="CT"):
        rows(positive_rate={"CT": "40/400"})


def test_the_best_test_depends_on_the_threshold_and_every_figure_draws():
    fit = ranked(compare="all", by_prevalence=True)
    best = fit.to_frame().query("quantity == 'p_best' and estimate > 0.5")
    assert set(zip(best.threshold, best.test, strict=True)) == {
        (0.05, "Marker"),
        (0.4, "Rapid test"),
    }
    assert set(fit.figures) == {"comparison", "best-choice", "joint-roc", "network"}
    for name in fit.figures:
        fit.plot(name).canvas.draw()
        plt.close()
    assert "Rapid test" in [text.get_text() for text in fit.plot().legends[0].get_texts()]
    plt.close()


def test_arviz_takes_parameters_that_are_named_by_test():
    table = arviz.summary(ranked(compare="all").draws())
    assert any("[Rapid test]" in name for name in table.index)
    assert table.r_hat.max() <= 1.02
