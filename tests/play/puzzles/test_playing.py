"""The tape, the hints, the stars and the map, as a front end drives them."""

import random
from datetime import date

import msgspec
import pytest

from arena.play import pictures, words
from arena.play.progress import Progress, Solved
from arena.play.puzzles import Puzzles
from arena.play.puzzles.campaign import FINALE, LEVELS, TRAILS
from arena.play.puzzles.files import parse_level
from arena.play.views import FREE_PLAY, Hand, Map, Meter, Tape

TODAY = date(2027, 3, 1)


def playing(name, *actions, tape="", saved=""):
    puzzles = Puzzles(saved, TODAY)
    puzzles.open(name, tape)
    for action in actions:
        assert action in puzzles.view().actions()
        puzzles.act(action)
    return puzzles


def block(view, kind):
    [found] = (each for each in view.blocks() if isinstance(each, kind))
    return found


def text(view):
    return "".join(span.text for span in view.text)


def starred(*names):
    return Progress(puzzles={name: Solved(1, 0.0, "") for name in names})


def test_each_move_shows_beforehand_what_it_then_does():
    puzzles = playing("hedgehog", "play:0")
    shine, rain = block(puzzles.view(), Hand).moves
    assert rain.choice.hint == "Hedge +0.68, Best expert +1, score −0.32"
    assert (shine.gain, rain.gain) == ("+0.32", "−0.32")
    assert block(puzzles.act("play:1"), Meter).text == "0.18"


def test_pressing_a_past_round_plays_the_rest_again_and_undo_takes_it_back():
    puzzles = playing("hedgehog", tape="0000000000")
    before = puzzles.view()
    after = puzzles.act("round:1")
    assert puzzles.place == ("hedgehog", "0100000000")
    assert block(after, Meter) == block(playing("hedgehog", tape="0100000000").view(), Meter)
    assert block(puzzles.act("undo"), Tape) == block(before, Tape)
    puzzles.act("restart")
    assert puzzles.place[1] == ""
    assert block(puzzles.act("undo"), Tape) == block(before, Tape)


def test_the_keys_alone_edit_any_round():
    puzzles = playing("photo-finish", "step:-1", "step:-1", "play:2", tape="ABAB")
    assert puzzles.place[1] == "ABCB"
    puzzles.act("erase")
    assert puzzles.place[1] == "ABC"


def test_locked_rounds_fill_themselves_and_cannot_be_pressed():
    puzzles = playing("fixed-agenda", "play:1", "play:1", "play:1")
    assert puzzles.place[1] == "BBBAA"
    assert "round:3" not in puzzles.view().actions()
    puzzles.act("erase")
    assert puzzles.place[1] == "BB"


def test_an_edit_never_leaves_a_lie_or_an_overspent_card_on_the_tape():
    thresholds = 'hypotheses="thresholds:7"\nrealizable=true\nopen_questions=true'
    numbers = parse_level(f'learner="consistent"\nrounds=7\ngoal="most"\n{thresholds}', "mine")
    asking = playing(numbers, "round:0", "play:5", tape="0:0 1:0 2:0 3:0")
    assert asking.place[1] == "2:1 1:0"
    level = parse_level('learner="hedge"\nrounds=4\ngoal="most"\nsupply={1=1}', "mine")
    assert playing(level, "round:0", tape="0010").place[1] == "1000"


def test_a_blind_level_shows_nothing_until_its_tape_is_full():
    puzzles = playing("clockwork", tape="10101")
    view = puzzles.view()
    assert {cell.picture for cell in block(view, Tape).rows[0].cells} == {"back"}
    assert (block(view, Meter).text, block(view, Hand).moves[0].gain) == ("?", "")
    assert block(puzzles.act("play:0"), Meter).text == "6"


def test_the_hints_are_a_question_the_first_slip_and_the_principle():
    puzzles = playing("old-friend", tape="000001")
    assert text(puzzles.act("hint")).endswith("?")
    view = puzzles.act("hint")
    assert "round 5" in text(view)
    assert [column.label for column in block(view, Tape).columns if column.flagged] == ["5"]
    assert "betray" in text(puzzles.act("hint"))


def test_the_theorem_comes_only_after_a_star_and_the_result_keeps_the_tape_secret():
    assert "why" not in playing("hedgehog", tape="0101010101").view().actions()
    puzzles = playing("hedgehog", "why", tape="0101000000")
    assert puzzles.act("copy").copy.splitlines() == [
        "Regret Arena: The hedgehog ★★☆",
        "🟩🟩🟩🟩🟩⬜⬜⬜⬜⬜",
        "Regret 1.53",
        "arena puzzle hedgehog",
    ]
    assert puzzles.view().copy == ""


def test_a_dare_is_conceded_only_with_the_best_tape_and_only_if_it_is_impossible():
    wall = playing("the-wall", tape="000000")
    assert "concede" not in wall.view().actions()
    assert "a second tape" in text(wall.view())
    assert [mark.picture for mark in block(wall.view(), Meter).marks] == ["flag"]
    wall.act("round:2")
    assert wall.act("concede").sound == "done"
    assert "why" in playing("the-wall", "best", saved=wall.saved).view().actions()
    possible = playing("head-count", "restart", tape="0:1 1:0")
    for action in ("play:1", "play:3", "play:4", "concede"):
        view = possible.act(action)
    assert "Not so fast" in text(view)
    assert possible.progress.puzzles == {}


