"""The value of Cover's game: what the best learner concedes to the best adversary."""

from math import comb


def minimax_value(rounds: int) -> float:
    """Half the expected distance from zero of a walk of so many fair steps."""
    return rounds * comb(rounds - 1, (rounds - 1) // 2) / (1 << rounds)
