"""Mistake bounds when some hypothesis is perfect."""

from functools import cache

import numpy as np
import pytest
from duels import binary, referee_for, rounds_of, seat
from golden import GOLDEN
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from arena import UsageError, play_match
from arena.referee.factories import Batch
from arena.rules.hypotheses import named_class
from arena_strategies.binary.littlestone import Littlestone

NINE = "1100000 1010000 1001000 1000100 1000000 0000000 0000001 0000010 0000011"
CLASSES = {
    "thresholds n=7": named_class("thresholds:7")[0],
    "thresholds n=10": named_class("thresholds:10")[0],
    "singletons n=8": np.eye(8, dtype=np.int64),
    "singletons n=7 then zero": named_class("singletons:7")[0],
    "all functions n=3": named_class("all:3")[0],
    "all functions n=4": named_class("all:4")[0],
    "nine": np.array([list(map(int, row)) for row in NINE.split()]),
}
LEARNERS = ["consistent", "random-consistent", "halving", "soa"]


def splits(table, alive):
    """Each point on which the survivors differ, and who is left by a 0 and by a 1."""
    for point, column in enumerate(table.T):
        sides = [tuple(h for h in alive if column[h] == y) for y in (0, 1)]
        if all(sides):
            yield point, sides


def worst_mistakes(learner, table):
    """The exact worst case, found by trying every point and label on the real learner."""
    rules, taken, known = binary(len(table), table), seat(learner, "learner", "binary"), {}
    x = table.T[:, None]

    def worst(alive, history):
        if alive not in known:
            player = taken.player(Batch(rules), 0)
            for point, y in history:
                player.predict(x[point])
                player.update(x[point], np.array([y]))
            outcomes = [
                abs(player.predict(x[point])[0] - y) + worst(side, [*history, (point, y)])
                for point, sides in splits(table, alive)
                for y, side in enumerate(sides)
            ]
            known[alive] = max(outcomes, default=0)
        return known[alive]

    return worst(tuple(range(len(table))), [])


def ldim(table):
    littlestone = Littlestone(table)
    return littlestone.dimension(littlestone.everyone)


@pytest.mark.parametrize("name", GOLDEN["classes"])
def test_each_learners_exact_worst_case(name):
    table = CLASSES[name]
    found = {learner.replace("-", "_"): worst_mistakes(learner, table) for learner in LEARNERS}
    expected = pytest.approx(GOLDEN["classes"][name], abs=1e-12)
    assert {"size": len(table), "ldim": ldim(table), **found} == expected


@given(arrays(np.int64, (12, 6), elements=st.integers(0, 1), fill=st.nothing()))
def test_the_pruned_search_agrees_with_the_definition_and_the_bisector_forces_it(table):
    @cache
    def by_definition(alive):
        depths = [1 + min(map(by_definition, sides)) for _, sides in splits(table, alive)]
        return max(depths, default=0)

    assert ldim(table) == by_definition(tuple(range(12)))
    referee = referee_for("soa", "bisector", binary(8, table, realizable=True))
    assert referee.play().loss.item() == ldim(table)


@pytest.mark.parametrize(
    ("hypotheses", "dimension"),
    [("thresholds:255", 8), ("thresholds:254", 7), ("singletons:255", 1), ("all:8", 8)],
)
def test_the_bisector_forces_the_dimension_of_the_largest_classes(hypotheses, dimension):
    rules = {"hypotheses": hypotheses, "realizable": True, "rounds": 20, "repeat": 2}
    match = play_match("soa", "bisector", **rules)
    assert (match.mistakes, match.bound, match.overruled) == (dimension, dimension, 0)
    assert play_match("random-consistent", "bisector", **rules).expected_loss >= dimension / 2


def test_a_class_too_large_to_search_is_refused():
    with pytest.raises(UsageError, match="soa does not support"):
        play_match("soa", "target", hypotheses="all:9", realizable=True)


@pytest.mark.parametrize("hypotheses", ["thresholds:63", "singletons:63"])
def test_one_by_one_makes_consistents_bound_tight_and_halving_does_far_better(hypotheses):
    rules = {"hypotheses": hypotheses, "realizable": True, "rounds": 70, "repeat": 2}
    consistent = play_match("consistent", "one-by-one", **rules)
    assert consistent.mistakes == consistent.bound == 63
    random = play_match("random-consistent", "one-by-one", **rules)
    assert random.expected_loss == pytest.approx(random.bound)
    assert play_match("halving", "one-by-one", **rules).mistakes <= 6


@pytest.mark.parametrize("adversary", ["target", "one-by-one", "bisector"])
@pytest.mark.parametrize("name", ["nine", "all functions n=3"])
def test_a_truthful_adversary_is_never_overruled(adversary, name):
    referee = referee_for("halving", adversary, binary(30, CLASSES[name], realizable=True), 20)
    assert not referee.play().best_loss.any()
    assert not referee.game.overruled.any()
    with pytest.raises(UsageError, match="does not support"):
        play_match("halving", adversary)


@pytest.mark.parametrize("learner", LEARNERS)
def test_an_empty_version_space_voids_the_guarantee_and_the_game_goes_on(learner):
    steps = rounds_of(referee_for(learner, "alternating", binary(4)))
    assert [step.guarantee().void.item() for step in steps] == [False, True, True, True]


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_mind_shows_the_version_space(learner):
    referee = referee_for(learner, "one-by-one", binary(2, "thresholds:3", realizable=True))
    referee.play()
    assert referee.mind()["weights"].tolist() == [0, 0, 0.5, 0.5]
