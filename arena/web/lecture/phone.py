"""Builds a student's page. The page learns no more of a round than the referee has shown."""

from msgspec import Struct

from arena.play.blocks import BITS
from arena.play.cast import IMP
from arena.play.history import Round
from arena.play.views import (
    Actor,
    Bar,
    Bars,
    Block,
    Cards,
    Cell,
    Chart,
    Choice,
    Grid,
    Plotline,
    Row,
    View,
)
from arena.play.words import figure, plain, prose, say
from arena.web.lecture.acts import ACTS, Attempt, LectureAct
from arena.web.lecture.audience import LOBBY, Attendee, Audience
from arena.web.lecture.places import placings
from arena.web.lecture.projector import chart_of

RECENT_ROUNDS = 10


class Turn(Struct, frozen=True):
    """The round that a press on this page answers."""

    act: str
    round: int


class PhonePage(Struct, frozen=True):
    """The JSON that a phone is sent."""

    version: str
    revision: int
    name: str
    removed: bool
    view: View | None = None
    """The view is None until the student has a name."""
    turn: Turn | None = None


def phone_page(audience: Audience, attendee: Attendee, version: str = "") -> PhonePage:
    """Return a student's page at the current step. The phone waits for `version` to change."""
    view, turn = None, None
    attempt = audience.attempt(attendee)
    if attempt and not attempt.over:
        view, turn = _game(audience, attendee, attempt), Turn(attempt.act.key, attempt.played + 1)
    elif attendee.name and audience.step.act:
        view = _outcome(audience, attendee, audience.step.act)
    elif attendee.name:
        view = _welcome(audience) if audience.step == LOBBY else _total(audience, attendee)
    return PhonePage(version, audience.revision, attendee.name, attendee.removed, view, turn)


def _welcome(audience: Audience) -> View:
    learners = dict.fromkeys(act.learner for act in ACTS)
    left, right = (learner.actor() for learner in learners)
    return View(
        screen="lobby",
        title=audience.step.title,
        headline=say("lecture.phone.welcome"),
        text=prose(say("lecture.phone.wait")),
        left=left,
        right=right,
    )


def _game(audience: Audience, attendee: Attendee, attempt: Attempt) -> View:
    act, now = attempt.act, attempt.duel.state.pending
    assert now
    card = BITS.face_down(now.seal) if now.draw is None else BITS.card("guess", now.draw)
    table: tuple[Block, ...] = (Cards((card,)),)
    if act.sees == "odds":
        table = BITS.dial(now.shown), *table
    recent = attempt.duel.history.recent(attempt.played, RECENT_ROUNDS)
    left, right = _actors(attendee, attempt)
    return View(
        screen=f"{act.key}-game",
        title=audience.step.title,
        headline=say("view.round", round=now.number, rounds=act.rounds),
        text=prose(act.say("task")),
        left=left,
        right=right,
        stage=(table,),
        below=(_rounds(recent),),
        choices=(
            Choice("0", "0", keys=("left", "0"), primary=True),
            Choice("1", "1", keys=("right", "1"), primary=True),
        ),
        account=BITS.account(recent[-1]) if recent else "",
    )


def _rounds(recent: list[Round]) -> Grid:
    """Return the latest rounds as a grid, with a tick wherever the student fooled the learner."""
    tick = Cell(picture="right", hint=say("lecture.phone.fooled"))
    blanks = (Cell(faded=True),) * (RECENT_ROUNDS - len(recent))
    its = BITS.cell(0, "learner"), BITS.cell(1, "learner")
    yours = BITS.cell(0, "adversary"), BITS.cell(1, "adversary")
    guesses, labels = (its[each.draw] for each in recent), (yours[each.label] for each in recent)
    marks = (tick if each.draw != each.label else Cell() for each in recent)
    return Grid(
        (
            Row(say("lecture.phone.guess"), (*guesses, *blanks), "learner"),
            Row(say("lecture.phone.yours"), (*labels, *blanks), "adversary"),
            Row(say("lecture.phone.fooled"), (*marks, *blanks), "bound"),
        )
    )


def _actors(attendee: Attendee, attempt: Attempt) -> tuple[Actor, Actor]:
    act, learner, moods = attempt.act, attempt.act.learner, ("calm", "calm")
    if attempt.played:
        last = attempt.duel.history.round(attempt.played)
        moods = ("glad", "upset") if last.draw == last.label else ("upset", "glad")
    guessed = attempt.played - attempt.mistakes
    return (
        Actor(
            learner.name,
            f"{learner.key}.{moods[0]}",
            "learner",
            score=figure(guessed),
            score_name=say("lecture.phone.guessed"),
        ),
        Actor(
            attendee.name,
            f"{IMP.key}.{moods[1]}",
            "adversary",
            score=figure(attempt.score),
            score_name=say("lecture.phone.forced") if act.measure == "regret" else act.say("unit"),
        ),
    )


def _outcome(audience: Audience, attendee: Attendee, act: LectureAct) -> View:
    """Return the result of an act. The rank keeps changing, so it is told only after the act."""
    screen, title = f"{act.key}-outcome", audience.step.title
    attempt = attendee.begun(act)
    if attempt is None:
        headline, text = say("lecture.phone.missed"), prose(say("lecture.phone.watch"))
        return View(screen=screen, title=title, headline=headline, text=text)
    standing = attempt.duel.state.standing
    told = act.say(
        "outcome",
        played=attempt.played,
        guessed=figure(attempt.played - standing.loss),
        mistakes=figure(standing.loss),
        expected=figure(standing.expected_loss),
        best=figure(standing.best_loss),
        score=figure(attempt.score),
    )
    headline = (
        say("lecture.phone.done") if audience.step.playing else _place(audience, attendee, act)
    )
    left, right = _actors(attendee, attempt)
    return View(
        screen=screen,
        title=title,
        headline=headline,
        text=prose(told),
        left=left,
        right=right,
        stage=((_own_chart(attempt),),),
    )


def _own_chart(attempt: Attempt) -> Chart:
    rounds, scores = tuple(range(attempt.played + 1)), tuple(attempt.scores)
    return chart_of(attempt.act, [Plotline(say("view.you"), rounds, scores, "adversary")])


def _total(audience: Audience, attendee: Attendee) -> View:
    title, placing = audience.step.title, placings(audience, None).get(attendee)
    if placing is None:
        return View(screen="total", title=title, headline=say("lecture.phone.no_games"))
    parts = []
    for act in ACTS:
        if attempt := attendee.begun(act):
            best = next(iter(placings(audience, act).values())).score
            share = max(0.0, attempt.score) / best if best > 0 else 0.0
            parts.append(Bar(plain(act.say("name")), share, figure(attempt.score), "adversary"))
    points = figure(placing.score), say("lecture.leaderboard.points")
    return View(
        screen="total",
        title=title,
        headline=_place(audience, attendee, None),
        text=prose(say("lecture.phone.total")),
        right=Actor(attendee.name, f"{IMP.key}.glad", "adversary", "", "", *points),
        stage=((Bars(say("lecture.phone.parts"), tuple(parts)),),),
    )


def _place(audience: Audience, attendee: Attendee, act: LectureAct | None) -> str:
    placed = placings(audience, act)
    return say("lecture.phone.place", rank=placed[attendee].rank, count=len(placed))
