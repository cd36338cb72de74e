"""Plots how a match or a tournament went, round by round."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np

from arena.referee.curves import Curves
from arena.report.lesson import terms
from arena.report.paper import match_for_paper, tournament_for_paper
from arena.report.plots.canvas import (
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
from arena.report.plots.orbits import draw_orbit
from arena.report.traces import (
    COLOURS,
    Trace,
    bound_of,
    extent,
    featured,
    shows_half,
    trace_of,
    worst_traces,
)
from arena.report.wording import brief, printable, setting, spoken
from arena.results.records import Division, MatchRecord, PlayedMatch, Results
from arena.rules.arrays import Floats, Ints
from arena.rules.text import figure
from arena.rules.traits import Traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["check_plot_path", "plot_match", "plot_tournament", "save_plot"]

LIMIT: Pen = {"color": COLOURS[1], "linestyle": "--", "linewidth": 1.5}


def plot_match(played: PlayedMatch, paper: bool = False) -> "Figure":
    """Plot a match's regret with its bound, the learner's and comparators' losses, and the rate.

    With `paper`, only the first of these is drawn, one column wide.
    """
    if paper:
        return match_for_paper(played)
    record, curves, trace = played.record, played.curves, trace_of(played)
    if played.orbit:
        with canvas(11, 6) as sheet:
            _title(sheet, played)
            draw_orbit(sheet, played.orbit)
        return sheet
    traits, compared = played.traits, curves is not None and curves.compared
    with canvas(13 if compared else 9.5, 5.4 if trace else 2.5) as sheet:
        _title(sheet, played)
        if trace is None or curves is None:
            say(sheet.subplots(), f"Nothing to draw. {record.error or ''}")
            return sheet
        panels = sheet.subplots(1, 2 + compared)
        realizable = played.replays[0].rules.realizable if played.replays else not record.best_loss
        _total(panels[0], trace, curves, traits, realizable)
        if compared:
            (_growth if traits.growth else _losses)(panels[1], record, curves, traits)
        for axes in panels:
            _rounds_axis(axes, trace.rounds[-1])
        if curves.pseudo_regret is None:
            _average(panels[-1], trace, traits.word(traits.ranked_by))
        else:
            _against_log(panels[-1], record, curves.rounds, curves.pseudo_regret)
    return sheet


def plot_tournament(results: Results, paper: bool = False) -> "Figure":
    """Plot every learner's worst match, in a panel for each division."""
    if paper:
        return tournament_for_paper(results)
    divisions = list(zip(results.divisions, results.played, strict=True))
    heights = [max(4.2, 1.4 + 0.215 * min(len(d.learners), len(PENS))) for d, _ in divisions]
    with canvas(12, sum(heights) + 0.4) as sheet:
        if results.title:
            sheet.suptitle(printable(results.title, 100), x=0.008, ha="left", fontsize=14)
        panels = sheet.subplots(len(divisions) or 1, squeeze=False, height_ratios=heights or None)
        for axes, (division, played) in zip(panels[:, 0], divisions, strict=False):
            _division(axes, division, worst_traces(division, played))
    return sheet


def _title(sheet: "Figure", played: PlayedMatch) -> None:
    record = played.record
    names = f"{printable(record.learner, 40)} against {printable(record.adversary, 40)}"
    sheet.suptitle(f"{names}\n{setting(record, played.traits)}", x=0.008, ha="left", fontsize=13)


def _total(axes: "Axes", trace: Trace, curves: Curves, traits: Traits, realizable: bool) -> None:
    """Draw the figure that ranks, with its band, its bound and the line T/2."""
    record, measure = trace.record, traits.word(traits.ranked_by)
    line = banded(axes, trace.rounds, trace.values, trace.margin, PENS[0])
    visible = trace.margin.max() > 1e-6 * np.abs(trace.values).max()
    band = ", with its 95% band" if visible else ""
    entries = [(line, f"{measure}: {figure(trace.last)}{band}")]
    traces = [trace]
    if other := _limited_regret(record, curves):
        traces.append(other)
        label = f"{spoken(record.bound_on or '')}: {figure(other.last)}"
        entries.append((axes.plot(other.rounds, other.values, **PENS[2])[0], label))
    _vertical_axis(axes, *extent(traces))
    if (bound := traces[-1].bound) is not None:
        entries.append(_limit(axes, record, bound))
    if shows_half(traits, realizable):
        entries += _half(axes, trace.rounds[-1])
    legend(axes, entries, **below(axes))
    axes.set_title(measure.capitalize())


def _limited_regret(record: MatchRecord, curves: Curves) -> Trace | None:
    """Return the curve of the regret that the bound is about, if it is not the match's own kind."""
    if bound_of(record, "regret") is not None or record.verdict == "void":
        return None
    arms, best = curves.expert_losses, curves.best_loss
    if record.bound_on == "sampled_regret" and best is not None:
        values = curves.loss - best
    elif record.bound_on == "pseudo_regret" and curves.pseudo_regret is not None:
        values = curves.pseudo_regret
    elif record.bound_on == "pseudo_regret" and arms is not None:
        values = curves.expected_loss - arms[arms[:, -1].argmin()]
    else:
        return None
    rounds, values = np.append(0.0, curves.rounds), np.append(0.0, values)
    return Trace(record, rounds, values, 0 * values, record.bound)


