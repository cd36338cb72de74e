"""Numbers as people write them: with a decimal point or a decimal comma."""

import re
from collections.abc import Callable

import numpy as np

from arena.data.symbols import NOT_A_NUMBER, NUMBER
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError

OTHER_TEXT = re.compile(rf"^(?!{NUMBER.pattern}$)", re.M)
WORDS = re.compile(r"^(?:(true|yes)|false|no)$", re.M | re.I)


def _surely_decimal(mark: str) -> re.Pattern[str]:
    """A number whose mark cannot be a thousands separator, as that of 1,234 could."""
    grouped = rf"[-+]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}$"
    return re.compile(rf"^(?!{grouped})[-+]?[0-9]*[{mark}][0-9]+(?:[eE][-+]?[0-9]+)?$", re.M)


SURELY_DECIMAL = {mark: _surely_decimal(mark) for mark in ".,"}
GROUPED = re.compile(r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}(?:[.,][0-9]+)*$", re.M)


def parse_cells(text: str, usual: str, refusal: Callable[[int, str], UsageError]) -> Floats:
    """The numbers in a text of one cell a line; `usual` is the mark to assume without evidence."""

    def refuse(found: re.Match[str] | None, complaint: str) -> None:
        if found:
            raise refusal(found.string.count("\n", 0, found.start()), complaint)

    text = WORDS.sub(lambda word: "1" if word[1] else "0", text.replace("−", "-"))
    sure = {mark: found for mark, rule in SURELY_DECIMAL.items() if (found := rule.search(text))}
    mark = min(sure, key=lambda mark: sure[mark].start()) if sure else usual
    other = "." if mark == "," else ","
    refuse(sure.get(other), "has another decimal mark than the cells before it; use one of them")
    if (at := text.find(other)) >= 0:
        cell = text.rfind("\n", 0, at) + 1
        refuse(
            GROUPED.match(text, cell),
            f"is ambiguous, as {other!r} may set off thousands; save the numbers without "
            f"thousands separators, and with {mark!r} for decimals",
        )
        raise refusal(text.count("\n", 0, at), NOT_A_NUMBER)
    text = text.replace(",", ".")
    refuse(OTHER_TEXT.search(text), NOT_A_NUMBER)
    return np.fromstring(text, sep="\n")
