import os
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from coursework import save
from misbehaving import learner
from plugin_matches import RULES, SANDBOX, forfeit_of, made, odds_of, play

from arena.referee.factories import Batch
from arena.sandbox import supervision
from arena.sandbox.factory import SandboxFactory
from arena.sandbox.guards import describe_gaps, missing_guards, warning_of_gaps

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines a plugin")


def test_the_gaps_are_told_once_and_before_any_plugin_runs(monkeypatch):
    events, ask = [], SandboxFactory.ask
    monkeypatch.setattr(supervision, "CAN_FORK", False)
    monkeypatch.setattr(SandboxFactory, "ask", lambda *all: events.append(all[1]) or ask(*all))
    with warning_of_gaps(events.append):
        made(learner()), made(learner())
    assert events[0].startswith("Unguarded: reading, writing, network, processes, signals.")
    assert events[1:] == ["probe", "probe"]


def test_the_missing_guards_are_those_that_a_match_goes_without():
    with made(learner()).open(SANDBOX) as factory:
        missing = missing_guards(SANDBOX)
        assert len({*factory.guards, *missing}) == 7 == len(factory.guards + missing)
    assert describe_gaps(()) == ""


@linux
def test_a_missing_seccomp_library_is_named(tmp_path):
    (tmp_path / "pyseccomp-0.dist-info").mkdir()
    (tmp_path / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    script = "from arena.sandbox.guards import *; print(gaps_here(Limits(sandbox='native')))"
    said = subprocess.check_output([sys.executable, "-c", script], env={"PYTHONPATH": tmp_path})
    assert b"use the network" in said
    assert b"install libseccomp" in said


@pytest.mark.parametrize("library", ["matplotlib.pyplot", "sklearn"])
def test_a_library_says_nothing_in_the_plugins_name(library):
    if not find_spec(library.partition(".")[0]):
        pytest.skip(f"{library} is not installed")
    player_spec = made(learner(top=f"import {library}"))
    assert (player_spec.failure, player_spec.output) == (None, "")


@pytest.mark.parametrize(
    "top",
    ["import arena_strategies", "import importlib; importlib.import_module('arena_strategies')"],
)
def test_an_assignment_can_keep_the_built_ins_out(top):
    player_spec = made(learner(top=top))
    assert odds_of(player_spec) == 0.5
    strict = replace(player_spec, code=replace(player_spec.code, built_ins=False))
    assert "may not be imported here" in forfeit_of(strict).cause


def test_what_an_adversary_and_a_guarantee_declare_crosses_the_wire():
    source = """
from arena import Adversary, Guarantee, Learner
class Teacher(Adversary):
    game = "bandit"
    def start(self):
        self.iid = self.oblivious = True
    def true_means(self):
        return [0.25, 0.75]
    def reveal(self, x, shown):
        return [0.25, 0.75]
class Student(Learner):
    game = "bandit"
    def predict(self, x):
        return [0.5, 0.5]
    def guarantee(self):
        return Guarantee(1, void=True, void_because="it rained")
"""
    student, teacher = (made(source, role=role) for role in ("learner", "adversary"))
    rules = {"game": "bandit", "hypotheses": None}
    assert play(student, teacher, **rules).guarantee.void_because == "it rained"
    with teacher.open(SANDBOX) as factory:
        player = factory.player(Batch(replace(RULES, **rules), 2), 0)
        assert (player.iid, player.oblivious) == (True, True)
        assert player.true_means().tolist() == [[0.25, 0.75]] * 2


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        (learner(update="1 / (3 - self.round)"), (10, 3, "update", "ZeroDivisionError", None)),
        (learner("return None"), (6, 1, "predict", None, "nothing")),
        (learner("return float('nan')"), (8, 1, "predict", None, "not-finite")),
        (learner("os._exit(0)", top="import os"), (8, 1, "predict", None, None)),
    ],
)
def test_a_failure_keeps_its_parts_across_the_wire(source, parts):
    failure = forfeit_of(made(source))
    assert (
        failure.line,
        failure.round,
        failure.method,
        failure.exception,
        failure.returned,
    ) == parts


OUTSIDER = """
import sys
from coursework import save
from misbehaving import learner
from plugin_matches import *
print(odds_of(made(learner(sys.argv[1], top="import os"))))
"""


def odds_in_a_new_arena(body, **environment):
    command = [sys.executable, "-P", "-c", OUTSIDER, body]
    paths = [str(Path(__file__).parents[1] / "support"), str(environment.pop("PYTHONPATH", ""))]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return float(subprocess.check_output(command, env=environment))


@linux
def test_an_editable_package_can_be_imported_but_its_checkout_cannot_be_listed(tmp_path):
    site, checkout = tmp_path / "site", tmp_path / "checkout"
    files = {
        "site/pack-1.dist-info/METADATA": "Name: pack\nVersion: 1\n",
        "site/pack-1.dist-info/entry_points.txt": "[arena.strategies]\npack = pack\n",
        "site/pack-1.dist-info/top_level.txt": "pack\npack_numbers\n",
        "site/sitecustomize.py": f"import sys; sys.path.append({str(checkout)!r})",
        "checkout/pack/__init__.py": "from pack_numbers import ODDS",
        "checkout/pack_numbers.py": "ODDS = 0.25",
    }
    save(tmp_path, files)
    body = f"""
import importlib
importlib.invalidate_caches()
import pack
try:
    return len(os.listdir({str(checkout)!r})) and 1
except PermissionError:
    return pack.ODDS"""
    assert odds_in_a_new_arena(body, PYTHONPATH=site) == (
        1 if "reading" in missing_guards(SANDBOX) else 0.25
    )


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="only root can change user")
def test_root_can_run_plugins_as_an_ordinary_user():
    assert odds_in_a_new_arena("return os.geteuid() == 0", ARENA_SANDBOX_USER="nobody") == 0
    assert odds_of(made(learner("return os.geteuid() == 0", top="import os"))) == 1
