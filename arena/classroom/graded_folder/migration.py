"""Open a folder that an earlier release graded, which has only `grades.csv` and a results file."""

import csv
import re
import shlex
from io import StringIO
from pathlib import Path
from typing import Any

from arena.classroom.graded_folder.memory import Entry, Memory, Outcome
from arena.classroom.graded_folder.output import GRADEBOOK, GRADES, RESULTS
from arena.classroom.grading.grader import secret_seed
from arena.report.spreadsheet import FORMULA_STARTS
from arena.report.text import listed
from arena.results.records import Results
from arena.results.store import read_results
from arena.rules.errors import UsageError

COLUMNS = {"student", "id", "late", "status", "points", "out_of", "feedback", "pseudonym"}
"""Every release has written these columns of `grades.csv`."""


def first_memory(folder: Path) -> Memory:
    """Return a new memory, with whatever the folder's grades and results file still tell."""
    results = _results(folder / RESULTS)
    matches = [match for division in results.divisions for match in division.matches]
    if not (folder / GRADES).exists():  # The first run may have been interrupted.
        return Memory(seed=matches[0].seed if matches else secret_seed())
    memory = Memory(seed=secret_seed(), command=results.command)
    if matches:
        memory.shown_seed, memory.game = matches[0].seed, matches[0].game
    memory.entries = _entries(folder / GRADES, matches[0].seed if matches else memory.seed)
    memory.options = _options(results.command)
    for name in ("into", "rubric", "seed"):
        memory.options.pop(name, None)
    if any(entry.pseudonym for entry in memory.entries):
        memory.options["pseudonyms"] = True
    return memory


def ask_for_the_rest(memory: Memory, folder: Path, has_rubric: bool, has_sheet: bool) -> None:
    """Refuse to grade while something that an earlier release never stored is still missing."""
    if memory.rubric or not any(entry.outcome for entry in memory.entries):
        return
    wanted = []
    if not has_rubric:
        used = _options(memory.command).get("rubric", "default") if memory.command else None
        wanted.append(f"its rubric (it was --rubric {used})" if used else "its --rubric")
    if missing := [entry.label for entry in memory.active if entry.work is None]:
        wanted.append(f"the work of {listed(missing)} (or --drop them)")
    if not has_sheet and (folder / GRADEBOOK).exists():
        wanted.append("its --gradebook with that sheet's options (or --forget gradebook)")
    if wanted:
        raise UsageError(
            f"{folder}: an earlier release graded here, and did not keep {listed(wanted)}; "
            "give all of that once, and later runs will remember it, or grade into a new folder"
        )


def edited_points(memory: Memory, folder: Path) -> dict[Entry, float]:
    """Return the points in `grades.csv` that someone changed after the last run wrote them."""
    try:
        written = {row.feedback: row.outcome for row in _entries(folder / GRADES, memory.seed)}
    except UsageError:  # The file is gone or reshaped, and the memory has all that it held.
        return {}
    edited = {}
    for entry in memory.entries:
        row = written.get(entry.feedback)
        if entry.outcome and row and abs(row.points - entry.outcome.points) > 0.005:
            edited[entry] = row.points
    return edited


def _results(file: Path) -> Results:
    try:
        return read_results(file)
    except UsageError:  # There is none yet; a damaged file is refused when the run opens it.
        return Results([], [])


def _entries(file: Path, seed: int) -> list[Entry]:
    try:
        reader = csv.DictReader(StringIO(file.read_text("utf-8-sig"), newline=""), restval="")
        if set(reader.fieldnames or ()) >= COLUMNS:
            return [_entry(row, seed) for row in reader if row["student"]]
    except (OSError, ValueError, csv.Error):
        pass
    raise UsageError(
        f"{file}: it is not as `arena grade` writes it, and grading would replace it; "
        "move your sheet, or name another folder with --into"
    )


def _entry(row: dict[str, str], seed: int) -> Entry:
    late = row["late"].lower() == "true"
    points, out_of = float(row["points"]), float(row["out_of"])
    return Entry(
        student=_as_typed(row["student"]),
        id=_as_typed(row["id"]),
        came_late=late,
        seed=seed,
        feedback=row["feedback"] if re.fullmatch(r"feedback/[\w-]+\.txt", row["feedback"]) else "",
        pseudonym=row["pseudonym"] or None,
        outcome=Outcome(points=points, out_of=out_of, status=row["status"], late=late),
    )


def _as_typed(cell: str) -> str:
    """Remove the apostrophe that keeps a spreadsheet from reading a name as a formula."""
    return cell[1:] if cell[:1] == "'" and cell[1:].lstrip().startswith(FORMULA_STARTS) else cell


def _options(command: str) -> dict[str, Any]:
    """Return the options of a stored command.

    >>> _options("arena grade class --round-robin --rounds 6 --time-limit 0.5 --sees draw")
    {'round_robin': True, 'rounds': 6, 'time_limit': 0.5, 'sees': 'draw'}
    """
    words = shlex.split(command)
    options: dict[str, Any] = {}
    for word, after in zip(words, [*words[1:], "--"], strict=False):
        if word.startswith("--"):
            options[word[2:].replace("-", "_")] = after.startswith("--") or _value(after)
    return options


def _value(word: str) -> int | float | str:
    if re.fullmatch(r"-?\d+", word):
        return int(word)
    return float(word) if re.fullmatch(r"-?[\d.]*\d(e[-+]?\d+)?", word) else word
