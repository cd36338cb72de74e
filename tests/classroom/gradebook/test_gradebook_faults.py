"""The right points in the right row: Ida earns 10 of 10, and Ben 3.5."""

import csv
import io

import pytest

from arena import UsageError
from arena.classroom.gradebook.filling import open_gradebook
from arena.classroom.submissions.lms import sort_out

PLAIN = ("imarsh.py", "bokoro.py")
CANVAS = ("marshida_5101_9001_a.py", "okoroben_5102_9002_a.py")
MOODLE = ("Ida Marsh_41_assignsubmission_file/a.py", "Ben Okoro_42_assignsubmission_file/a.py")
TEAMS = ("Team Red_41_assignsubmission_file/a.py", "Team Blue_42_assignsubmission_file/a.py")
BLACKBOARD = tuple(f"HW3_{u}_attempt_2026-03-01-10-00-00_a.py" for u in ("imarsh", "bokoro"))


def canvas(maximum="20.00", ida="", ben="", label="    Points Possible", section="S1"):
    return (
        f"Student,ID,Section,Project (44)\n{label},,,{maximum}\n"
        f'"Marsh, Ida",5101,{section},{ida}\n"Okoro, Ben",5102,{section},{ben}\n'
    )


def titled(title, prefix=""):
    return f'Last Name,Username,"{title}"\nMarsh,{prefix}imarsh,\nOkoro,{prefix}bokoro,\n'


def moodle(title, cell):
    return (
        f"Identifier,Full name,Grade,{title}\n"
        f'Participant 41,Ida Marsh,,"{cell}"\nParticipant 42,Ben Okoro,,"{cell}"\n'
    )


GROUPS = (
    "Identifier,Full name,Group,Maximum Grade,Grade\n"
    "Participant 41,Student A,Team Blue,100.00,\nParticipant 42,Student B,Team Red,100.00,\n"
    "Participant 43,Student C,Team Red,100.00,\nParticipant 44,Student D,Team Blue,100.00,\n"
)
REVIEWED = "reviewer,username,quiz\nbokoro,imarsh,8\nimarsh,bokoro,7\n"
EXPORTED = "First name,Last name,ID number,Assignment: Project (Real)\nIda,Marsh,,-\nBen,Okoro,,-\n"


@pytest.fixture
def book(tmp_path):
    def book(paths, sheet, column=None, **options):
        (path := tmp_path / "sheet.csv").write_text(sheet, "utf-8")
        submissions = sort_out({name: name.encode() for name in paths})
        opened = open_gradebook(path, column, submissions, **options)
        points = {
            s: (10 if paths[0].encode() in s.files.values() else 3.5, 10) for s in submissions
        }
        rows = list(csv.reader(io.StringIO(opened.filled(points).decode())))
        return opened, " ".join(row[opened.column.number] for row in rows[1:])

    return book


@pytest.mark.parametrize(
    ("paths", "sheet", "column", "options", "cells"),
    [
        (CANVAS, canvas('"1,000.00"'), "Project", {}, "1,000.00 1000 350"),
        (CANVAS, canvas('"1.000,00"', ben='"1,5"'), "Project", {}, "1.000,00 1000 350"),
        (CANVAS, canvas("1\xa0000.00"), "Project", {}, "1\xa0000.00 1000 350"),
        (CANVAS, canvas('"1,000"', ben="7.5"), "Project", {}, "1,000 1000 350"),
        (CANVAS, canvas('"1,000"'), "Project", {"maximum": 1000}, "1,000 1000 350"),
        (CANVAS, canvas(""), "Project", {}, " 10 3.5"),
        (CANVAS, canvas(label="    Mögliche Punkte"), "Project", {}, "20.00 20 7"),
        (CANVAS, canvas(label=""), "Project", {}, "20.00 20 7"),
        (CANVAS, canvas(section="ML 401 | Spring"), "Project", {}, "20.00 20 7"),
        (CANVAS, canvas(ben="EX"), "Project", {}, "20.00 20 EX"),
        (CANVAS, canvas(), None, {"maximum": 40}, "40 40 14"),
        (CANVAS, "Name,Mark\nMarsh Ida,\nOkoro Ben,\n", "Mark", {}, "10 3.5"),
        (BLACKBOARD, titled("HW3 [Total Pts: 100 Score] |88213"), "HW3", {}, "100 35"),
        (BLACKBOARD, titled("HW3 [Total Pts: up to 20 Score] |88213"), "HW3", {}, "20 7"),
        (BLACKBOARD, titled("HW3 [Gesamtpunktzahl: 20 Punkte] |88213"), "HW3", {}, "20 7"),
        (BLACKBOARD, REVIEWED, None, {}, "10 3.5"),
        ([p.replace("3_", "3_u_", 1) for p in BLACKBOARD], titled("A", "u_"), "A", {}, "10 3.5"),
        (PLAIN, titled("Quiz (out of 20)"), "Quiz (out of 20)", {}, "20 7"),
        (PLAIN, titled("Quiz <MaxPoints:20>"), "Quiz <MaxPoints:20>", {}, "20 7"),
        (PLAIN, titled("Quiz - 20 pts"), "Quiz - 20 pts", {}, "20 7"),
        (PLAIN, titled("Quiz (%)"), "Quiz (%)", {"maximum": 100}, "100 35"),
        (("fay.py", "fay2.py"), "user,Quiz\nfay,\nfay2,\n", "Quiz", {}, "10 3.5"),
        (PLAIN, titled("Quiz (20)"), "Quiz", {}, "10 3.5"),
        (PLAIN, "user,Quiz\nMaximum,20\nimarsh,\nbokoro,\n", "Quiz", {}, "20 20 7"),
        (PLAIN, "user,Quiz\nMax,20\nimarsh,\nbokoro,\n", "Quiz", {}, "20 10 3.5"),
        (PLAIN, "user,Regret Arena\nimarsh,1\nbokoro,1\n", None, {}, "10 3.5"),
        (PLAIN, REVIEWED, None, {"match_by": "username"}, "10 3.5"),
        (PLAIN, 'user,missed,quiz\nimarsh,"2,5",8.5\nbokoro,,7.25\n', None, {}, "10 3.5"),
        (PLAIN, 'user,missed\nimarsh,"2,5"\nbokoro,\n', None, {"decimal": "comma"}, "10 3,5"),
        (
            ("red.py", "blue.py"),
            "n,team\na,Red\nb,Blue\nc,Red\n",
            None,
            {"groups": "team"},
            "10 3.5 10",
        ),
        (MOODLE, EXPORTED, "Assignment: Project (Real)", {}, "10 3.5"),
        (MOODLE, EXPORTED, None, {"match_by": "First name+Last name"}, "10 3.5"),
        (MOODLE, moodle("Maximum Grade", "10,00"), None, {}, "10 3,5"),
        (MOODLE, moodle("Bestwertung", "100"), None, {}, "100 35"),
        (TEAMS, GROUPS, None, {}, "35 100 100 35"),
        (TEAMS, GROUPS.replace("Group", "Gruppe"), None, {"groups": "Gruppe"}, "35 100 100 35"),
    ],
)
def test_the_points_reach_their_rows_on_the_sheets_scale(
    book, paths, sheet, column, options, cells
):
    assert book(paths, sheet, column, **options)[1] == cells


