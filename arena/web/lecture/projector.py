"""What the projector shows. It is drawn from finished rounds alone."""

from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from msgspec import Struct

from arena.play.views import Actor, Chart, Plotline, Prose, Tone
from arena.play.words import figure, plain, prose, say
from arena.rules.arrays import exceeds
from arena.web.lecture.acts import ACTS, HIDDEN, RANDOM, SEEN, Attempt, LectureAct
from arena.web.lecture.audience import LOBBY, Attendee, Audience
from arena.web.lecture.places import placings

LEADERS: tuple[Tone, ...] = ("par", "learner", "gold")
"""The best few have a tone each, on the chart and on the board, which is thus the chart's key."""
MOST_NAMES, ACT_ROWS, LEADERBOARD_ROWS = 60, 5, 10
LUCK = 2.0
"""How many standard deviations above a coin's guesses the mind reader must be, to claim skill."""


class BigFigure(Struct, frozen=True):
    value: str
    caption: str


class RankedName(Struct, frozen=True):
    rank: int
    name: str
    scores: tuple[str, ...]
    tone: Tone = "ink"


class Slide(Struct, frozen=True, kw_only=True):
    headline: str
    text: Prose = ()
    names: tuple[str, ...] = ()
    """The latest to have joined, the newest first."""
    actor: Actor | None = None
    chart: Chart | None = None
    figures: tuple[BigFigure, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[RankedName, ...] = ()


def slide(hall: Audience) -> Slide:
    if hall.step.act:
        return _act(hall, hall.step.act)
    return _lobby(hall) if hall.step == LOBBY else _leaderboard(hall)


def chart_of(act: LectureAct, lines: Sequence[Plotline]) -> Chart:
    """The axis has room for the mark from the start, so that it seldom moves during an act."""
    mark = act.mark
    top = max(1.2 * mark.ys[-1], 1.04 * max((max(line.ys) for line in lines), default=0))
    bottom = min((min(line.ys) for line in lines), default=0)
    title = plain(act.say("chart"))
    return Chart(title, (*lines, mark), act.rounds, top, bottom, say("view.rounds"))


def _lobby(hall: Audience) -> Slide:
    players = hall.players
    return Slide(
        headline=say("lecture.lobby.headline"),
        text=prose(say("lecture.lobby.text")),
        names=tuple(player.name for player in reversed(players[-MOST_NAMES:])),
        figures=(BigFigure(figure(len(players)), say("lecture.lobby.joined")),),
    )


def _act(hall: Audience, act: LectureAct) -> Slide:
    placed = placings(hall, act)
    attempts = [player.attempts[act] for player in placed]
    leaders = dict(zip(placed, LEADERS, strict=False))
    headline, text = act.say("headline"), act.say("text")
    if not hall.step.playing:
        headline, text = _lesson(hall, act, attempts)
    finished = f"{sum(attempt.over for attempt in attempts)} / {len(hall.players)}"
    return Slide(
        headline=plain(headline),
        text=prose(text),
        actor=act.learner.actor(),
        chart=chart_of(act, _lines(act, list(placed), leaders)),
        figures=(
            BigFigure(_summary(act, attempts), act.say("summary")),
            BigFigure(finished, say("lecture.play.finished")),
        ),
        columns=(act.say("unit"),),
        rows=tuple(
            RankedName(at.rank, player.name, (figure(at.score),), leaders.get(player, "adversary"))
            for player, at in islice(placed.items(), ACT_ROWS)
        ),
    )


def _lines(
    act: LectureAct, players: list[Attendee], leaders: dict[Attendee, Tone]
) -> list[Plotline]:
    """A line for each student, with the leaders drawn last, and in a crowd also the average."""
    rounds, lines = tuple(range(act.rounds + 1)), []
    for player in reversed(players):
        scores = player.attempts[act].scores
        tone = leaders.get(player, "adversary")
        lines.append(Plotline("", rounds[: len(scores)], tuple(scores), tone))
    if len(players) > len(LEADERS):
        # Beyond the round that half have reached, an average would be that of the quickest few.
        reached = sorted(len(line.ys) for line in lines)[len(lines) // 2]
        ahead = (line.ys[:reached] for line in lines if len(line.ys) >= reached)
        means = tuple(map(fmean, zip(*ahead, strict=True)))
        lines.append(Plotline(say("lecture.play.average"), rounds[:reached], means, "ink"))
    return lines


def _summary(act: LectureAct, attempts: Sequence[Attempt]) -> str:
    if not attempts:
        return "–"
    if act == RANDOM:
        return f"{_guessed(attempts):.0%}"
    return figure(round(fmean(attempt.score for attempt in attempts), 2))


def _guessed(attempts: Sequence[Attempt]) -> float:
    """The share of all the hall's moves that the learner guessed."""
    mistakes = sum(attempt.mistakes for attempt in attempts)
    return 1 - mistakes / sum(attempt.played for attempt in attempts)


def _lesson(hall: Audience, act: LectureAct, attempts: Sequence[Attempt]) -> tuple[str, str]:
    """The headline and the text, which claim only what this hall's games show."""
    if not attempts:
        return say("lecture.lesson.nobody"), ""
    mark = act.mark.ys[-1]
    values: dict[str, object] = {"count": len(attempts), "mark": figure(mark)}
    text = "lesson"
    if act == RANDOM:
        moves, guessed = sum(attempt.played for attempt in attempts), _guessed(attempts)
        values |= {"moves": figure(moves), "percent": f"{guessed:.0%}"}
        if guessed - 0.5 <= LUCK * 0.5 / moves**0.5:
            text = "escaped"
    elif act == SEEN:
        values["reached"] = sum(not exceeds(mark, attempt.score) for attempt in attempts)
    else:
        values["broke"] = sum(bool(exceeds(attempt.score, mark)) for attempt in attempts)
        values |= {"most": figure(attempts[0].score), "par": figure(HIDDEN.par or mark)}
    return act.say("verdict", **values), act.say(text, **values)


def _leaderboard(hall: Audience) -> Slide:
    rows = []
    for player, at in islice(placings(hall, None).items(), LEADERBOARD_ROWS):
        scores = (figure(one.score) if (one := player.begun(act)) else "–" for act in ACTS)
        rows.append(RankedName(at.rank, player.name, (*scores, figure(at.score))))
    figures = []
    for act in ACTS:
        attempts = [player.attempts[act] for player in placings(hall, act)]
        figures.append(BigFigure(_summary(act, attempts), act.say("recap")))
    return Slide(
        headline=say("lecture.leaderboard.headline"),
        text=prose(say("lecture.leaderboard.text")),
        figures=tuple(figures),
        columns=(*(plain(act.say("name")) for act in ACTS), say("lecture.leaderboard.points")),
        rows=tuple(rows),
    )
