"""The options that commands, TOML files and Python calls share, and the rules that they make."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from pathlib import Path
from typing import Any, get_args

import numpy as np

from arena.entrants.entrant import Reading
from arena.rules.arrays import Ints
from arena.rules.errors import UsageError, unknown
from arena.rules.games import GAMES
from arena.rules.hypotheses import named_class
from arena.rules.values import Comparator, Rules, Sees
from arena.sandbox.limits import Limits

ROUNDS, SIZE = 1_000, 5
RANGES = {
    "rounds": (1, 10_000_000),
    "repeat": (1, 1_000_000),
    "size": (1, max(game.max_size for game in GAMES.values())),
    "seed": (0, 2**256),
    "memory_limit": (256, 1_000_000),
}
MOST_STEPS = 10**10
"""Of rounds × repeat."""
MOST_TOTALS = 10**8
"""Of size × repeat."""


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to the players, the data or the game."""

    game: str | None = None
    sees: Sees = "odds"
    hypotheses: Any = None
    realizable: bool = False
    size: int | None = None
    rounds: int | None = None
    repeat: int = 100
    seed: int = 0
    comparator: Comparator | None = None
    label: str | None = None
    shuffle: bool = False
    source: Any = None
    time_limit: float = Limits.seconds
    memory_limit: int = Limits.megabytes
    in_process: bool = False

    @property
    def limits(self) -> Limits:
        return Limits(self.time_limit, self.memory_limit, self.in_process)

    @property
    def reading(self) -> Reading:
        return Reading(self.label, self.shuffle)

    @property
    def game_options(self) -> list[str]:
        """The options in use that only some games take."""
        special = dict.fromkeys(option for game in GAMES.values() for option in game.options)
        values = {option: getattr(self, option) for option in special}
        return [name for name, value in values.items() if value is not None and value is not False]


OPTIONS = tuple(field.name for field in fields(Settings))
CHOICES = {"game": tuple(GAMES), "sees": get_args(Sees), "comparator": get_args(Comparator)}


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def settings_from(options: Mapping[str, Any]) -> Settings:
    """Checked settings; an option that is None takes its default."""
    for name in options:
        if name not in OPTIONS:
            raise unknown("option", name, OPTIONS)
    return Settings(**{n: _checked(n, value) for n, value in options.items() if value is not None})


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        top = f"{high:,}" if high < 2**64 else f"2^{high.bit_length() - 1}"
        raise UsageError(f"{flag(name)} must be a whole number from {low} to {top}, not {value!r}")
    return int(value)


def _checked(name: str, value: Any) -> Any:
    if name in RANGES:
        return whole_number(name, value, *RANGES[name])
    if name in CHOICES:
        if (word := str(value).lower()) not in CHOICES[name]:
            raise unknown(f"choice of {flag(name)}", str(value), CHOICES[name])
        return word
    if name == "time_limit":
        if not (isinstance(value, Real) and 0 < float(value) <= 1e6):
            raise UsageError(f"--time-limit must be above 0 and at most 1,000,000, not {value!r}")
        return float(value)
    if isinstance(getattr(Settings, name), bool):
        if not isinstance(value, bool | np.bool_):
            raise UsageError(f"{flag(name)} is true or false, not {value!r}")
        return bool(value)
    return str(value) if name == "label" else value


def make_rules(settings: Settings, game: str) -> Rules:
    """The rules before any adversary has brought its data."""
    kind = GAMES[game]
    for option in settings.game_options:
        if option not in kind.options:
            homes = ", ".join(name for name, other in GAMES.items() if option in other.options)
            raise UsageError(
                f"{flag(option)} is not an option of the game {game}, but of {homes}; "
                "name one with --game"
            )
    table, size = None, settings.size or SIZE
    if "hypotheses" in kind.options:
        table, size = _hypotheses(settings.hypotheses)
    return Rules(
        game=game,
        rounds=settings.rounds or ROUNDS,
        size=size,
        sees=settings.sees,
        realizable=settings.realizable,
        hypotheses=table,
        comparator=settings.comparator or "linear",
    )


def check_scale(rules: Rules, repeat: int) -> None:
    kind = GAMES[rules.game]
    if rules.size > kind.max_size:
        raise UsageError(
            f"the game {rules.game} takes at most {kind.max_size:,} {kind.unit}, not {rules.size:,}"
        )
    for name, value, most in (
        ("rounds", rules.rounds, MOST_STEPS),
        ("size", rules.size, MOST_TOTALS),
    ):
        if value * repeat > most:
            raise UsageError(f"{name} × repeat may be at most {most:,}, not {value * repeat:,}")


def _hypotheses(spec: Any) -> tuple[Ints | None, int]:
    if spec is None or (isinstance(spec, str) and not Path(spec).suffix[1:].isalpha()):
        return named_class("constants" if spec is None else spec.lower())
    from arena.data.truth_tables import read_truth_table

    table = read_truth_table(Path(spec) if isinstance(spec, str | os.PathLike) else spec)
    return table, len(table)
