"""Orders free play's opponents from easy to hard, as `benchmarks/ladders.py` measured them."""

import tomllib
from collections.abc import Iterable
from importlib.resources import files

from arena.rules.errors import Role

LADDERS: dict[str, dict[Role, list[str]]] = tomllib.loads(
    files("arena_assets").joinpath("ladders.toml").read_text("utf-8")
)
"""For each built-in game and each side, the built-in strategies, easiest first."""


def easiest_first(names: Iterable[str], role: Role, game: str) -> list[str]:
    """Sort strategies by difficulty. Those that were not measured come last, alphabetically.

    >>> easiest_first(["mine", "minimax", "coin"], "learner", "binary")
    ['coin', 'minimax', 'mine']
    """
    ladder = LADDERS.get(game, {}).get(role, [])
    rungs = {name: rung for rung, name in enumerate(ladder)}
    return sorted(names, key=lambda name: (rungs.get(name, len(ladder)), name))
