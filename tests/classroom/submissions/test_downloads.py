"""Downloads and sheets as course sites write them: the right work reaches the right row."""

import csv
import io

import pytest
from coursework import ADVERSARY, LEARNER, save

from arena import UsageError
from arena.classroom.gradebook.filling import open_gradebook
from arena.classroom.submissions.attempts import versions_of_one
from arena.classroom.submissions.lms import read_submissions, sort_out

UUID = "3f2b8c1e-7a4d-4e0b-9c55-0d1e2f3a4b5c"
SHEET = (
    "First name,Last name,Login,Number,Email,Section,Project (out of 50)\n"
    "Ida,Marsh,imarsh,#20101,ida.m@example.edu,3,\nBen,Okoro,bokoro,#20102,ben.o@example.edu,4,\n"
)


def read(*paths):
    """Each file is a learner that ends with its own path, which shows where it came from."""
    return sort_out({path: LEARNER + f"# {path}".encode() for path in paths})


def origins(submission):
    return {name: source.decode().rpartition("# ")[2] for name, source in submission.files.items()}


@pytest.fixture
def cells(tmp_path):
    def cells(paths, sheet=SHEET, column="Project (out of 50)", **options):
        """The points column, where the work in the first path earns 10 and any other 3.5."""
        (tmp_path / "sheet.csv").write_text(sheet, "utf-8")
        found = read(*paths)
        book = open_gradebook(tmp_path / "sheet.csv", column, found, **options)
        points = {s: (10 if paths[0] in origins(s).values() else 3.5, 10) for s in found}
        rows = list(csv.reader(io.StringIO(book.filled(points).decode())))
        return [row[book.column.number] for row in rows[1:]]

    return cells


@pytest.mark.parametrize(
    ("upload", "name"),
    [
        (f"helper-{UUID}.py", "helper.py"),
        (f"helper-2-{UUID}.py", "helper.py"),
        (f"work-{UUID}.zip/helper.py", "work.zip/helper.py"),
    ],
)
def test_canvas_gives_a_ninth_upload_a_uuid(upload, name):
    [ida] = read(f"marshida_101_5002_{upload}")
    assert list(ida.files) == [name]


def test_a_canvas_name_may_be_a_number_or_missing():
    named = read("3_11_501_mine.py", "4_LATE_12_503_mine.py", "5_13_text.html")
    assert [(s.student, s.id, s.late) for s in named] == [
        ("3", "11", False),
        ("4", "12", True),
        ("5", "13", False),
    ]
    nameless = read("11_501_2_hedge.py", "12_503_mine.py")
    assert [(s.id, *s.files) for s in nameless] == [("11", "2_hedge.py"), ("12", "mine.py")]


@pytest.mark.parametrize("word", ["尝试", "Versuch", "lần thử"])
def test_blackboard_translates_the_word_attempt(word):
    found = read(*(f"Lab 2_pb0{n}_{word}_2025-03-04-20-12-5{n}_mine.py" for n in (1, 2)))
    assert [(s.id, *s.files) for s in found] == [("pb01", "mine.py"), ("pb02", "mine.py")]


@pytest.mark.parametrize(
    ("uploads", "graded"),
    [
        (["hedge.py", "hedge_fixed.py"], "hedge_fixed.py"),
        (["hedge_v2.py", "hedge.py"], "hedge.py"),
        (["hedge.py", "hedge_fixed.py", "hedge-1.py"], "hedge.py"),
        (["hw.zip/a.py", "hw_again.zip/a.py"], "hw_again.zip/a.py"),
    ],
)
def test_a_later_upload_under_another_name_counts(uploads, graded):
    [ida] = read(*(f"marshida_101_{99 + n}_{name}" for n, name in enumerate(uploads)))
    assert list(ida.files) == [graded]
    assert "graded in place of" in ida.notes[-1]


@pytest.mark.parametrize(
    ("notebook", "script_stays"),
    [("hedge_fixed.ipynb", False), ("hedge.ipynb", True), ("plots.ipynb", True)],
)
def test_a_later_notebook_replaces_a_script_only_as_its_next_version(notebook, script_stays):
    [ada] = sort_out({"a_1_1_hedge.py": LEARNER, f"a_1_2_{notebook}": b"# %% cell 1\n" + LEARNER})
    assert ("hedge.py" in ada.files) == script_stays


def test_a_report_that_is_handed_in_later_on_blackboard_replaces_no_code():
    later = "Lab_ida_attempt_2025-03-05-10-00-00"
    code = "Lab_ida_attempt_2025-03-04-10-00-00_mine.py"
    [ida] = sort_out({code: LEARNER, f"{later}.txt": "", f"{later}_report.pdf": ""})
    assert (list(ida.files), "holds no Python" in ida.notes[0]) == (["mine.py"], True)


def test_a_later_upload_replaces_neither_main_nor_the_other_side():
    files = {"a_1_1_main.py": LEARNER, "a_1_2_baseline.py": LEARNER, "a_1_3_foe.py": ADVERSARY}
    [ada] = sort_out(files, lms="canvas")
    assert list(ada.files) == ["main.py", "foe.py"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Mar 4, 2025 915 AM/", "Mar 4, 2025 1102 PM/"),
        ("Mar 4, 2025 1230 PM/", "Mar 4, 2025 115 PM/"),
        ("Mar 31, 2025 800 PM - ", "Apr 1, 2025 1205 AM - "),
        ("28 February, 2025 2359/", "1 March, 2025 0001/"),
        ("2025-03-04 09-15.zip/", "2025-03-04T23:02:10.zip/"),
    ],
)
def test_a_date_in_the_name_orders_the_attempts(earlier, later):
    paths = [f"20101-5501 - Ida Marsh - {when}mine.py" for when in (earlier, later)]
    [ida] = read(*paths)
    assert (ida.label, origins(ida)) == ("Ida Marsh (20101-5501)", {"mine.py": paths[1]})


