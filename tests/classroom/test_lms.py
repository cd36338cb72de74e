import pytest

from arena.classroom.lms import sort_out


def read(*paths, zipped=False):
    """Each file holds its own path, which shows where it came from."""
    return sort_out({path: path.encode() for path in paths}, zipped)


def rows(submissions):
    return [(s.student, s.id, s.late, sorted(s.files)) for s in submissions]


def test_canvas_names_give_the_student_the_id_and_lateness():
    found = read(
        "lovelaceada_101_9001_my_hedge_2_3_final.py",
        "de_la_cruz_LATE_102_9002_mine.py",
        "王小明_103_9003_作业.py",
        "lovelaceada_104_9004_report.pdf",
        "turingalan_105_text.html",
    )
    assert rows(found) == [
        ("de_la_cruz", "102", True, ["mine.py"]),
        ("lovelaceada", "101", False, ["my_hedge_2_3_final.py"]),
        ("lovelaceada", "104", False, ["report.pdf"]),
        ("turingalan", "105", False, []),
        ("王小明", "103", False, ["作业.py"]),
    ]


def test_anonymous_canvas_names_have_only_an_id():
    assert rows(read("anon_aB3xZ_7_mine.py", "LATE_anon_12345_8_mine.py")) == [
        ("anon_12345", "anon_12345", True, ["mine.py"]),
        ("anon_aB3xZ", "anon_aB3xZ", False, ["mine.py"]),
    ]


def test_canvas_renaming_is_undone_and_the_last_upload_counts():
    (ada,) = read("ada_1_100_mine-2.py", "ada_1_99_mine.py", "ada_1_101_helper-1.py")
    assert ada.files == {"mine.py": b"ada_1_100_mine-2.py", "helper.py": b"ada_1_101_helper-1.py"}
    assert "mine-2.py" in ada.notes[0]


@pytest.mark.parametrize("glue", ["/", "_/", "_"])
def test_moodle_names_in_folders_or_flat(glue):
    found = read(
        f"José Ñúñez_31_assignsubmission_file{glue}mine.py",
        f"José Ñúñez_31_assignsubmission_file{glue}helper.py",
        f"Participant_32_assignsubmission_onlinetext{glue}onlinetext.html",
    )
    assert rows(found) == [
        ("José Ñúñez", "31", False, ["helper.py", "mine.py"]),
        ("Participant", "32", False, ["onlinetext.html"]),
    ]


def test_only_the_last_blackboard_attempt_counts():
    tree = {
        "HW_1_a_l_attempt_2025-03-01-10-00-00_old.py": b"",
        "HW_1_a_l_attempt_2025-03-02-09-00-00_new.py": b"",
        "HW_1_a_l_attempt_2025-03-02-09-00-00.txt": "",
        "HW_1_grace_attempt_2025-03-01-11-00-00_mine.py": b"",
    }
    assert rows(sort_out(tree)) == [
        ("a_l", "a_l", False, ["new.py"]),
        ("grace", "grace", False, ["mine.py"]),
    ]


def test_in_a_plain_folder_a_student_is_a_file_or_a_folder():
    found = read("ada_2024_1_final.py", "bo/a.py", "bo/b.py", "cy.pdf", "README.md")
    assert rows(found) == [
        ("ada_2024_1_final", "", False, ["ada_2024_1_final.py"]),
        ("bo", "", False, ["a.py", "b.py"]),
        ("cy", "", False, ["cy.pdf"]),
    ]


def test_a_courses_own_naming_scheme_is_not_taken_for_canvas():
    assert len(read("hw_1_2024_ada.py", "hw_1_2024_bo.py")) == 2


def test_a_folder_around_the_whole_class_is_no_student():
    assert [s.student for s in read("class/ada.py", "class/bo.py", zipped=True)] == ["ada", "bo"]
    assert [s.id for s in read("class/ada_1_5_a.py", "class/bo_2_6_a.py")] == ["1", "2"]
    assert [s.student for s in read("ada/main.py", "ada/helper.py")] == ["ada"]
