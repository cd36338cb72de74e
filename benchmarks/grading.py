"""Grade a Canvas download of plain-Python learners with the default rubric, on two cores.

    python benchmarks/grading.py [STUDENTS]

The exit status is 1 if 200 students (the default) take three minutes or more.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path
from time import perf_counter

from arena.classroom.starters import starter

STUDENTS, SECONDS = 200, 180

HEDGE = """
from math import exp, log, sqrt
from arena import Learner
class Mine(Learner):
    def start(self):
        self.errors = [0] * self.rules.size
        self.eta = {knob} * sqrt(8 * log(self.rules.size) / self.rules.rounds)
    def predict(self, x):
        weights = [exp(-self.eta * (e - min(self.errors))) for e in self.errors]
        return sum(w for w, says in zip(weights, x) if says) / sum(weights)
    def update(self, x, y):
        self.errors = [e + (says != y) for e, says in zip(self.errors, x)]
"""
COUNTER = """
from arena import Learner
class Mine(Learner):
    def start(self):
        self.counts = [{knob}, {knob}]
    def predict(self, x):
        return self.counts[1] / sum(self.counts)
    def update(self, x, y):
        self.counts[y] += 1
"""
STARTER = starter("binary", "learner").decode().replace("1.5 *", "{knob} *")


def main() -> int:
    students = int(sys.argv[1]) if sys.argv[1:] else STUDENTS
    with tempfile.TemporaryDirectory() as folder:
        download = Path(folder, "submissions.zip")
        with zipfile.ZipFile(download, "w") as archive:
            for n in range(students):
                source = (HEDGE, COUNTER, STARTER)[n % 3].format(knob=0.5 + n / students)
                archive.writestr(f"student{n}_{1000 + n}_{5000 + n}_mine.py", source)
        command = [sys.executable, "-m", "arena", "grade", str(download), "--jobs", "2", "--json"]
        command += ["--into", str(Path(folder, "graded"))]
        seconds = []
        for label in ("graded", "graded again, with nothing changed,"):
            start = perf_counter()
            rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            seconds.append(perf_counter() - start)
            assert [row["status"] for row in rows["students"]] == ["ok"] * students
            print(f"{students} students {label} in {seconds[-1]:.1f} s", flush=True)
    print("points:", dict(sorted(Counter(row["points"] for row in rows["students"]).items())))
    return int(students == STUDENTS and seconds[0] >= SECONDS)


if __name__ == "__main__":
    sys.exit(main())
