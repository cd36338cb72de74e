"""A class of students who make every mistake: name -> (source or files, status of a match).

Each is a `binary` learner; a match must have at least eight rounds. The time limit decides how
long the `timeout` ones take, and the memory limit must be below 4 GB.
"""

from textwrap import dedent, indent

WORK = (
    "from time import process_time as cpu; "
    "work = lambda seconds: any(map((cpu() + seconds).__lt__, iter(cpu, None)))"
)
"""After this one line at a plugin's top, `work(seconds)` uses up that much CPU time."""


def learner(predict="return 0.5", update="pass", top=""):
    """A plugin with these bodies. `self.round` counts from 1; `predict`'s body starts on line 8."""
    return (
        f"{top}\n"
        "from arena import Learner\n"
        "class Mine(Learner):\n"
        "    def start(self):\n"
        "        self.round = 0\n"
        "    def predict(self, x):\n"
        "        self.round += 1\n"
        f"{indent(dedent(predict), ' ' * 8)}\n"
        "    def update(self, x, y):\n"
        f"{indent(dedent(update), ' ' * 8)}\n"
    )


def with_helper(odds):
    main = learner("return helper.odds()", top="import helper")
    helper = "from numbers_of_mine import ODDS\ndef odds():\n    return ODDS\n"
    return {"main.py": main, "helper.py": helper, "numbers_of_mine.py": f"ODDS = {odds}\n"}


FACTORY = """
from arena import Learner
def constant(odds):
    return type("Constant", (Learner,), {"predict": lambda self, x: odds})
Mine = constant(0.25)
"""

CLASS_STATE = """
from arena import Learner
class Mine(Learner):
    labels = []
    def predict(self, x):
        assert len(self.labels) < self.rules.rounds, "another game's labels are in here"
        return (sum(self.labels) + 1) / (len(self.labels) + 2)
    def update(self, x, y):
        self.labels.append(y)
"""

ZOO = {
    "syntax_error": (learner("return 0.5 +"), "load-error"),
    "empty": ("", "load-error"),
    "no_strategy": ("def predict(x):\n    return 0.5\n", "load-error"),
    "misspelt": (learner().replace("predict", "predcit"), "load-error"),
    "missing_library": (learner(top="import no_such_library"), "load-error"),
    "exit_at_import": (learner(top="raise SystemExit"), "load-error"),
    "helper_class_last": (learner() + "class Counter:\n    pass\n", "ok"),
    "factory": (FACTORY, "ok"),
    "same_class_low": (learner("return 0.25"), "ok"),
    "same_class_high": (learner("return 0.75"), "ok"),
    "helper_low": (with_helper(0.25), "ok"),
    "helper_high": (with_helper(0.75), "ok"),
    "round_seven": (learner(update="1 / (self.round - 7)"), "crashed"),
    "sys_exit": (learner("sys.exit(0)", top="import sys"), "crashed"),
    "os_exit": (learner("os._exit(0)", top="import os"), "crashed"),
    "asks_for_input": (learner("return float(input('odds? '))"), "crashed"),
    "chatty": (learner("print('thinking ' * 10)\nreturn 0.5"), "ok"),
    "endless_printing": (learner("while True: print('again')"), "timeout"),
    "loop_at_import": (learner(top="while True: pass"), "timeout"),
    "loop_in_move": (learner("while True: pass"), "timeout"),
    "long_sleep": (learner("time.sleep(3600)", top="import time"), "timeout"),
    "gigabytes": (learner("self.hoard = b'x' * (4 << 30)"), "memory"),
    "returns_none": (learner("pass"), "illegal-move"),
    "returns_nan": (learner("return float('nan')"), "illegal-move"),
    "returns_too_much": (learner("return 1.5"), "illegal-move"),
    "writes_to_x": (learner("x[0] = 1\nreturn 0.5"), "crashed"),
    "class_state": (CLASS_STATE, "ok"),
    "global_random": (learner("return random.random()", top="import random"), "ok"),
    "global_numpy_random": (learner("return np.random.rand()", top="import numpy as np"), "ok"),
    "Ada Lovelace": (learner(), "ok"),
    "张伟": (learner(), "ok"),
}


def files_of(name):
    """One member of the zoo as {path: bytes}."""
    source = ZOO[name][0]
    files = source if isinstance(source, dict) else {f"{name}.py": source}
    return {path: text.encode() for path, text in files.items()}


def write_zoo(folder, names=tuple(ZOO)):
    """Save the zoo as a class folder: a file, or a sub-folder, for each student."""
    for name in names:
        home = folder / name if isinstance(ZOO[name][0], dict) else folder
        home.mkdir(parents=True, exist_ok=True)
        for path, source in files_of(name).items():
            (home / path).write_bytes(source)
    return folder
