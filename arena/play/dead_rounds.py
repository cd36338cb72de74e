"""Plays out a realizable game once nothing that the person does can change its score."""

from dataclasses import replace

import numpy as np

from arena.play.duel import Answers, Duel
from arena.play.luck import replay


def play_dead_rounds(duel: Duel) -> None:
    """Finish a realizable game if every label is now forced, and the choice of point is idle.

    In the learner's seat, the person is credited with every label that remains. An adversary who
    chooses the points plays on for as long as the learner could still be wrong at one of them.
    """
    truth = _last_hypothesis(duel)
    if truth is None or (duel.picks_instance and not _learner_has_learnt(duel, truth)):
        return
    played = duel.state.played
    while not duel.over:
        if duel.state.asks == "instance":
            duel.give({"instance": 0})
        if duel.state.pending:
            label = int(duel.state.pending.x[truth])
            duel.give({"move": float(label), "label": label})
    duel.skipped = duel.state.played - played


def _last_hypothesis(duel: Duel) -> int | None:
    """Return a hypothesis that fits every label, if all that do are the same."""
    rules, errors = duel.rules, duel.state.standing.comparator_losses
    if not rules.realizable or rules.game != "binary" or errors is None or duel.over or duel.posed:
        return None
    alive = np.flatnonzero(errors == 0)
    answers = alive if rules.hypotheses is None else rules.hypotheses[alive]
    return int(alive[0]) if (answers == answers[0]).all() else None


def _learner_has_learnt(duel: Duel, truth: int) -> bool:
    """Return True if the learner, asked about every point in turn, would lose nothing more."""
    rules, last = duel.rules, duel.history.round(duel.state.played)
    assert rules.hypotheses is not None
    errors = duel.state.standing.comparator_losses
    just_narrowed = errors is not None and bool(((errors == 1) & (last.x != last.label)).any())
    if last.move != last.label and not just_narrowed:
        return False  # The learner just erred with nothing left to learn, so skip the replays.
    quiz: list[Answers] = [
        {"instance": point, "label": int(label)}
        for point, label in enumerate(rules.hypotheses[truth])
    ]
    longer = replace(rules, rounds=max(rules.rounds, len(duel.answers) + len(quiz)))
    before = replay(duel, duel.answers, longer, games=1)
    after = replay(duel, [*duel.answers, *quiz], longer, games=1)
    if before is None or after is None:
        return False
    return bool(after.expected_loss[-1, 0] == before.expected_loss[-1, 0])
