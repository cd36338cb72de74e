"""What `arena puzzle --list` and `--solve` print."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from arena.play.puzzles.campaign import FINALE, LEVELS, level_named
from arena.play.puzzles.finale import FinaleScreen, values_of
from arena.play.puzzles.level import Level
from arena.play.puzzles.playback import Playback
from arena.play.puzzles.solver import Solution
from arena.play.puzzles.wording import goal_of, line, number, title_by_name, title_of


class Listed(Struct):
    """One level of the campaign."""

    name: str
    game: str
    title: str
    goal: str


class Answer(Struct):
    """A solved puzzle. `tape` has each round's label, or its `x` and `y` if it has an instance."""

    name: str
    game: str
    title: str
    goal: str
    best: float
    tape: list[Any]
    cards: str
    """The same tape as the names of its cards."""
    stars: list[float]
    ghost: float
    """The score of the obvious play."""
    tapes: int
    """How many tapes were played to find this."""

    def lines(self, places: int = 3) -> Iterator[str]:
        """Write the answer for a terminal, with this many decimals."""
        yield f"{self.title}: {self.goal}"
        yield f"Best   {number(self.best, places)}, of {self.tapes:,} tried"
        yield f"Tape   {self.cards}"
        yield f"Stars  {', '.join(number(mark, places) for mark in self.stars)}"
        yield f"Ghost  {number(self.ghost, places)}"


def listing() -> list[Listed]:
    """List the campaign in the order of the map."""
    levels = map(level_named, LEVELS)
    return [
        *(Listed(lv.name, lv.rules.game, title_of(lv), goal_of(lv)) for lv in levels),
        Listed(FINALE, "binary", title_by_name(FINALE), line("finale.goal")),
    ]


def answer(level: Level) -> Answer:
    """Solve a level."""
    with Playback(level) as playback:
        solution = Solution(playback)
    deck = level.deck
    tape = deck.labels[list(solution.tape)].tolist()
    if deck.instances is not None and not level.rules.constants:
        instances = deck.instances[list(solution.tape)].tolist()
        tape = [{"x": x, "y": y} for x, y in zip(instances, tape, strict=True)]
    return Answer(
        level.name,
        level.rules.game,
        title_of(level),
        goal_of(level),
        solution.best,
        tape,
        deck.write(solution.tape),
        list(solution.marks.stars),
        level.sign * solution.merit(solution.ghost),
        len(solution.tapes),
    )


def finale_answer() -> Answer:
    """Solve the finale against the solver's own attacks. Its tape is the dials' values."""
    finale = FinaleScreen({})
    finale.setting = finale.optimum
    return Answer(
        FINALE,
        "binary",
        finale.title,
        line("finale.goal"),
        finale.score,
        list(values_of(finale.optimum).values()),
        finale.solved().tape,
        list(finale.marks.stars),
        finale.ghost,
        finale.worst.size,
    )
