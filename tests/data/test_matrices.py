"""A matrix game's file, with or without names for the moves."""

import re

import pytest

from arena import UsageError, play_match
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
    assert read_matrix(tmp_path / "m.csv").costs.tolist() == [[0, 1], [1, 0.5]]


def test_a_match_says_how_it_read_its_matrix(tmp_path):
    (tmp_path / "m.csv").write_text("Penalties\n,left,stay,right\nlow,1,0,0\nhigh,0,0.5,1")
    match = play_match("hedge", "hedge", matrix=tmp_path / "m.csv", rounds=5, moves=True)
    assert match.data == (
        "Read m.csv: 2 rows ('low', 'high'); 3 columns ('left', 'stay', 'right'); "
        "skipped line 1 ('Penalties'); took the cells as the row player's costs."
    )
    assert "move_high" in match.moves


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
