"""Once this package is installed, `win-stay` is a name like any built-in's."""

from arena import Ints, Learner


class WinStay(Learner):
    """Keep a prediction that was right, and change one that was wrong."""

    def start(self) -> None:
        self.last = 0

    def predict(self, x: Ints) -> float:
        return self.last

    def update(self, x: Ints, y: int) -> None:
        self.last = y
