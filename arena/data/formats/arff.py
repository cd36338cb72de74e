"""Reads Weka's ARFF, in which the columns are declared one by one above a table with commas."""

import re

import numpy as np

from arena.data.formats.delimited import CELL_BREAK, TextTable
from arena.data.limits import check_size
from arena.data.symbols import bad_cell
from arena.data.table import RowLocations
from arena.rules.errors import UsageError

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.I)
CELL = re.compile(rf"(?:^|,)((?:{QUOTED}|[^,])*+)")
WORD = re.compile(rf"(?:{QUOTED}|[^\s,])++")
COMMENT = re.compile(r"""\s%[^'"]*$""")


def read_arff(name: str, text: str) -> TextTable:
    """Read an ARFF file's text. As in Weka, the label is the last column, unless one is `y`."""
    stripped = enumerate(map(str.strip, text.split("\n")), start=1)
    lines = ((number, line) for number, line in stripped if line and line[0] != "%")
    header, blanks = [], []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if declared := ATTRIBUTE.match(line):
            header.append(_unquoted(declared[1]))
            # What a sparse row leaves out is 0, or the first of the column's listed values.
            blanks.append(_cells(declared[2].strip("{}"))[0] if "{" in declared[2] else "0")
        elif not line.lower().startswith("@relation"):
            raise bad_cell(f"{name}, line {number}", line, "is not @relation, @attribute or @data")
    body = list(lines)
    if not (header and body):
        raise UsageError(f"{name}: no data; ARFF has @attribute lines, @data, and then the rows")
    check_size(name, len(body), len(header))
    places = RowLocations(name, np.array([number for number, _ in body]))
    rows = []
    for row, (_, line) in enumerate(body):
        place, data = places.of(row), COMMENT.sub("", line) if "%" in line else line
        cells = _filled(data, blanks, place) if data[0] == "{" else _cells(data, len(header))
        if len(cells) != len(header):
            raise UsageError(
                f"{place}: give one value for each of the {len(header)} attributes, "
                "with a comma as the separator"
            )
        rows.append(CELL_BREAK.join(cells))
    return TextTable(
        places=places,
        header=tuple(header),
        kept=range(len(header)),
        usual_label="y" if "y" in map(str.lower, header) else header[-1],
        rows=rows,
        cell_break=CELL_BREAK,
        separator=",",
    )


def _cells(line: str, width: int = 1) -> list[str]:
    """Split a row at its commas or, if that gives a wrong count, at spaces too, as Weka does."""
    if "'" not in line and '"' not in line and line.count(",") + 1 == width:
        return line.split(",")
    cells = CELL.findall(line)
    if len(cells) != width == len(words := WORD.findall(line)):
        cells = words
    return [_unquoted(cell.strip()) for cell in cells]


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if re.fullmatch(QUOTED, cell) else cell


def _filled(line: str, blanks: list[str], place: str) -> list[str]:
    """Return all the cells of a sparse row, such as `{1 0.5, 3 spam}`."""
    cells = list(blanks)
    for entry in filter(str.strip, CELL.findall(line[1:].removesuffix("}"))):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s+(\S.*)", entry)
        if not found or int(found[1]) >= len(cells):
            raise bad_cell(place, entry, "is not a column's number from 0 and then its value")
        cells[int(found[1])] = _unquoted(found[2].strip())
    return cells
