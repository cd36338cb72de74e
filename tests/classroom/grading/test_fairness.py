"""Nobody pays for a classmate, for the machine, or for handing in on time."""

import errno
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from command import arena
from coursework import ADVERSARY, LEARNER, edited, graded, rubric, save
from misbehaving import learner

from arena.classroom.starters import starter
from arena.results.store import read_results

SMALL = rubric("rounds = 4\nrepeat = 1\nlate_penalty = 0.25\nadversaries = 'bernoulli'", "", "", "")
SCALED = """
from arena import Adversary
class Mine(Adversary):
    game = "regression"
    def instance(self):
        return [{}] * self.rules.size
    def reveal(self, x, shown):
        return {}
"""
COIN = (
    ADVERSARY[: ADVERSARY.index(b"class ")]
    + b"""
class Coin(Adversary):
    def reveal(self, x, shown):
        return self.rng.integers(2)
"""
)


def test_an_adversary_beyond_the_ranges_forfeits_and_harms_no_classmate(tmp_path):
    files = {
        "class/features.py": SCALED.format("1e9", "1"),
        "class/labels.py": SCALED.format("1", "-1.01"),
        "class/edge.py": SCALED.format("-1", "1"),
        "class/learner.py": edited(starter("regression", "learner")),
    }
    found = graded(save(tmp_path, files), "--rounds", "4", "--repeat", "1", "--round-robin")
    statuses = {row["student"]: row["status"] for row in found if row["points"] == 0}
    assert statuses == {"features": "illegal-move", "labels": "illegal-move"}
    assert "returned the number 1e+09; a graded adversary keeps each between -1" in found[1]["text"]
    [row] = read_results(tmp_path / "out" / "results.arena").divisions[-1].learners
    assert (row.status, row.worst_adversary) == ("ok", "edge")


def test_an_adversarys_rank_follows_the_mean_that_its_points_use(tmp_path):
    spite = COIN.replace(b"self.rng.integers(2)", b"int(shown < 0.5)")
    text = rubric("learners = ['coin', 'follow-the-leader']\nrounds = 20", "", role="adversary")
    save(tmp_path, {"class/fair.py": COIN, "class/spite.py": spite, "r.toml": text})
    graded(tmp_path, "--rubric", tmp_path / "r.toml")
    [division] = read_results(tmp_path / "out" / "results.arena").divisions
    rows = {row.name: row for row in division.adversaries}
    assert rows["spite"].mean_regret > rows["fair"].mean_regret
    assert division.adversaries_by == "mean"
    assert rows["spite"].rank < rows["fair"].rank


def test_late_work_joins_the_same_folder_and_pays_the_penalty(tmp_path):
    options = "--rubric", save(tmp_path, {"r.toml": SMALL}) / "r.toml", "--seed", "987654321"
    [first] = graded(save(tmp_path, {"class/ada_1_11_a.py": LEARNER}), *options)
    save(
        tmp_path, {"class/bo_LATE_2_12_b.py": learner(), "class/cy_3_13_c.py": learner("return 1")}
    )
    ada, bo, cy = graded(tmp_path, *options[:2], "--late", "3")
    assert (ada, bo["points"], cy["points"], cy["late"]) == (first, 5.25, 5.25, True)
    assert "late, which costs 25% of the 7 points" in bo["text"]
    matches = read_results(tmp_path / "out" / "results.arena").divisions[0].matches
    assert {match.seed for match in matches} == {987654321}
    private = ("results.arena", "course.json")
    published = [file for file in (tmp_path / "out").rglob("*.*") if file.name not in private]
    assert not any("987654321" in file.read_text("utf-8") for file in published)


def test_retrying_forfeits_plays_only_those_again(tmp_path):
    save(tmp_path, {"r.toml": SMALL, "class/ada.py": LEARNER, "class/bo.py": learner()})
    options = "--rubric", tmp_path / "r.toml"
    graded(tmp_path, *options)
    edit = "UPDATE matches SET record = json_set(record, {}) WHERE record ->> 'learner' = '{}'"
    with closing(sqlite3.connect(tmp_path / "out" / "results.arena")) as db, db:
        db.execute(edit.format("'$.status', 'timeout', '$.at_fault', 'learner'", "bo"))
        db.execute(edit.format("'$.regret', 99", "ada"))
    assert [row["points"] for row in graded(tmp_path, *options)] == [7, 0]
    ada, bo = graded(tmp_path, *options, "--retry-forfeits")
    assert (ada["worst_regret"], bo["points"]) == (99, 7)


@pytest.mark.parametrize("suffix", [".html", ".csv", ".txt"])
def test_a_full_disk_leaves_the_last_good_files(tmp_path, monkeypatch, suffix):
    save(tmp_path, {"r.toml": SMALL, "class/ada.py": LEARNER})
    graded(tmp_path, "--rubric", tmp_path / "r.toml")
    before = {file: file.read_bytes() for file in (tmp_path / "out").rglob("*.*")}
    write = Path.write_bytes

    def until_full(path, content):
        if path.suffix != suffix:
            return write(path, content)
        write(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", until_full)
    line = [tmp_path / "class", "--into", tmp_path / "out", "--rubric", tmp_path / "r.toml"]
    finished = arena("grade --jobs 1", *line)
    assert (finished.status, "not written: No space left" in finished.err) == (2, True)
    after = {file: file.read_bytes() for file in (tmp_path / "out").rglob("*.*")}
    assert after.keys() == before.keys()
    assert all(after[file] == before[file] for file in before if file.suffix == suffix)