@pytest.mark.parametrize(
    ("paths", "sheet", "column", "complaint"),
    [
        (CANVAS, canvas("(read only)"), "Project", "'.read only.'.*--maximum"),
        (CANVAS, canvas("0.00"), "Project", "above 0.*--maximum"),
        (CANVAS, canvas('"1,000"'), "Project", "'1,000'.*--maximum"),
        (CANVAS, canvas(ida="complete"), "Project", "such as 'complete'"),
        (CANVAS, canvas(), "ID", "names the students"),
        (CANVAS, canvas().replace("5101", "x").replace("5102", "5101"), None, "'ID'.*'Student'"),
        (BLACKBOARD, titled("HW3 [Total Pts: 100 Letter] |1"), "HW3", "does not hold points"),
        (PLAIN, titled("Quiz [20]"), "Quiz", "what 'Quiz .20.' is out of; give --maximum"),
        (PLAIN, titled("Quiz (20 Punkte)"), "Quiz (20 Punkte)", "give --maximum"),
        (PLAIN, titled("Quiz (%)"), "Quiz (%)", "give --maximum"),
        ((*PLAIN, "imarsh2.py"), titled("Quiz"), "Quiz", "'imarsh' and 'imarsh2'.*--drop"),
        ((*PLAIN, "imarshV2.py"), titled("Quiz"), "Quiz", "'imarsh' and 'imarshV2'.*--drop"),
        (MOODLE, moodle("Scale", "Fail\nPass"), None, "'Fail/Pass'"),
        (MOODLE, moodle("Skala", "Nein\nJa"), None, "'Nein/Ja'"),
        (MOODLE, "Email,Mark\nim@example.edu,\n", None, "no column holds 'Ben Okoro'.*worksheet"),
        (TEAMS, GROUPS.replace("Group", "Gruppe"), None, "'Student B'.*--groups"),
        (PLAIN, REVIEWED, None, "'reviewer'.*'username'.*--match-by"),
        (PLAIN, REVIEWED.replace("\nimarsh,", "\n,"), None, "'username'.*'reviewer'.*--match-by"),
        (PLAIN, 'user,missed\nimarsh,"2,5"\nbokoro,\n', None, "--decimal"),
    ],
)
def test_a_doubt_is_refused_with_the_option_that_decides(book, paths, sheet, column, complaint):
    with pytest.raises(UsageError, match=complaint):
        book(paths, sheet, column)


def test_a_moodle_number_with_another_name_gets_no_points(book):
    paths = (*MOODLE, "Cy New_43_assignsubmission_file/a.py")
    opened, cells = book(paths, moodle("Maximum Grade", "10") + "Participant 43,Di Other,,10\n")
    assert cells == "10 3.5 "
    assert "Cy New (43) -> the row with that number is of 'Di Other'" in opened.account()[2]


def test_the_account_says_what_was_matched_to_what(book):
    paths = (*CANVAS, "newcy_5103_9003_a.py")
    first, *rest = book(paths, canvas(ida="4.00", ben="EX"), "Project")[0].account()
    assert first.endswith("matched by 'ID', and points go under 'Project (44)', scaled to 20.")
    assert rest == [
        "  marshida (5101) -> row 3: Marsh, Ida | 5101 (replaces '4.00')",
        "  newcy (5103) -> no single row fits, so enter these points yourself",
        "  okoroben (5102) -> row 4: Okoro, Ben | 5102 (excused: EX is kept)",
    ]