@pytest.mark.parametrize(
    "folders",
    [
        ("1-55 - Ida Marsh - Mar 4, 2025 1102 PM", "2-55 - Ben Okoro - Mar 4, 2025 800 PM"),
        ("1-55 - Ida Marsh - 4 mars 2025 23h02", "2-55 - Ben Okoro - 4 mars 2025 20h00"),
        ("homework-3-imarsh", "homework-3-bokoro"),
        ("Marsh, Ida(imarsh)", "Okoro, Ben(bokoro)"),
        ("hw_20101", "hw_20102"),
        ("hedge-ida.m", "hedge-ben.o"),
        ("Ida Marsh", "Ben Okoro late"),
    ],
)
def test_a_folders_name_holds_a_students_name_login_or_id(cells, folders):
    assert cells([f"{folder}/mine.py" for folder in folders]) == ["50", "17.5"]


def test_the_longest_name_inside_counts_and_half_a_name_does_not(cells):
    assert cells(["hw-ann-lee.py", "hw-lee.py"], "login,P\nlee,\nann-lee,\n", "P") == ["3.5", "10"]
    assert cells(["Ben Okoro.py", "Ida Jones.py"]) == ["", "50"]
    assert cells(["Okoro.py", "Al Marsh.py"], "Last name,P\nMarsh,\nOkoro,\n", "P") == ["", "10"]
    german = SHEET.replace("First name,Last name", "Vorname,Nachname")
    assert cells(["hw Ben Okoro.py", "hw Ida Jones.py"], german) == ["", "50"]


def test_a_file_that_came_by_mail_joins_a_canvas_class(cells):
    sheet = 'Student,ID,P\n"Marsh, Ida",101,\n"Okoro, Ben",102,\n"Doe, Cy",103,\n'
    paths = ["Ben Okoro.py", "marshida_101_1_a.py", "doecy_103_2_a.py"]
    assert cells(paths, sheet, "P") == ["3.5", "10", "3.5"]
    with pytest.raises(UsageError, match="both fit one row"):
        cells([*paths[1:], "Ida Marsh.py"], sheet, "P")


@pytest.mark.parametrize("other", ["imarsh_v2.py", "imarsh second go.py", "hw-imarsh/a.py"])
def test_two_submissions_for_one_row_are_refused(cells, other):
    with pytest.raises(UsageError, match="both fit one row"):
        cells(["imarsh.py", other, "bokoro.py"])


@pytest.mark.parametrize(
    ("names", "is_one"),
    [
        (["fay", "fay_v2"], True),
        (["Fay", "fay (1)"], True),
        (["fay_v1", "fay-final"], True),
        (["fay", "fay_2"], True),
        (["team_1", "team_2"], False),
        (["ann", "ann_lee"], False),
    ],
)
def test_versions_are_told_from_students(names, is_one):
    assert bool(versions_of_one(names)) == is_one


@pytest.mark.parametrize(
    "titles",
    [
        "Project,Project - Max Points",
        "Project,Max Points",
        "Project,Project: out of",
        "Project,Maximum (Project)",
        "Project,Points Possible",
    ],
)
def test_a_column_may_hold_the_maximum(cells, titles):
    sheet = f"Name,Essay - Max Points,{titles}\nIda,7,,50.0\nBen,7,,50.0\n"
    assert cells(["Ida.py", "Ben.py"], sheet, "Project") == ["50", "17.5"]


@pytest.mark.parametrize(
    ("sheet", "column", "option"),
    [
        ("Name,Essay,Max Points,Project\nIda,1,50,\n", "Project", "--maximum"),
        ("Name,Project,Max Points\nIda,,fifty\n", "Project", "--maximum"),
        ("OrgDefinedId,Name,End-of-Line Indicator\n#1,Ida,#\n", None, "Brightspace.*--column"),
        ("Nom,Indicateur de fin de ligne\nIda,#\n", None, "Brightspace.*--column"),
        ("Username,Last Access\nIda,\n", None, "Blackboard.*--column"),
        ("Username,A [Total Pts: 5 Score] |7\nIda,\n", None, "Blackboard.*--column"),
    ],
)
def test_a_sheet_that_would_import_wrongly_is_refused(cells, sheet, column, option):
    with pytest.raises(UsageError, match=option):
        cells(["Ida.py"], sheet, column)


def test_a_file_with_an_ending_too_many_is_named_with_its_cure():
    [cy] = sort_out({"c.py.txt": ""})
    assert cy.student == "c"
    assert cy.unreadable == ["c.py.txt: it is not read as Python; rename it to c.py"]


@pytest.mark.parametrize(
    ("download", "inside"), [("fay.zip", ""), ("late.zip", "fay/"), ("fay", "")]
)
def test_a_known_students_own_zip_or_folder_is_not_a_class(tmp_path, download, inside):
    path = save(tmp_path / download, {f"{inside}main.py": LEARNER, f"{inside}helper.py": ""})
    [fay] = read_submissions(path, is_student=lambda name: name == "fay")
    assert (fay.student, sorted(fay.files)) == ("fay", ["helper.py", "main.py"])
