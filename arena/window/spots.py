"""The places that answer the mouse and the keyboard, and how the focus moves among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist
from typing import Literal

from arena.window.geometry import Box, Point

Tier = Literal["control", "term", "frame"]
TIERS: tuple[Tier, ...] = ("control", "term", "frame")
"""Tab visits a screen's controls, then its terms, and then the buttons that every screen has."""
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

REPEAT_SECONDS, REPEAT_REACH = 2.0, 25.0


@dataclass(frozen=True)
class Hotspot:
    """A place that can be pressed or explained. It lasts for one frame.

    The focus stays on a spot for as long as each frame draws one of the same name.
    """

    name: str
    box: Box
    press: Callable[[Point], object] | None = None
    """A click calls this with the mouse's place. Enter and Space call it with the box's middle."""
    drags: bool = False
    """If True, `press` is called again whenever the mouse moves with its button down."""
    release: Callable[[], object] | None = None
    """Called when a drag ends."""
    other: Callable[[Point], object] | None = None
    """Called for a click of the right button."""
    meaning: str = ""
    """The tooltip that is shown while the spot has the mouse or the focus."""
    nudge: Callable[[int], object] | None = None
    """While the spot has the focus, ← and → call this with −1 and 1, and Enter does not
    press it.
    """
    tier: Tier | None = "control"
    """The spot's group in the order of Tab. With None it never gets the focus."""
    shy: bool = False
    """True if the spot may appear where the person is still clicking; see `RepeatGuard`."""


def in_tab_order(spots: Sequence[Hotspot]) -> list[Hotspot]:
    """Return the spots that can have the focus, in the order in which Tab visits them."""
    unique = {spot.name: spot for spot in spots}.values()
    return [spot for tier in TIERS for spot in unique if spot.tier == tier]


def tabbed(spots: Sequence[Hotspot], focus: Hotspot | None, way: int) -> Hotspot | None:
    """Return the spot after `focus` if `way` is 1 (Tab), or before it if `way` is −1
    (Shift-Tab).
    """
    order = in_tab_order(spots)
    names = [spot.name for spot in order]
    if not order:
        return None
    if focus is None or focus.name not in names:
        return order[0 if way > 0 else -1]
    return order[(names.index(focus.name) + way) % len(order)]


def beside(spots: Sequence[Hotspot], focus: Hotspot, arrow: str) -> Hotspot:
    """Return the nearest spot in the arrow's direction, or `focus` itself if there is none.

    A spot in the same row or column is preferred to a nearer one that lies off to the side.
    """
    across, down = WAYS[arrow]
    own = focus.box

    def cost(spot: Hotspot) -> float:
        box = spot.box
        gap_x = max(0, box.x - own.right, own.x - box.right)
        gap_y = max(0, box.y - own.bottom, own.y - box.bottom)
        along, aside = (gap_x, gap_y) if across else (gap_y, gap_x)
        return along + 8 * aside + dist(box.centre, own.centre) / 100

    def is_ahead(box: Box) -> bool:
        ahead = (box.cx - own.cx) * across + (box.cy - own.cy) * down
        return ahead > (own.w if across else own.h) / 2

    kin = (s for s in in_tab_order(spots) if (s.tier == "term") == (focus.tier == "term"))
    return min((spot for spot in kin if is_ahead(spot.box)), key=cost, default=focus)


class RepeatGuard:
    """Keeps someone who presses on past a game's last round from dismissing its result unseen.

    A button or key that is marked `shy` ignores a run of presses that began on an ordinary one. The
    run ends with a pause, another key, or a move of the mouse.
    """

    def __init__(self) -> None:
        self.last: str | Point | None = None
        self.at = 0.0

    def swallows(self, press: str | Point, shy: bool, time: float) -> bool:
        """Record a press, and return True if it should be ignored.

        Args:
            press: The name of the key, or the place of the click.
            shy: Whether the thing that was pressed is marked `shy`.
            time: The time of the press, in seconds.
        """
        if isinstance(press, str) or not isinstance(self.last, tuple):
            same = press == self.last
        else:
            same = dist(press, self.last) < REPEAT_REACH
        swallowed = shy and same and time - self.at < REPEAT_SECONDS
        # A shy press that gets through ends the run.
        self.last = None if shy and not swallowed else press
        self.at = time
        return swallowed
