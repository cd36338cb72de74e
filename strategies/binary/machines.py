"""The two relay machines that played matching pennies at Bell Labs. Neither has a regret bound."""

from abc import abstractmethod

import numpy as np

from arena import Floats, Ints, LaneLearner


class _Machine(LaneLearner):
    """Watches one side's moves, and keeps a memory for each of eight situations.

    A situation is whether the machine won two rounds ago, whether that side then changed its
    move, and whether the machine won the last round. So the first two rounds have none.
    """

    def start(self) -> None:
        self.lane = np.arange(self.lanes)
        self.move = np.zeros(self.lanes, dtype=np.int64)  # the watched side's last
        self.won = self.situation = self.move
        self.t = 0

    def predict(self, x: Ints) -> Floats:
        repeat = self.chance_of_repeat((self.lane, self.situation))
        return np.where(self.move, repeat, 1 - repeat)

    def update(self, x: Ints, y: Ints) -> None:
        self.y = y

    def observe_draw(self, draw: Ints) -> None:
        won, move = (draw == self.y).astype(np.int64), self.watched(draw)
        if self.t >= 2:
            self.remember((self.lane, self.situation), self.y == self.move, won)
        self.situation = 4 * self.won + 2 * (move != self.move) + won
        self.won, self.move = won, move
        self.t += 1

    @abstractmethod
    def watched(self, draw: Ints) -> Ints:
        """Return this round's move of the side that the machine watches."""

    @abstractmethod
    def chance_of_repeat(self, cell: tuple[Ints, Ints]) -> Floats:
        """Return the chance of predicting that the watched side repeats its last move."""

    @abstractmethod
    def remember(self, cell: tuple[Ints, Ints], repeat_was_right: Ints, won: Ints) -> None:
        """Store what happened in this round, in the memory cell of its situation."""


class Shannon(_Machine):
    """Expect a player who twice answered a situation in the same way to do so again.

    Shannon, "A Mind-Reading (?) Machine" (1953). An answer is to repeat the last move or to change
    it. Whoever answers each situation with repeat, repeat, change, change wins 3 rounds of 4.

    >>> play_match("shannon", "alternating", rounds=1000).mistakes < 10
    True
    """

    def start(self) -> None:
        super().start()
        self.last, self.before = self.zeros(8), self.zeros(8)  # +1 repeat, -1 change, 0 not yet

    def watched(self, draw: Ints) -> Ints:
        return self.y

    def chance_of_repeat(self, cell: tuple[Ints, Ints]) -> Floats:
        last = self.last[cell]
        return np.where(last == self.before[cell], 0.5 + last / 2, 0.5)

    def remember(self, cell: tuple[Ints, Ints], repeat_was_right: Ints, won: Ints) -> None:
        self.before[cell] = self.last[cell]
        self.last[cell] = 2 * repeat_was_right - 1


class Hagelbarger(_Machine):
    """Count whether repeating its own move pays in each situation, and act on that while winning.

    Hagelbarger, "SEER, a Sequence Extrapolating Robot" (1956). Each counter runs from -3 to 3.
    After 2, 1 or 0 wins in its last two visits to a situation, the machine follows the counter's
    sign with probability 1, 3/4 or 1/2: when it is losing, it hides behind a coin.

    >>> play_match("hagelbarger", "alternating", rounds=1000).mistakes < 20
    True
    """

    def start(self) -> None:
        super().start()
        self.counter = self.zeros(8)
        self.won_last, self.won_before = self.zeros(8), self.zeros(8)

    def watched(self, draw: Ints) -> Ints:
        return draw

    def chance_of_repeat(self, cell: tuple[Ints, Ints]) -> Floats:
        wins = self.won_last[cell] + self.won_before[cell]
        return np.asarray(0.5 + np.sign(self.counter[cell]) * wins / 4)

    def remember(self, cell: tuple[Ints, Ints], repeat_was_right: Ints, won: Ints) -> None:
        self.counter[cell] = (self.counter[cell] + 2 * repeat_was_right - 1).clip(-3, 3)
        self.won_before[cell] = self.won_last[cell]
        self.won_last[cell] = won
