"""The simplex solver, held to its own certificate of accuracy."""

import numpy as np
import pytest

from arena.rules.simplex import minimize_on_simplex, project_on_simplex


def gap(a, b, w):
    """No weights do better than w by more than this."""
    slope = (a @ w[..., None])[..., 0] - b
    return np.vecdot(w, slope) - slope.min(axis=-1)


def test_the_projection_lowers_every_entry_alike_and_stops_at_zero():
    assert project_on_simplex(np.array([1.1875, 0.6875, 0.25, 0.25])).tolist() == [0.75, 0.25, 0, 0]


def test_with_the_identity_matrix_the_minimum_is_the_projection():
    b = np.random.default_rng(0).normal(size=6)
    found = minimize_on_simplex(np.eye(6), b, np.full(6, 1 / 6))
    assert found == pytest.approx(project_on_simplex(b), abs=1e-12)


@pytest.mark.parametrize("scale", [1e-60, 1, 1e60])
@pytest.mark.parametrize(("rows", "size"), [(1, 1), (1, 4), (3, 12), (50, 12), (3, 40), (60, 40)])
@pytest.mark.parametrize("linear", [0, 1])
def test_the_gap_closes_on_singular_repeated_and_ill_scaled_matrices(rows, size, scale, linear):
    rng = np.random.default_rng(rows)
    e = rng.normal(size=(60, rows, size))
    e[:20] *= 10.0 ** rng.integers(-3, 4, (20, 1, size))
    e[20:40, :, -1] = e[20:40, :, 0]
    e[40:45] = 0
    a, b = scale * e.mT @ e, scale * linear * rng.normal(size=(60, size))
    w = minimize_on_simplex(a, b, np.full((60, size), 1 / size))
    assert w.min() >= 0
    assert w.sum(axis=1) == pytest.approx(1)
    assert (gap(a, b, w) <= 1e-13 * np.maximum(a.max(axis=(1, 2)), np.abs(b).max(axis=1))).all()


@pytest.mark.parametrize("from_a_corner", [False, True])
def test_hundreds_of_weights_leave_or_join_in_a_few_solves(monkeypatch, from_a_corner):
    solves, solve = [], np.linalg.solve
    monkeypatch.setattr(np.linalg, "solve", lambda a, b: solves.append(1) or solve(a, b))
    rng = np.random.default_rng(0)
    g = rng.uniform(0.5, 1.5, size=(5, 300))
    a, b = np.eye(300) + g.T @ g, g.sum(axis=0) @ g.T @ g / 1500 + rng.normal(size=300) / 150
    w = minimize_on_simplex(a, b, np.eye(300)[0] if from_a_corner else np.full(300, 1 / 300))
    assert 50 < np.count_nonzero(w) < 250
    assert gap(a, b, w) < 1e-12
    assert len(solves) < 40
