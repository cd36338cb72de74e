"""CPU time and memory of four costly commands, as ratios to another installation of the arena.

    python benchmarks/resources.py OTHER/bin/python

Each figure is a whole command's, in a fresh process with BLAS left at its default. Needs Linux or
macOS.
"""

import os
import subprocess
import sys
import tempfile

MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
COMMANDS = (
    "tournament",
    "match online-newton-step random-walk --size 1000 --rounds 2 --repeat 1",
    "match universal-portfolio:samples=100000 random-walk --rounds 3 --repeat 1000",
    "match ridge contrarian --size 300 --rounds 300 --repeat 2",
)


def measure(python: str, line: str) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one command of the arena."""
    command = [python, "-m", "arena", *line.split(), "--jobs", "1"]
    environment = {name: value for name, value in os.environ.items() if "_THREADS" not in name}
    with tempfile.TemporaryDirectory() as folder:  # The checkout's own package must not be found.
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MEGABYTE


def main(other: str) -> None:
    for line in COMMANDS:
        (seconds, memory), (before, held) = measure(sys.executable, line), measure(other, line)
        print(line)
        print(f"  {seconds:6.1f} CPU s against {before:6.1f}: {seconds / before:.2f}")
        print(f"  {memory:6.0f} MB    against {held:6.0f}: {memory / held:.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
