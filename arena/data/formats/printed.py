"""Reads arrays as Python and NumPy print them, where a long row wraps over several lines."""

import re
from collections.abc import Sequence

from arena.rules.errors import UsageError

START = re.compile(r"\s*(?:\w+\()?\[")
ROW = re.compile(r"\[([^\[\]]*)\]")
WRAPPING = re.compile(r"\b\w+\(|shape=\([\d, ]*\)|\b\w+=[^)\n]*\)|[\[\]()]")
"""Matches the text around the rows of a printed array."""
SCALAR = re.compile(r"np\.\w+\(([^()]*)\)|np\.(True|False)_")
"""Matches an entry of a list of NumPy's own numbers, such as `np.int64(1)`."""


def printed_lines(name: str, lines: Sequence[str]) -> list[tuple[int, str]]:
    """Return each line with its number, where a row in brackets counts as one line.

    >>> printed_lines("a.txt", ["array([[0, 1,", "  1], [1, 0, 0]])"])
    [(1, '0, 1, 1'), (2, '1, 0, 0')]
    """
    top = next((i for i, line in enumerate(lines) if START.match(line)), len(lines))
    found, number = list(enumerate(lines[:top], start=1)), top + 1
    text = "\n".join(lines[top:])
    unclosed = text.count("[") != text.count("]")
    parts = ROW.split(SCALAR.sub(r"\1\2", text))
    for place, part in enumerate(parts):
        if place % 2:  # The odd parts lie inside a row's brackets.
            if "..." in part:
                raise _abbreviated(name, number)
            found.append((number, " ".join(part.split())))
        else:
            rest = [line.strip(", \t") for line in WRAPPING.sub("", part).split("\n")]
            after, before = place > 0 and rest[0], place < len(parts) - 1 and rest[-1]
            if "..." in rest:
                raise _abbreviated(name, number + rest.index("..."))
            if after or before or unclosed:
                number += 0 if after else len(rest) - 1
                raise UsageError(
                    f"{name}, line {number}: brackets that are not around one whole row, such as "
                    "the index [1] that R prints; delete them, and write each row on one line"
                )
            found += [(number + i, line) for i, line in enumerate(rest) if line]
        number += part.count("\n")
    return found


def _abbreviated(name: str, line: int) -> UsageError:
    return UsageError(
        f"{name}, line {line}: '...' stands for entries that were not printed; "
        "save the whole array with numpy.savetxt"
    )
