"""The two plain ways to use a source: trust it for ever, or start from it."""

from arena import Floats, Guarantee, Ints, LaneLearner, Rules, Vectors

from ..classification.kernels import KernelName, kernel_named
from ..classification.passive_aggressive import KernelPa
from ..parameters import positive
from .source import homogeneous, source_classifier, squared_error


class SourceOnly(LaneLearner):
    """Predict with the source classifier, and never learn.

    A mistake has a squared error of at least 1/4, so mistakes are at most 4 Σ_h, where Σ_h is
    the sum of those errors. HomOTL-I is measured against that figure.

    It needs a source with the target's features: `--source FILE`, or an adversary that brings one.

    >>> play_match(SourceOnly, "treacherous", rounds=100, repeat=5).mistakes > 90
    True
    """

    game = "classification"
    sparse = True

    def __init__(self, c: float = 5.0, width: float = 4.0, kernel: KernelName = "gaussian") -> None:
        self.c = positive("c", c)
        self.kernel = kernel_named(kernel, width)

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return homogeneous(rules)

    def start(self) -> None:
        self.h = source_classifier(self.rules.source, self.kernel, self.c, self.rules.size)
        self.errors = self.zeros()

    def predict(self, x: Vectors) -> Floats:
        self.score = self.h.at(x)
        return self.score

    def update(self, x: Vectors, y: Ints) -> None:
        self.errors += squared_error(self.score, y)

    def guarantee(self) -> Guarantee:
        return Guarantee(4 * self.errors, on="mistakes")

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        return {} if points is None else dict.fromkeys(("scores", "source"), self.h.at(points))


class Paio(KernelPa):
    """PA-I, started from the source classifier instead of from 0.

    Zhao, Hoi, Wang and Li (2014). PA-I's bound holds with ‖u − h‖² in the place of ‖u‖², so a
    source h close to a good classifier is a head start, and one far from it a handicap.

    It needs a source with the target's features: `--source FILE`, or an adversary that brings one.

    >>> play_match(Paio, "related", rounds=100, repeat=5).verdict
    'held'
    """

    def __init__(self, c: float = 5.0, width: float = 4.0, kernel: KernelName = "gaussian") -> None:
        super().__init__(c, width, kernel)

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return homogeneous(rules)

    def start(self) -> None:
        super().start()
        self.h = source_classifier(self.rules.source, self.kernel, self.c, self.rules.size)

    def predict(self, x: Vectors) -> Floats:
        self.head_start = self.h.at(x)
        self.score = self.head_start + self.f(x)
        return self.score

    def update(self, x: Vectors, y: Ints) -> None:
        self.f.add(self.tau(y * self.score, self.kernel.diagonal(x)) * y, x)
        self.hindsight.add(x, y, self.head_start)

    def mind(self, points: Floats | None) -> dict[str, Floats]:
        if points is None:
            return {}
        source = self.h.at(points)
        return {"scores": source + self.f.at(points), "source": source}
