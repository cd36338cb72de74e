"""Reads a table as rounds of `convex`: each row is a vector y."""

import numpy as np

from arena.data.layouts import Layout, refuse_label
from arena.data.options import ReadOptions
from arena.data.roles import data_numbers
from arena.data.rounds import Rounds
from arena.data.table import Table
from arena.games.convex.rules import SHAPES, fault_of
from arena.rules.convex_problem import ConvexProblem
from arena.rules.errors import UsageError
from arena.rules.legality import SLACK
from arena.rules.values import Rules


def read_points(table: Table, reading: ReadOptions) -> Rounds:
    """Read each row as a vector, and refuse one that the adversary may not reveal."""
    refuse_label(table, reading, "a coordinate")
    columns = range(table.width)
    y = data_numbers(table, columns)
    problem = ConvexProblem(Rules("convex", len(y), table.width, options=dict(reading.options)))
    nearest, shape = problem.nearest_label(y), problem.labels
    if (strays := np.abs(y - nearest).max(axis=1) > SLACK).any():
        row = int(strays.argmax())
        longest = np.linalg.norm(y, axis=1).max() if shape == "ball" else np.abs(y).max()
        way_out = f"divide the table by {longest:.8g}"
        if shape == "simplex":
            way_out = "make each row a distribution, or name another --domain"
        raise UsageError(
            f"{table.places.of(row)}: the row {fault_of(y[row], shape)}, and its numbers must be "
            f"{SHAPES[shape]}; {way_out}"
        )
    return Rounds(table.places, None, nearest, table.width, columns=table.names(columns))


LAYOUT = Layout(read_points)
