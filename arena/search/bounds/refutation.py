"""Runs the search of `arena refute`: tries every length and size, and shrinks what it finds."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import NamedTuple

from arena.rules.values import Rules
from arena.search.bounds.attack import Attack
from arena.search.bounds.judge import Candidate
from arena.search.bounds.shrinking import Shrinker
from arena.search.generic_tactics import tactics_of
from arena.search.trials import Trials


class Budget(NamedTuple):
    """How long a search may go on."""

    work: int
    """About how many rounds of single games are played in looking for a counterexample."""
    seconds: float
    """The CPU time that ends the search of a slow learner sooner."""


BUDGETS = {
    "quick": Budget(300_000, 10),
    "normal": Budget(3_000_000, 52),
    "deep": Budget(18_000_000, 300),
}
USUAL, LARGER = 0.78, 0.88
"""The shares of the search by which the usual games end, and then those of the larger sizes."""
LONGEST_LARGER = 200
"""The most rounds in a game of a larger size, whose rounds are slow to play."""
FAR = 10
"""How many times wider than usual the numbers range at the end, in games that allow any number."""
SEARCHING, SHORTENING, NARROWING = 0.85, 0.93, 0.96
"""The shares of the time by which these stages end."""

Progress = Callable[[str, float], None]
"""A function that is told what the search is doing, and the share of that stage that is done."""


class Refutation:
    """Searches games up to the length and size of the trials' rules. `attack` holds the results.

    If none of those breaks the bound, the `larger` sizes get a short search too.
    """

    def __init__(
        self, trials: Trials, effort: str, progress: Progress, larger: Sequence[int]
    ) -> None:
        self.budget, self.progress, self.larger = BUDGETS[effort], progress, larger
        self.attack = Attack(trials, self.budget.seconds, process_time, self._report)
        rules = trials.rules
        least = min(rules.size, tactics_of(rules, {}).space().least_size or rules.size)
        self.lengths = _ladder(rules.rounds, (1, 2, 3, 6, 12, 25, 50, 100, 200, 400), growth=4)
        self.sizes = [n for n in _ladder(rules.size, (1, 2, 3, 5, 8, 16), growth=4) if n >= least]
        self.hurried = False
        """Whether the time ran out before the search for a counterexample did."""
        self._begun = 0

    def run(self) -> None:
        """Search for a counterexample and simplify it. The simplest is last in `attack.found`."""
        attack, work = self.attack, self.budget.work
        broken = attack.search(self.lengths, self.sizes, USUAL * work, USUAL * SEARCHING)
        if not broken:
            short = [rounds for rounds in self.lengths if rounds <= LONGEST_LARGER]
            broken = attack.search(short, self.larger, (LARGER - USUAL) * work, LARGER * SEARCHING)
        if not broken:
            attack.reach = FAR
            rest = max(work - attack.judge.work, (1 - LARGER) * work)
            broken = attack.search(self.lengths, self.sizes, rest, SEARCHING)
        if not broken:
            self.hurried = attack.judge.work < work and attack.used >= USUAL * SEARCHING
            return
        attack.found.append(broken)
        shrinker = Shrinker(attack)
        shrinker.shorten(SHORTENING)
        while broken := self._much_shorter(shrinker.best.rules):
            attack.found.append(broken)
            shrinker.shorten(SHORTENING)
        shrinker.narrow(self.sizes[0], NARROWING)
        shrinker.tidy()
        tidied = shrinker.best
        shrinker.shorten(1)  # Round numbers are often more extreme, and break the bound sooner.
        if shrinker.best is not tidied:
            shrinker.tidy()

    def _much_shorter(self, best: Rules) -> Candidate | None:
        """Search afresh below the best length, since another idea may work much sooner."""
        self._begun, rounds = self.attack.judge.work, best.rounds
        sizes = self.larger if best.size in self.larger else self.sizes
        lengths = {round(rounds * share) for share in (0.2, 0.45, 0.7)} - {0, rounds}
        work = min(self.budget.work / 4, self.budget.work / 200 * rounds)
        return self.attack.search(sorted(lengths), sizes, work, SHORTENING)

    def _report(self) -> None:
        attack = self.attack
        if not attack.found:
            done = max(attack.judge.work / self.budget.work, attack.used / SEARCHING)
            self.progress("Searching", min(1, done))
            return
        done = max((attack.judge.work - self._begun) / (self.budget.work / 3), attack.used)
        self.progress(f"Shrinking {attack.found[-1].rules.rounds:,} rounds", min(1, done))


def _ladder(most: int, first: tuple[int, ...], growth: int) -> list[int]:
    """Return the rungs up to `most`, which is always the last."""
    rungs = list(first)
    while rungs[-1] < most:
        rungs.append(rungs[-1] * growth)
    return [rung for rung in rungs if rung <= max(3, 0.75 * most) and rung < most] + [most]
