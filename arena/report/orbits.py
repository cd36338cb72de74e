"""Self-play: the average strategies converge, while the latest ones may circle for ever."""

from typing import TYPE_CHECKING

from arena.report.canvas import FAINT, INK, PENS, below, legend
from arena.report.wording import brief
from arena.rules.matrices import Orbit

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw_orbit(sheet: "Figure", orbit: Orbit) -> None:
    plane, gaps = sheet.subplots(1, 2, width_ratios=(1, 1.3))
    rows = len(orbit.matrix)
    # With two actions a side, one number says all of a strategy, so both sides fit the plane.
    second, name = (rows, "column 0") if rows <= 2 else (1, "row 1")
    lines = {"latest strategies": (orbit.latest, 1, 0.9), "their average": (orbit.average, 0, 2.2)}
    paths, curves = [], []
    for label, (strategies, pen, width) in lines.items():
        x, y, gap = strategies[:, 0], strategies[:, second], orbit.gaps(strategies)
        paths.append((plane.plot(x, y, linewidth=width, **PENS[pen])[0], label))
        plane.plot(x[-1], y[-1], "o", color=PENS[pen]["color"], markeredgecolor=INK, zorder=3)
        line = gaps.plot(orbit.rounds, gap, linewidth=width, **PENS[pen])[0]
        curves.append((line, f"{label}: {brief(gap[-1])}"))
    paths.append((plane.plot([], [], "o", color=FAINT, markeredgecolor=INK)[0], "the last round"))
    plane.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), title="Strategies")
    plane.set(xlabel="odds of row 0", ylabel=f"odds of {name}")
    gaps.set(xlim=(0, orbit.rounds[-1]), xlabel="round", title="Duality gap: 0 at an equilibrium")
    gaps.set_ylim(bottom=0)
    legend(plane, paths, **below(plane))
    legend(gaps, curves, **below(gaps))
