"""Endless levels: draw one from a number or a date, and keep it only if the solver approves."""

import json
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from arena.play.puzzles.files import parse_level
from arena.play.puzzles.level import Level
from arena.play.puzzles.playback import Playback
from arena.play.puzzles.solver import Solution

T = TypeVar("T")

# Saved stars and shared links name these levels, so any change to the draws below breaks them.
LEARNERS = (
    *("hedge:eta=0.5", "hedge:eta=1", "hedge:eta=2", "follow-the-leader:ties=split"),
    *("fixed-share:eta=1,alpha=0.1", "fixed-share:eta=2,alpha=0.3", "optimistic-hedge:eta=1"),
    *("squint", "doubling-hedge", "regret-matching", "adahedge"),
)
THREE_EXPERTS = ([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[0, 1, 1], [1, 0, 1], [1, 1, 0]])
TOO_EASY = ("hold", "contradict", "greedy", "contradict, then hold")
CLEAR_LEAD = 0.1
"""The optimum must beat each trick that is too easy by this much."""


@lru_cache(maxsize=8)
def endless_level(name: str) -> Level:
    """Give the level of a number or a date, which is the same for everyone.

    >>> endless_level("7").name
    '7'
    """
    rng = Random(f"puzzle {name}")
    while True:
        level = parse_level(_draw(rng), name)
        with Playback(level) as playback:
            if is_worth_playing(Solution(playback)):
                return level


def is_worth_playing(solution: Solution) -> bool:
    """Say whether a level needs an idea, and has three marks that a player can tell apart."""
    easy = max(solution.merit(solution.tricks[name]) for name in TOO_EASY)
    lead = round(solution.level.sign * solution.best - easy, 6)
    return lead >= CLEAR_LEAD and len({round(mark, 2) for mark in solution.marks.stars}) == 3


def _draw(rng: Random) -> str:
    """Write the file of a level that may or may not be any good."""
    twist = _pick(rng, ("supply", "locked", "locked", "pair", "experts", "experts"))
    rounds = _pick(rng, (6, 7) if twist == "experts" else (9, 10, 11))
    learner, goal = _pick(rng, LEARNERS), _pick(rng, ("most", "most", "least"))
    table: dict[str, Any] = {"learner": learner, "rounds": rounds, "goal": goal, "game": "binary"}
    cards, rest = "01", ""
    if twist == "pair":
        others = [name for name in LEARNERS if name.split(":")[0] != learner.split(":")[0]]
        table |= {"learner": [learner, _pick(rng, others)], "score": _pick(rng, ("regret", "gap"))}
    elif twist == "experts":
        table |= {"game": "experts", "size": 3}
        cards, rest = "ABC", "".join(f"[[card]]\ny = {y}\n" for y in _pick(rng, THREE_EXPERTS))
    elif twist == "supply":
        rest = f"supply = {{ 1 = {_pick(rng, (3, 4))} }}\n"
    if twist != "pair":
        locked = ["."] * rounds
        for _ in range(3 if twist == "locked" else 1):
            locked[_pick(rng, range(1, rounds))] = _pick(rng, cards)
        table["locked"] = "".join(locked)
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items()) + rest


def _pick(rng: Random, choices: Sequence[T]) -> T:
    """Python promises the same numbers in every version only for `random()`."""
    return choices[int(rng.random() * len(choices))]
