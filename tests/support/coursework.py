"""Submissions, downloads and grades for the classroom's tests."""

import csv

from command import arena

from arena.classroom.autograder.wheel import zipped

LEARNER = b"""from math import sqrt

from arena import Learner


class MyLearner(Learner):
    game = "binary"

    def start(self):
        self.errors = [0] * self.rules.size
        self.patience = sqrt(2.25 * self.rules.rounds)

    def predict(self, x):
        weights = [(1 + (e - min(self.errors)) / self.patience) ** -2 for e in self.errors]
        return sum(w * says for w, says in zip(weights, x)) / sum(weights)

    def update(self, x, y):
        self.errors = [e + (says != y) for e, says in zip(self.errors, x)]
"""
ADVERSARY = b"""from arena import Adversary


class MyAdversary(Adversary):
    game = "binary"

    def reveal(self, x, shown):
        if abs(shown - 0.5) >= 0.4:
            return int(shown < 0.5)
        return self.rng.integers(2)
"""
QUICK = "--rounds 6 --repeat 2 --jobs 1"


def edited(source):
    """A starter or a copy with the least edit that keeps it from counting as unchanged."""
    return source.replace(b"    game = ", b"    edited = True\n    game = ", 1)


def save(path, members):
    """A ZIP if the path says so, and otherwise a folder."""
    members = {
        name: text.encode() if isinstance(text, str) else text for name, text in members.items()
    }
    if path.suffix == ".zip":
        path.write_bytes(zipped(members))
        return path
    for name, content in members.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


def grade(submissions, into, *more, options=QUICK):
    finished = arena(f"grade {options}", submissions, "--into", into, *more)
    assert finished.status == 0, finished.err
    return finished


def rows(into):
    with (into / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def rubric(top, *criteria, role="learner"):
    """A rubric whose criteria are worth 1, 2, 4 and so on, so that the points say which are met."""
    return top + "".join(f"\n[[{role}]]\npoints = {2**n}\n{c}" for n, c in enumerate(criteria))


def graded(home, *options):
    """Grade `home/class` into `home/out`. Each row gains its feedback, as `text`."""
    found = grade(home / "class", home / "out", *options, options="--jobs 1 --json").json
    return [
        row | {"text": (home / "out" / row["feedback"]).read_text("utf-8")}
        for row in found["students"]
    ]
