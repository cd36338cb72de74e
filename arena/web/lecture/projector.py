"""Builds the projector's slides, from finished rounds alone."""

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
"""The best few students each have a tone, both on the chart and in the table beside it."""
MOST_NAMES, ACT_ROWS, LEADERBOARD_ROWS = 60, 5, 10
LUCK = 2.0
"""The mind reader claims skill only if it beats a coin by this many standard deviations."""


class BigFigure(Struct, frozen=True):
    """A number that is shown large, with a caption."""

    value: str
    caption: str


class RankedName(Struct, frozen=True):
    """One row of a slide's table."""

    rank: int
    name: str
    scores: tuple[str, ...]
    tone: Tone = "ink"


class Slide(Struct, frozen=True, kw_only=True):
    """The contents of the projector's page. `columns` and `rows` make up its table."""

    headline: str
    text: Prose = ()
    names: tuple[str, ...] = ()
    """The names of the latest students to join, the newest first."""
    actor: Actor | None = None
    chart: Chart | None = None
    figures: tuple[BigFigure, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[RankedName, ...] = ()


def slide(audience: Audience) -> Slide:
    """Return the slide for the lecture's current step."""
    if audience.step.act:
        return _act(audience, audience.step.act)
    return _lobby(audience) if audience.step == LOBBY else _leaderboard(audience)


def chart_of(act: LectureAct, lines: Sequence[Plotline]) -> Chart:
    """Return a chart of these lines and the act's mark.

    The axis has room for the mark from the start, so that it seldom moves during an act.
    """
    mark = act.mark
    top = max(1.2 * mark.ys[-1], 1.04 * max((max(line.ys) for line in lines), default=0))
    bottom = min((min(line.ys) for line in lines), default=0)
    title = plain(act.say("chart"))
    return Chart(title, (*lines, mark), act.rounds, top, bottom, say("view.rounds"))


def _lobby(audience: Audience) -> Slide:
    players = audience.players
    return Slide(
        headline=say("lecture.lobby.headline"),
        text=prose(say("lecture.lobby.text")),
        names=tuple(player.name for player in reversed(players[-MOST_NAMES:])),
        figures=(BigFigure(figure(len(players)), say("lecture.lobby.joined")),),
    )


def _act(audience: Audience, act: LectureAct) -> Slide:
    placed = placings(audience, act)
    attempts = [player.attempts[act] for player in placed]
    leaders = dict(zip(placed, LEADERS, strict=False))
    headline, text = act.say("headline"), act.say("text")
    if not audience.step.playing:
        headline, text = _lesson(audience, act, attempts)
    finished = f"{sum(attempt.over for attempt in attempts)} / {len(audience.players)}"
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
    """Return a line for each student, the leaders last, and in a crowd also their average."""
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
    """Return the share of all the audience's moves that the learner guessed."""
    mistakes = sum(attempt.mistakes for attempt in attempts)
    return 1 - mistakes / sum(attempt.played for attempt in attempts)


def _lesson(audience: Audience, act: LectureAct, attempts: Sequence[Attempt]) -> tuple[str, str]:
    """Return the lesson's headline and text, which claim only what these games show."""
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


def _leaderboard(audience: Audience) -> Slide:
    rows = []
    for player, at in islice(placings(audience, None).items(), LEADERBOARD_ROWS):
        scores = (figure(one.score) if (one := player.begun(act)) else "–" for act in ACTS)
        rows.append(RankedName(at.rank, player.name, (*scores, figure(at.score))))
    figures = []
    for act in ACTS:
        attempts = [player.attempts[act] for player in placings(audience, act)]
        figures.append(BigFigure(_summary(act, attempts), act.say("recap")))
    return Slide(
        headline=say("lecture.leaderboard.headline"),
        text=prose(say("lecture.leaderboard.text")),
        figures=tuple(figures),
        columns=(*(plain(act.say("name")) for act in ACTS), say("lecture.leaderboard.points")),
        rows=tuple(rows),
    )
