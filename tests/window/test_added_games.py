"""A game from another package, with no board or with a bad one."""

import sys
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from driver import duel

from arena.players import registry
from arena.rules.registry import GAMES
from arena.tournament.settings import game_options
from arena.window.boards.plain import PlainBoard
from arena.window.scenes.free_duel import FreeDuel
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.watch import Watch

PACK = Path(__file__).parents[2] / "examples" / "game-pack"


@pytest.fixture
def newsvendor(monkeypatch):
    """The example pack's game and strategies, as if it had been installed."""
    monkeypatch.syspath_prepend(PACK)
    game = EntryPoint("newsvendor", "game_pack.rules:Newsvendor", "arena.games")
    players = EntryPoint("game-pack", "game_pack.strategies", "arena.strategies")
    others = registry.entry_points(group="arena.strategies")
    monkeypatch.setattr(GAMES, "_loadable", [*GAMES, "newsvendor"])
    monkeypatch.setitem(GAMES._entry_points, "newsvendor", game)
    monkeypatch.setattr(registry, "entry_points", lambda group: [*others, players])
    for cached in registry.installed, game_options:
        cached.cache_clear()
    yield GAMES["newsvendor"]
    for cached in registry.installed, game_options:
        cached.cache_clear()
    del GAMES._loaded["newsvendor"]
    for name in [name for name in sys.modules if name.startswith("game_pack")]:
        del sys.modules[name]


def fail(*_):
    raise KeyError("oops")


def test_its_options_appear_and_it_is_played_by_typing(window, newsvendor):
    w = window(FreePlay())
    w.click("game-newsvendor")
    w.tab_to("shortage")
    w.press("right")
    w.click("opponent-last-demand")
    w.click("play")
    w.until(lambda: isinstance(w.screen, FreeDuel))
    assert w.screen.feed.rules.options == {"shortage": 5}
    before = w.play(["1", "0", "return", "return"]).standing.loss
    assert w.play(["1", "2", "return"]).standing.loss - before == 2 * 5
    assert w.play(["9", "9", "return"]).played == 3
    assert "99 is not allowed. This game wants a whole demand from 0 to 20." in w.text
    assert w.screen.feed.history.labels.rows.tolist() == [10, 10, 12]


def test_the_learners_seat_takes_a_typed_move(window, newsvendor):
    w = window(duel("fickle", "learner", game="newsvendor"))
    for key in ("key7", "key.", "key5", "play"):
        w.click(key)
    w.turn()
    assert w.screen.feed.history.moves.rows.tolist() == [7.5]


def test_two_of_its_machines_can_be_watched(window, newsvendor):
    w = window(FreePlay())
    for name in ("game-newsvendor", "seat-None", "play"):
        w.click(name)
    w.until(lambda: isinstance(w.screen, Watch))
    w.press("end")
    assert w.screen.feed.state.standing.regret == pytest.approx(w.screen.feed.record.regret)
    assert not w.app.canvas.overflows


@pytest.mark.parametrize(
    ("part", "fault", "message"),
    [
        ("board", "no_such_module:BOARD", "the game newsvendor failed: ModuleNotFoundError"),
        ("board", "math:pi", "its board is not a subclass"),
        ("configure", fail, "the game newsvendor failed: KeyError"),
    ],
)
def test_a_broken_part_costs_one_line_and_no_other_game(
    window, newsvendor, monkeypatch, part, fault, message
):
    monkeypatch.setattr(newsvendor, part, fault)
    w = window(FreePlay())
    w.click("game-newsvendor")
    w.read(message)
    assert "play" not in w.spots
    w.click("game-experts")
    w.click("play")
    w.until(lambda: isinstance(w.screen, FreeDuel))


def test_a_board_that_fails_gives_way_to_the_plain_one(window, newsvendor, monkeypatch):
    monkeypatch.setattr(newsvendor, "board", type("Torn", (PlainBoard,), {"draw": fail}))
    w = window(duel("last-demand"))
    assert w.play(["3", "return"]).played == 1
    assert "KeyError" in w.text


def test_rules_that_fail_in_a_round_end_only_that_game(window, newsvendor, monkeypatch):
    monkeypatch.setattr(newsvendor, "comparator_losses", fail)
    w = window(duel("last-demand"))
    w.play(["3", "return"])
    assert "the game newsvendor failed: KeyError" in w.text
