"""Small matches for the tests of plugins and of the sandbox."""

from dataclasses import replace

import numpy as np
import pytest

from arena.data.options import ReadOptions
from arena.players.plugins import plugin
from arena.players.resolve import resolve
from arena.referee.match import KeepOptions, play_games
from arena.rules.errors import Forfeit
from arena.rules.values import Rules
from arena.sandbox.limits import Limits

RULES = Rules("binary", 10, 2, hypotheses=np.array([[0], [1]]))
SANDBOX = Limits(sandbox="native", trust_class=True)
IN_PROCESS = Limits(in_process=True, trust_class=True)


def made(source, limits=SANDBOX, role=None, **options):
    """A plugin from the text of `mine.py`, or from {path: text}."""
    files = source if isinstance(source, dict) else {"mine.py": source}
    encoded = {path: text.encode() for path, text in files.items()}
    return plugin("mine", encoded, role, limits, **options)


def play(learner, adversary="alternating", limits=SANDBOX, games=3, seed=0, **rules):
    """The totals of a match between two player specs, or built-ins' names."""
    settled = replace(RULES, **rules)
    learner, adversary = (
        resolve(spec, role, limits)[0].for_game(settled.game, ReadOptions())
        for spec, role in [(learner, "learner"), (adversary, "adversary")]
    )
    settled = adversary.arrange(settled, seed)
    with learner.open(limits) as first, adversary.open(limits) as second:
        return play_games(first, second, settled, games, seed, KeepOptions()).totals


def forfeit_of(*players, **options):
    with pytest.raises(Forfeit) as caught:
        play(*players, **options)
    return caught.value


def odds_of(player_spec, limits=SANDBOX):
    """What a learner says in round 1, read off its loss when the label is 0."""
    return play(player_spec, "bernoulli:p=0", limits, games=1, rounds=1).expected_loss[0]
