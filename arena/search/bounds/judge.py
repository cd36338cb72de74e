"""Plays candidate games against a learner, and measures how near each comes to its bound."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from arena.referee.factories import Batch, LocalFactory, PlayerFactory
from arena.referee.match import Totals
from arena.referee.recording import Recording
from arena.referee.scoring import Moves
from arena.rules.arrays import Array, Floats
from arena.rules.errors import IllegalMove
from arena.rules.guarantee import DRAW_VISIBLE, Guarantee, breaks, is_on_expectation
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.bounds.patterns import Pattern
from arena.search.generic_tactics import tactics_of
from arena.search.player import ScriptFactory
from arena.search.recorded import Recorded
from arena.search.tactics import Script, Tactics
from arena.search.trials import Rounds, Trials

ROUND_WORK, GAME_WORK = 14, 25
"""What a batch costs for each round, and a game for being made and judged, in rounds of a game."""
NOISY_COPIES = 8
"""How many games a candidate plays to estimate an average that varies."""
STANDARD_ERRORS = 4.5
"""How far above its bound an average must be. Thousands are tested, so two would not do."""
OFTEN = 0.05
"""The share of its games in which a candidate must break a bound, if the games differ by chance."""
CHECKED, VOID = 0, 4
"""Two of the figures of a game, which are: checked, bound, base, rounding and void."""


class Standing(NamedTuple):
    """How one candidate did. In a void game, the ratios and `excess` are minus infinity."""

    checked: float
    bound: float
    ratio: float
    """The checked figure over the bound, or minus infinity if the bound is not above zero."""
    nearness: float
    """The same ratio, after taking the comparator's loss from both sides of a bound on the loss."""
    excess: float
    broken: bool


UNPLAYED = Standing(0, 0, -np.inf, -np.inf, -np.inf, broken=False)


@dataclass(frozen=True, eq=False)
class Candidate:
    """An adversary: a script, or else a game that is written out, perhaps from a pattern."""

    rules: Rules
    game: Rounds | None = None
    """The rounds that it plays. For a script, these are known once it has played."""
    script: Script | None = None
    terms: Mapping[str, float] = field(default_factory=dict)
    pattern: Pattern | None = None
    standing: Standing = UNPLAYED

    def as_script(self) -> tuple[Script, Tactics]:
        """Return the script that plays this candidate in a match, with its tactics."""
        tactics = tactics_of(self.rules, self.terms).widened()
        if self.script is not None:
            return self.script, tactics
        assert self.game is not None
        return tactics.script(Recorded.of(*self.game)), tactics


