"""What a contest's grades say, what students are told of them, and grading them again."""

import csv
import shutil
import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from command import arena
from served import CONTRARY, RUBRIC, SOUND, STUBBORN, Served, adversary, learner, serving, until

from arena.results.store import read_results
from arena.rules.parts import starter_of
from arena.rules.registry import GAMES

ROSTER = "name,id\nAda,7\nWei Li,1\nWei Li,2\nBo,9\n"
SHEET = "name,id,Contest\nAda,7,\nWei Li,1,\nWei Li,2,\nBo,9,\n"
COINS = """
game = "binary"
rounds = 64
repeat = 1
adversaries = ["bernoulli"]
[[learner]]
points = 10
"""
TELLER = """import arena
class Mine(arena.Learner):
    seen = ""
    def predict(self, x): return 0.5
    def update(self, x, y):
        self.seen += str(int(y))
        if len(self.seen) == 60:
            print("saw", self.seen)
            raise ValueError("saw " + self.seen)
"""


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


def change(served, number, **wish):
    served.ask("instructor", f"instructor/students/{number}", "POST", json=wish).raise_for_status()


def test_grades_have_ids_and_pseudonyms_and_the_documented_regrade_keeps_namesakes(tmp_path):
    (tmp_path / "class.csv").write_text(ROSTER)
    (tmp_path / "sheet.csv").write_text(SHEET)
    book = ("--gradebook", tmp_path / "sheet.csv", "--column", "Contest")
    chancy = learner("__import__('random').random()")
    work = {"Ada": chancy, "Wei Li (1)": SOUND, "Wei Li (2)": STUBBORN, "Bo": CONTRARY}
    with serving(tmp_path, [], "--roster", "class.csv", "--jobs", 1, *book) as served:
        for name, source in work.items():
            served.submit(name, source)
        served.close_now()
        final, students = (
            served.folder / "final",
            served.get("instructor", "instructor")["students"],
        )
        before = rows(final / "grades.csv")
        assert {name: (row["id"], row["pseudonym"]) for name, row in before.items()} == {
            each["name"]: (id, each["alias"]) for each, id in zip(students, "7129", strict=True)
        }

        change(served, 1, name="Ada Marsh")
        change(served, 4, removed=True)
        until(lambda: served.get("instructor", "instructor")["phase"] == "final")
        after = rows(final / "grades.csv")
        assert [*after] == ["Ada Marsh", "Wei Li (1)", "Wei Li (2)"]
        for column in ("id", "pseudonym", "points", "worst_regret"):
            assert after["Ada Marsh"][column] == before["Ada"][column]

    files = {name: (final / name).read_bytes() for name in ("grades.csv", "gradebook.csv")}
    assert b"Wei Li,1,10\nWei Li,2,4\nBo,9,\n" in files["gradebook.csv"].replace(b"\r", b"")
    as_before = (final / "submissions.zip", "--rubric", tmp_path / "rubric.toml", *book)
    for options in ((), as_before):
        regraded = arena("grade --jobs 1 --into", final, *options)
        assert regraded.status == 0, regraded.err
        assert {name: (final / name).read_bytes() for name in files} == files


def test_what_a_plugin_says_under_a_secret_seed_reaches_no_student(tmp_path):
    with serving(tmp_path, ["Ada", "Bo", "Cy"], "--jobs", 1, rubric=COINS) as served:
        id = served.judged("Ada", TELLER)["id"]
        # This learner passes the rubric, and tells only what a classmate's adversary plays.
        served.judged("Cy", TELLER.replace("len(self.seen) == 60", "self.seen == '1' * 50"))
        served.judged("Bo", adversary(1))
        [forfeit] = until(lambda: served.get("Cy", "student")["class_forfeits"])
        assert forfeit["error"] == "it crashed"
        served.close_now()
        paths = ("student", "leaderboard", f"submissions/{id}")
        told = "".join(served.ask("Ada", path).text for path in paths)
        told += (served.folder / "final" / "feedback" / "Ada.txt").read_text("utf-8")

    (tmp_path / "mine.py").write_text(TELLER)

    def sequence(seed):
        options = f"--game binary --rounds 64 --repeat 1 --seed {seed} --json"
        return arena(f"match {options}", tmp_path / "mine.py", "bernoulli").json["error"][-60:]

    files = (served.folder / "references.arena", served.folder / "final" / "results.arena")
    for file in files:
        assert sequence(read_results(file).divisions[0].matches[0].seed) not in told
    assert sequence(0) in told


def test_the_untouched_starter_earns_nothing_and_replaces_nothing(tmp_path):
    starter = starter_of(GAMES["binary"], "learner")
    with serving(tmp_path, ["Ada", "Bo"], "--jobs", 1, "--names") as served:
        own = served.judged("Ada", SOUND)
        for name in ("Ada", "Bo"):
            state = served.judged(name, starter + b"# my comment\n")
            assert (state["status"], state["points"]) == ("unchanged", 0)
        assert served.get("Ada", "student")["counted"] == own["id"]
        served.close_now()
        assert "Bo" not in served.board("learners") | until(lambda: served.board("final learners"))
        graded = rows(served.folder / "final" / "grades.csv")
    assert [(row["status"], float(row["points"])) for row in graded.values()] == [
        ("ok", 10),
        ("unchanged", 0),
    ]


