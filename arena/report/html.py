"""Renders results as one self-contained page, or as bare tables for a notebook."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from os import PathLike
from typing import TYPE_CHECKING, Any

from arena.report import bounds, charts, traces, wording
from arena.report.files import replacing
from arena.report.lesson import (
    REGRET,
    explains_regret,
    is_lower_bound,
    is_trial,
    lesson,
    measures,
    terms,
)
from arena.report.overview import Overview
from arena.report.text import listed
from arena.results.lecture import overall
from arena.results.records import Division, MatchRecord, PlayedMatch, Results
from arena.rules.text import counted, encodable, figure

if TYPE_CHECKING:
    from jinja2 import Environment

MOST_TABLE_CELLS = 2_000
MOST_TABLE_COLUMNS = 24
"""A larger heat map is drawn as a picture, which tells a cell's figure when it is pointed at."""


@dataclass(frozen=True)
class Forfeits:
    """A player's forfeits of one kind in a division: the first of them, and how many."""

    name: str
    match: MatchRecord
    count: int


def page(results: Results) -> str:
    """Return the HTML of a tournament's page, which loads nothing from elsewhere."""
    return _render(
        "page.html", results=results, lesson=lesson(results), overview=Overview.of(results)
    )


def write_page(results: Results, path: str | PathLike[str]) -> None:
    """Write a tournament's page to a file."""
    with replacing(path) as draft:
        draft.write_text(page(results), encoding="utf-8")


def match_table(played: PlayedMatch) -> str:
    """Return the HTML that a notebook shows for one match."""
    return _render("match.html", match=played.record, traits=played.traits)


def leaderboard_tables(results: Results) -> str:
    """Return the HTML that a notebook shows for a tournament."""
    return _render("leaderboards.html", results=results)


def failures(division: Division) -> list[Forfeits]:
    """Group a division's forfeits by the player and the kind of failure."""
    first: dict[tuple[Any, ...], MatchRecord] = {}
    counts: Counter[tuple[Any, ...]] = Counter()
    for match in division.matches:
        if match.at_fault:
            key = getattr(match, match.at_fault), match.at_fault, match.status
            first.setdefault(key, match)
            counts[key] += 1
    return [Forfeits(key[0], match, counts[key]) for key, match in first.items()]


def _fits_a_table(grid: charts.HeatMap) -> bool:
    columns = len(grid.adversaries)
    return columns <= MOST_TABLE_COLUMNS and columns * len(grid.learners) <= MOST_TABLE_CELLS


def _readout(grid: charts.HeatMap) -> dict[str, list[str]]:
    """Return the text of each cell of a pictured heat map. A row's cells are joined by spaces."""

    def cell(match: MatchRecord | None) -> str:
        return match.status if match and match.at_fault else figure(grid.value(match))

    rows = [" ".join(map(cell, row)) for row in grid.matches]
    return {"learners": grid.learners, "adversaries": grid.adversaries, "rows": rows}


def _render(template: str, **values: Any) -> str:
    text = _environment().get_template(template).render(values)
    return encodable(re.sub(r"\n\s+", "\n", text))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    folder = files("arena_assets") / "report"
    environment = Environment(
        loader=FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=figure,
        brief=wording.brief,
        precise=wording.precise,
        listed=listed,
        terms=terms,
        counted=counted,
        spoken=wording.spoken,
        printable=wording.printable,
        setting=wording.setting,
    )
    environment.globals.update(
        bounds=bounds,
        measures=measures,
        is_trial=is_trial,
        explains_regret=explains_regret,
        REGRET=REGRET,
        is_lower_bound=is_lower_bound,
        charts=charts,
        traces=traces,
        failures=failures,
        overall=overall,
        fits_a_table=_fits_a_table,
        readout=_readout,
    )
    return environment
