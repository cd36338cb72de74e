import pytest
from driver import duel, pygame

from arena.window.scenes.free_play import FreePlay


def test_the_question_mark_lists_the_keys_and_escape_closes_the_list_first(window):
    w = window(duel("hedge"))
    w.press("?")
    assert "Play the label 0" in w.text
    w.press("escape")
    assert "Play the label 0" not in w.text
    w.press("escape")
    assert "Quit" in w.text, "on the last screen Esc opens the menu"
    w.press("down", "down", "down", "return")
    assert not w.app.stack


@pytest.mark.parametrize("size", [(1920, 1200), (2000, 640), (960, 1000)])
def test_the_stage_fits_a_resized_window_and_the_mouse_follows(window, size):
    w = window(duel("hedge"))
    w.app.window.size = size
    w.app.frame(0)
    assert w.app.canvas.scale == min(size[0] / 960, size[1] / 600)
    w.click("label-1")
    assert w.turn().played == 1


def test_no_audio_is_started(window):
    window(FreePlay())
    assert pygame.mixer.get_init() is None
