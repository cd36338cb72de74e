"""Random points and directions, for the adversaries of the games on feature vectors."""

import numpy as np

from arena import Floats


def unit(vectors: Floats) -> Floats:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def directions(rng: np.random.Generator, count: int, size: int) -> Floats:
    """Draw `count` points uniformly from the unit sphere in `size` dimensions."""
    return unit(rng.standard_normal((count, size)))


def ball(rng: np.random.Generator, count: int, size: int) -> Floats:
    """Draw `count` points uniformly from the unit ball, so that R ≤ 1 in the theorems."""
    return np.asarray(directions(rng, count, size) * rng.random((count, 1)) ** (1 / size))


def perpendicular(rng: np.random.Generator, u: Floats) -> Floats:
    """Draw a unit vector at a right angle to each unit row of u. With one feature, return zeros."""
    v = directions(rng, *u.shape)
    return unit(v - np.vecdot(u, v)[:, None] * u)


def turned(u: Floats, towards: Floats, degrees: float) -> Floats:
    """Turn the unit vectors u by this many degrees, towards perpendicular unit vectors."""
    angle = np.radians(degrees)
    return np.asarray(np.cos(angle) * u + np.sin(angle) * towards)
