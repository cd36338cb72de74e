"""Every level's optimum is right, and needs an idea that no earlier level has given away."""

from functools import cache
from importlib.resources import files
from math import comb, sqrt

import numpy as np
import pytest

from arena import Adversary, play_match
from arena.play import words
from arena.play.puzzles.campaign import FINALE, LEVELS, TRAILS, level_named
from arena.play.puzzles.files import TEXTS
from arena.play.puzzles.playback import Playback
from arena.play.puzzles.solver import Solution
from arena.play.puzzles.theorem import stretches, theorem_chart

OPTIMA = {
    "clockwork": 6,
    "slow-learner": 3.316,
    "two-at-once": 3,
    "hedgehog": 1.637,
    "old-friend": 2.633,
    "amnesia": 3.318,
    "the-wall": 6 * comb(6, 3) / 2**7,  # Cover's value
    "good-company": -1.671,
    "blindfold": 8,
    "photo-finish": 1.747,
    "fixed-agenda": 1.860,
    "interview": 3.9,
    "crowd": 1.656,
    "line-up": 5,  # N − 1
    "whiplash": 5.5,  # T − 1/2
    "head-count": 3,  # log2 N
    "same-suspects": 2,  # the Littlestone dimension
    "thin-margin": 8,
    "the-rim": sqrt(8),
}
TEACHES = {
    "clockwork": {"contradict", "greedy", "alternate", "contradict, then hold"},
    "slow-learner": {"hold", "greedy", "contradict, then hold"},
    "two-at-once": {"contradict, then hold"},
    "hedgehog": {"contradict, then hold"},
    "old-friend": {"switch once"},
    "blindfold": {"greedy"},
}
"""The tricks that reach the optimum, in the levels that are there to teach them."""
IMPOSSIBLE = "the-wall", "same-suspects"
POSSIBLE = [name for name in LEVELS if name not in IMPOSSIBLE]


@cache
def solved(name):
    return Solution(Playback(level_named(name)))


def same_cards(one, other):
    """Say whether a tape means the same in two levels. Any two cards can stand for the weather."""
    return len(one.deck) == len(other.deck) == 2 or np.array_equal(
        one.deck.labels, other.deck.labels
    )


def ordinary_match(level, learner, tape):
    """Play a tape as `arena match` would, which shares no code with the solver but the referee."""
    deck, rules = level.deck, level.rules

    class Taped(Adversary):
        game = rules.game

        def start(self):
            self.cards = list(tape)

        def reveal(self, x, shown):
            return deck.labels[self.cards.pop(0)]

    if deck.instances is not None:
        Taped.instance = lambda self: deck.instances[self.cards[0]]
    options = {"size": rules.size} if rules.hypotheses is None else {"hypotheses": rules.hypotheses}
    match = play_match(learner.name, Taped, game=rules.game, rounds=len(tape), repeat=1, **options)
    return match.regret if level.score == "regret" else match.expected_loss


def test_the_campaign_has_fifteen_levels_in_four_games_and_every_file_is_on_the_map():
    shipped = {file.name for file in (files("arena_assets") / "puzzles").iterdir()}
    assert shipped == {f"{name}.toml" for name in LEVELS}
    assert len(LEVELS) >= 15
    assert len({level_named(name).rules.game for name in LEVELS}) >= 4


@pytest.mark.parametrize("name", LEVELS)
def test_the_optimum_is_as_known_and_an_ordinary_match_agrees(name):
    solution, level = solved(name), level_named(name)
    assert solution.best == pytest.approx(OPTIMA[name], abs=5e-4)
    scores = [ordinary_match(level, learner, solution.tape) for learner in level.learners]
    assert min(scores) == pytest.approx(solution.best)


@pytest.mark.parametrize("name", POSSIBLE)
def test_no_known_trick_reaches_the_optimum_unless_the_level_teaches_it(name):
    solution = solved(name)
    reaching = {trick for trick, tape in solution.tricks.items() if solution.is_optimal(tape)}
    assert reaching == TEACHES.get(name, set())


@pytest.mark.parametrize("name", POSSIBLE)
def test_no_earlier_answer_solves_a_later_level(name):
    """An earlier answer is repeated, stretched in proportion, and held at its last card."""
    level, solution = level_named(name), solved(name)
    rounds = level.rules.rounds
    for earlier in map(level_named, LEVELS[: LEVELS.index(name)]):
        if earlier.name in IMPOSSIBLE or not same_cards(earlier, level):
            continue
        answer = solved(earlier.name).tape
        held, repeated = answer + answer[-1:] * rounds, answer * rounds
        stretched = stretches(answer, max(rounds, len(answer)))[0]
        plans = [repeated, stretched]
        if "contradict, then hold" not in TEACHES.get(name, ()):
            plans.append(held)
        for tape in map(level.mend, plans):
            assert level.options(tape) or not solution.is_optimal(tape), earlier.name


@pytest.mark.parametrize("name", [name for name in LEVELS if level_named(name).dare is None])
def test_the_ghost_has_no_star_and_each_star_is_harder_than_the_last(name):
    solution, sign = solved(name), level_named(name).sign
    one, two, three = (sign * mark for mark in solution.marks.stars)
    assert solution.merit(solution.ghost) < one < two < three
    assert solution.marks.earned(solution.best) == 3


@pytest.mark.parametrize("name", POSSIBLE)
def test_the_third_star_is_no_hunt_for_decimals(name):
    merits = solved(name).merits
    assert merits[merits < merits.max() - 1e-9].max() < merits.max() - 0.015


def test_one_dare_can_be_met_and_the_others_cannot():
    dares = {name: level_named(name).dare for name in LEVELS if level_named(name).dare}
    assert [name for name, dare in dares.items() if solved(name).best > dare] == ["head-count"]
    assert solved("the-wall").merits == pytest.approx(OPTIMA["the-wall"])


@pytest.mark.parametrize("name", LEVELS)
def test_the_stretched_answer_stays_under_the_bound(name):
    score, *bounds = theorem_chart(Playback(level_named(name)), solved(name).tape).lines
    assert score.xs[-1] >= len(solved(name).tape)
    for bound in bounds:
        assert all(y <= limit + 1e-9 for y, limit in zip(score.ys[1:], bound.ys, strict=True))


@pytest.mark.parametrize(
    ("name", "regret"), [("clockwork", 1000), ("whiplash", 999.5), ("interview", 996.9)]
)
def test_a_tactic_that_works_for_ever_still_works_when_stretched(name, regret):
    chart = theorem_chart(Playback(level_named(name)), solved(name).tape)
    assert chart.lines[0].ys[-1] == pytest.approx(regret)


def test_every_level_has_its_own_words_and_fits_the_map():
    assert all(words.has(f"puzzles.levels.{n}.{key}") for n in (*LEVELS, FINALE) for key in TEXTS)
    assert max(map(len, TRAILS.values())) <= 7
