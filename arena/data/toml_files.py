"""The one reader of users' TOML files: tournaments, rubrics, scripts and translations."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from arena.rules.errors import UsageError

MOST_BYTES = 1 << 20
DEEPEST = 16
"""How many parts a dotted key may have, and how deeply arrays and tables may nest."""

PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.S)
TEXT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.S,
)
"""A string or a comment, in which dots and brackets mean nothing."""
CURES = (
    (r"[“”‘’]", "use straight quotes"),
    (r'"[^"]*\\', "in a path, write / for \\, or put it in 'single quotes'"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*\d+,\d", "write a number with a decimal point, and without commas"),
    (r"=\s*[+-]?\.\d", "write a digit before the decimal point"),
    (r"=\s*(\[\s*)?(?!true\b|false\b)[^\W\d]", 'put words in "quotes"'),
    (r"^\s*[\w-]+\s*:", "write = between a key and its value"),
)
"""The usual slips: what the line looks like, and the way out."""


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The file's table, or a `UsageError` that names the file."""
    return parse_toml(read_toml_text(path), os.fspath(path))


def read_toml_text(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise UsageError(f"{path}: it is larger than {MOST_BYTES:,} bytes")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path}: it is not UTF-8 text; save it as UTF-8") from None


def parse_toml(text: str, name: str) -> dict[str, Any]:
    _check_depth(text, name)
    try:
        return tomllib.loads(text)
    except ValueError as error:  # not only TOMLDecodeError: a number may have too many digits
        raise UsageError(_explained(str(error), text, name)) from None


def _check_depth(text: str, name: str) -> None:
    """The parser recurses on brackets, and takes memory in the square of a dotted key's parts."""
    bare = TEXT.sub(lambda found: "\n" * found[0].count("\n"), text)
    line, depth, dots = 1, 0, 0
    for mark in re.findall(r"[\[\]{}.,=\n]", bare):
        line += mark == "\n"
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        dots = dots + 1 if mark == "." else 0
        if depth > DEEPEST or dots >= DEEPEST:
            raise UsageError(f"{name}, line {line}: it is nested more than {DEEPEST} deep")


def _explained(message: str, text: str, name: str) -> str:
    """The parser's complaint, with the line itself and a mark at the place."""
    if not (found := PLACE.fullmatch(message)):
        return f"{name}: {message}"
    lines = text.rstrip().split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    line = lines[number - 1].rstrip()
    column = int(found[3] or len(line) + 1) - 1
    marked = f"{line[max(0, column - 60) : column]}▸{line[column : column + 60]}".strip()
    cure = next((f"; {cure}" for sign, cure in CURES if re.search(sign, line[:200])), "")
    return f"{name}, line {number}: {found[1]} at the ▸ in `{marked}`{cure}"
