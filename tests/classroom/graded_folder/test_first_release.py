"""`first_release/` holds a class, its rubric, and the folder that version 1.0.0 graded it into."""

import shutil
from pathlib import Path

import pytest
from command import arena
from coursework import graded, rows

from arena.results.store import read_results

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
    assert [after[0][key] for key in KEPT] == [before[0][key] for key in KEPT]
    assert float(after[0]["worst_regret"]) == pytest.approx(float(before[0]["worst_regret"]))
    # Bo handed in that release's starter as it was.
    assert (after[1]["status"], after[1]["pseudonym"]) == ("unchanged", before[1]["pseudonym"])


def test_the_search_joins_its_worst_case_and_not_its_mean(home):
    assert [row["points"] for row in rows(home / "out")] == ["7.0", "1.0"]
    options = ["--into", home / "out", "--rubric", home / "rubric.toml", "--effort", "quick"]
    finished = arena("grade --jobs 1 --json", home / "class", *options)
    assert [row["points"] for row in finished.json["students"]] == [5, 0]
    ada, bo = finished.json["changes"]
    assert ada["line"] == (
        "ada: 7/7 -> 5/7: it is now played with --effort quick; "
        "another release of the arena gave the last grade; "
        "that release kept neither the rubric nor the work, so either may differ"
    )
    assert bo["line"].endswith("its status went from ok to unchanged")


def test_new_work_does_not_meet_the_seed_that_its_feedback_showed(home):
    def seeds():
        divisions = read_results(home / "out" / "results.arena").divisions
        return {match.learner: match.seed for each in divisions for match in each.matches}

    shown = seeds()["ada"]
    shutil.copy(home / "class" / "ada.py", home / "class" / "cy.py")
    graded(home, "--rubric", home / "rubric.toml", "--effort", "quick")
    assert seeds()["ada"] == shown != seeds()["cy"]
