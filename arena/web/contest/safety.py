"""Refusing to run a class's code where the sandbox would not hold it."""

from pathlib import Path

from arena.players.plugins import plugin
from arena.rules.errors import UsageError
from arena.sandbox import guards
from arena.sandbox.limits import Limits
from arena.tournament.workers import Cluster, workers


def check_guards(limits: Limits, scheduler: str | None) -> str:
    """Refuse at the start what each match would refuse later. Returns a trusted class's gaps."""
    guards.require_guards(limits)
    if scheduler:
        with workers(None, scheduler, 1) as (executor, _):
            assert isinstance(executor, Cluster)
            executor.run_on_each(guards.require_guards, limits)
    return guards.gaps_here(limits)


def check_unreadable(file: Path, limits: Limits) -> None:
    """A plugin may read Python's own folders, so a real one tries to open this file."""
    source = f"open({str(file.resolve())!a}, 'rb').close()\nprint('opened')"
    if "opened" in plugin("probe", {"probe.py": source.encode()}, None, limits).output:
        raise UsageError(
            f"{file.parent}: students' code could read this folder, which lies among Python's "
            "libraries or the system's; move it elsewhere"
        )
