"""The options that commands share. One that is not given is None, so that a preset can set it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from arena.tournament.run import Running

F = TypeVar("F", bound=Callable[..., Any])

FLAG: dict[str, Any] = {"is_flag": True, "default": None}
COUNT: dict[str, Any] = {"type": int, "metavar": "N"}
OPTIONS: dict[str, dict[str, Any]] = {
    "game": {
        "metavar": "GAME",
        "help": "binary, experts, bandit, regression, classification or ranking. "
        "[default: the first that suits the players]",
    },
    "sees": {
        "metavar": "draw|odds|nothing",
        "help": "What the adversary is shown of the learner's move. [default: odds]",
    },
    "hypotheses": {
        "metavar": "CLASS",
        "help": "In binary: constants, thresholds:n, singletons:n, all:n, advice:n, "
        "or a CSV truth table. [default: constants]",
    },
    "realizable": {**FLAG, "help": "In binary: labels must leave some hypothesis perfect."},
    "size": {**COUNT, "help": "Experts, arms, features or documents; not in binary. [default: 5]"},
    "rounds": {**COUNT, "help": "Rounds in a game. [default: 1000]"},
    "repeat": {**COUNT, "help": "Games in a match. [default: 100]"},
    "seed": {**COUNT, "help": "Decides every random number. [default: 0]"},
    "comparator": {
        "metavar": "linear|column",
        "help": "In regression: what regret is measured against. [default: linear]",
    },
    "label": {"metavar": "NAME", "help": "The data file's label column. [default: y]"},
    "shuffle": {**FLAG, "help": "Play a data file in --repeat random orders."},
    "source": {"metavar": "FILE", "help": "In classification: a related task to transfer from."},
    "time_limit": {
        "type": float,
        "metavar": "SECONDS",
        "help": "A plugin's own time in one match. [default: 60]",
    },
    "memory_limit": {"type": int, "metavar": "MB", "help": "A plugin's memory. [default: 1024]"},
    "in_process": {**FLAG, "help": "Run plugin files unconfined, for a debugger."},
    "jobs": {**COUNT, "help": "Worker processes. [default: all cores]"},
    "scheduler": {"metavar": "ADDRESS", "help": "Play on the Dask cluster at this address."},
    "out": {"metavar": "FILE.arena", "help": "Save every match here, and resume from it."},
    "plot": {"metavar": "FILE", "help": "Draw a plot as .png, .svg or .pdf."},
}

RULES = ("game", "sees", "hypotheses", "realizable", "size", "rounds", "comparator", "source")
DATA = ("label", "shuffle")
LIMITS = ("time_limit", "memory_limit", "in_process")
SETTINGS = (*RULES, *DATA, "repeat", "seed", *LIMITS)
"""Everything that `settings_from` takes."""
RUNNING = ("jobs", "scheduler", "out")


def shared(*names: str) -> Callable[[F], F]:
    """Add these shared options to a command."""

    def decorate(command: F) -> F:
        for name in reversed(names):
            command = click.option("--" + name.replace("_", "-"), **OPTIONS[name])(command)
        return command

    return decorate


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")


def take_running(options: dict[str, Any]) -> "Running":
    """Remove the options that say how to run, leaving those that say what to play."""
    from arena.tournament.run import Running

    return Running(**{name: options.pop(name, None) for name in RUNNING})
