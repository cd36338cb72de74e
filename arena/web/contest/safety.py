"""Checks, before a contest opens, that the sandbox will confine the students' code."""

from pathlib import Path

from arena.players.plugins import plugin
from arena.rules.errors import UsageError
from arena.sandbox import guards
from arena.sandbox.limits import Limits
from arena.tournament.workers import Cluster, workers


def check_guards(limits: Limits, scheduler: str | None) -> str:
    """Refuse to start if this machine or a cluster's worker cannot confine plugins.

    Returns:
        A description of the guards that are missing here, which `--trust-class` lets pass, or "".
    """
    guards.require_guards(limits)
    if scheduler:
        with workers(None, scheduler, 1) as (executor, _):
            assert isinstance(executor, Cluster)
            executor.run_on_each(guards.require_guards, limits)
    return guards.gaps_here(limits)


def check_unreadable(file: Path, limits: Limits) -> None:
    """Refuse a contest's folder if a plugin can read `file` in it.

    A plugin may read Python's own folders, so this runs a real plugin that tries to open the file.
    """
    source = f"open({str(file.resolve())!a}, 'rb').close()\nprint('opened')"
    if "opened" in plugin("probe", {"probe.py": source.encode()}, None, limits).output:
        raise UsageError(
            f"{file.parent}: students' code could read this folder, which lies among Python's "
            "libraries or the system's; move it elsewhere"
        )
