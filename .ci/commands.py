"""Use every command of an installed arena as a person would, in a scratch folder, on any system.

Run it with the Python that has the arena, its extra `serve` and both example packages. With
--without-site it needs no Deno.
"""

import csv
import json
import os
import re
import subprocess
import sys
import sysconfig
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests" / "support"))

from processes import press_ctrl_c, start, survivors  # noqa: E402

ARENA = Path(sysconfig.get_path("scripts"), "arena")
PATIENCE = 900
"""Seconds that one command may take. This only ends a hang."""
RUBRIC = """
rounds = 20
repeat = 2
time_limit = 2
adversaries = ["contrarian", "alternating"]

[[learner]]
points = 10
name = "Plays every match to the end"
"""
HANGING = """from arena import Learner
class Mine(Learner):
    def predict(self, x):
        while True: pass
"""
used: set[str] = set()


def arena(line: str, *more: str, program: tuple[object, ...] = (ARENA,)) -> str:
    """What a command prints. The line is split at spaces, and the rest are whole words."""
    words, began = [*line.split(), *more], time.monotonic()
    used.add(words[0])
    command = [*map(str, program), *words]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    if done.returncode or "Traceback" in done.stderr:
        sys.exit(f"arena {line} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    print(f"{time.monotonic() - began:5.1f} s  arena {line}", flush=True)
    return done.stdout


@contextmanager
def serving(line: str, stream: str) -> Iterator[str]:
    """A server's address, which it prints on that stream. Ctrl-C must then end it cleanly."""
    used.add(line.split()[0])
    server, said = start(ARENA, *line.split(), "--host", "127.0.0.1", "--port", "0"), ""
    try:
        while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
            said += (more := getattr(server, stream).readline())
            assert more, f"arena {line} did not start:\n{said}{server.communicate()}"
        yield address[0]
        family = server.children(recursive=True)
        press_ctrl_c(server)
        assert not survivors([server, *family], 60), f"arena {line} outlived Ctrl-C"
        said += "".join(server.communicate())
        assert (server.returncode, "Traceback" in said) == (0, False), said
    finally:
        survivors([server], 0)
    print(f"         arena {line}", flush=True)


def fetch(address: str) -> str:
    with urlopen(address, timeout=PATIENCE) as response:
        return str(response.read().decode())


def rows(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader(Path(file).read_text("utf-8-sig").splitlines()))


def play_matches() -> None:
    assert "newsvendor" in arena("list")
    table = arena("tournament cover -l hedge -l win-stay --repeat 5 --rounds 8 --out cover.arena")
    assert all(text in table for text in ("win-stay", "≤", "────")), table
    arena("report cover.arena --html cover.html --plot cover.png")
    assert Path("cover.png").read_bytes().startswith(b"\x89PNG")
    assert "win-stay" in Path("cover.html").read_text("utf-8")
    assert "regret" in arena("tournament --game newsvendor --rounds 8 --repeat 2 --jobs 1")
    match = json.loads(arena("match hedge contrarian --sees draw --rounds 20 --json"))
    assert match["mistakes"] == 20
    assert json.loads(arena("exploit follow-the-leader --rounds 8 --json"))["regret"] == 4
    assert "Not refuted" in arena("refute hedge --game experts --rounds 3 --size 2 --effort quick")
    assert "0.1" in arena("sweep hedge alternating --vary eta=0.1,1 --rounds 20 --jobs 1")
    assert json.loads(arena("pac --repeat 50 --json"))


def teach_a_class() -> None:
    Path("rubric.toml").write_text(RUBRIC)
    Path("class").mkdir()
    assert '李 雷.py"' in arena("new", "class/李 雷.py")
    mine = Path("class/李 雷.py").resolve()
    assert "unchanged" in arena("check --rubric rubric.toml", str(mine))
    mine.write_bytes(mine.read_bytes().replace(b"[2 if", b"[3 if"))
    assert "10 of 10" in arena("check --rubric rubric.toml", str(mine))
    Path("class/hanging.py").write_text(HANGING)
    arena("grade class --into graded --rubric rubric.toml --trust-class")
    grades = {row["student"]: float(row["points"]) for row in rows("graded/grades.csv")}
    assert grades == {"李 雷": 10, "hanging": 0}, grades
    feedback = next(Path("graded/feedback").glob("hanging*")).read_text("utf-8-sig")
    assert "hanging.py, line 4, round 1: it ran out of time (2 s)" in feedback, feedback
    arena("gradescope --rubric rubric.toml")
    with zipfile.ZipFile("autograder.zip") as bundle:
        assert b"\r" not in bundle.read("run_autograder")


def open_the_window() -> None:
    at_the_keys = (sys.executable, HERE / "open_window.py")
    arena("play hedge --rounds 3 --out game.arena", program=at_the_keys)
    assert json.loads(arena("puzzle --list --json"))
    assert len(json.loads(arena("puzzle 1 --solve --json"))["stars"]) == 3
    arena("replay game.arena", program=at_the_keys)


def hold_a_contest() -> None:
    Path("roster.csv").write_text("Name\nZoë\n", "utf-8")
    line = "serve contest --roster roster.csv --rubric rubric.toml --trust-class"
    with serving(line, "stderr") as address:
        assert "<html" in fetch(address)
        [student] = rows("contest/links.csv")
        verdict = json.loads(arena("submit --json", "class/李 雷.py", "--to", student["link"]))
        assert (student["student"], verdict["status"], verdict["points"]) == ("Zoë", "ok", 10)
        assert json.loads(fetch(f"{address}/api/leaderboard"))


def give_a_lecture() -> None:
    with serving("lecture --out lecture.arena", "stdout") as address:
        assert "<html" in fetch(address)


def main(without_site: bool) -> None:
    Path("strategies.py").write_text("raise SystemExit('the arena imported a student\\'s file')")
    listed = set(re.findall(r"^  (\w+)", arena("--help").partition("Commands for")[2], re.M))
    play_matches()
    teach_a_class()
    open_the_window()
    hold_a_contest()
    give_a_lecture()
    if not without_site:
        arena("site site")
        assert "<html" in Path("site/index.html").read_text("utf-8")
    if untried := listed ^ (used - {"--help"} | {"site"}):
        sys.exit(f"{__file__} and `arena --help` disagree about: {', '.join(sorted(untried))}")
    print(f"{len(used & listed)} commands work on {sys.platform}, Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        os.chdir(folder)
        try:
            main("--without-site" in sys.argv)
        finally:
            os.chdir(HERE)  # Windows cannot delete the working folder.
