"""A beginner's mistakes in the tutorial's learner get the same help in every command."""

import re

import pytest
from command import arena

from arena import Learner, UsageError, play_match

LAPLACE = """\
from arena import Learner


class Laplace(Learner):
    def start(self):
        self.counts = [1, 1]

    def predict(self, x):
        return self.counts[1] / sum(self.counts)

    def update(self, x, y):
        self.counts[y] += 1
"""
UPDATE = "    def update(self, x, y):\n        self.counts[y] += 1\n"
RETURN = "return self.counts[1] / sum(self.counts)"
TOURNAMENT = "tournament -l laplace.py -l hedge -a contrarian --rounds 4 --repeat 2 --jobs 1"
MATCH = "match laplace.py contrarian --rounds 4 --repeat 2"
COMMANDS = (
    TOURNAMENT,
    MATCH,
    "exploit laplace.py --rounds 4",
    "check laplace.py --rounds 4 --repeat 2 --jobs 1",
)


@pytest.fixture
def told(tmp_path, monkeypatch):
    """Return what a command prints, on one line, with this source saved as laplace.py."""
    monkeypatch.chdir(tmp_path)

    def told(source, command=f"{MATCH} --in-process"):
        (tmp_path / "laplace.py").write_text(source, "utf-8")
        finished = arena(command)
        return " ".join((finished.out + finished.err).split())

    return told


@pytest.mark.parametrize("command", COMMANDS, ids=lambda line: line.split()[0])
@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("def update", "def udpate", "line 11: nothing calls udpate; did you mean update?"),
        ("self.counts[y]", "counts[y]", "is not defined; write `self.counts`"),
        (RETURN, "return 1.5", "laplace.py, line 9, round 1: predict returned 1.5"),
        ("return self", "self", "end every branch with `return`"),
    ],
    ids=["misspelt", "no-self", "illegal", "no-return"],
)
def test_every_command_gives_the_same_help_from_the_sandbox(told, command, right, wrong, words):
    assert words in told(LAPLACE.replace(right, wrong), command)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("def update", "def Update", "line 11: nothing calls Update; did you mean update?"),
        ("def update", "def update_counts", "nothing calls update_counts; did you mean update?"),
        ("def start", "def strat", "line 5: nothing calls strat; did you mean start?"),
        ("def start", "def __int__", "nothing calls __int__; did you mean __init__?"),
        (UPDATE, UPDATE.replace("    ", "", 1), "line 11: update is outside the class"),
        (UPDATE, re.sub("(?m)^ ", "     ", UPDATE), "line 11: update is inside predict"),
        ("(self, x):", "(x):", "the arena calls it as `def predict(self, x)`"),
        ("(self, x, y)", "(x, y)", "line 11, round 1: TypeError: Laplace.update() takes 2"),
        ("(self, x, y)", "(self, y)", "the arena calls it as `def update(self, x, y)`"),
        ("start(self)", "start()", "the arena calls it as `def start(self)`"),
        ("start(self)", "__init__()", "write `def __init__(self, ...)`"),
        ("(self, x):", "(me, x):", "give the method `self` as its first parameter"),
        (RETURN, "return self.p()\n    def p():\n        pass", "write `def p(self, ...)`"),
        ("self.counts = ", "counts = ", "lost when start ends, so write `self.counts` there"),
        ("self.counts", "counts", "lost when start ends, so write `self.counts` in every method"),
        ("self.counts[y] += 1", "counts += [y]", "write `self.counts`"),
        ("[1, 1]", "[1] * rules.size", "write `self.rules`"),
        ("[1, 1]", "np.ones(2)", "add `import numpy as np` at the top"),
        ("[1, 1]", "[math.e, 1]", "add `import math` at the top"),
        ("[1, 1]", "[sqrt(2), 1]", "add `from math import sqrt` at the top"),
        ("from arena import Learner", "", "add `from arena import Learner` at the top"),
        ("(Learner)", "(arena.Learner)", "add `import arena` at the top"),
        (RETURN, "p = 3\n        return p / 2", "line 10, round 1: predict returned 1.5"),
        (RETURN, f"if x[1]:\n            return 2\n        {RETURN}", "line 10, round 1"),
        (RETURN, "if x[0]:\n            return 0.5\n        return x[1] + 1", "line 11, round 1"),
        (RETURN, "if x[0]:\n            return x[0]\n        return x[1] + 1", "line 10 or 11"),
        (RETURN, "return [0.5, 0.5]", 'a line such as `game = "experts"`'),
    ],
)
def test_a_mistake_is_given_its_line_and_its_cure(told, right, wrong, words):
    assert words in told(LAPLACE.replace(right, wrong))


@pytest.mark.parametrize(
    "body",
    [
        "return nowhere",
        "if x[0]:\n            p = 1\n        return p",
        "return self.other(1, 2)\n    def other(self, a):\n        pass",
        "return x.counts",
    ],
)
def test_no_cure_is_guessed_for_another_mistake(told, body):
    assert ";" not in told(LAPLACE.replace(RETURN, body)).partition("Error: ")[2]


@pytest.mark.parametrize(
    "members",
    [
        "def restart(self): pass\n    def state(self): pass\n    def stats(self): pass",
        "def _update(self, x, y): pass",
        "def update_plot(self): pass",
        "def updates(self): pass\n    def start(self): self.updates()",
        "def updates(self): pass\n    def start(self): step(self)\ndef step(me): me.updates()",
        "def updates(self): pass\n    def start(self): getattr(self, 'updates')()",
        "pass\ndef update(self, x, y): pass\nMine.update = update",
    ],
)
def test_a_helper_with_a_like_name_plays(told, members):
    head = "from arena import Learner\nclass Mine(Learner):\n    def predict(self, x): return 0.5"
    assert "regret" in told(f"{head}\n    {members}\n")


def test_a_misspelt_method_stops_a_class_from_python_too():
    class Mine(Learner):
        def predict(self, x):
            return 0.5

        def udpate(self, x, y):
            pass

    with pytest.raises(UsageError, match="did you mean update"):
        play_match(Mine, "contrarian", rounds=2)


def test_the_advice_for_a_class_without_a_base_works_when_it_is_followed(told):
    source = LAPLACE.replace("from arena import Learner", "").replace("(Learner)", "")
    top, line = re.findall("`(.*?)`", told(source))
    assert "regret" in told(f"{top}\n{source.replace('class Laplace:', line)}")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda line: line.split()[0])
def test_a_file_without_its_ending_is_suggested(told, command):
    said = told(LAPLACE, command.replace("laplace.py", "laplace"))
    assert "write laplace.py" in said
    assert "minimax" not in said


def test_check_guesses_no_cause_for_the_linear_regret_of_the_tutorials_learner(told):
    said = told(LAPLACE, "check laplace.py --rounds 1000 --repeat 1 --jobs 1 --in-process")
    assert "grows in step with the game" in said
    assert not re.search("usual cause|forget|wrong sign", said)
