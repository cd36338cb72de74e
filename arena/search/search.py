"""Finds a learner's worst case: exactly where the game can, and otherwise by evolving scripts.

Short games are cheap, so the search starts there, and stretches its best scripts to each longer
length in turn.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from random import Random
from statistics import fmean

from arena.players.classes import ClassSpec
from arena.players.spec import PlayerSpec
from arena.referee.seeds import derive
from arena.rules.errors import Forfeit
from arena.rules.values import Rules
from arena.search.evolution import Population, ScoredScript
from arena.search.generic_tactics import tactics_of
from arena.search.mutation import delayed, stretches
from arena.search.recorded import Recorded
from arena.search.tactics import Script, Tactics
from arena.search.trials import Trials

SHORTEST, LONGEST = 100, 20_000
"""The lengths of the games that are searched, unless the match's own are shorter."""
LEAST_OPENINGS = 12
"""The search plays at least this many of a game's openings at every length."""


@dataclass(frozen=True)
class Effort:
    """The search's work in games of 500 rounds: `generations` batches of `lanes` scripts.

    Work is counted and not timed, so that the seed alone decides the result.
    """

    generations: int
    lanes: int

    def at(self, tactics: Tactics, last: bool, slowness: float) -> "Effort":
        """Scale the effort down for longer games, larger games and slower learners.

        `last` says that this is the match's own length, which gets more generations if it is short.
        """
        shortness = min(500 / tactics.rules.rounds, 4)
        lanes = min(self.lanes * shortness**0.5, 2.5 * self.lanes, max(self.lanes, 256))
        lanes *= min(1, 64 / tactics.footprint()) ** 0.7 / slowness
        shortness = shortness if last else min(shortness, 1)
        return Effort(max(2, round(self.generations * shortness ** (1 / 3))), max(16, round(lanes)))


EFFORTS = {"quick": Effort(3, 48), "normal": Effort(12, 192), "deep": Effort(40, 384)}


@dataclass(frozen=True)
class WorstCase:
    """The script that forced the most, and what the search learned on the way."""

    script: Script
    exact: bool = False
    """True if no adversary can force more."""
    shorter: tuple[tuple[int, float], ...] = ()
    """What the search forced in shorter games, as pairs of rounds and figure."""
    randomized: bool = False
    """True if the learner was seen to use random numbers of its own."""
    hurried: bool = False
    """True if the learner was too slow for the whole search."""
    breaking: Script | None = None
    """A script that the search saw break the learner's bound."""


