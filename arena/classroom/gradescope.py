"""An autograder for Gradescope: building its ZIP, and the part that runs there."""

import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from arena.classroom.feedback import account
from arena.classroom.grading import Grade, plan_grading, secret_seed
from arena.classroom.lms import Files, Submission, read_files
from arena.classroom.opponents import Measure
from arena.classroom.rubric import Rubric
from arena.classroom.starters import starter
from arena.classroom.wheel import own_wheel, zipped
from arena.report.text import plain
from arena.rules.errors import UsageError
from arena.rules.games import GAMES
from arena.tournament.run import Running, run
from arena.tournament.settings import Settings

SCRIPTS = ("setup.sh", "run_autograder")
ASSIGNMENT = "assignment.json"


class Assignment(Struct, frozen=True):
    rubric: Rubric
    seed: int | None
    """None draws a fresh one for each submission."""


def assignment_from(rubric: Rubric, options: dict[str, Any]) -> Assignment:
    """The rubric with the options written into it, tried out on the starters."""
    given = {name: value for name, value in options.items() if name != "seed" and value is not None}
    settings = rubric.settings(options)
    rubric = replace(rubric, **{name: getattr(settings, name) for name in given})
    assignment = Assignment(
        replace(rubric, game=settings.game or next(iter(GAMES))), options["seed"]
    )
    starters: Files = {
        f"{role}.py": starter(str(assignment.rubric.game), role) for role in rubric.sides
    }
    both = replace(assignment.rubric, both_sides=len(starters) == 2)
    _grade(starters, both, both.settings({"repeat": 1}))
    return assignment


def autograder(assignment: Assignment) -> bytes:
    """The ZIP to upload."""
    templates = files("arena_assets") / "gradescope"
    # A checkout on Windows may have given the scripts line ends that bash cannot read.
    members = {name: (templates / name).read_text("utf-8").encode() for name in SCRIPTS}
    rubric = assignment.rubric
    if rubric.hypotheses and (table := Path(rubric.hypotheses)).is_file():
        members[f"tables/{table.name}"] = table.read_bytes()
        rubric = replace(rubric, hypotheses=f"tables/{table.name}")
    members[ASSIGNMENT] = msgspec.json.encode(replace(assignment, rubric=rubric))
    members["python-version"] = f"{sys.version_info.major}.{sys.version_info.minor}\n".encode()
    # Another NumPy may turn the same seed into other numbers.
    members["constraints.txt"] = f"numpy=={version('numpy')}\n".encode()
    name, wheel = own_wheel()
    return zipped({**members, name: wheel}, executable=SCRIPTS)


def grade_submission(root: Path) -> None:
    """Grade what Gradescope has laid out under `root`; the working folder is its `source`."""
    assignment = msgspec.json.decode((root / "source" / ASSIGNMENT).read_bytes(), type=Assignment)
    seed = secret_seed() if assignment.seed is None else assignment.seed
    settings = assignment.rubric.settings({"seed": seed})
    try:
        handed_in = read_files(root / "submission")
    except UsageError as error:
        handed_in = {"submission": str(error)}
    grade = _grade(handed_in, assignment.rubric, settings)
    # Renamed into place, so that running out of time cannot leave half a file.
    draft = root / "results" / "draft.json"
    draft.write_bytes(msgspec.json.encode(_results(grade, settings)))
    draft.replace(draft.with_name("results.json"))


def _grade(handed_in: Files, rubric: Rubric, settings: Settings) -> Grade:
    grading = plan_grading([Submission("submission", files=handed_in)], rubric, settings)
    [grade] = grading.grades(run(grading.plan, Running(jobs=1)))
    return grade


def _results(grade: Grade, settings: Settings) -> dict[str, Any]:
    tests = [
        {
            "name": plain(mark.name),
            "score": mark.points,
            "max_score": mark.out_of,
            "status": "passed" if mark.met else "failed",
            "output": mark.reason,
        }
        for mark in grade.marks
    ]
    leaderboard = [
        {
            "name": measure.name.capitalize(),
            "value": round(value, 4),
            "order": "asc" if measure.role == "learner" else "desc",
        }
        for side in grade.sides
        for usual in [Measure.of(str(settings.game), side.entrant.role)]
        for measure in (usual, Measure(usual.role, usual.figure, "mean"))
        if (value := measure.value(side.played)) is not None
    ]
    return {
        "score": grade.points,
        "output": account(grade, settings),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        "leaderboard": leaderboard,
    }


if __name__ == "__main__":
    grade_submission(Path(sys.argv[1]))
