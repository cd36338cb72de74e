"""Prepares a match or a tournament for a paper: a figure one column wide, and LaTeX tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from arena.report.bounds import comparison, verdict_word
from arena.report.latex import LatexTable, aligned, with_margins
from arena.report.lesson import is_lower_bound, measures, terms
from arena.report.plots.canvas import PAPER_PENS, Entry, banded, column_canvas, column_legend
from arena.report.traces import Trace, extent, featured, trace_of, worst_traces
from arena.report.wording import brief, printable
from arena.results.records import Division, PlayedMatch, Results
from arena.rules.errors import UsageError
from arena.rules.matrices import Orbit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def match_for_paper(played: PlayedMatch) -> "Figure":
    """Plot the figure that ranks, with its band and its bound. Self-play plots the duality gap."""
    if played.orbit:
        return _duality_gap(played.orbit)
    if (trace := trace_of(played)) is None:
        raise UsageError(f"there is nothing to plot: {played.record.error}")
    with column_canvas() as sheet:
        axes = sheet.subplots()
        entries = _lines(axes, [trace], played.traits.word(played.traits.ranked_by))
        if trace.bound is not None and trace.bound <= axes.get_ylim()[1]:
            line = axes.axhline(trace.bound, **PAPER_PENS[1], linewidth=0.8)
            after = played.record.checked_after or trace.rounds[-1]
            entries.append((line, f"bound at round {brief(after)}"))
        column_legend(axes, entries)
    return sheet


def tournament_for_paper(results: Results) -> "Figure":
    """Plot a panel for each division, with as many learners' worst matches as print tells apart."""
    pairs = zip(results.divisions, results.played, strict=True)
    panels = [(d, traces) for d, played in pairs if (traces := worst_traces(d, played))]
    if not panels:
        raise UsageError("there is nothing to plot: no learner finished its matches")
    with column_canvas(len(panels)) as sheet:
        grid = sheet.subplots(len(panels), squeeze=False)[:, 0]
        for axes, (division, traces) in zip(grid, panels, strict=True):
            named = [trace for trace in traces if trace.record.learner not in division.folded]
            shown = featured(named or traces, len(PAPER_PENS))
            label = f"worst {division.traits.word(division.traits.ranked_by)}"
            if len(panels) > 1:
                label += f" ({printable(division.name, 18)})"
            entries = _lines(axes, shown, label)
            if rest := [trace for trace in traces if trace not in shown]:
                faint = [axes.plot(t.rounds, t.values, c="0.8", lw=0.4, zorder=1)[0] for t in rest]
                entries.append((faint[0], f"{len(rest)} more"))
                _frame(axes, traces)
            column_legend(axes, entries)
    return sheet


def leaderboards_for_latex(results: Results) -> list[LatexTable]:
    """Return a table for each division, with a row for every learner."""
    several = len(results.divisions) > 1
    return [_leaderboard(division, several, results.command) for division in results.divisions]


def _leaderboard(division: Division, titled: bool, command: str) -> LatexTable:
    rows, traits = division.learners, division.traits
    columns = {">Rank": [str(row.rank) for row in rows], "Learner": [row.name for row in rows]}
    for measure in measures(division):
        values = [getattr(row, f"worst_{measure}") for row in rows]
        spans = [row.worst_regret_ci95 for row in rows]
        cells = with_margins(values, spans) if measure == "regret" else aligned(values)
        columns[f">Worst {traits.word(measure)}"] = [
            f"≥ {cell}" if value is not None and is_lower_bound(division, row, measure) else cell
            for row, value, cell in zip(rows, values, cells, strict=True)
        ]
    columns["Forced by"] = [row.worst_adversary or "–" for row in rows]
    if any(row.bound_on for row in rows):
        columns["Bound"] = [comparison(row, traits) for row in rows]
    if any(row.bound_on or row.status != "ok" for row in rows):
        columns["Verdict"] = [verdict_word(r) if r.status == "ok" else r.status for r in rows]
    key = "A margin is half the 95% interval. A figure with a sign before it is a lower bound."
    return LatexTable(
        list(columns),
        list(zip(*columns.values(), strict=True)),
        title=division.name if titled else "",
        notes=[command, terms(division), key],
    )


def _lines(axes: "Axes", traces: Sequence[Trace], label: str) -> list[Entry]:
    entries = [
        (banded(axes, trace.rounds, trace.values, trace.margin, pen), trace.record.learner)
        for trace, pen in zip(traces, PAPER_PENS, strict=False)
    ]
    axes.set(xlabel="round", ylabel=label)
    axes.locator_params(axis="x", integer=True, nbins=5)
    axes.xaxis.set_major_formatter(lambda value, _: brief(value))
    _frame(axes, traces)
    return entries


def _frame(axes: "Axes", traces: Sequence[Trace]) -> None:
    low, high = extent(traces)
    space = 0.05 * (high - low)
    axes.set(xlim=(0, max(trace.rounds[-1] for trace in traces)), ylim=(low - space, high + space))


def _duality_gap(orbit: Orbit) -> "Figure":
    lines = {"average strategies": orbit.average, "latest strategies": orbit.latest}
    with column_canvas() as sheet:
        axes = sheet.subplots()
        entries = [
            (axes.plot(orbit.rounds, orbit.gaps(strategies), **pen)[0], label)
            for (label, strategies), pen in zip(lines.items(), PAPER_PENS, strict=False)
        ]
        axes.set(xlim=(0, orbit.rounds[-1]), ylim=(0, None), xlabel="round", ylabel="duality gap")
        column_legend(axes, entries)
    return sheet
