"""Stepping a learner through a list of examples, for the games on feature vectors."""

import numpy as np
from duels import referee_for, script
from golden import GOLDEN

from arena import Rules

X = np.array(GOLDEN["trace_data"]["x"], dtype=float)
Y = np.array(GOLDEN["trace_data"]["y"])


def on_examples(learner, game, x=X, y=Y, **more):
    """The referee of one game on the rows of x and y."""
    rules = Rules(game, *x.shape, **more)
    return referee_for(learner, script(y[:, None], x[:, None]), rules)


def table(path):
    """The features and the labels of a CSV file whose last column is the label."""
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    return rows[:, :-1], rows[:, -1]
