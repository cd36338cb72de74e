"""The puzzles as the site's page calls them: links, results, and the stars of several tabs."""

import pytest
from caller import Caller, text_of

from arena.play.progress import Progress
from arena.play.views import Meter
from arena.web.browser.puzzles import link_to

ADDRESS = "https://example.edu/arena/#puzzles"


def visit(link, saved="", place="", today="2030-01-31", caller=None):
    caller = caller or Caller()
    opened = caller(
        "open_puzzles", link=link, saved=saved, place=place, today=today, address=ADDRESS
    )
    return caller, opened


def flags(view):
    [meter] = (block for block in view.blocks() if isinstance(block, Meter))
    return [mark.text for mark in meter.marks if mark.picture == "flag"]


@pytest.mark.parametrize("punctuation", ["", ".", ").", "%29", "。"])
def test_a_result_links_to_its_puzzle_with_the_score_to_beat(punctuation):
    caller, _ = visit("slow-learner")
    won = caller.play(*["play:0"] * 8, "why")
    *lines, link = won.challenge.splitlines()
    assert lines[0].endswith("★★★")
    assert "00000000" not in won.challenge
    assert won.challenge in [note.code for note in won.view.stage[0][-1].notes]

    _, opened = visit(link.removeprefix(f"{ADDRESS}?") + punctuation)
    assert opened.place == "slow-learner "
    assert flags(opened.view) == ["3.32"]
    assert Progress.read(opened.saved).puzzles == {}


def test_a_link_that_was_cut_short_opens_the_puzzle_without_a_score():
    link = link_to("slow-learner", "0" * 8)
    for end in range(len("slow-learner"), len(link)):
        _, opened = visit(link[:end])
        assert (opened.place, flags(opened.view)) == ("slow-learner ", [])


@pytest.mark.parametrize("link", ["slow-lear", "2030-02-31", "9" * 30, "mine.toml"])
def test_a_link_to_no_puzzle_opens_the_map_and_says_so(link):
    caller, opened = visit(link)
    assert opened.view.screen == "map"
    assert "names no puzzle" in text_of(opened.view)
    assert "names no puzzle" not in text_of(caller.play("open:clockwork", "map").view)


def test_an_unfinished_tape_is_resumed_only_in_its_own_puzzle():
    caller, _ = visit("slow-learner")
    place = caller.play("play:1", "play:0").place
    assert visit("slow-learner", place=place)[1].place == "slow-learner 10"
    assert visit("clockwork", place=place)[1].place == "clockwork "


def test_todays_puzzle_follows_the_visitors_date():
    caller, opened = visit("")
    assert "open:2030-01-31" in opened.view.actions()
    assert "open:2030-02-01" in visit("", today="2030-02-01", caller=caller)[1].view.actions()


def test_a_tab_keeps_the_stars_that_another_has_stored_meanwhile():
    (older, _), (newer, _) = visit("slow-learner"), visit("clockwork")
    stored = newer.play(*(f"play:{label}" for label in "101010")).saved
    for _ in range(8):
        stored = older("act", action="play:0", saved=stored).saved
    stars = {name: best.stars for name, best in Progress.read(stored).puzzles.items()}
    assert stars == {"clockwork": 3, "slow-learner": 3}
