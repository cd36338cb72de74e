"""Checks the options that commands, TOML files and Python calls share, and makes rules of them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache
from numbers import Real
from typing import Any, get_args

from arena.data.options import FORMATS, ReadOptions
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.options import SIZE, Option, whole_number
from arena.rules.options import flag as flag
from arena.rules.registry import GAMES
from arena.rules.values import Rules, Sees
from arena.sandbox.limits import Limits, Sandbox

ROUNDS = 1_000
RANGES = {
    "rounds": (1, 10_000_000),
    "repeat": (1, 1_000_000),
    "size": (1, int(SIZE.high)),
    "seed": (0, 2**256),
    "memory_limit": (256, 1_000_000),
}
MOST_STEPS = 10**10
"""The most that rounds × repeat may come to."""
MOST_TOTALS = 10**8
"""The most that size × repeat may come to."""


@dataclass(frozen=True)
class Settings:
    """The options of a match or a division. None leaves a choice to the players, data or game."""

    game: str | None = None
    sees: Sees = "odds"
    hypotheses: Any = None
    realizable: bool = False
    size: int | None = None
    rounds: int | None = None
    repeat: int = 100
    seed: int = 0
    comparator: str | None = None
    label: str | None = None
    shuffle: bool = False
    source: Any = None
    time_limit: float = Limits.seconds
    memory_limit: int = Limits.megabytes
    in_process: bool = False
    sandbox: Sandbox = "auto"
    trust_class: bool = False
    effort: str = "normal"
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    rewards: bool = False
    no_header: bool = False
    format: str | None = None
    matrix: Any = None
    """With a matrix game, the adversaries are learners too."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options that games declare, except those in `RULE_FIELDS`, which are fields above."""
    given: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """The options as the user gave them, each of which must be put to use."""

    @property
    def limits(self) -> Limits:
        """What a plugin file may use, and how it is confined."""
        return Limits(
            self.time_limit,
            self.memory_limit,
            self.in_process,
            self.sandbox,
            trust_class=self.trust_class,
        )

    @property
    def opponents(self) -> Role:
        """The kind of player that takes the adversary's seat."""
        return "adversary" if self.matrix is None else "learner"

    @property
    def reading(self) -> ReadOptions:
        """The options that say how a data file is read."""
        return ReadOptions(
            **{field.name: getattr(self, field.name) for field in fields(ReadOptions)}
        )

    @property
    def game_options(self) -> dict[str, Any]:
        """The options in use that only some games take."""
        values = {name: getattr(self, name) for name in RULE_FIELDS} | dict(self.options)
        return {name: v for name, v in values.items() if v is not None and v is not False}

    def changed(self, **options: Any) -> "Settings":
        """Return a copy with these options, after checking them. None restores an
        option's default.
        """
        own, rest = {}, dict(self.options)
        for name, value in options.items():
            if name not in FIELDS and name not in game_options():
                raise unknown("option", name, option_names())
            if name in FIELDS:
                own[name] = getattr(Settings, name) if value is None else _checked(name, value)
            elif value is None:
                rest.pop(name, None)
            else:
                rest[name] = _checked(name, value)
        given = {name: value for name, value in self.given.items() if name not in options}
        return replace(self, **own, options=rest, given=given)


FIELDS = tuple(field.name for field in fields(Settings) if field.name not in ("options", "given"))
RULE_FIELDS = ("hypotheses", "realizable", "size", "comparator", "source")
CHOICES = {
    "sees": get_args(Sees),
    "effort": ("quick", "normal", "deep"),
    "format": FORMATS,
    "sandbox": get_args(Sandbox),
}


@cache
def game_options() -> dict[str, dict[str, Option]]:
    """Return the options that games declare, as `{option name: {game name: Option}}`."""
    declared: dict[str, dict[str, Option]] = {}
    for game in GAMES.values():
        for name, option in game.options.items():
            if name in RULE_FIELDS or name not in FIELDS:
                declared.setdefault(name, {})[game.name] = option
    return declared


def option_names() -> tuple[str, ...]:
    """Return the name of every option that `settings_from` takes."""
    return tuple(dict.fromkeys([*FIELDS, *game_options()]))


def settings_from(options: Mapping[str, Any]) -> Settings:
    """Check the options that a user gave. An option that is None takes its default.

    >>> settings_from({"rounds": 50, "sees": None}).sees
    'odds'
    """
    return replace(Settings().changed(**options), given=dict(options))


def _checked(name: str, value: Any) -> Any:
    if name in RANGES:
        return whole_number(name, value, *RANGES[name])
    if name == "game":
        return Option("", choices=tuple(GAMES)).check(name, value)
    if name in CHOICES:
        return Option("", choices=CHOICES[name]).check(name, value)
    if name == "time_limit":
        if not (isinstance(value, Real) and 0 < float(value) <= 1e6):
            raise UsageError(f"--time-limit must be above 0 and at most 1,000,000, not {value!r}")
        return float(value)
    if name == "matrix":
        return value
    if name in ("ignore", "keep"):
        listed = value if isinstance(value, list | tuple) else str(value).split(",")
        return tuple(str(column).strip() for column in listed)
    if name not in game_options():
        return Option("", getattr(Settings, name)).check(name, value)
    # The game may not be chosen yet, so accept a value that suits any game. `make_rules` checks it
    # again for the chosen one.
    *others, first = reversed(game_options()[name].values())
    for option in others:
        with suppress(UsageError):
            return option.check(name, value)
    return first.check(name, value)


def make_rules(settings: Settings, game: str) -> Rules:
    """Return a game's rules under these settings, before any data or source has changed them."""
    kind, given = GAMES[game], settings.game_options
    for name in given:
        if name not in kind.options:
            raise UsageError(
                f"{flag(name)} is not an option of the game {game}, but of "
                f"{', '.join(game_options()[name])}; name one with --game"
            )
    values = {
        name: option.check(name, given[name]) if name in given else option.default
        for name, option in kind.options.items()
        if name != "source"
    }
    return kind.configure(Rules(game, settings.rounds or ROUNDS, 1, settings.sees), values)


def check_scale(rules: Rules, repeat: int) -> None:
    """Refuse a match of `repeat` games that would be too large to play."""
    kind = GAMES[rules.game]
    size = rules.nonzeros or rules.size
    if rules.nonzeros is None and size > kind.max_size:
        raise UsageError(
            f"the game {rules.game} takes at most {kind.max_size:,} {kind.unit}, not {rules.size:,}"
        )
    for name, value, most in (
        ("rounds", rules.rounds, MOST_STEPS),
        ("size", size, MOST_TOTALS),
    ):
        if value * repeat > most:
            raise UsageError(f"{name} × repeat may be at most {most:,}, not {value * repeat:,}")
