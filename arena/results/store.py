"""The results file: one SQLite database that holds every run and match written to it.

It uses the rollback journal, not WAL, so that the one file is always the whole of the results.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self
from uuid import uuid4

import msgspec
from msgspec.structs import asdict, replace

from arena.referee.curves import Curves
from arena.referee.replays import Replay
from arena.results.database import check_format, only_writer
from arena.results.disk import cause_of, require_permission, size_limit
from arena.results.records import FORMAT, Heading, MatchRecord, PlayedMatch, Results
from arena.results.schedule import Schedule, ScheduledMatch, assemble
from arena.rules.errors import Forfeit, UsageError, unknown
from arena.rules.matrices import Orbit
from arena.rules.packing import pack, unpack

APPLICATION_ID = int.from_bytes(b"RGRT")
SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE runs (number INTEGER PRIMARY KEY, schedule BLOB NOT NULL);
CREATE TABLE matches (key TEXT PRIMARY KEY, record TEXT NOT NULL, details BLOB NOT NULL);
CREATE TABLE replays (key TEXT PRIMARY KEY, moves BLOB NOT NULL);
COMMIT;
"""
NOTES = "CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, notes BLOB NOT NULL)"
"""Files of the first release lack this table, and that release ignores it."""


class Notes(msgspec.Struct, omit_defaults=True):
    """The fields of `PlayedMatch` that the table `notes` keeps."""

    failure: Forfeit | None = None
    explanation: str = ""
    script: str = ""
    shorter: tuple[tuple[int, float], ...] = ()
    orbit: Orbit | None = None


Details = tuple[Curves | None, str, str, str]
Pathlike = str | os.PathLike[str]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn the database's and the disk's failures into a line for the user."""
    try:
        yield
    except UsageError:
        raise
    except sqlite3.OperationalError as error:
        cause = str(error)
        # SQLite reports a write past the limit on a file's size only as a failed write.
        if error.sqlite_errorname == "SQLITE_IOERR_WRITE" and (limit := size_limit()):
            cause = f"file too large ({limit})"
        raise UsageError(
            f"{path}: {cause}; matches already saved are safe, and the same command carries on"
        ) from error
    except OSError as error:
        raise UsageError(f"{path}: {cause_of(error)}") from error
    except (sqlite3.DatabaseError, zlib.error, ValueError, TypeError) as error:
        raise UsageError(
            f"{path}: the results file is damaged ({error}); restore a copy of it, or move it "
            "aside and run the same command again, which plays every match afresh"
        ) from error


def _connect(path: Path) -> sqlite3.Connection:
    """Open a results file. Even a reader may have to write, to roll back a killed run's journal."""
    foreign = (
        "not a results file of the arena; it was left untouched. "
        "If it once was one, restore a copy, or move it aside to play every match afresh"
    )
    check_format(path, APPLICATION_ID, FORMAT, foreign)
    return sqlite3.connect(path, timeout=10, check_same_thread=False)


