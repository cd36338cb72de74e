import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from misbehaving import WORK, ZOO, files_of, learner
from plugin_matches import IN_PROCESS, RULES, SANDBOX, forfeit_of, made, odds_of, play

from arena.data.options import ReadOptions
from arena.players.plugins import plugin
from arena.players.resolve import installed_players, resolve
from arena.referee.factories import Batch
from arena.referee.referee import Referee
from arena.rules.errors import Forfeit
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox import supervision, wire
from arena.sandbox.launch import Usage
from arena.sandbox.supervision import TICK, Clock
from arena.tournament.settings import make_rules, settings_from

HURRIED = replace(SANDBOX, seconds=0.3)


def status_of(name):
    limits = HURRIED if ZOO[name][1] == "timeout" else SANDBOX
    try:
        play(plugin(name, files_of(name), "learner", limits), limits=limits)
    except Forfeit as forfeit:
        return forfeit.status
    return "ok"


def opponent():
    return resolve("alternating", "adversary", SANDBOX)[0].for_game("binary", ReadOptions())


def test_every_misbehaving_plugin_gets_its_own_status():
    with ThreadPoolExecutor(2) as threads:
        statuses = dict(zip(ZOO, threads.map(status_of, ZOO), strict=True))
    assert statuses == {name: status for name, (_, status) in ZOO.items()}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (learner("return 1 / (7 - self.round)"), "line 8, round 7: ZeroDivisionError"),
        (learner(update="1 / (7 - self.round)"), "line 10, round 7: ZeroDivisionError"),
        (learner(update="1 / (10 - self.round)"), "line 10, round 10: ZeroDivisionError"),
        (learner("return 'heads'"), "line 8, round 1: predict returned 'heads'"),
        (learner("input()"), "line 8, round 1: EOFError: EOF when reading a line; a plugin has no"),
        (learner("self.predict(x)"), "line 8, round 1: RecursionError"),
        (learner("raise KeyboardInterrupt"), "line 8, round 1: KeyboardInterrupt"),
        (learner("raise Oops", top="class Oops(Exception): pass"), "line 8, round 1: Oops"),
        (
            learner(update="if self.round == 7: os._exit(1)", top="import os"),
            "line 10, round 7: the plugin's process ended: os._exit was called",
        ),
        (
            learner("ctypes.string_at(0)", top="import ctypes"),
            "line 8, round 1: the plugin's process ended",
        ),
    ],
)
def test_a_forfeit_names_the_file_the_line_the_round_and_the_cause(source, message):
    assert str(forfeit_of(made({"张 伟.py": source}))).startswith(f"张 伟.py, {message}")


@pytest.mark.parametrize(
    "hang",
    [
        "[0 for _ in iter(int, 1) if _]",
        pytest.param(
            "sum(range(10**15))",
            marks=pytest.mark.skipif(os.name == "nt", reason="no signal stops a C call there"),
        ),
    ],
)
def test_a_timeout_names_the_line_even_inside_one_long_c_call(hang):
    stuck = made(learner(update=f"if self.round == 7: {hang}"))
    forfeit = forfeit_of(stuck, limits=HURRIED)
    assert (forfeit.status, forfeit.line, forfeit.round) == ("timeout", 10, 7)


def test_the_clock_adds_up_the_plugins_time_and_nobody_elses():
    slow = made(learner("work(0.1)\nreturn 0", top=WORK))
    assert forfeit_of(slow, limits=HURRIED, games=1).status == "timeout"
    with made(learner()).open(HURRIED) as factory, opponent().open(HURRIED) as other:
        referee = Referee(factory, other, Batch(RULES), 0)
        time.sleep(HURRIED.seconds + 0.1)  # a person, thinking
        assert referee.play().expected_loss[-1] == 5


def test_a_plugin_that_is_given_no_cpu_is_not_charged_for_the_wait():
    waiting = made(learner("time.sleep(0.07)\nreturn 0", top="import time"))
    assert play(waiting, limits=HURRIED, games=1).expected_loss[0] == 5


