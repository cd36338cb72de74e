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
from arena.report.text import counted
from arena.rules.errors import UsageError
from arena.web.contest.folder import INSTRUCTOR_LINK, KEY, LINKS, ContestFolder
from arena.web.contest.records import Contestant, Final, Report, Upload, Verdict
from arena.web.contest.room import check_room
from arena.web.contest.roster import MOST_STUDENTS, Enrolment
from arena.web.server.messages import Refusal
from arena.web.server.tokens import Keyring, new_token

DAY = 24 * 60 * 60


class Contest:
    """A change takes `lock`, goes to the disk, and only then shows. Reading needs no lock."""

    def __init__(self, folder: ContestFolder, link: Callable[[str, str], str]) -> None:
        self.folder, self.link = folder, link
        self.lock = threading.Condition()
        self.facts = folder.facts()
        self._final = folder.note("final", Final)
        self.everyone = folder.students()
        """All who were ever enrolled. `students` leaves out those who were removed."""
        self.uploads = {each.number: each for s in self.everyone for each in s.uploads}
        self.students: list[Contestant] = []
        self.unjudged: tuple[Upload, ...] = ()
        self._count_students()
        self.revision = 0
        """It grows whenever the leaderboard or the final run's work may have changed."""
        self._digest = (-1, "")
        self.on_change: Callable[[Iterable[Contestant]], None] = lambda students: None
        """It hears, on any thread, whose pages are out of date. The instructor's always is."""
        self.keyring: Keyring[Contestant | None] = Keyring(
            "This link does not work. Copy the whole of it, or ask your instructor for a new one."
        )
        """The instructor's token belongs to None."""
        self.keyring.add(self.facts.instructor_token, None)
        for student in self.students:
            self.keyring.add(student.token, student)

    @property
    def is_closed(self) -> bool:
        return self.facts.deadline is not None and time.time() >= self.facts.deadline

    @property
    def digest(self) -> str:
        """A hash of the final run's inputs."""
        if (known := self._digest)[0] != (revision := self.revision):
            counts = [upload.number for student in self.students if (upload := student.counted)]
            renamed = [(s.number, s.name) for s in self.students if s.name != s.roster_name]
            described = repr((counts, self.facts.gradebook, *renamed)).encode()
            self._digest = known = revision, sha256(described).hexdigest()
        return known[1]

    @property
    def final(self) -> Final | None:
        """The final run's outcome, unless the contest has been opened again or changed since."""
        is_over = self.is_closed and not self.unjudged
        return (
            self._final if is_over and self._final and self._final.digest == self.digest else None
        )

    def needs_final(self) -> bool:
        with self.lock:  # An upload that was in time may still be on its way to the disk.
            return self.is_closed and not self.unjudged and not self.final

    def shown(self, student: Contestant) -> str:
        """What the class sees the student as."""
        return student.name if self.facts.names else student.alias

    def amend(self, **changes: Any) -> None:
        with self.lock:
            facts = replace(self.facts, **changes)
            self.folder.save_note("facts", facts)
            self.facts = facts
            self.revision += 1
        self.on_change(self.students)

    def enrol(self, roster: Sequence[Enrolment]) -> list[Contestant]:
        """Add those who are not here yet, known by their ids or else by their names.

        A student who was renamed or removed is still known, so the same roster undoes neither.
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
        for other in (each for each in self.everyone if each is not asker):
            if key_of(name) in (key_of(other.name), key_of(other.roster_name)):
                if other.removed:
                    raise Refusal(409, f"{other.name} was removed. Restore that student instead.")
                raise Refusal(409, "A student has or had that name. Add an initial or a number.")

    def rename(self, student: Contestant, name: str) -> None:
        """The link, the pseudonym and the work stay."""
        with self.lock:
            self.check_name_is_free(name, student)
            self._change(student, name=name)

    def renew(self, student: Contestant) -> None:
        """The old link stops working, and the student's work stays."""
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
        with self.lock:
            with replacing(self.folder.path / INSTRUCTOR_LINK) as draft:
                draft.touch(mode=0o600)
                link = self.link("instructor", self.facts.instructor_token)
                draft.write_text(f"{link}\n", encoding="utf-8")
            rows = [(s.name, s.token, self.link("student", s.token)) for s in self.students]
            write_csv(self.folder.path / LINKS, ("student", "token", "link"), rows)
            (self.folder.path / LINKS).chmod(0o600)

    def spent(self, student: Contestant) -> list[float]:
        """The times of the uploads that count against the quota now, the oldest first."""
        return [each.time for each in student.uploads if each.time > time.time() - DAY]

    def check_may_submit(self, student: Contestant) -> None:
        if student.removed:
            raise Refusal(403, "Your instructor has removed you from the contest.")
        if self.is_closed:
            raise Refusal(403, "The deadline has passed, and the contest takes no more uploads.")
        if len(spent := self.spent(student)) >= (quota := self.facts.quota):
            wait = math.ceil(spent[-quota] + DAY - time.time())
            hours, minutes = divmod(math.ceil(wait / 60), 60)
            sentence = (
                f"You may make {counted(quota, 'upload')} in 24 hours. "
                f"The next is allowed in {hours} h {minutes} min."
            )
            raise Refusal(429, sentence, {"Retry-After": str(wait)})

    def submit(self, student: Contestant, filename: str, content: bytes) -> Upload:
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
        """The waiting uploads in their order: one of each student's in turn.

        Of those, the student whose last turn lies furthest back comes first.
        """
        earlier: dict[Contestant, int] = {}
        places = {}
        for upload in sorted(self.unjudged, key=lambda each: each.number):
            earlier[upload.student] = earlier.get(upload.student, 0) + 1
            if upload.progress is None:
                places[upload] = (earlier[upload.student], upload.student.last_turn, upload.number)
        return sorted(places, key=places.__getitem__)

    def start_next(self) -> Upload | None:
        """Nobody has two uploads played at once."""
        with self.lock:
            busy = {each.student for each in self.unjudged if each.progress is not None}
            ready = (each for each in self.queue() if each.held_until <= time.monotonic())
            if upload := next((each for each in ready if each.student not in busy), None):
                upload.progress = []
                upload.student.last_turn = 1 + max(each.last_turn for each in self.students)
                self._queue_moved()
            return upload

    def finish(self, upload: Upload, report: Report) -> None:
        with self.lock:
            self.folder.save_report(upload, report)
            upload.verdict, upload.progress = report.verdict, None
            self.revision += 1
            self.unjudged = tuple(each for each in self.unjudged if each is not upload)
            self.lock.notify_all()
        self.on_change([upload.student])

    def put_back(self, upload: Upload) -> None:
        """It waits twice as long after each failure, and for ten minutes at most."""
        with self.lock:
            upload.setbacks += 1
            upload.held_until = time.monotonic() + min(600, 2 ** min(upload.setbacks, 10))
            upload.progress = None
        self._queue_moved()

    def set_aside(self, upload: Upload, cause: str) -> bool:
        """Give up on an upload that waits after a failure. It then replaces nothing."""
        with self.lock:
            if possible := upload.setbacks > 0 and upload.status == "waiting":
                self.finish(upload, Report(Verdict(status="load-error", error=cause), ""))
            return possible

    def conclude(self, final: Final) -> None:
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
