"""The contest's folder, whose SQLite database holds everything that the server has acknowledged.

Like a results file, the database uses the rollback journal, so a copy of the one file is complete.
"""

import secrets
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from arena.results.database import check_format, only_writer
from arena.results.records import MatchRecord
from arena.rules.errors import UsageError
from arena.rules.text import encodable
from arena.web.contest.records import Contestant, ContestFacts, Report, Upload, Verdict
from arena.web.server.tokens import new_token

T = TypeVar("T")
Pair = tuple[int, int]
"""The numbers of a learner's upload and an adversary's."""

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"RGRC")
DATABASE, LOCK = "contest.db", "contest.lock"
LINKS, INSTRUCTOR_LINK = "links.csv", "instructor-link.txt"
RUBRICS, REFERENCES, SHEET, FINAL = "rubrics", "references.arena", "gradebook-given.csv", "final"
KEY = "pseudonyms.key"
SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE notes (name TEXT PRIMARY KEY, json BLOB NOT NULL);
CREATE TABLE students (
    number INTEGER PRIMARY KEY, name TEXT NOT NULL, id TEXT NOT NULL,
    token TEXT NOT NULL, alias TEXT NOT NULL);
CREATE TABLE uploads (
    number INTEGER PRIMARY KEY, student INTEGER NOT NULL, time REAL NOT NULL,
    filename TEXT NOT NULL, content BLOB NOT NULL);
CREATE TABLE reports (
    upload INTEGER PRIMARY KEY, verdict BLOB NOT NULL, feedback TEXT NOT NULL, replay BLOB);
CREATE TABLE meetings (
    learner INTEGER, adversary INTEGER, record BLOB NOT NULL, PRIMARY KEY (learner, adversary));
COMMIT;
"""
ENROLMENTS = """
CREATE TABLE IF NOT EXISTS enrolments (
    student INTEGER PRIMARY KEY, roster_name TEXT NOT NULL, removed INTEGER NOT NULL)
