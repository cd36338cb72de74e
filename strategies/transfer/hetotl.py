"""Heterogeneous transfer: the target has features that the source lacks."""

from dataclasses import dataclass

from arena import Floats, Guarantee, Ints, LaneLearner, Rules, Vectors

from ..classification.hindsight import Hindsight
from ..classification.kernels import Kernel, KernelName, columns, kernel_named, zero_for
from ..classification.passive_aggressive import pa1_bound, pa1_tau
from ..parameters import positive
from .source import heterogeneous, source_classifier


@dataclass(frozen=True)
class TwoViews(Kernel):
    """k = k1 / (4 gamma1) + k2 / (4 gamma2), under which HetOTL is PA-I started from h / 2."""

    kernel: Kernel
    shared: int
    gamma1: float
    gamma2: float

    def split(self, x: Vectors) -> tuple[Vectors, Vectors]:
        """Return the features that the source has, and those that it lacks."""
        return columns(x, 0, self.shared), columns(x, self.shared, x.shape[-1])

    def __call__(self, a: Vectors, b: Vectors) -> Floats:
        k1, k2 = map(self.kernel, self.split(a), self.split(b))
        return k1 / (4 * self.gamma1) + k2 / (4 * self.gamma2)

    def diagonal(self, x: Vectors) -> Floats:
        """Return k(x, x) for the two views together, each weighted by its gamma."""
        z1, z2 = map(self.kernel.diagonal, self.split(x))
        return z1 / (4 * self.gamma1) + z2 / (4 * self.gamma2)


class Hetotl(LaneLearner):
    """Average two classifiers: one on the source's features, started from it, one on the rest.

    Zhao, Hoi, Wang and Li (2014). Both learn, and `gamma1` and `gamma2` say how much each resists
    change. PA-I's bound holds with gamma1 ‖u1 − h‖² + gamma2 ‖u2‖² in the place of ‖u‖².

    It needs a source with only the target's first few features: `--source FILE`, or the adversary
    `extra-features`.

    >>> play_match(Hetotl, "extra-features", rounds=100, repeat=5).verdict
    'held'
    """

    game = "classification"
    sparse = True

    def __init__(
        self,
        c: float = 5.0,
        width: float = 4.0,
        kernel: KernelName = "gaussian",
        gamma1: float = 1.0,
        gamma2: float = 1.0,
    ) -> None:
        self.c = positive("c", c)
        self.kernel = kernel_named(kernel, width)
        self.gamma1, self.gamma2 = positive("gamma1", gamma1), positive("gamma2", gamma2)

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return heterogeneous(rules)

    def start(self) -> None:
        assert self.rules.source is not None
        shared, size = self.rules.source.x.shape[1], self.rules.size
        self.views = TwoViews(self.kernel, shared, self.gamma1, self.gamma2)
        self.h = source_classifier(self.rules.source, self.kernel, self.c, shared)
        self.change = zero_for(self, self.kernel, shared)  # f1 = h + change
        self.f2 = zero_for(self, self.kernel, size - shared)
        self.hindsight = Hindsight(self.views, self.lanes, size, self.rules.nonzeros)

    def predict(self, x: Vectors) -> Floats:
        x1, x2 = self.views.split(x)
        self.head_start = self.h.at(x1)
        self.score = (self.head_start + self.change(x1) + self.f2(x2)) / 2
        return self.score

    def update(self, x: Vectors, y: Ints) -> None:
        x1, x2 = self.views.split(x)
        # min(c, 4 gamma1 gamma2 hinge / (z1 gamma2 + z2 gamma1)), where z = k(x, x) in each view
        tau = pa1_tau(self.c, y * self.score, self.views.diagonal(x))
        self.change.add(tau * y / (2 * self.gamma1), x1)
        self.f2.add(tau * y / (2 * self.gamma2), x2)
        self.hindsight.add(x, y, self.head_start / 2)

    def guarantee(self) -> Guarantee:
        return Guarantee(pa1_bound(self.c, self.hindsight), on="mistakes")

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        if points is None:
            return {}
        x1, x2 = self.views.split(points)
        source = self.h.at(x1)
        return {"scores": (source + self.change.at(x1) + self.f2.at(x2)) / 2, "source": source}
