"""`first_release/` holds a class, its rubric, and the folder that version 1.0.0 graded it into."""

import shutil
from pathlib import Path

import pytest
from command import arena
from coursework import graded, rows

KEPT = ("student", "status", "points", "out_of", "pseudonym")


@pytest.fixture
def home(tmp_path):
    shutil.copytree(Path(__file__).with_name("first_release"), tmp_path, dirs_exist_ok=True)
    (tmp_path / "graded").rename(tmp_path / "out")
    return tmp_path


def test_its_results_open_and_one_line_gives_its_points_and_figures_again(home):
    before = rows(home / "out")
    assert arena("report", home / "out" / "results.arena").status == 0
    file = home / "rubric.toml"
    file.write_text('adversaries = ["standard"]\n' + file.read_text())
    graded(home, "--rubric", file, "--pseudonyms")
    after = rows(home / "out")
    assert [[row[key] for key in KEPT] for row in after] == [[r[k] for k in KEPT] for r in before]
    for row, key in ((0, "worst_regret"), (1, "least_regret")):
        assert float(after[row][key]) == pytest.approx(float(before[row][key]))


def test_the_search_joins_its_worst_case_and_not_its_mean(home):
    assert [row["points"] for row in rows(home / "out")] == ["7.0", "1.0"]
    options = ["--into", home / "out", "--rubric", home / "rubric.toml", "--effort", "quick"]
    finished = arena("grade --jobs 1 --json", home / "class", *options)
    assert [row["points"] for row in finished.json["students"]] == [5, 1]
    assert "earlier feedback showed its seed" in finished.err
