"""What every subcommand does alike: it groups its `--help`, and refuses options without effect."""

from typing import Any

import click

from arena.cli import options
from arena.rules.registry import GAMES
from arena.tournament.settings import game_options

MOST_UNGROUPED = 10
"""A command with no more options than this lists them under one heading."""
OWN = "Options"
RULES = "Rules"
SECTIONS: dict[str, tuple[str, ...]] = {
    "Players": ("learners", "adversaries", "others", "matrix"),
    RULES: ("game", "sees", "rounds", "size", "repeat", "seed", "effort"),
    "Output": (
        *("out", "save", "html", "csv", "moves", "latex", "plot", "plot_weights", "paper"),
        *("every_row", "watch", "as_json", "help"),
    ),
    "The class": ("late", "not_late", "late_penalty", "drop", "lms"),
    "The gradebook": ("gradebook", "column", "match_by", "groups", "maximum", "decimal"),
    "The network": ("host", "port", "public_url"),
    "Data files": options.DATA,
    "The sandbox": options.LIMITS,
    "Where matches are played": ("jobs", "scheduler"),
}
"""The headings of a long `--help` in their order, each with the names of its options.

An option that is not named here stands first, under "Options". The games' own options stand last.
"""


class Subcommand(click.Command):
    """A command as `arena` runs it, made from the plain click command that a file defines."""

    def __init__(self, name: str, plain: click.Command) -> None:
        super().__init__(name, callback=plain.callback, params=plain.params, help=plain.help)

    def invoke(self, ctx: click.Context) -> Any:
        options.refuse_idle_options(ctx)
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[str(parameter.name)] = row
        if len(rows) <= MOST_UNGROUPED:
            super().format_options(ctx, formatter)
            return
        sections: dict[str, list[tuple[str, str]]] = {title: [] for title in (OWN, *SECTIONS)}
        for name, row in rows.items():
            sections.setdefault(_heading(name, takes_game="game" in rows), []).append(row)
        for title, section in sections.items():
            if section:
                with formatter.section(title):
                    formatter.write_dl(section, col_max=24)


def _heading(name: str, takes_game: bool) -> str:
    """Return the heading that an option stands under.

    Without `--game`, an option such as `--hypotheses` is the command's own, and not a game's.
    """
    if name in options.GAME_OPTIONS:
        if not takes_game:
            return OWN
        games = list(game_options()[name])
        return RULES if 2 * len(games) > len(GAMES) else f"Only in {' and '.join(games)}"
    return next((title for title, names in SECTIONS.items() if name in names), OWN)
