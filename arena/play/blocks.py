"""Builds the blocks with which the story and free play both show a game of `binary`."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.play.history import Round
from arena.play.views import Bar, Bars, Card, Cell, Dial, Grid, Row, Tone
from arena.play.words import figure, plain, say
from arena.rules.values import Rules

MOST_ROUNDS = 20
"""A longer game shows only its latest rounds."""

Figure = tuple[str, float, Tone, str]
"""One bar of a chart: its label, its value, its tone and its picture."""


@dataclass(frozen=True)
class Faces:
    """A way of showing the two labels: as bits, as weather, or as a yes and a no."""

    key: str
    """The table under `faces` in `assets/words` that holds its lines."""
    pictures: tuple[str, str] = ("", "")
    """The pictures of the labels 0 and 1. They are empty if the labels are shown as text."""

    def say(self, name: str, **values: object) -> str:
        """Return one of this table's lines as plain text, filled in with `values`."""
        return plain(say(f"faces.{self.key}.{name}", **values))

    def name(self, label: int) -> str:
        """Return the word for a label.

        >>> WEATHER.name(1), BITS.name(1)
        ('Rain', '1')
        """
        return self.say(("zero", "one")[label])

    def cell(self, label: int, tone: Tone = "ink") -> Cell:
        """Return a cell of a grid that shows a label."""
        name, picture = self.name(label), self.pictures[label]
        if picture:
            return Cell(picture=picture, tone=tone, hint=name)
        return Cell(name, tone=tone, heat=float(label), hint=name)

    def card(self, side: str, label: int | None) -> Card:
        """Return the card of a `side`, "guess" or "label". Without a label, return its
        empty place.
        """
        tone: Tone = "learner" if side == "guess" else "adversary"
        if label is None:
            return Card(self.say(side), tone)
        picture = self.pictures[label]
        if picture:
            return Card(self.say(side), tone, picture, hint=self.name(label))
        return Card(self.say(side), tone, text=self.name(label))

    def face_down(self, seal: str, back: str = "back") -> Card:
        """Return the learner's hidden card, which bears the picture `back` and explains
        its seal.
        """
        return Card(self.say("guess"), "learner", back, hint=plain(say("view.seal", seal=seal)))

    def dial(self, odds: float) -> Dial:
        """Return a dial that shows the learner's chance of guessing 1."""
        return Dial(odds, self.say("odds", percent=f"{odds:.0%}"), (self.cell(0), self.cell(1)))

    def account(self, played: Round) -> str:
        """Describe a finished round in a sentence, for a screen reader."""
        guess, label = self.name(played.draw), self.name(played.label)
        return self.say("account", round=played.number, guess=guess, label=label)

    def rounds(self, played: Sequence[Round], length: int, wins: Sequence[bool] | None) -> Grid:
        """Return a strip of guesses and labels, with room for the rounds still to come.

        Args:
            played: The rounds to show.
            length: The number of rounds in the game.
            wins: For each round shown, True for a tick and False for a cross. With None, the
                strip has no such row.
        """
        blanks = (Cell(faded=True),) * (min(length, MOST_ROUNDS) - len(played))
        guesses = (self.cell(each.draw, "learner") for each in played)
        labels = (self.cell(each.label, "adversary") for each in played)
        rows = [
            Row(self.say("guess"), (*guesses, *blanks), "learner"),
            Row(self.say("label"), (*labels, *blanks), "adversary"),
        ]
        if wins is not None:
            pictures = ("right" if won else "wrong" for won in wins)
            marks = (Cell(picture=name, hint=say(f"view.{name}")) for name in pictures)
            rows.append(Row("", (*marks, *blanks)))
        return Grid(tuple(rows))

    def sequence(self, name: str, labels: Sequence[int], tone: Tone, total: str = "") -> Row:
        """Return a row of labels, with a name before it and an optional total after it."""
        return Row(name, tuple(self.cell(label, tone) for label in labels), tone, total=total)


BITS = Faces("bits")
WEATHER = Faces("weather", ("shine", "rain"))
ANSWERS = Faces("answers")


def faces_for(rules: Rules) -> Faces:
    """Show the story's own game, against the two constants, as weather, and any other as bits."""
    return WEATHER if rules.constants else BITS


def bars(title: str, most: float, *figures: Figure) -> Bars:
    """Return a bar chart of some figures, in which a full bar stands for the value `most`."""
    return Bars(
        title,
        tuple(
            Bar(label, min(1.0, max(0.0, value / most)), figure(value), tone, picture)
            for label, value, tone, picture in figures
        ),
    )
