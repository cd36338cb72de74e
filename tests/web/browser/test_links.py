"""Free play in a browser, and the links that challenge a friend."""

import random
import zlib
from urllib.parse import parse_qsl, urlencode

import pytest
from caller import Caller, text_of

from arena import play_match
from arena.play.words import figure
from arena.web.browser.links import DamagedLink, Link
from arena.web.browser.terms import Terms

LABELS = [0, 1, 0, 1, 0, 1, 1, 1, 1, 1]
HEDGE = Terms(rounds=10)
GAMES = {
    "labels": (HEDGE, [f"label:{label}" for label in LABELS]),
    "coins": (Terms("bernoulli", "learner", "draw", 10), ["move:0.5", "move:1"] * 5),
    "advice": (Terms(rounds=10, hypotheses="advice:5"), ["label:1"] * 10),
    "points": (
        Terms("halving", rounds=10, hypotheses="thresholds:7", realizable=True),
        ["instance:3", "label:1", "instance:5", "label:0", "label:1"]
        + ["instance:0", "label:0"] * 8,
    ),
}
CHALLENGE = str(Link(HEDGE, 7, "0101011111"))


def finished(terms, actions, saved=""):
    call = Caller()
    call("open_game", link=str(Link(terms)), saved=saved)
    return call.play(*actions)


def forged(**changes):
    """A link whose check digits are right, whatever it says."""
    fields = dict(parse_qsl(CHALLENGE)[:-1]) | changes
    return f"{urlencode(fields)}&check={zlib.crc32(urlencode(fields).encode()):08x}"


def test_a_game_scores_what_a_match_on_the_same_labels_does():
    regret = play_match("hedge", LABELS, repeat=1).regret
    assert finished(*GAMES["labels"]).view.right.score == figure(regret)


@pytest.mark.parametrize("game", GAMES)
def test_a_challenge_replays_to_the_score_that_was_made(game):
    ended, call = finished(*GAMES[game]), Caller()
    view = call("open_game", link=ended.challenge, saved="").view
    assert set(view.actions()) == {"tick", "skip", "free"}
    while view.tick is not None:
        reply = call.play("tick")
        view = reply.view
    assert (view.left.score, view.right.score) == (ended.view.left.score, ended.view.right.score)
    [yours] = (actor for actor in (ended.view.left, ended.view.right) if actor.name == "You")
    assert view.headline == f"They scored {yours.score}. Can you beat that?"
    assert (reply.challenge, reply.saved) == ("", "{}")


@pytest.mark.parametrize(
    ("theirs", "yours", "verdict"),
    [
        ("0011001100", "0101011111", "You beat the challenge!"),
        ("0101011111", "0101011111", "You matched the challenge exactly."),
        ("0101011111", "0011001100", "The challenge still stands."),
    ],
)
def test_an_adversary_beats_a_challenge_with_more_regret(theirs, yours, verdict):
    call = Caller()
    call("open_game", link=str(Link(HEDGE, 7, theirs)), saved="")
    ended = call.play("skip", "again", *(f"label:{label}" for label in yours))
    assert verdict in text_of(ended.view)


def test_a_learner_beats_a_challenge_with_less_regret():
    call = Caller()
    call(
        "open_game",
        link=str(Link(Terms("contrarian", "learner", rounds=10), 7, "1" * 10)),
        saved="",
    )
    assert "You beat" in text_of(call.play("skip", "again", *["move:0.5"] * 10).view)


def test_only_a_better_game_replaces_the_best():
    first = finished(HEDGE, ["label:0", "label:0", "label:1", "label:1"] * 3, saved="damaged")
    better = finished(*GAMES["labels"], saved=first.saved)
    assert "personal best" in text_of(better.view)
    assert better.saved != first.saved
    assert (
        finished(HEDGE, ["label:0", "label:0", "label:1", "label:1"] * 3, better.saved).saved
        == better.saved
    )


def test_par_against_minimax_is_made_by_any_game():
    call, link = Caller(), str(Link(Terms("minimax", rounds=10)))
    call("open_game", link=link, saved="")
    call("tell_par", par=Caller()("find_par", link=link).par)
    assert "You made par" in text_of(call.play(*["label:1"] * 10).view)


