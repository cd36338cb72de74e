"""The state of a contest: who is in it, what they have handed in, and whose turn it is."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace as changed
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from arena.classroom.gradebook.sheet import key_of
from arena.classroom.graded_folder.pseudonyms import pseudonyms
from arena.report.files import replacing
from arena.report.spreadsheet import write_csv
from arena.rules.errors import UsageError
from arena.rules.text import counted
from arena.web.contest.folder import INSTRUCTOR_LINK, KEY, LINKS, ContestFolder
from arena.web.contest.records import Contestant, Final, Report, Upload, Verdict
from arena.web.contest.room import check_room
from arena.web.contest.roster import MOST_STUDENTS, Enrolment
from arena.web.server.messages import Refusal
from arena.web.server.tokens import Keyring, new_token

DAY = 24 * 60 * 60


class Contest:
    """The students, their uploads and the queue of uploads to grade.

    Every change takes `lock` and is written to the folder before it becomes visible. Reading needs
    no lock.

    Args:
        folder: Where the contest is stored.
        link: Makes a private link from the name of a page and a token.

    Attributes:
        everyone: All students who were ever enrolled.
        students: The students who have not been removed.
        revision: A count that grows whenever a leaderboard or the final run's inputs may have
            changed.
        on_change: Is called, on any thread, with the students whose pages are out of date. The
            instructor's page is out of date after every call.
        keyring: The owner of each token. The instructor's token has the owner None.
    """

    def __init__(self, folder: ContestFolder, link: Callable[[str, str], str]) -> None:
        self.folder, self.link = folder, link
        self.lock = threading.Condition()
        self.facts = folder.facts()
        self._final = folder.note("final", Final)
        self.everyone = folder.students()
        self.uploads = {each.number: each for s in self.everyone for each in s.uploads}
        self.students: list[Contestant] = []
        self.unjudged: tuple[Upload, ...] = ()
        self._count_students()
        self.revision = 0
        self._digest = (-1, "")
        self.on_change: Callable[[Iterable[Contestant]], None] = lambda students: None
        self.keyring: Keyring[Contestant | None] = Keyring(
            "This link does not work. Copy the whole of it, or ask your instructor for a new one."
        )
        self.keyring.add(self.facts.instructor_token, None)
        for student in self.students:
            self.keyring.add(student.token, student)

    @property
    def is_closed(self) -> bool:
        """True once the deadline has passed."""
        return self.facts.deadline is not None and time.time() >= self.facts.deadline

    @property
    def digest(self) -> str:
        """A hash of the final run's inputs."""
        revision = self.revision
        hashed_at, digest = self._digest
        if hashed_at != revision:
            counts = [upload.number for student in self.students if (upload := student.counted)]
            renamed = [(s.number, s.name) for s in self.students if s.name != s.roster_name]
            described = repr((counts, self.facts.gradebook, *renamed)).encode()
            digest = sha256(described).hexdigest()
            self._digest = revision, digest
        return digest

    @property
    def final(self) -> Final | None:
        """The final run's outcome, unless the contest has been opened again or changed since."""
        is_over = self.is_closed and not self.unjudged
        if is_over and self._final and self._final.digest == self.digest:
            return self._final
        return None

    def needs_final(self) -> bool:
        """Return True if the contest is closed, all uploads are graded, and the final
        run is due.
        """
        with self.lock:  # An upload that was in time may still be on its way to the disk.
            return self.is_closed and not self.unjudged and not self.final

    def shown(self, student: Contestant) -> str:
        """Return the name that the class sees: the student's real name or pseudonym."""
        return student.name if self.facts.names else student.alias

    def amend(self, **changes: Any) -> None:
        """Change and store the named fields of `facts`."""
        with self.lock:
            facts = replace(self.facts, **changes)
            self.folder.save_note("facts", facts)
            self.facts = facts
            self.revision += 1
        self.on_change(self.students)

    def enrol(self, roster: Sequence[Enrolment]) -> list[Contestant]:
        """Add the students of a roster who are not enrolled yet, and return them.

        Students are recognized by their ids, or else by their names. One who was renamed or removed
        is still recognized, so reading the same roster again undoes neither.
        """
        with self.lock:
            ids = {each.id for each in self.everyone}
            names = {key_of(name): s.id for s in self.everyone for name in (s.roster_name, s.name)}
            new = []
            for each in (each for each in roster if not (each.id and each.id in ids)):
                if each.id and names.get(key_of(each.name)):
                    each = changed(each, name=f"{each.name} ({each.id})")
                if key_of(each.name) not in names:
                    new.append(each)
            if len(self.students) + len(new) > MOST_STUDENTS:
                raise UsageError(f"a contest takes {MOST_STUDENTS:,} students at most")
            enrolled = [*(each.roster_name for each in self.everyone), *(each.name for each in new)]
            aliases = pseudonyms(enrolled, self.folder.path / KEY)
            added = [
                Contestant(number, each.name, each.id, new_token(), aliases[each.name])
                for number, each in enumerate(new, len(self.everyone) + 1)
            ]
            self.folder.save_students(added)
            self.everyone = [*self.everyone, *added]
            self._count_students()
            for student in added:
                self.keyring.add(student.token, student)
        self.on_change(added)
        return added

    def check_name_is_free(self, name: str, asker: Contestant | None = None) -> None:
        """Refuse a name that any student other than `asker` has or was enrolled under."""
        for other in (each for each in self.everyone if each is not asker):
            if key_of(name) in (key_of(other.name), key_of(other.roster_name)):
                if other.removed:
                    raise Refusal(409, f"{other.name} was removed. Restore that student instead.")
                raise Refusal(409, "A student has or had that name. Add an initial or a number.")

    def rename(self, student: Contestant, name: str) -> None:
        """Change a student's name. The student keeps the link, the pseudonym and the uploads."""
        with self.lock:
            self.check_name_is_free(name, student)
            self._change(student, name=name)

    def renew(self, student: Contestant) -> None:
        """Give a student a new link. The old link stops working, and the uploads are kept."""
        self._change(student, token=new_token())

    def set_removed(self, student: Contestant, removed: bool) -> None:
        """Take a student off the boards and out of the grades, or restore them and their work."""
        self._change(student, removed=removed)

    def _change(self, student: Contestant, **changes: Any) -> None:
        with self.lock:
            self.folder.save_students([changed(student, **changes)])
            old_token = student.token
            for name, value in changes.items():
                setattr(student, name, value)
            if student.removed or student.token != old_token:
                self.keyring.remove(old_token)
            if not student.removed:
                self.keyring.add(student.token, student)
            self._count_students()
            self.revision += 1
        self.on_change([student])

    def write_links(self) -> None:
        """Write the instructor's link and the table of students' links into the folder."""
        with self.lock:
            with replacing(self.folder.path / INSTRUCTOR_LINK) as draft:
                draft.touch(mode=0o600)
                link = self.link("instructor", self.facts.instructor_token)
                draft.write_text(f"{link}\n", encoding="utf-8")
            rows = [(s.name, s.token, self.link("student", s.token)) for s in self.students]
            write_csv(self.folder.path / LINKS, ("student", "token", "link"), rows)
            (self.folder.path / LINKS).chmod(0o600)

    def spent(self, student: Contestant) -> list[float]:
        """Return the times of the uploads that count against the quota now, oldest first."""
        return [each.time for each in student.uploads if each.time > time.time() - DAY]

    def check_may_submit(self, student: Contestant) -> None:
        """Refuse if the student was removed, the deadline has passed or the quota is used up."""
        if student.removed:
            raise Refusal(403, "Your instructor has removed you from the contest.")
        if self.is_closed:
            raise Refusal(403, "The deadline has passed, and the contest takes no more uploads.")
        spent, quota = self.spent(student), self.facts.quota
        if len(spent) >= quota:
            wait = math.ceil(spent[-quota] + DAY - time.time())
            hours, minutes = divmod(math.ceil(wait / 60), 60)
            sentence = (
                f"You may make {counted(quota, 'upload')} in 24 hours. "
                f"The next is allowed in {hours} h {minutes} min."
            )
            raise Refusal(429, sentence, {"Retry-After": str(wait)})

    def submit(self, student: Contestant, filename: str, content: bytes) -> Upload:
        """Store an upload and queue it for grading, or raise `Refusal`."""
        with self.lock:
            self.check_may_submit(student)
            check_room(self.folder.path, student, len(content))
            upload = self.folder.add_upload(student, time.time(), filename, content)
            student.uploads = [*student.uploads, upload]
            self.uploads[upload.number] = upload
            self.unjudged = (*self.unjudged, upload)
            self.lock.notify_all()
        self._queue_moved()
        return upload

    def queue(self) -> list[Upload]:
        """Return the waiting uploads in the order in which they will be graded.

        The students take turns, one upload each. The student whose last turn lies furthest back
        comes first.
        """
        earlier: dict[Contestant, int] = {}
        places = {}
        for upload in sorted(self.unjudged, key=lambda each: each.number):
            earlier[upload.student] = earlier.get(upload.student, 0) + 1
            if upload.progress is None:
                places[upload] = (earlier[upload.student], upload.student.last_turn, upload.number)
        return sorted(places, key=places.__getitem__)

    def start_next(self) -> Upload | None:
        """Mark the next upload as running and return it, or return None if none is ready.

        No student has two uploads running at once.
        """
        with self.lock:
            busy = {each.student for each in self.unjudged if each.progress is not None}
            ready = (each for each in self.queue() if each.held_until <= time.monotonic())
            if upload := next((each for each in ready if each.student not in busy), None):
                upload.progress = []
                upload.student.last_turn = 1 + max(each.last_turn for each in self.students)
                self._queue_moved()
            return upload

    def finish(self, upload: Upload, report: Report) -> None:
        """Store an upload's report, and take the upload out of the queue."""
        with self.lock:
            self.folder.save_report(upload, report)
            upload.verdict, upload.progress = report.verdict, None
            self.revision += 1
            self.unjudged = tuple(each for each in self.unjudged if each is not upload)
            self.lock.notify_all()
        self.on_change([upload.student])

    def put_back(self, upload: Upload) -> None:
        """Queue an upload again after the grader has failed on it.

        The upload waits twice as long after each failure, and for ten minutes at most.
        """
        with self.lock:
            upload.setbacks += 1
            upload.held_until = time.monotonic() + min(600, 2 ** min(upload.setbacks, 10))
            upload.progress = None
        self._queue_moved()

    def requeue(self, uploads: Sequence[Upload]) -> None:
        """Forget the verdicts on these uploads, so that they are graded again."""
        with self.lock:
            self.folder.forget_reports(uploads)
            for upload in uploads:
                upload.verdict = None
            self._count_students()
            self.revision += 1
        self._queue_moved()

    def set_aside(self, upload: Upload, cause: str) -> bool:
        """Give up on an upload that waits after a failure, and return False for any other.

        The upload gets `cause` as its error, and replaces none of the student's earlier uploads.
        """
        with self.lock:
            if possible := upload.setbacks > 0 and upload.status == "waiting":
                self.finish(upload, Report(Verdict(status="load-error", error=cause), ""))
            return possible

    def conclude(self, final: Final) -> None:
        """Store the outcome of the final run."""
        with self.lock:
            self.folder.save_note("final", final)
            self._final = final
            self.revision += 1
        self.on_change(self.students)

    def discard_final(self) -> None:
        """Let the final run take place again."""
        if final := self.final:
            self.conclude(replace(final, digest=""))

    def _count_students(self) -> None:
        self.students = [each for each in self.everyone if not each.removed]
        self.unjudged = tuple(each for s in self.students for each in s.uploads if not each.verdict)

    def _queue_moved(self) -> None:
        self.on_change({each.student for each in self.unjudged})
