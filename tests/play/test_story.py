"""The story as views and actions: its figures, its order and its pace."""

import random
import re
import subprocess
import sys
import wave
from functools import cache
from io import BytesIO
from math import comb, log, sqrt
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from reader import Reader, read, settled

from arena.play import cast, pictures, sounds, words
from arena.play.story import CHAPTERS, Story
from arena.play.views import TICK, Bars, Buttons, Cards, Chart, Dial, Grid, View


@pytest.fixture(scope="module")
def reading():
    reader = Reader()
    return list(read(Story(seed=0), reader)), reader.presses


def after(*actions, seed=0):
    story = Story(seed=seed)
    for action in actions:
        assert action in settled(story).actions(), action
        story.act(action)
    return story


def block(view, kind):
    return next(each for each in view.blocks() if isinstance(each, kind))


def screen(views, headline):
    return [view for view in views if view.headline.startswith(headline)][-1]


def bar_figures(view):
    return [[bar.text for bar in each.bars] for each in view.blocks() if isinstance(each, Bars)]


def named(value, field):
    """Every value of a field, anywhere in a view that has been turned into plain data."""
    if isinstance(value, dict):
        if field in value:
            yield value[field]
        value = tuple(value.values())
    if isinstance(value, tuple):
        for part in value:
            yield from named(part, field)


@cache
def wording(view):
    data = msgspec.to_builtins(view)
    fields = (
        "text",
        "label",
        "says",
        "rule",
        "hint",
        "headline",
        "heading",
        "title",
        "name",
        "caption",
    )
    return " ".join(t for field in fields for t in named(data, field) if isinstance(t, str))


def test_a_reader_who_plays_every_round_finishes_within_100_presses(reading):
    views, presses = reading
    assert presses <= 100
    assert all(chapter.done for chapter in views[-1].chapters)
    assert "arena new mine.py" in msgspec.json.encode(views[-1]).decode()


def test_every_view_survives_json_and_names_only_what_exists(reading):
    for view in reading[0]:
        assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view
        assert set(named(msgspec.to_builtins(view), "picture")) <= {"", *pictures.NAMES}
        assert view.sound in ("", *sounds.NAMES)
        assert not re.search(r"[\ue000-\ue003{}*]", wording(view))


@pytest.mark.parametrize(
    "word",
    [
        "adversary",
        "learner",
        "odds",
        "expert",
        "regret",
        "leader",
        "exploiter",
        "bound",
        "seal",
        "hypothesis",
    ],
)
def test_a_word_first_appears_on_the_screen_that_explains_it(reading, word):
    first = next(view for view in reading[0] if re.search(rf"\b{word}", wording(view), re.I))
    meaning = words.say(f"terms.{word}")
    assert any(span.bold and span.meaning == meaning for span in first.text)


def test_the_figures_are_those_of_the_theory(reading):
    views = reading[0]
    [[seen, hidden]] = bar_figures(screen(views, "From all to half"))
    assert seen == "1,000"
    assert abs(int(hidden) - 500) < 50
    assert bar_figures(screen(views, "That gap")) == [["10", "10", "0"], ["10", "0", "10"]]
    assert bar_figures(screen(views, "Each is good")) == [["0", "10"], ["10", "0"]]
    bound, value = sqrt(20 * log(2) / 2), 10 * comb(20, 10) / 2**20
    assert bar_figures(screen(views, "You have invented")) == [["10", "10", "2.38", f"{bound:.2f}"]]
    assert block(screen(views, "The best attack"), Chart).lines[0].ys == pytest.approx((bound,) * 2)
    assert screen(views, "Always").headline == f"Always {value:.2f}"
    assert screen(views, "500 against").headline == "500 against 9"
    valley = block(screen(views, "There is a valley"), Chart).lines[0].ys
    assert (valley[0], valley[-1], int(np.argmin(valley))) == (10, pytest.approx(5, abs=0.01), 4)


def test_the_leaderboard_ranks_the_characters_met_and_opens_a_game():
    story = after("chapter:end")
    rows = block(settled(story), Grid).rows
    assert [row.label for row in rows[:2]] == ["1.\xa0Minimax", "2.\xa0Hedge"]
    assert {row.hint for row in rows} == {learner.rule for learner in cast.LEARNERS}
    assert story.act(rows[1].cells[1].action).headline == "Hedge against The Desert"
    assert block(story.act("close"), Grid).rows == rows


