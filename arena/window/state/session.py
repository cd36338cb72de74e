"""A duel on a thread of its own, so that no player can hang the window. It is saved as it goes."""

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
    def __init__(self, pairing: Pairing, saved: SavedGame | None = None) -> None:
        """One side of the pairing is a `Person`."""
        self.duel, self.saved = Duel(pairing), saved
        self.unsaved = ""
        """Why the game could not be saved; it goes on regardless."""
        self._inbox: SimpleQueue[Answers | None] = SimpleQueue()
        self._saved_totals: Totals | None = None
        self._saved_at = time.monotonic()
        self._heard = self._given = 0
        self._thread: Future[None] | None = None

    def start(self, probe: Floats | None, picks_instance: bool) -> None:
        self._thread = in_background(lambda: self._run(probe, picks_instance))

    @property
    def listening(self) -> bool:
        """Whether it has used all that it was given, and waits for the person."""
        return self._heard == self._given and self.duel.state.asks is not None

    @property
    def over(self) -> bool:
        """Whether the game has ended, in whatever way, and been saved."""
        if self._thread and self._thread.done():
            self._thread.result()
            return True
        return False

    def give(self, answers: Answers) -> None:
        self._given += 1
        self._inbox.put(answers)

    def close(self, seconds: float = 0.0) -> None:
        """Give it so long to play what was given, and save.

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
            with suppress(OSError):  # a sandbox that was killed from outside says so again
                duel.close()
            if self.saved:
                self.saved.close()

    def _listen(self) -> Answers | None:
        """None means that the person has gone."""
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
