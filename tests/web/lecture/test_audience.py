"""The audience as plain state: names, presses, secrets, scores and ranks."""

import asyncio
import random
import re
from collections import defaultdict
from math import log, sqrt

import msgspec
import pytest

from arena import play_match
from arena.play import words
from arena.play.commitments import seal
from arena.results.lecture import overall
from arena.results.store import Store, count_runs, read_played, read_results
from arena.rules.errors import UsageError
from arena.web.lecture import audience as audience_module
from arena.web.lecture.acts import ACTS, HIDDEN, RANDOM, SEEN
from arena.web.lecture.archive import LectureArchive
from arena.web.lecture.audience import LEADERBOARD, STEPS, Audience, LectureStep
from arena.web.lecture.phone import phone_page
from arena.web.lecture.places import placings
from arena.web.lecture.projector import slide

FAMILY = "👨\u200d👩\u200d👧"


def playing(act):
    return LectureStep("play", act)


def lesson(act):
    return LectureStep("lesson", act)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((name, name) for name in ("王小明", FAMILY, "<b>x</b>", "*a* {b}", "=1+1", "x" * 30)),
        ("  Ada \t\n Lovelace\u3000", "Ada Lovelace"),
        ("a\u202eb\x00\x1b\ue000", "ab"),
        ("Jose\u0301", "José"),
    ],
)
def test_a_nickname_is_kept_as_text(seat, typed, kept):
    assert seat(typed).name == kept


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *((blank, "can be seen") for blank in ("", " ", "\u3164", "\u200d\u0301", "\U000e0041")),
        ("x" * 31, "30 characters at most"),
        *((twin, "has that nickname") for twin in ("Ada", "ADA ", "Ａｄａ", "A\u200dd a")),
    ],
)
def test_a_nickname_that_is_blank_long_or_taken_is_refused(audience, seat, typed, message):
    seat("Ada")
    with pytest.raises(UsageError, match=message):
        seat(typed)
    assert [player.name for player in audience.players] == ["Ada"]


def test_the_code_may_be_typed_loosely_but_not_wrongly(audience):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in audience.code)
    for typed in (audience.code.lower(), " ".join(audience.code), wide):
        audience.admit(typed)
    for typed in ("", audience.code[:-1], "AAAAA"):
        with pytest.raises(UsageError, match="not the code"):
            audience.admit(typed)


def test_a_full_audience_and_a_closed_door_refuse_only_newcomers(audience, seat, play, monkeypatch):
    ada, nameless = seat("Ada"), audience.admit(audience.code)
    monkeypatch.setattr(audience_module, "MOST_PHONES", 2)
    with pytest.raises(UsageError, match="full"):
        audience.admit(audience.code)
    audience.set_door(False)
    with pytest.raises(UsageError, match="closed the door"):
        audience.admit(audience.code)
    with pytest.raises(UsageError, match="closed the door"):
        audience.name(nameless, "Bo")
    audience.go_to(playing(SEEN))
    assert play(ada, lambda now: 0, 2).played == 2


def test_a_removed_student_returns_through_a_closed_door_but_chooses_only_once(audience, seat):
    rude, _ = seat("Rude"), seat("#1")
    audience.set_door(False)
    audience.remove("Rude")
    audience.name(rude, "Ruder")
    assert rude in audience.players
    audience.remove("Ruder")
    audience.name(rude, "Rudest")
    assert [player.name for player in audience.players] == ["#1", "#2"]


def test_a_press_counts_once_and_only_for_its_own_round(audience, seat):
    ada = seat("Ada")
    audience.press(ada, "random", 1, 1)  # the act has not begun
    audience.go_to(playing(RANDOM))
    for act, round, label in [
        *(("random", 1, 0), ("random", 1, 0), ("random", 1, 1), ("random", 3, 1)),
        *(("seen", 2, 0), ("random", 2, 1), ("random", 1, 0), ("random", 2, 1)),
    ]:
        audience.press(ada, act, round, label)
    audience.go_to(lesson(RANDOM))
    audience.press(ada, "random", 3, 1)
    assert ada.attempts[RANDOM].duel.history.labels.rows.tolist() == [0, 1]
    audience.go_to(playing(RANDOM))
    assert phone_page(audience, ada).turn.round == 3


