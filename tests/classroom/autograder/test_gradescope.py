import io
import json
import os
import subprocess
import sys
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import pytest
from command import arena
from coursework import LEARNER, grade, save

import arena as package
from arena.classroom.autograder.gradescope import grade_submission

OPTIONS = "--rounds 6 --repeat 2 --seed 5"
needs_bash = pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    file = tmp_path_factory.mktemp("gradescope") / "autograder.zip"
    assert arena(f"gradescope {OPTIONS}", file).status == 0
    return file


@pytest.fixture
def root(built, tmp_path):
    """A scratch `/autograder`."""
    with zipfile.ZipFile(built) as archive:
        for info in archive.infolist():
            Path(archive.extract(info, tmp_path / "source")).chmod(info.external_attr >> 16)
    (tmp_path / "source" / "run_autograder").rename(tmp_path / "run_autograder")
    return tmp_path


def results(root):
    return json.loads((root / "results" / "results.json").read_bytes())


@needs_bash
def test_the_autograder_runs_its_own_wheel_and_agrees_with_grade(root):
    # In setup.sh's place: the wheel unpacked, ahead of this Python's own copy of the arena.
    with zipfile.ZipFile(next((root / "source").glob("*.whl"))) as wheel:
        wheel.extractall(root / "site")
    script = f'#!/bin/sh\nPYTHONPATH="{root}/site" exec "{sys.executable}" "$@"\n'
    save(root, {"source/venv/bin/python": script, "submission/mine.py": LEARNER})
    (root / "source/venv/bin/python").chmod(0o755)
    environment = os.environ | {"AUTOGRADER": str(root)}
    subprocess.run([root / "run_autograder"], cwd=root, env=environment, check=True)

    found = results(root)
    graded = grade(root / "submission", root / "out", "--json", options=f"{OPTIONS} --jobs 1")
    [row] = graded.json["students"]
    assert found["score"] == row["points"] == sum(test["score"] for test in found["tests"]) > 0
    worst = {"name": "Worst regret", "value": round(row["worst_regret"], 4), "order": "asc"}
    assert worst in found["leaderboard"]


@needs_bash
def test_a_run_that_dies_still_leaves_a_result(root):
    environment = os.environ | {"AUTOGRADER": str(root)}
    died = subprocess.run([root / "run_autograder"], env=environment, capture_output=True)
    assert (died.returncode != 0, results(root)["score"]) == (True, 0)


def test_a_broken_submission_scores_nothing_and_is_told_why(root):
    save(root, {"submission/mine.py": "def", "results/results.json": ""})
    grade_submission(root)
    found = results(root)
    assert (found["score"], found["leaderboard"]) == (0, [])
    assert "mine.py, line 1" in found["output"]


def test_the_container_counts_as_confinement(root, monkeypatch):
    monkeypatch.setattr("arena.sandbox.supervision.CAN_FORK", False)
    monkeypatch.setattr("arena.sandbox.supervision.find_deno", lambda: None)
    save(root, {"submission/mine.py": "1 / 0", "results/results.json": ""})
    grade_submission(root)
    assert "Unguarded" in results(root)["output"]
    assert "ZeroDivisionError" in results(root)["output"]


def test_the_wheel_is_this_very_version_with_a_true_record(built):
    stem = f"regret_arena-{version('regret-arena')}"
    with zipfile.ZipFile(built) as archive:
        wheel = zipfile.ZipFile(io.BytesIO(archive.read(f"{stem}-py3-none-any.whl")))
    assert wheel.read("arena/__init__.py") == Path(package.__file__).read_bytes()
    assert b"arena_strategies" in wheel.read(f"{stem}.dist-info/entry_points.txt")
    *record, _ = (
        line.split(",") for line in wheel.read(f"{stem}.dist-info/RECORD").decode().split()
    )
    assert [name for name, _, _ in record] == wheel.namelist()[:-1]
    assert "arena_assets/rubrics/default.toml" in wheel.namelist()
    for name, digest, _ in record:
        assert (
            f"{digest}="
            == "sha256=" + urlsafe_b64encode(sha256(wheel.read(name)).digest()).decode()
        )


def test_a_rubric_that_cannot_be_judged_builds_nothing(tmp_path):
    rubric = "[[learner]]\npoints = 1\nat_most = 1\ntimes = 'bound'\nreference = 'coin'"
    save(tmp_path, {"rubric.toml": rubric})
    finished = arena(f"gradescope {OPTIONS} --rubric", tmp_path / "rubric.toml", tmp_path / "a.zip")
    assert (finished.status, "coin has no bound" in finished.err) == (2, True)
    assert not (tmp_path / "a.zip").exists()