class Judge:
    """Plays batches of candidates, and counts their work, so that the seed decides the search."""

    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.work = 0
        self.games = self.void_games = 0
        self.claim: Guarantee | None = None
        """The learner's latest claim, which tells what kind of bound it makes."""
        self.void_because = ""
        self.varies = False
        """Whether one candidate has ever had different figures in different games."""

    @property
    def copies(self) -> int:
        """The number of games that each candidate plays."""
        if self.claim and self.claim.on_average:
            return NOISY_COPIES if self.varies else 2
        return 1

    def play(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Return the candidates with their standings, or none if the learner claims nothing.

        The candidates share their rules and terms, and either all or none of them are scripts.
        """
        copies = self.copies
        figures, played = self._figures(candidates, copies)
        if figures is None:
            return []
        if self.copies > copies:  # The batch has shown that one or two games cannot judge.
            return self.play(candidates[: max(1, len(candidates) * copies // self.copies)])
        instances, labels = played

        def game(lane: int) -> Rounds:
            return None if instances is None else instances[:, lane].copy(), labels[:, lane].copy()

        rows = zip(candidates, _standings(figures, errors=1), strict=True)
        return [
            replace(candidate, game=game(number * copies), standing=standing)
            for number, (candidate, standing) in enumerate(rows)
        ]

    def confirmed(self, candidate: Candidate) -> Candidate:
        """Return the candidate as fresh games judge it, which removes the luck of being chosen."""
        averaged = bool(self.claim and self.claim.on_average)
        figures = None if averaged and self.varies else self._figures([candidate], 3)[0]
        if figures is None or np.ptp(figures, axis=2).max() > 1e-9 * np.abs(figures).max():
            figures, _ = self._figures([candidate], min(max(self.trials.repeat, 30), 200))
        if figures is None:
            return replace(candidate, standing=UNPLAYED)
        if averaged:
            [mean], [sure] = (_standings(figures, errors) for errors in (0, STANDARD_ERRORS))
            return replace(candidate, standing=mean._replace(broken=sure.broken))
        games = _standings(figures.swapaxes(1, 2), errors=0)
        often = sum(game.broken for game in games) >= OFTEN * len(games)
        worst = max(games, key=lambda game: game.excess)
        return replace(candidate, standing=worst._replace(broken=often))

    def _figures(
        self, candidates: Sequence[Candidate], copies: int
    ) -> tuple[Floats | None, Rounds]:
        """Play, and return the figures `[kind, candidate, copy]` and the rounds `[round, lane]`."""
        rules, lanes = candidates[0].rules, len(candidates) * copies
        self.work += rules.rounds * (lanes + ROUND_WORK) + GAME_WORK * lanes
        instances: list[Array] = []
        labels: list[Array] = []

        def watch(block: Moves, _: object) -> None:
            labels.append(block.label.copy())
            if block.instance is not None:
                instances.append(block.instance.copy())

        worst = None
        adversary = _factory(candidates, copies)
        with self.trials.refereeing(rules, Batch(rules, lanes), adversary, watch) as referee:
            for number in self._checkpoints(rules.rounds):
                self.work += GAME_WORK // 5 * lanes
                referee.play_until(number)
                worst = _worse(worst, self._measured(Totals.of(referee), rules, copies))
            referee.play()
            worst = _worse(worst, self._measured(Totals.of(referee), rules, copies))
        if worst is not None:
            self.games += lanes
            self.void_games += int(worst[VOID].sum())
        return worst, (np.concatenate(instances) if instances else None, np.concatenate(labels))

    def _checkpoints(self, rounds: int) -> list[int]:
        """Choose the earlier rounds after which an anytime bound is measured too."""
        if not (self.claim and self.claim.anytime):
            return []
        return sorted({int(1.5**power) for power in range(40) if 1.5**power < rounds})

    def _measured(self, totals: Totals, rules: Rules, copies: int) -> Floats | None:
        """Return the five figures of each game so far, or None if the learner claims nothing."""
        claim = totals.claim()
        if claim is None:
            return None
        self.claim, lanes = claim, len(totals.loss)
        checked = totals.measured(rules.sees).get(claim.on)
        if checked is None:
            return None
        if claim.on == "pseudo_regret" and totals.pseudo_regret is None and not totals.oblivious:
            # Against an adaptive adversary, the best arm is chosen over one candidate's games.
            own = (_some(totals, slice(first, first + copies)) for first in range(0, lanes, copies))
            checked = np.concatenate([part.measured(rules.sees)[claim.on] for part in own])
        void = np.asarray(claim.void)
        if rules.sees == "draw" and totals.traits.randomized and is_on_expectation(claim):
            void, self.void_because = np.ones(lanes, dtype=bool), DRAW_VISIBLE
        elif void.any():
            self.void_because = claim.void_because
        on_loss = totals.best_loss is not None and not claim.on.endswith("regret")
        base = totals.best_loss if on_loss else np.zeros(lanes)
        columns = [checked, claim.bound, base, totals.rounding, void]
        figures = np.array(columns, dtype=float).reshape(len(columns), -1, copies)
        self.varies |= bool((np.ptp(figures[CHECKED], axis=1) > 1e-9).any())
        return figures


def _standings(figures: Floats, errors: float) -> list[Standing]:
    """Judge each candidate by the mean of its games, less so many standard errors."""
    checked, bound, base, rounding, void = figures.mean(axis=2)
    if (copies := figures.shape[2]) > 1:
        checked = checked - errors * figures[CHECKED].std(axis=1, ddof=1) / sqrt(copies)
    # A learner's own guards against dividing by zero are no reason to refute its theorem.
    slack = rounding + 1e-9 + 1e-7 * np.abs(bound)

    def over(top: Floats, bottom: Floats) -> Floats:
        valid = (bottom > 1_000 * slack) & (void == 0)
        return np.asarray(np.divide(top, bottom, out=np.full(len(top), -np.inf), where=valid))

    columns = (
        *(checked, bound, over(checked, bound), over(checked - base, bound - base)),
        np.where(void > 0, -np.inf, checked - bound),
        breaks(checked, bound, slack) & (void == 0),
    )
    return [Standing(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def _worse(earlier: Floats | None, later: Floats | None) -> Floats | None:
    """Keep, for each candidate, the round in which it came nearer to the bound."""
    if earlier is None or later is None:
        return later if earlier is None else earlier
    before, after = ([(s.broken, s.nearness) for s in _standings(f, 1)] for f in (earlier, later))
    kept = np.array([old > new for old, new in zip(before, after, strict=True)])
    return np.where(kept[:, None], earlier, later)


def _some(totals: Totals, games: slice) -> Totals:
    arrays: dict[str, Any] = {
        name: a[games] for name, a in vars(totals).items() if isinstance(a, np.ndarray)
    }
    return replace(totals, **arrays)


def _factory(candidates: Sequence[Candidate], copies: int) -> PlayerFactory:
    if scripts := [each.script for each in candidates if each.script is not None]:
        return ScriptFactory(candidates[0].as_script()[1], scripts)
    games = [each.game for each in candidates if each.game is not None for _ in range(copies)]
    instances = [x for x, _ in games if x is not None]
    rows = np.stack(instances, axis=1) if instances else None
    labels = np.stack([y for _, y in games], axis=1)
    return LocalFactory(ScriptFactory.name, lambda: Recording(rows, labels))


def legal(game: Rounds, rules: Rules) -> Rounds | None:
    """Return the rounds as the referee would take them, or None if it would refuse one."""
    instances, labels = game
    wide = GAMES[rules.game](rules, len(labels))
    try:
        instances = wide.check_instance(instances)
        wide.x(instances)
        return instances, wide.check_label(labels)
    except IllegalMove:
        return None
