"""How each game's cards and rounds look in a puzzle."""

from string import ascii_uppercase

import numpy as np

from arena.play.blocks import WEATHER
from arena.play.puzzles.attempt import Attempt
from arena.play.puzzles.level import Level
from arena.play.puzzles.wording import line, name_of, number
from arena.play.views import Block, Cell, Grid, Row
from arena.rules.arrays import Floats
from arena.rules.hypotheses import thresholds

EMPTY = Cell(faded=True)
MOST_COLUMNS = 12
"""A table with more experts or hypotheses than this is left out."""


class Board:
    """The plainest look, which suits any game: a card is its name, and a move its numbers."""

    comparator = "expert"
    """What regret is measured against, as a key under `puzzles.best`."""

    def __init__(self, level: Level) -> None:
        self.level, self.deck = level, level.deck

    def card(self, card: int) -> Cell:
        """Show a card on the tape. Its hint is the card's whole name."""
        instances, name = self.deck.instances, self.deck.names[card]
        parts = (
            [self.deck.labels[card]]
            if instances is None
            else [instances[card], self.deck.labels[card]]
        )
        return Cell(name, tone="adversary", hint=f"{name}: {' → '.join(map(numbers, parts))}")

    def label(self, card: int) -> str:
        """Name a card in the hand."""
        return self.card(card).hint

    def pips(self, card: int) -> tuple[bool, ...]:
        """Say which experts a card charges, in a game where that is all it does."""
        return ()

    def move(self, move: Floats, card: int | None) -> Cell:
        """Show what a learner played in a round, whose card may not have been chosen yet."""
        return Cell(numbers(move) if move.size == 1 else "", tone="learner", hint=numbers(move))

    def rows(self, moves: Floats | None, cards: list[int | None]) -> list[Row]:
        """Lay out the learners' moves and the cards.

        Args:
            moves: What each learner has played, `[learner, round]`, or None if that is secret.
            cards: The card of every round, or None where there is none yet.
        """
        rows = []
        for index, learner in enumerate(self.level.learners):
            if moves is None:
                cells = (Cell(picture="back", hint=line("tape.secret")),) * len(cards)
            else:
                cells = tuple(map(self.move, moves[index], cards))
            rows.append(Row(self.row_name(name_of(learner)), cells, "learner"))
        own = tuple(EMPTY if card is None else self.card(card) for card in cards)
        return [*rows, Row(line("tape.you"), own, "adversary")]

    def row_name(self, learner: str) -> str:
        """Label the row of a learner's moves."""
        return learner

    def scene(self, attempt: Attempt) -> Block | None:
        """Draw the state of the game at the cursor, if the tape alone does not show it."""
        return None


class WeatherBoard(Board):
    """The game `binary` against the two constants, as the story tells it."""

    comparator = "constant"

    def card(self, card: int) -> Cell:
        return WEATHER.cell(int(self.deck.labels[card]), "adversary")

    def move(self, move: Floats, card: int | None) -> Cell:
        odds = float(move)
        hint = WEATHER.say("odds", percent=f"{odds:.0%}")
        if odds in (0, 1):
            return Cell(picture=WEATHER.pictures[int(odds)], tone="learner", hint=hint)
        return Cell(f"{odds:.0%}", tone="learner", heat=0.6 * odds, hint=hint)

    def row_name(self, learner: str) -> str:
        return line("tape.says", name=learner)


