"""The arena beside its peers, in one run, on one core, through the public API.

    python benchmarks/speed.py [spambase.csv [djia.csv]] [--only TEXT] [--cpu]

The peers are OpenSpiel, River, MABWiser and universal-portfolios. Each figure is the best of five
wall-clock runs, the arena's and its peer's taking turns. The exit status is 1 if a ratio falls
short of its floor.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"
if hasattr(os, "sched_setaffinity"):  # the sandbox's child inherits the one core
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import argparse
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import pandas as pd
import pyspiel
from mabwiser.mab import MAB, LearningPolicy
from river import base, ensemble, linear_model, stream
from scipy.sparse import csr_array
from universal import algos

from arena import play_match

Work = Callable[[], float]
"""Does the work, and returns the number of rounds played."""
Contest = tuple[str, Work, Work, float]
"""A row: its name, the arena's work, the peer's, and the least ratio of their speeds."""

STUDENT = """
from math import exp, log, sqrt
from arena import Learner

class Hedge(Learner):
    def start(self):
        self.eta = sqrt(8 * log(2) / self.rules.rounds)
        self.lead = 0

    def predict(self, x):
        return 1 / (1 + exp(-self.eta * self.lead))

    def update(self, x, y):
        self.lead += 2 * y - 1
"""


def arena(learner: object, adversary: object, **options: object) -> Work:
    def work() -> float:
        match = play_match(learner, adversary, **options)
        assert match.status == "ok", match.error
        return float(match.rounds * match.repeat)

    return work


def open_spiel(games: int = 300, rounds: int = 1_000) -> float:
    """Always 1,000 rounds a game: OpenSpiel slows down in longer ones, which would flatter us."""
    game = pyspiel.create_repeated_game("matrix_mp", {"num_repetitions": rounds})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return games * rounds


class Column(base.Regressor):
    """The cheapest expert that River can have: it reads its forecast off the row."""

    def __init__(self, number: int = 0) -> None:
        self.number = number

    def learn_one(self, x: dict[int, float], y: float) -> None:
        pass

    def predict_one(self, x: dict[int, float]) -> float:
        return x[self.number]


ROWS = [dict(enumerate(row)) for row in np.random.default_rng(0).random((20_000, 10)).tolist()]


def river_experts() -> float:
    model = ensemble.EWARegressor([Column(number) for number in range(10)], learning_rate=0.01)
    for row in ROWS:
        model.predict_one(row)
        model.learn_one(row, 0.5)
    return len(ROWS)


def river_pa(path: Path, passes: int) -> Work:
    def work() -> float:
        with path.open() as file:
            columns = dict.fromkeys(file.readline().strip().split(","), float)
        rows = list(stream.iter_csv(path, target="y", converters=columns))
        for number in range(passes):
            if passes > 1:
                random.Random(number).shuffle(rows)
            model = linear_model.PAClassifier(C=1, mode=1, learn_intercept=False)
            for x, y in rows:
                model.predict_one(x)
                model.learn_one(x, y > 0)
        return passes * len(rows)

    return work


def sparse_examples(rows: int = 2_000, features: int = 1_000_000) -> tuple[csr_array, np.ndarray]:
    """Bags of about 200 words, whose frequencies fall off as those of real text do."""
    rng = np.random.default_rng(0)
    words = rng.permutation(features)[(features ** rng.random((rows, 250))).astype(int) - 1]
    x = csr_array(
        (np.ones(words.size), (np.arange(rows).repeat(250), words.ravel())), (rows, features)
    )
    return x, np.where(x @ rng.normal(size=features) > 0, 1, -1)


def river_sparse(x: csr_array, y: np.ndarray) -> Work:
    """River's rows are made beforehand, and so cost it nothing."""
    spans = pairwise(x.indptr)
    rows = [dict(zip(x.indices[a:b].tolist(), x.data[a:b].tolist(), strict=True)) for a, b in spans]

    def work() -> float:
        model = linear_model.PAClassifier(C=1, mode=1, learn_intercept=False)
        for row, label in zip(rows, (y > 0).tolist(), strict=True):
            model.predict_one(row)
            model.learn_one(row, label)
        return len(rows)

    return work


MEANS = (0.5, 0.5, 0.5, 0.5, 0.4)


