"""Plays one match while writing every round to a CSV file."""

import os
from dataclasses import replace

from arena.referee.match import KeepOptions
from arena.report.moves import NoMoves, writing_moves
from arena.results.records import PlayedMatch
from arena.tournament.plan import Plan
from arena.tournament.run import RunOptions, run


def run_to_file(
    plan: Plan, running: RunOptions, keep: KeepOptions, path: str | os.PathLike[str]
) -> PlayedMatch:
    """Play a match here, and write its rounds to a CSV file unless somebody forfeits."""
    with writing_moves(path, plan.pairings[0].rules.names) as sink:
        [[played]] = run(plan, replace(running, scheduler=None), replace(keep, rounds=sink)).played
        if played.record.status != "ok":
            raise NoMoves
    return played
