"""Decides who plays on each side of a division, and which game they have in common."""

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
"""The name that stands for all the installed players, so that others can be named beside them."""

Misfit = Literal["refuse", "omit", "forfeit"]


@dataclass(frozen=True)
class Entry:
    """A player in a division, and what happens if the player cannot play the division's rules."""

    player: PlayerSpec
    misfit: Misfit
    """A player that the user named is refused, a built-in is omitted, and one of a folder's plugins
    forfeits.
    """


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
    """Return an entry for each player that the user asked for.

    Args:
        specs: Names, classes or paths. A folder or a ZIP gives an entry for each of its plugins.
        role: The side that the players take.
        limits: The limits under which a plugin is loaded.
    """
    entries = []
    for spec in specs or ():
        if isinstance(spec, str) and spec == BUILT_INS:
            continue
        if isinstance(spec, Entry):
            entries.append(spec)
        elif role == "adversary" and (found := search_spec(spec)):
            entries.append(Entry(found, "refuse"))
        else:
            other_names = [searcher.name for searcher in searchers() if searcher.role == role]
            players = resolve(spec, role, limits, other_names)
            if not players:
                raise UsageError(f"{spec}: it holds no {role}; a plugin is a .py file")
            misfit: Misfit = (
                "forfeit" if isinstance(spec, PlayerSpec) or is_folder_or_zip(spec) else "refuse"
            )
            entries += [Entry(player, misfit) for player in players]
    return entries


def built_ins(
    specs: Sequence[Any] | None, role: Role, game: str, taken: list[Entry]
) -> list[Entry]:
    """Return the installed players of a game, if `specs` is empty or includes `BUILT_INS`.

    Those that are among the entries `taken` already are left out.
    """
    if specs and not any(isinstance(spec, str) and spec == BUILT_INS for spec in specs):
        return []
    players = installed_players(role, game)
    if role == "adversary":
        # Of adversaries that tie, the first gets the credit, and the game's reference deserves it.
        players.sort(key=lambda player: player.name != GAMES[game].references.get(role))
        players += searchers()
    twice = {e.player.name for e in taken if e.player.installed}
    return [Entry(player, "omit") for player in players if player.name not in twice]


def column_players(
    specs: Sequence[Any] | None, learners: list[Entry], settings: Settings
) -> list[Entry]:
    """Return the learners that take the adversary's seat in a matrix game."""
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
    return [Entry(ColumnPlayer.of(entry.player, matrix), entry.misfit) for entry in entries]


def choose_game(entries: Sequence[Entry], settings: Settings) -> str:
    """Return the game that was asked for, or else the first that best suits the players and
    options.

    Where `binary` suits as well as `experts`, a plugin plays the one that it names, unless the
    data has labels.
    """
    if settings.game or settings.matrix is not None:
        return settings.game or MATRIX_GAME
    everyone = [entry.player for entry in entries]

    def suits(game: str) -> tuple[int, int, int, bool]:
        """Score a game by the players and then by the options that fit it."""
        players = [player for player in everyone if game in player.games]
        strategies = [player for player in players if not player.recorded]
        taken = {*settings.game_options} & {*GAMES[game].options}
        # Most games take a size, so it decides only between those that a named player knows.
        sized = "size" in taken and any(len(p.games) < len(GAMES) for p in strategies)
        return len(players), len(taken - {"size"}), len(strategies), sized

    def named_by(game: str) -> int:
        """Count the plugins that were written for this game."""
        return sum(not p.built_in and p.games == games_of(p.role, game) for p in everyone)

    best = max(map(suits, GAMES))
    suitable = [game for game in GAMES if suits(game) == best]
    first, own = suitable[0], max(suitable, key=named_by)
    if own != first and any(player.has_labels(first, settings.reading) for player in everyone):
        return first
    return own


def unique_names(players: Sequence[PlayerSpec]) -> list[str]:
    """Return the players' names for a table, with "-2", "-3" and so on after a repeated one."""
    own = {player.name for player in players}
    seen: Counter[str] = Counter()
    names = []
    for player in players:
        seen[player.name] += 1
        while seen[player.name] > 1 and f"{player.name}-{seen[player.name]}" in own:
            seen[player.name] += 1
        count = seen[player.name]
        names.append(player.name if count == 1 else f"{player.name}-{count}")
    return names


def is_folder_or_zip(spec: Any) -> bool:
    """Say whether `spec` names a folder or a ZIP, which may hold a whole class's plugins."""
    if not isinstance(spec, str | os.PathLike):
        return False
    path = Path(spec).expanduser()
    by_name = isinstance(spec, str) and any(e.name == spec.partition(":")[0] for e in installed())
    return not by_name and (path.suffix.lower() == ".zip" or os.path.isdir(path))  # noqa: PTH112
