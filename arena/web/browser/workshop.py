"""The workshop's three tasks, each on the text that is in the editor.

The code runs in this process. The browser confines it, and it is the visitor's own.
"""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import count
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from arena.classroom.feedback.tutor import check
from arena.classroom.grading.rubric import read_rubric
from arena.play.free import FreeGame
from arena.play.views import Note, NoteRow, Prose, View
from arena.play.words import message, say
from arena.players.plugins import PluginSpec, plugin
from arena.referee.match import KeepOptions
from arena.referee.origin import without_install_paths
from arena.results.records import Results
from arena.rules.errors import Forfeit, Role, UsageError
from arena.tournament.plan import Plan, plan_match
from arena.tournament.run import RunOptions, run
from arena.tournament.settings import settings_from
from arena.web.browser import findings
from arena.web.browser.terms import GAME
from arena.web.browser.watch import LONGEST_CALL, Stuck, watching

Task = Literal["play", "tutor", "exploit"]
Progress = Callable[[float | None], None]
"""A callback that takes the share of the work that is done, or None as a mere sign of life."""

LONGEST_SOURCE, LONGEST_OUTPUT = 200_000, 2_000
IN_PROCESS: dict[str, Any] = {"in_process": True}
SEARCH = {"rounds": 100, "repeat": 10, "effort": "quick"}


class Fault(Struct, frozen=True):
    """An error in the visitor's code: a plain `message` for the editor, and `text` to be drawn."""

    message: str
    line: int | None
    text: Prose

    @classmethod
    def saying(cls, words: str, line: int | None = None) -> "Fault":
        """Make a fault from a message, which may have code between backticks."""
        text = message(words)
        return cls("".join(span.text for span in text), line, text)


class Printed(io.TextIOBase):
    """Collects the start of what the code prints, so that an endless loop costs no memory."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text[: LONGEST_OUTPUT - len(self.text)]
        return len(text)


class Trial:
    """The screen of one task on one text. Whatever goes wrong ends up in `fault`."""

    def __init__(self, task: Task, file: str, source: str, progress: Progress) -> None:
        self.file, self.progress = file, progress
        self.fault: Fault | None = None
        self.printed = Printed()
        self.game: FreeGame | None = None
        self.draw: Callable[[], View] = View
        with self._guarded():
            if len(source) > LONGEST_SOURCE:
                raise UsageError(say("workshop.too_long", file=file, most=f"{LONGEST_SOURCE:,}"))
            files = {file: source.encode(errors="replace")}
            player = plugin(
                file.removesuffix(".py"), files, None, settings_from(IN_PROCESS).limits, file
            )
            if player.failure:
                raise player.failure
            tasks = {"play": self._play, "tutor": self._tutor, "exploit": self._exploit}
            tasks[task](player)

    def act(self, action: str) -> View:
        """Take an action in the game against the visitor's code, if there is one;
        return the view.
        """
        if self.game:
            self.fault = None
            with self._guarded():
                shown = self.game.act(action)
                self._note_forfeit(self.game.duel.failure)
                return self._with_output(shown)
        return self.view()

    def view(self) -> View:
        """Return the view of the game or the findings, with what the code has printed."""
        return self._with_output(self.draw())

    def _with_output(self, shown: View) -> View:
        if not self.printed.text:
            return shown
        note = Note(say("workshop.printed"), (), code=without_install_paths(self.printed.text))
        return replace(shown, below=(*shown.below, NoteRow((note,))))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            watch = watching(self.file, lambda: self.progress(None))
            with watch, redirect_stdout(self.printed), redirect_stderr(self.printed):
                yield
        except Forfeit as forfeit:
            self._note_forfeit(forfeit)
        except UsageError as error:
            self.fault = Fault.saying(str(error))
        except Stuck as stuck:
            blanks = {"file": self.file, "line": stuck.line, "function": stuck.function}
            self.fault = Fault.saying(
                say("workshop.stuck", seconds=f"{LONGEST_CALL:g}", **blanks), stuck.line
            )
            self.game, self.draw = None, View

    def _note_forfeit(self, forfeit: Forfeit | None) -> None:
        if forfeit and not self.fault:
            line = forfeit.line if forfeit.file == self.file else None
            self.fault = Fault.saying(str(forfeit), line)

    def _play(self, player: PluginSpec) -> None:
        if GAME not in player.games:
            raise UsageError(say("workshop.other_game", file=self.file, game=player.games[0]))
        seat: Role = "adversary" if player.role == "learner" else "learner"
        self.game = FreeGame(player, seat, **IN_PROCESS)
        self.draw = self.game.view
        self._note_forfeit(self.game.duel.failure)

    def _tutor(self, player: PluginSpec) -> None:
        record = check(player, read_rubric().under(IN_PROCESS), self._run)
        self.draw = lambda: findings.tutored(record)
        if not record.error:
            self.fault = None

    def _exploit(self, player: PluginSpec) -> None:
        if player.role != "learner":
            raise UsageError(say("workshop.no_learner", file=self.file))
        plan = plan_match(player, "exploiter", settings_from(IN_PROCESS | SEARCH))
        [[played]] = self._run(plan, KeepOptions(detail=True)).played
        if played.record.status == "ok":
            self.draw = lambda: findings.exploited(played)

    def _run(self, plan: Plan, keep: KeepOptions) -> Results:
        done, matches = count(1), len(plan.pairings)
        results = run(
            plan, RunOptions(jobs=1), keep, lambda *_: self.progress(next(done) / matches)
        )
        for division in results.played:
            for played in division:
                self._note_forfeit(played.failure)
        return results
