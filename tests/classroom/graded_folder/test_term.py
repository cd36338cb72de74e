"""A whole term through the command line: no grade moves without a line that says why."""

import csv
import shutil
from pathlib import Path

import pytest
from command import arena
from coursework import rows, save
from misbehaving import learner

GOOD, WEAK = learner("return 0.5"), learner("return 0")
RUBRIC = """
game = "binary"
rounds = 6
repeat = 1
adversaries = ["contrarian"]
[[learner]]
points = 2
[[learner]]
name = "Low regret"
points = 8
at_most = {}
"""
SHEET = "Student,ID,Project (7)\n    Points Possible,,50\n" + "".join(
    f'"{name}",{101 + n},\n'
    for n, name in enumerate(["Marsh, Ida", "Okoro, Ben", "Li, Cy", "Ray, Fay"])
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(save(tmp_path, {"rubric.toml": RUBRIC.format(4), "sheet.csv": SHEET}))


def points():
    return {row["student"]: float(row["points"]) for row in rows(Path("graded"))}


def cells():
    with Path("graded/gradebook.csv").open(newline="") as file:
        return [row[2] for row in csv.reader(file)][2:]


def grade(line=""):
    """Run `arena grade`, and hold it to naming its rubric and every grade that it moves."""
    before = points() if Path("graded/grades.csv").exists() else None
    finished = arena(f"grade --into graded --jobs 1 --json {line}")
    assert finished.status == 0, finished.err
    assert f"Rubric: {finished.json['rubric']}" in finished.err
    changes = {change["student"]: change["line"] for change in finished.json["changes"]}
    assert all(line in finished.err for line in changes.values())
    after = points()
    if before is not None:
        assert {name for name in before | after if before.get(name) != after.get(name)} <= {
            *changes
        }
    return changes


def refused(line):
    before = {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}
    finished = arena(f"grade --into graded --jobs 1 {line}")
    assert finished.status == 2
    assert {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()} == before
    return finished.err


def test_a_whole_term():
    save(Path("first.zip"), {"marshida_101_1_a.py": GOOD, "okoroben_102_2_a.py": WEAK})
    grade("first.zip --rubric rubric.toml --gradebook sheet.csv --column Project --pseudonyms")
    assert (points(), cells()) == ({"marshida": 10, "okoroben": 2}, ["50", "10", "", ""])
    first = rows(Path("graded"))

    # The folder needs none of the instructor's files again.
    Path("rubric.toml").unlink()
    Path("sheet.csv").unlink()
    assert grade("first.zip") == {}
    assert rows(Path("graded")) == first

    # Late work comes alone: first through Canvas, and then by mail.
    save(Path("late"), {"licy_103_3_a.py": GOOD})
    assert "--late-penalty" in refused("late --late licy")
    assert grade("late --late licy --late-penalty 0.2") == {
        "licy": "licy (103): no row -> 8/10: added to the class; it is late, which costs 20%"
    }
    save(Path(), {"fay_ray.py": GOOD})
    assert [*grade("fay_ray.py --late fay_ray")] == ["fay_ray"]
    assert cells() == ["50", "10", "40", "40"]

    # Ben resubmits under his own name, and keeps his id, pseudonym and feedback file.
    save(Path("again"), {"Ben Okoro.py": GOOD})
    assert grade("again") == {
        "okoroben": "okoroben (102): 2/10 -> 10/10: new work was handed in; "
        "it now meets 'Low regret'"
    }
    kept = ("id", "pseudonym", "feedback")
    assert [rows(Path("graded"))[-1][key] for key in kept] == [first[-1][key] for key in kept]
    assert grade("first.zip") == {}

    # A stricter rubric regrades everyone, and stays.
    save(Path(), {"strict.toml": RUBRIC.format(2)})
    changes = grade("--rubric strict.toml")
    assert len(changes) == 4
    assert all("changed from rubric.toml to strict.toml" in line for line in changes.values())
    assert (grade(), cells()) == ({}, ["10", "10", "8", "8"])

    # Ida is excused in the gradebook, Cy's lateness is forgiven, and Fay leaves the course.
    save(Path(), {"new.csv": SHEET.replace("101,", "101,EX")})
    changes = grade("--gradebook new.csv --not-late 103 --drop fay_ray")
    assert changes["marshida"].endswith("10 is now EX, since the sheet excuses this student")
    assert changes["licy"].endswith("1.60/10 -> 2/10: it is no longer late")
    assert changes["fay_ray"].endswith("-> no row: --drop")
    assert (grade(), cells()) == ({}, ["EX", "10", "10", ""])
    assert len([*Path("graded/feedback").iterdir()]) == 3


def test_a_dropped_student_comes_back_only_when_graded_alone():
    save(Path("class"), {"ada.py": GOOD, "bo.py": GOOD})
    grade("class --rubric rubric.toml --drop bo")
    assert (grade("class"), points()) == ({}, {"ada": 10})
    assert [*grade("class/bo.py")] == ["bo"]


def test_one_students_files_do_not_become_students():
    save(Path("class"), {"ada/mine.py": GOOD, "bo/mine.py": GOOD})
    grade("class --rubric rubric.toml")
    save(Path("late"), {"cy/mine.py": GOOD, "di/a.py": f"import b\n{GOOD}", "di/b.py": ""})
    assert "mine.py looks like a file of one student's" in refused("late/cy")
    assert "b.py looks like a file of one student's" in refused("late/di")
    save(Path("ada"), {"ada.py": f"import b\n{WEAK}", "b.py": ""})
    grade("late")
    grade("ada")
    assert points() == {"ada": 2, "bo": 10, "cy": 10, "di": 10}


def test_options_stay_until_something_newer_overrules_them():
    save(Path("class"), {"ada.py": GOOD})
    grade("class --rubric rubric.toml --rounds 12")
    assert (grade("class"), points()) == ({}, {"ada": 2})
    assert "--rounds no longer applies" in grade("--forget rounds")["ada"]
    assert "now played with --rounds 12" in grade("--rounds 12")["ada"]
    save(Path(), {"rubric.toml": RUBRIC.format(4).replace("= 6", "= 4")})
    assert "rubric.toml has changed since" in arena("grade --into graded --jobs 1").err
    assert "2/10 -> 10/10: the rubric changed" in grade("--rubric rubric.toml")["ada"]
    assert "did you mean 'rounds'" in refused("--forget round")


def test_the_folder_keeps_the_files_that_its_rubric_names_and_may_move():
    rubric = RUBRIC.format(1).replace('"contrarian"', '"hidden/labels.txt"')
    files = {"course/r.toml": rubric, "course/hidden/labels.txt": "000000", "class/ada.py": WEAK}
    save(Path(), files)
    assert arena("grade class --into first --jobs 1 --rubric course/r.toml").status == 0
    shutil.rmtree("course")
    Path("first").rename("graded")
    assert (grade(), grade(), points()) == ({}, {}, {"ada": 10})
    save(Path(), files | {"course/hidden/labels.txt": "111111"})
    assert (
        "a file that the rubric or an option names changed"
        in grade("--rubric course/r.toml")["ada"]
    )


def test_edits_to_the_filled_gradebook_are_not_lost():
    save(Path("class"), {"marshida_101_1_a.py": GOOD, "okoroben_102_2_a.py": WEAK})
    grade("class --rubric rubric.toml --gradebook sheet.csv --column Project")
    file = Path("graded/gradebook.csv")
    file.write_text(file.read_text().replace("102,10", "102,EX").replace("104,", "104,33"))
    assert [*grade()] == ["okoroben"]
    assert (grade(), cells()) == ({}, ["50", "EX", "", "33"])


def edit_gradebook(old, new):
    sheet = Path("graded/gradebook.csv")
    sheet.write_text(sheet.read_text().replace(old, new))


def test_an_edited_gradebook_keeps_no_old_points_of_a_student_who_is_dropped_later():
    save(Path("class"), {"marshida_101_1_a.py": GOOD, "okoroben_102_2_a.py": WEAK})
    grade("class --rubric rubric.toml --gradebook sheet.csv --column Project")
    edit_gradebook("102,10", "102,EX")
    assert [*grade()] == ["okoroben"]
    grade("--drop marshida")
    assert cells() == ["", "EX", "", ""]


def test_points_typed_into_the_gradebook_are_not_replaced_in_silence():
    save(Path("class"), {"marshida_101_1_a.py": GOOD, "okoroben_102_2_a.py": WEAK})
    grade("class --rubric rubric.toml --gradebook sheet.csv --column Project")
    edit_gradebook("102,10", "102,35")
    assert grade() == {
        "okoroben": "okoroben (102): 2/10 -> 2/10: the 35 in gradebook.csv was written over"
    }
    assert (grade(), cells()) == ({}, ["50", "10", "", ""])


def test_points_typed_into_grades_csv_are_not_replaced_in_silence():
    grade(f"{save(Path('class'), {'ada.py': WEAK})} --rubric rubric.toml")
    file = Path("graded/grades.csv")
    file.write_text(file.read_text().replace(",2.0,", ",7,"))
    assert grade()["ada"].endswith("the 7 in grades.csv was written over")


def test_a_second_version_under_another_name_is_asked_about():
    save(Path("class"), {"fay.py": WEAK, "fay_v2.py": GOOD})
    assert "'fay' and 'fay_v2' may be versions" in refused("class --rubric rubric.toml")
    Path("class/fay_v2.py").rename("fay_v2.py")
    grade("class --rubric rubric.toml")
    assert "--lms plain" in refused("fay_v2.py")
    grade("fay_v2.py --drop fay")
    assert points() == {"fay_v2": 10}


def test_an_older_attempt_replaces_no_newer_one_but_an_undone_edit_does():
    save(Path("new"), {"ada_1_20_a-1.py": GOOD})
    save(Path("old"), {"ada_1_10_a.py": WEAK})
    grade("new --rubric rubric.toml")
    assert grade("old") == {}
    for source, earned in [(WEAK, 2), (GOOD, 10), (WEAK, 2)]:
        save(Path("class"), {"bo.py": source})
        grade("class")
        assert points() == {"ada": 10, "bo": earned}


def test_namesakes_are_told_apart_by_their_ids():
    save(Path("class"), {"liwei_1_10_a.py": WEAK, "liwei_2_11_a.py": WEAK})
    grade("class --rubric rubric.toml")
    save(Path(), {"Wei Li.py": GOOD, "2.py": GOOD})
    assert "give the id" in refused("--drop liwei")
    assert "liwei (1) or liwei (2)" in arena("grade --into graded", "Wei Li.py").err
    grade("2.py")
    assert [(row["id"], row["points"]) for row in rows(Path("graded"))] == [
        ("1", "2.0"),
        ("2", "10.0"),
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "name the submissions"),
        ("class --late-penalty 20", "from 0 to 1"),
        ("class --late-penalty nan", "from 0 to 1"),
        ("class --late ada --not-late ada", "give one of them"),
        ("class --drop ada", "no student"),
        ("class --drop adda", "did you mean 'ada'"),
    ],
)
def test_a_slip_is_refused_before_anything_is_written(line, complaint):
    save(Path("class"), {"ada.py": GOOD})
    assert complaint in refused(f"--rubric rubric.toml {line}")


@pytest.mark.parametrize(
    ("memory", "complaint"), [("{", "it is damaged"), ('{"format": 2}', "upgrade regret-arena")]
)
def test_a_memory_that_cannot_be_read_is_left_alone(memory, complaint):
    save(Path(), {"class/ada.py": GOOD, "graded/kept/course.json": memory})
    assert complaint in refused("class")
