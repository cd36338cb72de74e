"""The story in the window, worked by clicks and keys."""

import os
import re

import pytest
from driver import pygame
from msgspec.structs import replace
from reader import Reader

from arena.play import words
from arena.play.cast import HEDGE
from arena.window import fonts, sounds
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.story import StoryScene
from arena.window.state import progress
from arena.window.views.context import DrawContext
from arena.window.views.layout import draw_view


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    words.speak("en")


def rest(w):
    w.until(lambda: w.screen.idle)
    w.app.frame(1.0)
    return w.screen.view


def press(w, *names):
    for name in names:
        w.press(name)
        rest(w)
    return w.screen.view


def click(w, action):
    slider, _, step = action.partition(":")
    if slider in w.spots and w.spots[slider].drags:
        steps = next(b.steps for b in w.screen.view.blocks() if getattr(b, "action", "") == slider)
        w.click(slider, along=min(0.99, int(step) / steps))
    else:
        w.click(action)
    return rest(w)


def start_afresh(window):
    """A new scene that knows only what is in the data folder."""
    progress._read.cache_clear()
    words.speak("en")
    progress.restore()
    return window(StoryScene())


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_the_whole_story_can_be_clicked_through_and_no_text_overflows(window, language):
    w, reader = window(StoryScene(language, seed=0)), Reader()
    view, overflows = rest(w), set()
    while action := reader.choose(view):
        view = click(w, action)
        overflows.update(w.app.canvas.overflows)
        offered = {action.partition(":")[0] for action in view.actions()}
        assert offered <= {name.partition(":")[0] for name in w.spots}
    assert overflows == set()
    assert words.say("story.end.farewell.headline") in w.text
    w.click("free")
    assert isinstance(w.screen, FreePlay)


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_the_lines_of_every_other_ending_and_every_remark_fit_too(window, language):
    w = window(StoryScene(language))
    for key, line in words.lines(language).items():
        text = words.say(key, **dict.fromkeys(re.findall(r"{(\w+)}", line), "1,000"))
        if re.fullmatch(r"story\..*\.(headline|text)", key):
            part = {"text": words.prose(text)} if key.endswith("text") else {"headline": text}
        elif re.fullmatch(r"cast\..*\d|story\..*_(learner|adversary)", key):
            part = {"left": HEDGE.actor(says=text)}
        else:
            continue
        w.app.canvas.overflows.clear()
        view = replace(w.screen.view, **{"left": None, "right": None, "stage": (), **part})
        draw_view(DrawContext(w.app.canvas, view, view, 1.0, print))
        assert w.app.canvas.overflows == []


def test_clicks_past_the_last_round_leave_the_result_on_the_screen(window):
    w = window(StoryScene())
    click(w, "next")
    where = w.spots["play:1"].box.centre
    for _ in range(9):
        w.click_at(where)
        rest(w)
    assert "Wrong 5 times in 5" in w.text


def test_the_arrows_move_along_the_questions_and_then_answer(window):
    w = window(StoryScene())
    click(w, "chapter:number")
    press(w, "right", "right", "right", "left", "right", "return")
    assert "Choose a question" in w.text
    press(w, "right", "right", "right", "right", "left")
    assert w.app.canvas.focus == "ask:2"
    assert press(w, "return").headline.startswith("Is it over 3?")
    assert press(w, "left").left.score == "0"


def test_the_arrows_move_a_slider_and_a_term_can_be_hovered(window):
    w = window(StoryScene())
    click(w, "chapter:lean")
    assert press(w, "left", *["right"] * 4).headline == "Little regret in both places"
    press(w, "left")
    w.hover("term-leader")
    w.read(words.say("terms.leader"))


def test_a_language_without_a_font_is_not_offered_but_explained(window, monkeypatch):
    monkeypatch.setattr(fonts, "lacking", lambda text: [c for c in text if c >= "一"])
    w = window(StoryScene())
    assert click(w, "language:zh").title == "Rain or shine"
    assert w.spots["language:zh"].meaning == fonts.FONT_CURE
    assert w.app.canvas.overflows == []


def test_escape_opens_the_menu(window):
    w = window(StoryScene())
    w.press("escape")
    assert w.app.overlay == "menu"


def test_progress_language_and_mute_outlast_the_window(window, monkeypatch):
    monkeypatch.setattr(fonts, "lacking", lambda text: "")  # The system may have no Chinese font.
    w = window(StoryScene())
    press(w, "return", "a", "return", "return", "m")
    click(w, "language:zh")
    view = start_afresh(window).screen.view
    assert (view.title, view.chapters[0].done, progress.muted()) == ("更聪明的规则", True, True)


def test_a_data_folder_that_cannot_be_written_is_no_error(window, home):
    home.write_text("a file in the folder's place")
    assert press(window(StoryScene()), "n").title == "A cleverer rule"


@pytest.mark.parametrize(("driver", "heard"), [("dummy", True), ("no-such-card", False)])
def test_sounds_play_unless_muted_and_need_no_sound_card(monkeypatch, driver, heard):
    pygame.mixer.quit()
    sounds._sounds.cache_clear()
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    progress.set_muted(True)
    sounds.play("done")
    assert pygame.mixer.get_init() is None
    progress.set_muted(False)
    sounds.play("done")
    assert (pygame.mixer.get_init() is not None) == heard


def test_looking_for_a_sound_card_prints_nothing(monkeypatch, capfd):
    def complain():
        os.write(2, b"ALSA lib: cannot find card")
        raise pygame.error

    sounds._sounds.cache_clear()
    monkeypatch.setattr(pygame.mixer, "init", complain)
    monkeypatch.setattr(sounds.sys, "platform", "linux")
    sounds.play("done")
    assert capfd.readouterr().err == ""
