"""A matrix game's file, with or without names for the moves."""

import re

import pytest

from arena import UsageError
from arena.data.matrices import read_matrix


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n1,0.5",
        "heads;tails\n0;1\n1;0,5",
        "Pennies\n,heads,tails\nheads,0,1\ntails,1,0.5",
        "row,heads,tails\nheads,0,1\ntails,1,0.5",
        "heads,0,1\ntails,1,0.5",
        "0 1\n1 0.5",
    ],
)
def test_a_matrix_may_name_its_moves(tmp_path, text):
    (tmp_path / "m.csv").write_text(text)
    assert read_matrix(tmp_path / "m.csv").tolist() == [[0, 1], [1, 0.5]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1\n1,-1", "line 2, column 2: '-1' is not a cost between 0 and 1; turn each"),
        ("0,1\n1,nan", "line 2, column 2: 'nan' is not a finite number"),
        ("0,1,1\n1,0\n0,0,1", "line 2, column 3: the cell is empty"),
        ("0\n" * 1001, "the limit is 1,000"),
    ],
    ids=range(4),
)
def test_a_bad_matrix_is_refused_with_its_place(tmp_path, text, message):
    (tmp_path / "m.csv").write_text(text)
    with pytest.raises(UsageError, match=re.escape(message)):
        read_matrix(tmp_path / "m.csv")
