"""A match or a tournament over time."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np

from arena.referee.curves import Curves
from arena.report.canvas import (
    BESIDE,
    FAINT,
    INK,
    PENS,
    Entry,
    Pen,
    banded,
    below,
    canvas,
    check_plot_path,
    legend,
    save_plot,
    say,
)
from arena.report.lesson import terms
from arena.report.text import figure
from arena.report.traces import (
    COLOURS,
    Trace,
    bound_of,
    extent,
    featured,
    measure_of,
    shows_half,
    trace_of,
    worst_traces,
)
from arena.report.wording import brief, printable, setting, spoken
from arena.results.records import Division, MatchRecord, Played, Results
from arena.rules.games import GAMES

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["check_plot_path", "plot_match", "plot_tournament", "save_plot"]

LIMIT: Pen = {"color": COLOURS[1], "linestyle": "--", "linewidth": 1.5}


def plot_match(played: Played) -> "Figure":
    """Regret with its band and bound; the learner's loss and its rivals'; regret per round."""
    record, curves, trace = played.record, played.curves, trace_of(played)
    compared = curves is not None and curves.compared
    with canvas(13 if compared else 9.5, 5.4 if trace else 2.5) as sheet:
        names = f"{printable(record.learner, 40)} against {printable(record.adversary, 40)}"
        sheet.suptitle(f"{names}\n{setting(record)}", x=0.008, ha="left", fontsize=13)
        if trace is None or curves is None:
            say(sheet.subplots(), f"Nothing to draw. {record.error or ''}")
            return sheet
        panels = sheet.subplots(1, 2 + compared)
        realizable = played.replays[0].rules.realizable if played.replays else not record.best_loss
        _total(panels[0], trace, curves, shows_half(record.game, realizable))
        if compared:
            _losses(panels[1], record, curves)
        _average(panels[-1], trace)
        for axes in panels:
            _rounds_axis(axes, trace.rounds[-1])
    return sheet


def plot_tournament(results: Results) -> "Figure":
    """For each division, every learner's worst match."""
    divisions = list(zip(results.divisions, results.played, strict=True))
    heights = [max(4.2, 1.4 + 0.215 * min(len(d.learners), len(PENS))) for d, _ in divisions]
    with canvas(12, sum(heights) + 0.4) as sheet:
        if results.title:
            sheet.suptitle(printable(results.title, 100), x=0.008, ha="left", fontsize=14)
        panels = sheet.subplots(len(divisions) or 1, squeeze=False, height_ratios=heights or None)
        for axes, (division, played) in zip(panels[:, 0], divisions, strict=False):
            _division(axes, division, worst_traces(division, played))
    return sheet


def _total(axes: "Axes", trace: Trace, curves: Curves, half: bool) -> None:
    record, measure = trace.record, measure_of(trace.record.game)
    line = banded(axes, trace.rounds, trace.values, trace.margin, PENS[0])
    band = ", with its 95% band" * bool(trace.margin.max() > 1e-6 * np.abs(trace.values).max())
    entries = [(line, f"{measure}: {figure(trace.last)}{band}")]
    traces = [trace]
    if other := _limited_regret(record, curves):
        traces.append(other)
        label = f"{spoken(record.bound_on or '')}: {figure(other.last)}"
        entries.append((axes.plot(other.rounds, other.values, **PENS[2])[0], label))
    _vertical_axis(axes, *extent(traces))
    if (bound := traces[-1].bound) is not None:
        entries.append(_limit(axes, record, bound))
    if half:
        entries += _half(axes, trace.rounds[-1])
    legend(axes, entries, **below(axes))
    axes.set_title(measure.capitalize())


def _limited_regret(record: MatchRecord, curves: Curves) -> Trace | None:
    """The kind of regret that the bound is about, when that is not the match's own."""
    if bound_of(record, "regret") is not None or record.verdict == "void":
        return None
    arms, best = curves.expert_losses, curves.best_loss
    if record.bound_on == "sampled_regret" and best is not None:
        values = curves.loss - best
    elif record.bound_on == "pseudo_regret" and arms is not None:
        values = curves.expected_loss - arms[arms[:, -1].argmin()]
    else:
        return None
    rounds, values = np.append(0.0, curves.rounds), np.append(0.0, values)
    return Trace(record, rounds, values, 0 * values, record.bound)