class QuestionBoard(Board):
    """The game `binary` with a truth table: the points are questions about a secret suspect."""

    comparator = "suspect"

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        assert level.rules.hypotheses is not None
        assert level.deck.instances is not None
        self.table, self.points = level.rules.hypotheses, level.deck.instances
        self.numbers = np.array_equal(self.table, thresholds(self.table.shape[1]))
        """With thresholds, the secret is a number, and a 0 says that it is over the point."""

    def question(self, point: int) -> str:
        """Word the question that a point asks."""
        return line("question.over" if self.numbers else "question.any", number=point + 1)

    def answer(self, label: int) -> str:
        """Word a label as Yes or No."""
        return line("question.yes" if label != self.numbers else "question.no")

    def card(self, card: int) -> Cell:
        text = f"{self.question(self.points[card])} {self.answer(self.deck.labels[card])}"
        return Cell(text, tone="adversary", hint=text)

    def move(self, move: Floats, card: int | None) -> Cell:
        if card is None:
            return EMPTY
        if float(move) in (0, 1):
            return Cell(self.answer(int(move)), tone="learner", hint=self.answer(int(move)))
        text = f"{float(move):.0%} {self.answer(1)}"
        return Cell(text, tone="learner", hint=text)

    def row_name(self, learner: str) -> str:
        return line("tape.guesses", name=learner)

    def scene(self, attempt: Attempt) -> Grid | None:
        if max(self.table.shape) > MOST_COLUMNS:
            return None
        alive = [True] * len(self.table)
        if self.level.rules.realizable:
            alive = self.level.survivors(attempt.tape[: attempt.cursor]).tolist()
        names = [str(h + 1) if self.numbers else ascii_uppercase[h] for h in range(len(alive))]
        suspects = tuple(
            Cell(name, heat=0.3 * fits, tone="learner", faded=not fits)
            for name, fits in zip(names, alive, strict=True)
        )
        if self.numbers:
            return Grid((Row(line("question.left"), suspects),))
        rows = (
            Row(self.question(point), tuple(map(self._answer_cell, answers, alive)))
            for point, answers in enumerate(self.table.T.tolist())
        )
        return Grid(tuple(rows), suspects)

    def _answer_cell(self, label: int, fits: bool) -> Cell:
        return Cell(self.answer(label), tone="learner", heat=0.3 * label * fits, faded=not fits)


class CostBoard(Board):
    """The games `experts` and `bandit`: a row for each expert, with its cost and its trust."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.whole = bool(np.isin(level.deck.labels, (0, 1)).all())
        self.comparator = "arm" if level.rules.game == "bandit" else "expert"

    def card(self, card: int) -> Cell:
        costs = self.deck.labels[card]
        if not self.whole:
            text = " | ".join(f"{cost:g}" for cost in costs)
            return Cell(text, tone="adversary", hint=text)
        charged = "".join(ascii_uppercase[expert] for expert in np.flatnonzero(costs))
        hint = line("cost.charge", experts=" ".join(charged)) if charged else line("cost.nobody")
        return Cell(charged or "–", tone="adversary", hint=hint)

    def pips(self, card: int) -> tuple[bool, ...]:
        return tuple(map(bool, self.deck.labels[card])) if self.whole else ()

    def rows(self, moves: Floats | None, cards: list[int | None]) -> list[Row]:
        rows = []
        for expert, costs in enumerate(self.deck.labels.T):
            paid = [None if card is None else float(costs[card]) for card in cards]
            known = [] if moves is None else moves[0, :, expert].tolist()
            trust = [*known, *[None] * (len(cards) - len(known))]
            name = line(f"cost.{self.comparator}", name=ascii_uppercase[expert])
            total = "" if moves is None else number(sum(cost or 0 for cost in paid[: len(known)]))
            rows.append(Row(name, tuple(map(self._cell, paid, trust)), "learner", total=total))
        return rows

    def _cell(self, cost: float | None, trust: float | None) -> Cell:
        """Shade a cell by the learner's trust, and cross it if the expert is charged."""
        if cost is None and trust is None:
            return EMPTY
        share = "" if trust is None else f"{trust:.0%}"
        price = "" if cost is None else f"{cost:g}"
        hint = line("cost.cell", trust=share or "?", cost=price or "?")
        text, picture = (share, "wrong" if cost else "") if self.whole else (price, "")
        return Cell(text, picture, "learner", 0.6 * (trust or 0), hint=hint)


def numbers(values: Floats) -> str:
    """Write a number, or the start of a vector."""
    shown = ", ".join(f"{value + 0.0:.3g}" for value in np.ravel(values)[:6]).replace("-", "−")
    return shown if values.size == 1 else f"({shown}{', …' * (values.size > 6)})"
