"""LIBSVM text: a label, and then `index:value` for each feature that is not zero."""

import re
from array import array
from pathlib import Path

import numpy as np

from arena.data.in_memory import ArrayTable
from arena.data.limits import check_size, read_text
from arena.data.symbols import NUMBER, bad_cell, value_of
from arena.data.table import Places
from arena.rules.errors import UsageError

PAIR = re.compile(rf"[0-9]{{1,18}}:{NUMBER.pattern}")
PAIRS = re.compile(rf"(?:\s+{PAIR.pattern})*+")


def read_libsvm(path: Path) -> ArrayTable:
    """Features count from 1, or from 0 if the file has an index 0."""
    name = path.name
    labels: list[float | str] = []
    lines, counts, indices, values = array("q"), array("q"), array("q"), array("d")
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not (line := line.partition("#")[0].strip()):
            continue
        place = f"{name}, line {number}"
        check_size(place, 1, line.count(":"))
        label = line.split(maxsplit=1)[0]
        if ":" in label:
            raise bad_cell(place, label, "stands where the label should; start the line with one")
        if not PAIRS.fullmatch(line, len(label)):
            wrong = next(part for part in line.split()[1:] if not PAIR.fullmatch(part))
            raise bad_cell(place, wrong, "is not a feature; write index:value, as in 3:0.25")
        parts = line[len(label) :].replace(":", " ").split()
        own = list(map(int, parts[::2]))
        if len(set(own)) < len(own):
            raise UsageError(f"{place}: a feature is given twice; keep one")
        check_size(place, 1, max(own, default=0))
        labels.append(value_of(label))
        lines.append(number)
        counts.append(len(own))
        indices.extend(own)
        values.extend(map(float, parts[1::2]))
    if not indices:
        raise UsageError(f"{name}: no features; write lines such as +1 1:0.5 3:0.25")
    columns = np.array(indices)
    first = min(1, int(columns.min()))
    width = int(columns.max()) + 1 - first
    check_size(name, len(labels), width)
    x = np.zeros((len(labels), width))
    x[np.repeat(np.arange(len(labels)), counts), columns - first] = values
    places = Places(name, np.array(lines))
    return ArrayTable(places, None, width + 1, width, [*x.T, np.array(labels, dtype=object)])
