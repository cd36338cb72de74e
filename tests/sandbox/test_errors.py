"""Nobody pays for the machine. Each test stops or kills only processes that it has started."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from misbehaving import WORK, learner
from plugin_matches import forfeit_of, made, play

from arena.sandbox import spawned, supervision
from arena.sandbox.errors import TRIES, InfrastructureError, retried
from arena.sandbox.factory import SandboxFactory

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a fork server")
posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals")


@pytest.fixture
def sabotage(monkeypatch):
    """Do something to the child, just before it is asked one question, for the first few times."""

    def sabotage(deed, question="predict", times=1):
        send, done = SandboxFactory.send, []

        def sent(factory, method, *rest):
            if method == question and len(done) < times:
                done.append(deed(psutil.Process(factory.child.process.pid)))
            return send(factory, method, *rest)

        monkeypatch.setattr(SandboxFactory, "send", sent)
        return done

    return sabotage


def kill_the_server(child):
    child.parent().kill()
    while child.is_running() and child.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("deed", "fork"),
    [
        pytest.param(psutil.Process.kill, True, marks=linux),
        pytest.param(psutil.Process.terminate, True, marks=linux),
        pytest.param(kill_the_server, True, marks=linux),
        (spawned.kill_family, False),
    ],
)
def test_a_kill_from_outside_is_played_again(sabotage, monkeypatch, deed, fork):
    player_spec = made(learner("return 0.25"))
    monkeypatch.setattr(supervision, "CAN_FORK", fork)
    done = sabotage(deed)
    assert list(retried(play)(player_spec).expected_loss) == [5, 5, 5]
    assert len(done) == 1


def test_a_kill_while_a_plugin_loads_is_no_load_error(sabotage):
    done = sabotage(spawned.kill_family, "probe")
    assert (made(learner()).failure, len(done)) == (None, 1)


@linux
def test_kills_without_end_stop_the_run_and_blame_nobody(sabotage):
    player_spec = made(learner())
    done = sabotage(psutil.Process.kill, times=100)
    with pytest.raises(InfrastructureError, match=f"killed from outside, {TRIES} times in a row"):
        retried(play)(player_spec)
    assert len(done) == TRIES


@linux
@pytest.mark.parametrize(
    "suicide",
    [
        "os.kill(os.getpid(), 9)",
        "signal.raise_signal(15)",
        "ctypes.CDLL(None)._exit(1)",
        "os.abort()",
    ],
)
def test_a_plugin_that_ends_itself_has_crashed(suicide):
    assert forfeit_of(made(learner(suicide, top="import ctypes, os, signal"))).status == "crashed"


GRADER = """
import sys
from misbehaving import learner
from plugin_matches import *
from arena.referee.factories import Batch

Limits.idle_seconds = 0.5
spec = made(learner("work(0.2); return 0.25", top=sys.argv[1]), IN_PROCESS)
with spec.open(Limits(seconds=0.5)) as seat:
    player = seat.player(Batch(RULES), 0)
    print("playing", flush=True)
    print(*player.predict(np.zeros((1, 2))), flush=True)
"""


@posix
def test_a_suspended_grader_uses_up_nobodys_time():
    command = [sys.executable, "-P", "-c", GRADER, WORK]
    tests = {"PYTHONPATH": str(Path(__file__).parents[1] / "support")}
    with subprocess.Popen(command, env=tests, stdout=subprocess.PIPE) as grader:
        assert grader.stdout.readline() == b"playing\n"
        family = spawned.family(psutil.Process(grader.pid))
        for member in family:
            member.send_signal(signal.SIGSTOP)
        time.sleep(1.2)
        for member in reversed(family):
            member.send_signal(signal.SIGCONT)
        assert grader.stdout.readline() == b"0.25\n"


def test_plugins_that_load_side_by_side_share_one_watchdog(monkeypatch):
    started, start = [], spawned.start_python

    def start_slowly(module, **streams):
        started.append(module)
        time.sleep(0.2)
        return start(module, **streams)

    monkeypatch.setattr(spawned, "_watchdogs", {})
    monkeypatch.setattr(spawned, "start_python", start_slowly)
    monkeypatch.setattr(supervision, "CAN_FORK", False)
    with ThreadPoolExecutor(2) as threads:
        player_specs = list(threads.map(made, [learner()] * 2))
    assert ([e.failure for e in player_specs], started.count("watchdog")) == ([None, None], 1)
    for watchdog in spawned._watchdogs.values():
        watchdog.communicate()


def test_a_task_inside_another_is_not_tried_or_reported_twice_over():
    tries = []

    @retried
    def start():
        tries.append(1)
        raise InfrastructureError("the server stopped")

    with pytest.raises(InfrastructureError) as raised:
        retried(start)()
    assert (len(tries), str(raised.value).count("in a row")) == (TRIES, 1)
