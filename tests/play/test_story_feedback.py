"""The story shows why a score moved, gives away no answer, and leads on to the puzzles."""

import pytest
from reader import settled

from arena.play.story import Story
from arena.play.story.lean import LEANS
from arena.play.views import PUZZLES, Cards, Grid

PERFECT = ["play:0", "play:1"] * 7 + ["play:0"] * 6
AT_THE_TABLE = "chapter:number", *["say:1"] * 3, "say:0", "next"


def after(*actions, seed=0):
    story = Story(seed=seed)
    for action in actions:
        assert action in settled(story).actions(), action
        view = story.act(action)
    return view if view.tick else settled(story)


def grids(view):
    return [block for block in view.blocks() if isinstance(block, Grid)]


def text(view):
    return "".join(span.text for span in view.text)


def test_the_bet_shows_the_totals_and_what_the_last_day_did_to_them():
    view = after("chapter:bet", "next:holds", "play:0", "play:1")
    totals = {row.label: row.cells[0].text for row in grids(view)[0].rows}
    assert totals == {"Hedge": "1.13", "always shine": "1", "always rain": "1"}
    assert [span.text for span in view.text if span.bold] == ["+0.63", "+1", "−0.37"]
    assert view.left.score == "0.13"


def test_no_lean_between_the_extremes_gives_away_its_worst_weather():
    for step in range(len(LEANS)):
        [grid] = grids(after("chapter:lean", "lean:4", "next", f"lean:{step}"))
        hidden = {cell.picture for cell in grid.rows[0].cells} == {"lock"}
        assert hidden == (0 < step < len(LEANS) - 1)


def test_perfect_play_is_cheered_and_lesser_play_is_not():
    perfect = after("chapter:bet", "next:holds", *PERFECT)
    assert (perfect.headline, perfect.right.picture) == ("A perfect attack!", "adversary.glad")
    assert after("chapter:bet", "next:holds", *PERFECT[:-1], "play:1").headline != perfect.headline


@pytest.mark.parametrize("seed", range(4))
def test_in_the_bet_ticks_and_faces_follow_the_regret_whatever_the_tosses(seed):
    view = after("chapter:bet", "next:holds", "play:0", "play:1", "play:1", seed=seed)
    marks = grids(view)[-1].rows[-1].cells[:3]
    assert [mark.picture for mark in marks] == ["right", "wrong", "right"]
    assert (view.left.picture, view.right.picture) == ("hedge.upset", "adversary.glad")


def test_pressing_a_card_of_the_opening_makes_that_forecast():
    [[cards]] = Story().view().stage
    assert isinstance(cards, Cards)
    for card in cards.cards:
        story = Story()
        forecasts = grids(settled(story, story.act(card.action)))[0].rows[0].cells
        assert (forecasts[0].picture, forecasts[1].faded) == (card.picture, True)


def test_in_the_number_game_only_what_can_be_pressed_is_gold_and_the_table_is_small():
    for view in after("chapter:number"), after(*AT_THE_TABLE):
        cells = [cell for grid in grids(view) for row in grid.rows for cell in row.cells]
        cells += [cell for grid in grids(view) for cell in grid.head]
        assert all((cell.tone == "gold") == bool(cell.action) for cell in cells)
        assert len(cells) <= 22


def test_halving_does_not_call_a_tie_a_majority():
    tie, vote = (text(after(*AT_THE_TABLE, f"ask:{point}")) for point in (3, 1))
    assert "tie, 4 to 4" in tie
    assert "majority" not in tie
    assert "6 for yes and 2 for no, and it sides with the majority" in vote


@pytest.mark.parametrize("presses", [1, 2])
def test_enter_leads_from_the_last_screens_to_the_map(presses):
    view = after("chapter:end", *["next"] * presses)
    assert [choice.action for choice in view.choices if "return" in choice.keys] == [PUZZLES]
