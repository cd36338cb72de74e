"""Runs a plan: skips what the results file has, plays the rest, and saves each match at once."""

import os
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import cache
from hashlib import sha256

from msgspec.structs import replace

from arena.players.fingerprints import class_hash, source_hash
from arena.players.spec import PlayerSpec
from arena.referee.match import KeepOptions
from arena.results.records import PlayedMatch, Results
from arena.results.schedule import ROLES, Schedule, ScheduledMatch, assemble, settle
from arena.results.store import Store
from arena.rules.errors import UsageError
from arena.rules.options import whole_number
from arena.rules.packing import pack
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.tournament.plan import Pairing, Plan
from arena.tournament.play import play_pairing
from arena.tournament.threads import one_blas_thread
from arena.tournament.workers import first_finished, workers

MOST_JOBS = 512
MOST_WORKER_DEATHS = 3
"""The run gives up when workers have died more than this many times in a row."""
SCORING = ("arena.referee.match", "arena.results.summary")
"""These modules, with all that they import, are the code that decides every match's figures."""

Progress = Callable[[Pairing, PlayedMatch], None]


@dataclass(frozen=True)
class RunOptions:
    """Where a plan is played and saved. None of these options changes a result."""

    jobs: int | None = None
    out: str | os.PathLike[str] | None = None
    scheduler: str | None = None
    retry_forfeits: bool = False
    """If true, a stored match that somebody forfeited is played again."""

    def __post_init__(self) -> None:
        if self.jobs is not None:
            whole_number("jobs", self.jobs, 1, MOST_JOBS)
        if not isinstance(self.out, str | os.PathLike | None):
            raise UsageError(f"--out is a file's path, not {self.out!r}")


def run(
    plan: Plan,
    running: RunOptions = RunOptions(),
    keep: KeepOptions = KeepOptions(),  # noqa: B008
    progress: Progress = lambda pairing, played: None,
) -> Results:
    """Play every match of a plan that the results file does not have yet, and rank the players.

    Args:
        plan: The matches.
        running: The workers, and the results file.
        keep: What to keep of each match. Replays go to the results file in any case.
        progress: Is called for each match that has finished or was found in the file.
    """
    schedule = _schedule(plan, keep, stored=running.out is not None)
    keys = [slot.key for _, slots in schedule.divisions for slot in slots]
    pairings = dict(zip(keys, plan.pairings, strict=True))
    done: dict[str, PlayedMatch] = {}
    with ExitStack() as stack:
        store = None
        if running.out is not None:
            store = stack.enter_context(Store(running.out))
            store.begin(schedule)
            for key, pairing in pairings.items():
                # The file does not hold every round, so a match is played again for those.
                played = None if keep.rounds or keep.weights else store.find(key, keep.replays)
                if played and not (running.retry_forfeits and played.record.at_fault):
                    done[key] = played
                    progress(pairing, played)
        recording = changed(keep, replays=keep.replays or store is not None)
        # One pass nearly always does. A match that was skipped for a timeout is needed after all
        # if the match that timed out is itself forfeited by the other side.
        while missing := _missing(schedule, keys, done):
            unplayed = {key: pairings[key] for key in missing}
            for key, played in stack.enter_context(closing(_play(unplayed, running, recording))):
                if store:
                    store.save(key, played)
                done[key] = played if keep.replays else replace(played, replays=())
                progress(pairings[key], played)
    return assemble(schedule, done.get)


def _missing(schedule: Schedule, keys: list[str], done: dict[str, PlayedMatch]) -> list[str]:
    """Return the keys of the matches that still have to be played."""
    settled = (played for division in settle(schedule, done.get) for played in division)
    return [key for key, played in zip(keys, settled, strict=True) if played is None]


def _play(
    unplayed: dict[str, Pairing], running: RunOptions, keep: KeepOptions
) -> Generator[tuple[str, PlayedMatch], None, None]:
    """Yield matches as they finish, and skip the waiting ones of a player that has timed out."""
    waiting = deque(unplayed)
    timed_out: set[tuple[str, str]] = set()
    deaths = 0

    def players(key: str) -> dict[str, tuple[str, str]]:
        return {role: (role, getattr(unplayed[key], f"{role}_name")) for role in ROLES}

    while waiting:
        under_way: dict[Future[PlayedMatch], str] = {}
        try:
            with workers(running.jobs, running.scheduler, len(unplayed)) as (executor, supply):
                while waiting or under_way:
                    # After a worker's death, play one match at a time to find the one that kills.
                    while waiting and len(under_way) < (1 if deaths else supply):
                        key = waiting[0]
                        if timed_out.isdisjoint(players(key).values()):
                            under_way[executor.submit(_task, unplayed[key], keep)] = key
                        waiting.popleft()
                    for future in first_finished(executor, under_way):
                        played = future.result()
                        deaths = 0
                        key = under_way.pop(future)
                        if played.record.status == "timeout" and played.record.at_fault:
                            timed_out.add(players(key)[played.record.at_fault])
                        yield key, played
        except (BrokenExecutor, CancelledError) as error:
            waiting.extendleft(reversed(under_way.values()))
            deaths += 1
            if deaths > MOST_WORKER_DEATHS:
                match = unplayed[waiting[0]]
                raise UsageError(
                    f"workers keep dying on {match.learner_name} against {match.adversary_name}; "
                    "--jobs 1 plays it in this process, where the cause will show"
                ) from error


def _task(pairing: Pairing, keep: KeepOptions) -> PlayedMatch:
    with one_blas_thread():
        return play_pairing(pairing, keep)


def _schedule(plan: Plan, keep: KeepOptions, stored: bool) -> Schedule:
    """List the plan's matches. If they are `stored`, each key hashes all that decides
    the result.
    """

    @cache
    def digest(part: PlayerSpec | Rules) -> str:
        if isinstance(part, Rules):
            code = source_hash(*SCORING) + class_hash(GAMES[part.game])
            return sha256(pack(part) + code).hexdigest()
        return repr((part.name, part.fingerprint))

    def slot(p: Pairing) -> ScheduledMatch:
        key = str(id(p))
        if stored:
            parts = [digest(p.learner), digest(p.adversary), digest(p.rules)]
            settings = (*parts, p.repeat, p.seed, p.limits, keep.detail)
            key = sha256(ascii(settings).encode()).hexdigest()[:32]
        return ScheduledMatch(
            key, p.learner_name, p.adversary_name, p.rules.rounds, p.repeat, p.seed
        )

    divisions = [(d.heading, [slot(pairing) for pairing in d.pairings]) for d in plan.divisions]
    return Schedule(divisions, plan.title, plan.command, sweep=plan.sweep)
