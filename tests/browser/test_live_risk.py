import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from svmlib import solve
from tests.browser.live_helpers import bare_page

LOSSES = {
    "Hinge": lambda t: np.maximum(0, 1 - t),
    "Squared": lambda t: (1 - t) ** 2,
    "Logistic": lambda t: np.logaddexp(0, -t),
}


def best_score(figure):
    return float(figure.status.split()[4].rstrip(".").replace("−", "-"))


def twenty_labels(positives):
    return np.where(np.arange(20) < positives, 1, -1)


@pytest.mark.parametrize("positives", [2, 9, 15, 18])
def test_each_loss_aims_where_training_on_one_input_ends(open_url, tmp_path, positives):
    y = twenty_labels(positives)
    figure = bare_page(open_url, tmp_path, "risk", (), eta=positives / 20)
    assert best_score(figure) == pytest.approx(solve(np.zeros((20, 1)), y).b)
    for name, loss in LOSSES.items():
        figure.choose(name)
        least = minimize_scalar(lambda f, loss=loss: loss(y * f).mean())
        assert best_score(figure) == pytest.approx(least.x, rel=6e-3)
        for key in ["Shift+ArrowRight", "Shift+ArrowLeft"]:
            figure.handle(0).press(key)
            figure.handle(0).press(key)
            score = float(figure.readout("Your score"))
            excess = loss(y * score).mean() - least.fun
            mistakes = np.sum(y * score < 0) - min(positives, 20 - positives)
            assert float(figure.readout("Excess loss")) == pytest.approx(excess, 6e-3, 1e-7)
            assert float(figure.readout("Excess error")) == pytest.approx(mistakes / 20)


def test_a_tied_vote_leaves_the_interval_of_the_intercept(open_url, tmp_path):
    figure = bare_page(open_url, tmp_path, "risk", (), eta=0.51)
    figure.slide("Probability η", "ArrowLeft")
    assert "every score from −1 to 1" in figure.status
    assert solve(np.zeros((20, 1)), twenty_labels(10)).b_interval == pytest.approx((-1, 1))


@pytest.mark.parametrize(("key", "best"), [("Home", -2.94), ("End", 2.94)])
def test_the_slider_reaches_the_probability_of_the_chapter_s_table(open_url, tmp_path, key, best):
    figure = bare_page(open_url, tmp_path, "risk", ())
    figure.choose("Logistic")
    figure.slide("Probability η", key)
    assert best_score(figure) == best
