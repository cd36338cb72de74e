"""A sweep as a table, as CSV and as a plot."""

from collections.abc import Iterator
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from rich.console import RenderableType, group
from rich.padding import Padding
from rich.text import Text

from arena.lab.sweep import Series, SweepRecord
from arena.report.bounds import comparison, verdict_word
from arena.report.canvas import PENS, Entry, banded, below, canvas, legend
from arena.report.spreadsheet import MATCH_HEADER, match_cells, write_csv
from arena.report.terminal import table
from arena.report.text import figure, plain
from arena.report.traces import HEADROOM, bound_of
from arena.report.wording import brief, printable, setting
from arena.results.records import MatchRecord
from arena.rules.arrays import Floats
from arena.rules.games import GAMES
from arena.rules.traits import Traits
from arena.rules.values import Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

WIDE = 20
"""Values that span more than this factor get a logarithmic axis; scores, its square."""


@group()
def show_sweep(sweep: SweepRecord) -> Iterator[RenderableType]:
    yield Text(plain(_title(sweep)), "bold")
    yield Text(_setting(sweep), "dim")
    for place, series in enumerate(sweep.series):
        rows = list(zip(map(_written, sweep.values), series.matches, strict=True))
        rows = [("–", series.matches[0])] if _is_flat(sweep, place) else rows
        if len(sweep.series) > 1:
            yield Text("\n" + plain(series.learner), "bold cyan")
        header = [f">{sweep.parameter}", f">{sweep.measure}", ">95% interval", "bound", "verdict"]
        grid = table(header, ([value, *_cells(match, sweep.measure)] for value, match in rows))
        yield Padding(grid, (1, 0, 0, 0), expand=False)
        for value, match in rows:
            if match.at_fault:
                who = f"At {sweep.parameter} = {value}, the {match.at_fault} forfeits: "
                yield Text.assemble((plain(who), "red"), plain(match.error or ""))
        if not _is_flat(sweep, place) and (finding := _finding(sweep, series)):
            yield Text("\n" + plain(finding))


def write_sweep(sweep: SweepRecord, path: str | PathLike[str]) -> None:
    """A row for each match, with the varied value first."""
    clash = sweep.parameter in MATCH_HEADER
    rows = (
        [value, *match_cells(match)]
        for series in sweep.series
        for value, match in zip(sweep.values, series.matches, strict=True)
    )
    write_csv(path, ["value" if clash else sweep.parameter, *MATCH_HEADER], rows)


def plot_sweep(sweep: SweepRecord) -> "Figure":
    numeric = all(type(value) in (int, float) for value in sweep.values)
    x = np.array(sweep.values if numeric else range(len(sweep.values)), dtype=float)
    order = x.argsort()
    scores = [_scores(series, sweep.measure)[:, order] for series in sweep.series]
    x, finished = x[order], np.concatenate([y[~np.isnan(y)] for y, _, _ in scores])
    with canvas(8.5, 5.2 + 0.4 * len(scores)) as sheet:
        axes = sheet.subplots()
        axes.set_title(f"{printable(_title(sweep), 80)}\n{_setting(sweep)}")
        axes.set(xlabel=sweep.parameter, ylabel=f"{sweep.measure}, with its 95% band")
        if not numeric:
            axes.set_xticks(x, [printable(_written(value), 20) for value in sweep.values])
        elif x[0] > 0 and (_is_horizon(sweep) or x[-1] > WIDE * x[0]):
            _logarithmic(axes, "x", x)
        positive = len(finished) > 0 and finished.min() > 1e-9
        if positive and (_is_horizon(sweep) or finished.max() > WIDE**2 * finished.min()):
            _logarithmic(axes, "y", finished)
        entries: list[Entry] = []
        for place, (series, (y, margin, bound)) in enumerate(
            zip(sweep.series, scores, strict=True)
        ):
            pen, name = PENS[place % len(PENS)], printable(series.learner, 40)
            line = banded(axes, x, y, margin, pen)
            if not _is_flat(sweep, place):
                line.set(marker="o", markersize=4, linewidth=2 * numeric)
                axes.errorbar(x, y, margin, fmt="none", color=pen["color"], linewidth=1, capsize=3)
            growth = series.growth_exponent
            entries.append((line, name if growth is None else f"{name}: grows as T^{growth:.2f}"))
            if (bound <= HEADROOM * np.abs(finished).max(initial=1)).any():
                thin: dict[str, Any] = {"linestyle": "--", "linewidth": 1.2, "marker": "_"}
                entries.append(
                    (axes.plot(x, bound, color=pen["color"], **thin)[0], f"{name}: its bound")
                )
        if axes.get_yscale() == "linear" and len(finished):
            _leave_out_far_bounds(axes, scores)
        legend(axes, entries, **below(axes))
    return sheet


