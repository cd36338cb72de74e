"""Gives all plots their look, and saves them. matplotlib loads only when a plot is made."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from itertools import product
from math import ceil
from os import PathLike
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any, cast

from arena.report.files import check_writable, replacing
from arena.report.traces import COLOURS
from arena.report.wording import printable
from arena.rules.errors import UsageError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
INK, FAINT = "#1c2430", "#6b7482"
FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
    *("PingFang SC", "Hiragino Sans GB", "Apple SD Gothic Neo", "Microsoft YaHei", "Malgun Gothic"),
)
NO_FONT = "no font here has some letters of a name, so the plot shows boxes; install Noto Sans CJK"
Entry = tuple[Any, str]
"""A line of a legend: what was drawn, and its label."""
Pen = dict[str, Any]
"""The keywords that give a line its colour and its dashes."""
PENS: list[Pen] = [
    {"color": c, "linestyle": s} for s, c in product(("-", (0, (4, 1.5)), (0, (1, 1))), COLOURS)
]
BESIDE = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "borderaxespad": 0}
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A name may hold $ signs.
    "text.usetex": False,
    "font.size": 10.5,
    "axes.titlelocation": "left",
    "axes.titlesize": 11.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e9ee",
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "lines.linewidth": 2,
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.titlecolor"), INK),
    **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), FAINT),
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), "white"),
}
COLUMN, PANEL = 3.25, 1.95
"""The inches of a column in a two-column paper, and of one panel's height without its legend."""
PAPER_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "legend.fontsize": 7.5,
    "lines.linewidth": 1.2,
    **dict.fromkeys(("axes.linewidth", "xtick.major.width", "ytick.major.width"), 0.6),
    **dict.fromkeys(("grid.linewidth", "xtick.minor.width", "ytick.minor.width"), 0.4),
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor"), "black"),
    **dict.fromkeys(("xtick.color", "ytick.color"), "black"),
}
PAPER_PENS: list[Pen] = [
    {"color": colour, "linestyle": (0, dashes)}
    for colour, dashes in zip(
        COLOURS,
        ((), (4, 1.5), (1, 1), (5, 1, 1, 1), (2, 2), (8, 1.5), (4, 1, 1, 1, 1, 1), (1, 2.5)),
        strict=True,
    )
]
"""Each pen has dashes of its own, so that a page printed in grey still tells the lines apart."""


@contextmanager
def canvas(width: float, height: float) -> Iterator["Figure"]:
    """Yield a figure of this size in inches. pyplot and the user's own settings are untouched."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({**STYLE, "font.family": _families()}):
        figure = Figure(figsize=(width, height), layout="constrained")
        # Without pyplot, a notebook has no other way to show the figure.
        vars(figure)["_repr_png_"] = _Png(figure)
        yield figure


@contextmanager
def column_canvas(panels: int = 1) -> Iterator["Figure"]:
    """Yield a figure for a paper: a column wide, in a font like Times that is embedded
    as TrueType.
    """
    from matplotlib import rc_context

    with canvas(COLUMN, PANEL * panels) as figure:
        figure.set_dpi(300)
        # Publishers refuse matplotlib's default Type 3 fonts, whoever saves the figure.
        outlines = rc_context({"pdf.fonttype": 42, "ps.fonttype": 42})
        vars(figure)["savefig"] = outlines(figure.savefig)
        with rc_context({**PAPER_STYLE, "font.family": ["STIXGeneral", *_families()]}):
            yield figure


def column_legend(axes: "Axes", entries: Sequence[Entry]) -> None:
    """Put the names under a panel of a column-wide figure, which grows to make room."""
    named = [(artist, printable(label, 52)) for artist, label in entries]
    columns = max(1, min(len(named), 64 // (8 + max((len(n) for _, n in named), default=0))))
    legend(axes, named, ncols=columns, labelspacing=0.25, columnspacing=1, **below(axes))
    figure = cast("Figure", axes.figure)
    figure.set_figheight(figure.get_figheight() + 0.135 * ceil(len(named) / columns))


def legend(axes: "Axes", entries: Sequence[Entry], **placing: Any) -> None:
    """Add a legend. Its labels are set afterwards, since matplotlib drops one that
    starts with "_".
    """
    if entries:
        box = axes.legend([artist for artist, _ in entries], ["-"] * len(entries), **placing)
        for text, (_, label) in zip(box.get_texts(), entries, strict=True):
            text.set_text(label)


def below(axes: "Axes") -> dict[str, Any]:
    """Return the keywords that put a legend under the axis's label, however tall the axes are."""
    from matplotlib import rcParams
    from matplotlib.transforms import ScaledTranslation

    drop = 0.6 * rcParams["font.size"] / STYLE["font.size"]
    lowered = axes.transAxes + ScaledTranslation(0, -drop, axes.figure.dpi_scale_trans)
    return {**BESIDE, "bbox_to_anchor": (0, 0), "bbox_transform": lowered, "borderpad": 0}


def banded(axes: "Axes", x: Any, y: Any, margin: Any, pen: Pen, alpha: float = 0.18) -> Any:
    """Draw a line inside a band of ± `margin`, and return the line."""
    axes.fill_between(x, y - margin, y + margin, color=pen["color"], alpha=alpha, linewidth=0)
    return axes.plot(x, y, marker="o" if len(x) == 1 else "", **pen)[0]


def say(axes: "Axes", text: str) -> None:
    """Write a message in place of a chart."""
    axes.set_axis_off()
    axes.text(0, 0.8, fill(printable(text, 400), 100), va="top", transform=axes.transAxes)


def check_plot_path(path: str | PathLike[str]) -> None:
    """Refuse a path that no plot can be saved to."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise UsageError(f"{path}: a plot's file ends in .png, .svg, .pdf or .jpg")
    check_writable(path)


def save_plot(figure: "Figure", path: str | PathLike[str]) -> None:
    """Save a figure in the format that the path's suffix names."""
    check_plot_path(path)
    with replacing(path) as draft:
        _render(figure, draft, Path(path).suffix.lower()[1:], dpi=max(150, figure.dpi))


class _Png:
    """Renders a figure as a PNG when a notebook asks for that."""

    def __init__(self, figure: "Figure") -> None:
        self.figure = figure

    def __call__(self) -> bytes:
        _render(self.figure, image := BytesIO(), "png", dpi=100)
        return image.getvalue()


def _render(figure: "Figure", target: Path | BytesIO, kind: str, dpi: float) -> None:
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        figure.savefig(target, format=kind, dpi=dpi)
    if any("missing from" in str(warning.message) for warning in heard):
        warnings.warn(NO_FONT, stacklevel=1)


@cache
def _families() -> list[str]:
    """Return matplotlib's own font, and then the system's fonts for Chinese, Japanese or Korean."""
    from matplotlib import font_manager

    present = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *(family for family in FONTS if family in present)]
