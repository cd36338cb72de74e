import pytest

from arena import UsageError
from arena.classroom.gradebook.filling import open_gradebook
from arena.classroom.submissions.lms import Submission

CANVAS = (
    "Student,ID,SIS User ID,Section,Essay (7),Arena (8)\n"
    "    Points Possible,,,,5.00,20.00\n"
    '"Lovelace, Ada",101,102,=A,4.00,\n'
    '"Núñez, José",102,101,007,,\n'
    '"Absent, Al",103,,B,,3.00\n'
)
MOODLE = (
    "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\r\n"
    "Participant 101,Ada,,100.00,-\r\n"
    "Participant 102,Ada,,100.00,-\r\n"
)


@pytest.fixture
def fill(tmp_path):
    def fill(content, column=None, system="canvas", ids=("101", "102")):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        students = [Submission("ada", id, system) for id in ids]
        points = dict(zip(students, [(10, 10), (2.25, 10)], strict=False))
        return open_gradebook(path, column, students).filled(points)

    return fill


FILLED = CANVAS.replace("4.00,\n", "4.00,20\n").replace("007,,", "007,,4.5")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: ("Course,CS101,Autumn,2026,A,B\n" + text).encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: ("Spring term\n\n" + text + "\n").encode(),
        lambda text: text.replace('"', "").replace(",", "\t").replace("\t ", ", ").encode(),
        lambda text: text.translate({34: "", 44: ";", 46: ","}).replace("; ", ", ").encode(),
    ],
)
def test_only_the_points_differ_however_the_sheet_was_saved(fill, save):
    assert fill(save(CANVAS), "arena") == save(FILLED)


def test_ids_that_pandas_saved_as_floats_find_their_rows(fill):
    sheet = "Student,ID,Arena\nPoints Possible,,20.0\nBo,102.0,{}\nAl,101.0,{}\n"
    assert fill(sheet.format("", ""), "Arena").decode() == sheet.format(4.5, 20)


def test_the_maximum_is_found_when_the_columns_have_been_moved(fill):
    moved = "ID,Student,Arena\n,Points Possible,50\n101,Ada,{}\n"
    assert fill(moved.format(""), "Arena").decode() == moved.format(50)


def test_without_a_column_canvas_gets_a_new_assignment(fill):
    added = [line.rpartition(",") for line in fill(CANVAS).decode().splitlines()]
    assert [old for old, _, _ in added] == CANVAS.splitlines()
    assert [new for _, _, new in added] == ["Regret Arena", "10", "10", "2.25", ""]


def test_moodle_is_matched_by_participant_and_scaled_to_its_maximum(fill):
    expected = MOODLE.replace("101,Ada,", "101,Ada,100").replace("102,Ada,", "102,Ada,22.5")
    assert fill(MOODLE, system="moodle").decode() == expected


def test_a_moodle_sheet_in_another_language_needs_only_its_column_named(fill):
    german = MOODLE.replace("Participant ", "Teilnehmer/in").replace(",Grade,", ",Bewertung,")
    with pytest.raises(UsageError, match="--column"):
        fill(german, system="moodle")
    assert b"Teilnehmer/in102,Ada,22.5," in fill(german, "Bewertung", "moodle")


def test_a_name_that_two_rows_share_gets_no_points(tmp_path):
    (path := tmp_path / "sheet.csv").write_text("Room,Name\n1,Ada\n2,Bo\n3,ADA\n")
    book = open_gradebook(path, None, [Submission("ada"), Submission("bo")])
    assert {student.student: row for student, row in book.places.items()} == {"bo": (2,)}


@pytest.mark.parametrize(
    ("content", "column", "complaint"),
    [
        (CANVAS, "Arna", "did you mean 'arena'"),
        (CANVAS.replace("Essay", "Arena"), "Arena", "several columns"),
        (CANVAS.replace(",10", ",20"), None, "no row belongs to a submission"),
        (CANVAS.encode("utf-16"), None, "CSV UTF-8"),
        (CANVAS.encode("cp1252"), None, "CSV UTF-8"),
        (CANVAS + '"Open, Quote,104\n', None, "line 6"),
        ("", None, "no header"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused_with_the_cause(fill, content, column, complaint):
    with pytest.raises(UsageError, match=complaint):
        fill(content, column)
