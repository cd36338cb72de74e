"""Reads a table as rounds of `bandit`: the costs of `experts`, unless they may be a log."""

import re

from arena.data.layouts import Layout
from arena.data.options import ReadOptions
from arena.data.roles import words_of
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.games.experts.layout import coded_columns, read_costs, refuse_log


def read_arms(table: Table, reading: ReadOptions) -> Rounds:
    """Read a column of costs for each arm.

    Two arms that pay 0 or 1 have the same cells as a log of which arm was pulled and what it paid.
    Only the headings can tell them apart, so such a table needs headings that are alike.
    """
    coded = coded_columns(table)
    # In a log, the arm has no fractions. Either the reward has none too, or the log is narrow.
    shaped = len(coded) == 2 or len(coded) < table.width <= 3
    if shaped and table.height > 2 and table.header and not _are_alike(table.header):
        refuse_log(table, [i for i in coded if len(table.symbols([i]).texts) < table.height])
    return read_costs(table, reading)


def _are_alike(names: tuple[str, ...]) -> bool:
    """Return whether names are a series, such as `A, B`, `ad1, ad2` or `red pill, blue pill`."""
    stems = [words_of(re.sub(r"\d", " ", name)) or {""} for name in names]
    return bool(set.intersection(*stems)) or stems[:2] == [{"a"}, {"b"}]


LAYOUT = Layout(read_arms, rewards=True)