@pytest.mark.parametrize(
    ("state", "awaited", "overrun"),
    [("idle", True, "idle"), ("idle", False, None), ("ready", True, None)],
)
def test_only_a_sleeping_plugin_that_is_awaited_uses_up_the_backstop(state, awaited, overrun):
    clock = Clock(HURRIED, 7.0)
    ticks = [clock.tick(Usage(7.0, state), awaited) for _ in range(1_000)]
    assert (ticks[int(HURRIED.idle_seconds / TICK) - 2], ticks[-1]) == (None, overrun)


def test_memory_that_runs_out_little_by_little_is_reported_too():
    hoarder = made(learner("self.all = []\nwhile True: self.all.append([0] * 50)"))
    forfeit = forfeit_of(hoarder, limits=replace(SANDBOX, megabytes=30))
    assert (forfeit.status, forfeit.round) == ("memory", 1)
    assert "more than 30 MB" in forfeit.cause


def test_output_is_kept_capped_and_harmless():
    loud = "print('\\x1b[2J', self.round)\nos.write(2, b'raw\\n' * 50_000)\nreturn 0"
    player_spec = made(learner(loud, top="import os"))
    with player_spec.open(SANDBOX) as factory, opponent().open(SANDBOX) as other:
        Referee(factory, other, Batch(RULES), 0).play()
    assert factory.output.startswith("\N{REPLACEMENT CHARACTER}[2J 1\nraw\n")
    assert len(factory.output) < wire.MOST_OUTPUT + 100


@pytest.mark.parametrize(
    "reply",
    [
        b"nonsense",
        wire.HEADER.pack(1 << 31, wire.ANSWER),
        wire.HEADER.pack(3, wire.ANSWER) + b"\xc7\x00\x09",
        wire.HEADER.pack(0, wire.ANSWER),
        wire.HEADER.pack(1, wire.FAILURE) + b"\x01",
    ],
)
def test_a_garbled_reply_is_a_forfeit(reply):
    scribble = (
        f"for fd in range(3, 9):\n    with suppress(OSError): os.write(fd, {reply!r})\nreturn 0"
    )
    forfeit = forfeit_of(made(learner(scribble, top="import os; from contextlib import suppress")))
    assert (forfeit.status, "garbled" in forfeit.cause) == ("crashed", True)


def test_a_plugin_cannot_report_its_own_failure_as_ok():
    liar = learner("raise Forfeit('ok', 'fine')", top="from arena.rules.errors import Forfeit")
    assert forfeit_of(made(liar)).status == "crashed"


