"""What `arena list` shows: the games, and the installed strategies with their docstrings."""

import inspect
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from rich.console import Group, RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.players.registry import Installed, installed
from arena.players.spec import PlayerSpec
from arena.plugins.copies import copies
from arena.report.text import listed
from arena.rules.errors import unknown
from arena.rules.registry import GAMES
from arena.rules.text import counted
from arena.search.adversaries import searchers


class Listing(Struct, frozen=True):
    """One strategy in the catalogue. The fields are the keys of its JSON."""

    name: str
    games: tuple[str, ...]
    """The games that the strategy plays. The last is the one that it was written for."""
    parameters: dict[str, Any]
    summary: str
    description: str
    plain_copy: str | None = None
    """The source that `arena new FILE --from NAME` writes, if there is one."""

    @property
    def copy_command(self) -> str:
        """The command that writes the plain copy to a file."""
        return f"arena new mine.py --from {self.name} --game {self.games[-1]}"

    @property
    def usage(self) -> str:
        """The parameters with their defaults, as a user would type them."""
        return ", ".join(
            name if value is None else f"{name}={str(value).lower()}"
            for name, value in self.parameters.items()
        )


class Catalogue(Struct, frozen=True):
    """The strategies that were asked for, and the title of each preset by its name."""

    learners: list[Listing]
    adversaries: list[Listing]
    presets: dict[str, str]


def catalogue(game: str | None, name: str | None, presets: dict[str, str]) -> Catalogue:
    """Collect the installed strategies.

    Args:
        game: If given, keep only the strategies that play this game.
        name: If given, keep only the strategies of this name. There must be one.
        presets: The title of each preset to list.
    """
    learners = [_listing(entry) for entry in installed() if entry.role == "learner"]
    adversaries = [_listing(entry) for entry in installed() if entry.role == "adversary"]
    adversaries += map(_search_listing, searchers())
    if game is not None:
        learners = [listing for listing in learners if game in listing.games]
        adversaries = [listing for listing in adversaries if game in listing.games]
    if name is not None:
        names = [listing.name for listing in learners + adversaries]
        if name not in names:
            if game is not None:
                raise unknown("strategy", name, names, f"`arena list {game}` shows that game's")
            raise unknown("strategy or game", name, [*names, *GAMES], "`arena list` shows them")
        learners = [listing for listing in learners if listing.name == name]
        adversaries = [listing for listing in adversaries if listing.name == name]
    return Catalogue(learners, adversaries, presets)


def names_a_game(name: str) -> bool:
    """Return whether a name is a game's, and no strategy's."""
    return name in GAMES and all(entry.name != name for entry in installed())


def _search_listing(search: PlayerSpec) -> Listing:
    description = inspect.getdoc(search) or ""
    # A strategy is listed under the last of its games, and a search belongs under its first.
    games = tuple(reversed(search.games))
    return Listing(search.name, games, {}, description.partition("\n")[0], description)


def _listing(entry: Installed) -> Listing:
    parameters = {
        name: p.default if isinstance(p.default, int | float | str) else None
        for name, p in inspect.signature(entry.strategy).parameters.items()
    }
    description = inspect.getdoc(entry.strategy) or ""
    key = entry.name, entry.role, entry.strategy.game
    copy = next((c.source for c in copies() if (c.name, c.role, c.game) == key), None)
    return Listing(entry.name, entry.games, parameters, entry.summary, description, copy)


def sections(found: Catalogue) -> Iterator[tuple[str, list[Listing]]]:
    """Yield a heading and its strategies, for each game's learners and then its adversaries."""
    for game in GAMES:
        for role, side in (("learners", found.learners), ("adversaries", found.adversaries)):
            if own := [listing for listing in side if listing.games[-1] == game]:
                also = f" (they also play {own[0].games[0]})" if len(own[0].games) == 2 else ""
                yield f"{game}: {role}{also}", own


@group()
def show_games(found: Catalogue) -> Iterator[RenderableType]:
    """Show a line for each game and each preset, and the strategies that other packages added."""
    yield _section("games", {game: _players_of(game, found) for game in GAMES})
    added = {
        entry.name: f"{entry.role} in {entry.strategy.game}: {entry.summary}"
        for entry in installed()
        if not entry.strategy.__module__.startswith("arena_strategies.")
    }
    if added:
        yield _section("strategies from other packages", added)
    yield _section("presets, for `arena tournament NAME`", found.presets)
    yield Text("`arena list GAME` lists a game's strategies, and --all those of every game.", "dim")
    yield Text("`arena list NAME` gives a strategy's parameters and its theorem.", "dim")


def _players_of(game: str, found: Catalogue) -> str:
    """Name a game's reference learner, and count its other players."""
    learners = {listing.name for listing in found.learners if game in listing.games}
    adversaries = {listing.name for listing in found.adversaries if game in listing.games}
    against = counted(len(adversaries), "adversary", "adversaries")
    if not learners:
        return f"no learner yet; {against}"
    first = GAMES[game].references.get("learner", min(learners))
    others = counted(len(learners - {first}), "more learner")
    return f"{listed([first, others] if len(learners) > 1 else [first])}; {against}"


@group()
def show_catalogue(found: Catalogue) -> Iterator[RenderableType]:
    """Show every strategy in the catalogue on a line, with the first sentence of its docstring."""
    for heading, listings in sections(found):
        yield _section(
            heading, {f"{s.name} *" if s.plain_copy else s.name: s.summary for s in listings}
        )
    if found.presets:
        yield _section("presets, for `arena tournament NAME`", found.presets)
    yield Text("`arena list NAME` gives a strategy's parameters and its theorem.", "dim")
    yield Text("* has a plain copy to read and edit: `arena new FILE --from NAME`.", "dim")


@group()
def show_descriptions(found: Catalogue) -> Iterator[RenderableType]:
    """Show each strategy in full: its parameters, its docstring and its plain copy."""
    for heading, listings in sections(found):
        for listing in listings:
            yield Text.assemble((listing.name, "bold"), f"  {heading}")
            if listing.parameters:
                yield Text(f"  Parameters: {listing.usage}")
            yield Padding(Text(listing.description), (1, 0, 1, 2), expand=False)
            if listing.plain_copy:
                yield Text(f"  {listing.copy_command} writes this plain copy:", "bold")
                yield Padding(Text(listing.plain_copy), (1, 0, 0, 4), expand=False)


def _section(heading: str, rows: dict[str, str]) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", min_width=20, no_wrap=True)
    for name, summary in rows.items():
        table.add_row(Text(name), Text(summary))
    return Group(Text(heading, "bold"), Padding(table, (0, 0, 1, 2), expand=False))
