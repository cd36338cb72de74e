"""Settles a contest's deadline, rubric and gradebook when its server starts."""

import os
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from arena.classroom.autograder.bundle import gathered, unbundled
from arena.classroom.gradebook.filling import open_gradebook
from arena.classroom.grading.plan import GradingPlan
from arena.classroom.grading.rubric import Rubric, Table, read_rubric
from arena.classroom.grading.unused_options import refuse_unused_by
from arena.classroom.submissions.lms import Submission
from arena.classroom.submissions.roster import usual_game
from arena.report.files import replacing
from arena.results.schedule import ROLES
from arena.rules.errors import UsageError
from arena.rules.text import counted
from arena.web.contest.contest import Contest
from arena.web.contest.final import with_id
from arena.web.contest.folder import RUBRICS, SHEET, ContestFolder

Copy = tuple[Table, dict[str, bytes]]
"""A rubric's table, and the files that it names."""


def read_deadline(text: str) -> float:
    """Return the value of `--deadline` in seconds since 1970.

    A time without an offset is in this machine's zone, and a date alone means the end of that day.

    >>> read_deadline("1970-01-01T02:00+01:00")
    3600.0
    """
    text = text.strip()
    try:
        moment = datetime.fromisoformat(text)
        if len(text) <= len("2030-01-31"):
            moment += timedelta(days=1)
        return moment.timestamp()
    except (ValueError, OverflowError, OSError):
        raise UsageError(
            f'--deadline {text}: write it as "2030-01-31 17:00", or as 2030-01-31T17:00+01:00'
        ) from None


def copied(source: str | None, options: Mapping[str, Any]) -> Copy:
    """Read a rubric, apply the options, and return a copy that holds every file that it names.

    A contest has one game. If neither the rubric nor the options name it, it is the usual game for
    the options, or else the first game that the criteria name.
    """
    rubric = read_rubric(source).under(options)
    if not rubric.opening.game:
        criteria = (*rubric.scheme.learner, *rubric.scheme.adversary)
        game = usual_game([], [*rubric.opening.game_options])
        named = [each for criterion in criteria for each in criterion.games or [game]]
        rubric = rubric.under({"game": game if game in named else named[0]})
    refuse_unused_by(rubric, options)
    return gathered(rubric, [GradingPlan(rubric, role) for role in rubric.sides])


def adopt(folder: ContestFolder, copy: Copy, regrade: bool) -> None:
    """Store the rubric in the folder, so that a backup has it and a later edit changes nothing.

    A different rubric is refused once there are uploads, unless `regrade` is true.
    """
    table, members = copy
    described = msgspec.json.encode([table, members], order="sorted")
    facts, digest = folder.facts(), sha256(described).hexdigest()[:16]
    if digest == facts.rubric_digest:
        return
    students = folder.students()
    uploads = {upload for student in students for upload in student.uploads}
    if uploads and not regrade:
        raise UsageError(
            f"{folder.path}: it has {counted(len(uploads), 'upload')} under another rubric or "
            "other options; leave those out to carry on, or add --regrade to play the students' "
            "present work again under the new ones"
        )
    for name, content in members.items():
        file = folder.path / RUBRICS / digest / name
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
    present = {u for s in students for u in (*map(s.standing, ROLES), s.counted) if u}
    facts = replace(facts, rubric=table, rubric_digest=digest)
    folder.start_again(facts, present, uploads - present)


def rubric_of(contest: Contest) -> Rubric:
    """Return the stored rubric, with the contest's secret seed unless it has a seed of its own."""
    facts = contest.facts
    rubric = unbundled(facts.rubric, contest.folder.path / RUBRICS / facts.rubric_digest)
    return rubric.under({"seed": facts.rubric.get("seed", facts.seed)})


def keep_gradebook(contest: Contest, sheet: Path, options: Mapping[str, Any]) -> Sequence[str]:
    """Copy the gradebook into the folder, and return the names of the students who have no row.

    A sheet that the final run could not fill in is refused now.
    """
    everyone = [with_id(Submission(student.name), student) for student in contest.students]
    rest = {name: value for name, value in options.items() if name != "column"}
    book = open_gradebook(sheet, options.get("column"), everyone, **rest)
    content = sheet.read_bytes()
    with replacing(contest.folder.path / SHEET) as draft:
        draft.write_bytes(content)
    contest.amend(gradebook={**options, "digest": sha256(content).hexdigest()})
    return [each.student for each in everyone if each not in book.places]
