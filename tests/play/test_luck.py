"""A best depends on the moves alone, whatever the coins, the restarts and the undos."""

import numpy as np
import pytest

from arena import Adversary, play_match
from arena.play.duel import Duel
from arena.play.free import FreeGame
from arena.play.luck import result_of
from arena.play.person import Person
from arena.play.score import ScoreKeeper
from arena.tournament.plan import plan_match
from arena.tournament.settings import Settings


def played(game, *actions):
    for action in actions:
        assert action in game.view().actions(), action
        game.act(action)
    return game


COSTS = np.array([0.0, 1, 1, 1, 1])


class OneFreeArm(Adversary):
    game = "bandit"

    def reveal(self, x, shown):
        return COSTS


def test_one_play_of_bandit_counts_the_same_whatever_was_drawn():
    results = []
    for seed in range(1, 4):
        settings = Settings("bandit", rounds=20, repeat=1, seed=seed)
        duel = Duel(plan_match("exp3", Person.playing("adversary"), settings).pairings[0])
        duel.start()
        while not duel.over:
            duel.give({"label": COSTS})
        results.append(result_of(duel))
    assert len({result.score for result in results}) == 3
    [counted] = {result.counted for result in results}
    mean = play_match("exp3", OneFreeArm, rounds=20, repeat=400, jobs=1).regret
    assert counted == pytest.approx(mean, abs=0.5)


def test_an_undo_returns_to_the_very_same_game_and_costs_nothing_where_no_coin_scores():
    game = played(FreeGame("hedge", rounds=3), "label:0")
    before = game.duel.history.round(1)
    after = played(game, "label:0", "label:0", "undo", "undo").duel.history.round(1)
    assert (after.draw, after.seal) == (before.draw, before.seal)
    result = result_of(played(game, "label:1", "label:1").duel)
    regret = play_match("hedge", np.array([0, 1, 1]), jobs=1).regret
    assert result.counted == result.score == pytest.approx(regret)


def test_peeking_at_random_labels_by_undoing_wins_neither_a_best_nor_par():
    game = FreeGame("bernoulli", "learner", rounds=10, seed=5)
    for number in range(1, 11):
        label = played(game, "move:0").duel.history.round(number).label
        played(game, "undo", f"move:{label}")
    assert game.duel.state.standing.loss == 0
    keeper = ScoreKeeper("learner", "key", par=1.0, challenge=1.0)
    keeper.finish(result_of(game.duel))
    assert (keeper.best, keeper.made_par) == (None, False)
    assert keeper.verdict() == ["This was practice: an undo showed you how the coins would fall."]


def test_restarting_until_the_coins_are_kind_sets_no_best():
    game = played(FreeGame("coin", sees="draw", rounds=4), "label:0")
    seed = game.duel.pairing.seed
    assert played(game, "again").duel.pairing.seed != seed
    assert result_of(played(game, *["label:0"] * 4).duel).counted is None


REALIZABLE = {"hypotheses": "thresholds:7", "realizable": True}
BISECTING = "instance:3", "label:0", "instance:5", "label:0", "instance:6", "label:0"


def test_a_realizable_game_ends_when_one_hypothesis_is_left_and_can_still_be_undone():
    game = played(FreeGame("halving", sees="draw", **REALIZABLE), *BISECTING)
    assert (game.over, game.duel.skipped) == (True, 17)
    assert result_of(game.duel).counted == game.duel.state.standing.loss
    assert played(game, "undo").duel.state.played == 2
    assert played(game, "instance:6", "undo").duel.state.played == 2


def test_it_goes_on_while_the_learner_can_still_be_wrong():
    assert not played(FreeGame("hedge", **REALIZABLE), *BISECTING).over


def test_a_learner_who_has_found_the_hypothesis_is_credited_with_the_rest():
    game = FreeGame("bisector", "learner", sees="draw", **REALIZABLE)
    assert played(game, *["move:0"] * 3).score == 3
