import pickle
import random
import sys
import zipfile

import pytest
from misbehaving import CLASS_STATE, FACTORY, learner, with_helper
from plugin_matches import IN_PROCESS, RULES, SANDBOX, forfeit_of, made, odds_of, play

from arena.players.plugins import plugin_file, plugins_in
from arena.players.resolve import resolve
from arena.plugins.imports import imported_names
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES

SPITE = """
from arena import Adversary
class Spite(Adversary):
    def reveal(self, x, shown):
        return int(shown < 0.5)
"""
TUNABLE = """
from arena import Learner
class Tunable(Learner):
    def __init__(self, odds: float = 0.5):
        self.odds = odds
    def predict(self, x):
        return self.odds
"""


def constant(name, odds, base="Learner"):
    return (
        f"from arena import Learner\nclass {name}({base}):\n"
        f"    def predict(self, x):\n        return {odds}\n"
    )


def save(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


QUARTER = constant("Quarter", 0.25)
USES_HELP = learner("return odds", top="from help import odds")
SAYS_A_QUARTER = {
    "a factory's class": FACTORY,
    "the subclass, not its base": constant("Base", 1) + constant("Child", 0.25, "Base"),
    "not the expert that it consults": constant("Boss", "Aide().predict(x) / 4")
    + constant("Aide", 1),
    "not a private class": QUARTER + constant("_Draft", 1),
    "not an unfinished class": QUARTER + "class Later(Learner):\n    pass\n",
    "the one named like its file": constant("Mine", 0.25) + constant("Other", 1),
    "one class under two names": QUARTER + "Alias = Quarter\n",
    "the learner, when no side is asked for": QUARTER + SPITE,
    "not the main block": QUARTER + "if __name__ == '__main__':\n    input()\n",
    "saved by Notepad": "\ufeff" + QUARTER.replace("\n", "\r\n"),
    "helpers that import helpers": with_helper(0.25),
    "not its tests or scripts": {
        "a.py": QUARTER,
        "test_a.py": "from arena import Learner\nclass Fake(Learner): 1 / 0",
        "plot.py": "import a\nopen('results.csv')",
    },
    "a subclass in another file": {
        "base.py": constant("Base", 1),
        "z.py": "import base\nclass Z(base.Base):\n    predict = lambda self, x: 0.25",
    },
    "inside a folder": {"hw/src/a.py": USES_HELP, "hw/help.py": "odds = 0.25"},
    "a package with relative imports": {
        "a.py": learner("return lib.deep.odds", top="import lib.deep"),
        "lib/__init__.py": "from . import base",
        "lib/base.py": "odds = 0.25",
        "lib/deep.py": "from .base import *",
    },
    "a folder put on sys.path": {"a.py": USES_HELP, "lib/help.py": "odds = 0.25"},
    "an import inside a method": {
        "a.py": learner("import help\nreturn help.odds"),
        "help.py": "odds = 0.25",
    },
    "a file named like the module it imports": {
        "random.py": learner("return random.choice([0.25])", top="import random")
    },
    "a dataclass that is pickled": learner(
        "return pickle.loads(pickle.dumps(Box())).odds",
        top="from __future__ import annotations\nimport dataclasses, pickle\n"
        "@dataclasses.dataclass\nclass Box:\n    odds: float = 0.25",
    ),
}


@pytest.mark.parametrize("case", SAYS_A_QUARTER)
def test_the_strategy_is_found(case):
    assert odds_of(made(SAYS_A_QUARTER[case], IN_PROCESS), IN_PROCESS) == 0.25


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (learner("return ("), "mine.py, line 8: SyntaxError"),
        ("\n", "mine.py: the file is empty"),
        (QUARTER.encode("utf-16-le").decode(), "save it as UTF-8"),
        ("from arena import Learner", "there is no strategy class"),
        (constant("Mine", 1, ""), "write `class Mine(Learner):`"),
        (learner().replace("predict", "Predicts"), "line 6: Mine has no method predict; is Pre"),
        (constant("A", 0) + constant("B", 1), "A and B could each be the strategy; name one, as"),
        (QUARTER + "    game = 'expert'", "did you mean 'experts'?"),
        (TUNABLE.replace(" = 0.5", ""), "line 4: the parameter odds of Tunable needs a default"),
        ({"a.py": USES_HELP, "help.py": "\n1 / 0"}, "help.py, line 2: ZeroDivisionError"),
        (
            constant("Boss", "Aide()").replace("predict", "predcit") + constant("Aide", 1),
            "Boss has no method predict",
        ),
        ({"essay.pdf": ""}, "there is no .py file"),
    ],
)
def test_a_plugin_that_does_not_load_is_a_spec_that_says_why(source, message):
    player_spec = made(source)
    assert player_spec.games == tuple(GAMES)
    assert player_spec.failure.status == "load-error"
    assert message in str(forfeit_of(player_spec))


def test_an_imported_built_in_is_not_the_strategy_but_its_subclass_is():
    hedge = resolve("hedge", "learner", SANDBOX)[0].strategy
    imports = f"from {hedge.__module__} import {hedge.__name__} as Base\n"
    assert made(imports).failure
    mine = made(imports + "class Mine(Base):\n    def extra(self): pass")
    assert (mine.games, mine.methods) == (("binary", "experts"), ("extra",))
    assert play(mine).expected_loss == pytest.approx(play("hedge").expected_loss)


