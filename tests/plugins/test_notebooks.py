import json
import subprocess
import sys

import pytest
from command import arena
from coursework import save
from misbehaving import learner
from plugin_matches import IN_PROCESS, SANDBOX, forfeit_of, made, odds_of

from arena.players.plugins import plugins_in
from arena.plugins.imports import imported_names
from arena.plugins.notebooks import as_script

MINE = learner("return ODDS")


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True), "outputs": []} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# It's mine"}, *code]})


@pytest.mark.parametrize(
    "cells",
    [
        ["%pip install regret-arena\n%matplotlib inline\n!ls -l \\\n  here", "ODDS = 0.25", MINE],
        ["pip install numpy", "files = !ls\nprint(files)", "len?", "%time ODDS = 0.25", MINE],
        ["%%bash\necho don't", "%%time\nODDS = 0.25", MINE],
        ["ODDS = (5\n% 4) / 4\ntext = '''\n!a\n'''\nassert '!a' in text\n%who", MINE],
        ["try:\n    import arena\nexcept ImportError:\n    !pip install x", "ODDS = 0.25", MINE],
        ["from google.colab import drive\ndrive.mount('/content')", "ODDS = 0.25", MINE],
        [
            f"%%writefile mine.py\nODDS = 0.25\n{MINE}",
            "from mine import Mine\nimport mine\nmine.Mine",
        ],
        ["ODDS = 1", learner("return 0"), MINE, "from __future__ import annotations\nODDS = 0.25"],
        [
            "import arena as a\nfrom arena import play_match",
            MINE,
            "report = a.check(Mine)\ndisplay(report); ODDS = 0.25",
            "def trial(rounds):\n    return play_match(Mine, 'nobody', rounds=rounds)",
            "regrets = []\nfor n in (1, 2):\n    regrets.append(trial(n).regret)\nmax(regrets)",
        ],
    ],
)
def test_a_notebook_plays_without_its_magics_and_experiments(cells):
    assert odds_of(made({"a.ipynb": notebook(*cells)}, IN_PROCESS), IN_PROCESS) == 0.25


@pytest.mark.parametrize(
    "top",
    [
        "get_ipython().run_line_magic('matplotlib', 'inline')\nODDS = 0.25",
        "get_ipython().run_cell_magic('time', '', 'ODDS = 1\\nODDS /= 4\\n')",
        "# In[1]:\ntry:\n    ODDS = 0.25\nexcept ImportError:\n    get_ipython().system('pip')",
        "!pip install regret-arena\nODDS = 0.25",
    ],
)
def test_an_export_plays_without_its_magics(top):
    assert odds_of(made(top + MINE, IN_PROCESS), IN_PROCESS) == 0.25


def test_a_script_stays_as_it_is_and_a_notebook_is_read_once():
    script = b"from arena import play_match\r\nx = (5\r\n%4)\r\nplay_match(1, 2)\r\n"
    assert as_script("a.py", script) == script
    once = as_script("a.ipynb", notebook("!ls", MINE).encode())
    assert as_script("a.ipynb", once) == once


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (learner("return 1 / 0"), "cell 2, line 8, round 1: ZeroDivisionError"),
        (learner("return 7"), "cell 2, line 8, round 1: predict returned 7"),
        (learner("os._exit(1)", top="import os"), "cell 2, line 8, round 1: the plugin's process"),
        (learner().replace("predict", "predcit"), "cell 2, line 6: Mine has no method predict"),
        ("%time 1\nif True\n", "cell 2, line 2: SyntaxError"),
    ],
)
def test_a_failure_names_its_cell_and_line(cell, message):
    failure = forfeit_of(made({"a.ipynb": notebook("%matplotlib inline", cell)}))
    assert str(failure).startswith(f"a.ipynb, {message}")


def test_a_script_comes_before_a_notebook_and_a_notebook_may_have_helpers():
    both = {"mine.py": learner("return 0.25"), "mine.ipynb": notebook(learner("return 1"))}
    helped = {"odds.py": "ODDS = 0.25", "a.ipynb": notebook("from odds import ODDS", MINE)}
    damaged = {"mine.py": learner("return 0.25"), "old.ipynb": "{"}
    assert [odds_of(made(files)) for files in (both, helped, damaged)] == [0.25] * 3
    assert "a.ipynb: it is not a notebook" in str(made({"a.ipynb": "{"}).failure)


def test_a_folder_has_a_plugin_for_each_notebook_with_a_strategy(tmp_path):
    mine, plots = notebook(learner()), notebook("print(1)")
    files = {"a.ipynb": mine, "b.ipynb": mine, "b.py": learner(), "c/x.ipynb": mine}
    save(tmp_path, files | {"plots.ipynb": plots})
    found = plugins_in(tmp_path, "learner", SANDBOX)
    assert [(e.name, e.code.entry) for e in found] == [
        ("a", "a.ipynb"),
        ("b", "b.py"),
        ("c", "x.ipynb"),
    ]


def test_a_notebook_can_be_named_in_a_match(tmp_path):
    save(tmp_path, {"a.ipynb": notebook("from odds import *", MINE), "odds.py": "ODDS = 0.25"})
    finished = arena("match --json --rounds 4 --jobs 1", tmp_path / "a.ipynb", "bernoulli:p=0")
    assert (finished.json["learner"], finished.json["expected_loss"]) == ("a", 1)


@pytest.mark.parametrize("fault", ["", "\ndef broken(:\n"])
def test_imports_are_found_in_code_and_not_in_comments(fault):
    source = (
        "import a.b as c, d\nfrom . import (e,\n f)\ndef g():\n    from .h import i  # import j\n"
    )
    assert imported_names((source + fault).encode()) == {*"adefh"}


def test_a_plugin_loads_in_process_without_the_sandbox():
    script = (
        "import sys\nfrom arena.players.plugins import plugin, Limits\n"
        f"files = {{'a.py': {learner().encode()}}}\n"
        "assert plugin('a', files, None, Limits(in_process=True)).profile\n"
        "print(*sys.modules)"
    )
    modules = {*subprocess.check_output([sys.executable, "-c", script], text=True).split()}
    assert not modules & {
        "psutil",
        "multiprocessing",
        "arena.sandbox.factory",
        "arena.sandbox.guards",
    }
