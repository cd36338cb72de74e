"""Makes new scripts: at random, by changing good ones, or by stretching them to a longer game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from random import Random

from arena.search.player import fitted
from arena.search.tactics import Phase, Script, Step, Tactic, Tactics

MOST_PHASES = 8


class Mutator:
    """Makes random scripts, and random changes to scripts, from one game's tactics."""

    def __init__(self, tactics: Tactics, rng: Random) -> None:
        self.tactics, self.rules, self.rng = tactics, tactics.rules, rng
        self.rounds = tactics.rules.rounds

    def fresh(self) -> Script:
        """Return a random script with a few phases."""
        script: Script = (Phase(self.rounds, self._steps()),)
        for _ in range(self.rng.randrange(3)):
            script = self._overlaid(script, self._steps())
        return script

    def child(self, parent: Script, others: Sequence[Script]) -> Script:
        """Return the parent after one change or a few, some of which borrow from the others."""
        script = self._changed(parent, others)
        while self.rng.random() < 0.35:
            script = self._changed(script, others)
        return script if len(script) <= MOST_PHASES else parent

    def edited(self, parent: Script) -> Script:
        """Return the parent with other values of its parameters, but the same phases
        and tactics.
        """
        script = self._tuned(parent)
        while self.rng.random() < 0.25:
            script = self._tuned(script)
        return script

    def _changed(self, script: Script, others: Sequence[Script]) -> Script:
        """Make one change: tune a value, move a boundary, or drop, replace, repeat or
        add phases.
        """
        rng, kind = self.rng, self.rng.random()
        at = rng.randrange(len(script))
        phases, (rounds, steps) = list(script), script[at]
        if kind < 0.3:
            return self._tuned(script)
        if kind < 0.55 and len(script) > 1:
            other = rng.choice([i for i in range(len(script)) if i != at])
            reach = min(rounds, script[other].rounds) * 10 ** rng.uniform(-1.3, 0)
            moved = min(round(abs(rng.gauss(0, reach))) or 1, script[other].rounds)
            phases[at] = Phase(rounds + moved, steps)
            phases[other] = Phase(script[other].rounds - moved, script[other].steps)
        elif kind < 0.6 and len(script) > 1:
            return rng.choice(list(shortenings(script)))
        elif kind < 0.75:
            phases[at] = Phase(rounds, self._like(steps, others))
        elif kind < 0.78:  # What works once may work twice.
            phases += phases
        else:
            return self._overlaid(script, self._like(steps, others))
        return fitted(tuple(phases), self.rounds)

    def _tuned(self, script: Script) -> Script:
        """Vary one value. Half of the time, phases that share the step go on sharing it."""
        places = [(i, s) for i, phase in enumerate(script) for s in phase.steps if s.values]
        if not places:
            return script
        at, old = self.rng.choice(places)
        new, shared = self._varied(old), self.rng.random() < 0.5
        phases = (
            Phase(rounds, tuple(new if s is old and (shared or i == at) else s for s in steps))
            for i, (rounds, steps) in enumerate(script)
        )
        return fitted(tuple(phases), self.rounds)

    def _varied(self, step: Step) -> Step:
        if not step.values:
            return step
        values, at = list(step.values), self.rng.randrange(len(step.values))
        parameter = list(step.tactic.parameters.values())[at]
        values[at] = parameter.vary(values[at], self.rules, self.rng)
        return Step(step.tactic, tuple(values))

    def _like(self, steps: tuple[Step, ...], others: Sequence[Script]) -> tuple[Step, ...]:
        """Return steps for a new phase: borrowed, random, or these with one of them changed."""
        kind = self.rng.random()
        if kind < 0.25:
            return self.rng.choice(self.rng.choice(others)).steps
        fresh = self._steps()
        if len(fresh) != len(steps) or kind > 0.8:
            return fresh
        at = self.rng.randrange(len(steps))
        new = self._varied(steps[at]) if kind < 0.45 else fresh[at]
        return (*steps[:at], new, *steps[at + 1 :])

    def _overlaid(self, script: Script, steps: tuple[Step, ...]) -> Script:
        """Play these steps over a stretch of the game, which is often short and at one end."""
        rng = self.rng
        length = int(self.rounds ** (rng.random() ** 0.7))
        starts = [0, self.rounds - length, rng.randint(0, self.rounds - length)]
        starts.append(int(sum(phase.rounds for phase in script[: rng.randrange(len(script))])))
        start = min(rng.choice(starts), self.rounds - length)
        before, after, first = [], [], 0.0
        for rounds, own in script:
            before.append(Phase(max(0, min(rounds, start - first)), own))
            after.append(Phase(max(0, min(rounds, first + rounds - start - length)), own))
            first += rounds
        return fitted((*before, Phase(length, steps), *after), self.rounds)

    def _steps(self) -> tuple[Step, ...]:
        slots = (self.tactics.shows, self.tactics.plays)
        return tuple(self._step(self.rng.choice(kinds)) for kinds in slots if kinds)

    def _step(self, kind: type[Tactic]) -> Step:
        return Step(kind, tuple(p.fresh(self.rules, self.rng) for p in kind.parameters.values()))


def shortenings(script: Script) -> Iterator[Script]:
    """Yield each script that results from giving one phase's rounds to a neighbour."""
    total = round(sum(phase.rounds for phase in script))
    for at, (first, second) in enumerate(pairwise(script)):
        for steps in (first.steps, second.steps):
            joined = Phase(first.rounds + second.rounds, steps)
            yield fitted((*script[:at], joined, *script[at + 2 :]), total)


def delayed(openings: Sequence[Script], rounds: int) -> Iterator[Script]:
    """Yield the openings that stall and then strike, with the strike put off to the last tenth.

    A learner that stops learning at some round looks sound to every attack that comes before it.
    """
    late = 0.9 * rounds
    for first, *others in openings:
        if len(others) == 1 and 0.6 * rounds <= first.rounds <= 0.8 * rounds:
            yield fitted((Phase(late, first.steps), Phase(rounds - late, others[0].steps)), rounds)


def stretches(script: Script, rounds: int) -> Iterator[Script]:
    """Yield the script for a longer game, its short phases growing as sqrt(T), as T, or not at all.

    A learner that is tuned to the horizon takes about sqrt(T) rounds to change its mind, one with
    a fixed rate takes a fixed number, and one that weighs all of its past takes a share.
    """
    before = sum(phase.rounds for phase in script)
    longest = max(phase.rounds for phase in script)
    for growth in (sqrt(rounds / before), rounds / before, 1.0):
        short = sum(phase.rounds for phase in script if phase.rounds < longest / 2)
        rest = (rounds - growth * short) / (before - short)
        phases = (Phase(n * (growth if n < longest / 2 else rest), steps) for n, steps in script)
        yield fitted(tuple(phases), rounds)