def test_every_cut_and_every_changed_character_is_noticed():
    assert Link.read(CHALLENGE) == Link.read(forged()) == Link(HEDGE, 7, "0101011111")
    for at in range(len(CHALLENGE)):
        for text in (CHALLENGE[:at], f"{CHALLENGE[:at]}z{CHALLENGE[at + 1 :]}"):
            if text != CHALLENGE:
                with pytest.raises(DamagedLink):
                    Link.read(text)


@pytest.mark.parametrize(
    "changes",
    [
        *({"opponent": name} for name in ("mine.py", "/", "hedge:eta=9", "contrarian", "<b>")),
        {"seat": "learner", "opponent": "exploiter"},
        {"hypotheses": "table.csv"},
        {"rounds": "1000000"},
        {"seed": "-1"},
        {"seed": "9" * 80},
        {"moves": "01"},
        {"moves": "010101111x"},
        {"realizable": "true"},
        {"source": "print(1)"},
    ],
    ids=str,
)
def test_a_link_can_name_only_what_is_on_the_menu(changes):
    reply = Caller()("open_game", link=forged(**changes), saved="")
    assert reply.view.headline == "This link is damaged"


@pytest.mark.parametrize(
    "text", ["", "check=00000000x", "%ff=%", "天&=&", CHALLENGE * 10_000], ids=len
)
def test_any_other_text_is_a_damaged_link(text):
    assert Caller()("open_game", link=text, saved="").view.headline == "This link is damaged"


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_lobby_offers_can_be_played(seed):
    call, visitor = Caller(), random.Random(seed)
    reply = call("open_lobby", saved="not JSON", changes={})
    for index in range(6):
        question = [*reply.lobby.rules, reply.lobby.opponents][index]
        answer = visitor.choice(question.answers)
        reply = call("open_lobby", saved=reply.saved, changes=answer.changes)
    view = call("open_game", link=reply.lobby.link, saved="").view
    assert set(view.actions()) > {"free"}
    assert reply.lobby.name in view.title


def test_the_storys_last_screen_points_to_the_workshop_and_to_no_terminal():
    call = Caller()
    call("open_story", saved="", seed="0")
    view = call.play("chapter:end").view
    while "workshop" not in view.actions():
        view = call.play("next" if view.tick is None else "tick").view
    assert "Open the " in str(view.stage)
    assert "arena new" not in str(view.stage)


def test_the_lobby_says_what_its_choices_mean_in_the_visitors_language():
    changes = {"hypotheses": "singletons:7", "opponent": "soa"}
    english, chinese = (Caller()("open_lobby", c, saved="", changes=changes) for c in ("en", "zh"))
    [question] = (each for each in english.lobby.rules if each.label == "Hypotheses")
    assert [pick.label for pick in question.answers if pick.chosen] == ["one point"]
    assert question.meaning.startswith("There are seven points")
    assert not chinese.lobby.about.isascii()


@pytest.mark.parametrize("after", [".", ").", ",", "%3E", "%E3%80%82%E5%BF%AB", "&utm_source=mail"])
def test_what_follows_a_link_in_a_sentence_is_no_damage(after):
    assert Link.read(CHALLENGE + after) == Link.read(CHALLENGE)


def test_a_challenge_and_bests_of_the_last_release_open():
    key = "opponent=hedge&seat=adversary&sees=odds&rounds=10&hypotheses=constants&realizable=false"
    link = f"{key}&seed=155896112041791&moves=0011001100&check=42b9d009"
    call = Caller()
    call("open_game", link=link, saved=f'{{"{key}&check=4c8e5df1":1.25}}')
    assert "Your best is 1.25." in text_of(call.play("skip", "again").view)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_goes_on_from_its_place(game):
    terms, actions = GAMES[game]
    first, second = Caller(), Caller()
    first("open_game", link=str(Link(terms)), saved="")
    place = first.play(*actions[:5]).place
    second("open_game", link=str(Link(terms)), saved="", place=place)
    assert second.play(*actions[5:]).view == first.play(*actions[5:]).view
    assert second("open_game", link=CHALLENGE, saved="", place=place).view.tick is not None


def test_an_action_for_a_screen_that_has_gone_is_dropped():
    call = Caller()
    screen = call("open_story", saved="", seed="0").view.screen
    doubt = call.play("chapter:secret").view
    assert call("act", action="next", screen=screen).view.screen == doubt.screen
    assert call("act", action="next", screen=doubt.screen).view.screen != doubt.screen
