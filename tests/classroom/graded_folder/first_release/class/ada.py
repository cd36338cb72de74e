from math import exp

from arena import Learner


class Rounded(Learner):
    """Hedge on rounded costs, which no standard opponent shows up."""

    game = "experts"

    def start(self):
        self.losses = [0] * self.rules.size

    def predict(self, x):
        weights = [exp(-0.8 * loss) for loss in self.losses]
        return [weight / sum(weights) for weight in weights]

    def update(self, x, y):
        self.losses = [loss + round(cost) for loss, cost in zip(self.losses, y, strict=True)]
