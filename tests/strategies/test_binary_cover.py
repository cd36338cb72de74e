"""Cover's impossibility, and the game that is left once the draw is hidden."""

from math import log, sqrt

import numpy as np
import pytest
from duels import against_labels, binary, every_sequence, moves_of, referee_for, rounds_of
from golden import GOLDEN

from arena import play_match, run_tournament
from arena.players.resolve import installed_players
from arena.sandbox.limits import Limits
from arena.search.value import minimax_value

LEARNERS = installed_players("learner", "binary")


def names(player_spec):
    return player_spec.name


@pytest.mark.parametrize("learner", LEARNERS, ids=names)
def test_no_learner_escapes_an_adversary_who_sees_the_draw(learner):
    for hypotheses in ("constants", "singletons:5", "advice:2"):
        rules = binary(40, hypotheses, sees="draw")
        if learner.supports(rules, Limits()):
            score = referee_for(learner, "contrarian", rules, lanes=10).play()
            assert (score.loss[-1] == 40).all()
            assert (score.regret[-1] >= 20).all()


def test_hiding_the_draw_saves_only_a_learner_that_randomizes():
    assert play_match("follow-the-leader", "contrarian", rounds=100).mistakes == 100
    assert play_match("hedge", "contrarian", rounds=100).regret <= sqrt(100 * log(2) / 2)


def test_minimax_ranks_first_with_exactly_the_value_of_the_game():
    rivals = ["hedge", "perturbed-leader", "follow-the-leader", "minimax"]
    winner, second, *_ = run_tournament(rivals, rounds=100, jobs=1).divisions[0].learners
    assert (winner.name, winner.rank, second.rank) == ("minimax", 1, 2)
    assert winner.worst_regret == pytest.approx(GOLDEN["minimax"]["100"], abs=1e-9)


@pytest.mark.parametrize(("rounds", "value"), GOLDEN["minimax"].items())
def test_every_sequence_gives_minimax_the_same_regret(rounds, value):
    labels = np.random.default_rng(0).random((int(rounds), 50)) < np.linspace(0, 1, 50)
    referee = against_labels("minimax", labels.astype(np.int64))
    assert referee.play().regret[-1] == pytest.approx(value, abs=1e-9)
    assert referee.guarantee().bound == pytest.approx(value, abs=1e-9)


def test_minimax_stays_exact_in_a_long_game():
    match = play_match("minimax", "bernoulli", rounds=10_000, repeat=3)
    assert match.regret == pytest.approx(minimax_value(10_000), abs=1e-9)
    assert match.verdict == "held"


def test_minimaxs_odds_in_a_game_of_four_rounds():
    ones_first = (np.arange(4)[:, None] < np.arange(4)).astype(np.int64)
    for t, odds in enumerate(moves_of(against_labels("minimax", ones_first)), start=1):
        assert odds[:t] == pytest.approx(GOLDEN["minimax_p_T4"][f"t={t}"], abs=1e-15)


@pytest.mark.parametrize("learner", [e for e in LEARNERS if e.name != "soa"], ids=names)
def test_fair_coins_give_every_learner_the_same_mean_regret(learner):
    regret = against_labels(learner, every_sequence(10)).play().regret[-1]
    # The two machines' odds depend on their draws, so for them the mean is only an estimate.
    slack = 0.1 if learner.name in ("shannon", "hagelbarger") else 1e-9
    assert regret.mean() == pytest.approx(GOLDEN["minimax"]["10"], abs=slack)


@pytest.mark.parametrize("learner", [e for e in LEARNERS if e.counts_only], ids=names)
def test_a_learner_that_declares_counts_only_ignores_the_order_of_the_labels(learner):
    labels = every_sequence(9)
    ones = labels.cumsum(axis=0) - labels
    for counts, odds in zip(ones, moves_of(against_labels(learner, labels)), strict=True):
        assert all(np.ptp(odds[counts == k]) < 1e-12 for k in set(counts))


@pytest.mark.parametrize("beta", [1e-9, 0.5, 0.9, 1 - 1e-6])
def test_weighted_majoritys_bound_holds_on_every_sequence(beta):
    referee = against_labels(f"weighted-majority:beta={beta}", every_sequence(12))
    assert (referee.play().loss[-1] <= referee.guarantee().bound).all()


def test_weighted_majority_gives_a_tied_vote_to_1():
    moves = moves_of(against_labels("weighted-majority", [0, 1, 1, 0]))
    assert moves.ravel().tolist() == [1, 0, 1, 1]


@pytest.mark.parametrize(
    ("adversary", "labels"),
    [
        ("alternating", "101010"),
        ("bernoulli:p=0", "000000"),
        ("switching:p=1", "111000"),
        ("switching:p=0,switches=2", "001100"),
        ("contrarian", "010101"),
    ],
)
def test_the_labels_that_hedge_is_given(adversary, labels):
    steps = rounds_of(referee_for("hedge", adversary, binary(6)))
    assert "".join(str(step.y.item()) for step in steps) == labels
