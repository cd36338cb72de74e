"""Lists the matches of a run, and puts the finished ones together as its results."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from arena.results import lecture
from arena.results.leaderboard import rank_division
from arena.results.records import Heading, MatchRecord, PlayedMatch, Results
from arena.results.sweeps import SweepLayout
from arena.rules.errors import Role

ROLES: tuple[Role, Role] = ("learner", "adversary")


class ScheduledMatch(Struct, frozen=True, array_like=True):
    """One match of a run: the key that it is stored under, and the names in this run's tables."""

    key: str
    learner: str
    adversary: str
    rounds: int | float
    repeat: int
    seed: int

    def blank(self, heading: Heading) -> MatchRecord:
        """Return a record that names this match, and has no figures yet."""
        return MatchRecord(
            learner=self.learner,
            adversary=self.adversary,
            game=heading.game,
            sees=heading.sees,
            rounds=self.rounds,
            repeat=self.repeat,
            seed=self.seed,
        )


class Schedule(Struct, frozen=True):
    """Every match of a run, division by division. A results file stores one for each run."""

    divisions: list[tuple[Heading, list[ScheduledMatch]]]
    title: str = ""
    command: str = ""
    sweep: SweepLayout | None = None


def settle(
    schedule: Schedule, find: Callable[[str], PlayedMatch | None]
) -> list[list[PlayedMatch | None]]:
    """Return the outcome of each scheduled match, or None if it is still to be played.

    A player that times out forfeits its later matches. That is decided here, in the schedule's
    order, so that it does not depend on which matches happened to be under way at the time.

    Args:
        schedule: The run's matches.
        find: Returns the finished match that has a key, or None.
    """
    timed_out: dict[tuple[Role, str], PlayedMatch] = {}

    def outcome(heading: Heading, slot: ScheduledMatch) -> PlayedMatch | None:
        for role in ROLES:
            if (player := (role, getattr(slot, role))) in timed_out:
                first = timed_out[player]
                error = f"{first.record.error} (in an earlier match, so this one was not played)"
                record = replace(slot.blank(heading), status="timeout", at_fault=role, error=error)
                return PlayedMatch(record, failure=first.failure, traits=heading.traits)
        if (played := find(slot.key)) is None:
            return None
        record = replace(played.record, learner=slot.learner, adversary=slot.adversary)
        if record.status == "timeout" and record.at_fault:
            timed_out[record.at_fault, getattr(slot, record.at_fault)] = played
        return replace(played, record=record, traits=heading.traits)

    return [[outcome(heading, slot) for slot in slots] for heading, slots in schedule.divisions]


def assemble(schedule: Schedule, find: Callable[[str], PlayedMatch | None]) -> Results:
    """Rank the matches of a schedule that have been played. `find` is as in `settle`."""
    settled = settle(schedule, find)
    played = [[match for match in matches if match] for matches in settled]
    # A lecture's report must credit the student who led the act on the projector.
    is_lecture = schedule.title == lecture.TITLE
    divisions = [
        rank_division(heading, [match.record for match in matches], as_adversaries=is_lecture)
        for (heading, _), matches in zip(schedule.divisions, played, strict=True)
    ]
    unplayed = sum(map(len, settled)) - sum(map(len, played))
    return Results(divisions, played, schedule.title, schedule.command, unplayed, schedule.sweep)
