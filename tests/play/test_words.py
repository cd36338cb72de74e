"""The languages, the glossary, and users' own translations."""

import re

import pytest
from command import arena

from arena.play import words
from arena.play.story import Story
from arena.play.views import Span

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
    words.translate(tmp_path / "fr.toml")
    view = Story().view()
    assert (view.title, view.choices[0].label) == ("Pluie ou soleil", "Take the job")


@pytest.mark.parametrize(("missed", "said"), [(1, "1 time"), ("1", "1 time"), (0, "0 times")])
def test_a_noun_agrees_with_its_number(missed, said):
    assert words.say("story.rain.game.over.headline", missed=missed, days=5) == f"Wrong {said} in 5"


def test_no_english_line_puts_a_fixed_plural_after_a_number_that_may_be_one():
    nouns = "mistakes|times|rounds|points|numbers|examples|sets|experts|arms|features|guesses"
    lines = words.lines("en").items()
    fixed = [key for key, line in lines if re.search(rf"}}\*? \[?({nouns})\b", line)]
    assert [key for key in fixed if not key.startswith("lecture.")] == []


def test_a_translation_may_make_its_own_nouns_agree(tmp_path):
    (tmp_path / "fr.toml").write_text('[view]\nmistakes = "{count:erreur|erreurs}"')
    words.translate(tmp_path / "fr.toml")
    assert [words.say("view.mistakes", count=n) for n in (1, 2)] == ["erreur", "erreurs"]


def test_backticks_in_a_message_mark_code():
    assert words.message("add `return`; a lone ` stays") == (
        Span("add "),
        Span("return", code=True),
        Span("; a lone ` stays"),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[story.rain]\ntitel = "x"', "did you mean 'story.rain.title'"),
        ('[old]\na = "x"\nb = "y"\nc = "z"', "no line called old.a, old.b, old.c"),
        ('[view]\nround = "{runde:a|b}"', "its blanks are: {round}, {rounds}"),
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
