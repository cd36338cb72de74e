"""Time the transfer learners on real data, and measure how much transfer helps.

    python benchmarks/transfer.py FOLDER

The folder holds wine_red.csv, wine_white.csv, wine_white_5.csv, books.svm, dvd.svm and
usenet1.csv, which docs/explanation/transfer-results.md describes. Everything runs in this process,
so its peak memory is the whole. Times are the processor's.
"""

import argparse
import resource
import sys
from pathlib import Path
from time import process_time

from arena import play_match

WINES = {
    "wine_white.csv": ["source-only", "paio", "homotl-1", "homotl-2"],
    "wine_white_5.csv": ["hetotl"],
    None: ["kernel-pa", "kernel-pa:width=4", "cdol"],
}
REVIEWS = {"books.svm": ["paio", "homotl-1"], None: ["kernel-pa", "pa-1"]}
USENET = [
    "kernel-pa",
    "cdol",
    "cdol:adaptive=false",
    "kernel-pa:kernel=linear",
    "cdol:kernel=linear",
    "cdol:kernel=linear,adaptive=false",
]


def compare(target: Path, learners_by_source: dict[str | None, list[str]], shuffles: int) -> None:
    print(f"{target.name:<20}{'source':<18}{'file order':>10}  {shuffles} shuffles, 95% interval")
    for source, learners in learners_by_source.items():
        options = {"jobs": 1, "source": source and target.with_name(source)}
        for learner in learners:
            began = process_time()
            shuffled = play_match(learner, target, shuffle=True, repeat=shuffles, **options)
            seconds = process_time() - began
            ordered = play_match(learner, target, **options)
            rate, low, high = (
                f"{count / shuffled.rounds:.1%}"
                for count in (shuffled.mistakes, *shuffled.mistakes_ci95)
            )
            print(
                f"{learner:<20}{source or 'none':<18}{ordered.mistakes:>10.0f}"
                f"  {rate} ({low} to {high}) in {seconds:.1f} s"
            )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Memory has peaked at {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB.\n")


def usenet(folder: Path) -> None:
    print(f"{'Usenet':<38}{'file order':>10}")
    for learner in USENET:
        result = play_match(learner, folder / "usenet1.csv", jobs=1)
        print(f"{learner:<38}{result.mistakes:>10.0f}  {result.mistakes / result.rounds:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shuffles", type=int, default=20, help="at least 2")
    arguments = parser.parse_args()
    compare(arguments.folder / "wine_red.csv", WINES, arguments.shuffles)
    compare(arguments.folder / "dvd.svm", REVIEWS, arguments.shuffles)
    usenet(arguments.folder)
