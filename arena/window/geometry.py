"""Points and boxes on the stage, which is 960 by 600 units whatever the size of the window."""

from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle, given by its top left corner, its width and its height. y grows downwards.

    >>> Box(0, 0, 100, 40).inset(10).columns(2, gap=20)
    [Box(x=10.0, y=10, w=30.0, h=20), Box(x=60.0, y=10, w=30.0, h=20)]
    """

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> "Box":
        """Make a box of this size with its middle at `centre`."""
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        """The x of the right edge."""
        return self.x + self.w

    @property
    def bottom(self) -> float:
        """The y of the bottom edge."""
        return self.y + self.h

    @property
    def cx(self) -> float:
        """The x of the middle."""
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        """The y of the middle."""
        return self.y + self.h / 2

    @property
    def centre(self) -> Point:
        """The middle point."""
        return self.cx, self.cy

    def holds(self, point: Point) -> bool:
        """Return True if the point lies inside."""
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        """Shrink by `dx` at each side, and by `dy` (by default the same) at the top and
        the bottom.
        """
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Box":
        """Return the same box, shifted right by `dx` and down by `dy`."""
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        """Split into equal boxes from left to right, with `gap` between neighbours."""
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        """Split into equal boxes from top to bottom, with `gap` between neighbours."""
        h = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]


STAGE = Box(0, 0, 960, 600)
