"""Whole games described by a few numbers, which keep their meaning at any length and size.

A pattern cuts the rounds into phases and the columns into camps. Each camp plays one wave in each
phase. A search over these few numbers finds the constant fractions, slow ramps and long waits that
edits to single rounds would never reach.
"""

from functools import cache, lru_cache
from math import prod, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from arena.rules.arrays import Array, Floats
from arena.search.spaces import Space, Span
from arena.search.trials import Rounds

MOST_PHASES, MOST_CAMPS = 5, 4
FORMS = ("steady", "together", "turns", "coins", "sine", "stairs", "bits", "ramp")
FORM_WEIGHTS = (8, 4, 3, 2, 1.5, 1, 0.5, 0.5)


class Wave(NamedTuple):
    """A camp's values: `on` in a share `duty` of the rounds, and `off` in the others."""

    form: str
    on: float
    off: float
    duty: float
    hold: int = 1
    """How many rounds each value lasts."""
    swell: float = 0.0
    """The power of time with which the wave grows; it fades if this is negative."""
    seed: int = 0


class Stage(NamedTuple):
    """A phase of a pattern, with a wave for each camp and then one for each lone number."""

    rounds: float
    waves: tuple[Wave, ...]


class Pattern(NamedTuple):
    """A whole game: its stages in order, and how its columns are divided into camps."""

    camps: tuple[float, ...]
    """The columns of each camp but the last: a count from 1 up, or a share of those left."""
    stages: tuple[Stage, ...]
    follows: bool = False
    """Whether a lone label is high just when the first camp's values are above their rest."""


