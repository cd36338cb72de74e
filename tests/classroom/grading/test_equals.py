"""Homework of the kind "implement X", and whose work a submission is."""

import pytest
from command import arena
from coursework import edited, graded, rubric, save

from arena.classroom.feedback.tutor import check, open_plugin
from arena.classroom.grading.plan import GradingPlan
from arena.classroom.grading.rubric import read_rubric, shipped_rubrics
from arena.classroom.submissions.originality import same_as
from arena.tournament.plan import Plan
from arena.tournament.run import RunOptions, run

HEDGE = """
import numpy as np
from arena import Learner
class Mine(Learner):
    game = "experts"
    def start(self):
        self.w, self.t = np.ones(self.rules.size), 0
    def predict(self, x):
        return self.w / self.w.sum()
    def update(self, x, y):
        self.t += 1
        self.w *= np.exp(-{})
"""
BORROWED = "{}\nclass Mine(Hedge):\n    def __init__(self):\n        super().__init__(0.1)\n"
HIDDEN = (
    "import importlib\nHedge = importlib.import_module('arena_' + 'strategies.experts.hedge').Hedge"
)


def test_equals_names_the_first_round_that_differs_and_gives_nothing_for_an_import(tmp_path):
    files = {
        "rubric.toml": rubric("rounds = 12\nrepeat = 2", "equals = 'hedge:eta=0.1'"),
        "class/a_right.py": HEDGE.format("0.1 * y")
        + "if __name__ == '__main__':\n import arena_strategies",
        "class/b_late.py": HEDGE.format("0.1 * y * (self.t < 7)"),
        "class/c_rounds.py": HEDGE.format("0.1 * np.round(2 * y) / 2"),
        "class/d_imports.py": BORROWED.format("from arena_strategies.experts.hedge import Hedge"),
        "class/e_hides.py": BORROWED.format(HIDDEN),
        "class/f_crashes.py": HEDGE.format("z"),
    }
    found = graded(save(tmp_path, files), "--rubric", tmp_path / "rubric.toml", "--effort", "quick")
    assert [row["points"] for row in found] == [1, 0, 0, 0, 0, 0]
    assert [row["status"] == "ok" for row in found] == [True] * 3 + [False] * 3
    assert "first differs in round 8: yours gives [" in found[1]["text"]
    assert "round 7: y = [" in found[1]["text"]
    assert "does not count as implementing" in found[3]["text"]
    assert "equals" not in (tmp_path / "out" / "leaderboard.html").read_text("utf-8")


def points(file, name, **options):
    terms = read_rubric(name).under({"in_process": True, **options})
    player_spec = open_plugin(file, terms)
    return check(player_spec, terms, lambda plan, keep: run(plan, RunOptions(1), keep), 1).points


HOMEWORK = {
    "halving": ("halving", "consistent", 16),
    "hedge": ("hedge", "follow-the-leader", 16),
    "exp3": ("exp3", "ucb1", 16),
    "perceptron": ("perceptron", "pa-1", 30),
    "ucb": ("ucb1", None, 50),
}


@pytest.mark.parametrize("name", sorted({*shipped_rubrics()} - {"default"}))
def test_a_named_rubric_gives_full_marks_to_its_algorithm_and_not_to_another(tmp_path, name):
    right, wrong, rounds = HOMEWORK[name]
    for copy in filter(None, (right, wrong)):
        file = tmp_path / f"{copy.replace('-', '_')}.py"
        assert arena("new", file, "--from", copy).status == 0
        file.write_bytes(edited(file.read_bytes()))
        assert (points(file, name, rounds=rounds, repeat=2) == 10) == (copy == right)


