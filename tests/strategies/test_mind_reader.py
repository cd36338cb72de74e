"""The learners that look for patterns, on exact traces and on real people."""

from itertools import cycle
from math import log, log2, sqrt

import numpy as np
import pytest
from duels import against_labels, binary, every_sequence, referee_for, rounds_of, seat
from golden import GOLDEN

from arena import Adversary, exploit, play_match
from arena.referee.factories import Batch

CONTEXT_LEARNERS = {
    "ngram k=5": "ngram",
    "anytime context k=3": "context-hedge",
    "mixture D=5": "context-mixture",
}
ORACLE = {"humans_pennies.txt": 0.5855, "humans_random.txt": 0.6501}
"""How often a vote on what followed the last four moves is right."""


def bits(text, rounds):
    return np.resize([int(bit) for bit in text], rounds)


@pytest.mark.parametrize(("key", "learner"), CONTEXT_LEARNERS.items())
def test_losses_against_the_contrarian_and_on_a_cycle(key, learner):
    greedy = referee_for(learner, "contrarian", binary(1000)).play()
    periodic = against_labels(learner, bits("0010111", 1000)).play()
    found = {"greedy": greedy.expected_loss.item(), "period_0010111": periodic.expected_loss.item()}
    assert found == pytest.approx(GOLDEN["mind_reader_loss_T1000"][key], abs=1e-9)


@pytest.mark.parametrize("machine", ["shannon", "hagelbarger"])
def test_the_machines_round_by_round(machine):
    golden = GOLDEN["trace_machines"]
    player = seat(machine, "learner", "binary").player(Batch(binary(13)), 0)
    odds = []
    for y in bits(golden["y"], 13):
        odds.append(player.predict(None).item())
        player.update(None, np.array([y]))
        player.observe_draw(np.array([int(odds[-1] > 0.6)]))
    assert odds == golden[f"{machine}_p"]


def test_shannons_own_recipe_beats_his_machine_three_times_in_four():
    class Recipe(Adversary):
        def start(self):
            self.answers = [cycle([0, 0, 1, 1]) for _ in range(8)]
            self.move = self.won = self.situation = self.previous = 0

        def reveal(self, x, shown):
            self.previous = self.move
            self.move ^= next(self.answers[self.situation])
            return self.move

        def observe_draw(self, draw):
            won = int(draw != self.move)
            self.situation = 4 * self.won + 2 * (self.move != self.previous) + won
            self.won = won

    assert play_match("shannon", Recipe, repeat=10).expected_loss == pytest.approx(750, abs=15)


def test_context_tree_weighting_round_by_round():
    golden = GOLDEN["trace_ctw"]
    steps = rounds_of(against_labels(f"context-tree:depth={golden['D']}", golden["y"]))
    assert [step.learner.mixed[0, 0] for step in steps] == pytest.approx(golden["q"], abs=1e-12)


def test_the_context_trees_log_loss_is_near_that_of_the_best_biased_coin():
    labels = every_sequence(12)
    steps = rounds_of(against_labels("context-tree:depth=3", labels))
    loss = sum(-np.log2(np.abs(1 - step.y - step.learner.mixed[:, 0])) for step in steps)
    bias = labels.mean(axis=0)
    best = -np.log2(np.where(labels, bias, 1 - bias)).sum(axis=0)
    assert (loss <= best + 1 + log2(12) / 2 + 1).all()


@pytest.mark.parametrize(("file", "oracle"), ORACLE.items())
def test_it_guesses_real_people_two_points_better_than_the_oracle(data, file, oracle):
    # Its prior was fitted to these people; benchmarks/mind_reader.py also holds them out.
    match = play_match("mind-reader", data / file)
    assert 1 - match.expected_loss / match.rounds >= oracle + 0.02
    assert match.verdict == "held"


@pytest.mark.parametrize("pattern", ["0", "01", "0011", "001", "00101", "0010111"])
def test_it_soon_sees_through_a_cycle(pattern):
    assert against_labels("mind-reader", bits(pattern, 100)).play().expected_loss.item() < 12


def test_whoever_outwits_it_gains_only_a_square_root():
    assert exploit("mind-reader", rounds=60).regret <= sqrt(60 * log(1000))
    assert play_match("mind-reader", "contrarian", rounds=3000, repeat=1).verdict == "held"
