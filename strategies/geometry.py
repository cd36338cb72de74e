"""Random points and directions, for the adversaries of the games on feature vectors."""

import numpy as np

from arena import Floats


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length 1; a row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def directions(rng: np.random.Generator, count: int, size: int) -> Floats:
    """Uniform on the unit sphere."""
    return unit(rng.standard_normal((count, size)))


def ball(rng: np.random.Generator, count: int, size: int) -> Floats:
    """Uniform in the unit ball, so that R ≤ 1 in the theorems."""
    return np.asarray(directions(rng, count, size) * rng.random((count, 1)) ** (1 / size))


def perpendicular(rng: np.random.Generator, u: Floats) -> Floats:
    """A random unit vector at a right angle to each unit row of u; with one feature, zero."""
    v = directions(rng, *u.shape)
    return unit(v - np.vecdot(u, v)[:, None] * u)


def turned(u: Floats, towards: Floats, degrees: float) -> Floats:
    """The unit vectors u, turned towards perpendicular ones."""
    angle = np.radians(degrees)
    return np.asarray(np.cos(angle) * u + np.sin(angle) * towards)
