import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from command import Finished, arena

from arena import UsageError, play_match
from arena.results.store import Store, read_played, read_results

SMALL = "tournament -l hedge -l coin -a contrarian -a bernoulli --rounds 20 --jobs 1"
FIXTURES = Path(__file__).with_name("formats")


def test_report_gives_back_the_tournaments_json_and_tables(tmp_path):
    out = tmp_path / "run.arena"
    played = arena(f"{SMALL} --seed {2**127 + 1} --json --out", out)
    assert arena("report --json", out).json == played.json
    assert arena("report", out).out == arena(f"{SMALL} --seed {2**127 + 1}").out
    assert [path.name for path in tmp_path.iterdir()] == ["run.arena"]


def test_a_second_run_loses_nothing_of_the_first(tmp_path):
    out = tmp_path / "run.arena"
    first = arena(f"{SMALL} --json --out", out).json
    arena("match minimax contrarian --rounds 9 --out", out)
    assert "minimax against contrarian" in arena("report", out).out
    assert arena("report --run 1 --json", out).json == first


def test_stored_moves_score_as_the_match_did(tmp_path):
    result = play_match("hedge", "bernoulli", rounds=30, repeat=1, out=tmp_path / "a.arena")
    [replay] = read_played(tmp_path / "a.arena").replays
    assert replay.score().regret[-1, 0] == pytest.approx(result.regret)


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE TABLE matches (key); PRAGMA user_version = 1")


def newer(path):
    Store(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("my notes"), "not a results file"),
        (foreign, "not a results file"),
        (newer, "newer than this arena's"),
    ],
)
@pytest.mark.parametrize("command", [f"{SMALL} --out", "report"])
def test_another_programs_file_or_a_newer_format_is_refused_untouched(
    tmp_path, make, cause, command
):
    make(path := tmp_path / "x.arena")
    before = path.read_bytes()
    finished = arena(command, path)
    assert (finished.status, finished.err.count("\n")) == (2, 1)
    assert cause in finished.err
    assert path.read_bytes() == before


def test_a_truncated_file_is_called_damaged(tmp_path):
    arena(f"{SMALL} --out", path := tmp_path / "x.arena")
    path.write_bytes(path.read_bytes()[:5000])
    assert "damaged" in arena("report", path).err


def test_a_second_writer_is_refused_while_a_reader_is_not(tmp_path):
    arena(f"{SMALL} --out", path := tmp_path / "x.arena")
    with Store(path):
        with pytest.raises(UsageError, match="another run is writing"):
            Store(path)
        assert len(read_results(path).played[0]) == 4
    assert arena(f"{SMALL} --out", path).status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_gets_one_line_and_loses_nothing(tmp_path):
    line, path = (
        "tournament -a bernoulli --rounds 100 --repeat 3 --jobs 1 --json",
        tmp_path / "x.arena",
    )
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))"
    program = f"{limit}; from arena.cli import main; main()"
    full = subprocess.run(
        [sys.executable, "-c", program, *line.split(), "--out", path],
        capture_output=True,
        text=True,
    )
    assert (full.returncode, full.stderr.count("\n")) == (2, 1)
    assert "already saved are safe" in full.stderr
    saved = read_results(path)
    assert saved.unplayed > 0 < len(saved.played[0])
    assert arena(f"{line} --out", path).json == arena(line).json


@pytest.mark.parametrize("name", ["format-1"])
def test_a_file_of_every_released_format_opens_whole(name, tmp_path):
    (path := tmp_path / "old.arena").write_bytes((FIXTURES / f"{name}.arena").read_bytes())
    results = read_results(path)
    then = Finished(0, (FIXTURES / f"{name}.json").read_text(), "").json
    assert within(then, arena("report --json", path).json)
    assert len({division.game for division in results.divisions}) == 6
    for division, matches in zip(results.divisions, results.played, strict=True):
        match = matches[0].record
        [replay] = read_played(path, match.learner, match.adversary, division.name).replays
        assert replay.score().loss[-1, 0] == pytest.approx(match.loss)
        assert matches[0].curves.loss[-1] == pytest.approx(match.loss)
    assert len(read_played(path, run=1).replays[0].salts) == 3


def within(old, new):
    """Whether the new JSON says all that the old did; it may add keys."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new
