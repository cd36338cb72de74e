"""How the arena's cost grows: with the rounds, and with the size of a round robin.

    python benchmarks/scale.py

Every figure is a whole command's, in a fresh process. Needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

ARENA = [sys.executable, "-m", "arena"]
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def measure(command: list[str], runs: int = 1) -> tuple[float, float]:
    """The best wall time in seconds, and the largest process's peak memory in MB."""
    seconds = []
    for _ in range(runs):
        start = perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(perf_counter() - start)
        assert status == 0, command
    return min(seconds), usage.ru_maxrss / MEGABYTE


def report(name: str, command: list[str], runs: int = 1) -> tuple[float, float]:
    seconds, memory = measure(command, runs)
    print(f"{name:44} {seconds:8.2f} s {memory:6.0f} MB", flush=True)
    return seconds, memory


def main() -> None:
    numpy, _ = report("import numpy", [sys.executable, "-c", "import numpy"], 5)
    helped, _ = report("arena --help", [*ARENA, "--help"], 5)
    print(f"  {helped / numpy:.2f} times as long")

    match = [*ARENA, "match", "hedge", "contrarian", "--rounds"]
    short = report("hedge, 100 games of 50,000 rounds", [*match, "50000"])
    long = report("hedge, 100 games of 500,000 rounds", [*match, "500000"])
    print(f"  {long[0] / short[0]:.1f} times as long, {long[1] / short[1]:.2f} times the memory")

    report("arena tournament", [*ARENA, "tournament"], 3)

    with tempfile.TemporaryDirectory() as folder:
        out, page = Path(folder, "all.arena"), Path(folder, "all.html")
        robin = [*ARENA, "tournament", "--rounds", "20", "--repeat", "2", "--out", str(out)]
        for number in range(1, 201):
            robin += ["-l", f"hedge:eta={number / 100}", "-a", f"bernoulli:p={number / 200}"]
        report("200 x 200 short matches, played and stored", robin)
        report("the same again: all resumed", robin)
        report("their HTML report", [*ARENA, "report", str(out), "--html", str(page)])
        print(
            f"  results {out.stat().st_size / 1e6:.0f} MB, page {page.stat().st_size / 1e6:.1f} MB"
        )


if __name__ == "__main__":
    main()
