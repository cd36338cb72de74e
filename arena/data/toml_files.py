"""Reads all of the users' TOML files: tournaments, rubrics, scripts and translations."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from arena.data.limits import read_text
from arena.rules.errors import UsageError

MOST_BYTES = 1 << 20
MOST_DOTS = 16
"""The most parts of a dotted key. The parser's memory grows with the square of their number."""
DEEPEST = 40
LONGEST_NUMBER = 100

PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.S)
PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
LONG_KEY = re.compile(
    rf"(?:^|[{{,])[ \t]*+\[{{0,2}}[ \t]*+(?:{PART}[ \t]*+\.[ \t]*+){{{MOST_DOTS}}}", re.M
)
CURES = (
    (r"[“”‘’]", "use straight quotes"),
    (r"[\xa0\u202f\u3000]", "replace the no-break or wide space by an ordinary one"),
    (r'"[^"]*\\', "in a path, write / for \\, or put it in 'single quotes'"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*\d+,\d", "write a number with a decimal point, and without commas"),
    (r"=\s*[+-]?\.\d", "write a digit before the decimal point"),
    (r"=\s*(\[\s*)?(?!true\b|false\b)[^\W\d]", 'put words in "quotes"'),
    (r"^\s*[\w-]+\s*:", "write = between a key and its value"),
)
"""The usual slips, each as a pattern that the line matches and the advice to give."""


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Return the table in a TOML file, or raise a `UsageError` that names the file."""
    return parse_toml(read_toml_text(path), os.fspath(path))


def read_toml_text(path: str | os.PathLike[str]) -> str:
    """Return the text of a TOML file, unless the file is too large or is not UTF-8."""
    return read_text(Path(path).expanduser(), MOST_BYTES, os.fspath(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Return the table in this text, or raise a `UsageError` that starts with `name`."""
    if key := LONG_KEY.search(text):
        line = text.count("\n", 0, key.end()) + 1
        raise UsageError(f"{name}, line {line}: a key has more than {MOST_DOTS} parts; shorten it")
    try:
        table = tomllib.loads(text)
        _check_values(table, DEEPEST)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(_explained(str(error), text, name)) from None
    except RecursionError:
        raise UsageError(f"{name}: its lists or tables are nested too deeply") from None
    except ValueError:  # Python itself refuses to read a number of thousands of digits.
        number = re.search(rf"\b\d[\dA-Fa-fxo_]{{{LONGEST_NUMBER // 2}}}", text)
        line = text.count("\n", 0, number.start() if number else 0) + 1
        raise UsageError(
            f"{name}, line {line}: a number has more than {LONGEST_NUMBER} digits; shorten it"
        ) from None
    return table


def _check_values(value: Any, room: int) -> None:
    """Raise the parser's own errors for values that are too deep or too long to print."""
    if room < 0:
        raise RecursionError
    if isinstance(value, int) and abs(value) >= 10**LONGEST_NUMBER:
        raise ValueError
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_values(each, room - 1)


def _explained(message: str, text: str, name: str) -> str:
    """Return the parser's complaint, with the line itself and a mark at the place."""
    if not (found := PLACE.fullmatch(message)):
        return f"{name}: {message}"
    lines = text.rstrip().split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    line = lines[number - 1].rstrip()
    column = int(found[3] or len(line) + 1) - 1
    marked = f"{line[max(0, column - 60) : column]}▸{line[column : column + 60]}".strip()
    cure = next((f"; {cure}" for sign, cure in CURES if re.search(sign, line[:200])), "")
    return f"{name}, line {number}: {found[1]} at the ▸ in `{marked}`{cure}"
