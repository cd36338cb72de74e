"""Runs a duel on a thread of its own, so that no player can hang the window."""

import time
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Literal

from arena.play.dead_rounds import play_dead_rounds
from arena.play.duel import Answers, Duel
from arena.play.luck import result_of
from arena.play.score import Result
from arena.referee.match import Totals
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError
from arena.tournament.plan import Pairing
from arena.window.state.added_games import blaming
from arena.window.state.jobs import in_background
from arena.window.state.saving import SavedGame

PAUSE = 0.25
LONGEST_UNSAVED = 2.0
"""A game is saved at every pause, and after this many seconds without one."""

Request = Answers | Literal["undo"]


class Session:
    """A duel in the background, which takes the person's answers from a queue."""

    def __init__(self, pairing: Pairing, saved: SavedGame | None = None) -> None:
        """Prepare the duel.

        Args:
            pairing: The players and the rules. One of the players is a `Person`.
            saved: Where to save the game as it goes, or None to leave it unsaved.
        """
        self.duel, self.saved = Duel(pairing), saved
        self.result: Result | None = None
        """How the game counts, once it has been played to its end and saved."""
        self.unsaved = ""
        """Why the game could not be saved; it goes on regardless."""
        self._inbox: SimpleQueue[Request | None] = SimpleQueue()
        self._saved_totals: Totals | None = None
        self._saved_at = time.monotonic()
        self._heard = self._given = 0
        self._thread: Future[None] | None = None

    def start(self, probe: Floats | None, picks_instance: bool) -> None:
        """Start the thread. The arguments are the board's `probe()` and `picks_instance()`."""
        self._thread = in_background(lambda: self._run(probe, picks_instance))

    @property
    def listening(self) -> bool:
        """True if the duel has used every answer that it was given, and waits for the person."""
        return self._heard == self._given and self.duel.state.asks is not None

    @property
    def over(self) -> bool:
        """True once the game has ended, in whatever way, and has been saved."""
        if self._thread and self._thread.done():
            self._thread.result()
            return True
        return self._heard == self._given and self.result is not None

    def give(self, request: Request) -> None:
        """Queue the person's answers, or "undo", which replaces `duel` with an earlier game."""
        self._given += 1
        self._inbox.put(request)

    def close(self, seconds: float = 0.0) -> None:
        """End the duel, and wait up to `seconds` for it to play the queued answers and save.

        A player that hangs is left to its time limit.
        """
        self._inbox.put(None)
        if self._thread and self._given:
            wait([self._thread], seconds)

    def _run(self, probe: Floats | None, picks_instance: bool) -> None:
        try:
            with blaming(self.duel.rules.game):
                self.duel.start(probe, picks_instance)
                while not self.duel.state.error and (request := self._listen()) is not None:
                    self._carry_out(request)
                    self._heard += 1
        except (UsageError, OSError) as error:
            self.duel.state = replace(self.duel.state, error=str(error), asks=None)
        finally:
            self._save()
            with suppress(OSError):  # Closing a sandbox that was killed from outside raises again.
                self.duel.close()
            if self.saved:
                self.saved.close()

    def _carry_out(self, request: Request) -> None:
        if request == "undo":
            if self.duel.can_undo:
                self.result = None
                self.duel = self.duel.undo()
        elif not self.duel.over:
            self.duel.give(request)
            play_dead_rounds(self.duel)
            if self.duel.over or time.monotonic() - self._saved_at > LONGEST_UNSAVED:
                self._save()
            if self.duel.over and not self.duel.state.error:
                if self.saved:
                    self.saved.close()
                self.result = result_of(self.duel)

    def _listen(self) -> Request | None:
        """Wait for answers, and save if there is a pause. Return None if the person has left."""
        try:
            return self._inbox.get(timeout=PAUSE)
        except Empty:
            self._save()
            return self._inbox.get()

    def _save(self) -> None:
        totals = self.duel.totals
        if self.saved and totals and totals is not self._saved_totals:
            try:
                with blaming(self.duel.rules.game):
                    self.saved.save(self.duel.history.replay(), totals)
            except (UsageError, OSError) as error:
                self.unsaved = str(error)
            self._saved_totals, self._saved_at = totals, time.monotonic()
