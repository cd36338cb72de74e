"""Homogeneous transfer: the source has the target's features."""

from math import log, log1p, sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, Rules, Vectors

from ..classification.kernels import KernelName, kernel_named
from ..parameters import positive
from .mixture import Mixture
from .source import homogeneous, source_classifier


class Homotl1(Mixture):
    """Mix the source classifier with a new one, trusting each by exp(-its squared error / 2).

    Zhao, Hoi, Wang and Li (2014). With Σ_h and Σ_f the squared errors of the two, mistakes are
    at most 4 min(Σ_h, Σ_f) + 8 ln 2. A bad source therefore costs little.

    It needs a source with the target's features: `--source FILE`, or an adversary that brings one.

    >>> play_match(Homotl1, "treacherous", rounds=200, repeat=5).mistakes < 60
    True
    """

    name = "homotl-1"

    def __init__(
        self,
        c: float = 5.0,
        width: float = 8.0,
        source_width: float = 4.0,
        kernel: KernelName = "gaussian",
    ) -> None:
        super().__init__(c, width, kernel)
        self.source_kernel = kernel_named(kernel, positive("source_width", source_width))

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return homogeneous(rules)

    def start(self) -> None:
        super().start()
        self.h = source_classifier(self.rules.source, self.source_kernel, self.c, self.rules.size)

    def old_scores(self, x: Vectors) -> Floats:
        return self.h.at(x)

    def guarantee(self) -> Guarantee:
        return Guarantee(self.mixture_bound(), on="mistakes")


class Homotl2(Homotl1):
    """Let the source classifier and a new one vote; a wrong vote multiplies its weight by beta.

    Zhao, Hoi, Wang and Li (2014). This is Weighted Majority: if the better of the two errs M
    times, mistakes are at most (ln 2 + M ln(1 / beta)) / ln(2 / (1 + beta)). The default beta is
    sqrt(T) / (sqrt(T) + sqrt(ln 2)).

    It needs a source with the target's features: `--source FILE`, or an adversary that brings one.

    >>> play_match(Homotl2, "related", rounds=100, repeat=5).verdict
    'held'
    """

    name = "homotl-2"

    def __init__(
        self,
        c: float = 5.0,
        width: float = 8.0,
        source_width: float = 4.0,
        kernel: KernelName = "gaussian",
        beta: float | None = None,
    ) -> None:
        super().__init__(c, width, source_width, kernel)
        if beta is not None and not 0 < beta < 1:
            raise ValueError(f"beta must be above 0 and below 1, not {beta}")
        self.given_beta = beta

    def start(self) -> None:
        super().start()
        self.beta = self.given_beta or 1 / (1 + sqrt(log(2) / self.rules.rounds))
        self.eta = -log(self.beta)

    def vote(self, scores: Floats) -> Floats:
        return np.sign(scores)

    def loss(self, scores: Floats, y: Ints) -> Floats:
        return (y * scores <= 0).astype(float)

    def guarantee(self) -> Guarantee:
        per_mistake = -log1p((self.beta - 1) / 2)  # ln(2 / (1 + beta))
        bound = (log(2) + self.eta * self.losses.min(axis=1)) / per_mistake
        return Guarantee(bound, on="mistakes")
