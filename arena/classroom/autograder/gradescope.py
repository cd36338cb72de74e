"""Build the ZIP of an autograder for Gradescope, and grade a submission when it runs there."""

import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from arena.classroom.autograder.bundle import bundle, unbundled
from arena.classroom.autograder.wheel import own_wheel, zipped
from arena.classroom.feedback.text import account
from arena.classroom.grading.grader import Grade, grade_alone, secret_seed
from arena.classroom.grading.rubric import Rubric, Table
from arena.classroom.grading.unused_options import refuse_unused_by
from arena.classroom.submissions.lms import Submission, read_files
from arena.report.text import plain
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES
from arena.sandbox.guards import gaps_here

SCRIPTS = ("setup.sh", "run_autograder")
ASSIGNMENT = "assignment.json"


class Assignment(Struct, frozen=True):
    """The rubric and the seed, as the ZIP's `assignment.json` stores them."""

    rubric: Table
    seed: int | None
    """The seed for every submission, or None to draw a fresh one for each."""


def autograder(rubric: Rubric, seed: int | None) -> bytes:
    """Return the ZIP to upload to Gradescope."""
    templates = files("arena_assets") / "gradescope"
    # A checkout on Windows may have given the scripts line ends that bash cannot read.
    members = {name: (templates / name).read_text("utf-8").encode() for name in SCRIPTS}
    rubric = rubric.under({"game": rubric.settings.game or next(iter(GAMES))})
    refuse_unused_by(rubric, rubric.given)
    table, needed = bundle(rubric)
    members |= needed
    members[ASSIGNMENT] = msgspec.json.encode(Assignment(table, seed))
    members["python-version"] = f"{sys.version_info.major}.{sys.version_info.minor}\n".encode()
    # Another NumPy may turn the same seed into other numbers.
    members["constraints.txt"] = f"numpy=={version('numpy')}\n".encode()
    name, wheel = own_wheel()
    return zipped({**members, name: wheel}, executable=SCRIPTS)


def grade_submission(root: Path) -> None:
    """Grade what Gradescope has laid out under `root`; the working folder is its `source`."""
    assignment = msgspec.json.decode((root / "source" / ASSIGNMENT).read_bytes(), type=Assignment)
    seed = secret_seed() if assignment.seed is None else assignment.seed
    rubric = unbundled(assignment.rubric, root / "source").under({"seed": seed})
    # Gradescope gives each submission a container of its own, which counts as confinement.
    rubric = rubric.under({"trust_class": True})
    if gaps := gaps_here():
        print(gaps, flush=True)
    try:
        handed_in = read_files(root / "submission")
    except UsageError as error:
        handed_in = {"submission": str(error)}
    grade = grade_alone(Submission("submission", files=handed_in), rubric)
    if grade.near_copy:  # Gradescope shows what is printed here to the staff alone.
        print(f"Near copy: the code differs little from {grade.near_copy}.", flush=True)
    # Rename the file into place, so that running out of time cannot leave half of it.
    draft = root / "results" / "draft.json"
    draft.write_bytes(msgspec.json.encode(_results(grade, gaps)))
    draft.replace(draft.with_name("results.json"))


def _results(grade: Grade, gaps: str | None) -> dict[str, Any]:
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
        {"name": name, "value": round(value, 4), "order": "asc" if lower_is_better else "desc"}
        for name, value, lower_is_better in grade.standings
    ]
    return {
        "score": grade.points,
        "output": "\n\n".join(filter(None, [gaps, account(grade)])),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
        "leaderboard": leaderboard,
    }


if __name__ == "__main__":
    grade_submission(Path(sys.argv[1]))
