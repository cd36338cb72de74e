"""Code that the arena handed out earns nothing, and a near copy of it is flagged."""

import ast
import json
import re
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

import pytest
from command import arena
from coursework import ADVERSARY, LEARNER, edited, graded, rubric, save

from arena.classroom.autograder.gradescope import grade_submission
from arena.classroom.grading.grader import grade_alone
from arena.classroom.grading.rubric import read_rubric
from arena.classroom.starters import copy_of, starter
from arena.classroom.submissions.handouts import likeness
from arena.classroom.submissions.lms import Submission
from arena.classroom.submissions.roster import load
from arena.sandbox.limits import Limits

ASSETS = files("arena_assets")
STARTERS = [game / "starters" for game in files("arena.games").iterdir()]
FOLDERS = [*STARTERS, ASSETS / "former_starters", *(ASSETS / "copies").iterdir()]
HANDOUTS = [f for d in FOLDERS if d.is_dir() for f in d.iterdir() if f.name.endswith(".py")]
HEDGE = copy_of("hedge", "experts", None).source
SHORT = "rounds = 4\nrepeat = 1\nadversaries = 'contrarian'\nlearners = 'hedge'\n"
OWN_HEDGE = """
import numpy as np
from arena import Learner
class Mine(Learner):
    game = "experts"
    def start(self):
        self.weights = np.ones(self.rules.size)
        self.eta = np.sqrt(8 * np.log(self.rules.size) / self.rules.rounds)
    def predict(self, x):
        return self.weights / self.weights.sum()
    def update(self, x, y):
        self.weights = self.predict(x) * np.exp(-self.eta * y)
"""
OWN_PERCEPTRON = """
import numpy as np
from arena import Learner
class Perceptron(Learner):
    '''The Perceptron.'''
    game = "classification"
    def start(self):
        self.w = np.zeros(self.rules.size)
    def predict(self, x):
        return self.w @ x
    def update(self, x, y):
        # Take a step only after a mistake.
        if y * (self.w @ x) <= 0:
            self.w += y * x
"""


def like(source, name="mine.py", **others):
    sources = {name: source, **{f"{stem}.py": text for stem, text in others.items()}}
    submission = Submission("ada", files={path: text.encode() for path, text in sources.items()})
    player_spec = load(submission, None, Limits(in_process=True))
    assert player_spec.profile, player_spec.failure
    return likeness(player_spec)


def disguised(source):
    """The same program with no comments, other names, and its methods in the opposite order."""
    tree = ast.parse(source)
    [cls] = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    methods = [node for node in cls.body if isinstance(node, ast.FunctionDef)]
    cls.name, cls.body = "Homework", [n for n in cls.body[1:] if n not in methods] + methods[::-1]
    text = ast.unparse(tree)
    for attribute in set(re.findall(r"self\.(\w+) = ", text)):
        text = re.sub(rf"self\.{attribute}\b", f"self.my_{attribute}", text)
    text = text.replace("import numpy as np", "import numpy").replace("np.", "numpy.")
    return re.sub(r"\bself\b", "me", text)


@pytest.mark.parametrize("file", HANDOUTS, ids=lambda file: "/".join(file.parts[-2:]))
def test_every_handout_is_known_in_disguise_and_after_a_trivial_edit(file):
    assert like(disguised(file.read_text("utf-8"))).unchanged
    assert not like(edited(file.read_bytes()).decode()).unchanged


@pytest.mark.parametrize(
    "source",
    [
        HEDGE + "\ndef unused(weights):\n    return 1\nlosses = unused(2)\nprint('mine')\n",
        HEDGE + "\nif __name__ == '__main__':\n    Hedge.eta = 2\n",
        HEDGE.replace("from math import log, sqrt", "from math import *"),
        HEDGE.replace("from math import log, sqrt", "import math")
        .replace("log(", "math.log(")
        .replace("= sqrt(", "= math.sqrt("),
        HEDGE.replace("eta=None)", "eta: float | None = None) -> None"),
        HEDGE.replace("self.t", "self.rounds").replace("weights", "w"),
        "from arena_strategies.experts.hedge import Hedge\nclass Mine(Hedge):\n    pass\n",
    ],
    ids=["unused", "trial", "star", "module", "annotated", "renamed", "subclass"],
)
def test_code_that_never_plays_changes_nothing(source):
    assert like(source).unchanged


def test_a_notebook_or_a_spare_file_changes_nothing():
    cells = [{"cell_type": "code", "source": HEDGE}, {"cell_type": "code", "source": "print(1)"}]
    assert like(json.dumps({"cells": cells}), "mine.ipynb").unchanged
    assert like(HEDGE, plots="def draw():\n    return 1\n").unchanged


