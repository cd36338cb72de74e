"""One step finds the header of data files, gradebooks and rosters."""

import csv

import pytest

from arena.classroom.gradebook.sheet import read_sheet
from arena.data.files import read_grid
from arena.data.structure import find_structure, header_key
from arena.web.contest.roster import read_roster


def structure(text, *headings):
    rows = list(csv.reader(text.split("\n")))
    return find_structure(rows, lambda cell: header_key(cell) in headings)


@pytest.mark.parametrize("headings", [(), ("name",)])
@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Course,CS101,Autumn\nname,id,score,note\nIda,1,9,late\nBen,2,7,", 1),
        ("Course,CS101,Autumn,\nname,id,score,note\nIda,1,,\nBen,2,,", 1),
        ("Course,CS101,Autumn\nname,id,score,note\nIda,imarsh,,\nBen,bokoro,,", 1),
        ("Course,CS101,Autumn\nname,id,score,note\nIda,1\nBen,2", 1),
        ("Spring term\n\n,,\nname,id\nIda,1", 3),
        ("name,ID,Quiz\n,,Manual Posting\nPoints Possible,,10\nIda,1,\nBen,2,", 0),
        ("name,login,mark\nIda,imarsh,absent\nBen,bokoro,7\nCy,cy,8", 0),
        ("name,id\nIda,1\nname,id\nBen,2", 0),
        ("name,role\nIda,Student\nBen,Student", 0),
        ("No,name\n1,Ida\n2,Ben", 0),
        (",name\n,Ida\n,Ben", 0),
        ("1,2.5\n3,4", None),
    ],
)
def test_the_header_is_found_with_or_without_known_headings(text, header, headings):
    assert structure(text, *headings).header == header


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Students\nname\nIda\nBen", 1),
        ("Students\n\nemail,name\ni@example.edu,Ida", 2),
        ("Class of 2030\n\n NAME \nIda\nBen", 2),
        ("```csv\nname\n-----\nIda\nBen\n```", 1),
        ("Course,CS101,Autumn\nname,id,score\nIda,1,9\nBen,2,7", 1),
        ("Term,2024\nname,id\nIda,1\nBen,2", 1),
        ("name,role\nIda,Students\nBen,Teacher", 0),
    ],
)
def test_a_known_heading_settles_which_row_is_the_header(text, header):
    found = structure(text, "name", "students")
    assert (found.header, found.body, found.recognized) == (header, header + 1, True)


def test_two_rows_may_name_the_columns_together():
    found = structure("Price,Close,Close\nTicker,A,B\nDate,,\n2024-01-02,1,2\n2024-01-03,2,3")
    assert (found.upper_header, found.header, found.body, found.rival) == (0, 1, 3, None)


@pytest.mark.parametrize(
    ("text", "rival"), [("Course,CS101\na,b\n0.5,0.1\n0.2,0.3", 1), ("0,1\n0.5,0.1\n0.2,0.3", 0)]
)
def test_a_row_that_may_be_the_header_or_data_is_reported(text, rival):
    assert structure(text).rival == rival


def test_a_known_heading_in_the_lower_level_does_not_hide_the_upper():
    found = structure("Price,Close,Close\nTicker,A,Y\n2024-01-02,1,2\n2024-01-03,2,3", "y")
    assert (found.upper_header, found.header, found.body) == (0, 1, 2)


@pytest.mark.parametrize("rows", ["Ida,1,9,late\nBen,2,7,ok", "Ida,1,,\nBen,2,,"])
@pytest.mark.parametrize("title", ["Course,CS101,Autumn", "Course,CS101,Autumn,"])
def test_data_gradebooks_and_rosters_agree_on_the_header(tmp_path, title, rows):
    (path := tmp_path / "a.csv").write_text(f"{title}\nname,id,score,note\n{rows}\n")
    sheet = read_sheet(path)
    assert read_grid(path).header == (*sheet.rows[sheet.header],) == ("name", "id", "score", "note")
    assert [(each.name, each.id) for each in read_roster(path)] == [("Ida", "1"), ("Ben", "2")]
