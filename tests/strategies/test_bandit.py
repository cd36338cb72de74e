from math import log, sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from duels import referee_for, rounds_of, script
from golden import GOLDEN

from arena import Rules, play_match, run_tournament
from arena_strategies.bandit.tsallis_inf import tsallis_odds


@pytest.mark.parametrize(
    ("learner", "name"), [("exp3:eta=0.5", "trace_exp3"), ("exp3-ix:eta=0.5", "trace_exp3_ix")]
)
def test_exp3_follows_its_trace(learner, name):
    trace = GOLDEN[name]
    costs = np.array(trace["losses"], dtype=float)
    referee = referee_for(learner, script(costs[:, None]), Rules("bandit", *costs.shape))
    draws = iter(trace["draws"])
    referee.rng = SimpleNamespace(random=lambda lanes: np.full(lanes, next(draws)))
    arms, odds = zip(*[(r.draw[0], r.move[0, r.draw[0]]) for r in rounds_of(referee)], strict=True)
    assert list(arms) == trace["arm"]
    assert odds == pytest.approx(trace["p_of_arm"])
    assert referee.learner.estimates[0] == pytest.approx(trace["final_estimates"])


def test_tsallis_odds_solve_their_equation():
    known = GOLDEN["tsallis_p"]
    odds = tsallis_odds(np.array([known["estimates"]], dtype=float), known["t"])
    assert odds[0] == pytest.approx(known["p"])
    assert tsallis_odds(np.zeros((1, 10_000)), 7) == pytest.approx(1e-4)


@pytest.mark.parametrize("arms", [2, 5])
def test_the_contrarian_beats_ucb1_without_refuting_its_theorem(arms):
    result = play_match("ucb1", "contrarian", size=arms, rounds=1500, repeat=2)
    assert result.regret == GOLDEN["ucb1_killer_regret_T1500"][f"K={arms}"]
    assert result.regret > result.bound
    assert result.verdict == "void"


def test_exp3_stands_on_the_very_costs_that_beat_ucb1():
    costs = np.eye(2)[np.arange(1000) % 2]
    assert play_match("ucb1", costs, game="bandit").regret == 500
    assert play_match("exp3", costs, game="bandit").regret < 100


def test_the_default_rates_give_the_textbook_bounds():
    exp3, ix = (play_match(name, "contrarian", rounds=200) for name in ("exp3", "exp3-ix"))
    assert exp3.bound == pytest.approx(sqrt(2 * 200 * 5 * log(5)))
    assert ix.bound == pytest.approx(2 * exp3.bound)


def test_ucb1_falls_to_an_adversary_while_the_others_stand():
    learners = ["exp3", "exp3-ix", "tsallis-inf", "ucb1"]
    stochastic, adversarial = (
        run_tournament(learners, adversaries, rounds=300, repeat=30, jobs=1).divisions[0]
        for adversaries in (["bernoulli:gap=0.3"], ["contrarian", "switching"])
    )
    assert {row.verdict for row in stochastic.learners} == {"held"}
    *standing, fallen = adversarial.learners
    assert (fallen.name, fallen.worst_regret) == ("ucb1", 240)
    assert all(row.worst_regret < 60 and row.verdict == "held" for row in standing)
