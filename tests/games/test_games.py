"""Each game's scoring, against sums written out by hand."""

from itertools import permutations

import numpy as np
import pytest

from arena import Adversary, Learner, Lottery, Rules, play_match
from arena.rules.game import running_totals
from arena.rules.hypotheses import named_class
from arena.rules.registry import GAMES

RNG = np.random.default_rng(7)


def learner(game, move):
    return type("Fixed", (Learner,), {"game": game, "predict": lambda self, x: move})


def adversary(game, label):
    return type("Fixed", (Adversary,), {"game": game, "reveal": lambda self, x, shown: label})


def test_the_named_classes_are_the_textbooks():
    assert named_class("thresholds:2")[0].tolist() == [[1, 1], [0, 1], [0, 0]]
    assert named_class("singletons:2")[0].tolist() == [[1, 0], [0, 1], [0, 0]]
    assert named_class("all:2")[0].tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert named_class("advice:3") == (None, 3)


def test_binary_regret_is_against_the_best_constant():
    result = play_match(learner("binary", 0.25), [1, 1, 1, 0])
    assert (result.expected_loss, result.best_loss, result.regret) == (2.5, 1, 1.5)


@pytest.mark.parametrize("repeat", [3, 300])
def test_experts_regret_is_against_the_best_expert(repeat):
    players = learner("experts", [0.5, 0.5, 0]), adversary("experts", [1, 0.5, 0.25])
    result = play_match(*players, size=3, rounds=8, repeat=repeat)
    assert (result.expected_loss, result.best_loss) == (6, 2)
    assert 4 < result.loss < 8


