"""`second_release/` holds a folder that the last release without a memory graded, and its inputs.

Its command was `arena grade class --into graded --rubric rubric.toml --rounds 6 --late ada
--pseudonyms --gradebook sheet.csv --column "Project (out of 50)"`.
"""

import shutil
from pathlib import Path

import pytest
from command import arena
from coursework import rows, save
from misbehaving import learner

from arena.results.store import read_results

GRADED = Path("graded")
GIVEN = "--rubric rubric.toml --gradebook sheet.csv"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("second_release"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(save(tmp_path, {"late/cy.py": learner("return 0.5")}))


def grade(line):
    column = ["--column", "Project (out of 50)"] if "--gradebook" in line else []
    return arena(f"grade --into graded --jobs 1 --json {line}", *column)


def seeds():
    divisions = read_results(GRADED / "results.arena").divisions
    return {match.learner: match.seed for division in divisions for match in division.matches}


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("class --gradebook sheet.csv", "its rubric (it was --rubric rubric.toml)"),
        ("class --rubric rubric.toml", "its --gradebook"),
        (f"late {GIVEN}", "the work of ada and bo"),
    ],
)
def test_what_was_never_stored_is_asked_for_and_nothing_is_overwritten(line, wanted):
    before = {file: file.read_bytes() for file in GRADED.rglob("*")}
    finished = grade(line)
    assert (finished.status, wanted in finished.err) == (2, True)
    assert {file: file.read_bytes() for file in GRADED.rglob("*")} == before


def test_its_options_late_marks_and_pseudonyms_stay_and_new_work_gets_a_new_seed():
    before, shown = rows(GRADED), seeds()["ada"]
    assert grade(f"class {GIVEN}").json["changes"] == []
    assert [{key: row[key] for key in before[0]} for row in rows(GRADED)] == before
    late = grade("late --round-robin").json
    assert [change["student"] for change in late["changes"]] == ["cy"]
    assert seeds()["ada"] == seeds()["bo"] == shown != seeds()["cy"] == late["seed"]
    assert (GRADED / "gradebook.csv").read_text().split()[-3:] == ["Ada,25", "Bo,10", "Cy,50"]


def test_no_grade_rises_under_the_seed_that_was_shown():
    shown = seeds()["bo"]
    save(Path("class"), {"bo.py": learner("return 0.5")})
    [change] = grade(f"class {GIVEN}").json["changes"]
    assert "bo: 2/10 -> 10/10: it may be new work" in change["line"]
    assert seeds()["ada"] == shown != seeds()["bo"]
