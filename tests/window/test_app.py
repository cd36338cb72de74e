import json

import pytest
from driver import duel

from arena.window.scenes.free_play import FreePlay


def test_the_question_mark_lists_the_keys_and_escape_closes_the_list_first(window):
    w = window(duel("hedge"))
    w.press("?")
    assert "Play the label Shine" in w.text
    w.press("escape")
    assert "Play the label Shine" not in w.text
    w.press("escape")
    assert "Quit" in w.text, "on the last screen Esc opens the menu"
    w.tab_to("menu-quit")
    w.press("return")
    assert not w.app.stack


@pytest.mark.parametrize("size", [(1920, 1200), (2000, 640), (960, 1000)])
def test_the_stage_fits_a_resized_window_and_the_mouse_follows(window, size):
    w = window(duel("hedge"))
    w.app.window.size = size
    w.app.frame(0)
    assert w.app.canvas.scale == min(size[0] / 960, size[1] / 600)
    w.click("label-1")
    assert w.turn().played == 1


def test_the_menu_keeps_the_mute_and_leads_to_other_screens(window, home):
    w = window(duel("hedge"))
    w.app.doors = {"free.title": FreePlay}
    w.click("menu")
    w.press("1")
    assert not w.screen.board.given, "the game hears no keys while the menu is open"
    w.click("menu-sound")
    assert json.loads((home / "progress.json").read_text())["muted"]
    w.click("menu-free.title")
    assert [type(scene) for scene in w.app.stack] == [FreePlay]