VOTER = """
from arena import Learner
class Mine(Learner):
    def start(self):
        self.left = range(self.rules.size)
    def predict(self, x):
        return 2 * sum(x[i] for i in self.left) > len(self.left)
    def update(self, x, y):
        if self.predict(x) != y:
            self.left = [i for i in self.left if x[i] == y]
"""
SIGNS = """
import numpy as np
from arena import Learner
class Mine(Learner):
    game = "classification"
    def start(self):
        self.w = np.zeros(self.rules.size)
    def predict(self, x):
        return 1 if self.w @ x > 0 else -1
    def update(self, x, y):
        if {}:
            self.w += 0.5 * y * x
"""
OTHER_BOOKS = {
    "halving that learns only from mistakes": VOTER,
    "perceptron whose 0 is negative": SIGNS.format("self.predict(x) != y"),
    "perceptron whose 0 is negative, and earns a step": SIGNS.format("y * (self.w @ x) <= 0"),
}


@pytest.mark.parametrize("variant", OTHER_BOOKS)
def test_a_named_rubric_gives_full_marks_to_another_books_version(tmp_path, variant):
    file = save(tmp_path, {"mine.py": OTHER_BOOKS[variant]}) / "mine.py"
    assert points(file, variant.split()[0], rounds=12, repeat=2) == 10


@pytest.mark.parametrize("name", ["hedge", "exp3"])
def test_the_built_in_meets_its_own_rubric_at_full_length(name):
    grading_plan = GradingPlan(
        read_rubric(name).under({"game": "experts" if name == "hedge" else None}), "learner"
    )
    [side] = grading_plan.player_results(
        grading_plan.main.references, run(Plan(grading_plan.plan({})), RunOptions(1))
    ).values()
    assert [mark.reason for mark in side.marks if not mark.met] == []


def test_a_rubric_from_scratch_gives_nothing_to_a_subclass_of_a_built_in():
    from arena_strategies.bandit.ucb1 import Ucb1

    assert points(type("Mine", (Ucb1,), {}), "ucb", rounds=5, repeat=1) == 0


ORIGINAL = """
import numpy as np
from math import exp
from arena import Learner
RATE = 0.1
class Mine(Learner):
    def start(self):
        self.losses = np.zeros(2)
    def weight(self, loss):
        return exp(-RATE * loss)
    def predict(self, x):
        weights = [self.weight(loss) for loss in self.losses]
        return weights[1] / sum(weights)
    def update(self, x, y):
        self.losses[1 - y] += 1
"""
DISGUISED = '''
"""My own work."""
from arena import Learner
import numpy
from math import exp as e

ETA: float = .1

class Better(Learner):
    """With a docstring."""
    def start(this) -> None:
        this.totals = numpy.zeros(2)  # and a comment

    def trust(self, total):
        return e(-ETA * total)

    def predict(self, advice: list):
        w = [self.trust(t)
             for t in self.totals]
        return (w[1] / sum(w))

    def update(self, _, label):
        self.totals[1 - label] += 1
'''


def test_same_as_sets_comments_and_names_aside_and_nothing_else():
    changes = [("0.1", "0.2"), ("1 - y", "y"), ("zeros", "ones"), ("exp", "log"), ("sum", "max")]
    changes += [("update", "udpate"), ("1 - y", "1 - x")]
    sources = {new: ORIGINAL.replace(old, new) for old, new in changes}
    sources |= {"ada": ORIGINAL, "bo": DISGUISED, "empty": "", "blank": "# soon", "broken": "def"}
    alike = same_as({name: {f"{len(name)}.py": text.encode()} for name, text in sources.items()})
    assert {name: others for name, others in alike.items() if others} == {
        "ada": ["bo"],
        "bo": ["ada"],
    }


def test_same_as_changes_no_points_and_is_told_to_no_student(tmp_path):
    files = {"class/ada.py": ORIGINAL, "class/grace.py": DISGUISED}
    save(tmp_path, files | {"r.toml": rubric("rounds = 4\nadversaries = 'contrarian'", "")})
    found = graded(tmp_path, "--rubric", tmp_path / "r.toml")
    assert [(row["same_as"], row["points"]) for row in found] == [("grace", 1), ("ada", 1)]
    assert "grace" not in found[0]["text"]
