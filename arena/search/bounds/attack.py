"""Searches for a game that breaks a bound, and shares the work among lengths and sizes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import log
from random import Random

from arena.referee.factories import split
from arena.referee.seeds import derive
from arena.rules.errors import Forfeit
from arena.rules.values import Rules
from arena.search.bounds.judge import ROUND_WORK, Candidate, Judge
from arena.search.bounds.pool import DIGITS, Pool
from arena.search.trials import Trials

MOST_CELLS = 2_000_000
"""The most that rounds × size may come to, in one game and in a batch of them."""
MOST_FAILURES = 4
"""A pool is given up after about this many batches in a row that failed or brought no claim."""
FAILURE_WORK = 20_000
"""What a failure costs, since a confined plugin must then be started again."""
FIRST_WORK = 150_000
"""The search gives up if this much work has not brought one game with a claim."""


class Attack:
    """One search against one learner's bound.

    Parameters:
        trials: The games against the learner, under the rules of the longest and largest game.
        seconds: The CPU time after which `late` is true, whatever work is left.
        clock: The CPU time that the arena itself has used, if that counts besides the plugin's.
        tick: Called after every batch.
    """

    def __init__(
        self,
        trials: Trials,
        seconds: float,
        clock: Callable[[], float] = lambda: 0.0,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        self.trials, self.judge = trials, Judge(trials)
        self.seconds, self.clock, self.tick, self.began = seconds, clock, tick, clock()
        self.rng = Random(derive(trials.seed, "bound"))
        self.pools: dict[tuple[int, int, int], Pool] = {}
        self.reach = 1.0
        self.found: list[Candidate] = []
        """The candidates that broke the bound, each simpler than the one before."""
        self.tightest: Candidate | None = None
        self.failure: Forfeit | None = None
        """The first failure of the learner. The search goes on without that game."""
        self._supported: dict[tuple[int, int], bool] = {}

    @property
    def used(self) -> float:
        """The share of its time that the search has used."""
        return (self.trials.spent + self.clock() - self.began) / self.seconds

    def pool(self, rounds: int, size: int, digits: int = DIGITS) -> Pool | None:
        """Return the pool for this length and size, or None if the learner does not play them."""
        trials = self.trials
        if (rounds, size, digits) not in self.pools:
            rules = replace(trials.rules, rounds=rounds, size=size)
            if (rounds, size) not in self._supported:
                self._supported[rounds, size] = trials.learner.supports(rules, trials.limits)
            if not self._supported[rounds, size]:
                return None
            self.pools[rounds, size, digits] = Pool(rules, self.rng, digits)
        pool = self.pools[rounds, size, digits]
        pool.reach = self.reach
        return pool

    def search(
        self, lengths: Iterable[int], sizes: Sequence[int], work: float, share: float = 1.0
    ) -> Candidate | None:
        """Search until the bound breaks, the work is done, or this share of the time is gone."""
        pools = [pool for n in lengths for size in sizes if (pool := self.pool(n, size))]
        end = self.judge.work + work
        while self.judge.work < end and self.used < share:
            if not (pools := [pool for pool in pools if pool.failures < MOST_FAILURES]):
                break
            if not self.judge.games and self.judge.work > FIRST_WORK:
                break
            pool = self._most_promising(pools)
            if broken := self.breed(pool) or self._lengthen(pool, pools):
                return broken
        return None

    def _lengthen(self, pool: Pool, pools: Sequence[Pool]) -> Candidate | None:
        """Try a new record in longer and longer games, for as long as it gains by them."""
        top = max(other.nearness for other in pools if other.rules.rounds == pool.rules.rounds)
        if pool.stale or pool.batches < 3 or not pool.leaders[0] or pool.nearness < top - 0.03:
            return None
        for longer in pools:
            if longer.rules.size == pool.rules.size and longer.rules.rounds > pool.rules.rounds:
                if longer.nearness > pool.nearness or not pool.writable:
                    break
                count = min(10, self.width(longer))
                if broken := self.play(longer, longer.borrowed(count, pool)):
                    return broken
                if longer.nearness < pool.nearness + 0.01:
                    break
                pool = longer
        return None

    def breed(self, pool: Pool, scripts: bool = True) -> Candidate | None:
        """Play one generation, and return a candidate that breaks the bound, if there is one."""
        count, donors, claim = self.width(pool), self._donors(pool), self.judge.claim
        iid = bool(claim and claim.needs_iid)
        leader = pool.pick()
        chance = 0.45 if leader and leader.script else 0.15
        if scripts and (iid or not (pool.opened and pool.writable) or self.rng.random() < chance):
            return self.play(pool, pool.scripts(count, donors, iid))
        return self.play(pool, pool.games(count, donors))

    def play(self, pool: Pool, candidates: Sequence[Candidate]) -> Candidate | None:
        """Play these candidates, and return the first that is confirmed to break the bound."""
        began, broken = self.judge.work, None
        self.judge.work += 200  # A batch with nothing new in it must still use up the budget.
        pool.batches += 1
        try:
            played = self.judge.play(candidates) if candidates else []
            suspects = [each for each in played if each.standing.broken]
            if self.judge.varies:
                suspects.sort(key=lambda each: -each.standing.excess)
            for suspect in suspects[:2]:
                played[played.index(suspect)] = judged = self.judge.confirmed(suspect)
                if judged.standing.broken:
                    broken = judged
                    break
        except Forfeit as forfeit:
            self.failure, played = self.failure or forfeit, []
            self.judge.work += FAILURE_WORK
        if played:
            pool.keep(played)
        if candidates:
            pool.failures = max(0, pool.failures + (-0.5 if played else 1))
        pool.effort += (self.judge.work - began) * ((1 + min(pool.stale, 12)) / 3 if played else 20)
        rivals = [*filter(None, [self.tightest]), *played]
        valid = [each for each in rivals if each.standing.excess > -float("inf")]
        self.tightest = max(valid, key=_tightness, default=None)
        self.tick()
        return broken

    def width(self, pool: Pool) -> int:
        """Choose how many candidates to play at once.

        One game that fails spoils its whole batch, so the batches after a failure are narrower.
        """
        rules, judge = pool.rules, self.judge
        games = 64 if rules.rounds <= 64 else 48 if rules.rounds <= 256 else 32
        games = split(rules, games * min(judge.copies, 3))[0].lanes
        games = min(games, MOST_CELLS // (rules.rounds * rules.size))
        if judge.work and self.used:  # A batch takes at most a tenth of the time.
            games = min(games, int(0.1 / self.used * judge.work / rules.rounds))
        return max(1, games // judge.copies >> int(2 * pool.failures))

    def _most_promising(self, pools: Sequence[Pool]) -> Pool:
        """Choose the pool that has had the least work, for how near it is to the bound.

        Nearness mostly ranks the sizes of one length. It says less across lengths, since a false
        bound is often nearly tight in one round and fails only after hundreds.
        """
        nearness: dict[Pool, float] = {}
        latest: dict[int, float] = {}
        for pool in sorted(pools, key=lambda pool: pool.rules.rounds):
            own = pool.nearness
            if pool.batches < 5:  # A new pool has not yet caught up with the shorter games.
                own = max(own, latest.get(pool.rules.size, -1.0 if pool.batches else 1.0))
            nearness[pool] = latest[pool.rules.size] = min(1.0, max(own, 0.05))
        top, largest = max(nearness.values()), max(pool.rules.size for pool in pools)
        least = min(pool.rules.size for pool in pools)

        def debt(pool: Pool) -> float:
            rounds, size = pool.rules.rounds, pool.rules.size
            peers = (other for other in pools if other.rules.rounds == rounds)
            rank = sum(nearness[other] > nearness[pool] + 0.015 for other in peers)
            claim = min(rounds, 50) ** 0.6 * max(0.2, (nearness[pool] / top) ** 4) / (1 + rank / 2)
            claim *= (1.5 if size in (least, largest) else 1) * (0.5 if rounds > 250 else 1)
            return float((pool.effort + rounds * (32 + ROUND_WORK)) / claim)

        return min(pools, key=debt)

    def _donors(self, pool: Pool) -> list[Pool]:
        """Draw other pools to borrow from, mostly good ones of a similar length and size."""
        others = [other for other in self.pools.values() if other is not pool and other.leaders[1]]
        weights = [
            max(0.1, min(other.nearness, 1.1)) ** 4
            / (0.3 + _distance(pool.rules, other.rules)) ** 3
            for other in others
        ]
        return self.rng.choices(others, weights, k=12) if others else []


def _distance(one: Rules, other: Rules) -> float:
    return abs(log(one.rounds / other.rounds)) + abs(log(one.size / other.size))


def _tightness(candidate: Candidate) -> tuple[float, int, float]:
    """Order candidates by their ratio, and of those that tie, prefer the shorter game."""
    standing = candidate.standing
    return round(standing.ratio, 9), -candidate.rules.rounds, standing.excess


def attack_match(trials: Trials, games: int) -> Candidate | None:
    """Look for a game of the match's own length and size that breaks the bound.

    The work is about that of `games` games of up to 500 rounds. Part of it goes to shorter games,
    which are cheap and suggest what to try in the long one.
    """
    rounds, size = trials.rules.rounds, trials.rules.size
    if rounds * size > MOST_CELLS:
        return None
    attack = Attack(trials, trials.limits.seconds)
    work = games * (min(rounds, 500) + 25)
    for shorter in (rounds // 16, rounds // 4):
        if 6 <= shorter <= 500:
            attack.search([shorter], [size], work / 8, share=0.4)
    # The first two batches are played in any case: the classic attacks, and written-out games.
    own = attack.pool(rounds, size)
    for scripts in (True, False):
        if own and attack.used < 1 and (broken := attack.breed(own, scripts)):
            return broken
    return attack.search([rounds], [size], work - attack.judge.work)
