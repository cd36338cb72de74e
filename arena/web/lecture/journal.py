"""The file from which a stopped lecture resumes: its facts, and then a line for each event.

The journal holds the tokens and the seeds, so it is private, and stands apart from the results.
"""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from arena.report.files import replacing
from arena.rules.errors import UsageError
from arena.web.lecture.acts import ACTS
from arena.web.lecture.audience import Audience
from arena.web.lecture.events import FORMAT, Event, LectureFacts

SUFFIX = ".resume"
WAY_OUT = "add --new to start another lecture"


def journal_of(results: Path) -> Path:
    """Return the path of the journal that belongs to a results file.

    >>> journal_of(Path("talk.arena")).name
    'talk.arena.resume'
    """
    return results.with_name(results.name + SUFFIX)


class Journal:
    """Appends an audience's events to a file.

    Each line is handed to the operating system before the phone gets its answer, so killing the
    server loses no move.
    """

    def __init__(self, path: Path, audience: Audience) -> None:
        self.path = path
        if not path.exists():
            with replacing(path) as draft:
                draft.touch(mode=0o600)
                draft.write_bytes(msgspec.json.encode(audience.facts) + b"\n")
        self._file = path.open("r+b", buffering=0)
        self._file.seek(self._file.read().rfind(b"\n") + 1)
        self._file.truncate()
        self._unwritten = bytearray()
        audience.record = self._append

    def flush(self) -> None:
        """Write the lines that a full disk has held back, or raise `OSError`."""
        while self._unwritten:
            del self._unwritten[: self._file.write(self._unwritten)]

    def sync(self) -> None:
        """Make the written lines outlast a power cut too. Another thread may call this."""
        os.fsync(self._file.fileno())

    def close(self) -> None:
        """Close the file. Later events are not recorded."""
        self._file.close()

    def delete(self) -> None:
        """Close and delete the file, after which the lecture cannot be resumed."""
        self.close()
        self.path.unlink(missing_ok=True)

    def _append(self, event: Event) -> None:
        if not self._file.closed:
            self._unwritten += msgspec.json.encode(event) + b"\n"
            with suppress(OSError):  # The next save tries again, and tells the lecturer.
                self.flush()


def read_facts(path: Path) -> LectureFacts:
    """Return the facts on a journal's first line, or raise `UsageError`."""
    with path.open("rb") as file:
        try:
            facts = msgspec.json.decode(file.readline(), type=LectureFacts)
        except (msgspec.DecodeError, ValueError) as error:
            raise UsageError(f"{path}, line 1: it is damaged ({error}); {WAY_OUT}") from None
    if facts.format > FORMAT:
        raise UsageError(f"{path}: a later arena wrote it; upgrade regret-arena, or {WAY_OUT}")
    return facts


def read_audience(path: Path) -> Audience:
    """Return the lecture as it stood after the journal's last whole line."""
    audience, decoder = Audience(read_facts(path)), msgspec.json.Decoder(Event)
    for number, line in enumerate(path.read_bytes().split(b"\n")[1:-1], start=2):
        try:
            audience.apply(decoder.decode(line))
        except (msgspec.DecodeError, ValueError, LookupError) as error:
            raise UsageError(f"{path}, line {number}: it is damaged ({error}); {WAY_OUT}") from None
    for act in ACTS:
        games = (game for attendee in audience.attendees if (game := attendee.begun(act)))
        longest = max(games, key=lambda game: game.played, default=None)
        if longest and not longest.is_reproducible():
            raise UsageError(
                f"{path}: the learners now play differently, as after an upgrade of the arena or "
                f"of NumPy; go back to the earlier version, or {WAY_OUT}"
            )
    return audience
