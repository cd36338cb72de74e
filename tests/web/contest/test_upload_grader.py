"""Grading one upload, in every game and under each kind of rubric."""

import json

import pytest
from coursework import edited
from served import CONTRARY, RUBRIC, SOUND

from arena.classroom.autograder.wheel import zipped
from arena.classroom.grading.rubric import read_rubric
from arena.classroom.starters import starter
from arena.rules.registry import GAMES
from arena.tournament.play import play_pairing
from arena.tournament.run import RunOptions
from arena.web.contest.boards import rubric_board
from arena.web.contest.upload_grader import UploadGrader
from arena.web.contest.uploads import submission_of


@pytest.fixture
def upload_grader(tmp_path):
    def make(rubric):
        (tmp_path / "rubric.toml").write_text(rubric)
        upload_grader = UploadGrader(read_rubric(tmp_path / "rubric.toml").under({"seed": 7}))
        upload_grader.play_references(RunOptions(jobs=1), tmp_path / "references.arena")
        return upload_grader

    return make


def grade(upload_grader, content, name="mine.py", play=play_pairing, show=lambda progress: None):
    content = content.encode() if isinstance(content, str) else content
    return upload_grader.grade(submission_of("Ada", name, content), play, show)


@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_an_upload_is_ranked_and_has_a_replay(upload_grader, game):
    opponent = GAMES[game].references["adversary"]
    made = upload_grader(
        f'game = "{game}"\nrounds = 6\nrepeat = 1\nadversaries = "{opponent}"\n'
        "[[learner]]\npoints = 1"
    )
    report = grade(made, edited(starter(game, "learner")))
    assert (report.verdict.status, report.verdict.points) == ("ok", 1)
    ranked = {"Ada": report.verdict.ranked["learner"]}
    board = rubric_board(made.grading_plans["learner"], ranked, made.references["learner"])
    [row] = [row for row in board.rows if not row.reference]
    replay = json.loads(report.replay)
    assert replay["ys"][-1] == pytest.approx(row.value, rel=1e-3, abs=1e-6)
    assert {len(track["values"]) for track in replay["tracks"]} == {6}


def test_an_untouched_starter_gets_nothing_and_replaces_no_earlier_upload(upload_grader):
    made = upload_grader(
        'game = "binary"\nrounds = 6\nadversaries = "contrarian"\n[[learner]]\npoints = 1'
    )
    verdict = grade(made, starter("binary", "learner")).verdict
    assert (verdict.status, verdict.points, verdict.sides) == ("unchanged", 0, ())


def test_only_the_uploads_own_matches_are_played_and_each_is_shown(upload_grader):
    played, shown = [], []

    def play(pairing, keep):
        played.append((pairing.learner_name, pairing.adversary_name))
        return play_pairing(pairing, keep)

    grade(upload_grader(RUBRIC), SOUND, play=play, show=shown.append)
    assert played == [("Ada", "contrarian"), ("Ada", "alternating")]
    statuses = [[match.status for match in progress] for progress in shown]
    assert statuses == [["running", "waiting"], ["ok", "running"]]
    assert shown[1][0].value == pytest.approx(0.9)


def test_a_side_without_criteria_earns_nothing_but_stands(upload_grader):
    verdict = grade(upload_grader(RUBRIC.partition("[[adversary]]")[0]), CONTRARY).verdict
    assert (verdict.status, verdict.points, verdict.sides) == ("ok", None, ("adversary",))


def test_both_sides_are_graded_together_if_the_rubric_asks_for_both(upload_grader):
    both = zipped({"work/mine.py": SOUND.encode(), "work/foe.py": CONTRARY.encode()})
    verdict = grade(upload_grader(f"both_sides = true\n{RUBRIC}"), both, "work.zip").verdict
    assert (verdict.points, verdict.sides) == (15, ("learner", "adversary"))
    verdict = grade(upload_grader(RUBRIC), both, "work.zip").verdict
    assert (verdict.points, verdict.sides, verdict.spare) == (10, ("learner",), "adversary")


def test_a_notebook_is_read(upload_grader):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": SOUND}]})
    assert grade(upload_grader(RUBRIC), notebook, "mine.ipynb").verdict.points == 10
