"""Shows what `arena refute` found in the terminal, and saves it to a file."""

import os
from collections.abc import Iterable, Iterator
from math import isclose
from pathlib import Path
from typing import Any

from rich.console import RenderableType, group
from rich.padding import Padding
from rich.text import Text

from arena.lab.refute import RefuteOutcome, script_of
from arena.lab.refute_tables import game_columns, short_table
from arena.report.bounds import told_apart
from arena.report.files import check_writable, replacing
from arena.report.latex import LatexTable, check_latex_path, write_latex
from arena.report.spreadsheet import write_csv
from arena.report.terminal import WIDTH, table
from arena.report.text import plain
from arena.report.wording import spoken
from arena.results.refute import GameFound, RefuteRecord, Tried
from arena.rules.errors import UsageError
from arena.rules.text import counted

SUFFIXES = (".toml", ".csv", ".tex")
MOST_ROWS = 30
SINGULARS = {"hypotheses": "hypothesis"}


@group()
def show_refutation(record: RefuteRecord) -> Iterator[RenderableType]:
    """Show the counterexample or else the tightest game, and what the search tried."""
    name = record.learner
    if found := record.counterexample:
        yield Text(plain(f"Refuted: the bound of {name} is false."), "bold red")
        yield Text(f"\nIt fails in {_setting(record, found)}, as a fresh match confirmed:")
        yield from _game(record, found)
    elif found := record.tightest:
        yield Text(plain(f"Not refuted: no game that was tried broke the bound of {name}."), "bold")
        yield Text("That is no proof. A longer, larger or stranger game may break it.")
        share = ""
        if record.tightness is not None:
            share = f" reaches {_percent(record.tightness)} of it,"
        yield Text(f"\nThe tightest game{share} in {_setting(record, found)}:")
        yield from _game(record, found)
    elif record.tried.games:
        yield Text(plain(f"Not tested: the bound of {name} was void in every game."), "bold")
    if record.tried.games:
        yield Text(plain(f"\n{_tried(record.tried, record.unit)}"), "dim")
    if record.error:
        where = "in some games, which were left out" if record.tried.games else "in every game"
        yield Text(plain(f"\nThe learner failed {where} ({record.status}).\n{record.error}"), "red")


def inequality(record: RefuteRecord, found: GameFound) -> str:
    """Return both sides of the claim, such as "expected regret 3.46 > bound 3.39"."""
    value = found.checked
    if not record.refuted and isclose(value, found.bound):
        value = found.bound
    checked, bound = told_apart(value, found.bound)
    sign = "≤" if value <= found.bound else "≈"
    if record.refuted:
        sign = ">"
    what = f"{'mean ' if record.on_average else ''}{spoken(record.bound_on or '')}"
    when = f", after round {found.checked_after:,}" if found.checked_after else ""
    return f"{what} {checked} {sign} bound {bound}{when}"


def check_save_path(path: str | os.PathLike[str], in_use: Iterable[Any] = ()) -> None:
    """Refuse a path for `--save` that cannot be written, before the search starts."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise UsageError(
            f"{path}: end the name in .toml for a script, .csv for the moves, or .tex for a table"
        )
    if Path(path).suffix.lower() == ".tex":
        check_latex_path(path, in_use)
    else:
        check_writable(path, in_use)


def save_game(outcome: RefuteOutcome, path: str | os.PathLike[str]) -> None:
    """Write the counterexample, or else the tightest game, in the form that the suffix names."""
    check_save_path(path)
    record, candidate = outcome.record, outcome.candidate
    found = record.counterexample or record.tightest
    if candidate is None or found is None:
        raise UsageError(f"there is nothing to save: {record.error or 'every game was void'}")
    match Path(path).suffix.lower():
        case ".toml":
            with replacing(path) as draft:
                draft.write_text(script_of(candidate), encoding="utf-8")
        case ".csv":
            columns = game_columns(candidate, as_data=True)
            write_csv(path, list(columns), zip(*columns.values(), strict=True))
        case _:
            header, rows = short_table(found.moves)
            kind = "A counterexample to" if record.refuted else "The tightest game found for"
            notes = [f"{kind} the bound of {record.learner}: {_setting(record, found)}."]
            notes.append(found.explanation or "")
            sides = inequality(record, found)
            write_latex([LatexTable(_flush_right(header), rows, notes=notes, footnote=sides)], path)


def _game(record: RefuteRecord, found: GameFound) -> Iterator[RenderableType]:
    header, rows = short_table(found.moves)
    if found.explanation:
        words = f"{found.explanation} One such game went like this:"
        yield Padding(Text(plain(words)), (1, 0, 0, 2), expand=False)
    shown = _fitted([header, *rows])
    yield Padding(table(_flush_right(shown[0]), shown[1:]), (1, 0, 0, 2), expand=False)
    if shown != [header, *rows]:
        yield Text("  The table is cut short; --save writes all of it.", "dim")
    yield Text(f"\n  {inequality(record, found)}", "bold")


def _fitted(rows: list[list[str]]) -> list[list[str]]:
    """Leave out the middle rows and columns of a table that would not fit on a screen."""
    if len(rows) > MOST_ROWS + 1:
        rows = [*rows[: MOST_ROWS - 8], ["⋮"] * len(rows[0]), *rows[-8:]]
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    kept = len(widths) - 1
    while kept > 1 and sum(widths[:kept]) + widths[-1] > WIDTH - 5:
        kept -= 1
    return rows if kept == len(widths) - 1 else [[*row[:kept], "…", row[-1]] for row in rows]


def _flush_right(header: list[str]) -> list[str]:
    return [header[0], *(f">{name}" for name in header[1:])]


def _setting(record: RefuteRecord, found: GameFound) -> str:
    one = SINGULARS.get(record.unit, record.unit.removesuffix("s"))
    size = counted(found.size, one, record.unit)
    return f"{counted(found.rounds, 'round')} of {record.game} with {size}"


def _percent(ratio: float) -> str:
    """Round down, so that only a game that meets the bound reads 100%."""
    return f"{(1_000 * ratio + 1e-6) // 1 / 10:g}%"


def _tried(tried: Tried, unit: str) -> str:
    def span(values: tuple[int, ...]) -> str:
        return f"{values[0]:,}" if len(values) == 1 else f"{values[0]:,} to {values[-1]:,}"

    text = (
        f"Tried {counted(tried.games, 'game')} (rounds: {span(tried.rounds)}; "
        f"{unit}: {span(tried.sizes)})."
    )
    if tried.void:
        cause = f", because {tried.void_because}" if tried.void_because else ""
        text += f" {tried.void:,} of them {'was' if tried.void == 1 else 'were'} void{cause}."
    if tried.cut_short:
        text += " The learner was too slow for a whole search; --effort deep allows more time."
    return text
