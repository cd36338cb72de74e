"""Plots self-play, where the average strategies converge and the latest ones may circle
for ever.
"""

from typing import TYPE_CHECKING

import numpy as np

from arena.report.plots.canvas import FAINT, INK, PENS, below, legend
from arena.report.wording import brief, printable
from arena.rules.arrays import Floats
from arena.rules.matrices import MatrixGame, Orbit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CORNERS = np.array([[0, 0], [1, 0], [0.5, 0.75**0.5]])


def draw_orbit(sheet: "Figure", orbit: Orbit) -> None:
    """Draw the path of the players' strategies, and beside it their duality gap."""
    plane, gaps = sheet.subplots(1, 2, width_ratios=(1, 1.3))
    view = (_triangle if len(orbit.game.costs) == 3 else _square)(plane, orbit.game)
    lines = {"latest strategies": (orbit.latest, 1, 0.9), "their average": (orbit.average, 0, 2.2)}
    paths, curves = [], []
    for label, (strategies, pen, width) in lines.items():
        (x, y), gap = (strategies @ view).T, orbit.gaps(strategies)
        paths.append((plane.plot(x, y, linewidth=width, **PENS[pen])[0], label))
        plane.plot(x[-1], y[-1], "o", color=PENS[pen]["color"], markeredgecolor=INK, zorder=3)
        line = gaps.plot(orbit.rounds, gap, linewidth=width, **PENS[pen])[0]
        curves.append((line, f"{label}: {brief(gap[-1])}"))
    paths.append((plane.plot([], [], "o", color=FAINT, markeredgecolor=INK)[0], "the last round"))
    gaps.set(xlim=(0, orbit.rounds[-1]), xlabel="round", title="Duality gap: 0 at an equilibrium")
    gaps.set_ylim(bottom=0)
    gaps.xaxis.set_major_formatter(lambda value, _: brief(value))
    legend(plane, paths, **below(plane))
    legend(gaps, curves, **below(gaps))


def _square(axes: "Axes", game: MatrixGame) -> Floats:
    """Set up axes for two of the odds, and return the matrix that takes strategies to points."""
    rows = len(game.costs)
    # With two moves a side, one number says all of a strategy, so both sides fit the plane.
    if rows <= 2:
        second, name = rows, f"column: odds of {_move(game.columns, 0)}"
    else:
        second, name = 1, f"row: odds of {_move(game.rows, 1)}"
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), title="Strategies")
    axes.set(xlabel=f"row: odds of {_move(game.rows, 0)}", ylabel=name)
    return np.eye(sum(game.costs.shape))[:, [0, second]]


def _triangle(axes: "Axes", game: MatrixGame) -> Floats:
    """Set up a triangle whose corners are three rows, and return the matrix as `_square` does."""
    axes.fill(*CORNERS.T, facecolor="none", edgecolor=FAINT, linewidth=0.8)
    for move, (x, y) in enumerate(CORNERS):
        side = ("left", "right", "center")[move]
        axes.text(x, y + (0.04 if y else -0.05), _move(game.rows, move), ha=side, va="center")
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.08, 0.96), title="The row player's strategies")
    axes.set_axis_off()
    return np.vstack([CORNERS, np.zeros((game.costs.shape[1], 2))])


def _move(names: tuple[str, ...] | None, number: int) -> str:
    return printable(names[number], 20) if names else f"move {number}"
