"""From the options of `arena serve` to a contest that is ready for its first request."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from arena.report.text import counted, listed
from arena.rules.errors import UsageError
from arena.rules.options import flag
from arena.tournament.run import RunOptions
from arena.tournament.settings import settings_from
from arena.web.contest import safety, terms
from arena.web.contest.contest import Contest
from arena.web.contest.folder import DATABASE, INSTRUCTOR_LINK, LINKS, LOCK, ContestFolder
from arena.web.contest.judge import Judge
from arena.web.contest.roster import read_roster
from arena.web.contest.upload_grader import UploadGrader
from arena.web.server.listening import Listener

SWITCH = 0.001
"""Seconds that the judge's threads may keep a page waiting at each step. Python's own is 5 ms."""

Say = Callable[[str], None]


@dataclass(frozen=True, kw_only=True)
class Opening:
    """What the command line asks for. None leaves a thing as the folder has it."""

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
def opened(wish: Opening, listener: Listener, say: Say) -> Iterator[Judge]:
    """What can be refused without the folder is refused before that is made."""
    is_new = not (wish.folder / DATABASE).exists()
    if is_new and not wish.roster:
        raise UsageError(f"{wish.folder} holds no contest; to start one, give --roster FILE.csv")
    if wish.sheet and not wish.gradebook:
        raise UsageError(f"{flag(min(wish.sheet))} says how to read --gradebook; give the sheet")
    deadline = None if wish.deadline is None else terms.read_deadline(wish.deadline)
    notes: list[str] = []
    roster = read_roster(wish.roster, wish.roster_column, notes.append) if wish.roster else []
    limits = settings_from(wish.confinement).limits
    if gaps := safety.check_guards(limits, wish.running.scheduler):
        notes.append(
            f"{gaps} With --trust-class, a student could read the links, the seed and all work."
        )
    copy = terms.copied(wish.rubric, wish.terms) if wish.rubric or wish.terms else None
    with ContestFolder(wish.folder) as folder:
        if not limits.trust_class:
            safety.check_unreadable(folder.path / LOCK, limits)
        if copy or not folder.facts().rubric:
            terms.adopt(folder, copy or terms.copied(None, {}), wish.regrade)
        contest = Contest(folder, listener.link)
        upload_grader = UploadGrader(terms.rubric_of(contest).under(wish.confinement))
        if (added := contest.enrol(roster)) and len(added) < len(contest.students):
            notes.append(f"New on the roster: {listed([each.name for each in added], 10)}.")
        if wish.gradebook and (lost := terms.keep_gradebook(contest, wish.gradebook, wish.sheet)):
            notes.append(f"{wish.gradebook} has no single row for {listed([*lost], 10)}.")
        changes: dict[str, Any] = {"quota": wish.quota, "names": wish.names}
        if deadline != contest.facts.deadline_option:
            changes |= {"deadline": deadline, "deadline_option": deadline}
        contest.amend(**{name: value for name, value in changes.items() if value is not None})
        judge = Judge(contest, upload_grader, wish.running)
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
