"""Evolves scripts at one length of game. Each lane plays one script, so a batch is a generation.

A script's *figure* is the regret that it forces, or the loss in a game without regret. There is
*noise* when the same script gives different figures from game to game.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from math import sqrt
from random import Random

from arena.rules.arrays import exceeds
from arena.search.mutation import Mutator, shortenings
from arena.search.tactics import Script, Tactics
from arena.search.trials import Trials

PATIENCE = 4
"""A search of normal effort stops after this many generations without improvement."""
PHASE_PRICE, FINAL_PRICE = 0.0003, 0.002
"""The share of its figure that a script gives up for each phase, so that short ones win ties."""
NOISY_PRICE = 0.008
"""The price of a phase under noise, where one that seems to add a little was most likely lucky."""
PROVEN = 4
"""Under noise, a script must have played this many games to win."""


class ScoredScript:
    """A script, with the mean and the spread of its figures so far.

    `length` measures how complicated the script is, and `shape` is the set of its tactics.
    """

    def __init__(self, script: Script) -> None:
        self.script = script
        self.games, self.mean, self.squares = 0, 0.0, 0.0
        self.length = float(len(script))
        kinds = set()
        for phase in script:
            for kind, values in phase.steps:
                kinds.add(kind)
                for value in values:
                    self.length += min(len(value), 100) / 50 if type(value) is tuple else 0.02
        self.shape = frozenset(kinds)

    def add(self, figure: float) -> None:
        """Take in one more game's figure, by Welford's update."""
        self.games += 1
        surprise = figure - self.mean
        self.mean += surprise / self.games
        self.squares += surprise * (figure - self.mean)

    def merit(self, noise: float, price: float = PHASE_PRICE) -> float:
        """Return the mean figure, less a margin for luck and a little for length.

        The margin goes by the script's own spread, with the common `noise` counted as two more
        games. A gamble that paid once therefore loses to a steady script.
        """
        spread = sqrt((self.squares + 2 * noise**2) / (self.games + 1))
        price = NOISY_PRICE if noise > 0.01 * abs(self.mean) else price
        return self.mean - 1.5 * spread / sqrt(self.games) - price * abs(self.mean) * self.length


class Population:
    """Holds every script that has been played at one length, and makes new generations of them."""

    def __init__(self, tactics: Tactics, trials: Trials, lanes: int, rng: Random) -> None:
        self.tactics, self.trials, self.lanes, self.rng = tactics, trials, lanes, rng
        self.mutator = Mutator(tactics, rng)
        self.scored: dict[Script, ScoredScript] = {}
        self.noise = 0.0
        """How far one game's figure strays from its script's mean; 0 if games repeat exactly."""

    def enter(self, scripts: Iterable[Script]) -> None:
        """Play the first generation: these scripts, and random ones in the lanes that are left.

        The first script is played twice, which shows whether there is noise.
        """
        first = list(dict.fromkeys(scripts))
        self.play([first[0], *first, *self._new(self.lanes - len(first) - 1, self.mutator.fresh)])

    def confirm(self) -> None:
        """Play the first scripts and the best ones again, since one game says little
        under noise.
        """
        each = self.lanes // 12
        again = list(dict.fromkeys([*islice(self.scored, each), *self.best(each)]))
        self.play(again * (self.lanes // len(again)))

    def settle(self, games: int) -> bool:
        """Say whether the tactics worked out the worst case. If so, weaker scripts are dropped."""
        script = self.tactics.settle(self.trials, games)
        if script is None or not self.play([script]):
            return False
        figure = self.scored[script].mean
        if any(exceeds(each.mean, figure) for each in self.scored.values()):
            return False
        self.scored = {s: each for s, each in self.scored.items() if not exceeds(figure, each.mean)}
        return True

    def evolve(self, generations: int) -> None:
        """Play up to this many generations, mostly of children of the best scripts."""

        def child(parents: list[Script]) -> Script:
            if self.rng.random() < 0.1:
                return self.mutator.fresh()
            return self.mutator.child(self._pick(parents), parents)

        self._run_generations(generations, child)

    def polish(self, generations: int) -> None:
        """Write the best games down round by round, and try small edits to those lists."""
        games = self.trials.games(self.tactics, self.best(4))
        editing = Population(self.tactics, self.trials, self.lanes, self.rng)
        editing.play([script for game in games if (script := self.tactics.transcribe(*game))])
        editing._run_generations(
            generations, lambda parents: self.mutator.edited(self._pick(parents))
        )
        self.scored = editing.scored | self.scored

    def play_off(self) -> None:
        """Play the leaders again, since under noise they may have been lucky."""
        for count in (self.lanes // 12, 3) if self.lanes >= 64 else (max(3, self.lanes // 5),):
            self._replay(count)
        if self._leaders(1)[0].games < PROVEN:  # The finalists were lucky, so try the next.
            self._replay(max(3, self.lanes // 5))

    def winner(self) -> ScoredScript:
        """Return the best script among those that have played enough games."""
        every = self.scored.values()
        proven = [each for each in every if each.games >= PROVEN or not self.noise]
        return max(proven or every, key=lambda each: each.merit(self.noise, FINAL_PRICE))

    def best(self, count: int) -> list[Script]:
        """Return up to `count` of the best scripts, which differ from one another."""
        return [each.script for each in self._leaders(count)]

    def play(self, scripts: list[Script]) -> bool:
        """Play one game of each, and say whether there was time for them all."""
        figures = self.trials.figures(self.tactics, scripts, self.tactics.notice)
        repeated: dict[ScoredScript, None] = {}
        for script, figure in zip(scripts, figures, strict=False):
            if own := self.scored.get(script):
                repeated[own] = None
            else:
                own = self.scored[script] = ScoredScript(script)
            own.add(figure)
        if repeated:
            variance = sum(own.squares for own in repeated) / sum(own.games - 1 for own in repeated)
            self.noise = sqrt(variance) if variance > 1e-12 else self.noise
        if self.trials.randomized:
            self.noise = self.noise or 1e-6
        return len(figures) == len(scripts)

    def _replay(self, count: int) -> None:
        finalists = self.best(count)
        self.play(finalists * (self.lanes // len(finalists)))

    def _leaders(self, count: int) -> list[ScoredScript]:
        """Return the best scripts, but only a few of each shape, and no two with the
        same figure.
        """
        chosen: dict[float, ScoredScript] = {}
        shapes: Counter[object] = Counter()
        for each in sorted(self.scored.values(), key=lambda each: -each.merit(self.noise)):
            figure = round(each.mean, 6)
            if figure not in chosen and shapes[each.shape] < max(2, count // 3):
                chosen[figure] = each
                shapes[each.shape] += 1
                if len(chosen) == count:
                    break
        return list(chosen.values())

    def _run_generations(self, generations: int, child: Callable[[list[Script]], Script]) -> None:
        """Play generations of scripts made by `child`, until they stop improving or
        time runs out.
        """
        stale, record = 0, -float("inf")
        for _ in range(generations if self.scored else 0):
            leaders = self._leaders(max(3, self.lanes // 16))
            gained = self.noise or leaders[0].mean - record > 4e-4 * abs(leaders[0].mean)
            stale = 0 if gained else stale + 1
            record = leaders[0].mean
            if stale >= max(PATIENCE, generations // 4):
                return
            if not self.play(self._generation([each.script for each in leaders], child)):
                return

    def _generation(
        self, parents: list[Script], child: Callable[[list[Script]], Script]
    ) -> list[Script]:
        """Choose the scripts of one batch: some parents, shorter forms of the best, and
        children.
        """
        # The best plays again even without noise, since chance may show against only some scripts.
        again, copies = [parents[0], parents[0]], 1
        if self.noise:
            # Each child plays often enough for its mean to be right to about a sixth.
            spread = 6 * self.noise / (abs(self.scored[parents[0]].mean) + 1e-9)
            again = parents * (self.lanes // 3 // len(parents))
            copies = max(1, min(round(spread**2), 8, self.lanes // 12))
        room = (self.lanes - len(again)) // copies
        shorter = [script for script in shortenings(parents[0]) if script not in self.scored]
        shorter = shorter[: room // 8]
        children = self._new(room - len(shorter), lambda: child(parents))
        return again + (shorter + children) * copies

    def _new(self, count: int, make: Callable[[], Script]) -> list[Script]:
        """Call `make` until it has given up to `count` scripts that have not been played yet."""
        new: dict[Script, None] = {}
        for _ in range(2 * count):
            if (script := make()) not in self.scored:
                new[script] = None
                if len(new) == count:
                    break
        return list(new)

    def _pick(self, parents: list[Script]) -> Script:
        """Choose a parent at random, favouring the better ones, which come first."""
        return parents[int(len(parents) * self.rng.random() ** 2)]
