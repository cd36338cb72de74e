"""The time and memory of costly commands, as ratios to another installation of the arena.

    python benchmarks/resources.py OTHER/bin/python [WORD]

With a word, only the commands that hold it are run.

Each figure is a whole command's, in a fresh process with BLAS left at its default. The two
installations take turns, and each gets its best of three runs. The CPU time includes that of the
workers and the sandboxes. Needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
import time

MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
RUNS = 3
PLUGINS = (
    "new starter.py",
    "new experts.py --game experts",
    "new hedge.py --from hedge",
)
"""The other installation writes these files, so that both search the same plain-Python learners."""
COMMANDS = (
    "tournament",
    "tournament --jobs 1",
    "exploit starter.py",
    "exploit experts.py --game experts",
    "exploit hedge.py --game binary",
    "match online-newton-step random-walk --size 1000 --rounds 2 --repeat 1 --jobs 1",
    "match universal-portfolio:samples=100000 random-walk --rounds 3 --repeat 1000 --jobs 1",
    "match ridge contrarian --size 300 --rounds 300 --repeat 2 --jobs 1",
)


def measure(python: str, line: str, folder: str) -> tuple[float, float, float]:
    """Return the seconds by the clock, the CPU seconds and the peak megabytes of one command."""
    command = [python, "-m", "arena", *line.split()]
    environment = {name: value for name, value in os.environ.items() if "_THREADS" not in name}
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MEGABYTE


def main(other: str, word: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:  # The checkout's own package must not be found.
        for line in PLUGINS:
            measure(other, line, folder)
        for line in (line for line in COMMANDS if word in line):
            here, there = [], []
            for _ in range(RUNS):
                here.append(measure(sys.executable, line, folder))
                there.append(measure(other, line, folder))
            print(line)
            for column, unit in enumerate(("s by the clock", "CPU s", "MB")):
                own, others = (min(run[column] for run in runs) for runs in (here, there))
                print(f"  {own:6.1f} against {others:6.1f} {unit}: {own / others:.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
