import pytest
from command import arena

from arena.rules.games import GAMES
from arena.window import launch
from arena.window.scenes.free_duel import FreeDuel
from arena.window.scenes.free_play import FreePlay
from arena.window.story.story import StoryScene

EXPERT = """
from arena import Learner

class Even(Learner):
    game = "experts"

    def predict(self, x):
        return [1 / self.rules.size] * self.rules.size
"""
REGRESSOR = """
from arena import Learner

class Flat(Learner):
    game = "regression"

    def predict(self, x):
        return 0.0
"""


def start(w):
    w.click("play")
    w.until(lambda: isinstance(w.screen, FreeDuel))
    w.turn()
    return w.screen.feed


def test_the_chosen_learner_and_rules_are_the_ones_played(window):
    w = window(FreePlay())
    for choice in ("sees-draw", "rounds-50", "hypotheses-all:3", "realizable-True", "opponent-soa"):
        w.click(choice)
    assert "opponent-minimax" not in w.spots
    feed = start(w)
    rules = feed.rules
    assert feed.names["learner"] == "soa"
    assert (rules.sees, rules.rounds, rules.size, rules.realizable) == ("draw", 50, 8, True)


@pytest.mark.parametrize("seat", ["adversary", "learner"])
def test_every_game_can_be_started_from_either_seat(window, seat):
    w = window(FreePlay())
    w.click(f"seat-{seat}")
    w.click("rounds-10")
    w.click("realizable-True")
    for game in GAMES:
        w.click(f"game-{game}")
        feed = start(w)
        assert (feed.rules.game, feed.seat, feed.state.error) == (game, seat, "")
        w.press("escape")


def test_a_personal_best_stands_beside_par_for_those_rules_alone(window, real_par):
    w = window(FreePlay())
    w.click("rounds-10")
    w.read("par 1.64")
    start(w)
    w.play("01" * 5)
    w.press("r")
    w.play("0101010000")
    assert "A new personal best" in w.text
    best = f"your best {w.screen.state.standing.regret:.2f}"
    w.press("r")
    w.play("01" * 5)
    assert "A new personal best" not in w.text
    w.press("escape")
    w.read(f"par 1.64 · {best}")
    w.click("rounds-20")
    w.read("par 2.38")
    assert "your best" not in w.text


def test_a_file_dropped_on_any_screen_becomes_the_opponent_in_its_own_game(window, tmp_path):
    (tmp_path / "策略.py").write_text(EXPERT)
    (tmp_path / "flat.py").write_text(REGRESSOR)
    w = window(StoryScene())
    w.drop(tmp_path / "策略.py")
    assert start(w).names["learner"] == "策略"
    assert w.play("1").standing.regret == 0.5
    w.press("escape")
    w.drop(tmp_path / "flat.py")
    assert start(w).rules.game == "regression"


def test_a_dropped_file_that_is_no_player_is_explained(window, tmp_path):
    (tmp_path / "notes.pdf").write_text("")
    w = window(FreePlay())
    w.drop(tmp_path / "notes.pdf")
    w.read("ends in .py")
    w.press("return")
    w.read("The game cannot go on")
    assert "ends in .py" in w.text


def test_the_play_command_opens_what_its_arguments_ask_for(monkeypatch):
    shown = []
    monkeypatch.setattr(launch, "has_display", lambda: True)
    monkeypatch.setattr(launch, "show", shown.append)
    for words in ("", "--game bandit", "hedge --rounds 7 --seed 5", "contrarian"):
        assert arena(f"play {words}").status == 0
    story, free, as_adversary, as_learner = shown
    assert isinstance(story, StoryScene)
    assert free.setup.settings.game == "bandit"
    pairing = as_adversary.duel.pairing
    assert (pairing.rules.rounds, pairing.seed) == (7, 5)
    assert (as_adversary.feed.seat, as_learner.feed.seat) == ("adversary", "learner")
