"""The puzzles, by touch and by keyboard."""

import json
import time
from datetime import date

import pytest
from selenium.webdriver import Keys
from visitor import CENTRE, DESKTOP, DOUBLE_TAP, PHONE

from arena.play.puzzles import Puzzles
from arena.play.puzzles.campaign import FINALE, LEVELS

NARROWEST = (320, 640)
BROKEN_PICTURES = """
    Promise.allSettled([...document.images].map(image => image.decode()))
        .then(all => arguments[0](all.filter(one => one.status === 'rejected').length))
"""
CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text }"


def touch(visitor, action):
    spot = visitor.run(CENTRE, visitor.see(f'main button[data-action="{action}"]:enabled'))
    for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
        event = {"type": kind, "touchPoints": points}
        visitor.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)


def stars(visitor):
    saved = json.loads(visitor.stored("puzzles"))["puzzles"]
    return {name: best["stars"] for name, best in saved.items()}


def play(visitor, *keys):
    """Press keys, and return the tape that results."""
    visitor.settle()
    for key in keys:
        visitor.type(key)
        visitor.settle()
    return json.loads(visitor.run("return exchanges.at(-1)[1]"))["place"].partition(" ")[2]


def test_every_level_fits_a_phone_and_gives_its_stars_as_the_native_game_does(visitor, audit):
    visitor.arrive("#puzzles")
    visitor.settle()
    for place, name in enumerate((*LEVELS, "7")):
        visitor.use(NARROWEST, "dark" if place % 2 else "light")
        visitor.go(f"#puzzles?{name}")
        visitor.settle()
        time.sleep(DOUBLE_TAP)  # Any sooner, a press would double the last level's final tap.
        native = Puzzles()
        native.open(name)
        level, best = native.screen.level, native.screen.solution.tape
        for card in (card for t, card in enumerate(best) if t not in level.locked):
            visitor.run(f"""document.querySelector('.move[data-action="play:{card}"]').click()""")
            visitor.settle()
            expected = native.act(f"play:{card}")
        assert visitor.view().account == expected.account
        assert visitor.browser.execute_async_script(BROKEN_PICTURES) == 0
        audit()
        if level.dare is None:
            assert stars(visitor)[name] == 3
            assert len(visitor.find('.meter [data-key="star"]')) == 3
    for address in (f"#puzzles?{FINALE}", "#puzzles"):
        visitor.go(address)
        visitor.settle()
        assert visitor.browser.execute_async_script(BROKEN_PICTURES) == 0
        audit()


def test_a_win_by_touch_is_shared_as_a_link_that_marks_its_score(visitor, audit):
    visitor.use(PHONE)
    visitor.arrive()
    visitor.settle()
    assert visitor.text(".door h2").split("\n") == ["Story", "Puzzles", "Free play"]
    audit()
    visitor.click('.door[href="#puzzles"]')
    visitor.press("open:slow-learner")
    for played, card in enumerate("00100000", start=1):
        touch(visitor, f"play:{card}")
        visitor.wait(lambda played=played: f"Round {played} of" in visitor.view().account)
        visitor.settle()
    assert stars(visitor)["slow-learner"] < 3
    touch(visitor, "round:2")
    visitor.wait(lambda: stars(visitor) == {"slow-learner": 3})
    visitor.press("why")
    audit()

    visitor.run("navigator.clipboard.writeText = () => Promise.reject()")
    visitor.press("copy")
    visitor.wait(lambda: "★★★" in visitor.run("return String(getSelection())"))
    assert "Copied" not in visitor.text()
    visitor.run(CLIPBOARD)
    visitor.press("copy")
    visitor.wait(lambda: "Copied" in visitor.text())
    copied = visitor.run("return copied")
    assert copied == visitor.text("pre")

    visitor.browser.back()
    visitor.see('[data-action="open:slow-learner"] [data-key="star"]')
    with visitor.another_tab():
        visitor.browser.get(copied.splitlines()[-1])
        assert visitor.see('.meter [data-key="flag"]').get_attribute("alt").endswith("3.32")
        assert play(visitor) == ""


def test_the_keyboard_edits_a_tape_which_survives_a_reload_and_a_change_of_language(visitor, audit):
    visitor.use(DESKTOP)
    visitor.arrive("#puzzles")
    assert play(visitor, Keys.ENTER, *"212") == "101"
    assert visitor.run("return location.hash") == "#puzzles?clockwork"
    assert play(visitor, Keys.BACKSPACE) == "10"
    assert play(visitor, "u", Keys.LEFT, "1") == "100"
    visitor.reload()
    assert play(visitor, Keys.LEFT, "2") == "101"

    english = visitor.text(".hand")
    visitor.click("#language")
    visitor.wait(lambda: visitor.text(".hand") != english)
    assert play(visitor, *"121") == "101010"
    assert stars(visitor) == {"clockwork": 3}
    audit()
    assert play(visitor, "r") == ""
    assert play(visitor, "y") == "101010"


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_todays_puzzle_is_that_of_the_visitors_own_date(visitor, zone):
    """These two zones are 25 hours apart, so at least one has a date that differs from UTC's."""
    visitor.browser.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": zone})
    try:
        visitor.arrive()
        visitor.click('[href="#puzzles?today"]')
        visitor.see(".tape")
        today = date(
            *visitor.run(
                "const t = new Date(); return [t.getFullYear(), t.getMonth() + 1, t.getDate()]"
            )
        )
        assert visitor.run("return location.hash") == f"#puzzles?{today}"
    finally:
        visitor.browser.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": ""})


def test_two_tabs_keep_each_others_stars(visitor):
    visitor.arrive("#puzzles?slow-learner")
    play(visitor, *"1111111")
    with visitor.another_tab():
        visitor.arrive("#puzzles?clockwork")
        play(visitor, *"212121")
    play(visitor, "1")
    assert stars(visitor) == {"clockwork": 3, "slow-learner": 3}
    visitor.reload()
    play(visitor, "p")
    assert len(visitor.find('.map [data-key="star"]')) == 6
