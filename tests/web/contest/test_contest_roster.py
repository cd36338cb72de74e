"""Rosters as people save and type them."""

import pytest

from arena.rules.errors import UsageError
from arena.web.contest.roster import MOST_STUDENTS, read_roster

BOTH = ["Ada Marsh", "José 李"]


def names(tmp_path, content, column=None, notes=None):
    file = tmp_path / "roster.csv"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return [
        each.name for each in read_roster(file, column, ([] if notes is None else notes).append)
    ]


@pytest.mark.parametrize(
    "content",
    [
        "name\nAda Marsh\nJosé 李\n",
        "\ufeffStudent\r\nAda Marsh\r\n\r\nJose\u0301 李",
        "Class of 2030\n\n NAME \n Ada\u00a0 Marsh \nJosé 李\n",
        "Students\nname\nAda Marsh\nJosé 李\n",
        "Students\n\nemail,name\na@example.edu,Ada Marsh\nj@example.edu,José 李\n",
        "Course,CS101,Autumn\nname,id,score,note\nAda Marsh,1,,\nJosé 李,2,,\n",
        "Name,Online learning\nname,id\nAda Marsh,1\nJosé 李,2\n",
        "sep=;\nid;Full name\n1;Ada Marsh\n;\n2;José 李\n",
        "Surname\tFirst name\nMarsh\tAda\n李\tJosé\n",
        "name,,\nAda Marsh,,\n,,\nJosé 李,,\n",
        "```csv\nname\n-----\nAda Marsh\nJosé 李\n```\n",
        ",name\n,Ada Marsh\n,José 李\n",
        "学号,姓名\n1,Ada Marsh\n2,José 李\n",
        "Student,ID,Quiz\n,,Manual Posting\n  Points Possible,,10\nAda Marsh,1,\nJosé 李,2,\n",
        "name,id\nAda Marsh,1\nname,id\nJosé 李,2\nAda Marsh,1\n",
    ],
)
def test_it_finds_the_same_students(tmp_path, content):
    notes = []
    assert names(tmp_path, content, notes=notes) == BOTH
    assert notes == []


def test_a_bare_list_is_all_students_and_says_so(tmp_path):
    notes = []
    assert names(tmp_path, "Ada Marsh\nJosé 李\n", notes=notes) == BOTH
    assert "'Ada Marsh' is a student" in notes[0]


@pytest.mark.parametrize("lines", ['"Marsh, Ada"\n"Lund, Bo"', "Marsh, Ada\nLund, Bo"])
def test_a_comma_in_a_lone_column_is_part_of_the_name(tmp_path, lines):
    assert names(tmp_path, f"name\n{lines}") == ["Marsh, Ada", "Lund, Bo"]


def test_namesakes_are_told_apart_by_their_ids(tmp_path):
    assert names(tmp_path, "name,id\nWei Li,1\nwei li,2\nBo,3") == [
        "Wei Li (1)",
        "wei li (2)",
        "Bo",
    ]


@pytest.mark.parametrize("row", ['"Student, Test",9,', f'"Teilnehmer, Test",9,{"5c" * 20}'])
def test_the_test_student_of_canvas_is_left_out(tmp_path, row):
    notes = []
    content = f'Student,ID,SIS Login ID\n  Points Possible,,\n"Test, Ada",1,ada\n{row}\n'
    assert names(tmp_path, content, notes=notes) == ["Test, Ada"]
    assert "is left out" in notes[0]


def test_the_column_can_be_named(tmp_path):
    content = "Nr,Vorname,Nachname\n1,Ada,Marsh\n2,José,李\n"
    assert names(tmp_path, content, "vorname+Nachname") == BOTH
    with pytest.raises(UsageError, match="did you mean 'vorname'"):
        names(tmp_path, content, "Vornam")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Nr,Wer\n1,Ada\n", "--roster-column"),
        ("name\nAda\nBo\nada\n", "is there twice"),
        ("name\nAda\nBo\nAda\n", "row 4: 'Ada' is there twice"),
        ("name,id\nAda,1\n,2\n", "row 3: the name is empty"),
        ("name\n", "names no student"),
        ("", "no header row"),
        ("name\nJosé\n".encode("cp1252"), "CSV UTF-8"),
        ("name\nAda\x1b[2J\n", "control character"),
        ("name\n" + "x" * 101, "100 characters"),
        ("name\n" + "\n".join(map(str, range(MOST_STUDENTS + 1))), "2,000 students at most"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_doubt_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(UsageError, match=cause):
        names(tmp_path, content)