def _losses(axes: "Axes", record: MatchRecord, curves: Curves, traits: Traits) -> None:
    """Draw the learner's total loss beside those of the choices that it is compared with."""
    on_sample = record.bound_on in ("loss", "mistakes") and record.verdict != "void"
    key = "loss" if record.sees == "draw" or on_sample else "expected_loss"

    def draw(values: Any, label: str, **pen: Any) -> Entry:
        line = axes.plot(np.append(0, curves.rounds), np.append(0, values), **pen)[0]
        return line, f"{label}: {figure(values[-1])}"

    entries = [draw(getattr(curves, key), _short(record.learner), color=INK, zorder=3)]
    others, unit = curves.expert_losses, traits.unit
    if others is None:
        entries.append(draw(curves.best_loss, "best in hindsight", **PENS[2]))
    elif len(others) < len(COLOURS):
        one = "hypothesis" if unit == "hypotheses" else unit.removesuffix("s")
        names = curves.names or [f"{one} {i}" for i in range(len(others))]
        for name, losses, pen in zip(names, others, PENS[1:], strict=False):
            entries.append(draw(losses, printable(name, 24), linewidth=1.4, **pen))
    else:
        lines = [draw(losses, "", color=FAINT, linewidth=0.7)[0] for losses in others]
        best = draw(others[others[:, -1].argmin()], "the best", **PENS[2])
        entries += [(lines[0], f"{len(others)} {unit}"), best]
    floor = min(0, axes.dataLim.ymin)
    _vertical_axis(axes, floor, max(axes.dataLim.ymax, 1e-9))
    bound = bound_of(record, key)
    if bound is not None and bound_of(record, "regret") is None:
        if bound <= 4 * axes.dataLim.ymax:
            _vertical_axis(axes, floor, max(axes.dataLim.ymax, bound))
        entries.append(_limit(axes, record, bound))
    legend(axes, entries, ncols=ceil(len(entries) / 5), **below(axes))
    sampled = key == "loss" or not traits.randomized
    axes.set_title("Total loss" if sampled else "Total expected loss")


def _growth(axes: "Axes", record: MatchRecord, curves: Curves, traits: Traits) -> None:
    """Draw exp(−loss), such as a portfolio's wealth, in a game whose losses are logarithms."""
    entries = []
    lines = {"best in hindsight": curves.best_loss, _short(record.learner): curves.loss}
    for (label, loss), pen in zip(lines.items(), (PENS[2], {"color": INK}), strict=False):
        if loss is not None:
            grown = np.exp(-np.append(0, loss).clip(-300, 300))
            line = axes.semilogy(np.append(0, curves.rounds), grown, linewidth=1.5, **pen)[0]
            entries.append((line, f"{label}: {brief(grown[-1])}"))
    low, high = axes.get_ylim()
    if high < 20 * low:  # There are too few powers of ten to mark.
        axes.set_yscale("linear")
    axes.yaxis.set_major_formatter(lambda value, _: brief(value))
    axes.yaxis.set_minor_formatter("")
    legend(axes, entries[::-1], **below(axes))
    mean = " (geometric mean)" if record.repeat > 1 else ""
    axes.set_title(f"{str(traits.growth).capitalize()}, starting from 1{mean}")


def _against_log(axes: "Axes", record: MatchRecord, rounds: Ints, values: Floats) -> None:
    """Draw pseudo-regret on an axis where regret that grows like ln T is a straight line."""
    entries = [(axes.semilogx(rounds, values, **PENS[2])[0], "pseudo-regret")]
    if slope := record.figures.get("lai_robbins"):
        line = axes.semilogx(rounds, slope * np.log(rounds), **LIMIT)[0]
        entries.append((line, f"Lai and Robbins: {brief(slope)} ln T, a floor only as T → ∞"))
    axes.set(xlim=(rounds[0], max(rounds[-1], rounds[0] + 1)), xlabel="round, on a log scale")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_formatter(lambda value, _: brief(value))
    axes.xaxis.set_minor_formatter("")
    legend(axes, entries, **below(axes))
    axes.set_title("Pseudo-regret against ln T")


def _average(axes: "Axes", trace: Trace, measure: str) -> None:
    rounds = trace.rounds[1:]
    line = banded(axes, rounds, trace.values[1:] / rounds, trace.margin[1:] / rounds, PENS[0])
    axes.axhline(0, color=FAINT, linewidth=0.8)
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
    if shows_half(division.traits, division.realizable):
        entries += _half(axes, last)
    _vertical_axis(axes, low, high)
    _rounds_axis(axes, last)
    axes.set_ylabel(f"{division.traits.word(division.traits.ranked_by)} in the worst match")
    legend(axes, entries, labelspacing=0.25, handlelength=2.6, **BESIDE)


def _short(name: str) -> str:
    """Shorten a name for a legend. The title has the whole name, so long parameters can go."""
    return printable(name if len(name) <= 24 else name.partition(":")[0], 24)


def _half(axes: "Axes", rounds: float) -> list[Entry]:
    line = axes.plot([0, rounds], [0, rounds / 2], color=INK, linestyle=":", linewidth=1.3)[0]
    return [(line, "T/2")]


def _limit(axes: "Axes", record: MatchRecord, bound: float) -> Entry:
    above = ", off the chart" if bound > axes.get_ylim()[1] else ""
    label = f"bound on final {spoken(record.bound_on or '')}: {figure(bound)}{above}"
    return axes.axhline(bound, **LIMIT), label


def _vertical_axis(axes: "Axes", low: float, high: float) -> None:
    space = 0.05 * (high - low)
    axes.set_ylim(low - space, high + space)


def _rounds_axis(axes: "Axes", rounds: float) -> None:
    axes.set(xlim=(0, rounds), xlabel="round")
    axes.locator_params(axis="x", integer=True, nbins=5)
    axes.xaxis.set_major_formatter(lambda value, _: brief(value))
