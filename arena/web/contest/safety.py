"""Refusing to run a class's code where the sandbox would not hold it."""

from concurrent.futures import Executor
from pathlib import Path

from arena.entrants.plugins import plugin
from arena.rules.errors import UsageError
from arena.sandbox import guards
from arena.sandbox.limits import Limits
from arena.tournament.workers import Cluster

WAY_OUT = "If you trust every student with this machine, add --trust-class."


def check_guards() -> None:
    if gaps := guards.gaps_here():
        raise UsageError(f"students' code would not be confined here. {gaps} {WAY_OUT}")


def check_cluster(executor: Executor) -> None:
    if isinstance(executor, Cluster):
        for gaps in filter(None, executor.client.run(guards.gaps_here).values()):
            raise UsageError(f"students' code would not be confined on a worker. {gaps} {WAY_OUT}")


def check_unreadable(file: Path) -> None:
    """A plugin may read Python's own folders, so a real one tries to open this file."""
    source = f"open({str(file.resolve())!a}, 'rb').close()\nprint('opened')"
    if "opened" in plugin("probe", {"probe.py": source.encode()}, None, Limits()).output:
        raise UsageError(
            f"{file.parent}: students' code could read this folder, which lies among Python's "
            "libraries or the system's; move it elsewhere"
        )
