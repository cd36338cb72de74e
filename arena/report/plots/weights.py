"""Plots the learner's weights over the first game of a match."""

from typing import TYPE_CHECKING

import numpy as np

from arena.report.plots.canvas import (
    BESIDE,
    PAPER_PENS,
    PENS,
    canvas,
    column_canvas,
    column_legend,
    legend,
)
from arena.report.traces import COLOURS
from arena.report.wording import brief, printable
from arena.results.records import PlayedMatch
from arena.rules.errors import UsageError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_LINES = len(COLOURS)


def plot_weights(played: PlayedMatch, paper: bool = False) -> "Figure":
    """Draw a line for each weight or, if there are many, for those that are largest on average."""
    record, log = played.record, played.log
    if record.status != "ok":
        raise UsageError(f"there are no weights to plot: {record.error}")
    if log is None or log.weights is None:
        raise UsageError("the weights were not kept; play the match with moves=True")
    if not log.weights.values:
        raise UsageError(
            f"{record.learner} shows no weights; a learner does so by returning "
            '{"weights": vector} from its method `mind`'
        )
    rounds, values, kind = log.weights.rounds, np.array(log.weights.values), log.weights.kind
    count = values.shape[1]
    names = ("the source's", "the target's") if kind == "trust" else log.names
    if names is None or len(names) != count:
        names = None
    shown = np.sort(np.argsort(-np.abs(values).mean(axis=0), kind="stable")[:MOST_LINES])
    point = kind == "move" and not np.allclose(values.sum(axis=1), 1)
    with column_canvas() if paper else canvas(9.5, 4.8) as sheet:
        axes = sheet.subplots()
        marker = "o" if len(rounds) == 1 else ""
        entries = []
        for i, pen in zip(shown, PAPER_PENS if paper else PENS, strict=False):
            [line] = axes.plot(rounds, values[:, i], **pen, marker=marker, linewidth=1.3)
            number = f"weight {i}" if paper else str(i)
            entries.append((line, printable(names[i], 24) if names else number))
        which = f"the {len(shown)} largest\nof {count:,} " if count > len(shown) else ""
        title = "classifier" if kind == "trust" else which + played.traits.unit
        players = f"{printable(record.learner, 40)} against {printable(record.adversary, 40)}"
        if paper:
            column_legend(axes, entries)
        else:
            legend(axes, entries, **BESIDE, title=title, alignment="left")
            axes.set_title(players + (", in the first game" if record.repeat > 1 else ""))
        axes.set(
            xlim=(0, rounds[-1]),
            xlabel="round",
            ylabel="coordinate of the move" if point else "weight",
        )
        axes.locator_params(axis="x", integer=True, nbins=5)
        axes.xaxis.set_major_formatter(lambda value, _: brief(value))
    return sheet
