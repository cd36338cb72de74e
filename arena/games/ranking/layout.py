"""Reads a table as rounds of `ranking`: each row is a click, perhaps with its query."""

from dataclasses import replace

import numpy as np

from arena.data.layouts import Layout, sized
from arena.data.options import ReadOptions
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.games.ranking.rules import MOST_PAIRS, with_documents
from arena.rules.errors import UsageError
from arena.rules.values import Rules


def read_clicks(table: Table, reading: ReadOptions) -> Rounds:
    """Read the clicks. A query's documents are those ever clicked for it, numbered in order."""
    if "documents" in reading.options:
        raise UsageError(f"{table.name}: its clicks give the documents; leave out --documents")
    others, column = table.split(reading.label)
    if len(others) > 1 or (others and table.header and table.find("query") != others[0]):
        raise UsageError(
            f"{table.name}: clicks have the clicked document and perhaps a column 'query'; "
            "delete the other columns, or leave them out with --ignore"
        )
    y, documents = table.symbols([column]).numbered()
    x, queries = table.symbols(others).numbered() if others else (np.zeros_like(y), ("",))
    if len(documents) < 2:
        raise UsageError(f"{table.name}: every click is on one document; there is nothing to rank")

    pairs, places = np.unique(x * len(documents) + y, return_inverse=True)
    counts = np.bincount(pairs // len(documents))
    y, most = (places - (counts.cumsum() - counts)[x]).astype(np.int64), int(counts.max())
    if most * len(queries) > MOST_PAIRS:
        raise UsageError(
            f"{table.name}: {len(queries):,} queries of up to {most:,} documents, and the "
            f"limit on their product is {MOST_PAIRS:,}; keep the commonest"
        )
    rounds = Rounds(table.places, x, y, most, len(queries), label=table.title(column))
    if counts.min() == len(documents):
        return replace(rounds, columns=documents)
    note = f"each query ranks those that are clicked for it, from {counts.min():,} to {most:,}"
    return replace(rounds, notes=(note,))


def with_own_documents(rounds: Rounds, rules: Rules) -> Rules:
    """Return the rules with the number of documents that each query has in the data."""
    counts = np.zeros(rounds.queries, dtype=np.int64)
    np.maximum.at(counts, rounds.instances, rounds.labels + 1)
    return with_documents(sized(rounds, rules), counts.tolist())


LAYOUT = Layout(read_clicks, with_own_documents)
