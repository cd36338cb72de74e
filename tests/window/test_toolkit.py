"""The focus, the meanings of terms, and text in every script that the docs promise."""

import subprocess
import sys

import pytest
from driver import duel

from arena.play import words
from arena.play.views import Span
from arena.window import fonts, theme
from arena.window import text_layout as text_layout
from arena.window.geometry import Box
from arena.window.scene import Scene
from arena.window.widgets.controls import button, chip, slider


class Bench(Scene):
    """Two buttons above a slider, a chip and a term."""

    def __init__(self):
        self.pressed, self.share = [], 0.5

    def draw(self, canvas):
        canvas.text((Span("a "), Span("term", meaning="What it means.")), (100, 400))
        for name, box in zip("ab", Box(100, 100, 400, 40).columns(2, 20), strict=True):
            button(canvas, name, box, name, lambda name=name: self.pressed.append(name))
        slide = lambda share: setattr(self, "share", share)  # noqa: E731
        slider(canvas, "slider", Box(100, 200, 400, 30), self.share, slide, steps=10)
        chip(canvas, "chip", Box(100, 300, 60, 28), "far too long for this chip", str)


def test_tab_visits_the_controls_then_the_terms_then_the_menu(window):
    w, visited = window(Bench()), []
    for _ in range(7):
        w.press("tab")
        visited.append(w.app.canvas.focus.split("-")[0])
    assert visited == ["a", "b", "slider", "chip", "term", "menu", "a"]
    w.press("shift tab")
    assert w.app.canvas.focus == "menu"


def test_arrows_move_the_focus_or_its_slider_and_enter_presses(window):
    w = window(Bench())
    w.press("down", "right", "return", "left", "space", "down", "right")
    assert w.screen.pressed == ["b", "a"]
    assert w.screen.share == pytest.approx(0.6)
    w.press("return")
    assert w.screen.share == pytest.approx(0.6)


def test_the_focus_can_be_seen(window):
    w = window(Bench())
    edge = 200, 97
    assert w.app.window.get_surface().get_at(edge)[:3] == theme.PAPER
    w.press("tab")
    assert w.app.window.get_surface().get_at(edge)[:3] == pytest.approx(theme.FOCUS, abs=4)


@pytest.mark.parametrize("reach", ["hover", "tab_to"])
def test_a_term_gives_its_meaning_to_the_mouse_and_to_the_keyboard(window, reach):
    w = window(Bench())
    assert "What it means." not in w.text
    getattr(w, reach)("term-term")
    assert "What it means." in w.text


def test_text_that_does_not_fit_is_reported(window):
    assert window(Bench()).app.canvas.overflows == ["far too long for this chip"]


def test_clicking_on_past_the_last_round_leaves_the_result_on_the_table(window):
    w = window(duel("hedge", rounds=2))
    first, place = w.screen, w.spots["label-1"].box.moved(40, 0).centre
    for _ in range(8):
        w.click_at(place)
        w.turn()
        w.app.canvas.time = 0  # the driver's clock runs fast, and this person does not pause
        w.app.frame(0.6)
    assert w.screen is first
    assert w.spots["again"].box.holds(place)
    w.app.frame(3.0)
    w.click_at(place)
    assert w.screen is not first


def test_pressing_enter_on_past_the_last_round_does_too(window):
    w = window(duel("hedge", game="experts", rounds=2))
    first = w.screen
    for _ in range(6):
        w.app.canvas.time = 0
        w.press("return", blindly=True)
        w.turn()
    assert w.screen is first
    assert first.notice


def lines_of(text, room):
    lines = text_layout.wrap((Span(text),), 16, "regular", room)
    assert max(text_layout.width(line, 16, "regular") for line in lines) <= room
    return [text_layout.text_of(line) for line in lines]


@pytest.mark.parametrize("room", range(86, 200, 16))
def test_chinese_breaks_anywhere_but_beside_its_punctuation_or_inside_a_word(room):
    text = "在线学习（例如Hedge），每一轮都要“先猜”。然后，才知道答案！" * 3
    lines = lines_of(text, room)
    assert "".join(lines) == text
    assert not any(line[0] in "，。！）”" or line[-1] in "（“" for line in lines)
    assert sum("Hedge" in line for line in lines) == 3


def test_lines_keep_their_blank_lines_and_split_a_long_path():
    assert lines_of("one two\n\nthree", 200) == ["one two", "", "three"]
    assert "".join(lines_of("x" * 90, 260)) == "x" * 90


def test_every_line_and_every_promised_script_has_its_letters():
    assert fonts.lacking("".join(words.lines("en").values()) + "στρατηγική стратегия") == ""


@pytest.mark.needs("chinese-font")
def test_chinese_japanese_and_korean_have_their_letters():
    assert fonts.lacking("".join(words.lines("zh").values()) + "策略せんりゃく전략") == ""


def test_plain_pygame_in_the_place_of_pygame_ce_is_named_with_its_cure(tmp_path):
    (tmp_path / "pygame.py").write_text("")
    command = [sys.executable, "-m", "arena", "play"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "pygame has overwritten pygame-ce" in done.stderr
    assert "pip install pygame-ce" in done.stderr