def test_the_instructor_can_have_the_final_runs_forfeits_played_again(tmp_path):
    rubric = COINS.replace("repeat = 1", "repeat = 1\ntime_limit = 0.2")
    with serving(tmp_path, ["Ada"], "--jobs", 1, rubric=rubric) as served:
        served.submit("Ada", learner("all(iter(lambda: 1, 0))"))
        assert served.ask("instructor", "instructor/retry-forfeits", "POST").status_code == 409
        served.close_now()
        page = served.get("instructor", "instructor")
        assert (page["exhausted"], page["notes"]) == (1, [])
        # Mark the stored forfeit, so that a match that is played again can be told from it.
        with closing(sqlite3.connect(served.folder / "final" / "results.arena")) as db:
            marked = "SELECT count(*) FROM matches WHERE record LIKE '% '"
            with db:
                db.execute(
                    "UPDATE matches SET record = record || ' ' WHERE record LIKE '%timeout%'"
                )
            assert db.execute(marked).fetchone() == (1,)
            served.ask("instructor", "instructor/retry-forfeits", "POST").raise_for_status()
            until(lambda: served.get("instructor", "instructor")["phase"] == "final")
            assert db.execute(marked).fetchone() == (0,)


def test_a_contest_of_the_second_release_opens_whole_and_a_better_grade_needs_a_new_seed(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("second-release.zip"), tmp_path)
    served = Served(tmp_path)
    final, tokens = served.folder / "final", {n: row["token"] for n, row in served.links.items()}
    before = rows(final / "grades.csv")
    shown_seed = read_results(final / "results.arena").divisions[0].matches[0].seed
    try:
        served.start("--jobs", 1)
        assert {name: row["token"] for name, row in served.links.items()} == tokens
        assert rows(final / "grades.csv") == before
        for name, points in [("Ada", 5), ("Wei Li (1)", 10), ("Wei Li (2)", 4)]:
            page = served.get(name, "student")
            assert (page["final"]["points"], page["uploads"][0]["points"]) == (points, points)
        assert served.ask("Ada", "submissions/1/file").text == CONTRARY
        assert served.get("Wei Li (1)", "submissions/2/replay")["rounds"] == 12

        served.ask("instructor", "instructor/deadline", "POST", json={"deadline": None})
        served.submit("Wei Li (2)", SOUND)
        served.close_now()
    finally:
        served.stop()
        served.http.close()
    assert (final / "gradebook.csv").read_text().endswith("Ada,7,5\nWei Li,1,10\nWei Li,2,10\n")
    divisions = read_results(final / "results.arena").divisions
    seeds = {match.learner: match.seed for each in divisions for match in each.matches}
    assert seeds["Wei Li (1)"] == shown_seed != seeds["Wei Li (2)"]


def test_a_starter_that_an_earlier_release_gave_points_for_gives_way_to_own_work(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("second-release.zip"), tmp_path)
    served = Served(tmp_path)
    starter = (
        resources.files("arena_assets") / "former_starters" / "binary_learner.py"
    ).read_bytes()
    with closing(sqlite3.connect(served.folder / "contest.db")) as db, db:
        # Wei Li (1) hands the starter in after upload 2, and that release gives it full marks too.
        db.execute(
            "INSERT INTO uploads SELECT 9, student, time, 'a.py', ? FROM uploads WHERE number = 2",
            (starter,),
        )
        db.execute(
            "INSERT INTO reports SELECT 9, verdict, feedback, replay FROM reports WHERE upload = 2"
        )
    try:
        served.start("--jobs", 1)
        assert "uploads by Wei Li (1) are graded again" in " ".join(served.said.split())
        assert served.verdict("Wei Li (1)", 9)["status"] == "unchanged"
        page = served.get("Wei Li (1)", "student")
        assert page["counted"] == 2
        assert until(lambda: served.get("Wei Li (1)", "student")["final"])["points"] == 10
    finally:
        served.stop()
        served.http.close()


def test_a_final_of_the_second_release_is_graded_again_with_namesakes_and_all(tmp_path):
    """That release kept the ids only in the names of namesakes."""
    shutil.unpack_archive(Path(__file__).with_name("second-release.zip"), tmp_path)
    (tmp_path / "rubric.toml").write_text(RUBRIC)
    final, sheet = tmp_path / "contest" / "final", tmp_path / "contest" / "gradebook-given.csv"
    terms = ("--rubric", tmp_path / "rubric.toml", "--gradebook", sheet, "--column", "Contest")
    assert arena("grade --jobs 1", final / "submissions.zip", "--into", final, *terms).status == 0
    assert (final / "gradebook.csv").read_text().endswith("Ada,7,5\nWei Li,1,10\nWei Li,2,4\n")
