"""Games and personal bests that the window of version 1.0.0 wrote."""

import shutil
from pathlib import Path

import pytest

from arena.play.commitments import seal
from arena.play.history import History
from arena.play.story.matches import pair
from arena.results.store import read_played
from arena.window.state import saving

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("name", "labels", "regret"),
    [("hedge", [0, 1, 0, 1, 1, 1], 1.2233922678504499), ("contrarian", [1, 0, 1, 0], 2.0)],
)
def test_a_saved_game_opens_with_its_moves_score_and_seals(tmp_path, name, labels, regret):
    played = read_played(shutil.copy(STORED / f"against-{name}.arena", tmp_path))
    [replay] = played.replays
    assert replay.labels.tolist() == labels
    assert played.record.regret == pytest.approx(regret)
    assert replay.score().regret[-1, 0] == pytest.approx(regret)
    first = History(replay.rules, replay).round(1)
    assert first.seal == seal(first.draw, replay.salts[0]) != ""


def test_personal_bests_are_found_for_both_seats(monkeypatch):
    monkeypatch.setattr(saving, "data_folder", lambda: STORED)
    assert saving.score_keeper(pair("hedge", None, rounds=6)).best == pytest.approx(
        1.2233922678504499
    )
    assert saving.score_keeper(pair(None, "contrarian", rounds=4)).best == 2
