"""Reads a table as rounds of `regression`: columns of features, and a number to predict."""

from arena.data.layouts import Layout, features_and_label
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers
from arena.data.rounds import Rounds
from arena.data.table import Table


def read_examples(table: Table, reading: ReadOptions) -> Rounds:
    """Read each row as a vector of features with a number as its label."""
    others, column = features_and_label(table, reading)
    x, y = data_numbers(table, others), table.numbers([column])[:, 0]
    names, label = table.names(others), table.title(column)
    return Rounds(table.places, x, y, len(others), columns=names, label=label)


LAYOUT = Layout(read_examples, formats=("table", "libsvm", "arff"))