@pytest.mark.parametrize(
    "source",
    [
        HEDGE.replace("8 * log", "4 * log"),
        HEDGE[: HEDGE.index("    def guarantee")],
        HEDGE + "\nHedge.update = lambda self, x, y: None\n",
        HEDGE + "".join(f"    def pad{n}(self):\n        return [{n}] * 3\n" for n in range(30)),
    ],
    ids=["constant", "shortened", "patched", "padded"],
)
def test_a_small_edit_is_a_near_copy(source):
    found = like(source)
    assert (found.handout, found.unchanged) == ("the arena's copy of hedge for experts", False)


def test_a_students_own_hedge_is_neither():
    assert like(OWN_HEDGE) is None


def test_whatever_a_release_handed_out_is_still_unchanged():
    with ZipFile(Path(__file__).with_name("released-handouts.zip")) as released:
        found = {name: like(released.read(name).decode()) for name in released.namelist()}
    assert "1.0.0/classification/perceptron.py" in found
    assert [name for name, each in found.items() if not (each and each.unchanged)] == []


def test_the_textbooks_perceptron_is_not_taken_for_the_arenas_copy():
    copy = copy_of("perceptron", None, None).source
    shortened = copy[: copy.index("    def mind")]
    assert like(copy).unchanged
    assert like(shortened).unchanged
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": shortened}]})
    assert like(notebook, "mine.ipynb").unchanged
    assert not like(OWN_PERCEPTRON).unchanged


def test_grade_gives_a_handout_nothing_and_no_rank_and_flags_a_near_copy(tmp_path):
    work = {
        "ada": disguised(HEDGE),
        "bo": HEDGE.replace("self.t = 0", "self.t = 1"),
        "cy": OWN_HEDGE,
    }
    save(tmp_path, {f"class/{name}.py": source for name, source in work.items()})
    ada, bo, cy = graded(tmp_path, "--rubric", "hedge", "--rounds", "8", "--repeat", "1")
    assert (ada["status"], ada["points"], ada["worst_regret"]) == ("unchanged", 0, None)
    assert "this is the arena's copy of hedge for experts" in ada["text"]
    assert [(row["points"], bool(row["near_copy"])) for row in (bo, cy)] == [
        (10, True),
        (10, False),
    ]


def test_with_both_sides_only_the_untouched_side_earns_nothing(tmp_path):
    text = rubric(f"both_sides = true\n{SHORT}", "") + "\n[[adversary]]\npoints = 2"
    terms = read_rubric(save(tmp_path, {"r.toml": text}) / "r.toml")
    for source, points in (
        (LEARNER + starter("binary", "adversary"), 1),
        (starter("binary", "learner") + ADVERSARY, 2),
    ):
        grade = grade_alone(Submission("ada", files={"both.py": source}), terms)
        assert (grade.status, grade.points) == ("unchanged", points)


def test_check_says_so_and_still_shows_how_it_plays(tmp_path):
    file = save(tmp_path, {"mine.py": HEDGE}) / "mine.py"
    line = "check --rubric hedge --rounds 8 --repeat 1 --in-process"
    finished = arena(f"{line} --json", file)
    found = finished.json
    assert (finished.status, found["status"], found["points"]) == (0, "unchanged", 0)
    assert {match["status"] for match in found["matches"]} == {"ok"}
    assert found["rubric"] == "hedge"
    shown = " ".join(arena(line, file).out.split())
    assert "It is unchanged from what the arena handed out" in shown
    assert "by the rubric 'hedge'. Your course's rubric and options may differ" in shown


def test_an_untouched_learner_beside_ones_own_adversary_does_not_hide_it():
    files = {"learner.py": starter("binary", "learner"), "adversary.py": ADVERSARY}
    found = grade_alone(Submission("ada", files=files), read_rubric().under({"rounds": 4}))
    assert (found.status, [side.player_spec.role for side in found.sides]) == ("ok", ["adversary"])


@pytest.mark.parametrize(("edit", "score"), [(bytes, 0), (edited, 1)])
def test_gradescope_gives_a_handout_nothing_and_tells_only_the_staff_of_a_near_copy(
    tmp_path, capsys, edit, score
):
    table = {
        "game": "binary",
        "rounds": 4,
        "adversaries": ["contrarian"],
        "learner": [{"points": 1}],
    }
    members = {
        "source/assignment.json": json.dumps({"rubric": table, "seed": 1}),
        "submission/mine.py": edit(starter("binary", "learner")),
        "results/.keep": "",
    }
    grade_submission(save(tmp_path, members))
    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    assert (results["score"], bool(results["leaderboard"])) == (score, bool(score))
    assert ("unchanged" in results["output"]) == (score == 0)
    assert ("Near copy" in capsys.readouterr().out) == bool(score)
    assert "Near copy" not in json.dumps(results)
