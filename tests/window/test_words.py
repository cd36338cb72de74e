"""The story's file, its translations, and the letters that they need."""

import pytest
from command import arena
from driver import pygame

from arena.play import words
from arena.window import fonts, theme
from arena.window.story.story import Story


@pytest.fixture(autouse=True)
def english():
    yield
    words.translate(None)


def pixels(text):
    return pygame.image.tobytes(fonts.render(text, 24, theme.INK, "regular"), "RGBA")


def test_a_translation_is_one_file_and_may_be_partial(window, tmp_path):
    text = '\ufeff[fool]\r\ntitle = "骗过它"\r\n[duel]\r\nround = "{round}/{rounds}"\r\n'
    (tmp_path / "zh.toml").write_text(text, encoding="utf-8", newline="")
    words.translate(tmp_path / "zh.toml")
    w = window(Story())
    assert all(part in w.text for part in ("骗过它", "1/30", "Free play"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[fool]\ntitel = "x"', "did you mean 'fool.title'"),
        ('[duel]\nround = "{runde}"', "its blanks are: {round}, {rounds}"),
        ('[duel]\nround = "{round"', "duel.round must be text"),
        ("[fool]\ntitle = 3", "fool.title must be text"),
        ("[fool\n", "line 1"),
    ],
)
def test_a_faulty_translation_is_refused_before_the_window_opens(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    finished = arena("play --story", tmp_path / "mine.toml")
    assert finished.status == 2
    assert message in finished.err


def test_every_character_of_the_story_and_of_other_scripts_has_a_glyph():
    box = pixels("\U0001d11e")
    assert box == pixels("\U0001d122"), "two characters that no font has look alike"
    letters = {*"".join(words.lines("en").values()), *"策略전략стратегия"} - {*" \n"}
    assert [letter for letter in letters if pixels(letter) == box] == []


def test_an_asterisk_in_a_name_is_only_an_asterisk():
    assert "a*b{c}" in words.say("duel.forfeit", name="a*b{c}")


def test_chinese_wraps_without_spaces():
    lines = fonts.wrap("在线学习" * 12, 16, "regular", 200)
    assert "".join(lines) == "在线学习" * 12
    assert max(fonts.width(line, 16, "regular") for line in lines) <= 200
