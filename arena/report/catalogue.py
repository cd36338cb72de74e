"""The installed strategies, described by their docstrings."""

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
from arena.rules.errors import unknown
from arena.rules.registry import GAMES
from arena.search.adversaries import searchers


class Listing(Struct, frozen=True):
    name: str
    games: tuple[str, ...]
    """The last is the one that it was written for."""
    parameters: dict[str, Any]
    summary: str
    description: str
    plain_copy: str | None = None
    """The source that `arena new FILE --from NAME` writes, if there is one."""

    @property
    def copy_command(self) -> str:
        return f"arena new mine.py --from {self.name} --game {self.games[-1]}"

    @property
    def usage(self) -> str:
        return ", ".join(
            name if value is None else f"{name}={str(value).lower()}"
            for name, value in self.parameters.items()
        )


class Catalogue(Struct, frozen=True):
    learners: list[Listing]
    adversaries: list[Listing]
    presets: dict[str, str]


def _searcher(player_spec: PlayerSpec) -> Listing:
    description = inspect.getdoc(player_spec) or ""
    games = tuple(
        reversed(player_spec.games)
    )  # it is listed under the last, so that is the first game
    return Listing(player_spec.name, games, {}, description.partition("\n")[0], description)


def catalogue(game: str | None, name: str | None, presets: dict[str, str]) -> Catalogue:
    learners = [_listing(entry) for entry in installed() if entry.role == "learner"]
    adversaries = [_listing(entry) for entry in installed() if entry.role == "adversary"]
    adversaries += map(_searcher, searchers())
    sides = [[s for s in side if game in (None, *s.games)] for side in (learners, adversaries)]
    names = dict.fromkeys(listing.name for side in sides for listing in side)
    if name is not None and name not in names:
        raise unknown("strategy", name, names)
    learners, adversaries = ([s for s in side if name in (None, s.name)] for side in sides)
    return Catalogue(learners, adversaries, presets)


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
    """Each game's learners and adversaries, under a heading."""
    for game in GAMES:
        for role, side in (("learners", found.learners), ("adversaries", found.adversaries)):
            if own := [listing for listing in side if listing.games[-1] == game]:
                also = f" (they also play {own[0].games[0]})" if len(own[0].games) == 2 else ""
                yield f"{game}: {role}{also}", own


@group()
def show_catalogue(found: Catalogue) -> Iterator[RenderableType]:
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
