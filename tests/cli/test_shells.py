"""What the arena prints arrives whole, in whatever shell or file it goes to."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena.rules.text import command_line

ORDINARY = [
    *("--rounds", "-l", "-0.5", "1e-05", "hedge:eta=0.1", "mine.py::Mine", "hedge:prior=0.75,0.25"),
    *("Ada's hedge.py", "mine (1).py", "a&b;c|d.py", "@home.py", "#1.py", "{a}.py", "100%.py"),
    *("李 雷.py", "-a.b", "=a"),
]
PATHS = [r"C:\Users\ada\mine.py", "My Class\\", r"\\server\class", "yes!.py"]
EXPANDING = ["$HOME's.py", "a`b.py", "$(a)’s.py", "“a”.py"]
SHELLS = {
    "sh": ("linux", ["-c"], [*ORDINARY, *PATHS, *EXPANDING, 'a"b']),
    "cmd": ("win32", ["/c"], [*ORDINARY, *PATHS]),
    "pwsh": ("win32", ["-NoProfile", "-Command"], [*ORDINARY, PATHS[0], *PATHS[2:], *EXPANDING]),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_printed_command_can_be_pasted(tmp_path, shell):
    if not (program := shutil.which(shell)) or (shell, os.name) == ("sh", "nt"):
        pytest.skip(f"there is no {shell}")
    platform, options, words = SHELLS[shell]
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = command_line(["python", "echo.py", *words], platform)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # cmd reads its own command line as it is, without the quoting that other programs undo.
    command = f"{program} /c {line}" if shell == "cmd" else [program, *options, line]
    heard = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PATH": path})
    assert json.loads(heard) == words


def test_ordinary_words_are_spelt_alike_on_every_system():
    assert command_line(ORDINARY, "linux") == command_line(ORDINARY, "win32")
    assert command_line(["-l", "hedge:eta=0.1", "a b.py"]) == '-l hedge:eta=0.1 "a b.py"'


def test_redirected_output_is_utf_8_whatever_the_system_prefers(tmp_path):
    def run(*words):
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        command = [sys.executable, "-m", "arena", *words]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)

    assert "run: arena check 李.py" in run("new", "李.py").stdout.decode()
    assert "李.py" in run("new", "李.py").stderr.decode()
