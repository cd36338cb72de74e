"""Time the transfer learners on real data, and measure how much transfer helps.

    python benchmarks/transfer.py FOLDER

The folder holds wine_red.csv, wine_white.csv, wine_white_5.csv and usenet1.csv, which
docs/transfer.md describes. Everything runs in this process, so its peak memory is the whole.
"""

import argparse
import resource
import sys
from pathlib import Path
from time import perf_counter

from arena import play_match

WINES = {
    "wine_white.csv": ["source-only", "paio", "homotl-1", "homotl-2"],
    "wine_white_5.csv": ["hetotl"],
    None: ["kernel-pa", "kernel-pa:width=4", "cdol"],
}
USENET = [
    "kernel-pa",
    "cdol",
    "cdol:adaptive=false",
    "kernel-pa:kernel=linear",
    "cdol:kernel=linear",
    "cdol:kernel=linear,adaptive=false",
]


def wines(folder: Path, shuffles: int) -> None:
    print(f"{'Red wines':<20}{'source':<18}{'file order':>10}  {shuffles} shuffles, 95% interval")
    target, seconds = folder / "wine_red.csv", 0.0
    for source, learners in WINES.items():
        options = {"jobs": 1, "source": source and folder / source}
        for learner in learners:
            began = perf_counter()
            shuffled = play_match(learner, target, shuffle=True, repeat=shuffles, **options)
            seconds += perf_counter() - began
            ordered = play_match(learner, target, **options)
            rate, low, high = (
                f"{count / shuffled.rounds:.1%}"
                for count in (shuffled.mistakes, *shuffled.mistakes_ci95)
            )
            print(
                f"{learner:<20}{source or 'none':<18}{ordered.mistakes:>10.0f}"
                f"  {rate} ({low} to {high})"
            )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"The shuffles took {seconds:.1f} s, and memory peaked at {megabytes:.0f} MB.\n")


def usenet(folder: Path) -> None:
    print(f"{'Usenet':<38}{'file order':>10}")
    for learner in USENET:
        result = play_match(learner, folder / "usenet1.csv", jobs=1)
        print(f"{learner:<38}{result.mistakes:>10.0f}  {result.mistakes / result.rounds:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    wines(folder, shuffles=20)
    usenet(folder)
