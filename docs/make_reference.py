"""Write the two reference pages that are made from docstrings: `python docs/make_reference.py`."""

import ast
import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import arena
from arena.api.refuting import RefuteResult
from arena.api.results import CheckResult, ExploitResult, MatchResult, SweepResult, TournamentResult
from arena.report.catalogue import catalogue, sections

FOLDER = Path(__file__).parent / "reference"
NOTICE = "<!-- docs/make_reference.py writes this page from the docstrings. Do not edit it. -->\n"

STRATEGIES_INTRODUCTION = """# Built-in strategies

This page describes every learner and adversary that comes with the arena, game by game.
`arena list NAME` prints the same text.

A strategy's parameters and their defaults follow its name. Set one as in `hedge:eta=0.1`. If a
parameter is shown without a value, the strategy tunes it by itself.
"""

API_INTRODUCTION = """# Python API

This page describes the names that `import arena` gives you. The functions take the same
[players and options](commands.md#the-same-options-in-python) as the commands, and their results
have [the JSON's keys](json.md) as attributes.
[First steps](../tutorials/first-steps.md#from-python) has a short example.
"""

API_SECTIONS = {
    "Playing": ["play_match", "run_tournament", "exploit", "refute", "sweep", "check", "load"],
    "Results": [
        MatchResult,
        TournamentResult,
        ExploitResult,
        RefuteResult,
        SweepResult,
        CheckResult,
    ],
    "Writing a strategy": [
        *("Learner", "Adversary", "LaneLearner", "LaneAdversary", "Rules", "Guarantee"),
        *("Lottery", "Source", "Sparse", "ConvexProblem", "minimize_on_simplex"),
    ],
    "Writing a game": ["Game", "Option", "Answer", "running_totals"],
    "Errors": ["UsageError", "IllegalMove"],
}
"""The page's sections. A string is a name in `arena.__all__`."""

ARRAY_TYPES = """## Array types

Three names are for type annotations. `arena.Floats` and `arena.Ints` stand for NumPy arrays of
floats and of integers, and `arena.Vectors` for either an array of floats or a `Sparse`.
"""


def strategies_page() -> str:
    """Return the catalogue of the built-in strategies."""
    parts = [NOTICE, STRATEGIES_INTRODUCTION]
    for heading, listings in sections(catalogue(None, None, {})):
        parts.append(f"## {heading}\n")
        for listing in listings:
            usage = f" ({escaped(listing.usage)})" if listing.usage else ""
            prose = [p for p in listing.description.split("\n\n") if not p.startswith(">>>")]
            entry = f"**`{listing.name}`**{usage}. " + escaped("\n".join(prose)) + "\n"
            if listing.plain_copy:
                file = f"assets/copies/{listing.games[-1]}/{listing.name.replace('-', '_')}.py"
                entry += f"`{listing.copy_command}` writes [a plain copy](../../{file}).\n"
            parts.append(entry)
    return "\n".join(parts)


def api_page() -> str:
    """Return the reference for the names in `arena.__all__`, and for the functions' results."""
    contents = ["| Section | Names |", "|---|---|"]
    parts = []
    described: dict[tuple[str, str], str] = {}
    for heading, entries in API_SECTIONS.items():
        items = [getattr(arena, entry) if isinstance(entry, str) else entry for entry in entries]
        links = [f"[`{item.__name__}`](#{item.__name__.lower()})" for item in items]
        contents.append(f"| {heading} | {', '.join(links)} |")
        parts.append(f"## {heading}\n")
        for item in items:
            parts.append(f"### {item.__name__}\n")
            if inspect.isclass(item):
                parts += describe_class(item, described)
            else:
                parts += describe_function(item)
    return "\n".join([NOTICE, API_INTRODUCTION, "\n".join(contents) + "\n", *parts, ARRAY_TYPES])


def describe_function(function: Any) -> list[str]:
    node = definition(function)
    call = "\n    ".join(textwrap.wrap(f"arena.{signature(node)}", 80))
    return [f"```py\n{call}\n```\n", markdown(ast.get_docstring(node) or "")]


def describe_class(cls: type, described: dict[tuple[str, str], str]) -> list[str]:
    """Describe a class and its public members, including those that it inherits from the arena.

    Args:
        cls: The class.
        described: The class under which each member, as (form, docstring), was first described.
            A member that is already there is only referred to, and a new one is added.
    """
    parts = [markdown(ast.get_docstring(definition(cls)) or "")]
    only_named = defaultdict(list)
    for form, docstring in all_members(cls):
        home = described.setdefault((form, docstring), cls.__name__) if docstring else None
        if home == cls.__name__:
            parts.append(f"#### `{cls.__name__}.{form}`\n\n{markdown(docstring)}")
        else:
            only_named[home].append(f"`{form}`")
    for home, forms in only_named.items():
        where = f", as described under [{home}](#{home.lower()})" if home else ""
        parts.append(f"`{cls.__name__}` also has {', '.join(forms)}{where}.\n")
    return parts


