"""A refusal names its true cause."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from command import arena

MATCH = "match hedge contrarian --rounds 200 --repeat 2"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix modes and limits")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Work in an empty folder, where even root is told what the modes allow a file's owner."""
    monkeypatch.chdir(tmp_path)
    if sys.platform != "win32" and os.geteuid() == 0:
        access = os.access

        def as_owner(path, mode):
            return (
                bool(Path(path).stat().st_mode & 0o200) if mode == os.W_OK else access(path, mode)
            )

        monkeypatch.setattr(os, "access", as_owner)
    return tmp_path


@posix_only
@pytest.mark.parametrize(
    ("locked", "named"), [("kept", "the folder kept"), ("kept/x.arena", "this file")]
)
def test_a_read_only_out(home, locked, named):
    Path("kept").mkdir()
    arena(f"{MATCH} --out kept/x.arena")
    Path(locked).chmod(0o555)
    finished = arena(f"{MATCH} --seed 1 --out kept/x.arena")
    assert finished.status == 2
    assert finished.err.startswith(f"arena: kept/x.arena: no permission to write to {named};")


@posix_only
def test_a_read_only_into(home):
    Path("ada.py").write_text(
        "from arena import Learner\nclass Ada(Learner):\n    def predict(self, x): return 1"
    )
    Path("graded").mkdir(0o555)
    finished = arena("grade ada.py --into graded --trust-class --jobs 1")
    assert finished.status == 2
    assert finished.err.splitlines()[-1].startswith("arena: graded")
    assert "permission" in finished.err.lower()


@posix_only
@pytest.mark.parametrize(
    ("line", "named"),
    [
        (f"{MATCH} --out x.arena", "x.arena"),
        (f"{MATCH} --moves x.csv", "x.csv"),
        ("new x.py", "x.py"),
        ("list --json", "the standard output"),
    ],
)
def test_a_limit_on_the_size_of_files(home, line, named):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))"
    command = [sys.executable, "-B", "-c", f"{limit}; from arena.cli import main; main()"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("printed").open("w") as printed:
        finished = subprocess.run(
            [*command, *line.split()], stdout=printed, stderr=subprocess.PIPE, env=buffered
        )
    [said] = finished.stderr.decode().splitlines()
    assert finished.returncode == 2
    assert said.startswith(f"arena: {named}: ")
    assert "files are limited to 500 bytes" in said
    assert not Path("x.py").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("exp4 contrarian --size 5000 --policies 10000", "arms × policies"),
        ("linucb linear-costs --context linear --size 1000 --features 2000", "arms × features²"),
    ],
)
def test_a_contextual_game_that_is_too_large(line, cause):
    assert f"{cause} may be at most" in arena(f"match {line} --rounds 1 --repeat 1").err


@pytest.mark.parametrize("line", ["tournament x.toml", "match hedge x.toml"])
def test_a_number_of_five_thousand_digits(home, line):
    Path("x.toml").write_text(f"rounds = {'9' * 5_000}")
    assert (
        arena(line).err == "arena: x.toml, line 1: a number has more than 100 digits; shorten it\n"
    )