def test_a_finished_game_takes_no_more_presses(audience, seat, play):
    ada = seat("Ada")
    audience.go_to(playing(SEEN))
    attempt = play(ada, lambda now: 1)
    audience.press(ada, "seen", SEEN.rounds + 1, 1)
    assert len(attempt.scores) == SEEN.rounds + 1
    assert phone_page(audience, ada).turn is None


def pages_by_past(act):
    """Over many halls with the same presses: each page sent, and the draw that was face down."""
    pages = defaultdict(lambda: defaultdict(set))
    for _ in range(40):
        audience = Audience()
        audience.name(ada := audience.admit(audience.code), "Ada")
        audience.go_to(playing(act))
        duel = audience.attempt(ada).duel
        for round, label in enumerate((1, 0, 0), start=1):
            sent = msgspec.json.encode([phone_page(audience, ada), slide(audience)])
            past, sealed = tuple(duel.history.draws.rows.tolist()), duel.state.pending.seal
            audience.press(ada, act.key, round, label)
            played = duel.history.round(round)
            assert sealed == seal(played.draw, played.salt)
            pages[past][sent.replace(sealed.encode(), b"")].add(played.draw)
    return pages


def test_no_page_depends_on_a_hidden_draw():
    pages = pages_by_past(HIDDEN)
    assert all(len(sent) == 1 for sent in pages.values())
    assert list(pages[()].values()) == [{0, 1}]


def test_a_page_does_depend_on_a_card_that_is_face_up():
    assert sorted(map(list, pages_by_past(SEEN)[()].values())) == [[0], [1]]


def test_the_mind_readers_odds_and_guess_stay_on_the_server(audience, seat, play):
    """Two pasts that end alike give it opposite guesses, and yet the same table."""
    audience.go_to(playing(RANDOM))
    tables, odds = [], []
    for name, rule in (("Ones", lambda now: 1), ("Turns", lambda now: now.number % 2 == 0)):
        attempt = play(student := seat(name), rule, 20)
        view = phone_page(audience, student).view
        shown = msgspec.json.encode([view.text, view.stage, view.choices, view.left.says])
        tables.append(re.sub(rb"[0-9a-f]{12}", b"", shown))
        audience.press(student, "random", 21, 0)
        odds.append(attempt.duel.history.round(21).move)
    assert odds[0] > 0.9 > 0.1 > odds[1]
    assert tables[0] == tables[1]


def test_whoever_contradicts_a_visible_card_forces_half_of_the_rounds(audience, seat, play):
    audience.go_to(playing(SEEN))
    attempt = play(seat("Ada"), lambda now: 1 - now.draw)
    ones = int(attempt.duel.history.labels.rows.sum())
    assert attempt.score == max(ones, 30 - ones)
    assert all(score >= round / 2 for round, score in enumerate(attempt.scores))
    play(seat("Bo"), lambda now: now.draw)
    audience.go_to(lesson(SEEN))
    shown = slide(audience)
    assert shown.headline == "1 of 2 forced T/2 or more"
    lines = {line.tone: line for line in shown.chart.lines}
    assert (shown.rows[0].name, lines[shown.rows[0].tone].ys) == ("Ada", tuple(attempt.scores))
    assert (lines["bound"].xs, lines["bound"].ys) == ((0, 30), (0, 15))


def test_against_a_hidden_coin_the_expected_regret_stays_under_hedges_bound(audience, seat, play):
    audience.go_to(playing(HIDDEN))
    attempt = play(seat("Ada"), lambda now: now.shown < 0.5)
    machine = play_match("hedge", "contrarian", game="binary", rounds=30)
    assert attempt.score == pytest.approx(machine.expected_regret)
    bound = slide(audience).chart.lines[-1]
    assert bound.ys[-1] == pytest.approx(sqrt(30 * log(2) / 2))
    assert all(attempt.scores[round] <= y for round, y in zip(bound.xs, bound.ys, strict=True))
    assert attempt.score < HIDDEN.par < bound.ys[-1]
    audience.go_to(lesson(HIDDEN))
    assert slide(audience).headline == "0 of 1 broke the bound"


