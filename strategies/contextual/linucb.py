"""LinUCB, which is optimistic about a linear model of each arm's cost."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner, Rules

from ..parameters import at_least, between


class Linucb(LaneLearner):
    """Fit a ridge regression to each arm's costs, and pull the arm that could be the cheapest.

    Li, Chu, Langford and Schapire (2010), with the widths of Abbasi-Yadkori, Pál and Szepesvári
    (2011). With `--context linear`, regret is at most 2 α sqrt(2 T K d ln(1 + T / (K d))) with
    probability 1 − delta, where α = 1 + sqrt(2 ln(K / delta) + d ln(1 + T / d)) / 2. The arena
    checks the mean, and so adds delta T. The customary `alpha=1` often does better, without a
    theorem. It needs features for a context, not advice.

    >>> names = "linucb:alpha=1", "exp4"
    >>> fitted, stumps = (play_match(name, "linear-costs", repeat=10) for name in names)
    >>> fitted.regret < stumps.regret
    True
    """

    game = "contextual"

    def __init__(self, alpha: float | None = None, delta: float = 0.05) -> None:
        self.alpha = at_least("alpha", alpha, 0)
        self.delta = between("delta", delta, 1e-50, 1)

    def preferred_options(self) -> dict[str, str]:
        return {"context": "linear"}

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return bool(rules.options["context"] != "advice")

    def start(self) -> None:
        arms, d = self.rules.size, self.rules.options["features"]
        # For each arm, A = I + Σ x xᵀ and b = Σ cost · x, over its own pulls.
        self.inverse = np.tile(np.eye(d), (self.lanes, arms, 1, 1))
        self.b = np.zeros((self.lanes, arms, d))
        self.log_det = np.zeros((self.lanes, arms))
        self.rows = np.arange(self.lanes)
        self.t = 0

    def predict(self, x: Floats) -> Floats:
        self.solved = np.einsum("laij,lj->lai", self.inverse, x)  # A⁻¹ x
        self.novelty = np.einsum("lai,li->la", self.solved, x).clip(min=0)  # xᵀ A⁻¹ x
        alpha = self.width(self.log_det) if self.alpha is None else self.alpha
        hope = np.vecdot(self.solved, self.b) - alpha * np.sqrt(self.novelty)
        odds = self.zeros(self.rules.size)
        # Arms with like histories tie, and rounding must not decide between them.
        odds[self.rows, (hope <= hope.min(axis=1, keepdims=True) + 1e-12).argmax(axis=1)] = 1
        return odds

    def update(self, x: Floats, y: tuple[Ints, Floats]) -> None:
        arm, cost = y
        pulled = self.rows, arm
        v, growth = self.solved[pulled], 1 + self.novelty[pulled]
        self.inverse[pulled] -= v[:, :, None] * (v / growth[:, None])[:, None, :]
        self.b[pulled] += cost[:, None] * x
        self.log_det[pulled] += np.log(growth)
        self.t += 1

    def width(self, log_det: Floats | float) -> Floats:
        """α: by how many standard errors an arm's fit may be too high."""
        return np.asarray(1 + np.sqrt(2 * log(self.rules.size / self.delta) + log_det) / 2)

    def guarantee(self) -> Guarantee:
        arms, d, t = self.rules.size, self.rules.options["features"], self.t
        alpha = float(self.width(d * log(1 + t / d)))
        likely = 2 * alpha * sqrt(2 * t * arms * d * log(1 + t / (arms * d)))
        cause = ""
        if self.rules.options["context"] != "linear":
            cause = "the costs are not known to have means that are linear in the features"
        elif self.alpha is not None:
            cause = "the theorem needs the default alpha, which grows with the data"
        bound = likely + self.delta * t
        return Guarantee(bound, on_average=True, void=bool(cause), void_because=cause)
