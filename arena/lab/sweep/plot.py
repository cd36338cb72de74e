"""Plots a sweep, with a line for each series."""

from typing import TYPE_CHECKING, Any

import numpy as np

from arena.lab.sweep.plan import Series, SweepRecord
from arena.lab.sweep.report import series_name, sweep_setting, title
from arena.players.objects import written
from arena.report.plots.canvas import (
    FAINT,
    PAPER_PENS,
    PENS,
    Entry,
    banded,
    below,
    canvas,
    column_canvas,
    column_legend,
    legend,
)
from arena.report.traces import HEADROOM, bound_of
from arena.report.wording import brief, printable
from arena.rules.arrays import Floats
from arena.rules.traits import Traits

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

WIDE = 20
"""Values that span more than this factor get a logarithmic axis; scores, its square."""
MARKERS = "os^vDPX*<"


def plot_sweep(sweep: SweepRecord, traits: Traits, paper: bool = False) -> "Figure":
    """Plot the measure against the first variable, with 95% bands and the bounds that are near."""
    word = traits.word(sweep.measure)
    with column_canvas() if paper else canvas(8.5, 5.2 + 0.22 * len(sweep.series)) as sheet:
        axes = sheet.subplots()
        entries = _draw(axes, sweep, paper)
        if paper:
            axes.set(xlabel=sweep.parameter, ylabel=word)
            column_legend(axes, entries)
        else:
            axes.set_title(f"{printable(title(sweep), 80)}\n{sweep_setting(sweep, traits)}")
            axes.set(xlabel=sweep.parameter, ylabel=f"{word}, with its 95% band")
            legend(axes, entries, **below(axes))
    return sheet


def _draw(axes: "Axes", sweep: SweepRecord, paper: bool) -> list[Entry]:
    numeric = all(type(value) in (int, float) for value in sweep.values)
    x = np.array(sweep.values if numeric else range(len(sweep.values)), dtype=float)
    order = x.argsort()
    scores = [_scores(series, sweep.measure)[:, order] for series in sweep.series]
    x, finished = x[order], np.concatenate([y[~np.isnan(y)] for y, _, _ in scores])
    horizon = sweep.first.is_horizon
    if not numeric:
        axes.set_xticks(x, [printable(str(written(value)), 20) for value in sweep.values])
    elif x[0] > 0 and (horizon or x[-1] > WIDE * x[0]):
        _logarithmic(axes, "x", x)
    elif sweep.of == "rules":
        axes.locator_params(axis="x", integer=True)
    positive = len(finished) > 0 and finished.min() > 1e-9
    if positive and (horizon or finished.max() > WIDE**2 * finished.min()):
        _logarithmic(axes, "y", finished)

    entries: list[Entry] = []
    bounded = []
    thin: dict[str, Any] = {"linestyle": (0, (1, 1.5)), "linewidth": 0.9 if paper else 1.4}
    thin["marker"] = "_" if len(x) == 1 or not numeric else ""
    for place, (series, (y, margin, bound)) in enumerate(zip(sweep.series, scores, strict=True)):
        pen = PENS[place % len(PENS)]
        colour, marker = pen["color"], MARKERS[place % len(MARKERS)] if paper else "o"
        # In print the markers tell the lines apart, which leaves the dotted line to the bounds.
        line = banded(axes, x, y, margin, {"color": colour} if paper else pen)
        if not sweep.is_baseline(series):
            line.set(marker=marker, markersize=3 if paper else 4)
            if not numeric:  # Nothing lies between two words, so no line joins them.
                line.set_linewidth(0)
            if not (paper and numeric):
                axes.errorbar(x, y, margin, fmt="none", color=colour, linewidth=1, capsize=3)
        elif paper:
            line.set_linestyle(PAPER_PENS[1 + place % (len(PAPER_PENS) - 1)]["linestyle"])
        name = printable(series_name(sweep, series), 60)
        entries.append((line, name if paper else name + _growth(series)))
        if (bound <= HEADROOM * np.abs(finished).max(initial=1)).any():
            bounded.append(axes.plot(x, bound, color=colour, **thin)[0])
    if len(bounded) == len(sweep.series) == 1:
        entries.append((bounded[0], "bound"))
    elif bounded:
        entries.append((axes.plot([], [], color=FAINT, **thin)[0], "their bounds"))
    if axes.get_yscale() == "linear" and len(finished):
        _leave_out_far_bounds(axes, scores)
    return entries


def _growth(series: Series) -> str:
    if series.flat_from is not None:
        return f": flat from T = {series.flat_from:,}"
    if series.growth_exponent is None:
        return ""
    span = series.growth_exponent_ci95
    doubt = f" (95% interval {span[0]:z.2f} to {span[1]:z.2f})" if span else ""
    return f": grows as T^{series.growth_exponent:z.2f}{doubt}"


def _leave_out_far_bounds(axes: "Axes", scores: list[Floats]) -> None:
    y, margin, bound = np.concatenate(scores, axis=1)
    low, high = min(0.0, np.nanmin(y - margin)), max(0.0, np.nanmax(y + margin))
    near = bound[bound <= HEADROOM * max(high, 1.0)]
    if len(near):
        # Make room for the lowest of the near bounds, and for the others if they cost little.
        allowed = max(1.5 * high, 1.2 * near.min())
        high = max(high, min(near.max(), allowed))
    space = 0.05 * (high - low) or 1.0
    axes.set_ylim(low - space, high + space)


def _logarithmic(axes: "Axes", name: str, values: Floats) -> None:
    """Make the axis "x" or "y" logarithmic, with plain numbers in place of powers of ten."""
    from matplotlib.ticker import LogLocator, NullFormatter

    axes.set(**{f"{name}scale": "log"})
    axis = getattr(axes, f"{name}axis")
    if values.max() < 300 * values.min():
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(lambda value, _: brief(value))
    axis.set_minor_formatter(NullFormatter())


def _scores(series: Series, measure: str) -> Floats:
    """Return the measure, its margin and its bound as `[3, value]`, with NaN where
    there is none.
    """
    spans = [getattr(match, f"{measure}_ci95") or (0, 0) for match in series.matches]
    scores = [getattr(match, measure) for match in series.matches]
    bounds = [bound_of(match, measure) for match in series.matches]
    return np.array([scores, [(high - low) / 2 for low, high in spans], bounds], dtype=float)