def mabwiser(policy: object, rounds: int = 1_000, games: int = 3) -> Work:
    """A pull at a time, as the arena plays. The rewards are drawn beforehand."""
    arms = list(range(len(MEANS)))
    rewards = (np.random.default_rng(0).random((games, rounds, len(arms))) > MEANS).astype(int)

    def work() -> float:
        for game in rewards:
            bandit = MAB(arms, policy)
            bandit.fit(arms, game[arms, arms])
            for row in game[len(arms) :]:
                arm = bandit.predict()
                bandit.partial_fit([arm], row[arm : arm + 1])
        return games * rounds

    return work


def universal_portfolios(path: Path) -> Work:
    """Online Newton Step, and the best constant-rebalanced portfolio. It reads prices."""

    def work() -> float:
        relatives = pd.read_csv(path)
        prices = pd.concat([relatives[:1] ** 0, relatives], ignore_index=True).cumprod()
        wealth = [algo.run(prices).total_wealth for algo in (algos.ONS(), algos.BCRP())]
        assert min(wealth) > 0
        return len(relatives)

    return work


def contests(spambase: Path | None, djia: Path | None) -> Iterator[Contest]:
    yield "hedge, 4,096 x 1,000", arena("hedge", "contrarian", repeat=4096), open_spiel, 10
    ten = arena("hedge", "bernoulli", game="experts", size=10, repeat=330)
    yield "hedge, 10 experts, 330 games", ten, river_experts, 30
    arms = "bernoulli:means=" + ",".join(map(str, MEANS))
    policies = {"thompson": LearningPolicy.ThompsonSampling(), "ucb1": LearningPolicy.UCB1(1)}
    for name, policy in policies.items():
        yield f"{name}, 100 x 1,000", arena(name, arms), mabwiser(policy), 10
    sparse = sparse_examples()
    yield "pa-1, sparse in memory", arena("pa-1", sparse), river_sparse(*sparse), 3
    if spambase:
        yield "pa-1, one pass", arena("pa-1", spambase), river_pa(spambase, 1), 2
        shuffles = arena("pa-1", spambase, shuffle=True, repeat=20)
        yield "pa-1, 20 shuffles", shuffles, river_pa(spambase, 20), 20
    if djia:
        newton = arena("online-newton-step:delta=0.125,beta=1", djia)  # the peer's tuning
        yield "online-newton-step", newton, universal_portfolios(djia), 1


def confinement(folder: Path) -> Iterator[Contest]:
    student, starter = folder / "student.py", folder / "starter.py"
    student.write_text(STUDENT)
    subprocess.run([sys.executable, "-m", "arena", "new", starter], check=True, capture_output=True)
    yield "sandboxed, 100 x 5,000", arena(student, "contrarian", rounds=5000), open_spiel, 0.5
    for plugin in (student, starter):
        free = arena(plugin, "contrarian", rounds=5000, in_process=True)
        yield (
            f"{plugin.stem}, sandboxed to not",
            arena(plugin, "contrarian", rounds=5000),
            free,
            0.5,
        )


def rate(work: Work, clock: Callable[[], float]) -> float:
    start = clock()
    return work() / (clock() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("spambase", nargs="?", type=Path)
    parser.add_argument("djia", nargs="?", type=Path)
    parser.add_argument("--only", default="", help="the rows whose names hold this text")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument(
        "--cpu",
        action="store_true",
        help="on a busy machine: count this process's own time, and leave out the sandbox",
    )
    asked = parser.parse_args()
    clock, short = process_time if asked.cpu else perf_counter, 0
    print(f"{'rounds a second':30} {'arena':>12} {'peer':>12} {'ratio':>7} {'floor':>6}")
    with tempfile.TemporaryDirectory() as folder:
        sandboxed = () if asked.cpu else confinement(Path(folder))
        for name, ours, theirs, floor in (*contests(asked.spambase, asked.djia), *sandboxed):
            if asked.only in name:
                runs = [(rate(ours, clock), rate(theirs, clock)) for _ in range(asked.runs)]
                best, peer = np.max(runs, axis=0)
                print(f"{name:30} {best:12,.0f} {peer:12,.0f} {best / peer:7.2f} {floor:6}")
                short += best / peer < floor
    return int(short > 0)


if __name__ == "__main__":
    sys.exit(main())
