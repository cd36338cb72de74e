"""Cells that name things, rather than measure them: classes, documents and queries."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from unicodedata import normalize

import numpy as np

from arena.data.numerals import NUMBER, Refusal, decimal_numbers
from arena.rules.arrays import Array, Floats, Ints
from arena.rules.errors import UsageError

NOT_BINARY = "; if the game is not binary, name it with --game"
MISSING = {
    *("", "?", "nan", "na", "n/a", "<na>", "nat", "null", "\\n"),
    *("#n/a", "#value!", "#div/0!", "#ref!", "#name?", "#num!", "#null!"),
}
"""What databases, R, pandas, Weka and spreadsheets write where there is no value."""
BITS: dict[float | str, int] = {
    **dict.fromkeys([0, -1, "-", "false", "no"], 0),
    **dict.fromkeys([1, "+", "true", "yes"], 1),
}
"""The labels that say by themselves which class they are."""

Classes = tuple[float | str, ...]
"""The two values that stand for the lower class and the upper; (0, 1) if they are in `BITS`."""


def bad_cell(place: str, content: str, complaint: str) -> UsageError:
    if not content.strip():
        return UsageError(f"{place}: the cell is empty; fill it in, or delete the row")
    return UsageError(f"{place}: {reprlib.repr(content.strip())} {complaint}")


def text_of(cell: object) -> str:
    return "" if cell is None else str(cell)


def value_of(text: str) -> float | str:
    """A number, so that 1, +1, 1.0 and 1,0 are one thing, or else the text."""
    plain = text.replace(",", ".").replace("−", "-")
    if plain.isascii() and plain.isdecimal():  # long identifiers would collide as floats
        return int(plain) if len(plain) < 19 else text
    return float(decimal_numbers(plain)[0]) if NUMBER.fullmatch(plain) else text


def floats_of(cells: Array) -> Floats:
    """The cells of an array in memory, with NaN for each that is not a number."""
    if cells.dtype.kind in "fiub":
        return cells.astype(float, copy=False)
    return np.array([_float(cell) for cell in cells])


def _float(cell: object) -> float:
    if not isinstance(cell, Real | np.bool_):
        return np.nan
    try:
        return float(cell)
    except OverflowError:
        return np.inf


def _digits(number: str) -> str:
    return re.sub(r"^\+|\.0*$", "", number.replace(",", ".").replace("−", "-"))


@dataclass(frozen=True, eq=False)
class Symbols:
    """Cell number `i` holds `texts[codes[i]]`; `refusal(i, complaint)` names its place."""

    texts: list[str]
    codes: Ints
    refusal: Refusal

    @classmethod
    def of(cls, cells: Iterable[str], refusal: Refusal) -> "Symbols":
        seen: dict[str, int] = {}
        codes = np.fromiter((seen.setdefault(cell, len(seen)) for cell in cells), np.int64)
        return cls([normalize("NFC", text.strip()) for text in seen], codes, refusal)

    @classmethod
    def of_array(cls, cells: Array, refusal: Refusal) -> "Symbols":
        if cells.dtype.kind not in "fiub":
            return cls.of(map(text_of, cells.flat), refusal)
        values, codes = np.unique(cells.ravel(), return_inverse=True)
        return cls(list(map(str, values)), codes.astype(np.int64), refusal)

    def numbered(self) -> tuple[Ints, tuple[str, ...]]:
        """Each cell's place in the sorted order of the values, and their names in that order."""
        self._refuse([text.casefold() in MISSING for text in self.texts], "marks a missing value")
        values = [value_of(text) for text in self.texts]
        if any(isinstance(value, str) for value in values):
            values = list(self.texts)
            self._refuse_lookalikes()
        self._refuse_twins(values)
        names = dict(sorted(zip(values, self.texts, strict=True), key=lambda pair: pair[0]))
        order = {value: place for place, value in enumerate(names)}
        codes = np.array([order[value] for value in values], np.int64)[self.codes]
        return codes, tuple(names.values())

    def bits(self, hint: str = "") -> tuple[Ints, Classes]:
        """Two classes as 0 and 1, in sorted order."""
        texts = [text.casefold() for text in self.texts]
        self._refuse([text in MISSING for text in texts], "marks a missing value")
        values = [value_of(text) for text in texts]
        self._refuse([text.lstrip("+-") == "inf" for text in texts], "is not a label")
        if not all(value in BITS for value in values):
            self._refuse_twins(values)
        counts = dict.fromkeys(values, 0)
        for value, count in zip(values, np.bincount(self.codes.astype(np.intp)), strict=True):
            counts[value] += count
        # Of equally frequent values, the stray is the one that is not a usual label.
        pair = sorted(counts, key=lambda value: (-counts[value], value not in BITS))[:2]
        written = " and ".join(reprlib.repr(self.texts[values.index(value)]) for value in pair)
        self._refuse(
            [value not in pair for value in values],
            f"is a third value beside {written}, and this game has two classes{hint}",
        )
        if all(value in BITS for value in pair) and len({BITS[v] for v in pair}) == len(pair):
            return np.array([BITS[value] for value in values], np.int64)[self.codes], (0, 1)
        if len(pair) == 1:
            raise self.refusal(0, "is the only label, which leaves its class open; write 0 or 1")
        if isinstance(pair[0], str) != isinstance(pair[1], str):
            self._refuse([isinstance(v, str) for v in values], "is text among numeric labels")
        classes = tuple(sorted(pair))
        return np.array([classes.index(v) for v in values], np.int64)[self.codes], classes

    def _refusal_of(self, code: int, complaint: str) -> UsageError:
        """Return the error for the first cell that holds `texts[code]`."""
        return self.refusal(int((self.codes == code).argmax()), complaint)

    def _refuse_lookalikes(self) -> None:
        first: dict[str, str] = {}
        for code, text in enumerate(self.texts):
            bare = normalize("NFKC", text).casefold().rstrip(".") or text
            twin = first.setdefault(bare, text)
            if twin != text:
                raise self._refusal_of(
                    code,
                    f"is also there in other letter case, width or with a full stop, as "
                    f"{reprlib.repr(twin)}; spell them alike if they are one thing, and less "
                    "alike if they are two",
                )

    def _refuse_twins(self, values: list[float | str]) -> None:
        """Refuse 3.1 beside 3.10, which may be one number or two names. 3, +3 and 3.0 are one."""
        first: dict[float | str, str] = {}
        for code, (value, text) in enumerate(zip(values, self.texts, strict=True)):
            twin = first.setdefault(value, text)
            if not isinstance(value, str) and _digits(twin) != _digits(text):
                raise self._refusal_of(
                    code,
                    f"is the same number as {reprlib.repr(twin)}; write them alike if they are "
                    "one thing, and put a letter before each if they are two",
                )

    def _refuse(self, wrong: list[bool], complaint: str) -> None:
        if any(wrong):
            raise self.refusal(int(np.array(wrong)[self.codes].argmax()), complaint)