@pytest.mark.parametrize("applicant", [0, 1])
def test_a_rule_is_wrong_every_day(applicant):
    assert settled(after("chapter:rule", f"hire:{applicant}")).headline == "Wrong 10 times in 10"


@pytest.mark.parametrize("step", range(11))
def test_no_bent_coin_beats_the_fair_one(step):
    tosses = ["play:0.5"] * 3
    story = after("chapter:coin", *tosses, "next", "rest", "next", "next", f"bend:{step}")
    assert bar_figures(story.view()) == [[str(10 * max(step, 10 - step))]]
    assert story.view().choices[-1].enabled == (step == 5)


def test_the_weather_is_made_before_the_cup_comes_up():
    story = after("chapter:coin", *["play:0.5"] * 3, "next")
    settled(story)
    beats = [block(story.act(action), Cards).cards for action in ("play:0.5", TICK, TICK)]
    assert [forecast.picture == "cup" for forecast, _ in beats] == [True, True, False]
    assert [bool(weather.picture) for _, weather in beats] == [False, True, True]


def test_the_coin_may_be_tried_before_the_rules():
    story = after("next", "rest", "next", "first:coin")
    titles = dict.fromkeys(view.title for view in read(story))
    assert list(titles)[:3] == ["The coin", "A cleverer rule", "The desert"]


def test_late_presses_do_not_skip_a_result():
    story = after("next", *["play:1"] * 5)
    result = settled(story)
    assert result.headline == "Wrong 5 times in 5"
    assert story.act("play:1") == story.view()
    assert not any(move.enabled for move in block(result, Buttons).choices)


def test_the_dial_includes_the_last_day_and_no_two_rows_of_evidence_are_equal():
    story = after("chapter:bet", "next:breaks", *["play:1", "play:0"] * 10)
    assert story.view().headline == "The bound held"
    assert block(story.view(), Dial).share == pytest.approx(0.5)
    story.act("next")
    for choice in block(settled(story, story.act("next")), Buttons).choices:
        story.act(choice.action)
    rows = block(story.view(), Grid).rows
    assert len({row.cells for row in rows}) == len(rows) == 3
    assert {row.total for row in rows} == {"1.76"}


def at_the_table():
    story = after("chapter:number", *["say:1"] * 3)
    for action in ("say:0", "say:1", "next"):
        story.act(action)
    return story


def test_an_answer_needs_a_question_and_a_question_once_asked_stands():
    story = at_the_table()
    assert story.act("say:1").headline.endswith("Choose a question")
    story.act("ask:0")
    view = story.act("ask:3")
    assert view.headline.startswith("Is it over 1?")
    _, questions = (each for each in view.blocks() if isinstance(each, Grid))
    assert [cell.faded for cell in questions.head] == [False] + [True] * 6
    assert block(story.act("say:1"), Grid).rows, "the table stays beside the result"


def test_halving_can_be_made_wrong_three_times():
    story = at_the_table()
    for point in (3, 5, 6):
        story.act(f"ask:{point}")
        view = story.act("say:0")
    assert view.headline == "3 mistakes, and nobody can force more"


def test_progress_language_and_mute_are_kept():
    story = after("next", "rest", "next", "next", "mute", "language:zh")
    assert story.act("hire:0").sound == ""
    again = Story(story.saved)
    assert (again.progress.language, again.progress.muted) == ("zh", True)
    assert [(c.done, c.chosen) for c in again.view().chapters[:2]] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    "saved", ["", "{", "[]", '{"chapter": "gone", "language": "xx"}', '{"done": 3}']
)
def test_damaged_progress_is_a_fresh_start(saved):
    story = Story(saved)
    assert (story.view().chapters[0].chosen, story.progress.language) == (True, "en")


