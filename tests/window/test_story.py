"""Every chapter, played through posted events."""

from functools import partial

import pytest
from golden import GOLDEN

from arena.tournament.presets import load_tournament
from arena.tournament.run import Running
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.watch import Watch
from arena.window.story.story import Story

WORST = GOLDEN["worst_case_regret"]


def test_the_story_opens_on_a_game_and_the_mind_reader_learns_a_habit(window):
    w = window(Story())
    assert w.turn().pending.draw is None
    assert "regret" not in w.text
    state = w.play("01" * 15)
    assert state.standing.loss < 15
    w.read(f"You fooled it {state.standing.loss:.0f} times in 30")
    w.press("return")
    w.read("Cards on the table")


def test_with_its_card_showing_every_deterministic_learner_misses_every_round(window):
    w = window(Story(2))
    assert w.contradict().standing.loss == 10
    assert "always 0" not in w.text
    w.click("next")
    w.read("That gap is regret")
    assert "always 0" in w.text
    w.click("next")
    w.until(lambda: "swap-halving" in w.spots)
    swaps = [name for name in w.spots if name.startswith("swap-")]
    assert "swap-weighted-majority" in swaps
    assert "swap-hedge" not in swaps
    for swap in swaps:
        w.click(swap)
        standing = w.contradict().standing
        assert standing.loss == 10
        assert standing.regret >= 5
        w.read("The same again")


def test_a_person_who_spares_the_learner_is_not_told_that_they_won(window):
    w = window(Story(2))
    w.play("0" * 10)
    w.read("You let it have 10")


def test_true_labels_force_seven_mistakes_from_consistent_and_three_from_halving(window):
    w = window(Story(3))
    for point in range(7):
        w.click(f"point-{point}")
        w.play("0")
    w.read("You got all 7")
    w.click("next")
    for point in (3, 5, 6):
        w.click(f"point-{point}")
        assert w.turn().pending.draw == 1
        w.play("0")
    w.read("Only 3")


def test_a_label_that_no_hypothesis_allows_is_refused_with_the_reason(window):
    w = window(Story(3))
    w.press("down", "down")
    w.play("0")
    w.press("up")
    assert w.play("1").played == 1
    assert "Every hypothesis still lit says 0 here" in w.text
    assert w.play("0").played == 2
    assert "Refused" not in w.text


def test_hedges_bound_holds_and_the_exploiters_line_makes_par(window):
    w = window(Story(4))
    assert f"at most {WORST['hedge_bound']['20']:.2f}" in w.text
    w.click("yes")
    regret = w.contradict().standing.regret
    assert regret == pytest.approx(GOLDEN["regret_vs_greedy"]["hedge"]["20"])
    w.read("You lose your bet")
    w.click("next")
    assert all(figure in w.text for figure in ("1.29", "2.38", "2.63"))
    labels = "".join(map(str, w.screen.marks.labels))
    w.click("again")
    assert w.play(labels).standing.regret == pytest.approx(WORST["hedge"]["20"])


def test_a_peek_breaks_hedge_and_the_race_is_a_line_against_a_square_root(window):
    w = window(Story(5))
    assert w.contradict().standing.loss == 20
    assert not len(w.screen.feed.history.bound.until(20)[0])
    w.read("It collapses")
    w.click("next")
    w.read("A line against a square root")
    growth = w.screen.growth.result()
    assert growth.visible[-1] >= 500
    assert growth.hidden[-1] == pytest.approx(GOLDEN["regret_vs_greedy"]["hedge"]["1000"])
    assert (growth.hidden <= growth.bound).all()


def test_whatever_is_pressed_minimax_concedes_the_value_of_the_game(window):
    w = window(Story(6))
    for labels in ("1" * 20, "01101000110101110010"):
        assert w.play(labels).standing.regret == pytest.approx(WORST["minimax"]["20"])
        text = w.text
        w.press("r")
    assert "Always 1.76" in text


def test_the_heat_map_fills_in_and_a_click_on_a_cell_plays_that_match(window, monkeypatch):
    small = {"rounds": 8, "repeat": 2, "learners": ["hedge", "minimax", "halving"]}
    monkeypatch.setattr(
        "arena.window.story.leaderboard.load_tournament", lambda n, _: load_tournament(n, small)
    )
    monkeypatch.setattr("arena.window.state.live_division.Running", partial(Running, jobs=1))
    w = window(Story(7))
    total = len(w.screen.live.pairings)
    w.read(f"{total} of {total} matches")
    standings = w.screen.live.standings()
    assert [row.name for row in standings.learners] == ["minimax", "hedge", "halving"]
    w.click("cell-halving-contrarian")
    w.until(lambda: isinstance(w.screen, Watch))
    w.press("end")
    assert "halving against contrarian" in w.text
    assert w.screen.feed.state.standing.loss == 8
    w.press("escape")
    w.click("division-realizable")
    w.until(lambda: "cell-halving-bisector" in w.spots)


def test_chapters_can_be_skipped_and_revisited(window):
    w = window(Story())
    w.click("chapter-6")
    assert "Perfect play" in w.text
    w.press("escape")
    assert "Peek" in w.text
    w.press("p", "p", "n")
    assert "hide the coin" in w.text
    w.click("free")
    assert isinstance(w.screen, FreePlay)
    w.press("escape")
    assert "hide the coin" in w.text
