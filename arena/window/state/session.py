"""Runs a duel on a thread of its own, so that no player can hang the window."""

import time
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from arena.play.duel import Answers, Duel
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


class Session:
    """A duel in the background, which takes the person's answers from a queue."""

    def __init__(self, pairing: Pairing, saved: SavedGame | None = None) -> None:
        """Prepare the duel.

        Args:
            pairing: The players and the rules. One of the players is a `Person`.
            saved: Where to save the game as it goes, or None to leave it unsaved.
        """
        self.duel, self.saved = Duel(pairing), saved
        self.unsaved = ""
        """Why the game could not be saved; it goes on regardless."""
        self._inbox: SimpleQueue[Answers | None] = SimpleQueue()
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
        return False

    def give(self, answers: Answers) -> None:
        """Queue the person's answers for the duel."""
        self._given += 1
        self._inbox.put(answers)

    def close(self, seconds: float = 0.0) -> None:
        """End the duel, and wait up to `seconds` for it to play the queued answers and save.

        A player that hangs is left to its time limit.
        """
        self._inbox.put(None)
        if self._thread and self._given:
            wait([self._thread], seconds)

    def _run(self, probe: Floats | None, picks_instance: bool) -> None:
        duel = self.duel
        try:
            with blaming(duel.rules.game):
                duel.start(probe, picks_instance)
                while not duel.over and (answers := self._listen()) is not None:
                    duel.give(answers)
                    self._heard += 1
                    if time.monotonic() - self._saved_at > LONGEST_UNSAVED:
                        self._save()
        except (UsageError, OSError) as error:
            duel.state = replace(duel.state, error=str(error), asks=None)
        finally:
            self._save()
            with suppress(OSError):  # Closing a sandbox that was killed from outside raises again.
                duel.close()
            if self.saved:
                self.saved.close()

    def _listen(self) -> Answers | None:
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