class Store:
    """The one writer of a results file. Each match is a transaction of its own."""

    def __init__(self, path: Pathlike) -> None:
        self.path = Path(path).expanduser()
        self.game_key = uuid4().hex
        self.game_run: int | None = None
        if not self.path.parent.is_dir():
            raise UsageError(f"{self.path}: the folder {self.path.parent} does not exist")
        require_permission(self.path, self.path.parent)  # The journal and the lock go beside it.
        with _explained(self.path), ExitStack() as stack:
            self.db = stack.enter_context(closing(_connect(self.path)))
            stack.enter_context(lock_results(self.path))
            if _is_empty(self.db):
                self.db.executescript(SCHEMA)
            self.db.execute(NOTES)
            self.resources = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file, and let other writers in."""
        self.resources.close()

    def begin(self, schedule: Schedule) -> None:
        """Add a run with this schedule, unless it is the latest run's, which is then
        being resumed.
        """
        blob = zlib.compress(msgspec.json.encode(schedule))
        with _explained(self.path), self.db:
            latest = self.db.execute("SELECT schedule FROM runs ORDER BY number DESC").fetchone()
            if latest != (blob,):
                self.db.execute("INSERT INTO runs (schedule) VALUES (?)", (blob,))

    def find(self, key: str, replays: bool = False) -> PlayedMatch | None:
        """Return the match that is stored under a key, or None. Its replays are read only if asked
        for.
        """
        with _explained(self.path):
            return _find(self.db, key, replays)

    def save(self, key: str, played: PlayedMatch) -> None:
        """Store a finished match under its key, in place of any earlier one."""
        with _explained(self.path), self.db:
            self._write(key, played)

    def save_game(self, heading: Heading, played: PlayedMatch) -> None:
        """Store a game that is being played, as a run of its own; a later call updates it."""
        match = played.record
        slot = ScheduledMatch(
            self.game_key, match.learner, match.adversary, match.rounds, 1, match.seed
        )
        self.save_games(Schedule([(heading, [slot])]), {self.game_key: played})

    def save_games(self, schedule: Schedule, changed: Mapping[str, PlayedMatch]) -> None:
        """Store games that are being played as one run, which a later call updates.

        Args:
            schedule: All of the run's games.
            changed: The games that have changed since the last call, by their keys.
        """
        blob = zlib.compress(msgspec.json.encode(schedule))
        with _explained(self.path), self.db:
            run = self.db.execute("REPLACE INTO runs VALUES (?, ?)", (self.game_run, blob))
            for key, played in changed.items():
                self._write(key, played)
        self.game_run = run.lastrowid

    def resume_games(self, prefix: str) -> dict[str, int]:
        """Let `save_games` update the earlier run whose keys start with `prefix`, if there is one.

        Returns how many rounds of each of that run's games are stored.
        """
        with _explained(self.path):
            for number, blob in self.db.execute("SELECT * FROM runs").fetchall():
                schedule = msgspec.json.decode(zlib.decompress(blob), type=Schedule)
                keys = [slot.key for _, slots in schedule.divisions for slot in slots]
                if keys and keys[0].startswith(prefix):
                    self.game_run = number
                    games = {key: _find(self.db, key) for key in keys}
                    return {key: int(game.record.rounds) for key, game in games.items() if game}
        return {}

    def _write(self, key: str, played: PlayedMatch) -> None:
        record = msgspec.json.encode(played.record).decode()
        details = pack(
            (played.curves, played.trace, played.learner_output, played.adversary_output)
        )
        self.db.execute("REPLACE INTO matches VALUES (?, ?, ?)", (key, record, details))
        notes = Notes(*(getattr(played, name) for name in Notes.__struct_fields__))
        self.db.execute("REPLACE INTO notes VALUES (?, ?)", (key, pack(notes)))
        if played.replays:
            moves = zlib.compress(pack(played.replays), 3)
            self.db.execute("REPLACE INTO replays VALUES (?, ?)", (key, moves))


def lock_results(path: Path) -> AbstractContextManager[None]:
    """Keep other writers out of a results file. Readers are not held up."""
    busy = f"{path}: another run is writing to it; wait for that, or use another file"
    return only_writer(Path(f"{path.resolve()}-lock"), busy)


def _is_empty(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA user_version").fetchone() == (0,))


def _find(db: sqlite3.Connection, key: str, replays: bool = False) -> PlayedMatch | None:
    row = db.execute("SELECT record, details FROM matches WHERE key = ?", (key,)).fetchone()
    if row is None:
        return None
    details: Details = unpack(row[1], Details)
    played = PlayedMatch(
        msgspec.json.decode(row[0], type=MatchRecord), details[0], (), *details[1:]
    )
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'notes'").fetchone():
        for [notes] in db.execute("SELECT notes FROM notes WHERE key = ?", (key,)):
            played = replace(played, **asdict(unpack(notes, Notes)))
    if replays:
        for [moves] in db.execute("SELECT moves FROM replays WHERE key = ?", (key,)):
            played = replace(played, replays=unpack(zlib.decompress(moves), tuple[Replay, ...]))
    return played


@contextmanager
def _reading(file: Pathlike, run: int | None) -> Iterator[tuple[sqlite3.Connection, Schedule]]:
    path = Path(file).expanduser()
    with _explained(path):
        path.stat()  # Fail here if it is missing, or SQLite would create it.
        with closing(_connect(path)) as db:
            runs = 0 if _is_empty(db) else db.execute("SELECT count(*) FROM runs").fetchone()[0]
            if not runs:
                raise UsageError(f"{path}: it holds no results yet")
            if run is not None and not 1 <= run <= runs:
                raise UsageError(f"{path}: it holds runs 1 to {runs}, and no run {run}")
            [blob] = db.execute(
                "SELECT schedule FROM runs WHERE number = ?", (run or runs,)
            ).fetchone()
            yield db, msgspec.json.decode(zlib.decompress(blob), type=Schedule)


def count_runs(path: Pathlike) -> int:
    """Return how many runs a results file holds."""
    with _reading(path, None) as (db, _):
        return int(db.execute("SELECT count(*) FROM runs").fetchone()[0])


def read_results(path: Pathlike, run: int | None = None) -> Results:
    """Read one run of a results file, without its replays.

    Args:
        path: The results file.
        run: The run's number, from 1. By default, the latest run is read.
    """
    with _reading(path, run) as (db, schedule):
        return assemble(schedule, lambda key: _find(db, key))


def read_played(
    path: Pathlike,
    learner: str | None = None,
    adversary: str | None = None,
    division: str | None = None,
    run: int | None = None,
) -> PlayedMatch:
    """Read the first match that has replays and fits all the names that are given."""
    with _reading(path, run) as (db, schedule):
        slots = [
            ({"division": heading.name, "learner": slot.learner, "adversary": slot.adversary}, slot)
            for heading, division_slots in schedule.divisions
            for slot in division_slots
        ]
        for kind, name in (("division", division), ("learner", learner), ("adversary", adversary)):
            known = dict.fromkeys(names[kind] for names, _ in slots)
            if name is not None and name not in known:
                raise UsageError(f"{path}: {unknown(kind, name, known)}")
            slots = [(names, slot) for names, slot in slots if name in (None, names[kind])]
        traits = {heading.name: heading.traits for heading, _ in schedule.divisions}
        for names, slot in slots:
            if (played := _find(db, slot.key, replays=True)) and played.replays:
                record = replace(played.record, learner=slot.learner, adversary=slot.adversary)
                return replace(played, record=record, traits=traits[names["division"]])
        raise UsageError(f"{path}: no such match was played to its end, so it has no replay")
