"""Plays a match, which is all the games of one pairing, a batch at a time."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arena.referee.anytime import AnytimeCheck, Breach
from arena.referee.curves import Curves, CurveSums, spread_marks
from arena.referee.factories import MOST_LANES, Batch, LocalFactory, PlayerFactory, split
from arena.referee.log import HeldRounds, Sink, WeightLog, logging_rounds
from arena.referee.referee import FAILURES, Referee
from arena.referee.replays import Recorder, Replay
from arena.referee.scoring import Moves, Score
from arena.rules.arrays import Array, Floats, exceeds
from arena.rules.guarantee import Guarantee
from arena.rules.players import LaneLearner
from arena.rules.registry import GAMES
from arena.rules.traits import Traits
from arena.rules.values import Rules, Sees

MOST_LEARNER_CELLS = 1 << 24
"""The most numbers that a learner may hold for one batch, which take 134 MB."""


@dataclass(frozen=True)
class KeepOptions:
    """Says what to keep of a match besides its totals."""

    detail: bool = False
    """Keep curves of up to 1,000 points and each expert's loss, and not just 50 coarse points."""
    replays: bool = False
    """Keep the moves of the first game and of the worst."""
    rounds: bool | Sink = False
    """Keep every round of every game in the `Log`, or hand them to a sink after each batch."""
    weights: bool = False
    """Keep the learner's weights through the first game."""


@dataclass(frozen=True, eq=False)
class Totals:
    """The totals of some games so far. Each array has an entry for each game."""

    rounds: Floats
    loss: Floats
    expected_loss: Floats
    overruled: Floats
    best_loss: Floats | None
    arm_losses: Floats | None
    """Each arm's total loss `[game, arm]`, if the game has a pseudo-regret."""
    pseudo_regret: Floats | None
    """The regret by the true means, if the adversary told them."""
    figures: dict[str, Floats]
    """The game's own extra figures."""
    guarantee: Guarantee | None
    traits: Traits
    loss_range: tuple[float, float] | None
    oblivious: bool
    """True if the labels are known not to depend on the learner's play."""
    rounding: Floats
    """The rounding error that each game's figures may carry."""
    breach: Breach | None = None
    """For an anytime bound, the earliest round in which it was broken."""

    @classmethod
    def of(cls, referee: Referee) -> "Totals":
        """Return the totals of the referee's batch after its latest round."""

        def last(series: Floats | None) -> Any:
            return None if series is None else series[-1].copy()

        score, game, rounds = referee.score(), referee.game, int(referee.score().rounds[-1])
        return cls(
            rounds=np.full(game.lanes, float(rounds)),
            loss=last(score.loss),
            expected_loss=last(score.expected_loss),
            overruled=game.overruled.copy(),
            best_loss=last(score.best_loss),
            arm_losses=last(score.comparator_losses) if game.has_pseudo_regret else None,
            pseudo_regret=last(score.pseudo_regret),
            figures=game.figures(rounds, last(score.loss), last(score.best_loss)),
            guarantee=referee.guarantee(),
            traits=game.traits(game.rules),
            loss_range=game.loss_range(game.rules),
            oblivious=referee.sees == "nothing" or referee.adversary.iid,
            rounding=referee.scorer.rounding(),
        )

    def measured(self, sees: Sees) -> dict[str, Floats]:
        """Return each figure of a match's record, game by game."""
        counted = self.loss if sees == "draw" else self.expected_loss
        figures = {
            "loss": self.loss,
            "expected_loss": self.expected_loss,
            "overruled": self.overruled,
        }
        if self.traits.counts_mistakes:
            figures["mistakes"] = self.loss
        if (best := self.best_loss) is not None:
            figures["best_loss"] = best
            figures["sampled_regret"] = self.loss - best
            figures["expected_regret"] = self.expected_loss - best
            figures["regret"] = counted - best
        if self.pseudo_regret is not None:
            figures["pseudo_regret"] = self.pseudo_regret
        elif (arms := self.arm_losses) is not None:
            # A table fixed beforehand may be conditioned on, so each game has its own best arm.
            best_arm = arms.min(axis=1) if self.oblivious else _pooled(arms)
            figures["pseudo_regret"] = counted - best_arm
        return figures

    def claim(self) -> Guarantee | None:
        """Return the guarantee as it is checked, which may allow for the luck of the best arm."""
        claim, arms = self.guarantee, self.arm_losses
        if claim is None or claim.on != "pseudo_regret" or arms is None:
            return claim
        if self.pseudo_regret is not None or not claim.needs_iid or np.any(claim.void):
            return claim
        # Without the true means the best arm is taken in hindsight, where luck adds this much.
        return replace(claim, bound=claim.bound + np.sqrt(self.rounds * np.log(arms.shape[1]) / 2))

    def add_to(self, check: AnytimeCheck, sees: Sees) -> None:
        """Hand the latest round to the check, if the learner claims its bound for every round."""
        claim = self.claim()
        if claim and claim.anytime and (checked := self.measured(sees).get(claim.on)) is not None:
            check.add(int(self.rounds[0]), claim, checked, self.rounding)

    @classmethod
    def joined(cls, parts: list["Totals"]) -> "Totals":
        """Join the totals of several batches. A guarantee survives only if all of them make it."""
        first = parts[0]
        arrays = {
            name: _joined([vars(part)[name] for part in parts])
            for name, value in vars(first).items()
            if isinstance(value, np.ndarray)
        }
        figures = {name: _joined([p.figures.get(name) for p in parts]) for name in first.figures}
        claims = [part.guarantee for part in parts if part.guarantee]
        claim = None
        if len(claims) == len(parts) and len({claim.on for claim in claims}) == 1:
            bound, void = _joined([c.bound for c in claims]), _joined([c.void for c in claims])
            with_reason = next((claim for claim in claims if np.any(claim.void)), claims[0])
            claim = replace(with_reason, bound=bound, void=void)
        return replace(
            first,
            **arrays,
            figures={name: values for name, values in figures.items() if values is not None},
            guarantee=claim,
            oblivious=all(part.oblivious for part in parts),
        )


