"""Looks up the worst cases that deep searches have already found for the built-in learners.

A preset would repeat the same searches in every run, so a game may ship their results beside its
presets, in `known_worst_cases.json`. `benchmarks/known_worst_cases.py` writes that file. Only the
search is skipped: the script still plays the match, so a stale one can weaken a lower bound on the
worst case, but cannot give a false figure. Worst cases that can be proved are not stored.
"""

import json
from functools import cache
from hashlib import sha256

from arena.players.spec import PlayerSpec
from arena.rules.packing import pack
from arena.rules.parts import preset_files
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.files import ScriptFile
from arena.search.search import WorstCase

FILE_NAME = "known_worst_cases.json"


def search_key(learner: PlayerSpec, rules: Rules, repeat: int, seed: int, effort: str) -> str:
    """Return the key of a search's result: the learner's name, and a hash of the match."""
    match = pack([rules, repeat, str(seed), effort])  # A secret seed is too large for msgpack.
    return f"{learner.name} {sha256(match).hexdigest()[:12]}"


def known_worst_case(
    learner: PlayerSpec, rules: Rules, repeat: int, seed: int, effort: str
) -> WorstCase | None:
    """Return the stored result of this very search against a built-in, or None if there is none."""
    if not learner.built_in or not (stored := known_scripts(rules.game)):
        return None
    lines = stored.get(search_key(learner, rules, repeat, seed, effort))
    if lines is None:
        return None
    script, _ = ScriptFile.parse("\n".join(lines), FILE_NAME).under(rules)
    return WorstCase(script)


@cache
def known_scripts(game: str) -> dict[str, list[str]]:
    """Return the lines of each script that a game ships, by its `search_key`."""
    files = preset_files(GAMES[game], FILE_NAME)
    return dict(json.loads(files[0].read_bytes())) if files else {}
