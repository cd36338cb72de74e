"""Label sequences worth trying. A set of them is an array of bits `[round, candidate]`."""

import numpy as np

from arena.rules.arrays import Bools, Floats


def every_sequence(rounds: int) -> Bools:
    """In dictionary order, so that neighbours share their longest prefixes."""
    return np.asarray(np.arange(2**rounds) >> np.arange(rounds)[::-1, None] & 1, dtype=bool)


def staircase(rounds: int) -> Bools:
    """Candidate k is k ones and then zeros: between them they visit every count of ones."""
    return np.arange(rounds)[:, None] < np.arange(rounds + 1)


def best_response(odds: Floats) -> Bools:
    """The worst labels for a learner that plays `odds[n, k]` after k ones in n rounds."""
    rounds = len(odds)
    ones = np.arange(rounds + 1)
    value = -np.minimum(ones, rounds - ones).astype(float)
    plays_one = []
    for n in reversed(range(rounds)):
        p = odds[n, : n + 1]
        zero, one = p + value[:-1], 1 - p + value[1:]
        plays_one.append(one > zero)
        value = np.maximum(zero, one)
    labels = np.zeros((rounds, 1), dtype=bool)
    k = 0
    for n, choice in enumerate(reversed(plays_one)):
        labels[n] = choice[k]
        k += int(choice[k])
    return labels


def then_constant(labels: Bools) -> Bools:
    """Each prefix of one sequence, followed by all zeros, and by all ones."""
    prefix = staircase(len(labels))[:, :-1]
    return np.hstack([labels[:, None] & prefix, labels[:, None] | ~prefix])


def mutations(parents: Bools, count: int, rng: np.random.Generator) -> Bools:
    """Small edits of the parents; most keep the rest of the sequence's shape."""
    rounds = len(parents)
    children = np.empty((rounds, count), dtype=bool)
    for child in children.T:
        labels = parents[:, min(rng.geometric(0.5), parents.shape[1]) - 1]
        at, span = rng.integers(rounds), min(rng.geometric(0.3), rounds)
        head, piece, tail = np.split(labels, [at, at + span])
        match rng.integers(7):
            case 0:
                parts = [head, ~piece, tail]
            case 1:
                parts = [head, piece, piece, tail]
            case 2:
                parts = [head, tail, np.full(span, labels[-1])]
            case 3:
                parts = [head, rng.random(span) < 0.5, piece, tail]
            case 4:
                parts = [head, ~piece, ~tail]
            case 5:
                rest = np.concatenate([head, tail])
                to = rng.integers(len(rest) + 1)
                parts = [rest[:to], piece, rest[to:]]
            case _:
                parts = [head, np.resize(piece, rng.integers(rounds - at) + 1), piece, tail]
        child[:] = np.concatenate(parts)[:rounds]
    return children