class Patterns:
    """Draws, varies and writes out the patterns of one game at one length and size."""

    def __init__(self, space: Space, rounds: int, rng: Random) -> None:
        self.space, self.rounds, self.rng = space, rounds, rng
        spans = [span for span in (space.instance, space.label) if span]
        self.wide = [span for span in spans if span.shape]
        self.lone = [span for span in spans if not span.shape]

    def written(self, pattern: Pattern) -> Rounds:
        """Return the pattern's rounds, which still have to be fitted to the spans."""
        ends = np.cumsum([stage.rounds for stage in pattern.stages])
        count, start, stages = len(ends), 0, []
        for number, (stage, end) in enumerate(zip(pattern.stages, ends, strict=True)):
            # Every stage keeps at least one round, as long as the game has enough of them.
            stop = max(start + 1, round(end / ends[-1] * self.rounds))
            stop = min(stop, self.rounds - (count - 1 - number))
            if stop > start:
                stages.append(self._stage(pattern, stage, stop - start))
                start = stop
        parts = [np.concatenate(part) for part in zip(*stages, strict=True)]
        return (parts[0] if self.space.instance else None), parts[-1]

    def fresh(self) -> Pattern:
        rng = self.rng
        count = rng.choice((0, 1, 1, 1, 2)) if self.wide else 0
        camps = tuple(self._camp() for _ in range(count))
        stages = [self._fresh_stage(camps) for _ in range(rng.choice((1, 1, 2, 2, 2, 3)))]
        return Pattern(camps, self._whole(stages), rng.random() < 0.4)

    def child(self, pattern: Pattern) -> Pattern:
        """Return the pattern after one change or a few."""
        pattern = self._changed(pattern)
        while self.rng.random() < 0.45:
            pattern = self._changed(pattern)
        return pattern

    def onward(self, pattern: Pattern, earlier: Pattern) -> Pattern:
        """Go on in the direction that led from an earlier pattern, wherever the two are alike."""
        stride = self.rng.choice((0.5, 1.0, 2.0, 4.0))

        def further(wave: Wave, old: Wave) -> Wave:
            if wave.form != old.form:
                return wave
            on, off, duty = (a + stride * (a - b) for a, b in zip(wave[1:4], old[1:4], strict=True))
            return wave._replace(on=on, off=off, duty=min(1.0, max(0.0, duty)))

        if (len(pattern.camps), len(pattern.stages)) != (len(earlier.camps), len(earlier.stages)):
            return self.child(pattern)
        stages = [
            Stage(new.rounds, tuple(map(further, new.waves, old.waves)))
            for new, old in zip(pattern.stages, earlier.stages, strict=True)
        ]
        return pattern._replace(stages=tuple(stages))

    def stretched(self, pattern: Pattern) -> Pattern:
        """Fit another length's pattern, with short stages that grow like T, √T or not at all."""
        ratio = self.rounds / sum(stage.rounds for stage in pattern.stages)
        growth = self.rng.choice((ratio, sqrt(ratio), 1.0))
        longest = max(stage.rounds for stage in pattern.stages)
        stages = [
            Stage(rounds * (growth if rounds < longest / 2 else ratio), waves)
            for rounds, waves in pattern.stages
        ]
        return pattern._replace(stages=self._whole(stages))

    def _stage(self, pattern: Pattern, stage: Stage, rounds: int) -> list[Array]:
        waves, parts = iter(stage.waves), []
        first_camp = None
        for span in filter(None, (self.space.instance, self.space.label)):
            if span.shape:
                counts = _camp_sizes(pattern.camps, prod(span.shape))
                camps = [_values(next(waves), rounds, count, span.rest) for count in counts]
                first_camp = (camps[0] - span.rest).sum(axis=1)
                parts.append(np.concatenate(camps, axis=1).reshape(rounds, *span.shape))
            elif pattern.follows and first_camp is not None:
                parts.append(np.where(first_camp > 0, span.high, span.low))
            else:
                parts.append(_values(next(waves), rounds, 1, span.rest)[:, 0])
        return parts

    def _spans(self, camps: tuple[float, ...]) -> list[Span]:
        """Return the span of each wave of a stage."""
        spans = filter(None, (self.space.instance, self.space.label))
        return [span for span in spans for _ in range(len(camps) + 1 if span.shape else 1)]

    def _camp(self) -> float:
        return self.rng.choice((1, 1, 1, 2, 0.5, self.rng.random()))

    def _whole(self, stages: list[Stage]) -> tuple[Stage, ...]:
        total = sum(stage.rounds for stage in stages)
        return tuple(Stage(rounds * self.rounds / total, waves) for rounds, waves in stages)

    def _fresh_stage(self, camps: tuple[float, ...]) -> Stage:
        waves = [self._wave(span) for span in self._spans(camps)]
        if len(camps) == 1 and self.rng.random() < 0.3:  # One camp is left in peace.
            waves[0] = waves[0]._replace(form="steady", on=self.wide[0].rest, swell=0.0)
        elif len(waves) > 1 and self.rng.random() < 0.55:
            one, other = self.rng.sample(range(len(waves)), 2)
            waves[one] = self._counterpart(waves[other])
        return Stage(self.rounds ** self.rng.random() ** 0.5, tuple(waves))

    def _counterpart(self, wave: Wave) -> Wave:
        """Return the wave's opposite, or a steady wave near its mean.

        Camps that stay level with each other keep a learner undecided for longest.
        """
        if self.rng.random() < 0.5:
            return wave._replace(on=wave.off, off=wave.on)
        share = (wave.duty or 0.5) * self.rng.choice((1, 1, self.rng.uniform(0.7, 1.1)))
        return wave._replace(form="steady", on=wave.off + share * (wave.on - wave.off))

    def _wave(self, span: Span) -> Wave:
        rng = self.rng
        on, off = span.value(rng), span.value(rng)
        [form] = rng.choices(FORMS, FORM_WEIGHTS)
        if form != "steady" and rng.random() < 0.6:
            on, off = rng.choice(
                ((span.high, span.low), (span.low, span.high), (span.high, span.rest))
            )
        duty = rng.choice((0.5, 0.5, 0.0, rng.random(), rng.random() ** 2))
        hold = int(self.rounds ** rng.random()) if rng.random() < 0.15 else 1
        swell = rng.gauss(0, 1.5) if rng.random() < 0.1 and not span.step else 0.0
        return Wave(form, on, off, duty, hold, swell, rng.randrange(1_000))

    def _changed(self, pattern: Pattern) -> Pattern:
        rng, kind = self.rng, self.rng.random()
        stages, at = list(pattern.stages), rng.randrange(len(pattern.stages))
        rounds, waves = stages[at]
        if kind < 0.15 and len(stages) > 1:
            stages[at] = Stage(rounds * 2 ** rng.gauss(0, rng.choice((0.2, 0.8))), waves)
        elif kind < 0.2 and len(stages) > 1:
            del stages[at]
        elif 0.2 <= kind < 0.32 and len(stages) < MOST_PHASES:
            new = self._fresh_stage(pattern.camps)
            if rng.random() < 0.5:
                new = Stage(new.rounds, self._varied(pattern, waves))
            stages.insert(rng.randint(0, len(stages)), Stage(new.rounds / 2, new.waves))
        elif 0.32 <= kind < 0.42 and self.wide:
            return self._regrouped(pattern)
        elif 0.42 <= kind < 0.45:
            return pattern._replace(follows=not pattern.follows)
        elif 0.45 <= kind < 0.56:
            return self.scaled(pattern)
        elif 0.56 <= kind < 0.68:
            stages[at] = Stage(rounds, self._shifted(waves))
        else:
            stages[at] = Stage(rounds, self._varied(pattern, waves))
        return pattern._replace(stages=self._whole(stages))

    def _varied(self, pattern: Pattern, waves: tuple[Wave, ...]) -> tuple[Wave, ...]:
        """Vary one wave."""
        rng, kind, at = self.rng, self.rng.random(), self.rng.randrange(len(waves))
        wave, span = waves[at], self._spans(pattern.camps)[at]
        if kind < 0.1:
            wave = self._wave(span)
        elif kind < 0.16:
            wave = self._counterpart(rng.choice(waves))
        elif kind < 0.24:
            wave = wave._replace(form=rng.choice(FORMS[:6]), seed=rng.randrange(1_000))
        elif kind < 0.3 and not span.step:
            wave = wave._replace(swell=rng.choice((0.0, rng.gauss(wave.swell, 1))))
        elif kind < 0.5 or wave.form == "steady":
            wave = wave._replace(on=span.near(wave.on, rng))
        elif kind < 0.62:
            wave = wave._replace(off=span.near(wave.off, rng))
        elif kind < 0.7:
            hold = round(wave.hold * 2 ** rng.gauss(0, 0.7)) + rng.choice((-1, 0, 1))
            wave = wave._replace(hold=max(1, hold))
        else:
            wave = wave._replace(duty=Span(0, 1).near(wave.duty, rng))
        return (*waves[:at], wave, *waves[at + 1 :])

    def _shifted(self, waves: tuple[Wave, ...]) -> tuple[Wave, ...]:
        """Move all the means alike, which keeps their gaps and changes their variances."""
        rng = self.rng
        shift = rng.choice((-1, 1, 1)) * 10 ** rng.uniform(-1.7, -0.5)
        shifted = []
        for wave in waves:
            own = shift * rng.choice((1, 1, rng.uniform(0.7, 1.3)))
            if wave.form == "steady" or wave.on == wave.off:
                shifted.append(wave._replace(on=wave.on + own, off=wave.off + own))
            else:
                duty = (wave.duty or 0.1) + own / (wave.on - wave.off)
                shifted.append(wave._replace(duty=min(1.0, max(0.001, duty))))
        return tuple(shifted)

    def scaled(self, pattern: Pattern) -> Pattern:
        """Scale several waves at once, which follows a ridge that single changes fall off."""
        rng, spans = self.rng, self._spans(pattern.camps)
        factor, by_duty = 2 ** rng.gauss(0, 0.6), rng.random() < 0.5

        def scaled(wave: Wave, span: Span) -> Wave:
            if by_duty and wave.form != "steady":
                return wave._replace(duty=min(1.0, wave.duty * factor))
            if span.step:
                return wave
            on, off = (span.rest + (value - span.rest) * factor for value in (wave.on, wave.off))
            return wave._replace(on=on, off=off)

        chosen = rng.choice((None, *pattern.stages))
        stages = (
            Stage(stage.rounds, tuple(map(scaled, stage.waves, spans)))
            if chosen in (None, stage)
            else stage
            for stage in pattern.stages
        )
        return pattern._replace(stages=tuple(stages))

    def _regrouped(self, pattern: Pattern) -> Pattern:
        """Resize a camp, or split a new one off that at first plays as its neighbour does."""
        rng, camps = self.rng, list(pattern.camps)
        if camps and (len(camps) + 1 == MOST_CAMPS or rng.random() < 0.6):
            camps[rng.randrange(len(camps))] = self._camp()
            return pattern._replace(camps=tuple(camps))
        at, width = rng.randint(0, len(camps)), len(camps) + 1
        camps.insert(at, self._camp())
        copied = {part * width + at for part in range(len(self.wide))}
        stages = (
            Stage(rounds, tuple(w for i, w in enumerate(waves) for _ in range(1 + (i in copied))))
            for rounds, waves in pattern.stages
        )
        return pattern._replace(camps=tuple(camps), stages=tuple(stages))


