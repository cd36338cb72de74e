"""Bring a graded folder's students up to date: new work, late marks and dropped rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from arena.classroom.graded_folder.memory import Entry, Memory, Work
from arena.classroom.submissions.attempts import versions_of_one
from arena.classroom.submissions.submission import Submission, words_of
from arena.plugins.archives import is_python
from arena.plugins.imports import imported_names
from arena.report.text import listed
from arena.rules.errors import UsageError, unknown


class ClassList:
    """Changes a memory's entries, and notes for each student why their grade may move."""

    def __init__(self, memory: Memory, say: Callable[[str], object]) -> None:
        self.memory, self.say = memory, say
        self.reasons: dict[Entry, list[str]] = defaultdict(list)
        self._spellings = {key for e in memory.entries for key in _spellings(e.submission(), False)}
        self.added: list[Entry] = []
        self.recovered: list[Entry] = []
        """The students of an earlier release's folder whose work this run was given."""

    def knows(self, name: str) -> bool:
        """Return whether a name is, in some spelling, that of a student from an earlier run."""
        return " ".join(words_of(name)) in self._spellings

    def take(self, submissions: Sequence[Submission], download: str) -> None:
        """Add each new student, and replace the work of each known one, unless it is older.

        A student's own file or folder, named by itself, always counts.
        """
        own_name = words_of(submissions[0].student) in map(
            words_of, (download, Path(download).stem)
        )
        is_direct = len(submissions) == 1 and (own_name or is_python(download))
        owners = _owners(submissions, self.memory.entries)
        stale, dropped = [], []
        for submission in submissions:
            entry = owners.get(submission) or self._add(submission)
            digest = submission.digest
            is_same = entry.work is not None and entry.submission().digest == digest
            was_seen = entry.seen.get(download) == digest
            is_older = entry.system == submission.system and 0 < submission.attempt < entry.attempt
            entry.seen[download] = digest
            if is_direct:
                self._replace(entry, submission)
            elif entry.dropped and (was_seen or is_older or is_same):
                dropped.append(entry.label)
            elif is_older or (was_seen and not is_same):
                stale += [] if is_same else [entry.label]
            else:
                self._replace(entry, submission)
        if stale:
            self.say(f"{download} has older work by {listed(stale, 50)}; the newer work stays.")
        if dropped:
            self.say(
                f"Dropped earlier, and still left out: {listed(dropped, 50)}. "
                "To bring a student back, grade their file or folder by itself."
            )

    def become(self, submissions: Sequence[Submission]) -> None:
        """Make these submissions the whole class, as a contest's final run does."""
        known = {entry.student: entry for entry in self.memory.entries}
        for submission in submissions:
            entry = known.pop(submission.student, None) or self._add(submission)
            self._replace(entry, submission)
            entry.id, entry.aliases = submission.id, submission.aliases
        for entry in known.values():
            entry.dropped = True
            self.reasons[entry].append("no longer in the class")

    def mark(self, late: Iterable[str], not_late: Iterable[str]) -> None:
        """Apply --late and --not-late, each of which names students."""
        marked = {self._named(name, "--late"): True for name in late}
        for name in not_late:
            if marked.setdefault(self._named(name, "--not-late"), False):
                raise UsageError(f"--late and --not-late both name {name!r}; give one of them")
        for entry, is_late in marked.items():
            entry.marked_late = is_late

    def drop(self, names: Iterable[str]) -> None:
        """Remove these students' rows. Their entries stay, so that a download does not bring them
        back.
        """
        for entry in [self._named(name, "--drop") for name in names]:
            entry.dropped = True
            self.reasons[entry] = ["--drop"]

    def refuse_doubtful_names(self) -> None:
        """Refuse a new name that may be a file or a version of another student's work."""
        added = {entry.student: entry for entry in self.added if not (entry.id or entry.dropped)}
        if self._spellings:
            self._refuse_file_names(added)
        for names in versions_of_one([entry.student for entry in self.memory.active]):
            if not added.keys().isdisjoint(names):
                raise UsageError(
                    f"{listed([repr(name) for name in names])} may be versions of one student's "
                    "work; keep the one that counts under the student's own name, or --drop the "
                    "other, or give --lms plain if they are different students"
                )

    def _refuse_file_names(self, added: dict[str, Entry]) -> None:
        """Refuse to take one student's `main.py` and `helper.py` for two more students."""
        files = set()
        for entry in self.memory.entries:
            for path, source in entry.submission().sources.items():
                if entry.student in added:
                    files |= imported_names(source) - {entry.student}
                elif Path(path).stem != entry.student:
                    files.add(Path(path).stem)
        for name in sorted(files.intersection(added)):
            if f"{name}.py" in added[name].submission().sources:
                raise UsageError(
                    f"{name}.py looks like a file of one student's work; put that work in a folder "
                    "with the student's name, and grade the folder around that one, or give "
                    f"--lms plain if {name!r} is a student"
                )

    def _add(self, submission: Submission) -> Entry:
        entry = Entry(student=submission.student, seed=self.memory.seed)
        self.memory.entries.append(entry)
        self.added.append(entry)
        return entry

    def _replace(self, entry: Entry, submission: Submission) -> None:
        """Make a submission the student's current work, and take over what it says of
        the student.
        """
        if entry.work is None and entry.outcome:
            self.recovered.append(entry)
            # Only Canvas says who was late, so any other mark was the instructor's.
            if entry.came_late and not submission.late:
                entry.marked_late = True
        elif entry.work and entry.submission().digest != submission.digest:
            self.reasons[entry].append("new work was handed in")
            entry.seed = self.memory.seed
        elif entry.work and not (submission.id or entry.dropped):
            return  # A plain copy of the same work knows less than the download did.
        others = {path: why for path, why in submission.files.items() if isinstance(why, str)}
        entry.work = Work(submission.sources, others, submission.notes)
        entry.dropped, entry.pseudonym = False, submission.pseudonym or entry.pseudonym
        if submission.id and (submission.system != "plain" or entry.system == "plain"):
            entry.system, entry.attempt = submission.system, submission.attempt
            entry.id = entry.id if entry.id in submission.aliases else entry.id or submission.id
            entry.aliases = tuple(dict.fromkeys([*entry.aliases, *submission.aliases]))
        elif entry.system == "plain":
            entry.attempt = submission.attempt or entry.attempt
        if submission.system == "canvas":
            entry.came_late = submission.late

    def _named(self, name: str, option: str) -> Entry:
        """Return the one student whom an option names."""
        entries = self.memory.entries
        fitting = [each for each in entries if name in (each.student, each.id, each.label)]
        fitting = fitting or [e for e in entries if _is_called(e.submission(), Submission(name))]
        fitting = [each for each in fitting if not each.dropped] or fitting
        if not fitting:
            raise UsageError(f"{option}: {unknown('student', name, (e.student for e in entries))}")
        if len(fitting) > 1:
            raise UsageError(f"{option}: several students are called {name!r}; give the id")
        return fitting[0]


