"""The learners with expert advice, against exact values and their theorems."""

from itertools import pairwise, product
from math import log, sqrt

import numpy as np
import pytest
from duels import against_costs, against_labels, every_sequence, moves_of, referee_for, rounds_of
from golden import GOLDEN

from arena import Rules, UsageError, exploit, play_match
from arena_strategies.experts.hedge import AnytimeHedge
from arena_strategies.experts.perturbed_leader import chances_to_lead
from arena_strategies.softmin import softmin

BY_COUNTS = {
    "minimax": "minimax",
    "hedge": "hedge",
    "anytime_hedge": "anytime-hedge",
    "ftpl": "perturbed-leader",
    "ftl_tie_half": "follow-the-leader:ties=split",
    "ftl_tie_zero": "follow-the-leader",
    "coin": "coin",
}
BY_SEARCH = {
    "Hedge": "hedge",
    "Anytime": "anytime-hedge",
    "Doubling": "doubling-hedge",
    "AdaHedge": "adahedge",
    "FTPL": "perturbed-leader",
    "RegretMatching": "regret-matching",
    "RegretMatchingPlus": "regret-matching:plus=true",
    "FixedShare": "fixed-share",
}


def least_errors(labels, switches):
    """The errors of the best sequence of constants with so many switches, by trying each."""
    paths = every_sequence(len(labels))
    paths = paths[:, (np.diff(paths, axis=0) != 0).sum(axis=0) <= switches].astype(np.float32)
    labels = labels.astype(np.float32)
    return (paths.sum(axis=0) + labels.T @ (1 - 2 * paths)).min(axis=1)


@pytest.mark.parametrize("rounds", [10, 20, 100, 1000])
@pytest.mark.parametrize("key", BY_COUNTS)
def test_the_worst_case_and_what_the_contrarian_gets(key, rounds):
    found = exploit(BY_COUNTS[key], rounds=rounds)
    assert found.exact
    assert found.regret == pytest.approx(GOLDEN["worst_case_regret"][key][str(rounds)], abs=1e-9)
    greedy = GOLDEN["regret_vs_greedy"][key][str(rounds)]
    assert found.adaptive_regret == pytest.approx(greedy, abs=1e-9)


@pytest.mark.parametrize(("rounds", "bound"), GOLDEN["worst_case_regret"]["hedge_bound"].items())
def test_hedge_claims_the_tuned_bound(rounds, bound):
    match = play_match("hedge", "contrarian", rounds=int(rounds), repeat=1)
    assert (match.bound, match.verdict) == (pytest.approx(bound, abs=1e-9), "held")


@pytest.mark.parametrize("rounds", [5, 10, 16])
@pytest.mark.parametrize("key", BY_SEARCH)
def test_the_worst_of_all_sequences(key, rounds):
    labels = every_sequence(rounds)
    score = against_labels(BY_SEARCH[key], labels).play()
    best = least_errors(labels, 2) if key == "FixedShare" else score.best_loss[-1]
    worst = (score.expected_loss[-1] - best).max()
    assert worst == pytest.approx(GOLDEN["exhaustive_worst_regret"][key][str(rounds)], abs=1e-9)


@pytest.mark.parametrize(
    "learner",
    [
        *BY_SEARCH.values(),
        "minimax",
        "mind-reader",
        "context-tree:depth=2",
        "context-hedge:k=1",
        "context-mixture:depth=2",
        *(f"{name}:eta={eta}" for name in ("hedge", "perturbed-leader") for eta in (1e-9, 1, 1e9)),
        *(f"fixed-share:switches={m}" for m in (0, 1, 100)),
        *(f"fixed-share:alpha={a},eta={eta}" for a in (0, 1e-9, 0.9, 1) for eta in (0.1, 1, 1e4)),
    ],
)
def test_the_bound_holds_after_every_round_of_every_sequence(learner):
    for referee in rounds_of(against_labels(learner, every_sequence(11))):
        claim, score = referee.guarantee(), referee.score()
        figure = score.expected_loss if claim.on == "expected_loss" else score.regret
        assert (figure[-1] <= claim.bound + 1e-9).all()


