"""Measures how hard each built-in opponent is, and prints `assets/ladders.toml`.

    python benchmarks/ladders.py > assets/ladders.toml

Every learner of a game meets every adversary in games of free play's length. A learner is easy if
its worst score is high, and an adversary is easy if the learners' mean score against it is low.
In `binary`, where the search is quick and nearly exact, the exploiter attacks the learners too.
"""

import json
import textwrap
from collections import defaultdict
from contextlib import suppress
from statistics import mean

from arena import play_match
from arena.players.resolve import installed_players
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES

ROUNDS, REPEAT = 20, 10
EXPLOITER = "exploiter:effort=quick"


def ladders(game: str) -> dict[str, list[str]]:
    """Return each side's strategies, easiest first. Those that need other rules are left out."""
    learners = [player.name for player in installed_players("learner", game)]
    adversaries = [player.name for player in installed_players("adversary", game)]
    suffered, forced = defaultdict(list), defaultdict(list)
    for learner in learners:
        for adversary in [*adversaries, EXPLOITER] if game == "binary" else adversaries:
            with suppress(UsageError):
                match = play_match(
                    learner, adversary, game=game, rounds=ROUNDS, repeat=REPEAT, seed=0, jobs=1
                )
                score = match.loss if match.regret is None else match.regret
                suffered[learner].append(round(score, 6))
                forced[adversary].append(round(score, 6))
    forced.pop(EXPLOITER, None)
    return {
        "learner": sorted(suffered, key=lambda name: (-max(suffered[name]), -mean(suffered[name]))),
        "adversary": sorted(forced, key=lambda name: mean(forced[name])),
    }


if __name__ == "__main__":
    print("# Free play's opponents, easiest first, as benchmarks/ladders.py measures them.")
    for game in GAMES:
        print(f"\n[{game}]")
        for role, names in ladders(game).items():
            lines = textwrap.wrap(json.dumps(names)[1:-1] + ",", 96, break_on_hyphens=False)
            print(f"{role} = [", *(f"    {line}" for line in lines), "]", sep="\n", flush=True)
