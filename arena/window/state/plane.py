"""A flat picture of examples that may have any number of features."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from arena.rules.arrays import Array, Floats
from arena.rules.values import Source

MOST_ROWS = 400
MOST_CELLS = 1 << 20
EDGE, ROOMY = 0.97, 0.86


@dataclass(frozen=True, eq=False)
class Plane:
    """One or two axes through the space of features; the picture runs from −1 to 1 on each."""

    centre: Floats
    reading: Floats
    """`[feature, axis]`: from an example to its place."""
    moving: Floats
    """`[axis, feature]`: from a place to a typical example there."""
    features: tuple[int, ...] = ()
    """The feature that each axis shows, if the axes are single features."""
    flattened: bool = False
    """Whether examples lie off the plane, so that the picture shows only their shadows."""

    @classmethod
    def along(cls, centre: Floats, moving: Floats) -> "Plane":
        single = (np.count_nonzero(moving, axis=1) == 1).all()
        features = tuple(np.abs(moving).argmax(axis=1).tolist()) if single else ()
        return cls(centre, np.linalg.pinv(moving).astype(float), moving, features)

    def places(self, x: Array) -> Floats:
        """Outliers are held at the edge."""
        return np.asarray(((x - self.centre) @ self.reading).clip(-EDGE, EDGE))

    def holding(self, x: Array) -> "Plane":
        """This plane, zoomed out if need be, so that all of these examples lie well inside it."""
        zoom = max(1.0, float(np.abs((x - self.centre) @ self.reading).max(initial=0)) / ROOMY)
        return replace(self, reading=self.reading / zoom, moving=self.moving * zoom)

    def examples(self, places: Array) -> Floats:
        return np.asarray(self.centre + places @ self.moving)


def sample_rows(rows: int, size: int) -> slice:
    """Evenly spread, and few enough to fit a plane to in a moment."""
    return slice(0, rows, 1 + rows // max(8, min(MOST_ROWS, MOST_CELLS // size)))


def fitted(x: Floats, y: Array, axes: int, source: Source | None = None) -> Plane:
    """The features themselves, if few enough vary. If not, the labels change along the first axis.

    The second then is where the source's labels change, or else where the examples spread most.
    """
    varying = np.flatnonzero(np.ptp(x, axis=0) > 0)
    if len(varying) <= axes:
        chosen = np.sort(
            [*varying, *np.setdiff1d(range(min(x.shape[1], 2 * axes)), varying)][:axes]
        )
        directions = (chosen[:, None] == np.arange(x.shape[1])).astype(float)
        directions = np.pad(directions, ((0, axes - len(chosen)), (0, 0)))
        centre = (x.min(axis=0) + x.max(axis=0)) / 2
        reach = np.abs((x - centre) @ directions.T).max(axis=0)
        return Plane.along(centre, directions * np.where(reach > 0, 1.12 * reach, 1)[:, None])

    centre, spread = x.mean(axis=0), _spread(x)
    z = (x - centre) / spread
    weights = [_slope(z, y)]
    if axes > 1:
        if not has_examples(source):
            rest = z - np.outer(z @ weights[0], np.linalg.lstsq(z @ weights[0][:, None], z)[0])
            second = rest.T @ np.linalg.eigh(rest @ rest.T)[1][:, -1]
        else:
            second = source_normal(cast(Source, source), x.shape[1]) * spread
        shared = np.linalg.lstsq(z @ weights[0][:, None], z @ second)[0]
        weights.append(second - shared * weights[0])
    reading = np.column_stack(weights) / spread[:, None]
    distances = np.abs((x - centre) @ reading)
    reach = np.minimum(1.12 * distances.max(axis=0), 3.8 * np.median(distances, axis=0))
    reading /= np.where(reach > 1e-9 * distances.max(), reach, 1)
    moving = np.linalg.lstsq((x - centre) @ reading, x - centre)[0]
    return Plane(centre, reading, moving, flattened=True)


def has_examples(source: Source | None) -> bool:
    """A source that is a trained model has none, and so no boundary can be drawn from them."""
    return source is not None and not source.trained


def source_examples(source: Source) -> tuple[Floats, Floats]:
    """A sample of them and their labels, as ordinary arrays even if the source is sparse."""
    rows = sample_rows(*source.x.shape)
    return np.asarray(source.x[rows]), source.y[rows]


def source_normal(source: Source, size: int) -> Floats:
    """The direction in which the source's labels turn to +1, as a unit vector of the target's."""
    x, y = source_examples(source)
    spread = _spread(x)
    normal = np.pad(_slope((x - x.mean(axis=0)) / spread, y) / spread, (0, size - x.shape[1]))
    return np.asarray(normal / np.linalg.norm(normal))


def _spread(x: Floats) -> Floats:
    spread = x.std(axis=0)
    return np.where(spread > 0, spread, 1.0)


def _slope(z: Floats, y: Array) -> Floats:
    """Ridge regression of the labels on centred features; the first, if they explain nothing."""
    penalty = z.shape[1] * np.eye(len(z))
    slope = z.T @ np.linalg.solve(z @ z.T + penalty, y - y.mean())
    return np.asarray(slope if slope.any() else np.eye(1, z.shape[1])[0])
