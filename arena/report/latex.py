"""Writes tables for a paper, as LaTeX that needs only the package booktabs."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from arena.report.files import check_writable, replacing
from arena.report.wording import printable
from arena.rules.errors import UsageError

SPECIAL = {
    **{letter: rf"\{letter}" for letter in "#%&_{}"},
    "$": r"$\$$",  # The text dollar is a bitmap in a small installation of TeX.
    # A bracket or a star at the start of a row would be read as part of the line break above.
    **{letter: f"{{{letter}}}" for letter in "[]*'`"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    '"': r"\texttt{\char34}",
    "–": "--",
    "…": r"\dots{}",
    **{letter: f"${letter}$" for letter in "<>|"},
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "≈": r"$\approx$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "√": r"$\surd$",
    "−": "$-$",
    "†": r"$\dagger$",
    "η": r"$\eta$",
    "α": r"$\alpha$",
}
ACCENTED = frozenset(map(chr, range(0xC0, 0x17F))) - {*"÷ÐðÞþĐđĦħĸĿŀŉŊŋŦŧĄąĘęĮįŲų"}
"""The letters beyond ASCII that pdfLaTeX sets without a package."""
OTHER_LETTER = r"\providecommand{\arenaletter}[2]{\ifdefined\Umathchar#1\else[U+#2]\fi}%"
"""XeLaTeX and LuaLaTeX set any other letter. pdfLaTeX would stop, so it prints the code point."""


@dataclass(frozen=True)
class LatexTable:
    """A table whose every string is plain text, and never markup.

    Args:
        header: The columns' names. One that starts with ">" holds figures, and is set flush right.
        rows: The cells, row by row.
        title: A line across the top of the table.
        notes: Comments for the author, such as the rules and the command that was run.
        footer: More rows, under a rule of their own.
        footnote: A line under the table.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    notes: Sequence[str] = ()
    footer: Sequence[Sequence[str]] = ()
    footnote: str = ""


def latex(tables: Iterable[LatexTable]) -> str:
    r"""Return the tables as `tabular` environments, to `\input` inside a `table` with a caption."""
    body = "\\par\\bigskip\n".join(map(_tabular, tables))
    macro = f"{OTHER_LETTER}\n" if "\\arenaletter{" in body else ""
    return f"% Needs \\usepackage{{booktabs}}.\n{macro}{body}"


def check_latex_path(path: str | PathLike[str], in_use: Iterable[Any] = ()) -> None:
    """Refuse a path that is not a .tex file's, or that would overwrite somebody's document."""
    if Path(path).suffix.lower() != ".tex":
        raise UsageError(f"{path}: a LaTeX table's file ends in .tex")
    file = check_writable(path, in_use)
    with suppress(OSError):
        if file.is_file() and re.search(rb"\\(documentclass|section)\b", file.read_bytes()):
            raise UsageError(rf"{path}: this is a document; name a new file, and \input that")


def write_latex(tables: Iterable[LatexTable], path: str | PathLike[str]) -> None:
    """Write the tables to a .tex file."""
    check_latex_path(path)
    with replacing(path) as draft:
        draft.write_text(latex(tables), encoding="utf-8")


def escape(text: str) -> str:
    r"""Escape text, so that LaTeX prints it as it stands.

    >>> print(escape("50% of a_b"))
    50\% of a\_b
    """
    line = unicodedata.normalize("NFC", printable(text, 1_000))
    return "".join(map(_letter, re.sub("-(?=-)", "-\0", line))).replace("\0", "{}")


def aligned(values: Sequence[float | None]) -> list[str]:
    """Write a column of figures, all to the same number of decimal places.

    >>> aligned([1.5, 12, None])
    ['1.50', '12.00', '–']
    """
    known = [value for value in values if value is not None]
    largest = max(map(abs, known), default=0)
    form = ",.2f"
    if largest >= 1e12 or 0 < largest < 0.01:
        form = ".2e"
    elif all(abs(value - round(value)) < 1e-9 for value in known):
        form = ",.0f"
    elif largest < 1:
        form = ".4f"
    return ["–" if value is None else format(value, f"z{form}") for value in values]


def with_margins(
    values: Sequence[float | None], intervals: Sequence[tuple[float, float] | None]
) -> list[str]:
    """Write a column of means, each with half the width of its interval unless all of those are 0.

    >>> with_margins([2.5, 4.0], [(2.0, 3.0), None])
    ['2.50 ± 0.50', '4.00']
    """
    margins = [span and (span[1] - span[0]) / 2 for span in intervals]
    texts = aligned([*values, *margins])
    means, halves = texts[: len(values)], texts[len(values) :]
    largest = max((abs(value or 0) for value in values), default=0)
    rows = list(zip(means, halves, margins, strict=True))
    if not any(m and m > 1e-9 * largest and half.strip("0.") for _, half, m in rows):
        return means
    return [mean if margin is None else f"{mean} ± {half}" for mean, half, margin in rows]


def _letter(letter: str) -> str:
    if letter in SPECIAL:
        return SPECIAL[letter]
    if letter.isascii() or letter in ACCENTED:
        return letter
    return rf"\arenaletter{{{letter}}}{{{ord(letter):04X}}}"


def _tabular(table: LatexTable) -> str:
    right = [name.startswith(">") for name in table.header]

    def line(cells: Iterable[str]) -> str:
        texts = (
            re.sub(r"(?<![\w-])-(?=\d)", "−", cell) if figures else cell
            for cell, figures in zip(cells, right, strict=True)
        )
        return " & ".join(map(escape, texts)) + r" \\"

    def across(font: str, text: str) -> str:
        return rf"\multicolumn{{{len(right)}}}{{l}}{{\{font} {escape(text)}}} \\"

    lines = [f"% {printable(note, 1_000)}" for note in table.notes if note]
    columns = "".join("r" if figures else "l" for figures in right)
    lines += [rf"\begin{{tabular}}{{{columns}}}", r"\toprule"]
    if table.title:
        lines += [across("itshape", table.title), r"\midrule"]
    lines += [line(name.removeprefix(">") for name in table.header), r"\midrule"]
    lines += map(line, table.rows)
    if table.footer:
        lines += [r"\midrule", *map(line, table.footer)]
    lines.append(r"\bottomrule")
    if table.footnote:
        lines.append(across("footnotesize", table.footnote))
    return "\n".join([*lines, r"\end{tabular}", ""])
