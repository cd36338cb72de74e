"""The search must do as well as adversaries that were written for one learner each."""

from math import exp, log, sqrt

import numpy as np
import pytest

from arena import LaneLearner, exploit, play_match, run_tournament
from arena.search.evolution import ScoredScript

EXPERTS = {"game": "experts", "size": 5, "rounds": 500}
BANDIT = {"game": "bandit", "size": 5, "rounds": 2000}
REALIZABLE = {"hypotheses": "thresholds:31", "realizable": True, "rounds": 64}


@pytest.mark.parametrize(
    ("learner", "options", "known"),
    [
        ("regret-matching", EXPERTS, 38.05),
        ("hedge", EXPERTS, 19.43),
        ("adahedge", EXPERTS, 26.78),
        ("regret-matching", REALIZABLE, 17.85),
        ("weighted-majority", REALIZABLE, 9),
        ("doubling-hedge", {"rounds": 200}, 18.02),
        ("hedge", {"hypotheses": "advice:5", "rounds": 500}, 19.4),
        ("weighted-average", {"comparator": "column", "size": 5, "rounds": 500}, 1.95),
        ("plackett-luce", {"size": 5, "rounds": 1000, "effort": "quick"}, 105.3),
    ],
)
def test_it_forces_95_percent_of_the_best_known_regret(learner, options, known):
    found = exploit(learner, **options)
    assert found.regret >= 0.95 * known
    assert (found.verdict, found.exact) == ("held", False)


@pytest.mark.parametrize(("learner", "known"), [("exp3", 333), ("exp3-ix", 241)])
def test_in_the_noise_of_bandits_it_forces_85_percent(learner, known):
    found = exploit(learner, **BANDIT)
    low, high = found.regret_ci95
    assert found.regret >= 0.85 * known
    assert low < found.regret < high
    assert found.verdict == "held"


def test_a_gamble_that_paid_once_loses_to_a_steady_script():
    gamble, steady = ScoredScript(()), ScoredScript(())
    for figure in (1000, 0, 0, 0, 0):
        gamble.add(figure)
    for figure in (150, 170, 160, 180, 140):
        steady.add(figure)
    assert gamble.mean > steady.mean
    assert gamble.merit(noise=200) < steady.merit(noise=200)


def test_the_perceptron_makes_every_mistake_that_its_theorem_allows():
    found = exploit("perceptron", size=25, margin=0.2, rounds=100, effort="quick")
    assert (found.mistakes, found.regret, found.verdict) == (25, None, "held")
    assert exploit("perceptron", size=25, margin=0.5, rounds=100, effort="quick").mistakes == 4


def test_in_the_ball_it_finds_the_value_of_the_game_and_the_leaders_linear_regret():
    options = {"game": "convex", "size": 3, "rounds": 400, "effort": "quick"}
    assert exploit("minimax", **options).regret == pytest.approx(sqrt(400), rel=0.01)
    assert exploit("follow-the-leader", **options).regret >= 399


def test_in_a_market_it_finds_covers_worst_case():
    options = {"size": 2, "rounds": 100, "floor": 1e-6, "effort": "quick"}
    assert exploit("universal-portfolio", **options).regret == pytest.approx(log(101), rel=0.01)


def test_without_its_optimism_linucb_is_led_to_stay_with_a_wrong_arm():
    options = {"size": 3, "rounds": 300, "effort": "quick", "repeat": 30}
    greedy, hopeful = (exploit(f"linucb:alpha={alpha}", **options).regret for alpha in (0, 1))
    assert greedy > 0.1 * 300 > hopeful


def test_with_advice_it_forces_more_than_any_house_adversary():
    options = {"size": 3, "rounds": 300, "effort": "quick", "repeat": 30, "jobs": 1}
    [division] = run_tournament(["exp4"], **options).divisions
    regrets = {match.adversary: match.regret for match in division.matches}
    assert regrets.pop("exploiter") > max(regrets.values())


@pytest.mark.parametrize("learner", ["flipflop", "follow-the-leader:ties=split"])
def test_it_never_does_worse_than_the_obvious_attack(learner):
    found = exploit(learner, game="binary", rounds=200, effort="quick")
    assert found.regret >= play_match(learner, "contrarian", rounds=200).regret - 1e-9


class Fading(LaneLearner):
    """Hedge that forgets a hundredth of its losses in each round, so its regret is linear."""

    game = "experts"

    def start(self):
        self.eta = sqrt(8 * log(self.rules.size) / self.rules.rounds)
        self.losses = self.zeros(self.rules.size)

    def predict(self, x):
        weights = np.exp(self.eta * (self.losses.min(axis=1, keepdims=True) - self.losses))
        return weights / weights.sum(axis=1, keepdims=True)

    def update(self, x, y):
        self.losses = 0.99 * self.losses + y


def test_a_slow_flaw_that_a_short_game_hides_shows_in_a_long_one():
    short, long = (exploit(Fading, size=5, rounds=t, effort="quick", repeat=2) for t in (25, 2000))
    assert short.regret < 1.1 * sqrt(25 * log(5) / 2)
    # If four experts always pay g more than the fifth, it loses g / (1 + exp(8 g) / 4) a round.
    assert long.regret > 2000 * max(g / (1 + exp(8 * g) / 4) for g in (0.1, 0.2, 0.3))


class Retiring(Fading):
    """Hedge that stops listening for the last sixth of the game."""

    t = 0

    def update(self, x, y):
        self.t += 1
        self.losses += y * (self.t < 1650)


def test_a_learner_that_stops_learning_late_is_caught():
    assert exploit(Retiring, size=5, rounds=2000, effort="quick", repeat=2).regret >= 0.8 * 200


class RetiringHalving(LaneLearner):
    """Halving that stops listening after 200 rounds."""

    def start(self):
        self.alive, self.t = self.zeros(self.rules.size) + 1, 0

    def predict(self, x):
        return (2 * (self.alive * x).sum(axis=1) >= self.alive.sum(axis=1)).astype(float)

    def update(self, x, y):
        self.t += 1
        self.alive *= (x == y[:, None]) | (self.t > 200)


def test_truthful_labels_can_stall_without_giving_the_answer_away():
    assert exploit(RetiringHalving, **REALIZABLE | {"rounds": 300, "effort": "quick"}).regret > 80


@pytest.mark.parametrize(("hypotheses", "dimension"), [("thresholds:1000", 9), ("all:6", 6)])
def test_it_forces_the_littlestone_dimension(hypotheses, dimension):
    options = {"hypotheses": hypotheses, "realizable": True, "rounds": 12, "effort": "quick"}
    assert exploit("halving", repeat=1, **options).mistakes == dimension


def test_a_game_too_long_to_search_gets_a_stretched_script(monkeypatch):
    monkeypatch.setattr("arena.search.search.LONGEST", 500)
    found = exploit("hedge", game="experts", size=5, rounds=3200, effort="quick", repeat=2)
    assert found.regret > 0.9 * sqrt(3200 * log(5) / 2)


def test_the_seed_and_not_the_name_decides_what_is_found():
    class Renamed(Fading):
        name = "hedge"

    first, second = (exploit(each, rounds=60, effort="quick") for each in (Fading, Renamed))
    assert (first.regret, first.explanation) == (second.regret, second.explanation)
