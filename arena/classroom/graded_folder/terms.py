"""Settle a run's rubric, options and gradebook. What is not given stays as the folder has it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from arena.classroom.autograder.bundle import with_copies
from arena.classroom.gradebook.filling import Gradebook, open_gradebook
from arena.classroom.graded_folder.memory import (
    KEPT,
    KeptRubric,
    KeptSheet,
    Memory,
    Original,
    digest_of,
    keep_copies,
    name_for,
)
from arena.classroom.graded_folder.output import GRADEBOOK, protect
from arena.classroom.graded_folder.sheet_edits import SheetEdits, edits_in
from arena.classroom.grading.grader import Grader
from arena.classroom.grading.rubric import Rubric, file_options, read_rubric
from arena.classroom.grading.unused_options import refuse_unused_by
from arena.classroom.submissions.submission import Submission
from arena.plugins.archives import tidy_name
from arena.rules.errors import UsageError, unknown
from arena.rules.options import flag
from arena.rules.text import command_line
from arena.tournament.settings import option_names

SHEET = ("column", "match_by", "groups", "maximum", "decimal")
"""The options that say how to read a gradebook."""
OF_THE_FOLDER = ("late_penalty", "round_robin", "pseudonyms", *SHEET)
"""The remembered options that do not belong to a match."""
OF_THIS_RUN = ("seed", "sandbox", "trust_class")
"""The options that are not remembered as such, since a folder may move to another machine."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """The arguments of one run of `arena grade`. Whatever is None stays as the folder has it."""

    rubric: Rubric | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """The terms of the matches, the seed, and the options of `OF_THE_FOLDER`."""
    gradebook: Path | None = None
    forget: Sequence[str] = ()
    afresh: bool = False
    """If true, forget every option, and the gradebook."""
    late: Sequence[str] = ()
    not_late: Sequence[str] = ()
    drop: Sequence[str] = ()


class Terms:
    """The rubric, options and gradebook of a run: the request, laid over what the
    folder remembers.
    """

    def __init__(self, request: Request, memory: Memory, folder: Path) -> None:
        self.request, self.memory, self.folder = request, memory, folder
        kept = memory.rubric
        self.base = request.rubric or (self._kept_rubric(kept) if kept else read_rubric())
        self.given = {**self.base.given, **request.options}
        self.given = {name: value for name, value in self.given.items() if value is not None}
        self.forgotten = self._forgotten()
        self.options = {
            name: value
            for name, value in (self._kept_options() | self.given).items()
            if name not in OF_THIS_RUN
        }
        if not 0 <= (share := self.options.get("late_penalty", 0)) <= 1:
            raise UsageError(f"--late-penalty is a share from 0 to 1, such as 0.2, not {share:g}")
        self.edits = SheetEdits()
        """What the instructor has changed in the folder's `gradebook.csv` since the last run."""
        if memory.sheet and self._sheet() == folder / GRADEBOOK:
            read_by = {name: memory.options[name] for name in SHEET if name in memory.options}
            before = folder / KEPT / memory.sheet.file
            self.edits = edits_in(folder / GRADEBOOK, before, memory.entries, read_by)

    @property
    def name(self) -> str:
        """The name of the shipped rubric, or of the rubric's file."""
        if self.memory.rubric and not self.request.rubric:
            return self.memory.rubric.name
        return self.base.path.stem if self.base.shipped else tidy_name(self.base.path.name)

    @property
    def rubric(self) -> Rubric:
        """The rubric under its options. The game that the class first wrote for stays the game."""
        options = self.given | self.options
        rubric = self.base.under({n: v for n, v in options.items() if n not in OF_THE_FOLDER})
        return rubric if rubric.opening.game else rubric.under({"game": self.memory.game})

    def refuse_unused(self, rubric: Rubric) -> None:
        """Refuse a given or remembered option that the rubric, with its game, has no use for."""
        options = {n: v for n, v in self.options.items() if n not in OF_THE_FOLDER}
        refuse_unused_by(rubric, options, remembered=self.memory.options)

    def late_penalty(self, rubric: Rubric) -> float | None:
        """Return the share that lateness costs, or None if neither an option nor the rubric sets
        it.
        """
        share = self.options.get("late_penalty", rubric.flattened().get("late_penalty"))
        return None if share is None else float(share)

    def announce(self, say: Callable[[str], object]) -> None:
        """Name the rubric, and each of the instructor's files that no longer equals its copy."""
        kept, sheet = self.memory.rubric, self.memory.sheet
        where = f", as {self.folder} keeps it" if kept and not self.request.rubric else ""
        own = {name: value for name, value in self.options.items() if name not in SHEET}
        say(f"Rubric: {self.name}{where}{', with ' if own else ''}{_spelled(own)}.")
        for copy, option in ((kept, "rubric"), (sheet, "gradebook")):
            if not copy or getattr(self.request, option) or option in self.forgotten:
                continue
            if copy.original and copy.original.has_changed:
                say(f"{copy.original.path} has changed since; to use it, give it with --{option}.")

    def gradebook(self, submissions: Sequence[Submission]) -> Gradebook | None:
        """Open the run's gradebook and match its rows, or return None if the run has no
        gradebook.
        """
        options = {name: self.options[name] for name in SHEET if name in self.options}
        if sheet := self._sheet():
            column = options.pop("column", None)
            return open_gradebook(sheet, column, submissions, content=self.edits.content, **options)
        if options:
            raise UsageError(
                f"{flag(min(options))} says how to read --gradebook; give the sheet too"
            )
        return None

    def keep_rubric(self, grader: Grader) -> list[str]:
        """Put the rubric and the options into the memory, and say how they differ from the last."""
        memory, grading_plans = self.memory, []
        for role in grader.rubric.sides:
            with suppress(UsageError):  # A side that nobody played need not suit this game.
                grading_plans.append(grader.grading_plan(role))
        table, options, files = with_copies(replace(self.base, given=self.options), grading_plans)
        before, is_new = memory.rubric, self.request.rubric or not memory.rubric
        written = before.written if before and not is_new else self.base.table
        original = Original.of(self.base.path) if is_new and not self.base.shipped else None
        reasons = []
        if before and before.written != written:
            other = f" from {before.name} to {self.name}" if before.name != self.name else ""
            reasons.append(f"the rubric changed{other}")
        elif before and before.folder != name_for(files):
            reasons.append("a file that the rubric or an option names changed")
        reasons += _differences(memory.options, options)
        memory.rubric = KeptRubric(
            name=self.name,
            written=written,
            table=table,
            folder=keep_copies(files, self.folder),
            shipped=self.base.shipped,
            original=before.original if before and not is_new else original,
        )
        memory.options, memory.game = options, grader.rubric.settings.game
        return reasons

    def keep_sheet(self, book: Gradebook | None, filled: bytes) -> None:
        """Put a copy of the gradebook into the folder. `filled` is the sheet as this
        run writes it.
        """
        before, given = self.memory.sheet, self.request.gradebook
        if book is None:
            self.memory.sheet = None
            return
        name = tidy_name(book.sheet.path.name)
        folder = keep_copies({name: book.sheet.content}, self.folder)
        original = before.original if before else None
        if given:
            original = Original.of(given)
        self.memory.sheet = KeptSheet(
            file=f"{folder}/{name}", filled=digest_of(filled), original=original
        )

    def _sheet(self) -> Path | None:
        """Return the sheet that was given, or else the last one, with any edits made to
        its copy.
        """
        if given := self.request.gradebook:
            protect(given, self.folder)
            return given
        if not (kept := self.memory.sheet) or "gradebook" in self.forgotten:
            return None
        filled = self.folder / GRADEBOOK
        is_edited = filled.is_file() and digest_of(filled.read_bytes()) != kept.filled
        return filled if is_edited else self.folder / KEPT / kept.file

    def _kept_rubric(self, kept: KeptRubric) -> Rubric:
        path = self.folder / KEPT / kept.folder / kept.name
        return Rubric(kept.table, path, shipped=kept.shipped)

    def _forgotten(self) -> set[str]:
        known = [n for n in (*option_names(), *OF_THE_FOLDER, "gradebook") if n not in OF_THIS_RUN]
        names = {name.lstrip("-").replace("-", "_") for name in self.request.forget}
        for name in sorted(names.difference(known)):
            spelled = (each.replace("_", "-") for each in known)
            raise UsageError(f"--forget: {unknown('option', name, spelled)}")
        if self.request.afresh:
            return set(known)
        return names.union(SHEET) if "gradebook" in names else names

    def _kept_options(self) -> dict[str, Any]:
        """Return the remembered options, less those that something newer overrules."""
        kept, gone = self.memory.rubric, set(self.forgotten)
        if kept and self.request.rubric:
            gone |= {key for key, new in self.base.table.items() if kept.written.get(key) != new}
        if self.given.keys() & {"match_by", "groups"}:
            gone |= {"match_by", "groups"}
        options = {name: v for name, v in self.memory.options.items() if name not in gone}
        for name in file_options() & options.keys():
            if kept and (file := self.folder / KEPT / kept.folder / str(options[name])).is_file():
                options[name] = str(file)
        return options


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterable[str]:
    for name in dict.fromkeys([*after, *before]):
        if name not in OF_THE_FOLDER and before.get(name) != after.get(name):
            if name in after:
                yield f"it is now played with {_spelled({name: after[name]})}"
            else:
                yield f"{flag(name)} no longer applies"


def _spelled(options: Mapping[str, Any]) -> str:
    words = []
    for name, value in options.items():
        shown = Path(str(value)).name if name in file_options() else str(value)
        words += [flag(name)] if value is True else [flag(name), shown]
    return command_line(words)
