import re
from itertools import product
from math import log, sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from duels import referee_for, rounds_of, script
from golden import MORE

from arena import Adversary, Learner, Rules, UsageError, play_match, run_tournament


def test_exp4_follows_its_golden_game():
    golden, bandit = MORE["exp4"], MORE["bandit"]
    advice, costs = np.eye(3)[golden["advice"]], np.array(bandit["costs"][:12], dtype=float)
    rules = Rules("contextual", 12, 3, options={"context": "advice", "policies": 4})
    referee = referee_for("exp4", script(costs[:, None], advice[:, None]), rules)
    draws = iter(bandit["draws"])
    referee.rng = SimpleNamespace(random=lambda lanes: np.full(lanes, next(draws)))
    assert "".join(str(step.draw[0]) for step in rounds_of(referee)) == golden["arms"]
    score = referee.score()
    assert (score.loss[-1], score.best_loss[-1]) == (golden["loss"], golden["best_loss"])
    assert score.expected_loss[-1] == pytest.approx(golden["expected_loss"], abs=1e-8)
    assert referee.move[0] == pytest.approx(golden["last_odds"], abs=1e-8)
    assert referee.guarantee().bound == pytest.approx(sqrt(2 * 12 * 3 * log(4)))


@pytest.mark.parametrize(("learner", "key"), [("linucb", "theory"), ("linucb:alpha=1", "alpha_1")])
def test_linucb_follows_its_golden_game(learner, key):
    golden = MORE["linucb"]
    x = np.array(golden["x"], dtype=float)
    labels = np.c_[golden["costs"], x @ np.transpose(golden["theta"])]
    rules = Rules("contextual", 40, 2, options={"context": "linear", "features": 2})
    referee = referee_for(learner, script(labels[:, None], x[:, None]), rules)
    assert "".join(str(step.draw[0]) for step in rounds_of(referee)) == golden[key]["arms"]
    assert referee.score().loss[-1] == golden[key]["loss"]
    assert referee.score().regret[-1] == pytest.approx(golden[key]["regret"])
    assert referee.guarantee().void[0] == (key == "alpha_1")


def test_on_features_exp4_plays_as_if_every_stump_gave_advice():
    rules = Rules("contextual", 25, 3, options={"context": "features", "features": 2})
    referee = referee_for("exp4", "contrarian", rules)
    x, y, moves = map(np.array, zip(*[(s.x, s.y, s.move) for s in rounds_of(referee)], strict=True))
    above = [x[t, 0] > (x[:t, 0].mean(axis=0) if t else 0) for t in range(25)]
    stumps = list(product(range(2), range(3), range(3)))
    advice = np.eye(3)[[[a if side[j] else b for j, a, b in stumps] for side in above]]
    rules = Rules("contextual", 25, 3, options={"context": "advice", "policies": 18})
    twin = referee_for("exp4", script(y, advice[:, None]), rules)
    assert np.array([step.move for step in rounds_of(twin)]) == pytest.approx(moves)


def fixed(x, *models):
    class Fixed(Adversary):
        game = "contextual"

        def start(self):
            self.models = iter(models * self.rules.rounds)

        def instance(self):
            return x

        def reveal(self, x, shown):
            return next(self.models)

    return Fixed


def test_the_referee_draws_linear_costs_and_measures_regret_by_their_means():
    adversary = fixed([0.6, 0.8], [[1, 0], [0, 0.25]])
    match = play_match("linucb", adversary, size=2, features=2, rounds=100, repeat=40)
    assert match.best_loss == pytest.approx(100 * 0.2)
    assert match.loss == pytest.approx(match.expected_loss, abs=2.5)
    assert (match.verdict, match.vacuous) == ("held", True)


@pytest.mark.parametrize(
    ("context", "adversary", "cause"),
    [
        ("linear", fixed([1, 1], np.eye(2)), "round 1: instance .* length at most 1"),
        ("linear", fixed([1, 0], np.ones((2, 2))), "round 1: reveal .* length at most 1"),
        ("linear", fixed([1, 0], -np.eye(2)), "round 1: reveal .* between 0 and 1"),
        ("linear", fixed([1, 0], np.eye(2), np.eye(2) / 2), "round 2: .* the same models"),
        ("linear", fixed([1, 0], [0, 1]), "round 1: reveal .* 2 rows, one for each arm"),
        ("advice", fixed([[1, 1], [1, 0]], [0, 1]), "round 1: instance .* sum to 1"),
        ("features", fixed([1, 0], [0, 2]), "round 1: reveal .* between 0 and 1"),
    ],
)
def test_an_illegal_context_or_model_is_refused(context, adversary, cause):
    count = {"policies" if context == "advice" else "features": 2}
    match = play_match("exp4", adversary, context=context, size=2, rounds=3, repeat=2, **count)
    assert (match.status, match.at_fault) == ("illegal-move", "adversary")
    assert re.search(cause, match.error)


def test_a_labelled_table_of_four_classes_ranks_both_learners_by_their_cost():
    rng = np.random.default_rng(0)
    classes = rng.integers(4, size=400)
    table = 3 * np.eye(4)[classes] + rng.normal(0, 0.3, (400, 4)), np.array([*"abcd"])[classes]
    [division] = run_tournament(["exp4", "linucb"], [table], jobs=1).divisions
    first, second = division.learners
    assert (first.name, first.verdict, first.worst_regret) == ("linucb", "void", None)
    assert first.worst_loss < second.worst_loss < 400 * 3 / 4


def test_a_table_gets_a_constant_and_is_scaled_by_its_longest_row():
    seen = []

    class Spy(Learner):
        game = "contextual"

        def predict(self, x):
            seen.append(x)
            return [1, 0]

    assert play_match(Spy, ([[2, 2], [0, 1]], ["yes", "no"])).loss == 1
    assert np.array(seen) == pytest.approx(np.array([[2, 2, 1], [0, 1, 1]]) / 3)


def test_a_table_of_votes_is_advice(tmp_path):
    (tmp_path / "a.csv").write_text(
        "tree,net,y\ncat,dog,dog\ncat,cat,cat\nfox,dog,dog\ndog,cat,fox\n"
    )
    match = play_match("exp4", tmp_path / "a.csv", context="advice")
    assert (match.best_loss, match.bound) == (1, pytest.approx(sqrt(2 * 4 * 3 * log(2))))


def test_an_option_of_the_other_context_is_refused():
    with pytest.raises(UsageError, match="--features needs --context linear or features"):
        play_match("exp4", "contrarian", features=7)