def _leave_out_far_bounds(axes: "Axes", scores: list[Floats]) -> None:
    y, margin, bound = np.concatenate(scores, axis=1)
    low, high = min(0.0, np.nanmin(y - margin)), max(0.0, np.nanmax(y + margin))
    near = bound[bound <= HEADROOM * max(high, 1.0)]
    high = max(min(near.max(initial=high), max(1.5 * high, 1.2 * near.min(initial=np.inf))), high)
    space = 0.05 * (high - low) or 1.0
    axes.set_ylim(low - space, high + space)


def _logarithmic(axes: "Axes", name: str, values: Floats) -> None:
    """With plain numbers as ticks: the usual powers of ten are set as mathematics."""
    from matplotlib.ticker import LogLocator, NullFormatter

    axes.set(**{f"{name}scale": "log"})
    axis = getattr(axes, f"{name}axis")
    if values.max() < 300 * values.min():
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(lambda value, _: brief(value))
    axis.set_minor_formatter(NullFormatter())


def _scores(series: Series, measure: str) -> Floats:
    """The measure, its margin and its bound `[3, value]`; NaN where there is none."""
    spans = [getattr(match, f"{measure}_ci95") or (0, 0) for match in series.matches]
    scores = [getattr(match, measure) for match in series.matches]
    bounds = [bound_of(match, measure) for match in series.matches]
    return np.array([scores, [(high - low) / 2 for low, high in spans], bounds], dtype=float)


def _cells(match: MatchRecord, measure: str) -> list[str]:
    span = getattr(match, f"{measure}_ci95")
    return [
        figure(getattr(match, measure)),
        f"{figure(span[0])} to {figure(span[1])}"
        if span and figure(span[0]) != figure(span[1])
        else "–",
        comparison(match, _traits(match)),
        match.status if match.at_fault else verdict_word(match),
    ]


def _finding(sweep: SweepRecord, series: Series) -> str | None:
    pairs = zip(series.matches, sweep.values, strict=True)
    scores = [(getattr(m, sweep.measure), value, m) for m, value in pairs if m.status == "ok"]
    if len(scores) < 2:
        return None
    if _is_horizon(sweep):
        if series.growth_exponent is None:
            return f"No growth exponent: that takes a positive {sweep.measure} at two horizons."
        return (
            f"Growth exponent {series.growth_exponent:.2f} (0.5 is the square root, 1 is linear)."
        )
    (least, best, first), (most, worst, last) = (f(scores, key=lambda s: s[0]) for f in (min, max))
    low, high = (getattr(match, f"{sweep.measure}_ci95") for match in (first, last))
    doubt = ", but their intervals overlap" if low and high and low[1] >= high[0] else ""
    if figure(least) == figure(most):
        return f"The same {sweep.measure} at every value."
    return (
        f"Lowest at {sweep.parameter} = {_written(best)} ({figure(least)}), "
        f"highest at {_written(worst)} ({figure(most)}){doubt}."
    )


def _title(sweep: SweepRecord) -> str:
    learners = ", ".join(series.learner for series in sweep.series)
    whose = "the adversary's " if sweep.of == "adversary" else ""
    return f"{learners} against {sweep.adversary}, by {whose}{sweep.parameter}"


def _setting(sweep: SweepRecord) -> str:
    match = sweep.series[0].matches[0]
    return setting(match, _traits(match), with_rounds=not _is_horizon(sweep))


def _traits(match: MatchRecord) -> Traits:
    return GAMES[match.game].traits(Rules(match.game, 1, 1))


def _is_horizon(sweep: SweepRecord) -> bool:
    return (sweep.of, sweep.parameter) == ("rules", "rounds")


def _is_flat(sweep: SweepRecord, place: int) -> bool:
    """Whether this learner is only there to compare with, and the same at every value."""
    return sweep.of == "learner" and place > 0


def _written(value: object) -> str:
    return value if isinstance(value, str) else str(value).lower()
