"""The guards, each tried on a file or a loopback listener that the test has made."""

import os
import socket
import subprocess
import sys
from importlib.util import find_spec

import pytest
from misbehaving import learner
from plugin_matches import IN_PROCESS, SANDBOX, forfeit_of, made, odds_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines a plugin")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()


@pytest.mark.parametrize(
    ("guard", "attempt"),
    [
        ("reading", "open({file!r}).close()"),
        ("reading", "os.listdir({folder!r})"),
        ("reading", "open({this_test!r}).close()"),
        ("writing", "open({file!r}, 'a').close()"),
        ("writing", "open({file!r} + '.new', 'w').close()"),
        ("writing", "os.remove({file!r})"),
        ("writing", "os.truncate({file!r}, 0)"),
        ("writing", "os.chmod({file!r}, 0o600)"),
        ("network", "socket.create_connection({listener!r}).close()"),
        ("network", "socket.socket(type=socket.SOCK_DGRAM).close()"),
        ("processes", "subprocess.run([sys.executable, '-S', '-c', ''])"),
        ("processes", "os.waitpid(os.posix_spawn(sys.executable, ['python', '-V'], {{}}), 0)"),
        ("signals", "os.kill({pid}, 0)"),
    ],
)
def test_what_works_in_process_is_refused_in_the_sandbox(tmp_path, listener, guard, attempt):
    file = tmp_path / "classmate.py"
    file.write_text("secret")
    places = {"file": str(file), "folder": str(tmp_path), "this_test": __file__}
    attempt = attempt.format(**places, listener=listener, pid=os.getpid())
    player_spec = made(learner(f"{attempt}\nreturn 1", top="import os, socket, subprocess, sys"))
    with player_spec.open(SANDBOX) as factory:
        if guard not in factory.guards:
            pytest.skip(f"this system cannot guard against {guard}")
    assert "PermissionError" in forfeit_of(player_spec).cause
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "secret")
    assert odds_of(player_spec, IN_PROCESS) == 1


def test_every_guard_is_active_where_the_system_has_landlock_and_seccomp():
    if not pytest.importorskip("landlockpy").supported():
        pytest.skip("this kernel has no Landlock")
    with made(learner()).open(SANDBOX) as factory:
        assert " ".join(factory.guards) == "time memory reading writing network processes signals"


def test_the_self_test_reports_no_guard_that_is_not_there():
    script = (
        "from arena.sandbox.confinement import Confinement\n"
        "weak = Confinement()\nweak.steps.clear()\nprint(*weak.self_test())"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"memory"]


def test_libraries_and_threads_still_work():
    top = "import decimal, fractions, hashlib, json, logging, sqlite3, threading, numpy as np"
    top += "; import numpy.fft, scipy.special" if find_spec("scipy") else "; import numpy.fft"
    work = """\
        thread = threading.Thread(target=print)
        thread.start(), thread.join()
        return np.linalg.solve(4 * np.eye(200) @ np.eye(200), np.ones(200))[0]"""
    assert odds_of(made(learner(work, top=top))) == 0.25
