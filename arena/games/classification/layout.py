"""Reads a table as rounds of `classification`: columns of features, and a class."""

from arena.data.layouts import Layout, features_and_label
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers
from arena.data.rounds import Rounds
from arena.data.table import Table


def read_examples(table: Table, reading: ReadOptions) -> Rounds:
    """Read each row as a vector of features with a label of -1 or +1."""
    others, column = features_and_label(table, reading)
    x = table.vectors(others) if table.is_bare else data_numbers(table, others)
    y, classes = table.symbols([column]).bits()
    names, label = table.names(others), table.title(column)
    return Rounds(
        table.places, x, 2 * y - 1, len(others), columns=names, label=label, classes=classes
    )


LAYOUT = Layout(read_examples, formats=("table", "libsvm", "arff"))
