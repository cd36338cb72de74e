"""Projects examples that have any number of features on to a flat picture."""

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
    """One or two axes through the space of features. The picture runs from −1 to 1 on each."""

    centre: Floats
    """The example that lies in the middle of the picture."""
    reading: Floats
    """The matrix `[feature, axis]` that takes an example to its place."""
    moving: Floats
    """The matrix `[axis, feature]` that takes a place to a typical example there."""
    features: tuple[int, ...] = ()
    """The feature that each axis shows, if the axes are single features."""
    flattened: bool = False
    """True if examples lie off the plane, so that the picture shows only their projections."""

    @classmethod
    def along(cls, centre: Floats, moving: Floats) -> "Plane":
        """Make the plane through `centre` whose axes are the rows of `moving`."""
        single = (np.count_nonzero(moving, axis=1) == 1).all()
        features = tuple(np.abs(moving).argmax(axis=1).tolist()) if single else ()
        return cls(centre, np.linalg.pinv(moving).astype(float), moving, features)

    def places(self, x: Array) -> Floats:
        """Return the places of examples in the picture. Outliers are put at its edge."""
        return np.asarray(((x - self.centre) @ self.reading).clip(-EDGE, EDGE))

    def holding(self, x: Array) -> "Plane":
        """Return this plane, zoomed out if need be until all of these examples lie well
        inside it.
        """
        zoom = max(1.0, float(np.abs((x - self.centre) @ self.reading).max(initial=0)) / ROOMY)
        return replace(self, reading=self.reading / zoom, moving=self.moving * zoom)

    def examples(self, places: Array) -> Floats:
        """Return the examples that lie at these places."""
        return np.asarray(self.centre + places @ self.moving)


def sample_rows(rows: int, size: int) -> slice:
    """Choose evenly spread rows of a table `size` wide, few enough to fit a plane to at once."""
    return slice(0, rows, 1 + rows // max(8, min(MOST_ROWS, MOST_CELLS // size)))


def fitted(x: Floats, y: Array, axes: int, source: Source | None = None) -> Plane:
    """Choose a plane with so many `axes` that shows the examples `x` and their labels `y` well.

    If few enough features vary, they are the axes. Otherwise the labels change along the first
    axis. The second is the direction in which the source's labels change or, without a source, in
    which the examples spread most.
    """
    varying = np.flatnonzero(np.ptp(x, axis=0) > 0)
    if len(varying) <= axes:
        constant = np.setdiff1d(range(min(x.shape[1], 2 * axes)), varying)
        chosen = np.sort([*varying, *constant][:axes])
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
    """Return True if there is a source that holds examples, and not only a trained model."""
    return source is not None and not source.trained


def source_examples(source: Source) -> tuple[Floats, Floats]:
    """Return a sample of the source's examples and labels, as dense arrays."""
    rows = sample_rows(*source.x.shape)
    return np.asarray(source.x[rows]), source.y[rows]


def source_normal(source: Source, size: int) -> Floats:
    """Return the direction in which the source's labels turn to +1, as a unit vector of `size`."""
    x, y = source_examples(source)
    spread = _spread(x)
    normal = np.pad(_slope((x - x.mean(axis=0)) / spread, y) / spread, (0, size - x.shape[1]))
    return np.asarray(normal / np.linalg.norm(normal))


def _spread(x: Floats) -> Floats:
    spread = x.std(axis=0)
    return np.where(spread > 0, spread, 1.0)


def _slope(z: Floats, y: Array) -> Floats:
    """Regress the labels on centred features, with a ridge. If the slope is 0, use the first
    feature.
    """
    penalty = z.shape[1] * np.eye(len(z))
    slope = z.T @ np.linalg.solve(z @ z.T + penalty, y - y.mean())
    return np.asarray(slope if slope.any() else np.eye(1, z.shape[1])[0])
