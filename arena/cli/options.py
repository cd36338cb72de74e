"""The options that several commands share.

An option that is not given has the value None, so that a preset or a rubric can still set it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from arena.data.options import FORMATS
from arena.rules.errors import UsageError
from arena.rules.matrices import MATRICES
from arena.rules.options import Option, flag
from arena.rules.registry import GAMES
from arena.tournament.settings import game_options

if TYPE_CHECKING:
    from arena.tournament.run import RunOptions

F = TypeVar("F", bound=Callable[..., Any])

FLAG: dict[str, Any] = {"is_flag": True, "default": None}
COUNT: dict[str, Any] = {"type": int, "metavar": "N"}
OPTIONS: dict[str, dict[str, Any]] = {
    "game": {
        "metavar": "GAME",
        "help": f"One of {', '.join(GAMES)}. [default: the first that suits the players]",
    },
    "sees": {
        "metavar": "draw|odds|nothing",
        "help": "What the adversary is shown of the learner's move. [default: odds]",
    },
    "rounds": {**COUNT, "help": "Rounds in a game. [default: 1000]"},
    "repeat": {**COUNT, "help": "Games in a match. [default: 100]"},
    "seed": {
        **COUNT,
        "help": "Decides every random number. [default: 0; secret in a class's tournament]",
    },
    "label": {"metavar": "NAME", "help": "The data file's label column. [default: y]"},
    "shuffle": {**FLAG, "help": "Play a data file in --repeat random orders."},
    "ignore": {"metavar": "A,B", "help": "Columns of the data file to leave out."},
    "keep": {"metavar": "A,B", "help": "Columns or rows that are data, whatever they look like."},
    "rewards": {**FLAG, "help": "The data file or matrix holds rewards, and not costs."},
    "no_header": {**FLAG, "help": "The first row is data; --label is then a number, or last."},
    "format": {"metavar": "|".join(FORMATS), "help": "The data file's format, whatever its name."},
    "matrix": {
        "metavar": "NAME|FILE.csv",
        "help": f"Play two learners against each other: {', '.join(MATRICES)}, "
        "or a table of the row player's costs.",
    },
    "effort": {
        "metavar": "quick|normal|deep",
        "help": "How long the exploiter searches. [default: normal]",
    },
    "time_limit": {
        "type": float,
        "metavar": "SECONDS",
        "help": "A plugin's own time in one match. [default: 60]",
    },
    "memory_limit": {"type": int, "metavar": "MB", "help": "A plugin's memory. [default: 1024]"},
    "in_process": {**FLAG, "help": "Run plugin files unconfined, for a debugger."},
    "sandbox": {
        "metavar": "auto|native|wasm",
        "help": "What confines plugins. [default: WebAssembly where a native guard is missing, "
        "if the extra wasm is installed]",
    },
    "trust_class": {**FLAG, "help": "Run a class's code even where the sandbox lacks guards."},
    "jobs": {**COUNT, "help": "Worker processes. [default: all cores]"},
    "scheduler": {"metavar": "ADDRESS", "help": "Play on the Dask cluster at this address."},
    "out": {"metavar": "FILE.arena", "help": "Save every match here, and resume from it."},
    "plot": {"metavar": "FILE", "help": "Draw a plot as .png, .svg or .pdf."},
    "paper": {"is_flag": True, "help": "Draw the plot for a paper: a column wide, with no title."},
    "latex": {"metavar": "FILE.tex", "help": "Write the table for LaTeX, with booktabs."},
}


def _described(declarations: dict[str, Option]) -> dict[str, Any]:
    """Return click's keywords for an option, given each game's declaration. The first gives the
    help.
    """
    option = next(iter(declarations.values()))
    text = option.help
    if option.type is bool:
        return {**FLAG, "help": text}
    if option.default is not None:
        text += f" [default: {option.default}]"
    choices = dict.fromkeys(choice for each in declarations.values() for choice in each.choices)
    metavar = option.metavar or "|".join(choices) or {int: "N", float: "X"}.get(option.type, "TEXT")
    return {"type": str if option.file else option.type, "metavar": metavar, "help": text}


GAME_OPTIONS = tuple(name for name in game_options() if name not in OPTIONS)
OPTIONS |= {name: _described(game_options()[name]) for name in GAME_OPTIONS}

FOR_DATA = tuple(n for n in GAME_OPTIONS if all(o.for_data for o in game_options()[n].values()))
RULES = ("game", "sees", "rounds", *(name for name in GAME_OPTIONS if name not in FOR_DATA))
DATA = ("label", "shuffle", "ignore", "keep", "rewards", "no_header", "format", *FOR_DATA)
CONFINEMENT = ("sandbox", "trust_class")
LIMITS = ("time_limit", "memory_limit", "in_process", *CONFINEMENT)
SETTINGS = (*RULES, *DATA, "repeat", "seed", "effort", "matrix", *LIMITS)
"""The names of all the options that `settings_from` takes."""
RUNNING = ("jobs", "scheduler", "out")

NEEDS = {
    **dict.fromkeys(("column", "match_by", "groups", "maximum", "decimal"), ("gradebook",)),
    **dict.fromkeys(DATA, ("opponent", "source")),
    "roster_column": ("roster",),
    "paper": ("plot",),
}
"""For some options, the others of which one must be given too, if the command has them."""
OVERRULED = {"jobs": "scheduler", "scheduler": "moves"}
"""For some options, the one that leaves it without any effect."""


def refuse_idle_options(context: click.Context) -> None:
    """Refuse an option that the rest of the command line leaves without any effect.

    What depends on the players and their data is checked with the plan, by `refuse_unused`.
    """
    known = {parameter.name: parameter for parameter in context.command.params}
    typed = [
        n for n in context.params if context.get_parameter_source(n) != ParameterSource.DEFAULT
    ]
    needs = NEEDS | (dict.fromkeys(LIMITS, ("learners",)) if context.info_name == "pac" else {})
    if "plot_weights" in known:
        needs["paper"] = ("plot", "plot_weights")
    for name in typed:
        wanted = needs.get(name, ())
        if wanted and {*wanted} <= known.keys() and {*wanted}.isdisjoint(typed):
            other = known[wanted[0]]
            missing = other.opts[-1] if isinstance(other, click.Option) else "a data file to play"
            raise UsageError(f"{flag(name)} does not apply without {missing}; add that, or drop it")
        if OVERRULED.get(name) in typed:
            raise UsageError(f"{flag(name)} does not apply with {flag(OVERRULED[name])}; drop one")


def shared(*names: str) -> Callable[[F], F]:
    """Add these shared options to a command."""

    def decorate(command: F) -> F:
        for name in reversed(names):
            command = click.option("--" + name.replace("_", "-"), **OPTIONS[name])(command)
        return command

    return decorate


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")


def take_run_options(options: dict[str, Any]) -> "RunOptions":
    """Remove and return the options that say how to run, leaving those that say what to play."""
    from arena.tournament.run import RunOptions

    return RunOptions(**{name: options.pop(name, None) for name in RUNNING})
