"""The blocks that the story and free play both build from a game of `binary`."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.play.history import Round
from arena.play.views import Bar, Bars, Card, Cell, Dial, Grid, Row, Tone
from arena.play.words import figure, plain, say

MOST_ROUNDS = 20
"""A longer game shows only its latest rounds."""


@dataclass(frozen=True)
class Faces:
    """How the two labels appear: as bits, as weather, or as a yes and a no."""

    key: str
    """The table under `faces` in the words."""
    pictures: tuple[str, str] = ("", "")

    def say(self, name: str, **values: object) -> str:
        return plain(say(f"faces.{self.key}.{name}", **values))

    def name(self, label: int) -> str:
        return self.say(("zero", "one")[label])

    def cell(self, label: int, tone: Tone = "ink") -> Cell:
        name, picture = self.name(label), self.pictures[label]
        if picture:
            return Cell(picture=picture, tone=tone, hint=name)
        return Cell(name, tone=tone, heat=float(label), hint=name)

    def card(self, side: str, label: int | None) -> Card:
        """The card of the `guess` or of the `label`, or with None its empty place."""
        tone: Tone = "learner" if side == "guess" else "adversary"
        if label is None:
            return Card(self.say(side), tone)
        picture = self.pictures[label]
        if picture:
            return Card(self.say(side), tone, picture, hint=self.name(label))
        return Card(self.say(side), tone, text=self.name(label))

    def face_down(self, seal: str) -> Card:
        return Card(self.say("guess"), "learner", "back", hint=plain(say("view.seal", seal=seal)))

    def dial(self, odds: float) -> Dial:
        return Dial(odds, self.say("odds", percent=f"{odds:.0%}"), (self.cell(0), self.cell(1)))

    def account(self, played: Round) -> str:
        guess, label = self.name(played.draw), self.name(played.label)
        return self.say("account", round=played.number, guess=guess, label=label)

    def rounds(self, played: Sequence[Round], length: int) -> Grid:
        """The guesses, the labels and the verdicts, with room for the rounds still to come."""
        blanks = (Cell(faded=True),) * (min(length, MOST_ROUNDS) - len(played))
        guesses = (self.cell(each.draw, "learner") for each in played)
        labels = (self.cell(each.label, "adversary") for each in played)
        verdicts = ("right" if each.draw == each.label else "wrong" for each in played)
        marks = (Cell(picture=name, hint=say(f"view.{name}")) for name in verdicts)
        return Grid(
            (
                Row(self.say("guess"), (*guesses, *blanks), "learner"),
                Row(self.say("label"), (*labels, *blanks), "adversary"),
                Row("", (*marks, *blanks)),
            )
        )

    def sequence(self, name: str, labels: Sequence[int], tone: Tone, total: str = "") -> Row:
        return Row(name, tuple(self.cell(label, tone) for label in labels), tone, total=total)


BITS = Faces("bits")
WEATHER = Faces("weather", ("shine", "rain"))
ANSWERS = Faces("answers")


def bars(title: str, most: float, *figures: tuple[str, float, Tone, str]) -> Bars:
    """Each figure is a label, a value, a tone and a picture. A full bar stands for `most`."""
    return Bars(
        title,
        tuple(
            Bar(label, min(1.0, max(0.0, value / most)), figure(value), tone, picture)
            for label, value, tone, picture in figures
        ),
    )
