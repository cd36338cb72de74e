from math import exp, log, sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from duels import referee_for, rounds_of, script
from golden import MORE

from arena import Rules, play_match
from arena_strategies.bandit.kl_ucb import kl_index, log_f

MEANS = np.array([0.3, 0.4, 0.9])
GAPS = MEANS[1:] - MEANS[0]


def pseudo_regret(learner, rounds, games=100):
    """The mean of Σ (w·μ − min μ), worked out here from the learner's odds."""
    rules = Rules("bandit", rounds, 3)
    referee = referee_for(learner, "bernoulli:means=0.3,0.4,0.9", rules, games)
    return sum((step.move @ MEANS).mean() - MEANS[0] for step in rounds_of(referee))


@pytest.mark.parametrize(
    ("learner", "name"),
    [
        ("explore-then-commit", "etc"),
        ("explore-then-commit:m=5", "etc"),
        ("epsilon-greedy", "epsilon_greedy"),
        ("kl-ucb", "kl_ucb"),
        ("thompson", "thompson"),
    ],
)
def test_a_learner_follows_its_golden_game(learner, name):
    costs, golden = np.array(MORE["bandit"]["costs"], dtype=float), MORE["bandit"][name]
    referee = referee_for(learner, script(costs[:, None]), Rules("bandit", *costs.shape))
    draws = iter(MORE["bandit"]["draws"])
    referee.rng = SimpleNamespace(random=lambda lanes: np.full(lanes, next(draws)))
    assert "".join(str(step.draw[0]) for step in rounds_of(referee)) == golden["arms"]
    assert referee.score().expected_loss[-1] == pytest.approx(golden["expected_loss"], abs=1e-8)
    assert referee.move[0] == pytest.approx(golden["last_odds"], abs=1e-8)


def thompson_after(ones, zeros):
    rules = Rules("bandit", sum(ones) + sum(zeros) + 1, len(ones))
    learner = referee_for("thompson", "bernoulli", rules).learner
    for arm, counts in enumerate(zip(zeros, ones, strict=True)):
        for cost in np.repeat([0.0, 1.0], counts):
            learner.update(None, (np.array([arm]), np.array([cost])))
    return learner.predict(None)[0]


def test_thompsons_odds_are_exact():
    golden = MORE["thompson_odds"]
    assert thompson_after(golden["ones"], golden["zeros"]) == pytest.approx(golden["odds"], 1e-12)


def test_thompsons_odds_stay_exact_when_a_posterior_crosses_the_whole_interval():
    # Against a uniform posterior, an arm wins with the chance 1 − its own posterior's mean.
    assert thompson_after([900, 0], [300, 0])[0] == pytest.approx(301 / 1202, abs=1e-10)


@pytest.mark.parametrize("case", MORE["kl_index"])
def test_the_kl_index_has_its_golden_values(case):
    index = kl_index(np.array([case["mean"]], dtype=float), np.array([case["n"]]), case["t"])
    assert index == pytest.approx(case["index"], abs=1e-9)


@pytest.mark.parametrize("t", [2, 50, 10**7])
def test_the_kl_index_is_what_bisection_finds(t):
    mean, pulls = np.meshgrid([0, 1e-9, 1e-3, 0.3, 0.5, 0.999, 1 - 1e-9, 1], [1, 7, 1e3, 1e7])
    low, high = np.zeros_like(mean), mean.copy()
    with np.errstate(all="ignore"):
        for _ in range(50):
            q = (low + high) / 2
            kl = np.nansum([p * np.log(p / r) for p, r in ((mean, q), (1 - mean, 1 - q))], axis=0)
            fits = pulls * kl <= log_f(t)
            low, high = np.where(fits, low, q), np.where(fits, q, high)
    assert kl_index(mean, pulls, t) == pytest.approx(high, abs=1e-10)


def test_explore_then_commit_keeps_its_bound_in_the_gaps():
    m, rounds = 40, 400
    bound = m * GAPS.sum() + (rounds - 3 * m) * sum(gap * exp(-m * gap**2) for gap in GAPS)
    assert m * GAPS.sum() < pseudo_regret(f"explore-then-commit:m={m}", rounds) <= bound


def test_a_constant_epsilon_has_linear_regret():
    assert pseudo_regret("epsilon-greedy:epsilon=0.1", 500) >= 0.1 * 500 * GAPS.sum() / 3


def test_kl_ucb_and_thompson_beat_ucb1():
    kl_ucb, thompson, ucb1 = (pseudo_regret(n, 600, 30) for n in ("kl-ucb", "thompson", "ucb1"))
    assert thompson < kl_ucb < ucb1


def test_kl_ucb_claims_its_gap_free_bound_on_independent_costs_only():
    match = play_match("kl-ucb", "bernoulli:means=0.3,0.4,0.9", rounds=100, repeat=5)
    assert match.bound == pytest.approx(sqrt(2 * 100 * (2 * log(1 + 100 * log(100) ** 2) + 41)))
    assert play_match("kl-ucb", "contrarian", rounds=20, repeat=5).verdict == "void"


def test_shuffled_means_are_dealt_afresh_in_each_game_and_told_truly():
    adversary = "bernoulli:means=0,1,1,shuffle=true"
    referee = referee_for("ucb1", adversary, Rules("bandit", 3, 3), 30)
    referee.play()
    assert np.array_equal(referee.y, referee.adversary.true_means())
    assert set(referee.y.argmin(axis=1)) == {0, 1, 2}
