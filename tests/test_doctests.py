"""The examples in the docstrings of the arena and of its strategies give what they show."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import arena
import arena_strategies


def modules_with_examples(package):
    root = Path(package.__file__).parent
    for file in sorted(root.rglob("*.py")):
        if ">>> " in file.read_text(encoding="utf-8"):
            parts = file.relative_to(root).with_suffix("").parts
            yield ".".join((package.__name__, *parts)).removesuffix(".__init__")


@pytest.mark.parametrize(
    "module", [*modules_with_examples(arena), *modules_with_examples(arena_strategies)]
)
def test_the_examples_are_true(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    names = {"play_match": arena.play_match, "exploit": arena.exploit}
    result = doctest.testmod(import_module(module), extraglobs=names)
    assert result.attempted > 0
    assert result.failed == 0