@pytest.mark.parametrize(("rounds", "claim"), [(50, "a habit can be learnt"), (3, "Luck alone")])
def test_the_mind_reader_claims_skill_only_beyond_luck(audience, seat, play, rounds, claim):
    audience.go_to(playing(RANDOM))
    play(seat("Ada"), lambda now: now.number % 2, rounds)
    audience.go_to(lesson(RANDOM))
    assert claim in "".join(span.text for span in slide(audience).text)


@pytest.fixture
def crowd(audience, seat, play):
    """Twelve students who play at random. Some stop early, and one misses an act."""
    rng = random.Random(0)
    students = [seat(f"学生 {number}") for number in range(12)]
    for act in ACTS:
        audience.go_to(playing(act))
        for student in students[act == SEEN :]:
            play(student, lambda now: rng.randrange(2), rng.choice([2, act.rounds, act.rounds]))
    return students


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_every_step_has_its_pages_with_players_and_without(audience, seat, crowd, language):
    empty, late = Audience(), seat("Late")
    words.speak(language)
    try:
        for step in STEPS:
            for each in (audience, empty):
                each.go_to(step)
                assert slide(each).headline
            pages = [phone_page(audience, student) for student in (*crowd, late)]
            assert all(page.view.headline for page in pages)
            assert b"\xee\x80" not in msgspec.json.encode([pages, slide(audience)])
    finally:
        words.speak("en")


def test_the_leaderboard_adds_the_acts_and_equal_scores_share_a_place(audience, seat, play, crowd):
    twins = seat("Castor"), seat("Pollux")
    for twin in twins:
        play(twin, lambda now: now.number % 2)
    audience.go_to(LEADERBOARD)
    totals = {one: sum(game.score for game in one.attempts.values()) for one in audience.players}
    placed = placings(audience, None)
    for student, total in totals.items():
        rank = 1 + sum(other > total + 1e-9 for other in totals.values())
        assert (placed[student].rank, placed[student].score) == (rank, pytest.approx(total))
        assert phone_page(audience, student).view.headline == f"Place {rank} of 14"
    assert placed[twins[0]] == placed[twins[1]]
    assert [row.name for row in slide(audience).rows] == [student.name for student in placed][:10]


def test_a_removed_name_leaves_every_page_and_its_owner_keeps_the_games(audience, seat, crowd):
    rude = next(iter(placings(audience, HIDDEN)))
    name, before = rude.name, placings(audience, None)[rude]
    audience.remove(name)
    for step in STEPS:
        audience.go_to(step)
        assert f'"{name}"' not in msgspec.json.encode(slide(audience)).decode()
        assert phone_page(audience, rude).view is None
    with pytest.raises(UsageError, match="removed that nickname"):
        audience.name(rude, name)
    audience.name(rude, "Polite")
    audience.remove(name)  # the lecturer's order arrives a second time
    assert placings(audience, None)[rude] == before


def test_the_results_file_holds_every_game_and_ranks_as_the_audience_did(
    audience, seat, play, tmp_path
):
    path = tmp_path / "talk.arena"
    rng = random.Random(1)
    students = [seat(f"=学生 {number}") for number in range(8)]
    with Store(path) as store:
        archive = LectureArchive(audience, store)
        for act in ACTS:
            audience.go_to(playing(act))
            for rounds in (3, act.rounds - 3):
                for student in students[rounds > 3 :]:
                    play(student, lambda now: rng.randrange(2), rounds)
                asyncio.run(archive.save())
        audience.remove("=学生 7")
        asyncio.run(archive.save())
    divisions = {division.name: division for division in read_results(path).divisions}
    assert count_runs(path) == 1
    assert {row.name: (row.rank, row.points) for row in overall(read_results(path)).rows} == {
        student.name: (at.rank, pytest.approx(at.score))
        for student, at in placings(audience, None).items()
    }
    for act in ACTS:
        ranks = {student.name: at.rank for student, at in placings(audience, act).items()}
        assert {row.name: row.rank for row in divisions[act.key].adversaries} == ranks
        for student in students:
            name = student.name or "phone 8"
            division = act.key if student.name else f"{act.key}-removed"
            saved = read_played(path, adversary=name, division=division)
            history = student.attempts[act].duel.history
            assert saved.replays[0].labels.tolist() == history.labels.rows.tolist()
            assert getattr(saved.record, act.measure) == student.attempts[act].score
