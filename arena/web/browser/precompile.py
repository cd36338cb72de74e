"""Runs under Pyodide while the site is built, so that no visitor waits for the compiler."""

import json
import py_compile
import sys
from pathlib import Path

from arena.rules.parts import starter_of
from arena.rules.registry import GAMES
from arena.web.browser.calls import Engine, warm_up
from arena.web.browser.links import Link
from arena.web.browser.terms import GAME, Terms

PACKAGES = Path("/packages")
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH


def prepare() -> None:
    """Compile every module that the site loads."""
    _rehearse()
    stdlib = Path(json.__file__).parents[1]
    for module in list(sys.modules.values()):
        source = Path(getattr(module, "__file__", None) or "")
        if source.suffix != ".py":
            continue
        if source.is_relative_to(PACKAGES):
            py_compile.compile(str(source), doraise=True, invalidation_mode=UNCHECKED)
        elif source.is_relative_to(stdlib):
            # The standard library is imported from a ZIP, where bytecode takes its source's place.
            copy = PACKAGES / "stdlib" / source.relative_to(stdlib)
            if copy.is_file():
                py_compile.compile(str(copy), f"{copy}c", str(source), True, -1, UNCHECKED)
                copy.unlink()


def _rehearse() -> None:
    """Use each part of the site once, because many modules are imported only on first use."""
    warm_up()
    engine = Engine()
    starter = (starter_of(GAMES[GAME], "learner") or b"").decode()
    calls: list[dict[str, object]] = [
        {"call": "open_story", "saved": "", "seed": ""},
        {"call": "open_lobby", "saved": "", "changes": {}},
        {"call": "find_par", "link": str(Link(Terms(rounds=10)))},
        {"call": "try_code", "task": "play", "name": "mine.py", "source": starter},
    ]
    # These puzzles are of five different games, each of which has modules of its own.
    for name in ("slow-learner", "good-company", "blindfold", "thin-margin", "whiplash"):
        puzzle = {"link": name, "saved": "", "place": "", "today": "2030-01-31", "address": ""}
        calls.append({"call": "open_puzzles", **puzzle})
    for call in calls:
        engine.answer(json.dumps(call | {"language": "en"}))
