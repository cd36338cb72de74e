"""Breeding scripts at one length of game. A lane plays a script, so a batch is a generation."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from statistics import fmean

from arena.search.breeding import Breeder
from arena.search.tactics import Script, Tactics
from arena.search.trials import Trials

PLAINNESS = 0.0005
"""The share of its figure that a script gives up for each phase, so that short ones win ties."""


class Population:
    """Every script that has been played at one length, with the figure of each of its games."""

    def __init__(self, tactics: Tactics, trials: Trials, lanes: int, rng: Random) -> None:
        self.tactics, self.trials, self.lanes, self.rng = tactics, trials, lanes, rng
        self.breeder = Breeder(tactics, rng)
        self.games: dict[Script, list[float]] = {}
        self.noise = 0.0
        """How far one game's figure strays from its script's mean; 0 if games repeat exactly."""

    def enter(self, scripts: Iterable[Script]) -> None:
        """The first generation is these, filled up with random scripts."""
        first = list(dict.fromkeys(scripts))
        self._play([first[0], *first, *self._new(self.lanes - len(first) - 1, self.breeder.fresh)])

    def add(self, scripts: Iterable[Script]) -> None:
        self._play(list(scripts))

    def evolve(self, generations: int) -> None:
        def child(parents: list[Script]) -> Script:
            if self.rng.random() < 0.1:
                return self.breeder.fresh()
            return self.breeder.child(self._pick(parents), parents)

        self._breed(generations, child)

    def polish(self, generations: int) -> None:
        """Write the best games down round by round, and try small edits to those lists."""
        games = (self.trials.game(self.tactics, script) for script in self.best(3))
        lists = [script for game in games if (script := self.tactics.transcribe(*game))]
        editing = Population(self.tactics, self.trials, self.lanes, self.rng)
        editing._play(lists)
        editing._breed(generations, lambda parents: self.breeder.edited(self._pick(parents)))
        self.games = editing.games | self.games

    def play_off(self) -> None:
        """Where games differ by chance, the leaders may have been lucky, so they play again."""
        for count in (
            (max(4, self.lanes // 16), 3) if self.lanes >= 64 else (max(3, self.lanes // 5),)
        ):
            finalists = self.best(count)
            self._play(finalists * (self.lanes // len(finalists)))

    def best(self, count: int) -> list[Script]:
        """The best scripts, without many of one shape or two that do just the same."""
        chosen: dict[float, Script] = {}
        shapes: Counter[object] = Counter()
        for script in sorted(self.games, key=self._merit, reverse=True):
            shape = frozenset(step.tactic for phase in script for step in phase.steps)
            figure = round(fmean(self.games[script]), 6)
            if figure not in chosen and shapes[shape] < max(2, count // 3):
                chosen[figure] = script
                shapes[shape] += 1
                if len(chosen) == count:
                    break
        return list(chosen.values())

    def _breed(self, generations: int, child: Callable[[list[Script]], Script]) -> None:
        stale = 0
        for _ in range(generations):
            if not self.games or stale > max(3, generations // 2):
                return
            parents = self.best(max(3, self.lanes // 16))
            record = self._merit(parents[0])
            # The best plays twice even so, since chance may show only against some scripts.
            again, copies = [parents[0], parents[0]], 1
            if self.noise:
                again, copies = parents * (self.lanes // 3 // len(parents)), 2
            children = self._new((self.lanes - len(again)) // copies, lambda: child(parents))  # noqa: B023
            if not self._play(again + children * copies):
                return
            gain = self._merit(self.best(1)[0]) - record
            stale = 0 if self.noise or gain > 1e-4 * abs(record) else stale + 1

    def _new(self, count: int, make: Callable[[], Script]) -> list[Script]:
        """Up to so many scripts that have not been played yet."""
        new: dict[Script, None] = {}
        for _ in range(2 * count):
            if (script := make()) not in self.games:
                new[script] = None
                if len(new) == count:
                    break
        return list(new)

    def _pick(self, parents: list[Script]) -> Script:
        return parents[int(len(parents) * self.rng.random() ** 2)]

    def _play(self, scripts: list[Script]) -> bool:
        """Whether there was time for all of them."""
        figures = self.trials.figures(self.tactics, scripts)
        repeated = {}
        for script, figure in zip(scripts, figures, strict=False):
            own = self.games.setdefault(script, [])
            own.append(figure)
            if len(own) > 1:
                repeated[id(own)] = own
        if repeated:
            squares = sum((x - fmean(own)) ** 2 for own in repeated.values() for x in own)
            noise = (squares / sum(len(own) - 1 for own in repeated.values())) ** 0.5
            self.noise = noise if noise > 1e-6 else self.noise
        if self.trials.randomized:
            self.noise = self.noise or 1e-6
        return len(figures) == len(scripts)

    def _merit(self, script: Script) -> float:
        """The mean figure, less a margin for luck and a little for length."""
        own = self.games[script]
        mean = sum(own) / len(own)
        length = len(script) + sum(_wordiness(step.values) for p in script for step in p.steps)
        return float(mean - 1.5 * self.noise / len(own) ** 0.5 - PLAINNESS * abs(mean) * length)


def _wordiness(values: tuple[object, ...]) -> float:
    return sum(min(len(value), 100) / 50 if isinstance(value, tuple) else 0.02 for value in values)
