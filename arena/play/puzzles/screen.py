"""What a level's screen and the finale's share: stars, hints, and the page after a win."""

from abc import ABC, abstractmethod

from arena.play.progress import Solved
from arena.play.puzzles.wording import line, paragraph, star_signs
from arena.play.views import Block, Choice, Note, NoteRow, Prose, View
from arena.rules.text import command_line

HINTS = 3
KEPT, LOST = "🟩", "⬜"
"""In a result, these stand for the rounds before and after the optimum was lost."""


class PuzzleScreen(ABC):
    """One open puzzle. `Puzzles` carries out `map`, `next` and `copy`, and passes on the rest."""

    name: str
    key: str
    """The name under which its stars are saved."""

    def __init__(self) -> None:
        self.hints = 0
        """The hint on show, from 1 to 3, or 0 for none."""
        self.explaining = False

    @property
    @abstractmethod
    def title(self) -> str:
        """The puzzle's title, in the player's language."""

    @abstractmethod
    def solved(self) -> Solved:
        """Give the stars, the merit and the tape as they stand."""

    @abstractmethod
    def summary(self) -> str:
        """Sum up the result without giving the tape away."""

    @abstractmethod
    def board(self, best: Solved | None) -> View:
        """Draw the puzzle itself, given the player's best from earlier."""

    @abstractmethod
    def theorem(self) -> tuple[Prose, Block | None]:
        """Give the text and the picture that follow a win."""

    @abstractmethod
    def edit(self, verb: str, value: str, best: Solved | None) -> None:
        """Carry out one of the board's own actions."""

    def close(self) -> None:
        """Let go of any plugin."""

    def view(self, best: Solved | None) -> View:
        """Draw the board, or the page that explains a win."""
        if not self.explaining:
            return self.board(best)
        text, picture = self.theorem()
        # The squares are left out here, since few of a window's fonts can draw them.
        shown = "\n".join(row for row in self.result().splitlines() if row.strip(KEPT + LOST))
        note = Note(line("result.heading"), paragraph("result.text"), "adversary.glad", shown)
        result = NoteRow((note,))
        return View(
            headline=line(f"won.stars{self.solved().stars}"),
            text=text,
            stage=((picture, result) if picture else (result,),),
            choices=(
                Choice("back", line("back"), keys=("b",)),
                Choice("copy", line("copy"), keys=("c",)),
                Choice("next", line("next"), keys=("return",), primary=True),
            ),
        )

    def act(self, verb: str, value: str, best: Solved | None) -> str:
        """Carry out `verb:value`, and name the sound that it makes."""
        before = self.solved()
        if verb in ("why", "back"):
            self.explaining = verb == "why"
        elif verb == "hint":
            self.hints = self.hints % HINTS + 1
        else:
            self.edit(verb, value, best)
        stars = self.solved().stars
        return "click" if stars <= before.stars else "done" if stars == 3 else "right"

    def result(self) -> str:
        """Write the result as a few lines to paste to a friend."""
        title = line("result.title", title=self.title, stars=star_signs(self.solved().stars))
        return f"{title}\n{self.summary()}\n{command_line(['arena', 'puzzle', self.name])}"

    def common_choices(self) -> tuple[Choice, Choice]:
        """Give the buttons that end every board: the hint, and the way to the theorem."""
        won = self.solved().stars > 0
        return (
            Choice("hint", line("hint.button", count=self.hints % HINTS + 1), keys=("h",)),
            Choice("why", line("why"), keys=("return",), primary=True, enabled=won),
        )
