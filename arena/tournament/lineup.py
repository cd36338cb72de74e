"""Who plays: the names on each side, and the game that they have in common."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from arena.players.column_player import GAME as MATRIX_GAME
from arena.players.column_player import ColumnPlayer
from arena.players.registry import installed
from arena.players.resolve import installed_players, resolve
from arena.players.spec import PlayerSpec
from arena.referee.factories import PlayerFactory
from arena.rules.adapters import games_of
from arena.rules.errors import Forfeit, Role, UsageError, unknown
from arena.rules.matrices import MATRICES, MatrixGame
from arena.rules.registry import GAMES
from arena.sandbox.limits import Limits
from arena.search.adversaries import search_spec, searchers
from arena.tournament.settings import Settings

BUILT_INS = "built-ins"
"""Stands for the side left unnamed, so that others can be named beside it."""

Misfit = Literal["refuse", "omit", "forfeit"]


@dataclass(frozen=True)
class Entry:
    player_spec: PlayerSpec
    misfit: Misfit
    """What follows if it cannot play: an error if named, nothing if built in, else a forfeit."""


@dataclass(frozen=True, eq=False)
class Ineligible(PlayerSpec):
    """One of a folder's plugins that cannot play these rules. It keeps its row, and forfeits."""

    cause: str

    @property
    def fingerprint(self) -> str:
        return self.cause

    def open(self, limits: Limits) -> AbstractContextManager[PlayerFactory]:
        raise Forfeit("load-error", self.cause)


def named(specs: Sequence[Any] | None, role: Role, limits: Limits) -> list[Entry]:
    """The players that were asked for by name, class or path."""
    entries = []
    for spec in specs or ():
        if isinstance(spec, str) and spec == BUILT_INS:
            continue
        if isinstance(spec, Entry):
            entries.append(spec)
        elif role == "adversary" and (found := search_spec(spec)):
            entries.append(Entry(found, "refuse"))
        else:
            player_specs = resolve(
                spec, role, limits, [e.name for e in searchers() if e.role == role]
            )
            if not player_specs:
                raise UsageError(f"{spec}: it holds no {role}; a plugin is a .py file")
            misfit: Misfit = (
                "forfeit" if isinstance(spec, PlayerSpec) or is_folder_or_zip(spec) else "refuse"
            )
            entries += [Entry(player_spec, misfit) for player_spec in player_specs]
    return entries


def built_ins(
    specs: Sequence[Any] | None, role: Role, game: str, taken: list[Entry]
) -> list[Entry]:
    """The installed players, if this side was left unnamed or asked for them."""
    if specs and not any(isinstance(spec, str) and spec == BUILT_INS for spec in specs):
        return []
    player_specs = installed_players(role, game)
    if role == "adversary":
        # Of adversaries that tie, the first gets the credit, and the game's reference deserves it.
        player_specs.sort(
            key=lambda player_spec: player_spec.name != GAMES[game].references.get(role)
        )
        player_specs += searchers()
    twice = {e.player_spec.name for e in taken if e.player_spec.installed}
    return [
        Entry(player_spec, "omit") for player_spec in player_specs if player_spec.name not in twice
    ]


def column_players(
    specs: Sequence[Any] | None, learners: list[Entry], settings: Settings
) -> list[Entry]:
    """The learners that take the adversary's seat in a matrix game."""
    spec = settings.matrix
    if isinstance(spec, str) and not Path(spec).suffix:
        if (name := spec.lower().replace("_", "-")) not in MATRICES:
            raise UsageError(f"{unknown('matrix', spec, MATRICES)} (a file's name ends in .csv)")
        matrix = MatrixGame.named(name)
    else:
        from arena.data.matrices import read_matrix

        matrix = read_matrix(
            Path(spec) if isinstance(spec, str | os.PathLike) else spec, settings.reading
        )
    if settings.size not in (None, len(matrix.costs)):
        raise UsageError(f"the matrix has {len(matrix.costs)} rows; leave out --size")
    entries = [*learners, *built_ins(specs, "learner", MATRIX_GAME, learners)]
    return [Entry(ColumnPlayer.of(entry.player_spec, matrix), entry.misfit) for entry in entries]


def choose_game(entries: Sequence[Entry], settings: Settings) -> str:
    """The game asked for, or else the first that suits the most players, and the options.

    Where `binary` suits as well as `experts`, a plugin plays the one that it names, unless the
    data has labels.
    """
    if settings.game or settings.matrix is not None:
        return settings.game or MATRIX_GAME
    player_specs = [entry.player_spec for entry in entries]

    def suits(game: str) -> tuple[int, int, int, bool]:
        players = [player_spec for player_spec in player_specs if game in player_spec.games]
        strategies = [player for player in players if not player.recorded]
        taken = {*settings.game_options} & {*GAMES[game].options}
        # Most games take a size, so it decides only between those that a named player knows.
        sized = "size" in taken and any(len(p.games) < len(GAMES) for p in strategies)
        return len(players), len(taken - {"size"}), len(strategies), sized

    def named_by(game: str) -> int:
        return sum(not e.built_in and e.games == games_of(e.role, game) for e in player_specs)

    best = max(map(suits, GAMES))
    suitable = [game for game in GAMES if suits(game) == best]
    first, own = suitable[0], max(suitable, key=named_by)
    if own != first and any(
        player_spec.has_labels(first, settings.reading) for player_spec in player_specs
    ):
        return first
    return own


def unique_names(player_specs: Sequence[PlayerSpec]) -> list[str]:
    own = {player_spec.name for player_spec in player_specs}
    seen: Counter[str] = Counter()
    names = []
    for player_spec in player_specs:
        seen[player_spec.name] += 1
        while seen[player_spec.name] > 1 and f"{player_spec.name}-{seen[player_spec.name]}" in own:
            seen[player_spec.name] += 1
        count = seen[player_spec.name]
        names.append(player_spec.name if count == 1 else f"{player_spec.name}-{count}")
    return names


def is_folder_or_zip(spec: Any) -> bool:
    """Whether this names a whole class of plugins."""
    if not isinstance(spec, str | os.PathLike):
        return False
    path = Path(spec).expanduser()
    by_name = isinstance(spec, str) and any(e.name == spec.partition(":")[0] for e in installed())
    return not by_name and (path.suffix.lower() == ".zip" or os.path.isdir(path))  # noqa: PTH112
