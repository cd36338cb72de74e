"""Regret Arena plays online learners against adversaries, round by round, and tallies regret.

The functions, such as `play_match` and `run_tournament`, do what the commands do. The classes,
such as `Learner`, `Adversary` and `Game`, are what your own strategies and games inherit from.

>>> import arena
>>> arena.play_match("follow-the-leader", "contrarian", rounds=100).regret
50.0
"""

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

# A name's module is imported when the name is first used, so that a plugin that imports only
# `Learner` does not wait for the code of tournaments and reports.
_MODULE_OF = {
    "Adversary": "arena.rules.players",
    "Answer": "arena.rules.legality",
    "ConvexProblem": "arena.rules.convex_problem",
    "Floats": "arena.rules.arrays",
    "Game": "arena.rules.game",
    "Guarantee": "arena.rules.guarantee",
    "IllegalMove": "arena.rules.errors",
    "Ints": "arena.rules.arrays",
    "LaneAdversary": "arena.rules.players",
    "LaneLearner": "arena.rules.players",
    "Learner": "arena.rules.players",
    "Lottery": "arena.rules.values",
    "Option": "arena.rules.options",
    "Rules": "arena.rules.values",
    "Source": "arena.rules.values",
    "Sparse": "arena.rules.sparse",
    "UsageError": "arena.rules.errors",
    "Vectors": "arena.rules.sparse",
    "check": "arena.api.playing",
    "exploit": "arena.api.playing",
    "load": "arena.api.playing",
    "minimize_on_simplex": "arena.rules.simplex",
    "play_match": "arena.api.playing",
    "refute": "arena.api.refuting",
    "run_tournament": "arena.api.playing",
    "running_totals": "arena.rules.game",
    "sweep": "arena.api.playing",
}

if not TYPE_CHECKING:  # A type checker that saw __getattr__ would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__() -> list[str]:
        return __all__
