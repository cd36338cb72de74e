"""However the arena ends, it ends at once, and leaves no process behind."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from coursework import save
from misbehaving import learner
from processes import kill, press_ctrl_c, start_python, survivors

HOARD = 200 << 20
STUCK = f"hoard = b'x' * {HOARD}; sum(range(10**15))"
"""Its size shows from outside that the plugin has come this far, and no thread can stop it."""
ARENA = """
import sys
from arena.cli import main
from arena.sandbox import supervision
supervision.CAN_FORK &= sys.argv[1] == "usual"
main([*sys.argv[2:], "--time-limit", "600", "--sandbox", "native"])
"""


def is_stuck(process):
    with suppress(psutil.Error):
        return process.memory_info().rss > HOARD


@pytest.mark.parametrize(
    ("way", "line", "end"),
    [
        ("usual", "match class/ada.py contrarian", press_ctrl_c),
        ("usual", "match class/ada.py contrarian", kill),
        ("spawned", "match class/ada.py contrarian", kill),
        ("usual", "tournament -l class/ada.py -a contrarian -a bernoulli --jobs 2", press_ctrl_c),
        ("usual", "grade class --into graded --trust-class", press_ctrl_c),
    ],
)
def test_a_stuck_plugin_neither_holds_the_arena_up_nor_outlives_it(tmp_path, way, line, end):
    files = {
        "class/ada.py": learner(STUCK),
        "class/bo.py": learner(top=STUCK),
        "numpy.py": "raise ImportError('the working folder was on the path')",
    }
    save(tmp_path, files)
    arena = start_python("-P", "-c", ARENA, way, *line.split(), cwd=tmp_path)
    while not any(map(is_stuck, family := arena.children(recursive=True))):
        assert arena.poll() is None, arena.communicate()
        time.sleep(0.05)
    end(arena)
    assert survivors([arena, *family]) == []
    _, errors = arena.communicate()
    assert "Traceback" not in errors
    if end is press_ctrl_c:
        assert (arena.returncode, "arena: interrupted" in errors) == (130, True)


def test_the_watchdog_spares_a_stranger_who_has_a_childs_pid():
    sleep = ("-c", "import time; time.sleep(600)")
    child, stranger = start_python(*sleep), start_python(*sleep)
    told = f"{stranger.pid} {stranger.create_time() - 1}\n{child.pid} {child.create_time()}\n"
    subprocess.run(
        [sys.executable, "-m", "arena.sandbox.watchdog"], input=told.encode(), check=True
    )
    assert survivors([child]) == []
    assert survivors([stranger], seconds=0.2) == [stranger]
    child.communicate(), stranger.communicate()