def test_the_language_can_change_in_the_middle_of_a_game():
    view = after("next", "play:0", "language:zh").view()
    assert (view.headline, view.left.score) == ("明天是晴还是雨？", "1")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_any_presses_in_any_order_give_a_view(chapter):
    rng, story = random.Random(chapter), Story(seed=1)
    view = story.act(f"chapter:{chapter}")
    for _ in range(150):
        actions = [action for action in view.actions() if not action.startswith("chapter")]
        view = story.act(rng.choice([*actions, "play:7", "next:x", "lean:99"]))
        assert view.headline or view.tick == 0


def test_the_story_runs_without_pygame_threads_processes_or_sqlite():
    script = f"""
import sys, threading
sys.path.insert(0, {str(Path(__file__).parents[1] / "support")!r})
sys.modules.update(dict.fromkeys(["pygame", "sqlite3", "psutil", "subprocess", "multiprocessing"]))
del threading.Thread.start
from arena.play.story import Story
from reader import read
print(list(read(Story()))[-1].headline)
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert finished.stdout == "Thank you for playing\n", finished.stderr


def test_each_character_has_its_own_look_its_rule_and_its_remarks():
    characters = (*cast.LEARNERS, *cast.ADVERSARIES, cast.SKY)
    assert len({pictures.shapes(c.picture) for c in characters}) == len(characters)
    for character in characters:
        remarks = {character.remark(won, n) for won in (True, False) for n in (1, 2, 3)}
        assert character.rule
        assert len(remarks) == 6


@pytest.mark.parametrize("name", pictures.NAMES[::7])
def test_a_picture_is_svg_with_one_element_for_each_shape(name):
    assert len(ElementTree.fromstring(pictures.svg(name))) == len(pictures.shapes(name))


@pytest.mark.parametrize("name", sounds.NAMES)
def test_a_sound_is_short_and_quiet_and_ends_without_a_click(name):
    with wave.open(BytesIO(sounds.wav(name))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 2**15
        assert len(samples) < file.getframerate()
    assert 0.05 < np.abs(samples).max() < 0.2
    assert samples[0] == samples[-1] == 0


@pytest.mark.parametrize("detour", [(), ("chapter:coin",), ("chapter:bet", "chapter:coin")])
def test_the_chapter_that_was_put_off_is_still_to_come_on_the_next_visit(detour):
    story = Story(after("next", "rest", "next", "first:coin", *detour).saved)
    titles = dict.fromkeys(view.title for view in read(story))
    assert list(titles)[:3] == ["The coin", "A cleverer rule", "The desert"]


@pytest.mark.parametrize(
    ("chapter", "done", "following"),
    [
        ("coin", ["rain"], "A cleverer rule"),
        ("coin", ["rain", "rule"], "The desert"),
        ("coin", [], "The desert"),
        ("rule", ["coin", "rain"], "The desert"),
        ("rule", ["rain"], "The coin"),
    ],
)
def test_progress_of_the_last_release_leads_on_in_the_readers_order(chapter, done, following):
    stored = {"chapter": chapter, "done": done, "language": "en", "muted": True}
    story = Story(msgspec.json.encode(stored).decode())
    assert (story.progress.chapter, story.progress.done) == (chapter, set(done))
    first = story.view().title
    assert next(view.title for view in read(story) if view.title != first) == following


def test_the_story_reopens_on_every_screen_and_round_as_it_was_left(monkeypatch):
    monkeypatch.setattr("arena.play.duel.new_salt", lambda: "salt")
    story = Story()
    for view in read(story):
        if view.tick is None:
            again = Story(story.saved)
            assert replace(again.view(), screen=view.screen, sound=view.sound) == view
            assert again.saved == story.saved


def test_a_seed_gives_a_chapter_the_same_coins_however_it_is_reached():
    direct = after("chapter:coin", seed=7)
    walked = after("next", "rest", "next", "first:coin", seed=7)
    reopened = Story(after("chapter:coin", "play:0.5", seed=8).saved, seed=7)
    assert direct.progress.seed == walked.progress.seed == reopened.progress.seed
    assert reopened.progress.actions == []


def test_stored_actions_that_are_not_on_offer_end_the_replay():
    saved = after("next", "play:1").saved.replace('"play:1"', '"play:1","lean:99","play:1"')
    assert Story(saved).progress.actions == ["next", "play:1"]