def _losses(axes: "Axes", record: MatchRecord, curves: Curves) -> None:
    on_sample = record.bound_on in ("loss", "mistakes") and record.verdict != "void"
    key = "loss" if record.sees == "draw" or on_sample else "expected_loss"

    def draw(values: Any, label: str, **pen: Any) -> Entry:
        line = axes.plot(np.append(0, curves.rounds), np.append(0, values), **pen)[0]
        return line, f"{label}: {figure(values[-1])}"

    entries = [draw(getattr(curves, key), printable(record.learner, 24), color=INK, zorder=3)]
    rivals, unit = curves.expert_losses, GAMES[record.game].unit
    if rivals is None:
        entries.append(draw(curves.best_loss, "best in hindsight", **PENS[2]))
    elif len(rivals) < len(COLOURS):
        one = "hypothesis" if unit == "hypotheses" else unit.removesuffix("s")
        entries += [
            draw(r, f"{one} {i}", linewidth=1.4, **PENS[i + 1]) for i, r in enumerate(rivals)
        ]
    else:
        lines = [draw(rival, "", color=FAINT, linewidth=0.7)[0] for rival in rivals]
        best = draw(rivals[rivals[:, -1].argmin()], "the best", **PENS[2])
        entries += [(lines[0], f"{len(rivals)} {unit}"), best]
    _vertical_axis(axes, 0, max(axes.dataLim.ymax, 1e-9))
    bound = bound_of(record, key)
    if bound is not None and bound_of(record, "regret") is None:
        if bound <= 4 * axes.dataLim.ymax:
            _vertical_axis(axes, 0, max(axes.dataLim.ymax, bound))
        entries.append(_limit(axes, record, bound))
    legend(axes, entries, ncols=ceil(len(entries) / 5), **below(axes))
    sampled = key == "loss" or not GAMES[record.game].randomized
    axes.set_title("Total loss" if sampled else "Total expected loss")


def _average(axes: "Axes", trace: Trace) -> None:
    rounds = trace.rounds[1:]
    line = banded(axes, rounds, trace.values[1:] / rounds, trace.margin[1:] / rounds, PENS[0])
    axes.axhline(0, color=FAINT, linewidth=0.8)
    measure = measure_of(trace.record.game)
    legend(axes, [(line, f"{measure} / T: {brief(trace.last / rounds[-1])}")], **below(axes))
    axes.set_title(f"{measure.capitalize()} per round")


def _division(axes: "Axes", division: Division, traces: Sequence[Trace]) -> None:
    axes.set_title(f"{printable(division.name, 40)}  ({printable(terms(division), 90)})")
    if not traces:
        say(axes, "Nothing to draw: no learner finished its matches.")
        return
    named = featured(traces, len(PENS))
    low, high = extent(traces)
    entries: list[Entry] = []
    for trace, pen in zip(named, PENS, strict=False):
        line = banded(
            axes, trace.rounds, trace.values, trace.margin, pen, 0.18 if len(named) < 9 else 0.07
        )
        label = f"{printable(trace.record.learner, 30)}  {figure(trace.last)}"
        if trace.bound is not None:
            label += f"  (bound {figure(trace.bound)})"
            if low <= trace.bound <= high:
                axes.plot(trace.rounds[-1], trace.bound, "<", color=pen["color"], clip_on=False)
        entries.append((line, label))
    if rest := [trace for trace in traces if trace not in named]:
        faint: Pen = {"color": "#c5cad3", "linewidth": 0.7, "zorder": 1}
        lines = [axes.plot(trace.rounds, trace.values, **faint)[0] for trace in rest]
        entries.append((lines[0], f"{len(rest)} more"))
    if any(trace.bound is not None and low <= trace.bound <= high for trace in named):
        entries.append((axes.plot([], [], "<", color=FAINT)[0], "a learner's bound"))
    last = max(trace.rounds[-1] for trace in traces)
    if shows_half(division.game, division.realizable):
        entries += _half(axes, last)
    _vertical_axis(axes, low, high)
    _rounds_axis(axes, last)
    axes.set_ylabel(f"{measure_of(division.game)} in the worst match")
    legend(axes, entries, labelspacing=0.25, handlelength=2.6, **BESIDE)


def _half(axes: "Axes", rounds: float) -> list[Entry]:
    line = axes.plot([0, rounds], [0, rounds / 2], color=INK, linestyle=":", linewidth=1.3)[0]
    return [(line, "T/2")]


def _limit(axes: "Axes", record: MatchRecord, bound: float) -> Entry:
    above = ", off the chart" * bool(bound > axes.get_ylim()[1])
    label = f"bound on final {spoken(record.bound_on or '')}: {figure(bound)}{above}"
    return axes.axhline(bound, **LIMIT), label


def _vertical_axis(axes: "Axes", low: float, high: float) -> None:
    space = 0.05 * (high - low)
    axes.set_ylim(low - space, high + space)


def _rounds_axis(axes: "Axes", rounds: float) -> None:
    axes.set(xlim=(0, rounds), xlabel="round")
    axes.locator_params(axis="x", integer=True, nbins=5)
    axes.xaxis.set_major_formatter(lambda value, _: brief(value))
