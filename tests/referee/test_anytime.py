"""An anytime bound is checked after every round, and rounding is judged by the data's own size."""

from math import log, sqrt

import numpy as np
import pytest

from arena import Guarantee, Learner, play_match, run_tournament
from arena.referee.anytime import _standard_errors

UNIFORM = """
from arena import Guarantee, Learner

class Uniform(Learner):
    game = "experts"

    def __init__(self, anytime=True):
        self.anytime = anytime

    def predict(self, x):
        return [0.5, 0.5]

    def guarantee(self):
        return Guarantee(1.2, anytime=self.anytime)
"""
THERE_AND_BACK = np.array([[0, 1]] * 5 + [[1, 0]] * 5, dtype=float)


@pytest.mark.parametrize("in_process", [True, False])
def test_a_bound_that_fails_midway_is_violated_only_if_it_is_anytime(tmp_path, in_process):
    (plugin := tmp_path / "uniform.py").write_text(UNIFORM)
    match = play_match(plugin, THERE_AND_BACK, in_process=in_process)
    assert (match.regret, match.verdict) == (0, "violated")
    assert (match.checked, match.bound, match.checked_after) == (1.5, 1.2, 3)
    assert "of 1.50 after round 3: violated" in " ".join(repr(match).split())
    at_the_end = play_match(f"{plugin}:anytime=false", THERE_AND_BACK, in_process=in_process)
    assert (at_the_end.verdict, at_the_end.checked_after) == ("held", None)


def coin(claim):
    class Coin(Learner):
        t = 0

        def predict(self, x):
            return 0.5

        def update(self, x, y):
            self.t += 1

        def guarantee(self):
            return claim(self.t)

    return Coin


def test_a_breach_stands_when_the_theorem_is_void_later_and_not_when_it_was_void_then():
    late = coin(lambda t: Guarantee(1, "expected_loss", void=t > 5, anytime=True))
    assert play_match(late, "contrarian", rounds=9, repeat=2).checked_after == 3
    early = coin(lambda t: Guarantee(1 if t < 9 else 5, "expected_loss", void=t < 9, anytime=True))
    assert play_match(early, "contrarian", rounds=9, repeat=2).verdict == "held"


def test_an_ordinary_guarantee_is_asked_for_only_at_the_end():
    learner = coin(lambda t: Guarantee(9 / (t == 9)))
    assert play_match(learner, "contrarian", rounds=9, repeat=2).verdict == "held"


def test_an_exactly_tight_average_survives_being_tested_in_every_round():
    tight = coin(lambda t: Guarantee(t / 2 + (t == 40) * 9, "loss", True, anytime=True))
    for seed in range(12):
        match = play_match(tight, "contrarian", rounds=40, repeat=3 + seed, seed=seed)
        assert match.verdict == "held"
    false = coin(lambda t: Guarantee(t / 4 if t < 30 else t, "loss", True, anytime=True))
    assert play_match(false, "contrarian", rounds=40, repeat=50).checked_after < 30


@pytest.mark.parametrize(("freedom", "student"), [(2, 4.303), (9, 2.262), (99, 1.984)])
def test_the_margin_for_one_round_is_no_less_than_students(freedom, student):
    assert student <= _standard_errors(freedom, 1) < 1.15 * student


class Zero(Learner):
    game = "regression"

    def predict(self, x):
        return 0.0

    def guarantee(self):
        return Guarantee(0)


class Exact(Zero):
    def predict(self, x):
        return x[0] / 10 + x[1] / 5


def measurements(scale, noise):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(50, 2))
    return x * scale, (x @ [0.1, 0.2] + noise * rng.normal(size=50)) * scale


@pytest.mark.parametrize("scale", [1e-30, 1e-6, 1, 1e12])
def test_verdicts_and_ranks_do_not_depend_on_the_units(scale):
    broken = play_match(Zero, measurements(scale, 0.03))
    assert broken.verdict == "violated"
    assert "of 0: violated" not in repr(broken)
    assert play_match(Exact, measurements(scale, 0)).verdict == "held"
    [division] = run_tournament([Zero, Exact], measurements(scale, 0.03), jobs=1).divisions
    assert [(row.rank, row.name) for row in division.learners] == [(1, "exact"), (2, "zero")]


def test_losses_that_cancel_leave_only_rounding():
    class Hold(Learner):
        game = "portfolio"

        def predict(self, x):
            return [1 / 3] * 3

        def guarantee(self):
            return Guarantee(0)

    moves = np.exp(np.random.default_rng(0).normal(size=40) / 10)
    for relatives in (np.r_[moves, 1 / moves], 1 + 1e-9 * moves):
        assert play_match(Hold, np.tile(relatives[:, None], 3)).verdict == "held"


def test_tiny_costs_break_a_bound_on_experts_as_large_ones_do():
    class Even(Learner):
        game = "experts"

        def predict(self, x):
            return [0.5, 0.5]

        def guarantee(self):
            return Guarantee(1e-12 * sqrt(20 * log(2) / 2))

    assert play_match(Even, np.tile([0, 1e-12], (20, 1))).verdict == "violated"
