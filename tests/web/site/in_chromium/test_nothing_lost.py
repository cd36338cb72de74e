"""Reloads, second tabs and double taps lose nothing."""

import json
import time

import pytest
from selenium.webdriver import Keys
from visitor import CENTRE, DOUBLE_TAP, HOME, PHONE

from arena.play.story import Story
from arena.web.browser.links import Link
from arena.web.browser.terms import Terms

ASLEEP = """
    for (const type of ['storage', 'focus', 'visibilitychange']) {
        addEventListener(type, (event) => window.asleep && event.stopImmediatePropagation(), true);
    }
"""
"""A phone freezes a tab that is out of sight, which then misses these events."""
PIN_THE_CHOICES = """
    const sheet = document.head.appendChild(document.createElement('style')).sheet;
    sheet.insertRule('[data-action=next] { position: fixed; inset: auto 0 0; z-index: 9 }');
"""


@pytest.fixture
def sleeper(visitor):
    """A visitor whose first tab hears nothing of the others once `window.asleep` is set."""
    command = visitor.browser.execute_cdp_cmd
    script = command("Page.addScriptToEvaluateOnNewDocument", {"source": ASLEEP})
    yield visitor
    command("Page.removeScriptToEvaluateOnNewDocument", script)


def double_tap(visitor, selector, gap):
    time.sleep(DOUBLE_TAP)
    spot = visitor.run(CENTRE, visitor.see(selector))
    start = time.time()
    for delay in (0, gap):
        time.sleep(delay)
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + delay}
            visitor.browser.execute_cdp_cmd("Input.dispatchMouseEvent", tap | spot)
    visitor.settle()


def test_a_reload_keeps_the_game_its_coins_and_the_chapter_that_was_put_off(visitor):
    visitor.arrive("#story?seed=7")
    for action in ("next", "rest", "next", "first:coin", "play:0.5"):
        visitor.press(action)
    before = visitor.text()
    visitor.reload()
    assert visitor.text() == before

    for action in ("play:0.5", "play:0.5", "next", "rest"):
        visitor.press(action)
    direct = Story(seed=7)
    for action in ("chapter:coin", *["play:0.5"] * 3, "tick", "next", "rest", *["tick"] * 6):
        expected = direct.act(action)
    assert visitor.view().below == expected.below

    following = next(view for view in visitor.read() if view.title != "The coin")
    assert following.title == "A cleverer rule"


def test_a_reload_keeps_a_game_of_free_play(visitor):
    visitor.arrive("#free")
    visitor.click(".rival a")
    for label in "110":
        visitor.press(f"label:{label}")
    before = visitor.view().below
    visitor.reload()
    assert (visitor.view().headline, visitor.view().below) == ("Round 4 of 20", before)
    visitor.go("#free")
    visitor.click(".rival a")
    visitor.wait(lambda: "Round 1 of 20" in visitor.text())


def test_what_the_last_release_stored_opens(visitor):
    visitor.arrive("#story")
    visitor.settle()
    stored = {
        "story": '{"chapter":"coin","done":["rain"],"language":"en","muted":false}',
        "bests": json.dumps({str(Link(Terms())): 1.25}),
        "draft learner": "# mine",
    }
    for key, text in stored.items():
        visitor.run("localStorage.setItem(arguments[0], arguments[1])", f"{HOME} {key}", text)
    visitor.reload()
    assert [(c.done, c.chosen) for c in visitor.view().chapters[:3]] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    visitor.go(f"#game?{Link(Terms())}")
    visitor.wait(lambda: "Your best is 1.25" in visitor.text())
    visitor.go("#workshop")
    assert visitor.see(".cm-line").text == "# mine"


def test_a_double_tap_does_not_act_on_the_next_screen(visitor):
    visitor.use(PHONE)
    visitor.arrive("#story")
    # The leaderboard and the screen after it both offer `next`, and this puts both on one spot.
    visitor.run(PIN_THE_CHOICES)
    for gap in (0, 0.15, 0.3):
        visitor.press("chapter:end")
        before = int(visitor.view().screen.split("-")[1])
        double_tap(visitor, '[data-action="next"]', gap)
        assert visitor.view().screen == f"end-{before + 1}"

    visitor.press("chapter:end")
    before = int(visitor.view().screen.split("-")[1])
    visitor.run("document.activeElement.blur()")
    visitor.type(Keys.ENTER, Keys.ENTER)
    visitor.settle()
    assert visitor.view().screen == f"end-{before + 1}"

    visitor.go(f"#game?{Link(Terms())}")
    double_tap(visitor, '[data-action="label:1"]', 0.15)
    assert visitor.view().headline == "Round 3 of 20", "two quick moves are two moves"


@pytest.mark.parametrize("asleep", [False, True])
def test_an_older_tab_does_not_overwrite_the_draft(sleeper, asleep):
    sleeper.arrive("#workshop")
    sleeper.write_code("# older")
    sleeper.run("window.asleep = arguments[0]", asleep)
    with sleeper.another_tab():
        sleeper.arrive("#workshop")
        sleeper.write_code("# newer work")
    sleeper.click(".cm-content")
    sleeper.type("!")
    expected = "# newer work" if asleep else "# newer work!"
    assert sleeper.stored("draft learner") == sleeper.text(".cm-line") == expected


def test_an_older_tab_does_not_overwrite_the_progress_or_the_bests(sleeper):
    sleeper.arrive("#story")
    sleeper.press("next")
    sleeper.run("window.asleep = true")
    with sleeper.another_tab():
        sleeper.arrive("#story")
        for action in ("rest", "next", "next", "hire:0"):
            sleeper.press(action)
        newer, shown = sleeper.stored("story"), sleeper.view().below
    sleeper.press("play:1")
    assert (sleeper.stored("story"), sleeper.view().below) == (newer, shown)

    def finish():
        sleeper.see(".moves")
        sleeper.type(*"0101011111")
        sleeper.see("#challenge")

    sleeper.go(f"#game?{Link(Terms(rounds=10))}")
    sleeper.see(".moves")
    with sleeper.another_tab():
        sleeper.arrive(f"#game?{Link(Terms('coin', rounds=10))}")
        finish()
    finish()
    assert len(json.loads(sleeper.stored("bests"))) == 2