class Search:
    """One search against one learner, which raises `Forfeit` if the learner fails.

    Args:
        trials: Plays the games against the learner.
        effort: A key of `EFFORTS`.
        agreed: Limits that the adversary keeps to, such as a margin. See `Tactics.terms`.
    """

    def __init__(self, trials: Trials, effort: str, agreed: Mapping[str, float]) -> None:
        self.trials, self.effort, self.agreed = trials, EFFORTS[effort], agreed
        self.rng = Random(derive(trials.seed, "breeding"))

    def run(self, fixed: bool = False) -> WorstCase:
        """Return the worst case. With `fixed`, its script plays the same rounds in every game."""
        trials, rules = self.trials, self.trials.rules
        tactics = tactics_of(rules, self.agreed)
        trials.allow(0.5)
        if solved := tactics.solve(trials):
            return WorstCase(tactics.tidy(solved), exact=True, breaking=trials.breaking)
        found = (
            self._fixed(tactics)
            if fixed or rules.sees == "nothing"
            else self._search_each_length(rules)
        )
        script = tactics.tidy(found.script)
        return replace(
            found,
            script=script,
            randomized=trials.randomized,
            hurried=trials.hurried,
            breaking=trials.breaking,
        )

    def _fixed(self, tactics: Tactics) -> WorstCase:
        """Find the worst case among scripts that do not look at the learner's moves.

        A deterministic learner cannot hide its moves. So search with the moves in view, and then
        write down the rounds that were played.
        """
        trials = self.trials
        sighted, blind = (
            tactics_of(replace(tactics.rules, sees=sees), self.agreed)
            for sees in ("odds", "nothing")
        )
        trials.figures(sighted, [*islice(sighted.openings(), 1)] * 2)
        if not trials.randomized:
            found, searched = self._search_each_length(sighted.rules), sighted
        if trials.randomized:
            found, searched = self._search_each_length(blind.rules), blind
        steps = (step for phase in found.script for step in phase.steps)
        if searched.rules.sees == tactics.rules.sees or not any(s.tactic.reacts for s in steps):
            return found
        [game] = trials.games(searched, [found.script])
        return replace(found, script=blind.transcribe(*game) or blind.script(Recorded.of(*game)))

    def _search_each_length(self, rules: Rules, may_settle: bool = True) -> WorstCase:
        """Search at each length, starting from the openings and the best of the length before."""
        trials, lengths = self.trials, self._lengths(rules)
        finalists: list[Script] = []
        shorter = []
        settled, rng_at_start = False, self.rng.getstate()
        for number, rounds in enumerate(lengths, start=1):
            trials.allow(number / len(lengths))
            tactics = tactics_of(replace(rules, rounds=rounds), self.agreed)
            try:
                effort = self._effort(tactics)
                population = self._first_generation(tactics, effort, finalists)
                if may_settle and population.settle(self._games_at_full_length()):
                    settled = True
                elif settled:  # Evolution needs the finalists that the shorter games skipped.
                    self.rng.setstate(rng_at_start)
                    return self._search_each_length(rules, may_settle=False)
                else:
                    self._evolve(population, effort)
                winner = population.winner()
                finalists = [winner.script, *population.best(max(4, population.lanes // 12))]
                if rounds < rules.rounds:
                    shorter.append((rounds, self._mean_in_fresh_games(population, winner)))
            except Forfeit as forfeit:
                # A failure in a shorter game must not forfeit the match itself.
                if number == len(lengths) or forfeit.status == "timeout":
                    raise
        return WorstCase(finalists[0], shorter=tuple(shorter))

    def _lengths(self, rules: Rules) -> list[int]:
        """Return the lengths to search, each a quarter of the next, that the learner supports."""
        lengths = [rules.rounds]
        while lengths[0] >= 4 * SHORTEST:
            lengths.insert(0, lengths[0] // 4)
        learner, limits = self.trials.learner, self.trials.limits
        supported = [
            rounds
            for rounds in lengths[:-1]
            if rounds <= LONGEST and learner.supports(replace(rules, rounds=rounds), limits)
        ]
        return supported if supported and rules.rounds > LONGEST else [*supported, rules.rounds]

    def _effort(self, tactics: Tactics) -> Effort:
        last = tactics.rules.rounds == self.trials.rules.rounds
        return self.effort.at(tactics, last, _slowness(self.trials.learner))

    def _games_at_full_length(self) -> int:
        effort = self._effort(tactics_of(self.trials.rules, self.agreed))
        return effort.lanes * effort.generations

    def _first_generation(
        self, tactics: Tactics, effort: Effort, finalists: list[Script]
    ) -> Population:
        """Play the openings, and `finalists`, which are the best scripts of the length before."""
        rounds = tactics.rules.rounds
        population = Population(tactics, self.trials, effort.lanes, self.rng)
        openings = list(tactics.openings())
        stretched = [longer for script in finalists for longer in stretches(script, rounds)]
        stretched = list(dict.fromkeys(stretched))[: max(LEAST_OPENINGS, effort.lanes // 2)]
        openings = openings[: max(LEAST_OPENINGS, effort.lanes - len(stretched))]
        if rounds == self.trials.rules.rounds:
            openings += delayed(openings[:LEAST_OPENINGS], rounds)
        mixed = [script for pair in zip_longest(openings, stretched) for script in pair if script]
        population.enter(mixed or [population.mutator.fresh()])
        return population

    def _evolve(self, population: Population, effort: Effort) -> None:
        """Play the generations that follow the first."""
        tactics, generations = population.tactics, effort.generations - 1
        last = tactics.rules.rounds == self.trials.rules.rounds
        population.play([*tactics.suggest(self.trials, effort.lanes * effort.generations // 2)])
        if population.noise:
            if generations > 2:
                population.confirm()
                generations -= 2
            population.evolve(generations - 1)
            population.play_off()
        elif tactics.edits_games and last and generations > 1:
            population.evolve(generations * 2 // 3)
            population.polish(generations * 2 // 3)
        else:
            population.evolve(generations)

    def _mean_in_fresh_games(self, population: Population, winner: ScoredScript) -> float:
        """Return the winner's mean figure in games that played no part in choosing it."""
        if not population.noise:
            return winner.mean
        self.trials.played = 0
        return fmean(
            self.trials.figures(
                population.tactics, [winner.script] * max(12, population.lanes // 4)
            )
        )


def _slowness(learner: PlayerSpec) -> float:
    """Return how many times the usual a learner's rounds cost. Only a built-in may declare that."""
    if isinstance(learner, ClassSpec) and learner.built_in:
        return float(getattr(learner.strategy, "slowness", 1))
    return 1.0
