from itertools import product
from math import log, sqrt

import numpy as np
import pytest
from duels import against_costs, moves_of
from golden import GOLDEN, MORE

from arena import UsageError, play_match

COSTS = np.array(MORE["experts"]["costs"])


@pytest.mark.parametrize("learner", ["squint", "flipflop", "optimistic-hedge"])
def test_a_learner_follows_its_golden_game(learner):
    loss, move = MORE["experts"][learner.replace("-", "_")]
    referee = against_costs(learner, COSTS)
    assert moves_of(referee)[-1, 0] == pytest.approx(move, abs=1e-8)
    assert referee.score().expected_loss[-1] == pytest.approx(loss, abs=1e-8)


def test_rounds_that_cost_all_experts_alike_do_not_end_flipflops_turn():
    costs = np.random.default_rng(0).integers(9, size=(20, 7)) / 8
    plain = moves_of(against_costs("flipflop", costs))
    for level in np.arange(1, 16) / 16:
        padded = moves_of(against_costs("flipflop", np.r_[np.full((1, 7), level), costs]))
        assert padded[1:] == pytest.approx(plain)


@pytest.mark.parametrize("learner", ["hedge", "optimistic-hedge"])
def test_a_prior_multiplies_the_weights_and_enters_the_bound(learner):
    plain, leaning = (against_costs(f"{learner}:eta=0.5{p}", COSTS) for p in ("", ",prior=6,1,1"))
    weights = moves_of(plain) * [6, 1, 1]
    assert moves_of(leaning) == pytest.approx(weights / weights.sum(axis=2, keepdims=True))
    assert leaning.guarantee().bound - plain.guarantee().bound == pytest.approx(log(8 / 3) / 0.5)


@pytest.mark.parametrize("switches", [0, 1, 2, 50])
def test_the_switching_comparator_is_the_best_of_all_sequences(switches):
    costs = COSTS[:7]
    sequences = np.array(list(product(range(3), repeat=7)))
    allowed = sequences[(np.diff(sequences) != 0).sum(axis=1) <= switches]
    match = play_match("fixed-share", costs, game="experts", switches=switches)
    assert match.best_loss == pytest.approx(costs[np.arange(7), allowed].sum(axis=1).min())


def test_switches_follow_their_golden_trace():
    trace = GOLDEN["trace_fixed_share"]
    costs = np.array(trace["losses"], dtype=float)
    best = [play_match("hedge", costs, switches=m).best_loss for m in range(3)]
    assert best == trace["best_with_0_1_2_switches"]


def test_with_switches_fixed_share_is_judged_on_its_own_theorem_and_hedge_is_not_refuted():
    options = {"switches": 1, "rounds": 400, "repeat": 5}
    share, hedge = (
        play_match(n, "switching:gap=0.25", **options) for n in ("fixed-share", "hedge")
    )
    complexity = 2 * log(5) + log(399) + 398 * log(399 / 398)
    assert (share.bound_on, share.verdict) == ("expected_regret", "held")
    assert share.bound == pytest.approx(sqrt(400 * complexity / 2))
    assert hedge.regret > hedge.bound
    assert hedge.verdict == "void"


def test_a_bandit_has_no_switches():
    with pytest.raises(UsageError, match="not an option of the game bandit"):
        play_match("exp3", "bernoulli", switches=1)
