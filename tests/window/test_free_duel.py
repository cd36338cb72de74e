"""The first screen, and free play's goal, undo, restart and opponents."""

import pytest
from driver import duel, machine_game

from arena.play import words
from arena.play.cast import look_of
from arena.play.ladders import LADDERS
from arena.play.opponents import introduce
from arena.players.resolve import installed_players
from arena.results.store import read_played
from arena.rules.registry import GAMES
from arena.tournament.settings import Settings
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.home import Home
from arena.window.scenes.puzzles import PuzzleScene
from arena.window.scenes.story import StoryScene
from arena.window.scenes.watch import Watch


def test_the_first_screen_opens_all_three_and_suggests_the_puzzles_after_the_story(window):
    w = window(Home())
    for name, scene in (("story", StoryScene), ("puzzles", PuzzleScene), ("free", FreePlay)):
        w.click(name)
        assert isinstance(w.screen, scene)
        w.press("escape")
    assert w.app.canvas.overflows == []
    w.press("return")
    for action in ("chapter:end", "next", "puzzles"):
        w.until(lambda: w.screen.idle)
        w.click(action)
    assert isinstance(w.screen, PuzzleScene)
    w.press("escape")
    w.press("escape")
    w.press("return")
    assert isinstance(w.screen, PuzzleScene)


@pytest.mark.parametrize(
    ("opponent", "seat", "goal"),
    [
        ("exp3", "adversary", "push the learner's regret"),
        ("contrarian", "learner", "keep your regret"),
        ("perceptron", "adversary", "force as many mistakes"),
    ],
)
def test_the_board_states_the_goal(window, opponent, seat, goal):
    w = window(duel(opponent, seat))
    w.turn()
    assert f"Goal: {goal}" in w.text


def test_undo_takes_back_a_round_even_the_last_and_the_saved_game_follows(window, tmp_path):
    w = window(duel("hedge", out=tmp_path / "game.arena", rounds=3))
    assert "Shine" in w.text
    w.play("01")
    w.press("u")
    assert w.turn().played == 1
    w.play("00")
    first = w.screen.keeper.best
    w.click("undo")
    w.until(lambda: not w.screen.notice)
    assert w.play("1").standing.regret < first == w.screen.keeper.best
    assert read_played(tmp_path / "game.arena").replays[0].labels.tolist() == [0, 0, 1]


def test_restart_begins_a_new_game(window):
    w = window(duel("hedge"))
    w.play("01")
    w.click("restart")
    assert w.turn().played == 0


def test_labels_that_no_line_separates_by_the_margin_set_no_best(window):
    w = window(duel("perceptron", rounds=4))
    assert w.play("01").standing.loss == 2
    assert "only practice" in w.text
    assert w.play("01").standing.loss == 4
    assert "only practice" in w.text
    assert w.screen.keeper.best is None
    w.press("r")
    w.play("0000")
    assert w.screen.keeper.best == 1


def test_the_exploiter_is_glad_while_its_regret_rises_whatever_the_tosses(window):
    played = machine_game("hedge", "exploiter:effort=quick", Settings(rounds=20))
    [replay] = played.replays
    assert (replay.draws == replay.labels)[-6:].any()
    w = window(Watch.of(played))
    w.press("end")
    for _ in range(6):
        w.app.frame(0)
        assert w.screen.moods(w.screen.moment()) == ("upset", "glad")
        w.press("left")


def test_opponents_are_listed_from_easy_to_hard_with_a_name_and_a_line(window):
    w = window(FreePlay())
    roster = w.screen.picks.rosters["learner"]
    assert (roster[0], roster[-1]) == ("follow-the-leader", "minimax")
    assert "Follower Says whichever has come more often." in w.text
    assert len({look_of(name, "learner") for name in roster}) == len(roster)


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_every_measured_opponent_exists_and_has_a_name_a_face_and_a_line(language):
    words.speak(language)
    for game, ladders in LADDERS.items():
        for role, names in ladders.items():
            assert set(names) <= {player.name for player in installed_players(role, game)}
            for name in names:
                opponent = introduce(name, role, game)
                assert opponent.name != name
                assert opponent.picture != f"{role}.calm"
                assert opponent.line


def test_a_built_in_game_that_no_table_lists_can_be_chosen_and_played(window, monkeypatch):
    for table in ("SAMPLES", "FIRST_PLAYERS"):
        monkeypatch.setattr(f"arena.window.scenes.picks.{table}", {})
    monkeypatch.delitem(LADDERS, "ranking")
    w = window(FreePlay())
    w.click("game-ranking")
    assert w.screen.picks.players == GAMES["ranking"].references
    w.click("play")
    w.until(lambda: hasattr(w.screen, "session"))
    assert w.play("1").played == 1
