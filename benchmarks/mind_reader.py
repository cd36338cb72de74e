"""Refit the mind reader's table of people, and measure it on people that it has not seen.

    python benchmarks/mind_reader.py humans_pennies.txt humans_random.txt

Each file holds one person's moves a line, as 0s and 1s.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from arena import Floats, Ints, LaneLearner, Rules
from arena.rules.adapters import start_player
from arena.rules.hypotheses import CONSTANTS
from arena_strategies.binary.mind_reader import PEOPLE, Habits, MindReader

TRAITS = 4
VAGUE = 0.3
"""The spread of every weight before any fitting."""
PASSES = 8
FOLDS = 5
SHORT_GAME = 30


def side_by_side(people: list[str]) -> Ints:
    """Moves `[round, person]`; shorter games are filled out with zeros."""
    longest = max(map(len, people))
    return np.array([list(map(int, moves.ljust(longest, "0"))) for moves in people]).T


def fit(people: list[str]) -> Floats:
    """Empirical Bayes: learn each person, make the prior describe them all, and repeat."""
    size, lengths = len(PEOPLE), np.array([len(moves) for moves in people])
    table = np.column_stack([np.zeros(size), np.full(size, VAGUE)])
    labels = side_by_side(people)
    for _ in range(PASSES):
        habits = Habits(len(people), table)
        means, doubt = np.empty((len(people), size)), np.zeros((size, size))
        for t, y in enumerate(labels, start=1):
            habits.forecast()
            habits.learn(y)
            done = lengths == t
            means[done] = habits.mean[done]
            doubt += habits.covariance[done].sum(axis=0)
        # One imaginary person, drawn from the first prior, keeps a small sample from ruling.
        count = len(people) + 1
        mean = means.sum(axis=0) / count
        scatter = means.T @ means + doubt + VAGUE**2 * np.eye(size)
        table = np.column_stack([mean, *factors(scatter / count - np.outer(mean, mean))])
    return np.asarray(table.round(2) + 0.0)  # adding 0 turns -0 into 0


def factors(covariance: Floats) -> tuple[Floats, Floats]:
    """Factor analysis: each weight's own spread, and its loadings on the shared traits."""
    spread = np.sqrt(covariance.diagonal() / 2)
    for _ in range(100):
        values, vectors = np.linalg.eigh(covariance / np.outer(spread, spread))
        strength = np.sqrt(np.maximum(values[::-1][:TRAITS] - 1, 0))
        traits = spread[:, None] * vectors[:, ::-1][:, :TRAITS] * strength
        spread = np.sqrt(np.maximum(covariance.diagonal() - (traits**2).sum(axis=1), 1e-4))
    return spread, traits * np.sign(traits[np.abs(traits).argmax(axis=0), range(TRAITS)])


def mind_reader(table: Floats, people: list[str]) -> list[Floats]:
    """For each person and round, the chance that the whole learner, hedge and all, is right."""
    labels = side_by_side(people)
    rules = Rules("binary", len(labels), 2, hypotheses=CONSTANTS)
    learner = start_player(type("Refit", (MindReader,), {"people": table}), rules, len(people), 0)
    assert isinstance(learner, LaneLearner)
    x = np.tile(CONSTANTS.T, (len(people), 1))
    right = np.empty(labels.shape)
    for t, y in enumerate(labels):
        right[t] = 1 - np.abs(learner.predict(x) - y)
        learner.update(x, y)
    return [right[: len(moves), person] for person, moves in enumerate(people)]


def oracle(moves: str) -> Floats:
    """The same for a vote on what followed the last four moves; a tie is half right."""
    seen: Counter[tuple[str, str]] = Counter()
    right = np.empty(len(moves))
    for t, move in enumerate(moves):
        context = moves[max(t - 4, 0) : t]
        right[t] = 0.5 + np.sign(seen[context, move] - seen[context, str(1 - int(move))]) / 2
        seen[context, move] += 1
    return right


def held_out(people: list[str], groups: list[int]) -> list[Floats]:
    """Each group of people is guessed with a table fitted to the other groups."""
    right: dict[int, Floats] = {}
    for group in set(groups):
        table = fit([moves for moves, own in zip(people, groups, strict=True) if own != group])
        tested = [person for person, own in enumerate(groups) if own == group]
        right |= zip(tested, mind_reader(table, [people[i] for i in tested]), strict=True)
    return [right[person] for person in range(len(people))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    paths = parser.parse_args().files
    games = [(i, moves) for i, path in enumerate(paths) for moves in path.read_text().split()]
    files, people = [i for i, _ in games], [moves for _, moves in games]

    print("PEOPLE = np.array([")
    for row in fit(people):
        print(f"    [{', '.join(f'{value:5.2f}' for value in row)}],")
    print("])  # fmt: skip")

    methods: dict[str, Callable[[], list[Floats]]] = {
        "4-bit oracle": lambda: [oracle(moves) for moves in people],
        "table in the source": lambda: mind_reader(PEOPLE, people),
        "people held out": lambda: held_out(people, [i % FOLDS for i in range(len(people))]),
    }
    if len(paths) > 1:
        methods["file held out"] = lambda: held_out(people, files)
    print(f"\nExpected accuracy: whole games (first {SHORT_GAME} rounds)")
    print(" " * 20 + "".join(f"{path.name:>22}" for path in paths))
    for name, method in methods.items():
        right = method()
        print(f"{name:20}", end="")
        for i in range(len(paths)):
            own = [hits for hits, file in zip(right, files, strict=True) if file == i]
            whole = np.concatenate(own).mean()
            early = np.concatenate([hits[:SHORT_GAME] for hits in own]).mean()
            print(f"{f'{whole:.2%} ({early:.2%})':>22}", end="")
        print()


if __name__ == "__main__":
    main()
