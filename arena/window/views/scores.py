"""Draws a puzzle's score: the race between two losses, and the meter with the stars on it."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import cos, pi, sin
from random import Random

from arena.play.views import Meter, Race
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import STAGE, Box, Point
from arena.window.motion import clamp, ease_out
from arena.window.theme import mix
from arena.window.views.context import TONES, DrawContext
from arena.window.widgets.characters import picture

METER_HEIGHT = 66
SCORE_WIDTH = 96
"""The room for the score in large type, to the left of the meter's track."""
STAR_DELAY, BURST = 0.18, 0.6
"""The seconds between one new star and the next, and for which each one sparkles."""
CONFETTI, CONFETTI_SECONDS = 70, 1.8
CONFETTI_COLOURS = theme.GOLD, theme.ADVERSARY_BODY, theme.LEARNER_BODY, theme.BOUND, theme.PAR


def race_height(race: Race) -> float:
    """Return the least height that a race needs."""
    return 17 * len(race.bars) + 16


def draw_race(canvas: Canvas, race: Race, room: Box) -> None:
    """Draw the bars, and under them a bracket that spans the gap between two of their ends."""
    lanes = room._replace(h=room.h - 16).rows(len(race.bars))
    size = theme.BODY if lanes[0].h > 21 else theme.SMALL
    names = max(SCORE_WIDTH, *(canvas.measure(bar.label, size) + 8 for bar in race.bars))
    start = room.x + min(names, 130)
    length, thick = room.right - start - 46, min(20, lanes[0].h - 4)
    ends = [
        start + max(3, length * canvas.ease(("race", index), bar.share, 9))
        for index, bar in enumerate(race.bars)
    ]
    low, high = sorted(ends[index] for index in race.between)
    gap = Box(low, room.y, max(1.5, high - low), room.h - 7)
    canvas.box(gap, mix(theme.PANEL, theme.ADVERSARY_BODY, 0.35))
    canvas.box(Box(gap.x, gap.bottom - 3, gap.w, 3), theme.ADVERSARY)
    for bar, lane, end in zip(race.bars, lanes, ends, strict=True):
        colour = TONES[bar.tone]
        canvas.text(bar.label, (lane.x, lane.cy), size, room=start - lane.x - 6)
        canvas.box(Box(start, lane.cy - thick / 2, end - start, thick), colour, 4)
        canvas.text(bar.text, (max(end, high) + 6, lane.cy), size, colour, style="bold")
    at = high + 6, room.bottom - 8
    if at[0] + canvas.measure(race.gap, theme.SMALL, "bold") < room.right:
        canvas.text(race.gap, at, theme.SMALL, theme.ADVERSARY, style="bold")
    else:
        canvas.text(race.gap, (low - 6, at[1]), theme.SMALL, theme.ADVERSARY, "right", "bold")


def draw_meter(context: DrawContext, meter: Meter, room: Box) -> None:
    """Draw the score, and a track that fills towards the marks. A star that is new sparkles."""
    canvas = context.canvas
    if room.h >= 120:  # There is room for the score above the track, which can then be longer.
        score_at = room.cx, room.cy - 34
        track = Box(room.x + 16, room.cy + 36, room.w - 36, 11)
    else:
        score_at = room.x + SCORE_WIDTH / 2 - 6, room.cy + 9
        track = Box(room.x + SCORE_WIDTH, room.cy + 5, room.w - SCORE_WIDTH - 20, 11)
    at, width = (score_at[0], score_at[1] - 25), 2 * (score_at[0] - room.x) + 4
    canvas.text(meter.label, at, theme.BODY, theme.MUTED, "centre", "bold", width)
    canvas.text(meter.text, score_at, 31, theme.ADVERSARY, "centre", "bold", width)
    canvas.box(track, theme.SHADE, 5.5)
    filled = track._replace(w=track.w * canvas.ease("meter", meter.share, 9))
    canvas.box(filled, theme.ADVERSARY_BODY, 5.5)

    marks = sorted(meter.marks, key=lambda mark: mark.share)
    pitch = max(34, *(canvas.measure(mark.text, theme.SMALL) + 10 for mark in marks))
    true_xs = [track.x + track.w * mark.share for mark in marks]
    stars_before = _stars(context.earlier(meter))
    stars = 0
    for index, x in enumerate(spread_out(true_xs, pitch, track.x, track.right)):
        mark, at = marks[index], (x, track.y - 22)
        if all(later.share > mark.share for later in marks[index + 1 :]):  # Equals share a label.
            canvas.line([(x, track.y - 9), (true_xs[index], track.y)], theme.MUTED, 1)
            canvas.box(Box(true_xs[index] - 1, track.y, 2, track.h), theme.INK)
            canvas.text(mark.text, (x, track.bottom + 9), theme.SMALL, align="centre")
        stars += mark.picture == "star"
        if mark.picture == "star" and stars > stars_before:
            _draw_new_star(canvas, at, context.age - STAR_DELAY * (stars - stars_before - 1))
        else:
            picture(canvas, mark.picture, at, 30)
        canvas.explain(f"mark-{index}", Box.around((x, track.y - 6), pitch, 60), mark.hint)


def draw_confetti(context: DrawContext, meter: Meter) -> None:
    """Let confetti fall over the whole stage, if the last action has won the third star."""
    if not (_stars(context.earlier(meter)) < _stars(meter) == 3 and context.age < CONFETTI_SECONDS):
        return
    scatter, age = Random(0), context.age
    for colour in islice(cycle(CONFETTI_COLOURS), CONFETTI):
        x, phase = scatter.uniform(0, STAGE.w), scatter.uniform(0, pi)
        y = scatter.uniform(-260, 0) + scatter.uniform(330, 480) * age + 110 * age**2
        centre = x + 18 * sin(5 * age + phase), y
        context.canvas.box(Box.around(centre, 3 + 8 * abs(sin(9 * age + phase)), 9), colour)


def _stars(meter: Meter) -> int:
    return sum(mark.picture == "star" for mark in meter.marks)


def spread_out(xs: Sequence[float], pitch: float, left: float, right: float) -> list[float]:
    """Move sorted places apart until they are `pitch` from each other, between two limits.

    >>> spread_out([10, 95, 100], 20, left=0, right=100)
    [10, 80, 100]
    """
    places = list(xs)
    for index in reversed(range(len(places))):
        places[index] = min(places[index], right)
        right = places[index] - pitch
    for index, place in enumerate(places):
        places[index] = max(place, left)
        left = places[index] + pitch
    return places


def _draw_new_star(canvas: Canvas, at: Point, age: float) -> None:
    """Draw a star that was won `age` seconds ago: it hops, and throws out sparks."""
    progress = clamp(age / BURST)
    if 0 < progress < 1:
        reach = 14 + 30 * ease_out(progress)
        for ray in range(10):
            x, y = at[0] + reach * cos(ray * pi / 5), at[1] + reach * sin(ray * pi / 5)
            canvas.circle((x, y), 4.5 * (1 - progress), (theme.GOLD, theme.ADVERSARY_BODY)[ray % 2])
    hop = sin(pi * progress)
    side = 30 + 6 * round(3 * hop)  # Whole steps, since each size is painted and cached apart.
    picture(canvas, "star" if age >= 0 else "no_star", (at[0], at[1] - 8 * hop), side)
