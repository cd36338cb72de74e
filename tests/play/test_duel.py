"""The stepped duel: the referee's figures, and no more than the person may know."""

import numpy as np
import pytest

from arena import Learner, play_match
from arena.play.commitments import seal
from arena.play.duel import Duel
from arena.play.person import Person
from arena.tournament.plan import plan_match
from arena.tournament.settings import settings_from

SKY, FORECASTER = Person.playing("adversary"), Person.playing("learner")


def started(learner, adversary, picks_instance=False, **options):
    [pairing] = plan_match(learner, adversary, settings_from({"repeat": 1, **options})).pairings
    duel = Duel(pairing)
    duel.start(picks_instance=picks_instance)
    return duel


def test_a_person_scores_what_a_machine_with_the_same_labels_scores():
    duel = started("hedge", SKY, rounds=10)
    for label in [1, 0] * 5:
        assert not duel.over
        duel.give({"label": label})
    assert duel.over
    match = play_match("hedge", "alternating", rounds=10, jobs=1)
    assert duel.state.standing.regret == pytest.approx(match.regret)


def test_two_machines_play_one_round_for_each_step():
    duel = started("follow-the-leader", "contrarian", rounds=3)
    for played in range(3):
        assert (duel.seat, duel.state.played, duel.over) == (None, played, False)
        duel.step()
    assert (duel.over, duel.state.standing.loss) == (True, 3)


def test_a_hidden_draw_is_sealed_and_the_seal_opens_afterwards():
    duel = started("coin", SKY, rounds=2)
    pending = duel.state.pending
    assert (pending.draw, pending.salt, pending.shown) == (None, "", 0.5)
    duel.give({"label": 1})
    played = duel.history.round(1)
    assert seal(played.draw, played.salt) == pending.seal


def test_answers_at_the_wrong_time_are_dropped():
    duel = started(FORECASTER, "contrarian", rounds=1)
    duel.give({"label": 1})
    assert (duel.state.played, duel.state.asks) == (0, "move")
    duel.give({"move": 1.0})
    duel.give({"move": 0.0})
    assert (duel.state.played, duel.state.standing.loss) == (1, 1)


def test_a_label_that_fits_no_hypothesis_is_refused():
    duel = started("halving", SKY, True, hypotheses="thresholds:7", realizable=True)
    duel.give({"instance": 3, "label": 1})
    duel.give({"instance": 5, "label": 0})
    assert (duel.state.played, duel.state.refused) == (1, 0)


def test_the_last_trust_includes_the_last_round():
    duel = started("hedge", SKY, rounds=4)
    for label in (0, 1, 0, 1):
        duel.give({"label": label})
    assert np.allclose(duel.state.mind["weights"], 0.5)


def test_a_failure_ends_the_game_and_stays_structured():
    class Broken(Learner):
        def predict(self, x):
            return None

    duel = started(Broken, SKY)
    assert (duel.over, duel.state.at_fault, duel.failure.round) == (True, "learner", 1)