@pytest.mark.parametrize("lanes", [20, 2000])
def test_experts_are_drawn_with_their_odds(lanes):
    game, odds = GAMES["experts"](Rules("experts", 1, 4), lanes), [0.1, 0.0, 0.6, 0.3]
    draws = [game.draw(np.tile(odds, (lanes, 1)), RNG) for _ in range(20_000 // lanes)]
    assert np.bincount(np.concatenate(draws)) / 20_000 == pytest.approx(odds, abs=0.012)
    assert 1 not in np.concatenate(draws)


def test_a_bandit_hears_only_the_drawn_arms_cost():
    heard = []

    class Listener(learner("bandit", [0, 1, 0])):
        def update(self, x, y):
            heard.append(y)

    play_match(Listener, adversary("bandit", [1, 0.5, 0]), size=3, rounds=2, repeat=1)
    assert heard == [(1, 0.5)] * 2
    assert [type(part) for part in heard[0]] == [int, float]


def test_pseudo_regret_averages_before_it_picks_the_best_arm():
    class OneFreeArm(Adversary):
        game = "bandit"

        def start(self):
            self.costs = self.rng.permutation([0.0, 1.0])

        def reveal(self, x, shown):
            return self.costs

    result = play_match(learner("bandit", [0.5, 0.5]), OneFreeArm, size=2, rounds=10, repeat=400)
    assert result.regret == 5
    assert abs(result.pseudo_regret) < 1


def test_regression_regret_is_against_least_squares_however_the_columns_are_scaled():
    x = RNG.normal(size=(300, 3))
    y = x @ [1, -2, 3] + RNG.normal(size=300)
    best = np.linalg.lstsq(x, y)[1][0]
    awkward = np.c_[x * [1e-7, 1, 1e7], x[:, 1], np.zeros(300)]
    result = play_match(learner("regression", 0.0), (awkward, y))
    assert result.best_loss == pytest.approx(best)
    assert result.regret == pytest.approx(y @ y - best)
    column = play_match(learner("regression", 0.0), (x, y), comparator="column")
    assert column.best_loss == pytest.approx(((x - y[:, None]) ** 2).sum(axis=0).min())


def test_a_score_of_zero_predicts_plus_one():
    for label, mistakes in [(1, 0), (-1, 5)]:
        players = learner("classification", 0), adversary("classification", label)
        result = play_match(*players, rounds=5, repeat=2)
        assert (result.mistakes, result.regret) == (mistakes, None)


def test_ranking_regret_is_against_the_best_of_all_orders():
    clicks = [0, 1, 2, 3, *RNG.choice(4, size=40, p=[0.1, 0.5, 0.1, 0.3])]

    def loss(order):
        return sum(order.index(click) + 1 for click in clicks)

    result = play_match(learner("ranking", [2, 0, 3, 1]), clicks)
    assert result.loss == result.expected_loss == loss([2, 0, 3, 1])
    assert result.best_loss == min(map(loss, permutations(range(4))))


def test_a_lotterys_sampled_loss_follows_its_exact_expectation():
    players = learner("ranking", Lottery(np.log([1, 2, 4]))), adversary("ranking", 0)
    result = play_match(*players, size=3, rounds=100, repeat=100)
    assert result.expected_loss == pytest.approx(100 * (1 + 2 / 3 + 4 / 5))
    assert result.loss == pytest.approx(result.expected_loss, rel=0.01)


def test_a_lottery_puts_a_document_first_in_proportion_to_exp_of_its_score():
    game = GAMES["ranking"](Rules("ranking", 1, 5), 4000)
    order = game.draw(np.tile(np.log([6, 1, 1, 1, 1]), (4000, 1)), np.random.default_rng(0))
    assert (order[:, 0] == 0).mean() == pytest.approx(0.6, abs=0.025)


@pytest.mark.parametrize(
    ("game", "move", "sees", "expected"),
    [
        ("experts", [0, 1, 0], "draw", [0, 1, 0]),
        ("experts", [0.2, 0.8, 0], "odds", [0.2, 0.8, 0]),
        ("experts", [0, 1, 0], "nothing", [1 / 3] * 3),
        ("ranking", [1, 2, 0], "draw", [3, 1, 2]),
        ("ranking", Lottery(np.log([1, 1, 3])), "odds", [2.25, 2.25, 1.5]),
        ("ranking", [1, 2, 0], "nothing", [2, 2, 2]),
        ("regression", 0.7, "draw", 0.7),
        ("classification", -0.7, "odds", -0.7),
        ("classification", -0.7, "nothing", 0),
    ],
)
def test_what_the_adversary_is_shown(game, move, sees, expected):
    seen = []

    class Spy(adversary(game, None)):
        def reveal(self, x, shown):
            seen.append(shown)
            return [0, 0, 0] if game == "experts" else 1

    play_match(learner(game, move), Spy, sees=sees, size=3, rounds=1, repeat=1)
    assert seen == [pytest.approx(expected)]


@pytest.mark.parametrize("lanes", [2, 400])
def test_running_totals(lanes):
    block, marks = RNG.random((9, lanes)), np.array([0, 1, 5, 8])
    assert running_totals(2.0, block, marks) == pytest.approx(2 + block.cumsum(axis=0)[marks])


@pytest.mark.parametrize(
    ("game", "move"),
    [
        *[("binary", bad) for bad in (None, float("nan"), 1.5, -0.01, "0.5", [0.5], 1j, 10**400)],
        *[("experts", bad) for bad in (0.5, [0.5, 0.5], [1, 1, 1], [2, -1, 0], [1, None, 0])],
        *[("regression", bad) for bad in (float("inf"), 1e200)],
        *[("ranking", bad) for bad in ([0, 0, 1], [1, 2, 3], [0, 1.5, 2], Lottery([0, 1]))],
    ],
)
def test_an_illegal_move_forfeits(game, move):
    size = {} if game == "binary" else {"size": 3}
    result = play_match(learner(game, move), "contrarian", game=game, rounds=3, repeat=3, **size)
    assert (result.status, result.at_fault, result.regret) == ("illegal-move", "learner", None)
    assert "round 1: predict returned" in result.error


@pytest.mark.parametrize(
    ("game", "label"),
    [("binary", 0.5), ("binary", 2), ("experts", [2] * 5), ("classification", 0), ("ranking", 5)],
)
def test_an_illegal_label_forfeits(game, label):
    moves = {"binary": 1, "experts": [0.2] * 5, "classification": 1, "ranking": range(5)}
    result = play_match(learner(game, moves[game]), adversary(game, label), rounds=3, repeat=2)
    assert (result.status, result.at_fault) == ("illegal-move", "adversary")


def test_odds_within_a_millionth_of_legal_are_mended():
    assert play_match(learner("binary", 1 + 9e-7), [1, 1]).expected_loss == 0
    nearly = learner("experts", [0.5, 0.5 + 9e-7])
    result = play_match(nearly, adversary("experts", [1, 1]), size=2, rounds=1)
    assert result.expected_loss == pytest.approx(1, abs=1e-15)
    assert play_match(learner("binary", 1 + 2e-6), [1, 1]).status == "illegal-move"
