"""The value of Cover's game: what the best learner concedes to the best adversary."""

from math import comb


def minimax_value(rounds: int) -> float:
    """Return the minimax regret, which is half the expected distance of a fair walk from zero.

    >>> minimax_value(6)
    0.9375
    """
    return rounds * comb(rounds - 1, (rounds - 1) // 2) / (1 << rounds)
