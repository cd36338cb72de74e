"""Small ways to put a strategy through its paces, shared by the tests of the strategies."""

import numpy as np

from arena import Rules
from arena.data.options import ReadOptions
from arena.players.resolve import resolve
from arena.referee.factories import Batch, LocalFactory
from arena.referee.recording import Recording
from arena.referee.referee import Referee
from arena.rules.hypotheses import named_class
from arena.sandbox.limits import Limits


def binary(rounds, hypotheses="constants", **more):
    """The rules for a named class, or for a truth table."""
    if isinstance(hypotheses, str):
        table, size = named_class(hypotheses)
    else:
        table, size = np.array(hypotheses), len(hypotheses)
    return Rules("binary", rounds, size, hypotheses=table, **more)


def seat(player, role, game):
    """Return a factory for a name such as `hedge:eta=1`, a class or a spec."""
    if isinstance(player, LocalFactory):
        return player
    [player_spec] = resolve(player, role, Limits())
    with player_spec.for_game(game, ReadOptions()).open(Limits()) as taken:
        return taken


def script(labels, instances=None):
    """An adversary that plays `labels[round, lane]`."""
    return LocalFactory("script", lambda: Recording(instances, np.asarray(labels)))


def referee_for(learner, adversary, rules, lanes=1, seed=0):
    seats = seat(learner, "learner", rules.game), seat(adversary, "adversary", rules.game)
    return Referee(*seats, Batch(rules, lanes), seed)


def rounds_of(referee):
    """Play, pausing after each round."""
    while referee.round < referee.rules.rounds:
        referee.pose()
        referee.commit()
        referee.reveal()
        yield referee


def moves_of(referee):
    return np.array([step.move for step in rounds_of(referee)])


def every_sequence(rounds):
    """All binary labels `[round, lane]`."""
    return np.arange(2**rounds) >> np.arange(rounds)[:, None] & 1


def against_labels(learner, labels):
    """The referee of a game against the constants, with a lane for each column of labels."""
    labels = np.asarray(labels).reshape(len(labels), -1)
    return referee_for(learner, script(labels), binary(len(labels)), labels.shape[1])


def against_costs(learner, costs):
    """The referee of one game of `experts` on `costs[round, expert]`."""
    costs = np.array(costs, dtype=float)
    return referee_for(learner, script(costs[:, None]), Rules("experts", *costs.shape))