"""
"""Folders of earlier releases lack this table, and get it when they are opened."""


class ContestFolder:
    """Reads and writes a contest's folder, and locks it against a second server.

    Any thread may call the methods, and each call is one transaction.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, threading.Lock()
        _refuse_foreign_folder(path)
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as stack:
            busy = f"{path}: another `arena serve` is running there; stop it"
            stack.enter_context(only_writer(path / LOCK, busy, patience=2))
            (path / DATABASE).touch(mode=0o600)
            connection = sqlite3.connect(path / DATABASE, timeout=10, check_same_thread=False)
            self._db = stack.enter_context(closing(connection))
            with self._transaction() as db:
                # Without this, a power cut could bring back the journal, and undo the last commit.
                db.execute("PRAGMA synchronous = EXTRA")
                if db.execute("PRAGMA user_version").fetchone() == (0,):
                    db.executescript(SCHEMA)
                db.execute(ENROLMENTS)
            self._resources = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._resources.close()

    def facts(self) -> ContestFacts:
        """Return the stored facts, or fresh ones for a new contest."""
        return self.note("facts", ContestFacts) or ContestFacts(
            instructor_token=new_token(),
            seed=secrets.randbits(128),
            final_seed=secrets.randbits(128),
        )

    def note(self, name: str, shape: type[T]) -> T | None:
        """Return the JSON value stored under `name`, decoded as `shape`, or None."""
        with self._transaction() as db:
            row = db.execute("SELECT json FROM notes WHERE name = ?", (name,)).fetchone()
            return msgspec.json.decode(row[0], type=shape) if row else None

    def save_note(self, name: str, value: object) -> None:
        """Store a value as JSON under `name`."""
        self._run("REPLACE INTO notes VALUES (?, ?)", [(name, msgspec.json.encode(value))])

    def students(self) -> list[Contestant]:
        """Return all students, removed ones too, with their uploads and verdicts."""
        with self._transaction() as db:
            rows = db.execute("SELECT * FROM students ORDER BY number")
            students = {row[0]: Contestant(*row) for row in rows}
            for number, roster_name, removed in db.execute("SELECT * FROM enrolments"):
                students[number].roster_name, students[number].removed = roster_name, bool(removed)
            for number, owner, time, filename, size, verdict in db.execute(
                "SELECT number, student, time, filename, length(content), verdict FROM uploads "
                "LEFT JOIN reports ON upload = number ORDER BY number"
            ):
                judged = verdict and msgspec.json.decode(verdict, type=Verdict)
                student = students[owner]
                student.uploads.append(Upload(number, student, time, filename, judged, size=size))
        return list(students.values())

    def save_students(self, students: Sequence[Contestant]) -> None:
        """Add these students, or update them if they are stored already."""
        rows = [(each.number, each.name, each.id, each.token, each.alias) for each in students]
        enrolments = [(each.number, each.roster_name, each.removed) for each in students]
        with self._transaction() as db:
            db.executemany("REPLACE INTO students VALUES (?, ?, ?, ?, ?)", rows)
            db.executemany("REPLACE INTO enrolments VALUES (?, ?, ?)", enrolments)

    def add_upload(self, student: Contestant, time: float, filename: str, content: bytes) -> Upload:
        """Store a file, and return its upload. The file is on the disk when this returns."""
        with self._transaction() as db:
            row = (student.number, time, filename, content)
            number = db.execute("INSERT INTO uploads VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
        assert number
        return Upload(number, student, time, filename, size=len(content))

    def content(self, upload: Upload) -> bytes:
        """Return the uploaded file's bytes."""
        return bytes(self._cell("SELECT content FROM uploads WHERE number = ?", upload))

    def save_report(self, upload: Upload, report: Report) -> None:
        """Store the verdict, the feedback and the replay of an upload."""
        replay = report.replay and zlib.compress(report.replay)
        feedback = encodable(report.feedback)
        row = (upload.number, msgspec.json.encode(report.verdict), feedback, replay)
        self._run("REPLACE INTO reports VALUES (?, ?, ?, ?)", [row])

    def forget_reports(self, uploads: Iterable[Upload]) -> None:
        """Delete the reports on these uploads, which then wait to be graded."""
        self._run("DELETE FROM reports WHERE upload = ?", [(each.number,) for each in uploads])

    def feedback(self, upload: Upload) -> str:
        """Return the feedback on a graded upload."""
        return str(self._cell("SELECT feedback FROM reports WHERE upload = ?", upload))

    def replay(self, upload: Upload) -> bytes:
        """Return the JSON of the worst game of an upload whose verdict has `has_replay`."""
        return zlib.decompress(self._cell("SELECT replay FROM reports WHERE upload = ?", upload))

    def meetings(self) -> dict[Pair, MatchRecord]:
        """Return the stored matches between students' uploads."""
        decoder = msgspec.json.Decoder(MatchRecord)
        with self._transaction() as db:
            rows = db.execute("SELECT * FROM meetings")
            return {(left, right): decoder.decode(record) for left, right, record in rows}

    def save_meetings(self, played: Mapping[Pair, MatchRecord], stale: Iterable[Pair]) -> None:
        """Store the `played` matches between uploads, and delete the `stale` ones."""
        rows = [(*pair, msgspec.json.encode(record)) for pair, record in played.items()]
        with self._transaction() as db:
            db.executemany("REPLACE INTO meetings VALUES (?, ?, ?)", rows)
            db.executemany("DELETE FROM meetings WHERE learner = ? AND adversary = ?", stale)

    def start_again(
        self, facts: ContestFacts, again: Iterable[Upload], rest: Iterable[Upload]
    ) -> None:
        """Change to a new rubric, and forget all meetings and the final run.

        Args:
            facts: The contest's facts with the new rubric.
            again: The uploads to grade again.
            rest: The other uploads, which keep their reports but no longer play any side.
        """
        retired = [
            (msgspec.json.encode(msgspec.structs.replace(each.verdict, sides=())), each.number)
            for each in rest
            if each.verdict
        ]
        with self._transaction() as db:
            db.executemany("DELETE FROM reports WHERE upload = ?", [(u.number,) for u in again])
            db.executemany("UPDATE reports SET verdict = ? WHERE upload = ?", retired)
            db.execute("DELETE FROM meetings")
            db.execute("DELETE FROM notes")
            db.execute("INSERT INTO notes VALUES ('facts', ?)", (msgspec.json.encode(facts),))

    def _cell(self, query: str, upload: Upload) -> Any:
        with self._transaction() as db:
            return db.execute(query, (upload.number,)).fetchone()[0]

    def _run(self, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
        with self._transaction() as db:
            db.executemany(statement, rows)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.OperationalError as error:
            raise UsageError(f"{self.path / DATABASE}: {error}") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise UsageError(
                f"{self.path / DATABASE}: it is damaged ({error}); restore the folder from a backup"
            ) from error


def _refuse_foreign_folder(path: Path) -> None:
    """Refuse a path whose files a contest would overwrite, or whose database it cannot read."""
    if path.exists() and not path.is_dir():
        raise UsageError(f"{path}: this is a file; name a folder for the contest")
    if not (path / DATABASE).exists():
        for name in (LINKS, INSTRUCTOR_LINK, RUBRICS, REFERENCES, SHEET, FINAL):
            if (path / name).exists():
                raise UsageError(
                    f"{path}: it has {name} but no {DATABASE}, and a new contest would write over "
                    "that; restore the whole folder, or name another"
                )
        return
    foreign = "not a contest of the arena; it was left untouched"
    check_format(path / DATABASE, APPLICATION_ID, FORMAT, foreign)
