"""Regret Arena: learners against adversaries, round by round."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.api.playing import check, exploit, load, play_match, run_tournament, sweep
    from arena.api.refuting import refute
    from arena.rules.arrays import Floats, Ints
    from arena.rules.convex_problem import ConvexProblem
    from arena.rules.errors import IllegalMove, UsageError
    from arena.rules.game import Game, running_totals
    from arena.rules.guarantee import Guarantee
    from arena.rules.legality import Answer
    from arena.rules.options import Option
    from arena.rules.players import Adversary, LaneAdversary, LaneLearner, Learner
    from arena.rules.simplex import minimize_on_simplex
    from arena.rules.sparse import Sparse, Vectors
    from arena.rules.values import Lottery, Rules, Source

__all__ = [
    "Adversary",
    "Answer",
    "ConvexProblem",
    "Floats",
    "Game",
    "Guarantee",
    "IllegalMove",
    "Ints",
    "LaneAdversary",
    "LaneLearner",
    "Learner",
    "Lottery",
    "Option",
    "Rules",
    "Source",
    "Sparse",
    "UsageError",
    "Vectors",
    "check",
    "exploit",
    "load",
    "minimize_on_simplex",
    "play_match",
    "refute",
    "run_tournament",
    "running_totals",
    "sweep",
]

# Lightest first: a plugin that imports Learner never pays for tournaments and reports.
_HOMES = (
    *("rules.arrays", "rules.errors", "rules.values", "rules.guarantee", "rules.players"),
    *("rules.game", "rules.legality", "rules.options", "rules.convex_problem", "rules.simplex"),
    *("rules.sparse", "api.playing", "api.refuting"),
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in __all__:
            for home in _HOMES:
                if (value := getattr(import_module(f"arena.{home}"), name, None)) is not None:
                    globals()[name] = value
                    return value
        raise AttributeError(f"module 'arena' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
