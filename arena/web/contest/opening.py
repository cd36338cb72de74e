"""Turns the options of `arena serve` into a contest that is ready for its first request."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from arena.report.text import listed
from arena.rules.errors import UsageError
from arena.rules.options import flag
from arena.rules.text import counted
from arena.tournament.run import RunOptions
from arena.tournament.settings import settings_from
from arena.web.contest import safety, terms
from arena.web.contest.contest import Contest
from arena.web.contest.folder import DATABASE, INSTRUCTOR_LINK, LINKS, LOCK, ContestFolder
from arena.web.contest.judge import Judge
from arena.web.contest.roster import read_roster
from arena.web.contest.upgrade import requeue_handouts
from arena.web.contest.upload_grader import UploadGrader
from arena.web.server.listening import Listener

SWITCH = 0.001
"""Python's thread switch interval in seconds. At the default of 5 ms, the judge delays pages."""

Say = Callable[[str], None]


@dataclass(frozen=True, kw_only=True)
class Opening:
    """The options of `arena serve`. An option that is None keeps the value that the folder has.

    Attributes:
        terms: The options that override the rubric, such as the game.
        names: True if the leaderboard is to show real names.
        sheet: The options that say how to read the gradebook.
    """

    folder: Path
    roster: Path | None = None
    roster_column: str | None = None
    rubric: str | None = None
    terms: Mapping[str, Any] = field(default_factory=dict)
    regrade: bool = False
    deadline: str | None = None
    quota: int | None = None
    names: bool | None = None
    gradebook: Path | None = None
    sheet: Mapping[str, Any] = field(default_factory=dict)
    confinement: Mapping[str, Any] = field(default_factory=dict)
    """The options `sandbox` and `trust_class`, which hold for this run and are not stored."""
    running: RunOptions = field(default_factory=RunOptions)


@contextmanager
def opened(asked: Opening, listener: Listener, say: Say) -> Iterator[Judge]:
    """Open or create the contest's folder, apply the options, and yield the contest's judge.

    The options are checked as far as possible before the folder is made. `say` prints a note for
    the instructor.
    """
    is_new = not (asked.folder / DATABASE).exists()
    if is_new and not asked.roster:
        raise UsageError(f"{asked.folder} holds no contest; to start one, give --roster FILE.csv")
    if asked.sheet and not asked.gradebook:
        raise UsageError(f"{flag(min(asked.sheet))} says how to read --gradebook; give the sheet")
    deadline = None if asked.deadline is None else terms.read_deadline(asked.deadline)
    notes: list[str] = []
    roster = read_roster(asked.roster, asked.roster_column, notes.append) if asked.roster else []
    limits = settings_from(asked.confinement).limits
    if gaps := safety.check_guards(limits, asked.running.scheduler):
        notes.append(
            f"{gaps} With --trust-class, a student could read the links, the seed and all work."
        )
    copy = terms.copied(asked.rubric, asked.terms) if asked.rubric or asked.terms else None
    with ContestFolder(asked.folder) as folder:
        if not limits.trust_class:
            safety.check_unreadable(folder.path / LOCK, limits)
        if copy or not folder.facts().rubric:
            terms.adopt(folder, copy or terms.copied(None, {}), asked.regrade)
        contest = Contest(folder, listener.link)
        upload_grader = UploadGrader(terms.rubric_of(contest).under(asked.confinement))
        added = contest.enrol(roster)
        if added and len(added) < len(contest.students):
            notes.append(f"New on the roster: {listed([each.name for each in added], 10)}.")
        if asked.gradebook and (
            lost := terms.keep_gradebook(contest, asked.gradebook, asked.sheet)
        ):
            notes.append(f"{asked.gradebook} has no single row for {listed([*lost], 10)}.")
        changes: dict[str, Any] = {"quota": asked.quota, "names": asked.names}
        if deadline != contest.facts.deadline_option:
            changes |= {"deadline": deadline, "deadline_option": deadline}
        contest.amend(**{name: value for name, value in changes.items() if value is not None})
        if again := requeue_handouts(contest):
            owners = listed([*dict.fromkeys(each.student.name for each in again)], 10)
            notes.append(
                f"Code that the arena handed out now earns nothing, so uploads by {owners} are "
                "graded again."
            )
        judge = Judge(contest, upload_grader, asked.running)
        judge.standings.refresh()
        contest.write_links()
        for note in (*notes, *_summary(judge)):
            say(note)
        sys.setswitchinterval(SWITCH)
        yield judge


def _summary(judge: Judge) -> Iterator[str]:
    contest, facts = judge.contest, judge.contest.facts
    when = "There is no deadline yet"
    if facts.deadline is not None:
        moment = datetime.fromtimestamp(facts.deadline).astimezone()
        when = f"The deadline {'was' if contest.is_closed else 'is'} {moment:%Y-%m-%d %H:%M %Z}"
    yield (
        f"The game is {judge.upload_grader.rubric.settings.game}. "
        f"{counted(len(contest.students), 'student')} may upload "
        f"{counted(facts.quota, 'time')} a day. {when}."
    )
    folder = contest.folder.path
    yield f"Their links are in {folder / LINKS}, and yours is in {folder / INSTRUCTOR_LINK}."
