"""The languages, the glossary, and users' own translations."""

import re
from pathlib import Path

import pytest
from command import arena

from arena.play import words
from arena.play.story import Story
from arena.play.views import Span

RELEASED = Path(__file__).parent / "stored" / "story-1.0.0.toml"
TRANSLATIONS = [code for code in words.LANGUAGES if code != "en"]


def blanks(line):
    return set(re.findall(r"{(\w+)}", line))


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_every_language_has_every_line_with_the_same_blanks(code):
    # A strategy's description has no English line, since its docstring is that.
    english = {key: blanks(line) for key, line in words.lines("en").items()}
    lines = words.lines(code).items()
    other = {key: blanks(line) for key, line in lines if key in english or "about." not in key}
    assert other == english


@pytest.mark.parametrize("code", words.LANGUAGES)
def test_every_term_is_in_the_glossary_and_all_emphasis_is_closed(code):
    for key, line in words.lines(code).items():
        assert line.count("*") % 2 == 0, key
        assert all(words.has(f"terms.{term}") for _, term in words.WRITTEN_TERM.findall(line)), key


def test_prose_gives_a_term_its_meaning():
    assert words.prose(words.say("story.regret.gap.text"))[0] == Span(
        "Regret", bold=True, meaning=words.say("terms.regret")
    )


def test_markup_in_a_name_is_only_text():
    name = "a*b{c}[d](regret)"
    assert words.prose(words.say("view.forfeit", name=name)) == (Span(f"{name} forfeits"),)


def test_a_translation_is_one_file_and_may_be_partial(tmp_path):
    text = '\ufeff[story.rain]\r\ntitle = "Pluie ou soleil"\r\n'
    (tmp_path / "fr.toml").write_text(text, encoding="utf-8", newline="")
    assert words.translate(tmp_path / "fr.toml") == ""
    view = Story().view()
    assert (view.title, view.choices[0].label) == ("Pluie ou soleil", "Take the job")


def test_a_translation_of_the_last_release_opens_with_one_notice(tmp_path):
    text = RELEASED.read_text("utf-8").replace('"Regret Arena"', '"Arène du regret"')
    (tmp_path / "fr.toml").write_text(text, encoding="utf-8")
    notice = words.translate(tmp_path / "fr.toml")
    assert re.fullmatch(r".*fr\.toml: skipped \d+ lines that are no longer used.*", notice)
    assert words.say("app.title") == "Arène du regret"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[story.rain]\ntitel = "x"', "did you mean 'story.rain.title'"),
        ('[view]\nround = "{runde}"', "its blanks are: {round}, {rounds}"),
        ('[view]\nround = "{round"', "view.round must be text"),
        ('[view]\nround = "{round:>9}"', "view.round must be text"),
        ("[story.rain]\ntitle = 3", "story.rain.title must be text"),
        ("[story\n", "line 1"),
    ],
)
def test_a_faulty_translation_is_refused_before_the_window_opens(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    finished = arena("play --story", tmp_path / "mine.toml")
    assert finished.status == 2
    assert message in finished.err
