"""General code knows no game and no strategy, so that adding one edits none of it."""

import ast
from pathlib import Path

import pytest

from arena.players.registry import installed
from arena.rules.registry import GAMES

ROOT = Path(__file__).parents[1]
GENERAL = [
    file
    for folder in ("referee", "results", "report", "tournament")
    for file in sorted((ROOT / "arena" / folder).rglob("*.py"))
]
NAMES = {*GAMES, *(entry.name for entry in installed()), "exploiter"}


def named_in(source):
    """The games and strategies that are whole strings of the code, or whose modules it imports."""
    nodes = list(ast.walk(ast.parse(source)))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return (strings & NAMES) | {m for m in modules if m.startswith("arena.games.")}


def test_the_check_sees_a_name_and_an_import():
    source = 'from arena.games.bandit.rules import Bandit\nif game == "binary": play("hedge")'
    assert named_in(source) == {"arena.games.bandit.rules", "binary", "hedge"}


@pytest.mark.parametrize("file", GENERAL, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_general_code_names_no_game_and_no_strategy(file):
    assert named_in(file.read_text(encoding="utf-8")) == set()


def test_the_pages_name_no_game_and_no_strategy():
    text = "".join(f.read_text("utf-8") for f in (ROOT / "assets" / "report").glob("*.html"))
    assert [name for name in NAMES if f'"{name}"' in text] == []