@pytest.mark.parametrize("name", ["the-wall", "head-count", "same-suspects"])
def test_a_dare_shows_its_three_stars_once_it_is_won(name):
    puzzles = playing(name)
    level, solution = puzzles.screen.level, puzzles.screen.solution
    other = next(tape for tape in map(level.mend, solution.tapes) if tape != solution.tape)
    for tape in (other, solution.tape):
        for action in ("restart", *(f"play:{card}" for card in tape)):
            puzzles.act(action)
    pictures = [mark.picture for mark in block(puzzles.act("concede"), Meter).marks]
    assert pictures == ["flag", "star", "star", "star"]


def test_the_best_tape_is_saved_and_a_worse_one_never_replaces_it():
    puzzles = playing("hedgehog", "play:0", "round:5", tape="010101000")
    assert puzzles.screen.solved().stars == 2
    assert playing("hedgehog", "best", saved=puzzles.saved).place[1] == "0101010000"


def test_progress_of_the_last_release_opens_whole_and_two_windows_pool_their_stars():
    old = '{"chapter":"bet","done":["coin","rain"],"language":"zh","muted":true}'
    one = Progress.read(playing("slow-learner", "play:0", tape="0" * 7, saved=old).saved)
    assert (one.chapter, one.done, one.language, one.muted) == ("bet", {"coin", "rain"}, "zh", True)
    one.merge(starred("slow-learner", "crowd"))
    assert {name: best.stars for name, best in one.puzzles.items()} == {
        "slow-learner": 3,
        "crowd": 1,
    }


def test_a_friends_tape_is_a_flag_and_a_damaged_one_is_ignored():
    def flags(rival):
        marks = block(Puzzles().open("hedgehog", rival=rival), Meter).marks
        return [mark.text for mark in marks if mark.picture == "flag"]

    assert (flags("0101000000"), flags("01x"), flags("")) == (["1.53"], [], [])


def test_two_levels_of_each_trail_are_open_until_the_finale_is():
    def open_names(progress):
        stops = block(Puzzles(progress, TODAY).view(), Map).stops()
        return {s.choice.action[5:] for s in stops if s.choice.enabled and not s.stars}

    firsts = {name for trail in TRAILS.values() for name in trail[:2]}
    assert open_names(Progress()) == {*firsts, "2027-03-01", "1"}
    assert open_names(starred("slow-learner", "1")) >= {"clockwork", "two-at-once", "2"}
    most = [name for trail in TRAILS.values() for name in trail[:4]]
    assert FINALE in open_names(starred(*most))
    assert FINALE not in open_names(starred(*most[1:]))


def test_the_map_counts_days_in_a_row():
    progress = starred("2027-02-28", "2027-02-27", "2027-02-25")
    assert "on 2 days in a row" in text(Puzzles(progress, TODAY).view())


def test_next_leads_along_the_trail_and_on_through_the_numbers():
    assert playing("clockwork", "play:0", "why", "next", tape="10101").place[0] == "slow-learner"
    assert playing("1", "play:0", "why", "next", tape="ACBCB").place[0] == "2"


def test_the_finale_is_against_the_players_own_tapes_and_its_hints_lead_to_three_stars():
    tapes = {"clockwork": "101010", "slow-learner": "11111110", "hedgehog": "0101000000"}
    saved = Progress(puzzles={name: Solved(2, 1.0, tape) for name, tape in tapes.items()})
    puzzles = playing(FINALE, "hint", "hint", saved=saved)
    finale = puzzles.screen
    assert ["".join(map(str, tape)) for tape in finale.attacks.values()] == [*tapes.values()]
    assert (finale.score, finale.solved().stars) == (3, 0)  # A fair coin misses half.
    for _ in range(20):
        lean, trend = finale.setting
        hint = text(puzzles.view())
        lean += ("leans more" in hint) - ("leans less" in hint)
        trend += ("a repeat" in hint) - ("a change" in hint)
        puzzles.act(f"lean:{lean}")
        puzzles.act(f"trend:{trend}")
    assert saved.puzzles[FINALE].stars == 3
    yours, worst, value = (float(bar.text) for bar in puzzles.act("why").stage[0][0].bars)
    assert yours < worst > value


OTHER_LEVELS = {
    "regression": 'learner="ridge"\nsize=1\n[[card]]\nx=[1]\ny=1\n[[card]]\nx=[0.5]\ny=-1',
    "advice": 'learner="hedge"\nhypotheses="advice:2"',
    "noisy": 'learner="weighted-majority"\nhypotheses="singletons:2"\nblind=true',
    "pair": 'learner=["hedge","squint"]\nsize=2\nscore="gap"\ndare=0.1',
}


@pytest.mark.parametrize("name", [*LEVELS, FINALE, "today", *OTHER_LEVELS])
def test_any_presses_give_a_whole_view_in_either_language(name):
    rng = random.Random(name)
    if name in OTHER_LEVELS:
        name = parse_level(f'rounds=3\ngoal="most"\n{OTHER_LEVELS[name]}', name)
    puzzles = playing(name)
    words.speak(rng.choice(list(words.LANGUAGES)))
    for _ in range(30):
        offered = [a for a in puzzles.view().actions() if a not in ("map", "next", FREE_PLAY)]
        moves = [action for action in offered if action.startswith("play")]
        view = puzzles.act(rng.choice(moves if moves and rng.random() < 0.6 else offered))
        assert not puzzles.failure
        drawn = msgspec.json.encode(view).decode().split('"picture":"')[1:]
        assert {part.partition('"')[0] for part in drawn} <= {"", *pictures.NAMES}
        for tape in (each for each in view.blocks() if isinstance(each, Tape)):
            assert {len(row.cells) for row in tape.rows} == {len(tape.columns)}
        choices = [*view.tools, *view.choices, *view.shortcuts]
        choices += [m.choice for b in view.blocks() if isinstance(b, Hand) for m in b.moves]
        keys = [key for choice in choices for key in choice.keys]
        assert len(keys) == len(set(keys))
