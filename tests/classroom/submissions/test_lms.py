import pytest
from coursework import ADVERSARY, LEARNER, save

from arena import UsageError
from arena.classroom.submissions.lms import read_submissions, sort_out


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


@pytest.mark.parametrize(
    "names",
    [
        ["ida_2026_0301_hedge.py", "ben_2026_0302_hedge.py", "cora_2026_0303_hedge.py"],
        ["ida_2026_1101_hedge.py", "ben_2026_1102_mine.py", "cora_2026_1103_x.py"],
        ["hw_1_7_hedge.py", "hw_1_8_hedge.py"],
    ],
)
def test_names_that_canvas_cannot_have_given_are_a_student_each(names):
    assert {s.student for s in read(*names)} == {name[:-3] for name in names}


@pytest.mark.parametrize(
    ("names", "as_canvas"),
    [
        (["hw_1_7_ada.py", "hw_1_8_bo.py"], 1),
        (["a_1_1_x.py", "b_2_2_x.py", "c_3_3_x.py", "d_4_4_x.py", "e_5_5_x.py", "f_5_6_y.py"], 5),
    ],
)
def test_a_download_that_reads_in_two_ways_is_refused_until_the_option_decides(names, as_canvas):
    files = dict.fromkeys(names, LEARNER)
    with pytest.raises(UsageError, match="--lms canvas, or --lms plain"):
        sort_out(files)
    assert [len(sort_out(files, lms=lms)) for lms in ("canvas", "plain")] == [as_canvas, len(names)]
    with pytest.raises(UsageError, match="--lms moodle: none"):
        sort_out(files, lms="moodle")


def test_one_student_may_hand_in_both_sides_or_a_base_class():
    files = {"ada_1_5_a.py": b"import base\n" + LEARNER, "ada_1_6_b.py": ADVERSARY}
    assert len(sort_out(files | {"ada_1_7_base.py": LEARNER})) == 1


def test_a_class_inside_one_more_folder_is_not_taken_for_a_student():
    files = {"class/ada.py": LEARNER, "class/bo.py": LEARNER}
    with pytest.raises(UsageError, match="name that folder itself"):
        sort_out(files)
    assert [s.student for s in sort_out(files, lms="plain")] == ["class"]


def test_two_versions_of_one_file_are_not_chosen_between_in_silence():
    with pytest.raises(UsageError, match=r"ada has two files called mine\.py"):
        read("ada/mine.py", "ada.zip/mine.py")


def test_moodles_default_group_has_no_id():
    found = read("Default group_assignsubmission_file/a.py", "Red_4_assignsubmission_file/a.py")
    assert [(s.student, s.id) for s in found] == [("Default group", ""), ("Red", "4")]


@pytest.mark.parametrize("download", ["class", "class.zip"])
def test_whatever_is_passed_over_is_named(tmp_path, download):
    files = {"ada/mine.py": LEARNER, "ada/pyvenv.cfg": "", "ada/lib/x.py": "", "bo.py": LEARNER}
    files |= {"cy.csv": "", ".dee.py": LEARNER, ".DS_Store": "", "env/pyvenv.cfg": ""}
    said = []
    found = read_submissions(save(tmp_path / download, files), say=said.append)
    assert rows(found) == [("ada", "", False, ["mine.py"]), ("bo", "", False, ["bo.py"])]
    assert said[0].endswith("2 submissions, named by file or folder.")
    assert said[1] == "Passed over, as no student's: .dee.py, env, cy.csv."


def test_a_stray_file_in_a_sites_download_is_named():
    passed = []
    files = {"a_1_1_x.py": b"", "b_2_2_x.py": b"", "notes.pdf": ""}
    assert (len(sort_out(files, pass_over=passed.append)), passed) == (2, ["notes.pdf"])
