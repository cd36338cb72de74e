"""The names, options and JSON keys that the manual shows are pinned in surface.json.

Users' programs rely on these, so a test fails if one disappears. After a change that is meant,
run `python tests/test_surface.py`, and give any upgrade step in CHANGELOG.md.
"""

import inspect
import json
import re
from pathlib import Path

import click
import msgspec

import arena
from arena.classroom.records import CheckRecord, GradesRecord
from arena.cli import arena as commands
from arena.lab.pac.experiment import PacRecord
from arena.lab.sweep.plan import SweepRecord
from arena.report.catalogue import Catalogue, catalogue
from arena.results.exploit import ExploitRecord
from arena.results.records import TournamentRecord
from arena.tournament.presets import presets
from arena.tournament.settings import option_names

PINNED = Path(__file__).with_name("surface.json")
ROOT = Path(__file__).parents[1]
DOCUMENTS = (
    *(TournamentRecord, ExploitRecord, SweepRecord, PacRecord),
    *(CheckRecord, GradesRecord, Catalogue),
)


def members(value):
    if inspect.isfunction(value):
        return list(inspect.signature(value).parameters)
    if not inspect.isclass(value) or not value.__module__.startswith("arena."):
        return []
    own = [base for base in value.__mro__ if base.__module__.startswith("arena.")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def surface():
    context, found = click.Context(commands), catalogue(None, None, {})
    _, schemas = msgspec.json.schema_components(DOCUMENTS)
    parts = {
        "python": {name: members(getattr(arena, name)) for name in arena.__all__},
        "settings": {"options": option_names(), "presets": presets()},
        "commands": {
            name: [o for p in commands.get_command(context, name).params for o in p.opts]
            for name in commands.list_commands(context)
        },
        "json": {name: schema["properties"] for name, schema in schemas.items()},
        "learners": {f"{s.games[-1]} {s.name}": s.parameters for s in found.learners},
        "adversaries": {f"{s.games[-1]} {s.name}": s.parameters for s in found.adversaries},
    }
    return {part: {name: [*words] for name, words in parts[part].items()} for part in parts}


def documented():
    """The part of the surface whose words the manual shows."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    shown = {*re.findall(r"\w+", text), *re.findall(r"[\w-]+", text)}
    return {
        part: {name: [word for word in words if word in shown] for name, words in entries.items()}
        for part, entries in surface().items()
    }


def pinned():
    parts = json.loads(PINNED.read_text())
    return {part: {name: line.split() for name, line in parts[part].items()} for part in parts}


def facts(parts):
    return {
        (part, name, word)
        for part, entries in parts.items()
        for name, words in entries.items()
        for word in (None, *words)
    }


def test_all_that_was_promised_is_still_there():
    assert facts(pinned()) - facts(surface()) == set()


def test_parameters_keep_their_places():
    now, then = documented(), pinned()
    functions = [name for name in then["python"] if inspect.isfunction(getattr(arena, name))]
    listed = [("python", name) for name in functions]
    listed += [(side, name) for side in ("learners", "adversaries") for name in then[side]]
    assert [(p, n) for p, n in listed if now[p][n][: len(then[p][n])] != then[p][n]] == []


def test_all_that_the_manual_shows_is_pinned():
    assert facts(documented()) - facts(pinned()) == set()


def test_nothing_else_is_pinned():
    assert facts(pinned()) - facts(documented()) == set()


if __name__ == "__main__":
    lines = {
        part: {name: " ".join(words) for name, words in entries.items()}
        for part, entries in documented().items()
    }
    PINNED.write_text(json.dumps(lines, indent=1) + "\n")
