import csv
import os

import pytest
from reports import awkward_class

from arena import UsageError
from arena.report.spreadsheet import write_csv, write_matches


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "\rx"])
def test_text_that_looks_like_a_formula_stays_text_and_numbers_stay_numbers(tmp_path, text):
    write_csv(tmp_path / "a.csv", [text, "n", "none"], [[text, -0.1, None]])
    assert rows_of(tmp_path / "a.csv") == [{f"'{text}": f"'{text}", "n": "-0.1", "none": ""}]


def test_every_match_is_a_row_under_the_keys_of_the_json(tmp_path):
    write_matches(awkward_class(), tmp_path / "a.csv")
    rows = rows_of(tmp_path / "a.csv")
    assert [row["regret"] for row in rows] == ["9.5", "10.5", "100.0", "-2.0", "30.0", ""]
    assert (rows[2]["learner"], rows[2]["division"], rows[5]["status"]) == (
        "学生",
        "odds",
        "crashed",
    )
    assert {"regret_ci95_low", "regret_ci95_high", "verdict"} < set(rows[0])


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    def rows():
        yield [1]
        raise OSError(28, "No space left on device")

    (tmp_path / "a.csv").write_text("earlier")
    with pytest.raises(UsageError, match="No space left"):
        write_csv(tmp_path / "a.csv", ["n"], rows())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_only_a_file_that_needs_a_byte_order_mark_has_one(tmp_path):
    for name, start in (("Zoe", b"student"), ("Zoë", b"\xef\xbb\xbfstudent")):
        write_csv(tmp_path / "a.csv", ["student"], [[name]])
        assert (tmp_path / "a.csv").read_bytes().startswith(start)


@pytest.mark.skipif(os.name != "nt", reason="other systems replace a file that is open")
def test_a_sheet_that_is_open_elsewhere_is_kept_and_the_error_says_to_close_it(tmp_path):
    write_csv(sheet := tmp_path / "grades.csv", ["points"], [[1]])
    with sheet.open("rb"), pytest.raises(UsageError, match="has it open; close it"):
        write_csv(sheet, ["points"], [[2]])
    assert (list(tmp_path.iterdir()), rows_of(sheet)) == ([sheet], [{"points": "1"}])