def _camp_sizes(camps: tuple[float, ...], columns: int) -> list[int]:
    sizes = []
    for camp in camps:
        sizes.append(min(columns, max(1, round(camp if camp >= 1 else camp * columns))))
        columns -= sizes[-1]
    return [*sizes, columns]


@lru_cache(maxsize=128)
def _values(wave: Wave, rounds: int, columns: int, rest: float) -> Floats:
    """Return a wave's values `[round, column]`. A duty of 0 means one column at a time."""
    time, column = np.arange(rounds)[:, None] // wave.hold, np.arange(columns)
    duty = wave.duty or 1 / max(2, columns)
    share: Array
    match wave.form:
        case "steady":
            share = np.ones((1, 1))
        case "together":
            share = (time * duty + 1e-9) % 1 < duty
        case "turns":
            share = (time * duty - column / max(1, columns) + 1e-9) % 1 < duty
        case "coins":
            share = _coins()[(time * 131 + column * 7_919 + wave.seed * 61) % len(_coins())] < duty
        case "sine":  # The columns lag behind each other, so that together they go round a circle.
            share = 0.5 + 0.5 * np.cos(np.pi * (time * duty**2 - column / max(1, columns)))
        case "stairs":
            share = column < time * 2 * duty + 1
        case "bits":
            share = column >> time % max(1, (columns - 1).bit_length()) & 1
        case _:
            share = (time * duty + column / max(1, columns)) % 1
    values = wave.off + share * (wave.on - wave.off)
    if wave.swell:
        swell = np.arange(1.0, rounds + 1)[:, None] ** wave.swell
        values = rest + (values - rest) * swell / swell.max()
    return np.asarray(values + np.zeros((rounds, columns)))


@cache
def _coins() -> Floats:
    return np.random.RandomState(0).random_sample(65_537)
