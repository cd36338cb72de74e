"""A search may spread a plugin's lanes over several sandboxes, and that changes no result."""

import numpy as np
import pytest
from command import arena

from arena import exploit
from arena.referee.factories import Batch
from arena.sandbox.errors import NeedsOneProcess
from arena.sandbox.spread import SpreadLearner
from arena.tournament.plan import plan_match
from arena.tournament.settings import settings_from

SHORT = {"rounds": 24, "effort": "quick", "repeat": 4}
LEARNER = """
import random
import numpy as np
from arena import Guarantee, Learner

class Mine(Learner):
    odds = 0.5

    def predict(self, x):
        return {predict}

    def update(self, x, y):
        self.odds += (y - self.odds) / 4

    def guarantee(self):
        return Guarantee({bound})
"""
DRAWING_EXPERT = """
from arena import Learner

class Mine(Learner):
    game = "experts"
    last = 0

    def predict(self, x):
        return [0.7, 0.3] if self.last else [0.4, 0.6]

    def observe_draw(self, draw):
        self.last = draw
"""


def plugin(folder, predict="self.odds", bound="24"):
    (file := folder / "mine.py").write_text(LEARNER.format(predict=predict, bound=bound))
    return file


def result(file, jobs, **options):
    found = exploit(file, jobs=jobs, **{**SHORT, **options})
    return found.status, found.error, found.regret, found.explanation, found.verdict, found.checked


def first_moves(file, cores, game="binary"):
    [pairing] = plan_match(file, "contrarian", settings_from({"game": game})).pairings
    with pairing.learner.open_spread(pairing.limits, cores) as factory:
        learner = factory.player(Batch(pairing.rules, lanes=50), seed=7)
        moves = learner.predict(np.tile([0, 1], (50, 1)))
        learner.update(None, np.ones(50, dtype=int))
        learner.observe_draw(np.ones(50, dtype=int))
        learner.finish()
    return learner, moves.tolist()


def test_each_lane_keeps_its_own_generator_in_whichever_sandbox_it_is(tmp_path):
    file = plugin(tmp_path, "self.rng.random()")
    (_, alone), (learner, spread) = first_moves(file, cores=1), first_moves(file, cores=64)
    assert isinstance(learner, SpreadLearner)
    assert [lanes.stop for lanes, _ in learner.parts] == [16, 33, 50]
    assert spread == alone
    assert len(set(alone)) == 50


@pytest.mark.parametrize("predict", ["random.random()", "np.random.rand()", "1 / 0"])
def test_a_shared_generator_or_a_failure_is_left_to_one_process(predict, tmp_path):
    with pytest.raises(NeedsOneProcess):
        first_moves(plugin(tmp_path, predict), cores=2)


def test_the_generator_of_a_reduction_is_shared_too(tmp_path):
    (file := tmp_path / "mine.py").write_text(DRAWING_EXPERT)
    with pytest.raises(NeedsOneProcess):
        first_moves(file, cores=2)


@pytest.mark.parametrize(
    "predict",
    [
        "self.odds",
        "self.odds * self.rng.random()",
        "self.odds * random.random()",
        "np.random.rand() if self.odds > 0.99 else self.odds",
        "1 / 0 if self.odds < 0.001 else self.odds",
        "2 if self.odds < 0.001 else self.odds",
        "[0.5] if self.odds < 0.001 else self.odds",
    ],
)
def test_the_worst_case_or_the_forfeit_is_the_same_for_any_number_of_jobs(predict, tmp_path):
    file = plugin(tmp_path, predict)
    assert result(file, jobs=3) == result(file, jobs=1)


def test_a_bound_is_broken_by_the_same_game_for_any_number_of_jobs(tmp_path):
    file = plugin(tmp_path, bound="0 if self.odds < 0.002 else 24")
    assert (alone := result(file, jobs=1))[4] == "violated"
    assert result(file, jobs=2) == alone


@pytest.mark.parametrize(
    "game",
    [
        "experts",
        "bandit",
        "regression",
        "classification",
        "ranking",
        "convex",
        "portfolio",
        "contextual",
    ],
)
def test_every_game_s_rounds_can_be_shared_out(game, tmp_path):
    assert arena("new", file := tmp_path / "mine.py", "--game", game).status == 0
    assert (alone := result(file, jobs=1))[0] == "ok"
    assert result(file, jobs=2) == alone
