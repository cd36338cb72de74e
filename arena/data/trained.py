"""Reads a trained model as the source: its weights, or anything with `decision_function`."""

from dataclasses import dataclass, replace
from hashlib import sha256
from importlib import import_module
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from arena.data.limits import check_sparse_size, read_array
from arena.data.symbols import Classes, Symbols
from arena.rules.arrays import Floats, frozen
from arena.rules.errors import UsageError
from arena.rules.legality import HUGE
from arena.rules.sparse import Sparse, Vectors, model_input
from arena.rules.values import Source


@dataclass(frozen=True, eq=False)
class GivenSource(Source):
    """A source that the user gave, with what it must have in common with a target."""

    columns: tuple[str, ...] | None = None
    classes: Classes | None = None
    first_feature: int | None = None
    description: str = ""
    options_used: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class ModelSource(GivenSource):
    """A source that is a trained model of any kind.

    The model is deliberately not a field. It is therefore pickled for workers, but is never sent
    into a sandbox or written to a results file.
    """

    sign: int = 1
    """The factor, 1 or -1, that makes a positive score mean the upper class."""
    digest: str = ""
    """A hash of the model, so that a stored match is not reused for another."""

    def holding(self, model: Any) -> "ModelSource":
        """Attach the model to this source, and return the source."""
        vars(self)["model"] = model
        return self

    def decision_function(self, x: Vectors) -> Floats:
        rows = model_input(x)
        if self.columns:  # it was fitted on a data frame, and may pick its columns by name
            rows = import_module("pandas").DataFrame(np.asarray(x), columns=list(self.columns))
        scores = vars(self)["model"].decision_function(rows)
        return np.asarray(self.sign * np.asarray(scores, dtype=float)).reshape(len(x))


def is_trained(given: Any) -> bool:
    """Return whether the value of `--source` is a model or its weights, and not examples."""
    if isinstance(given, Path):
        return given.suffix.lower() == ".npy"
    if isinstance(given, list | tuple):
        return bool(given) and isinstance(given[0], Real)
    shape = getattr(given, "shape", ())
    vector = len(shape) == 1 or (isinstance(given, np.ndarray) and shape[:-1] == (1,))
    return vector or any(hasattr(given, name) for name in ("decision_function", "predict", "fit"))


def read_trained(given: Any, size: int) -> GivenSource:
    """Return a model or its weights as a source. A linear model is reduced to its weights.

    A model that does not say how many features it has is taken to have `size`.
    """
    if isinstance(given, Path):
        return _linear(read_array(given), given.name)
    if isinstance(given, list | tuple) or hasattr(given, "shape"):
        return _linear(given, "a linear model")
    name = type(given).__name__
    if not hasattr(given, "decision_function"):
        raise UsageError(f"source: {name} has no decision_function; pass its examples instead")
    source = _model(given, name, int(getattr(given, "n_features_in_", size)))
    width = source.x.shape[1]
    # Two rows with at most 50 entries each tell whether the model works, and if it is linear.
    indices = np.tile(np.arange(0, width, 1 + width // 50), 2)
    rows = np.arange(2).repeat(len(indices) // 2)
    values = np.random.default_rng(0).random(len(indices))
    probe = np.asarray(Sparse.from_entries(rows, indices, values, (2, width)))
    try:
        scores = source.decision_function(probe)
    except Exception as error:
        cause = " ".join(str(error).split())[:200]
        raise UsageError(
            f"source: {name}.decision_function must give one score a row, so fit it on two "
            f"classes first; it failed with {type(error).__name__}: {cause}"
        ) from error
    weights, intercept = getattr(given, "coef_", None), np.ravel(getattr(given, "intercept_", 0))
    if isinstance(weights, np.ndarray) and weights.size == width and intercept.size == 1:
        linear = replace(
            _linear(source.sign * weights, source.description),
            intercept=source.sign * float(intercept[0]),
            columns=source.columns,
            classes=source.classes,
            description=source.description,
        )
        if np.allclose(linear.decision_function(probe), scores):
            return linear
    return source


def _model(model: Any, name: str, width: int) -> ModelSource:
    import cloudpickle

    sign, classes = 1, None
    if len(known := getattr(model, "classes_", ())) == 2:
        symbols = Symbols.of(map(str, known), lambda _, why: UsageError(f"source: a class {why}"))
        bits, classes = symbols.bits()
        sign = 1 if bits[1] else -1  # a score above 0 means the model's second class
    try:
        digest = sha256(cloudpickle.dumps(model)).hexdigest()
    except Exception as error:
        raise UsageError(f"source: {name} cannot be pickled for the workers ({error})") from error
    columns = tuple(map(str, getattr(model, "feature_names_in_", ()))) or None
    return ModelSource(
        np.zeros((0, width)),
        np.zeros(0),
        columns=columns,
        classes=classes,
        description=f"a trained {name} on {width:,} features",
        sign=sign,
        digest=digest,
    ).holding(model)


def _linear(given: Any, name: str) -> GivenSource:
    weights = np.asarray(given)
    vector = weights.shape[:-1] in ((), (1,)) and weights.ndim > 0 and weights.size > 0
    if not (vector and weights.dtype.kind in "fiub" and (np.abs(weights) <= HUGE).all()):
        raise UsageError(f"--source: {name} must be one finite weight for each feature")
    check_sparse_size("--source", 0, weights.size, 0)
    return GivenSource(
        np.zeros((0, weights.size)),
        np.zeros(0),
        weights=frozen(weights.astype(float).ravel()),
        description=f"{name}: {weights.size:,} weights",
    )
