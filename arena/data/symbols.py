"""Reads cells that name things and do not measure them: classes, documents and queries."""

import re
import reprlib
from collections.abc import Iterable, Sequence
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
"""The words that databases, R, pandas, Weka and spreadsheets write where there is no value."""
BITS: dict[float | str, int] = {
    **dict.fromkeys([0, -1, "-", "false", "no"], 0),
    **dict.fromkeys([1, "+", "true", "yes"], 1),
}
"""The usual labels, each with the class, 0 or 1, that it always means."""
SAME_NUMBER = (
    "is the same number as {}; write them alike if they are one thing, and put a letter before "
    "each if they are two"
)
LOOKALIKE = (
    "is also there in other letter case, width or with a full stop, as {}; spell them alike if "
    "they are one thing, and less alike if they are two"
)

Classes = tuple[float | str, ...]
"""The values that stand for the lower class and the upper. Labels in `BITS` give (0, 1)."""


def bad_cell(place: str, content: str, complaint: str) -> UsageError:
    """Return the error for a cell, from its place, its text and what is wrong with it."""
    if not content.strip():
        return UsageError(f"{place}: the cell is empty; fill it in, or delete the row")
    return UsageError(f"{place}: {reprlib.repr(content.strip())} {complaint}")


def text_of(cell: object) -> str:
    """Return a cell of data in memory as text, where None is an empty cell."""
    return "" if cell is None else str(cell)


def value_of(text: str) -> float | str:
    """Return a cell's number if it has one, and otherwise its text.

    >>> [value_of(text) for text in ("1", "+1", "1,0", "spam")]
    [1, 1.0, 1.0, 'spam']
    """
    plain = text.replace(",", ".").replace("−", "-")
    if plain.isascii() and plain.isdecimal():  # long identifiers would collide as floats
        return int(plain) if len(plain) < 19 else text
    return float(decimal_numbers(plain)[0]) if NUMBER.fullmatch(plain) else text


def floats_of(cells: Array) -> Floats:
    """Return the cells of an array in memory as floats, with NaN for each that is no number."""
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
    """Return a number's digits, so that 3, +3 and 3.0 are spelt alike."""
    return re.sub(r"^\+|\.0*$", "", number.replace(",", ".").replace("−", "-"))


@dataclass(frozen=True, eq=False)
class Symbols:
    """Some cells, stored as their distinct texts. Cell number `i` holds `texts[codes[i]]`.

    `refusal(i, complaint)` makes an error that names that cell's place.
    """

    texts: list[str]
    codes: Ints
    refusal: Refusal

    @classmethod
    def of(cls, cells: Iterable[str], refusal: Refusal) -> "Symbols":
        """Collect the distinct texts of some cells, in the order in which they first appear."""
        seen: dict[str, int] = {}
        codes = np.fromiter((seen.setdefault(cell, len(seen)) for cell in cells), np.int64)
        return cls([normalize("NFC", text.strip()) for text in seen], codes, refusal)

    @classmethod
    def of_array(cls, cells: Array, refusal: Refusal) -> "Symbols":
        """Collect the distinct values of an array, whose cells count row by row."""
        if cells.dtype.kind not in "fiub":
            return cls.of(map(text_of, cells.flat), refusal)
        values, codes = np.unique(cells.ravel(), return_inverse=True)
        return cls(list(map(str, values)), codes.astype(np.int64), refusal)

    def text(self, index: int) -> str:
        """Return the text of one cell."""
        return self.texts[int(self.codes[index])]

    def numbered(self) -> tuple[Ints, tuple[str, ...]]:
        """Return each cell's rank among the sorted values, and the values' names in that order."""
        self._refuse([text.casefold() in MISSING for text in self.texts], "marks a missing value")
        values = [value_of(text) for text in self.texts]
        if any(isinstance(value, str) for value in values):
            values = list(self.texts)
            bare = [normalize("NFKC", text).casefold().rstrip(".") or text for text in self.texts]
            self._refuse_twins(bare, self.texts, LOOKALIKE)
        else:
            self._refuse_twins(values, list(map(_digits, self.texts)), SAME_NUMBER)
        names = dict(sorted(zip(values, self.texts, strict=True), key=lambda pair: pair[0]))
        order = {value: place for place, value in enumerate(names)}
        codes = np.array([order[value] for value in values], np.int64)[self.codes]
        return codes, tuple(names.values())

    def bits(self, hint: str = "") -> tuple[Ints, Classes]:
        """Return each cell as 0 or 1, and the two classes. `hint` ends the error for a third."""
        texts = [text.casefold() for text in self.texts]
        self._refuse([text in MISSING for text in texts], "marks a missing value")
        values = [value_of(text) for text in texts]
        self._refuse([text.lstrip("+-") == "inf" for text in texts], "is not a label")
        if not all(value in BITS for value in values):
            self._refuse_twins(values, list(map(_digits, texts)), SAME_NUMBER)
        counts = dict.fromkeys(values, 0)
        for value, count in zip(values, np.bincount(self.codes.astype(np.intp)), strict=True):
            counts[value] += count
        # Take the two commonest values as the classes, and in a tie prefer the usual labels.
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

    def _refuse_twins(
        self, meanings: Sequence[object], spellings: list[str], complaint: str
    ) -> None:
        """Refuse two spellings of one meaning, such as 3.1 and 3.10, which may be two things."""
        first: dict[object, int] = {}
        for code, meaning in enumerate(meanings):
            if spellings[twin := first.setdefault(meaning, code)] != spellings[code]:
                row = int((self.codes == code).argmax())
                raise self.refusal(row, complaint.format(reprlib.repr(self.texts[twin])))

    def _refuse(self, wrong: list[bool], complaint: str) -> None:
        """Refuse the first cell whose text is flagged in `wrong`."""
        if any(wrong):
            raise self.refusal(int(np.array(wrong)[self.codes].argmax()), complaint)