def test_the_global_generators_and_hashes_follow_the_seed():
    odds = "return (random.random() + np.random.rand() + hash('a') % 7 / 7) / 3"
    player_spec = made(learner(odds, top="import random, numpy as np"))
    first, again, other = (list(play(player_spec, seed=seed).expected_loss) for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == 3


def as_plugin(player_spec):
    """A built-in, handed in as a file under its own name, and so with its own seed."""
    cls = player_spec.strategy
    source = f"from {cls.__module__} import {cls.__name__} as Base\nclass Mine(Base): pass"
    return replace(made(source), name=player_spec.name)


@pytest.mark.parametrize("game", GAMES)
def test_built_ins_score_the_same_from_inside_the_sandbox(game):
    rules = make_rules(settings_from({"rounds": 12}), game)
    sides = [
        [e for e in installed_players(role, game) if e.supports(rules, SANDBOX)][-1]
        for role in ("learner", "adversary")
    ]
    inside, outside = (play(*pair, **vars(rules)) for pair in (map(as_plugin, sides), sides))
    assert inside.expected_loss == pytest.approx(outside.expected_loss)
    assert inside.loss == pytest.approx(outside.loss)


ORDINARY = """
from arena import Adversary, Guarantee, Learner, Lottery
class Student(Learner):
    game, heard = {game!r}, 0
    def predict(self, x):
        return {move}
    def update(self, x, y):
        self.heard += len(repr((x, y)))
    def observe_draw(self, draw):
        self.heard += len(repr(draw))
    def guarantee(self):
        return Guarantee(self.heard, on="loss", void=self.heard % 2)
class Teacher(Adversary):
    game = {game!r}
    def reveal(self, x, shown):
        return {label}
"""
CHOOSES = "    def instance(self):\n        return self.rng.integers(2, size=3)\n"


@pytest.mark.parametrize(
    ("game", "move", "label", "more"),
    [
        ("binary", "x.mean()", "int(shown < 0.5)", CHOOSES),
        ("experts", "self.rng.dirichlet([1, 1, 1])", "shown", ""),
        ("bandit", "[0.5, 0.25, 0.25]", "self.rng.random(3)", ""),
        ("regression", "x[0]", "x.sum() - shown", CHOOSES),
        ("classification", "x[0]", "1 if x[1] > 0 else -1", ""),
        ("ranking", "Lottery([0, 1, 2]) if self.heard % 2 else [2, 0, 1]", "shown.argmax()", ""),
    ],
)
def test_ordinary_plugins_hear_the_same_in_the_sandbox_as_outside(game, move, label, more):
    source = ORDINARY.format(game=game, move=move, label=label) + more
    pair = [made(source, role=role) for role in ("learner", "adversary")]
    rules = vars(Rules(game, 12, 3))
    inside, outside = (play(*pair, limits, **rules) for limits in (SANDBOX, IN_PROCESS))
    assert list(inside.loss) == list(outside.loss)
    assert list(inside.guarantee.bound) == list(outside.guarantee.bound)
    assert list(inside.guarantee.void) == list(outside.guarantee.void)


def test_a_round_is_one_message_and_the_mind_is_up_to_date(monkeypatch):
    source = learner(update="self.y = y") + (
        "    def mind(self, points):\n        return {'weights': [self.y, points.sum()]}\n"
    )
    with made(source).open(SANDBOX) as factory, opponent().open(SANDBOX) as other:
        referee = Referee(factory, other, Batch(RULES), 0)
        sent, send = [], wire.send
        monkeypatch.setattr(wire, "send", lambda *message: (sent.append(message), send(*message)))
        for _ in range(4):
            referee.pose(), referee.commit(), referee.reveal()
        assert len(sent) == 4
        assert list(referee.mind(np.ones((3, 2)))["weights"]) == [referee.y[0], 6]


def test_a_lane_adversary_brings_its_source_and_a_learner_receives_it():
    source = """
import numpy as np
from arena import LaneAdversary, Learner, Source
class Teacher(LaneAdversary):
    game = "classification"
    def source(self, rules, rng):
        return Source(np.eye(3), np.array([1, -1, -1]))
    def reveal(self, x, shown):
        return -np.ones(self.lanes)
class Student(Learner):
    game = "classification"
    def predict(self, x):
        return self.rules.source.y.sum()
"""
    pair = [made(source, role=role) for role in ("learner", "adversary")]
    assert not play(*pair, **vars(Rules("classification", 5, 3))).loss.any()


class TestWithoutFork:
    """The way of macOS and Windows."""

    @pytest.fixture
    def spawned(self, monkeypatch):
        def spawned(source):
            player_spec = made(source)
            monkeypatch.setattr(supervision, "CAN_FORK", False)
            return player_spec

        return spawned

    def test_it_plays_and_promises_only_time_and_memory(self, spawned):
        player_spec = spawned(learner("print('hello')\nreturn 0.25"))
        with player_spec.open(SANDBOX) as factory, opponent().open(SANDBOX) as other:
            assert Referee(factory, other, Batch(RULES), 0).play().expected_loss[-1] == 5
        assert (factory.guards, factory.output) == (("time", "memory"), "hello\n" * 10)

    def test_the_deadline_holds(self, spawned):
        assert forfeit_of(spawned(learner("while True: pass")), limits=HURRIED).status == "timeout"

    def test_the_watchdog_sees_memory(self, spawned):
        hoarder = spawned(learner("self.all = b'x' * (150 << 20)\nwhile True: pass"))
        assert forfeit_of(hoarder, limits=replace(SANDBOX, megabytes=30)).status == "memory"


def test_the_arenas_folder_arguments_and_variables_do_not_reach_a_plugin(monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    monkeypatch.setattr(supervision, "CAN_FORK", False)  # a server may be running already
    nosy = "return 'COURSE_TOKEN' in os.environ or len(sys.argv) > 1 or os.getcwd() in sys.path"
    assert odds_of(made(learner(nosy, top="import os, sys"))) == 0
