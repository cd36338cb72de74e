"""Reads a labelled table as rounds of `contextual`: rows are rounds, and classes are arms."""

import numpy as np

from arena.data.layouts import Layout, features_and_label, sized
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.games.contextual.rules import Contextual
from arena.rules.errors import UsageError
from arena.rules.values import Rules

MOST_CELLS = 100_000_000
"""The limit on the costs, or the advice, that a table expands to."""


def read_labelled(table: Table, reading: ReadOptions) -> Rounds:
    """Read each row as a context, in which the true class costs 0 and the others cost 1.

    With `--context advice`, each other column holds the classes that one policy chose.
    """
    others, column = features_and_label(table, reading)
    advice = reading.options.get("context") == "advice"
    named = [*others, column] if advice else [column]
    codes, classes = table.symbols(named).numbered()
    if len(classes) < 2:
        raise UsageError(f"{table.name}: every row has one class; there is nothing to choose")
    if len(classes) > Contextual.max_size or len(codes) * len(classes) > MOST_CELLS:
        most = min(Contextual.max_size, MOST_CELLS // len(codes))
        raise UsageError(
            f"{table.name}: {len(classes):,} classes, and a table of this size may have {most:,}; "
            "name a column of classes with --label, or keep the commonest"
        )
    chosen = np.eye(len(classes))[codes.reshape(-1, len(named))]
    if advice:
        x, note = chosen[:, :-1], f"took the other {len(others):,} columns as policies' votes"
    else:
        features = data_numbers(table, others)
        x = np.column_stack([features, np.ones(len(features))])
        longest = np.linalg.norm(x, axis=1).max()
        x /= longest
        note = f"added a constant to the {len(others):,} features, and divided by {longest:.6g}"
    costs, label = 1 - chosen[:, -1], table.title(column)
    return Rounds(table.places, x, costs, len(classes), columns=classes, label=label, notes=(note,))


def with_context(rounds: Rounds, rules: Rules) -> Rules:
    """Return the rules with the data's context. A table has no true means, so is never `linear`."""
    count = rounds.instances.shape[1]
    options = {"context": "features", "features": count}
    if rounds.instances.ndim == 3:
        options = {"context": "advice", "policies": count}
    return Contextual.configure(sized(rounds, rules), options)


LAYOUT = Layout(read_labelled, with_context, ("table", "libsvm", "arff"))