def test_a_submission_is_whichever_side_it_is_even_when_broken():
    assert made(SPITE).role == made(SPITE + "(").role == "adversary"
    assert "Spite is an adversary, not a learner" in str(made(SPITE, role="learner").failure)


@pytest.mark.parametrize("limits", [SANDBOX, IN_PROCESS])
def test_state_on_a_class_or_in_a_helper_belongs_to_one_game(limits):
    counting = {
        "a.py": learner("import help\nhelp.n += 1\nreturn help.n / 10"),
        "help.py": "n = 0",
    }
    for files in (CLASS_STATE, counting):
        player_spec = made(files, limits)
        alone = play(player_spec, limits=limits, games=1).expected_loss[0]
        assert list(play(player_spec, limits=limits, games=4).expected_loss) == [alone] * 4


def test_in_process_leaves_no_trace_and_uses_real_file_names(tmp_path):
    save(tmp_path, {"a.py": learner("return odds / 0", top="from help import odds")})
    save(tmp_path, {"help.py": "odds = 1"})
    player_spec = plugin_file(tmp_path / "a.py", None, {}, "learner", IN_PROCESS)
    state = random.getstate()
    assert str(tmp_path / "a.py") in forfeit_of(player_spec, limits=IN_PROCESS).trace
    assert random.getstate() == state
    assert not [name for name in sys.modules if name.startswith("plugin") and "_help" in name]
    with player_spec.open(IN_PROCESS) as factory:
        assert factory.guards == ()


def test_a_file_travels_with_just_the_siblings_that_it_imports(tmp_path):
    files = {"a.py": "import numpy, math\n" + USES_HELP, "help.py": "from lib.x import odds"}
    save(tmp_path, files | {"lib/x.py": "odds = 0.25", "b.py": "", "numpy.py": "", "math.py": ""})
    player_spec = plugin_file(tmp_path / "a.py", None, {}, "learner", SANDBOX)
    (tmp_path / "help.py").write_text("odds = 1")
    assert set(player_spec.code.files) == {"a.py", "help.py", "lib/x.py"}
    assert odds_of(pickle.loads(pickle.dumps(player_spec))) == 0.25
    changed = plugin_file(tmp_path / "a.py", None, {}, "learner", SANDBOX)
    assert changed.fingerprint != player_spec.fingerprint


def test_imports_are_read_in_every_form():
    source = (
        b"import a, b.c as d; import e\nfrom .f import g\nfrom . import (h,\n i)\nif 1: import j"
    )
    assert imported_names(source) == set("abefhij")


def test_a_class_and_parameters_can_be_named(tmp_path):
    save(tmp_path, {"two.py": TUNABLE + QUARTER})
    (player_spec,) = resolve(f"{tmp_path}/two.py::Tunable:odds=0.75", "learner", SANDBOX)
    assert (player_spec.name, odds_of(player_spec)) == ("two::Tunable:odds=0.75", 0.75)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gone.py", "no such file"),
        ("a.py:od=1", "did you mean 'odds'"),
        ("a.py:odds=high", "odds must be float"),
        ("a.py::Tuneable", "did you mean 'Tunable'"),
        ("spite.py", "Spite is an adversary"),
        ("nothing", "no .py file with a subclass of Learner"),
    ],
)
def test_a_bad_request_is_a_usage_error(tmp_path, spec, message):
    save(tmp_path, {"a.py": TUNABLE, "spite.py": SPITE, "nothing/notes.txt": ""})
    with pytest.raises(UsageError, match=message):
        resolve(f"{tmp_path}/{spec}", "learner", SANDBOX)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_folder_gives_one_plugin_for_each_file_or_sub_folder_of_that_side(tmp_path, zipped):
    files = {
        "ada.py": USES_HELP,
        "help.py": "odds = 0.25",
        "bo/main.py": USES_HELP,
        "bo/help.py": "odds = 0.75",
        "broken.py": QUARTER + "(",
        "cy.zip": "not a ZIP",
        "spite.py": SPITE,
        "torn.py": SPITE + "(",
        "__init__.py": "",
    }
    path = save(tmp_path / "class", files)
    if zipped:
        with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(f"class/{name}", text)
    learners = plugins_in(path, "learner", SANDBOX)
    assert [e.name for e in learners] == ["ada", "bo", "broken", "cy"]
    assert [odds_of(e) for e in learners[:2]] == [0.25, 0.75]
    assert [e.name for e in plugins_in(path, "adversary", SANDBOX)] == ["cy", "spite", "torn"]


def test_supports_is_asked_in_the_sandbox_and_its_failure_is_a_forfeit():
    picky = QUARTER + "    @classmethod\n    def supports(cls, rules):\n        return {}\n"
    assert made(picky.format("rules.constants")).supports(RULES, SANDBOX)
    assert not made(picky.format("rules.realizable")).supports(RULES, SANDBOX)
    broken = made(picky.format("rules.typo"))
    assert broken.supports(RULES, SANDBOX)
    assert "line 7: AttributeError" in str(forfeit_of(broken))
