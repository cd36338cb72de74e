"""Search deeply against each built-in of the default tournament, and store the scripts.

    python benchmarks/known_worst_cases.py

Run this after adding or changing a learner of `binary`, a tactic or the preset `cover`. It takes a
few minutes. A deep search's script is kept only if it forces more than the preset's own search.
"""

import json
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from arena.referee.match import KeepOptions
from arena.rules.registry import GAMES
from arena.search.adversaries import Exploiter
from arena.search.known import FILE_NAME, search_key
from arena.tournament.plan import Pairing
from arena.tournament.play import play_pairing
from arena.tournament.presets import load_tournament


def searched(pairing: Pairing, effort: str) -> tuple[float, str] | None:
    """Return what a fresh search forces, and its script, or None if the result is proved."""
    exploiter = Exploiter(effort=effort)
    match = pairing.rules, pairing.repeat, pairing.seed, pairing.limits
    found = exploiter.search(pairing.learner, *match)
    if found.exact:
        return None
    fresh = replace(pairing, adversary=replace(exploiter, found=found))
    played = play_pairing(fresh, KeepOptions())
    assert played.record.regret is not None, played.record.error
    return played.record.regret, played.script


def main() -> None:
    stored = {}
    for pairing in load_tournament("cover", {}).pairings:
        if not isinstance(pairing.adversary, Exploiter):
            continue
        effort = pairing.adversary.effort or "normal"
        if (usual := searched(pairing, effort)) is None:
            continue
        # The preset searches quickly only where the contrarian already forces every mistake.
        deep = usual if effort == "quick" else searched(pairing, "deep") or usual
        regret, script = deep if deep[0] > usual[0] + 1e-9 else usual
        key = search_key(pairing.learner, pairing.rules, pairing.repeat, pairing.seed, effort)
        stored[key] = [line for line in script.splitlines() if line and line[0] != "#"]
        print(f"{key:36} {usual[0]:8.3f} -> {regret:8.3f}", flush=True)
    folder = files(GAMES["binary"].__module__.rpartition(".")[0]) / "presets"
    rows = (f"{json.dumps(key)}: {json.dumps(lines)}" for key, lines in stored.items())
    Path(str(folder), FILE_NAME).write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