def test_charging_each_loss_at_its_own_rounds_rate_gives_linear_regret():
    class Incremental(AnytimeHedge):
        def predict(self, x):
            return softmin(self.losses)

        def update(self, x, y):
            self.t += 1
            self.losses += sqrt(4 * log(2) / self.t) * y

    for key, learner in [("Anytime", "anytime-hedge"), ("Incremental", Incremental)]:
        regret = against_labels(learner, [0] * 250 + [1] * 750).play().regret.item()
        assert regret == pytest.approx(GOLDEN["anneal_trap_regret"][key], abs=1e-9)


@pytest.mark.parametrize("learner", ["hedge:eta=50", "fixed-share:eta=50,alpha=0"])
def test_an_expert_whose_weight_underflowed_can_come_back(learner):
    moves = moves_of(against_labels(learner, [0] * 100 + [1] * 110))
    assert (moves[100].item(), moves[-1].item()) == (0, 1)


def test_the_perturbed_leaders_odds():
    golden = GOLDEN["ftpl_p"]
    odds = chances_to_lead(golden["eta"] * np.array(golden["L"]))
    assert odds == pytest.approx(golden["p"], abs=1e-11)


@pytest.mark.parametrize("experts", [40, 500])
def test_the_perturbed_leaders_odds_stay_exact_among_many_experts(experts):
    # One leader and n others, each with a = 0.9: the integral of (1 - a u)^n has a closed form.
    losses = np.array([0] + [-log(0.9)] * (experts - 1))
    leader = (1 - 0.1**experts) / (0.9 * experts)
    assert chances_to_lead(losses)[0] == pytest.approx(leader, rel=1e-11)


def test_adahedge_round_by_round():
    golden = GOLDEN["trace_adahedge"]
    steps = rounds_of(against_costs("adahedge", golden["losses"]))
    first, gap = zip(*((s.move[0, 0], s.learner.gap.item()) for s in steps), strict=True)
    assert first == pytest.approx(golden["p_first"], abs=1e-11)
    assert gap == pytest.approx(golden["Delta_after"], abs=1e-11)


@pytest.mark.parametrize("adversary", ["contrarian", "bernoulli", "alternating"])
def test_adahedges_regret_is_at_most_twice_its_gap(adversary):
    referee = referee_for("adahedge", adversary, Rules("experts", 200, 4), lanes=20)
    assert (referee.play().regret[-1] <= 2 * referee.learner.gap[:, 0]).all()


def test_fixed_share_round_by_round():
    golden = GOLDEN["trace_fixed_share"]
    learner = f"fixed-share:eta={golden['eta']},alpha={golden['alpha']}"
    referee = against_costs(learner, golden["losses"])
    assert moves_of(referee)[:, 0, 0] == pytest.approx(golden["p_first"], abs=1e-12)
    assert referee.learner.best[0].min(axis=0).tolist() == golden["best_with_0_1_2_switches"]


def test_fixed_shares_bound_is_the_best_switching_sequence_plus_the_theorems_regret():
    costs = np.random.default_rng(0).random((7, 3))
    best = min(
        costs[range(7), path].sum()
        for path in product(range(3), repeat=7)
        if sum(a != b for a, b in pairwise(path)) <= 2
    )
    complexity = 3 * log(3) + 2 * log(6 / 2) + 4 * log(6 / 4)
    referee = against_costs("fixed-share", costs)
    referee.play()
    assert referee.guarantee().bound.item() == pytest.approx(best + sqrt(7 * complexity / 2))


def test_fixed_share_without_switches_is_hedge():
    costs = np.random.default_rng(0).random((30, 4))
    hedge = moves_of(against_costs("hedge", costs))
    assert moves_of(against_costs("fixed-share:switches=0", costs)) == pytest.approx(hedge)


@pytest.mark.parametrize(
    "learner",
    [
        "hedge:eta=0",
        "hedge:eta=1e300",
        "perturbed-leader:eta=-1",
        "fixed-share:alpha=1.5",
        "fixed-share:switches=-1",
        "follow-the-leader:ties=last",
        "weighted-majority:beta=1",
        "ngram:k=40",
    ],
)
def test_a_parameter_out_of_range_is_named(learner):
    name = learner.partition(":")[2].partition("=")[0]
    with pytest.raises(UsageError, match=f"{name} must be"):
        play_match(learner, "contrarian")
