"""Lets River's and scikit-learn's estimators play as learners, without depending on either."""

import sys
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import sha256
from importlib import import_module
from typing import Any

import cloudpickle
import numpy as np

from arena.players.fingerprints import source_hash
from arena.players.spec import PlayerSpec
from arena.referee.factories import LocalFactory, PlayerFactory
from arena.referee.origin import SourceLocation
from arena.rules.adapters import role_of
from arena.rules.arrays import Array
from arena.rules.errors import Role, UsageError
from arena.rules.players import LaneLearner
from arena.rules.sparse import Sparse, Vectors, model_input
from arena.rules.values import Rules
from arena.sandbox.limits import Limits


class Estimators(LaneLearner):
    """A learner with a fresh clone of one estimator in each lane.

    Until a clone can predict, its move is 0.
    """

    sparse = True

    def __init__(self, model: Any, game: str) -> None:
        self.model, self.classifies = model, game == "classification"
        vars(self)["game"] = game

    def start(self) -> None:
        self.clones = [
            self.clone(seed) for seed in self.rng.integers(2**31, size=self.lanes).tolist()
        ]

    @abstractmethod
    def clone(self, seed: int) -> Any:
        """Return an untrained copy of the estimator, with this seed unless the user gave it one."""


class RiverEstimators(Estimators):
    """Plays a River estimator, which takes each row as a dictionary."""

    def clone(self, seed: int) -> Any:
        return self.model.clone({"seed": seed} if getattr(self.model, "seed", 0) is None else None)

    def predict(self, x: Vectors) -> list[float]:
        if isinstance(x, Sparse):
            pairs = [zip(row.indices.tolist(), row.values.tolist(), strict=True) for row in x]
        else:
            names = self.rules.names or ()
            keys = names if len({*names}) == self.rules.size else range(self.rules.size)
            pairs = [zip(keys, row, strict=True) for row in x.tolist()]
        self.rows = list(map(dict, pairs))
        predictions = [
            clone.predict_one(row) for clone, row in zip(self.clones, self.rows, strict=True)
        ]
        if self.classifies:
            return [0 if label is None else 2 * bool(label) - 1 for label in predictions]
        return [0 if number is None else number for number in predictions]

    def update(self, x: Vectors, y: Array) -> None:
        labels = (y > 0 if self.classifies else y).tolist()
        for clone, row, label in zip(self.clones, self.rows, labels, strict=True):
            clone.learn_one(row, label)


class ScikitEstimators(Estimators):
    """Plays a scikit-learn estimator through its `partial_fit`."""

    fitted = False

    def clone(self, seed: int) -> Any:
        clone = import_module("sklearn.base").clone(self.model)
        unseeded = (
            n for n, v in clone.get_params().items() if n.endswith("random_state") and v is None
        )
        return clone.set_params(**dict.fromkeys(unseeded, seed))

    def predict(self, x: Vectors) -> Any:
        self.rows = [model_input(x[lane : lane + 1]).copy() for lane in range(self.lanes)]
        if not self.fitted:
            return self.zeros()
        pairs = zip(self.clones, self.rows, strict=True)
        return np.concatenate([clone.predict(row) for clone, row in pairs])

    def update(self, x: Vectors, y: Array) -> None:
        classes = {"classes": np.array([-1, 1])} if self.classifies and not self.fitted else {}
        for clone, row, label in zip(self.clones, self.rows, y[:, None].copy(), strict=True):
            clone.partial_fit(row, label, **classes)
        self.fitted = True


@dataclass(frozen=True, eq=False)
class ModelSpec(PlayerSpec):
    """A learner that is given as another library's estimator."""

    model: Any = field(repr=False)
    player: type[Estimators]
    game: str

    @property
    def games(self) -> tuple[str, ...]:
        return (self.game,)

    @cached_property
    def fingerprint(self) -> str:
        library = sys.modules.get(type(self.model).__module__.partition(".")[0])
        untrained = self.player(self.model, self.game).clone(0)
        content = cloudpickle.dumps((untrained, getattr(library, "__version__", "")))
        return sha256(content + source_hash(__name__)).hexdigest()

    def objection(self, rules: Rules) -> str:
        return f"{self.name} plays {self.game}, and this game is {rules.game}"

    @contextmanager
    def open(self, limits: Limits) -> Iterator[PlayerFactory]:
        yield LocalFactory(self.name, partial(self.player, self.model, self.game), SourceLocation())


def is_model(spec: Any) -> bool:
    """Return whether this is another library's estimator, or the class of one."""
    kind = spec if isinstance(spec, type) else type(spec)
    return role_of(kind) is None and any(hasattr(kind, name) for name in ("learn_one", "fit"))


def model_spec(model: Any, role: Role) -> ModelSpec:
    """Return the spec for an estimator, or refuse one that cannot learn a row at a time."""
    if isinstance(model, type):
        raise UsageError(f"pass an estimator, such as {model.__name__}(), and not its class")
    name = type(model).__name__
    if role != "learner":
        raise UsageError(f"{name} is a learner; name the learner first, and then the adversary")
    player: type[Estimators]
    if hasattr(model, "learn_one") and hasattr(model, "clone"):
        base, player, name = import_module("river.base"), RiverEstimators, str(model)
        kinds = isinstance(model, base.Classifier), isinstance(model, base.Regressor)
    elif hasattr(model, "partial_fit") and hasattr(model, "get_params"):
        base, player = import_module("sklearn.base"), ScikitEstimators
        kinds = base.is_classifier(model), base.is_regressor(model)
    else:
        raise UsageError(
            f"{name} cannot learn a row at a time; pass a River estimator, or one of "
            "scikit-learn's that has partial_fit"
        )
    if not any(kinds):
        raise UsageError(f"{name} is neither a classifier nor a regressor, so it plays no game")
    return ModelSpec(name, role, model, player, "classification" if kinds[0] else "regression")
