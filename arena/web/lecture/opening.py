"""Chooses between resuming a stopped lecture and starting a new one."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from arena.results.database import Locked
from arena.results.store import Store, lock_results
from arena.rules.errors import UsageError
from arena.web.lecture.archive import LectureArchive
from arena.web.lecture.audience import Audience
from arena.web.lecture.events import LectureFacts
from arena.web.lecture.journal import SUFFIX, journal_of, read_audience, read_facts

DEFAULT_NAMES = "lecture-????-??-??-??????.arena"


@dataclass(frozen=True)
class LecturePlace:
    """The results file for a new lecture, and the one of a stopped lecture if there is one."""

    fresh: Path
    stopped: Path | None

    @classmethod
    def find(cls, out: str | None, port: int) -> Self:
        """Look for a stopped lecture whose results file is `out`.

        Without `out`, look in the working folder, and prefer a lecture that had this port.
        """
        if out:
            path = Path(out).expanduser()
            return cls(path, path if journal_of(path).exists() else None)
        paths = [journal.with_suffix("") for journal in Path().glob(DEFAULT_NAMES + SUFFIX)]
        stopped = [(_port_of(path) == port, path) for path in paths if not _is_running(path)]
        fresh = Path(f"lecture-{datetime.now():%Y-%m-%d-%H%M%S}.arena")
        return cls(fresh, max(stopped)[1] if stopped else None)

    @property
    def earlier_port(self) -> int:
        """The port of the stopped lecture, or 0."""
        return _port_of(self.stopped) if self.stopped else 0

    def open(self, new: bool, port: int, say: Callable[[str], None]) -> tuple[Path, Audience]:
        """Resume the stopped lecture or start a new one, and return its results file and audience.

        With `new`, the stopped lecture is not resumed, but its games are saved. `say` prints a note
        for the lecturer.
        """
        if self.stopped:
            journal = journal_of(self.stopped)
            try:
                audience = read_audience(journal)
            except UsageError:
                if not new:
                    raise
                with lock_results(self.stopped):
                    kept = journal.replace(journal.with_suffix(".unread"))
                say(f"The stopped lecture could not be read. Its journal is now {kept}.")
            else:
                if not (new or audience.ended):
                    return self.stopped, audience
                _save_and_forget(self.stopped, audience, say)
        return self.fresh, Audience(LectureFacts(port=port))


def _save_and_forget(results: Path, audience: Audience, say: Callable[[str], None]) -> None:
    """Save the moves that a kill may have left only in the journal, and delete the journal."""
    existed = results.exists()
    with Store(results) as store:
        archive = LectureArchive(audience, store)
        asyncio.run(archive.save())
        journal_of(results).unlink()
    if archive.saved:
        say(f"The earlier lecture is over. Its games are in {results}.")
    elif not existed:
        results.unlink()


def _port_of(results: Path) -> int:
    with suppress(UsageError):  # A damaged journal is reported when it is opened.
        return read_facts(journal_of(results)).port
    return 0


def _is_running(results: Path) -> bool:
    try:
        with lock_results(results):
            return False
    except Locked:
        return True
