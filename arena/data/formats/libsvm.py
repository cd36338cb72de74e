"""Reads LIBSVM text, where a line has a label and then `index:value` for each nonzero feature."""

import re
from array import array

import numpy as np

from arena.data.limits import check_sparse_size
from arena.data.numerals import NUMBER, decimal_numbers
from arena.data.sparse_table import SparseTable, sparse_table
from arena.data.symbols import bad_cell, value_of
from arena.data.table import RowLocations
from arena.rules.errors import UsageError
from arena.rules.sparse import Sparse

PAIR = re.compile(rf"[0-9]{{1,18}}:{NUMBER.pattern}")
PAIRS = re.compile(rf"(?:\s+{PAIR.pattern})*+")
START = re.compile(r"(?P<label>\S+)(?P<query>\s+qid:\S+)?")


def read_libsvm(name: str, text: str) -> SparseTable:
    """Read a LIBSVM file's text. Features count from 1, or from 0 if the file has an index 0."""
    check_sparse_size(name, 0, 0, text.count(":") - text.count("qid:"))
    labels: list[float | str] = []
    lines, counts, numbers = array("q"), array("q"), array("d")
    queries = False
    for number, raw in enumerate(text.split("\n"), start=1):
        line = raw.partition("#")[0].strip()
        if not (start := START.match(line)):
            continue
        place, label, pairs = f"{name}, line {number}", start["label"], line[start.end() :]
        if ":" in label:
            raise bad_cell(place, label, "stands where the label should; start the line with one")
        if "," in label:
            raise bad_cell(place, label, "is not one label; for a table, say --format table")
        if not PAIRS.fullmatch(pairs):
            wrong = next(part for part in pairs.split() if not PAIR.fullmatch(part))
            raise bad_cell(place, wrong, "is not a feature; write index:value, as in 3:0.25")
        numbers.frombytes(decimal_numbers("\n".join(pairs.replace(":", " ").split())).tobytes())
        queries = queries or bool(start["query"])
        labels.append(value_of(label))
        lines.append(number)
        counts.append(pairs.count(":"))
    if not numbers:
        raise UsageError(f"{name}: no features; write lines such as +1 1:0.5 3:0.25")

    places = RowLocations(name, np.array(lines))
    rows = np.arange(len(counts)).repeat(np.array(counts, np.intp))
    indices, values = np.frombuffer(numbers).reshape(-1, 2).T
    first, widest = min(1, int(indices.min())), int(indices.argmax())
    width = int(indices[widest]) + 1 - first
    check_sparse_size(places.of(rows[widest]), 0, width, 0)
    cells = rows * float(width) + indices
    order = cells.argsort(kind="stable")
    if (twice := np.diff(cells[order]) == 0).any():
        raise UsageError(f"{places.of(rows[twice.argmax()])}: a feature is given twice; keep one")
    x = Sparse.from_entries(rows, indices[order] - first, values[order], (len(labels), width))
    notes = ("skipped each line's qid",) if queries else ()
    return sparse_table(places, x, np.array(labels, dtype=object), first, notes)