def all_members(cls: type) -> list[tuple[str, str]]:
    """Return each public member's written form and docstring, with the class's own ones first."""
    members: dict[str, tuple[str, str]] = {}
    for base in cls.__mro__:
        if base.__module__.startswith("arena."):
            for name, form, docstring in public_members(definition(base)):
                own_form, own_docstring = members.get(name, (form, ""))
                members[name] = own_form, own_docstring or docstring
    return list(members.values())


def public_members(node: ast.ClassDef) -> Iterator[tuple[str, str, str]]:
    """Yield the name, the written form and the docstring of each method and attribute."""
    for statement, following in pairwise([*node.body, None]):
        if isinstance(statement, ast.FunctionDef):
            name, docstring = statement.name, ast.get_docstring(statement) or ""
            is_property = any("property" in ast.unparse(d) for d in statement.decorator_list)
            form = name if is_property else signature(statement)
        elif isinstance(statement, ast.AnnAssign):
            name, docstring = ast.unparse(statement.target), attribute_docstring(following)
            has_plain_default = isinstance(statement.value, ast.Constant)
            form = f"{name} = {ast.unparse(statement.value)}" if has_plain_default else name
        else:
            continue
        if not name.startswith("_"):
            yield name, form, docstring


def attribute_docstring(statement: ast.stmt | None) -> str:
    match statement:
        case ast.Expr(ast.Constant(str(text))):
            return inspect.cleandoc(text)
    return ""


@cache
def definition(item: Any) -> Any:
    """Return a function's or a class's syntax tree, which has the docstrings of attributes too."""
    return ast.parse(inspect.getsource(item)).body[0]


def signature(node: ast.FunctionDef) -> str:
    """Return a function as a caller writes it, without `self` and without annotations."""
    arguments = ast.parse(ast.unparse(node)).body[0].args  # a copy, since the tree is cached
    arguments.args = [each for each in arguments.args if each.arg not in ("self", "cls")]
    for each in ast.walk(arguments):
        if isinstance(each, ast.arg):
            each.annotation = None
    return f"{node.name}({ast.unparse(arguments)})"


def markdown(docstring: str) -> str:
    """Convert a docstring in Google's style to Markdown."""
    parts = []
    for paragraph in paragraphs(docstring):
        title, _, rest = paragraph.partition("\n")
        if example := re.search(r"^ *>>> .*", paragraph, re.M | re.S):
            if introduction := paragraph[: example.start()].strip():
                parts.append(escaped(introduction))
            parts.append(f"```pycon\n{textwrap.dedent(example[0])}\n```")
        elif title in ("Args:", "Attributes:", "Raises:"):
            parts.append(named_list(title, textwrap.dedent(rest)))
        elif title in ("Returns:", "Yields:"):
            parts.append(f"*{title}* {escaped(textwrap.dedent(rest))}")
        elif paragraph.startswith("    "):
            parts.append(f"```text\n{textwrap.dedent(paragraph)}\n```")
        else:
            parts.append(escaped(paragraph))
    return "\n\n".join(parts) + "\n"


def paragraphs(docstring: str) -> list[str]:
    return [paragraph.rstrip() for paragraph in docstring.split("\n\n") if paragraph.strip()]


def named_list(title: str, entries: str) -> str:
    """Convert a section whose entries are `name: meaning`, with indented continuations."""
    lines = ["*Parameters:*\n" if title == "Args:" else f"*{title}*\n"]
    for entry in re.split(r"\n(?=\S)", entries):
        name, _, meaning = entry.partition(":")
        lines.append(f"- `{name}`: {escaped(' '.join(meaning.split()))}")
    return "\n".join(lines)


def escaped(text: str) -> str:
    """Escape what Markdown would take for emphasis or HTML, except between backticks."""
    pieces = text.split("`")
    pieces[::2] = [re.sub(r"[*_]", r"\\\g<0>", piece).replace("<", "&lt;") for piece in pieces[::2]]
    return "`".join(pieces)


PAGES = {FOLDER / "strategies.md": strategies_page, FOLDER / "python.md": api_page}

if __name__ == "__main__":
    for file, page in PAGES.items():
        file.write_text(page(), encoding="utf-8")
