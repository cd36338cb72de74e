"""Keeps the best candidates of one length and size, and makes new ones from them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from math import log2
from random import Random

import numpy as np

from arena.rules.values import Rules
from arena.search.bounds.edits import Editor
from arena.search.bounds.judge import Candidate, legal
from arena.search.bounds.patterns import Pattern, Patterns
from arena.search.generic_tactics import tactics_of
from arena.search.mutation import Mutator, stretches
from arena.search.player import fitted
from arena.search.tactics import Script
from arena.search.trials import Rounds

DIGITS = 3
KEPT = 8
"""How many candidates of each kind are kept for each goal."""
GOALS: tuple[Callable[[Candidate], float], ...] = (
    lambda candidate: candidate.standing.nearness,
    lambda candidate: candidate.standing.excess,
)
"""The two measures by which candidates are ranked: the ratio to the bound, and the excess.

The ratio misleads where the data shifts a bound, and the excess favours games in which nothing
happens. The best by either measure therefore become parents.
"""


class Pool:
    """The candidates for one set of rules, whose numbers have at most `digits` decimals."""

    def __init__(self, rules: Rules, rng: Random, digits: int = DIGITS) -> None:
        self.rules, self.rng, self.digits = rules, rng, digits
        self.tactics = tactics_of(rules, {}).widened()
        self.space = self.tactics.space()
        self.editor = Editor(self.space, rules.rounds, rules.size, rng)
        self.patterns = Patterns(self.space, rules.rounds, rng)
        self.leaders: list[list[Candidate]] = [[] for _ in GOALS]
        """For each goal, the candidates that are kept, best first."""
        self.seen: set[int] = set()
        self.reach = 1.0
        """How many times wider than usual the numbers may range, where the game allows it."""
        self.writable = True
        """Whether a game that was played can be played back from its rounds."""
        self.effort = 0.0
        """The work spent here, which counts for more the longer it has brought no progress."""
        self.stale = 0
        self.opened = False
        """Whether scripts have been played here, which the first generation should be."""
        self.batches = 0
        self.failures = 0.0

    @property
    def nearness(self) -> float:
        """How near the best candidate came to the bound, where 1 reaches it."""
        return self.leaders[0][0].standing.nearness if self.leaders[0] else -np.inf

    def keep(self, played: Sequence[Candidate]) -> None:
        """Take in a batch. It is progress if it closes a fair part of the gap to the bound."""
        if not self.opened and played[0].script and played[0].game:
            self.opened, self.writable = True, legal(played[0].game, self.rules) is not None
        progress = False
        for number, (goal, target) in enumerate(zip(GOALS, (1, 0), strict=True)):
            old = self.leaders[number]
            new = self.leaders[number] = _varied(sorted([*old, *played], key=goal)[::-1], goal)
            if old and new:
                before = goal(old[0])
                progress |= goal(new[0]) - before > 0.02 * (target - before) + 1e-4
        self.stale = 0 if progress else self.stale + 1

    def pick(self, wanted: Callable[[Candidate], object] = bool) -> Candidate | None:
        """Draw a parent, most often one of the best by either goal."""
        ranked = [each for each in self.rng.choice(self.leaders) if wanted(each)]
        return ranked[int(len(ranked) * self.rng.random() ** 2.5)] if ranked else None

    def scripts(self, count: int, donors: Sequence["Pool"], iid: bool) -> list[Candidate]:
        """Make a batch of scripts, some from other pools. With `iid`, each plays one
        i.i.d. tactic.
        """
        rng, best = self.rng, self.pick(_is_script)
        terms: Mapping[str, float] = best.terms if best else {}
        if best and rng.random() < 0.5:
            changed = {name: round(0.03 ** rng.random(), 2) for name in self.tactics.terms}
            terms = dict(rng.sample([*changed.items()], min(1, len(changed))))
        tactics = tactics_of(self.rules, terms).widened()
        openings: Iterable[Script] = self._openings
        if iid:
            tactics.plays = [kind for kind in tactics.plays if kind.iid] or tactics.plays
            openings = ()
        mutator = Mutator(tactics, rng)
        others = [each.script for each in chain(*self.leaders) if each.script]
        donors = [donor for donor in donors if donor.rules.size == self.rules.size]

        def child() -> Script:
            kind = rng.random()
            donor = rng.choice(donors) if donors and kind < (0.2 if best else 0.6) else self
            parent = donor.pick(_is_script)
            if not (parent and parent.script) or kind > 0.85:
                return fitted(mutator.fresh()[: 1 if iid else None], self.rules.rounds)
            if donor.rules.rounds < self.rules.rounds:
                return rng.choice([*stretches(parent.script, self.rules.rounds)])
            script = fitted(parent.script, self.rules.rounds)
            if donor is not self:
                return script
            return mutator.edited(script) if iid else mutator.child(script, others)

        new = chain(islice(openings, count * 2 // 3), (child() for _ in range(2 * count)))
        unseen = (script for script in new if self._is_new((script, repr(terms))))
        return [Candidate(self.rules, script=own, terms=terms) for own in islice(unseen, count)]

    def games(self, count: int, donors: Sequence["Pool"]) -> list[Candidate]:
        """Make a batch of games that are written out round by round, some from other pools."""
        foreign = 0.2 if any(each.script is None for each in self.leaders[1]) else 0.6
        made = (self._game(donors, foreign) for _ in range(2 * count))
        return list(islice(filter(None, (self.admit(*each) for each in made if each)), count))

    def borrowed(self, count: int, donor: "Pool") -> list[Candidate]:
        """Fit the donor's nearest game to this length and size, in several ways."""
        best = donor.leaders[0][0]
        assert best.game is not None

        def fitted_to_us(game: Rounds) -> Candidate | None:
            if best.pattern and self.rng.random() < 0.8:
                pattern = self.patterns.stretched(best.pattern)
                pattern = self.rng.choice((pattern, self.patterns.scaled(pattern)))
                return self.admit(self.patterns.written(pattern), pattern)
            return self.admit(self.editor.resized(game, donor.rules.size))

        return list(islice(filter(None, map(fitted_to_us, [best.game] * 3 * count)), count))

    def admit(self, game: Rounds, pattern: Pattern | None = None) -> Candidate | None:
        """Fit a game to the rules. Return None if it is illegal, or has been played already."""
        instances, labels = game
        if self.space.label is None:
            if (checked := legal(game, self.rules)) is None:
                return None
            instances, labels = checked
        else:
            labels = self.space.label.fit(labels, self.digits, self.reach)
            if instances is not None and self.space.instance:
                instances = self.space.instance.fit(instances, self.digits, self.reach)
        if not self._is_new((instances is None or instances.tobytes(), labels.tobytes())):
            return None
        return Candidate(self.rules, (instances, labels), pattern=pattern)

    @cached_property
    def _openings(self) -> Iterable[Script]:
        """The classic attacks that have not been played yet."""
        return iter(self.tactics.openings())

    def _game(
        self, donors: Sequence["Pool"], foreign: float
    ) -> tuple[Rounds, Pattern | None] | None:
        rng = self.rng
        donor = rng.choice(donors) if donors and rng.random() < foreign else self
        if self.space.label is not None and rng.random() < 0.6:
            parent = donor.pick(rng.choice((_is_stationary, lambda each: each.pattern)))
            if parent is None or parent.pattern is None or (donor is self and rng.random() < 0.25):
                pattern = self.patterns.fresh()
            elif donor is not self:
                pattern = self.patterns.stretched(parent.pattern)
            elif rng.random() < 0.15 and (old := self.pick(lambda e: e.pattern)) and old.pattern:
                pattern = self.patterns.onward(parent.pattern, old.pattern)
            else:
                pattern = self.patterns.child(parent.pattern)
            return self.patterns.written(pattern), pattern
        parent, other = donor.pick(), donor.pick()
        if not (parent and parent.game and other and other.game):
            return None
        if donor is self:
            return self.editor.child(parent.game, other.game), None
        if self.space.label is None and donor.rules.size != self.rules.size:
            return None
        return self.editor.resized(parent.game, donor.rules.size), None

    def _is_new(self, key: object) -> bool:
        known = len(self.seen)
        self.seen.add(hash(key))
        return len(self.seen) > known


def _is_script(candidate: Candidate) -> bool:
    return candidate.script is not None


def _is_stationary(candidate: Candidate) -> bool:
    """Say whether a pattern has one stage. Such a pattern has few numbers, and is quick to tune."""
    return candidate.pattern is not None and len(candidate.pattern.stages) == 1


def _varied(ranked: list[Candidate], goal: Callable[[Candidate], float]) -> list[Candidate]:
    """Keep the best of each kind, but few whose checked figures are alike.

    Many true theorems are tight in a trivial game, whose variations would crowd out all else.
    """
    kept = []
    counts: Counter[object] = Counter()
    for each in ranked:
        kind = each.script is None, each.pattern is None, _is_stationary(each)
        checked = each.standing.checked
        level = kind, round(2 * log2(abs(checked) + 0.01)), checked > 0
        twin = kind, round(checked, 6), round(each.standing.bound, 6)
        room = counts[kind] < KEPT and counts[level] < KEPT // 2 and not counts[twin]
        if room and goal(each) > -np.inf:
            kept.append(each)
            counts.update((kind, level, twin))
    return kept
