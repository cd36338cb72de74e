import pytest
from command import arena
from driver import duel

from arena import play_match
from arena.data.options import ReadOptions
from arena.play import words
from arena.play.ladders import LADDERS
from arena.play.score import Result
from arena.players.classes import ClassSpec
from arena.players.registry import installed
from arena.players.resolve import resolve
from arena.sandbox.limits import Limits
from arena.window import fonts, launch
from arena.window.scenes.free_duel import FreeDuel
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.home import Home
from arena.window.scenes.picks import topics
from arena.window.scenes.story import StoryScene
from arena.window.scenes.watch import Watch
from arena.window.state.controls import parameter_controls, spec_of
from arena.window.state.saving import record_score, score_keeper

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


def choose(w, opponent):
    while f"opponent-{opponent}" not in w.spots:
        w.click("roster+1")
    w.click(f"opponent-{opponent}")


def test_the_chosen_learner_and_rules_are_the_ones_played(window):
    w = window(FreePlay())
    for choice in ("sees-draw", "rounds-50", "hypotheses-all:3", "realizable-True"):
        w.click(choice)
    assert "minimax" not in w.screen.picks.rosters["learner"]
    choose(w, "soa")
    feed = start(w)
    rules = feed.rules
    assert feed.names["learner"] == "soa"
    assert (rules.sees, rules.rounds, rules.size, rules.realizable) == ("draw", 50, 8, True)


@pytest.mark.parametrize(
    "language", ["en", pytest.param("zh", marks=pytest.mark.needs("chinese-font"))]
)
@pytest.mark.parametrize("seat", ["adversary", "learner", None])
def test_every_game_starts_from_every_seat_and_no_text_overflows(window, seat, language):
    words.speak(language)
    w, overflows = window(FreePlay()), set()
    w.click(f"seat-{seat}")
    w.click("rounds-10")
    w.click("realizable-True")
    for topic in topics():
        w.click(f"game-{topic}")
        w.until(lambda: w.screen.division)
        overflows.update(w.app.canvas.overflows)
        w.click("play")
        w.until(lambda: isinstance(w.screen, FreeDuel if seat else Watch))
        if seat:
            w.play(["1", "return"])
        else:
            w.press("end")
        feed = w.screen.feed
        assert feed.rules.game == topic.replace("transfer", "classification")
        assert (feed.seat, feed.state.error) == (seat, "")
        assert feed.state.played > 0
        assert (feed.rules.source is not None) == (topic == "transfer")
        overflows.update(w.app.canvas.overflows)
        w.press("?")
        overflows.update(w.app.canvas.overflows)
        w.press("escape", "escape")
    for name in ("saved", "pac", "menu"):
        w.click(name)
        overflows.update(w.app.canvas.overflows)
        w.press("escape")
    assert not overflows


@pytest.mark.parametrize(
    ("game", "learner", "adversary"),
    [("classification", "perceptron", "separable"), ("regression", "ridge", "noisy-line")],
)
def test_the_first_opponents_are_the_textbook_ones(window, game, learner, adversary):
    w = window(FreePlay())
    w.click(f"game-{game}")
    assert w.screen.picks.players == {"learner": learner, "adversary": adversary}


@pytest.mark.parametrize("game", ["binary", "experts", "bandit", "portfolio"])
def test_a_game_opens_on_its_easiest_opponents(window, game):
    w = window(FreePlay())
    w.click(f"game-{game}")
    assert w.screen.picks.players == {role: names[0] for role, names in LADDERS[game].items()}


def test_the_keyboard_alone_sets_the_rules_and_a_parameter(window):
    w = window(FreePlay())
    for name in ("game-experts", "rounds-50"):
        w.tab_to(name)
        w.press("return")
    w.tab_to("size")
    w.press("left")
    while "opponent-hedge" not in w.spots:
        w.tab_to("roster+1")
        w.press("return")
    w.tab_to("opponent-hedge")
    w.press("return")
    w.until(lambda: w.screen.division)
    w.tab_to("parameter-eta")
    w.press("right", "return")
    w.until(lambda: isinstance(w.screen, FreeDuel))
    rules, name = w.screen.feed.rules, w.screen.feed.names["learner"]
    assert (rules.game, rules.rounds, rules.size, name) == ("experts", 50, 4, "hedge:eta=0.01")


def test_every_place_of_every_built_ins_sliders_is_legal():
    for entry in installed():
        for control in parameter_controls(ClassSpec(entry.name, entry.role, (entry.strategy,))):
            assert control.default in control.values
            for value in control.values[0], control.values[-1]:
                [player_spec] = resolve(
                    spec_of(entry.name, {control.name: value}), entry.role, Limits()
                )
                assert player_spec.for_game(entry.games[0], ReadOptions()).parameters == {
                    control.name: value
                }


def test_a_plugins_defaults_become_sliders(window, tmp_path):
    init = "\n    def __init__(self, rate=0.5, name='x'):\n        print('rate', rate)\n"
    (tmp_path / "mine.py").write_text(EXPERT + init)
    w = window(FreePlay())
    w.drop(tmp_path / "mine.py")
    w.click("parameter-rate", 0.99)
    start(w)
    w.read("rate 50")


def test_par_is_the_exploiters_score_and_its_game_can_be_watched(window, real_par):
    w = window(duel("regret-matching", game="experts", size=2, rounds=4))
    w.play(["return"] * 4)
    w.click("par")
    record = w.screen.playback.record
    assert record.adversary == "exploiter"
    assert record.regret >= play_match("regret-matching", "contrarian", size=2, rounds=4).regret
    w.press("escape")
    assert f"par {words.figure(record.regret)}" in w.text


def test_a_best_belongs_to_the_games_own_options(window):
    def pairing(**options):
        return duel("gradient-descent", game="convex", options=options).duel.pairing

    record_score(score_keeper(pairing()), Result(3.0, counted=3.0))
    assert score_keeper(pairing(domain="ball")).best == 3.0
    assert score_keeper(pairing(domain="cube")).best is None


def test_a_personal_best_stands_beside_par_for_those_rules_alone(window, real_par):
    w = window(FreePlay())
    w.click("rounds-10")
    choose(w, "hedge")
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
    for line in ("", "--game bandit", "hedge --rounds 7 --seed 5", "contrarian"):
        assert arena(f"play {line}").status == 0
    home, free, as_adversary, as_learner = shown
    assert isinstance(home, Home)
    assert free.setup.settings.game == "bandit"
    pairing = as_adversary.duel.pairing
    assert (pairing.rules.rounds, pairing.seed) == (7, 5)
    assert (as_adversary.feed.seat, as_learner.feed.seat) == ("adversary", "learner")


def test_a_language_is_remembered_and_refused_where_it_has_no_font(monkeypatch, home):
    monkeypatch.setattr(launch, "show", lambda scene: None)
    monkeypatch.setattr(fonts, "lacking", lambda text: text)
    refused = arena("play --language zh")
    assert (refused.status, words.language()) == (2, "en")
    assert "fonts-noto-cjk" in refused.err
    monkeypatch.setattr(fonts, "lacking", lambda text: "")
    assert arena("play hedge --language ZH").status == 0
    words.speak("en")
    arena("play")
    assert words.say("free.title") == "自由对局"