def _owners(submissions: Sequence[Submission], entries: Sequence[Entry]) -> dict[Submission, Entry]:
    """Return the known student whose work each submission is, and refuse any doubtful case."""
    exact = {(entry.student, entry.id): entry for entry in entries}
    owners = {s: entry for s in submissions if (entry := exact.pop((s.student, s.id), None))}
    by_spelling = defaultdict(list)
    for entry in exact.values():
        for spelling in _spellings(known := entry.submission(), joined=True):
            by_spelling[spelling].append((entry, known))
    claimed: dict[Entry, Submission] = {}
    for new in (submission for submission in submissions if submission not in owners):
        near = dict(pair for key in _spellings(new, joined=True) for pair in by_spelling[key])
        fitting = [entry for entry, known in near.items() if _is_same_student(known, new)]
        if len(fitting) > 1:
            raise UsageError(
                f"{new.label!r} may be the work of {' or '.join(e.label for e in fitting)}; "
                "name the file or folder by the student's id"
            )
        for entry in fitting:
            if (other := claimed.setdefault(entry, new)) is not new:
                raise UsageError(
                    f"{other.label!r} and {new.label!r} are both {entry.label}'s; remove one"
                )
            owners[new] = entry
    return owners


def _is_same_student(known: Submission, new: Submission) -> bool:
    if known.id and new.id and known.system == new.system == "blackboard":
        # Where a user name starts is told from the whole download, so compare the longest forms.
        one, other = ((each.id, *each.aliases) for each in (known, new))
        return max(one, key=len) in other or max(other, key=len) in one
    if known.id and new.id and known.system == new.system == "plain":
        return known.id == new.id and words_of(known.student) == words_of(new.student)
    if known.id and new.id and (known.system == new.system or not known.files):
        return known.id in (new.id, *new.aliases)
    return _is_called(known, new)


def _is_called(one: Submission, other: Submission) -> bool:
    joined = "canvas" in (one.system, other.system)
    return not {*_spellings(one, joined)}.isdisjoint(_spellings(other, joined))


def _spellings(submission: Submission, joined: bool) -> Iterator[str]:
    """Yield the forms of a student's names. With `joined`, "Ida Marsh" is also "marshida"."""
    for name in {submission.student, submission.id, submission.label, *submission.aliases}:
        if words := words_of(re.sub(r"[\\/:]", " ", name)):
            yield " ".join(words)
            if joined:
                yield "".join(words)
                yield "".join([words[-1], *words[:-1]])
