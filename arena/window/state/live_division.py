"""One division of a tournament, readable while its matches are being played."""

from concurrent.futures import Future, wait

from arena.results.leaderboard import rank_division
from arena.results.records import Division, MatchRecord, Played, Results
from arena.search.exploit import Exploiter
from arena.tournament.plan import DivisionPlan, Pairing, Plan
from arena.tournament.run import Running, run
from arena.window.state.jobs import in_background

STOPPING_TIME = 0.3


class Stopped(Exception):
    """Nobody is watching any more."""


class LiveDivision:
    def __init__(self, plan: DivisionPlan) -> None:
        self.plan = plan
        self.pairings = {(p.learner_name, p.adversary_name): p for p in plan.pairings}
        self.learners = list(dict.fromkeys(learner for learner, _ in self.pairings))
        self.adversaries = list(dict.fromkeys(adversary for _, adversary in self.pairings))
        self._records: list[MatchRecord] = []
        self._ranked = rank_division(plan.heading, [])
        self._job: Future[Results] | None = None
        self._stopped = False

    def start(self) -> None:
        """The exploiter's searches take most of the time, so the rest of the grid comes first."""
        order = sorted(self.plan.pairings, key=lambda p: isinstance(p.adversary, Exploiter))
        plan = Plan([DivisionPlan(self.plan.heading, order)])
        self._job = self._job or in_background(lambda: run(plan, Running(), progress=self._hear))

    def stop(self) -> None:
        self._stopped = True
        if self._job:
            wait([self._job], STOPPING_TIME)

    @property
    def problem(self) -> str:
        return str(self._job.exception() or "") if self._job and self._job.done() else ""

    def standings(self) -> Division:
        """The ranking on the matches that have finished."""
        if len(self._records) != len(self._ranked.matches):
            self._ranked = rank_division(self.plan.heading, self._records[:])
        return self._ranked

    def _hear(self, pairing: Pairing, played: Played) -> None:
        if self._stopped:
            raise Stopped
        self._records.append(played.record)
