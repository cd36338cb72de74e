"""Writes a sweep as tables for the terminal, for a spreadsheet and for LaTeX."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any

from rich.console import RenderableType, group
from rich.padding import Padding
from rich.text import Text

from arena.lab.sweep.plan import Series, SweepRecord
from arena.players.objects import written
from arena.report.bounds import comparison, verdict_word
from arena.report.latex import LatexTable, aligned, with_margins
from arena.report.spreadsheet import MATCH_HEADER, match_cells, write_csv
from arena.report.terminal import table
from arena.report.text import plain
from arena.report.traces import bound_of
from arena.report.wording import setting
from arena.results.records import MatchRecord, Results
from arena.results.sweeps import Variable
from arena.rules.text import figure
from arena.rules.traits import Traits

GRID_COLUMNS = 4
"""How many series of a grid fit side by side in a terminal."""
VIOLATED = "† The learner's bound was violated."


@group()
def show_sweep(sweep: SweepRecord, traits: Traits) -> Iterator[RenderableType]:
    """Show a table for each learner, or one for a grid, and a sentence on what it means."""
    yield Text(plain(title(sweep)), "bold")
    yield Text(sweep_setting(sweep, traits), "dim")
    if sweep.second:
        yield from _show_grid(sweep)
        return
    for series in sweep.series:
        rows = list(zip(_values(sweep), series.matches, strict=True))
        rows = [("–", series.matches[0])] if sweep.is_baseline(series) else rows
        if len(sweep.series) > 1:
            yield Text("\n" + plain(series.learner), "bold cyan")
        header = [f">{sweep.parameter}", f">{sweep.measure}", ">95% interval", "bound", "verdict"]
        cells = ([value, *_cells(match, sweep.measure, traits)] for value, match in rows)
        yield Padding(table(header, cells), (1, 0, 0, 0), expand=False)
        yield from _forfeits((f"{sweep.parameter} = {value}", match) for value, match in rows)
        if sweep.first.is_horizon:
            yield Text("\n" + _growth_sentence(series, sweep.measure))
        elif finding := _extremes(sweep, [(f"{sweep.parameter} = {v}", m) for v, m in rows]):
            yield Text("\n" + plain(finding))


def write_sweep(sweep: SweepRecord, path: str | PathLike[str]) -> None:
    """Write a CSV row for each match, with the varied values first."""
    rows = list(varied_columns(sweep))
    cells = ([*map(_scalar, own.values()), *match_cells(match)] for own, match in rows)
    write_csv(path, [*rows[0][0], *MATCH_HEADER], cells)


def varied_columns(sweep: SweepRecord) -> Iterator[tuple[dict[str, Any], MatchRecord]]:
    """Yield each match with its varied values, under names that none of the match's own
    keys has.
    """
    first = "value" if sweep.parameter in MATCH_HEADER else sweep.parameter
    for series in sweep.series:
        own = {}
        if sweep.second:
            name = sweep.second.parameter
            clash = name in (first, *MATCH_HEADER)
            own[f"{sweep.second.of}_{name}" if clash else name] = series.at.get(name)
        for value, match in zip(sweep.values, series.matches, strict=True):
            yield {first: value, **own}, match


def sweep_for_latex(sweep: SweepRecord, results: Results) -> LatexTable:
    """Return a table with a column for each series. One or two series also get their bounds."""
    traits = results.divisions[0].traits
    alone = len(sweep.series) == 1
    header, columns = [f">{_heading(sweep.first)}"], [_values(sweep)]
    exponents = ["Exponent"]
    for series in sweep.series:
        name = traits.word(sweep.measure).capitalize() if alone else series_name(sweep, series)
        header.append(f">{name}")
        columns.append(_column(series, sweep.measure))
        exponents.append(_exponent(series))
        bounds = [bound_of(match, sweep.measure) for match in series.matches]
        if len(sweep.series) <= 2 and any(bound is not None for bound in bounds):
            header.append(">Bound")
            columns.append(aligned(bounds))
            exponents.append("")
    key = f"Mean {traits.word(sweep.measure)}; a margin is half the 95% interval."
    return LatexTable(
        header,
        list(zip(*columns, strict=True)),
        notes=[results.command, f"{title(sweep)}: {sweep_setting(sweep, traits)}", key],
        footer=[exponents] if sweep.first.is_horizon else [],
        footnote=VIOLATED if _any_violated(sweep) else "",
    )


def title(sweep: SweepRecord) -> str:
    """Return a title that names the players and what varies."""
    learners = ", ".join(dict.fromkeys(series.learner for series in sweep.series))
    names = (
        ("the adversary's " if variable.of == "adversary" else "") + variable.parameter
        for variable in (sweep.first, sweep.second)
        if variable
    )
    return f"{learners} against {sweep.adversary}, by {' and '.join(names)}"


def sweep_setting(sweep: SweepRecord, traits: Traits) -> str:
    """Describe in one line the rules that do not vary."""
    return setting(sweep.series[0].matches[0], traits, with_rounds=not sweep.first.is_horizon)


def series_name(sweep: SweepRecord, series: Series) -> str:
    """Name a series by what tells it from the others: its learner, its second value, or both."""
    values = [f"{name} = {written(value)}" for name, value in series.at.items()]
    several = any(other.learner != series.learner for other in sweep.series)
    return ", ".join([series.learner, *values] if several or not values else values)


def _show_grid(sweep: SweepRecord) -> Iterator[RenderableType]:
    for start in range(0, len(sweep.series), GRID_COLUMNS):
        part = sweep.series[start : start + GRID_COLUMNS]
        names = (series_name(sweep, series).replace(", ", "\n") for series in part)
        columns = [_values(sweep), *(_column(series, sweep.measure) for series in part)]
        rows: list[Any] = list(zip(*columns, strict=True))
        if sweep.first.is_horizon:
            rows.append([Text(cell, "bold") for cell in ("exponent", *map(_exponent, part))])
        header = [f">{name}" for name in (sweep.parameter, *names)]
        yield Padding(table(header, rows), (1, 0, 0, 0), expand=False)
    yield Text(f"\nEach cell is the mean {sweep.measure}, ± half its 95% interval.", "dim")
    if _any_violated(sweep):
        yield Text(VIOLATED, "bold red")
    points = [
        (f"{sweep.parameter} = {value}, {series_name(sweep, series)}", match)
        for series in sweep.series
        for value, match in zip(_values(sweep), series.matches, strict=True)
    ]
    yield from _forfeits(points)
    if not sweep.first.is_horizon and (finding := _extremes(sweep, points)):
        yield Text(plain(finding))


def _forfeits(points: Iterable[tuple[str, MatchRecord]]) -> Iterator[RenderableType]:
    for place, match in points:
        if match.at_fault:
            who = f"At {place}, the {match.at_fault} forfeits: "
            yield Text.assemble((plain(who), "red"), plain(match.error or ""))


def _column(series: Series, measure: str) -> list[str]:
    values = [getattr(match, measure) for match in series.matches]
    cells = with_margins(values, [getattr(match, f"{measure}_ci95") for match in series.matches])
    return [
        match.status if match.at_fault else _marked(cell, match)
        for match, cell in zip(series.matches, cells, strict=True)
    ]


def _marked(cell: str, match: MatchRecord) -> str:
    return f"† {cell}" if match.verdict == "violated" else cell


def _cells(match: MatchRecord, measure: str, traits: Traits) -> list[str]:
    low, high = map(figure, getattr(match, f"{measure}_ci95") or (0, 0))
    return [
        figure(getattr(match, measure)),
        f"{low} to {high}" if low != high else "–",
        comparison(match, traits),
        match.status if match.at_fault else verdict_word(match),
    ]


def _exponent(series: Series) -> str:
    if series.flat_from is not None:
        return "flat"
    if series.growth_exponent is None:
        return "–"
    low, high = series.growth_exponent_ci95 or (0, 0)
    margin = f" ± {(high - low) / 2:.2f}" if series.growth_exponent_ci95 else ""
    return f"{series.growth_exponent:z.2f}{margin}"


def _growth_sentence(series: Series, measure: str) -> str:
    if series.flat_from is not None:
        return f"Flat: no growth in {measure} shows from {series.flat_from:,} rounds on."
    if series.growth_exponent is None:
        return (
            f"No growth exponent: that takes a positive {measure} at the longest horizon "
            "and at one other."
        )
    doubt = "with no interval from only two horizons"
    if span := series.growth_exponent_ci95:
        doubt = f"95% interval {span[0]:z.2f} to {span[1]:z.2f}"
    scale = "0.5 is the square root, 1 is linear"
    return f"Growth exponent {series.growth_exponent:z.2f}, {doubt} ({scale})."


def _extremes(sweep: SweepRecord, points: list[tuple[str, MatchRecord]]) -> str | None:
    """Say where the measure is lowest and highest, or return None if fewer than two
    matches ended.
    """
    scores = [(getattr(m, sweep.measure), place, m) for place, m in points if m.status == "ok"]
    if len(scores) < 2:
        return None
    least, best, first = min(scores, key=lambda score: score[0])
    most, worst, last = max(scores, key=lambda score: score[0])
    if figure(least) == figure(most):
        return f"The same {sweep.measure} at every value."
    low, high = (getattr(match, f"{sweep.measure}_ci95") for match in (first, last))
    doubt = ", but their intervals overlap" if low and high and low[1] >= high[0] else ""
    return f"Lowest at {best} ({figure(least)}), highest at {worst} ({figure(most)}){doubt}."


def _any_violated(sweep: SweepRecord) -> bool:
    return any(match.verdict == "violated" for series in sweep.series for match in series.matches)


def _heading(variable: Variable) -> str:
    return variable.parameter.capitalize() if variable.of == "rules" else variable.parameter


def _values(sweep: SweepRecord) -> list[str]:
    return [f"{v:,}" if sweep.of == "rules" else str(written(v)) for v in sweep.values]


def _scalar(value: Any) -> Any:
    return written(value) if isinstance(value, list | tuple) else value
