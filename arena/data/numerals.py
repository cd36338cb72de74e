"""Turns numbers, in the spellings that people and spreadsheets use, into floats."""

import re
from collections.abc import Callable
from unicodedata import normalize

import numpy as np
from msgspec import DecodeError, json

from arena.rules.arrays import Floats
from arena.rules.errors import UsageError

Refusal = Callable[[int, str], UsageError]
"""A function that makes the error for a cell, from the cell's number and a complaint."""

NOT_A_NUMBER = "is not a finite number"
NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
CURRENCY = re.compile(r"[A-Z]{0,2}\$|[£¥₠-₿￡￥￦]")
NUMERAL = re.compile(
    rf"[-+−]?(?:(?:{CURRENCY.pattern})\s?[-−]?)?[.,]?[0-9]"
    r"(?:[0-9.,/]| / |[\s'’](?=[0-9]{3}))*+"
    rf"(?:[eE][-+−]?[0-9]+)?\s?(?:%|{CURRENCY.pattern})?|[¼-¾⅐-⅞]"
)
"""Matches a cell that is meant as a number, whether or not `parse_cells` can read it."""
TRUTHS = {"true": "1", "yes": "1", "false": "0", "no": "0"}

_PARSER = json.Decoder(list[float])
_TRUTH = re.compile(rf"^(?:{'|'.join(TRUTHS)})$", re.M | re.I)
_SIGNED = re.compile(rf"^([-+]?)(?:{CURRENCY.pattern}) ?| ?(?:{CURRENCY.pattern})$", re.M)
_FRACTION = re.compile(r"^([-+]?[0-9]{1,15}) ?[/⁄] ?([1-9][0-9]{0,14})$", re.M)
_OTHER_TEXT = re.compile(rf"^(?!{NUMBER.pattern}$)", re.M)
_NOT_JSON = re.compile(r"^\+|(?:^|(?<=^[-+]))0+(?=[0-9])|\.(?![0-9])", re.M)
_FIRST_GROUP = r"^[-+]?[1-9][0-9]{0,2}"


def plain_numbers(text: str) -> Floats:
    """Parse numbers such as `1,-2.5,3e-4`, or raise `ValueError`.

    This is the one parser, because JSON's is three times as fast as NumPy's. The other functions
    of this module rewrite a number until the parser accepts it.
    """
    try:
        numbers = _PARSER.decode(f"[{text}]")
    except DecodeError as error:
        raise ValueError(str(error)) from None
    return np.fromiter(numbers, float, len(numbers))


def decimal_numbers(text: str) -> Floats:
    """Parse one match of `NUMBER` on each line. A number that is too large becomes infinite."""
    try:
        return plain_numbers(text.replace("\n", ","))
    except ValueError:
        text = re.sub(r"(?<![0-9])\.", "0.", _NOT_JSON.sub("", text))
    try:
        return plain_numbers(text.replace("\n", ","))
    except ValueError:
        cells = text.split("\n")
    if len(cells) == 1:
        return np.array([np.inf])
    return np.concatenate([decimal_numbers(cell) for cell in cells])


def parse_cells(text: str, width: int, usual_mark: str, refusal: Refusal) -> Floats:
    """Parse a table's cells, one on each line and `width` to a row.

    `usual_mark` is the decimal mark to assume if no cell shows which one is in use.
    """
    text = text.translate(str.maketrans("−\xa0\u202f'’", "-    "))
    text = _TRUTH.sub(lambda word: TRUTHS[word[0].casefold()], text)
    if len(set(CURRENCY.findall(text))) > 1:
        _refuse_mixed_currencies(text, width, refusal)
    text = re.sub(r"(?m) ?%$", "e-2", _SIGNED.sub(r"\1", text))
    text = _with_decimal_points(text, usual_mark, refusal)
    _refuse(_OTHER_TEXT.search(text), NOT_A_NUMBER, refusal)
    return decimal_numbers(text).reshape(-1, width)


def without_fractions(text: str, mark: str) -> str:
    """Write each line such as `1/4` or `¼` as a decimal with this mark."""
    text = re.sub(r"(?m)^[¼-¾⅐-⅞]$", lambda found: normalize("NFKC", found[0]), text)
    return _FRACTION.sub(lambda f: f"{int(f[1]) / int(f[2]):.17e}".replace(".", mark), text)


def _with_decimal_points(text: str, usual: str, refusal: Refusal) -> str:
    """Find the decimal mark from all the cells, and remove thousands separators that are sure."""
    sure = {mark: found for mark in ".," if (found := _surely_decimal(mark).search(text))}
    mark = min(sure, key=lambda mark: sure[mark].start()) if sure else usual
    other = "." if mark == "," else ","
    mixed = "has another decimal mark than the cells before it; use one of them"
    _refuse(sure.get(other), mixed, refusal)
    if " " in text:
        text = _grouped(" ", mark).sub(lambda cell: cell[0].replace(" ", ""), text)
    if other in text:
        grouped = _grouped(other, mark)
        # A cell such as 1,234.50 shows that the other mark sets off thousands.
        if any(mark in cell[0] for cell in grouped.finditer(text)):
            text = grouped.sub(lambda cell: cell[0].replace(other, ""), text)
        doubt = (
            f"is ambiguous, as {other!r} may set off thousands; save the numbers without "
            f"thousands separators, and with {mark!r} for decimals"
        )
        _refuse(grouped.search(text), doubt, refusal)
    _refuse(re.search(f"[{other}]", text), NOT_A_NUMBER, refusal)
    return text.replace(",", ".")


def _grouped(separator: str, mark: str) -> re.Pattern[str]:
    return re.compile(rf"{_FIRST_GROUP}(?:[{separator}][0-9]{{3}})+(?:[{mark}][0-9]+)?$", re.M)


def _surely_decimal(mark: str) -> re.Pattern[str]:
    """Match a number whose mark cannot be a thousands separator, as that of 1,234 could."""
    whole = rf"(?:[-+]?[0-9]*|{_FIRST_GROUP}(?:[^{mark}0-9\n][0-9]{{3}})+)"
    doubtful = rf"{_FIRST_GROUP}[{mark}][0-9]{{3}}$"
    return re.compile(rf"^(?!{doubtful}){whole}[{mark}][0-9]+(?:[eE][-+]?[0-9]+)?$", re.M)


def _refuse_mixed_currencies(text: str, width: int, refusal: Refusal) -> None:
    first: dict[int, str] = {}
    for index, cell in enumerate(text.split("\n")):
        if (sign := CURRENCY.search(cell)) and first.setdefault(index % width, sign[0]) != sign[0]:
            raise refusal(index, "has another currency sign than the cells above it; use one")


def _refuse(found: re.Match[str] | None, complaint: str, refusal: Refusal) -> None:
    if found:
        raise refusal(found.string.count("\n", 0, found.start()), complaint)
