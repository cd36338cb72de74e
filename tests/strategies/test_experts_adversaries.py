"""The adversaries that set costs do what their docstrings say."""

import numpy as np
import pytest
from duels import referee_for, rounds_of

from arena import Rules, play_match
from arena.players.resolve import installed_players


def costs_of(adversary, rounds, size, lanes):
    referee = referee_for("hedge", adversary, Rules("experts", rounds, size), lanes)
    return np.array([step.y for step in rounds_of(referee)])


@pytest.mark.parametrize(
    "learner", [player_spec.name for player_spec in installed_players("learner", "experts")]
)
def test_a_visible_choice_pays_in_every_round(learner):
    match = play_match(learner, "contrarian", game="experts", sees="draw", size=4, rounds=40)
    assert match.loss == 40
    assert match.regret >= 30


def test_the_contrarian_charges_one_expert_even_in_a_tie():
    assert costs_of("contrarian", 3, 3, 1)[:, 0].tolist() == np.eye(3).tolist()


def test_bernoulli_has_one_better_expert():
    means = costs_of("bernoulli:p=0.7", 20, 3, 2000).mean(axis=(0, 1))
    assert means == pytest.approx([0.7, 0.7, 0.6], abs=0.01)


def test_the_best_expert_changes_halfway():
    early, late = costs_of("switching", 40, 10, 2000).reshape(2, -1, 10).mean(axis=1)
    assert early == pytest.approx([0.5] * 8 + [0.4, 0.6], abs=0.01)
    assert late == pytest.approx([0.5] * 8 + [0.4, 0.3], abs=0.01)


@pytest.mark.parametrize("size", [2, 5])
def test_alternating_costs_the_leaders_follower_half_of_the_rounds(size):
    match = play_match("follow-the-leader", "alternating", game="experts", size=size, rounds=50)
    assert match.regret == 25