def _pooled(arms: Floats) -> Floats:
    """Return each game's loss for the arm that did best in the other half of the games.

    Choosing the arm on other games keeps a game's own luck out of its comparator.
    """
    losses = arms.min(axis=1)
    if len(arms) > 1:
        for half in (0, 1):
            losses[half::2] = arms[half::2, arms[1 - half :: 2].mean(axis=0).argmin()]
    return np.asarray(losses)


def _joined(parts: list[Any]) -> Any:
    """Concatenate the batches' arrays, or return None if any batch lacks its own."""
    return None if any(part is None for part in parts) else np.concatenate(parts)


@dataclass(frozen=True, eq=False)
class Log:
    """The details of a match that its caller asked to study. They are never stored."""

    totals: Totals
    names: tuple[str, ...] | None
    rounds: Array | None
    """A record for each game and round."""
    weights: WeightLog | None


@dataclass(frozen=True, eq=False)
class Outcome:
    """Everything that playing a match produces."""

    totals: Totals
    curves: Curves
    replays: tuple[Replay, ...]
    log: Log | None = None


def play_games(
    learner: PlayerFactory,
    adversary: PlayerFactory,
    rules: Rules,
    repeat: int,
    seed: int,
    keep: KeepOptions,
) -> Outcome:
    """Play a match and return its outcome, or raise `Forfeit`.

    Args:
        learner: Makes the learner for each batch.
        adversary: Makes the adversary for each batch, and decides what the batches are.
        rules: The rules of the match.
        repeat: The number of games.
        seed: The seed that all the random numbers are derived from.
        keep: What to keep besides the totals.
    """
    batches = [
        part
        for batch in adversary.batches(rules, repeat)
        for part in split(batch.rules, batch.lanes, batch.first, most_lanes(learner, batch.rules))
    ]
    longest = max((batch.rules for batch in batches), key=lambda rules: rules.rounds)
    # Each point costs a pass over all the games, so a very large match gets fewer.
    affordable = max(50, 300_000 // sum(batch.lanes for batch in batches))
    points = min(1_000 if keep.detail else 50, affordable, GAMES[rules.game].curve_points(longest))
    sums = CurveSums(spread_marks(longest.rounds, points), keep.detail)
    parts: list[Totals] = []
    replays: list[Replay] = []
    worst: tuple[float, Batch, int, Recorder] | None = None
    held = HeldRounds(sum(batch.lanes * batch.rules.rounds for batch in batches))
    sink = held if keep.rounds is True else (keep.rounds or None)
    weights = WeightLog() if keep.weights else None
    # A replay holds ordinary arrays, which a very wide sparse round does not fit into.
    with_replays = keep.replays and rules.size <= GAMES[rules.game].max_size

    for batch in batches:
        recorder = Recorder(batch.rules)

        def watch(block: Moves, score: Score, recorder: Recorder = recorder) -> None:
            sums.add(score, recorder.rules.rounds)
            if with_replays:
                recorder.add(block)

        referee = Referee(learner, adversary, batch, seed, sums.marks, watch)
        with logging_rounds(referee, batch, sink):
            if weights is not None and not parts:
                weights.follow(referee)
            score = referee.play()
        parts.append(Totals.of(referee))
        if with_replays:
            replays = replays or [recorder.replay(0, batch.first)]
            harm = (score.loss if score.regret is None else score.regret)[-1]
            scale = min(1.0, float(np.abs(score.loss[-1]).max()))
            lane = int(np.argmin(exceeds(harm.max(), harm, scale)))  # the first of the worst
            if worst is None or exceeds(harm[lane], worst[0], scale):
                worst = harm[lane], batch, lane, recorder

    if worst:
        _, batch, lane, recorder = worst
        if batch.first + lane != replays[0].number:
            replays.append(_replay(learner, adversary, seed, batch, lane, recorder))
    totals = Totals.joined(parts)
    if totals.guarantee and totals.guarantee.anytime:
        totals = replace(totals, breach=_earliest_breach(learner, adversary, batches, seed))
    curves = sums.curves(len(totals.loss), np.float64 if keep.detail else np.float32, rules.names)
    log = Log(totals, rules.names, held.records, weights) if keep.detail or keep.rounds else None
    return Outcome(totals, curves, tuple(replays), log)


def most_lanes(learner: PlayerFactory, rules: Rules) -> int:
    """Return how many games a learner in this process can play at once, by its footprint."""
    if not (isinstance(learner, LocalFactory) and "footprint" in learner.origin.methods):
        return MOST_LANES
    try:
        player = learner.make()
        needed = int(player.footprint(rules)) if isinstance(player, LaneLearner) else 0
    except FAILURES as error:
        raise replace(learner.origin.blame(error, "footprint"), role="learner") from error
    return max(1, MOST_LEARNER_CELLS // max(needed, 1))


def _earliest_breach(
    learner: PlayerFactory, adversary: PlayerFactory, batches: list[Batch], seed: int
) -> Breach | None:
    """Play the same games again, and ask for the guarantee after every round.

    Only the last claim tells that a bound is anytime. Asking sooner in the match itself would
    slow every learner, and break those whose `guarantee` expects a finished game.
    """
    check = AnytimeCheck(max(batch.rules.rounds for batch in batches))
    learner.restart_clock()
    adversary.restart_clock()
    for batch in batches:
        referee = Referee(learner, adversary, batch, seed)
        for number in range(1, batch.rules.rounds + 1):
            referee.play_until(number)
            Totals.of(referee).add_to(check, batch.rules.sees)
        referee.play()
    return check.breach()


def _replay(
    learner: PlayerFactory,
    adversary: PlayerFactory,
    seed: int,
    batch: Batch,
    lane: int,
    recorder: Recorder,
) -> Replay:
    """Return one lane's replay, and play its batch again if the recorder did not keep it."""
    if not recorder.holds(lane):
        # Holding every lane's moves would have taken too much memory; the seed brings them back.
        recorder = Recorder(batch.rules, lane)
        learner.restart_clock()
        adversary.restart_clock()
        Referee(learner, adversary, batch, seed, None, lambda block, _: recorder.add(block)).play()
    return recorder.replay(lane, batch.first + lane)
