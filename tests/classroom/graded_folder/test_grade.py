import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from command import arena
from coursework import ADVERSARY, LEARNER, QUICK, edited, grade, rows, save
from misbehaving import ZOO, learner, with_helper, write_zoo

from arena.classroom.autograder.wheel import zipped
from arena.classroom.starters import starter
from arena.results.store import read_results

ONLY_FOR_CLASSMATES = """
from arena import Adversary
class Mine(Adversary):
    def reveal(self, x, shown):
        assert shown != 0.123
        return 0
"""


def matches(into, name):
    divisions = read_results(into / "results.arena").divisions
    return [m for d in divisions for m in d.matches if name in (m.learner, m.adversary)]


def test_a_class_with_every_mistake_gets_one_true_row_each_and_disturbs_nobody(tmp_path):
    options = "--rounds 8 --repeat 2 --seed 1 --time-limit 1 --sees draw --jobs"
    grade(write_zoo(tmp_path / "zoo"), tmp_path / "all", options=f"{options} 1")
    found = rows(tmp_path / "all")
    assert sorted((row["student"], row["status"]) for row in found) == sorted(
        (name, status) for name, (_, status) in ZOO.items()
    )
    for row in found:
        assert (float(row["points"]) > 0) == (row["status"] == "ok")
        assert row["error"] in (tmp_path / "all" / row["feedback"]).read_text("utf-8")

    few = ("global_random", "helper_high", "same_class_low", "class_state")
    grade(write_zoo(tmp_path / "few", few), tmp_path / "some", options=f"{options} 2")
    for name in few:
        assert matches(tmp_path / "some", name) == matches(tmp_path / "all", name) != []


@pytest.fixture(scope="module")
def canvas(tmp_path_factory):
    """A graded download from Canvas, with pseudonyms and a gradebook."""
    home = tmp_path_factory.mktemp("canvas")
    several = with_helper(0.5)
    download = {
        "lovelaceada_1_10_mine.py": "an earlier upload",
        "lovelaceada_1_11_mine-1.py": LEARNER,
        "lovelaceada_LATE_2_12_main-1.py": several["main.py"],
        "lovelaceada_LATE_2_13_helper-2.py": several["helper.py"],
        "lovelaceada_LATE_2_14_numbers_of_mine.py": several["numbers_of_mine.py"],
        "hoppergrace_3_15_essay.pdf": "%PDF",
        "turingalan_4_16_work.zip": "not a ZIP",
        "noetheremmy_5_17_work.zip": zipped({f"hw/{n}": s.encode() for n, s in several.items()}),
        "kovalevskaya_6_18_kovalevskaya.py": edited(starter("ranking", "learner")),
        "germainsophie_7_19_germainsophie.py": learner("print('Sophie')\nraise KeyError('Sophie')"),
        "hedge_8_20_mine.py": ADVERSARY,
        "babbage_9_21_work.zip": zipped({"../escape.py": LEARNER}),
        "somerville_10_22_work.zip": zipped({}),
        "__MACOSX/._lovelaceada_1_11_mine-1.py": "\0",
    }
    sheet = "Student,ID,Section\n" + "".join(f"Someone,{n},A\n" for n in range(2, 12))
    (home / "sheet.csv").write_text(sheet)
    options = ["--pseudonyms", "--gradebook", home / "sheet.csv", "--json"]
    finished = grade(save(home / "lovelace.zip", download), home / "out", *options)
    assert (home / "sheet.csv").read_text() == sheet
    return home / "out", finished


def test_everyone_in_a_download_gets_exactly_one_row(canvas):
    found = sorted(rows(canvas[0]), key=lambda row: int(row["id"]))
    expected = [
        ("lovelaceada", "False", "ok", ""),
        ("lovelaceada", "True", "ok", ""),
        ("hoppergrace", "False", "load-error", "no .py file"),
        ("turingalan", "False", "load-error", "work.zip: it is not a ZIP"),
        ("noetheremmy", "False", "ok", ""),
        ("kovalevskaya", "False", "load-error", "plays ranking, and this game is binary"),
        ("germainsophie", "False", "crashed", "line 9, round 1: KeyError"),
        ("hedge", "False", "ok", ""),
        ("babbage", "False", "load-error", "leads out of the ZIP"),
        ("somerville", "False", "load-error", "no .py file"),
    ]
    assert [(r["student"], r["late"], r["status"]) for r in found] == [e[:3] for e in expected]
    assert all(cause in row["error"] for row, (*_, cause) in zip(found, expected, strict=True))


def test_the_gradebook_gets_the_points_and_the_unmatched_are_reported(canvas):
    into, finished = canvas
    points = {row["id"]: f"{float(row['points']):g}" for row in rows(into)}
    filled = [line.split(",") for line in (into / "gradebook.csv").read_text().splitlines()[1:]]
    assert [cells[3] for cells in filled] == [points.get(str(n), "") for n in range(2, 12)]
    assert finished.json["unmatched"] == ["lovelaceada (1)"]
    assert "no single row for: lovelaceada (1)" in finished.err


def test_a_page_with_pseudonyms_gives_away_no_name_and_no_seed(canvas):
    into, finished = canvas
    page = (into / "leaderboard.html").read_text("utf-8").lower()
    assert finished.json["seed"] > 2**64
    for secret in ("lovelace", "sophie", "kovalevskaya", "turing", str(finished.json["seed"])):
        assert secret not in page
    for row in rows(into):
        assert row["pseudonym"] in page
        assert row["pseudonym"] in (into / row["feedback"]).read_text("utf-8")


SPITE = (
    "from arena import Adversary\nclass Mine(Adversary):\n def reveal(self, x, p): return p > 0.4"
)


@pytest.mark.parametrize(
    ("source", "rules"),
    [(learner("return self.round % 3 / 4"), ["--hypotheses", "thresholds:3"]), (SPITE, [])],
    ids=["learner", "adversary"],
)
def test_the_command_in_the_feedback_gives_its_figure(tmp_path, monkeypatch, source, rules):
    download = save(tmp_path / "class.zip", {"ada_1_2_it's $mine-1.py": source})
    [row] = grade(download, tmp_path / "out", *rules, "--json").json["students"]
    text = (tmp_path / "out" / row["feedback"]).read_text("utf-8")
    commands, [told] = re.findall(r"arena (match .*)", text), re.findall(r"came to (\S+)\.\s", text)
    monkeypatch.chdir(save(tmp_path / "home", {"it's $mine.py": source}))
    if script := re.search(r"as witness.toml:\n\n((?: .*\n|\n)+)", text):
        Path("witness.toml").write_text(script[1])
    assert ["witness.toml" in command for command in commands] == [False] + [True] * bool(script)
    for command in commands:
        regret = arena("", *shlex.split(command), "--json").json["regret"]
        assert regret == pytest.approx(float(told), abs=0.005)


def test_a_second_run_keeps_the_seed_and_the_pseudonyms_and_plays_only_what_changed(tmp_path):
    def graded(files):
        record = grade(save(tmp_path / "class", files), into, "--json", "--pseudonyms").json
        with closing(sqlite3.connect(into / "results.arena")) as db:
            return record, db.execute("SELECT count(*) FROM matches").fetchone()[0]

    into = tmp_path / "class" / "graded"
    first, stored = graded({"ada.py": LEARNER, "bo.py": learner("return 2")})
    second, more = graded({"bo.py": learner()})
    assert (second["seed"], second["students"][0]) == (first["seed"], first["students"][0])
    assert [row["status"] for row in second["students"]] == ["ok", "ok"]
    assert more - stored == len(matches(into, "bo"))


def test_the_round_robin_changes_no_grade(tmp_path):
    files = {"ada.py": learner("return 0.123"), "bo.py": ONLY_FOR_CLASSMATES, "cy.py": "def"}
    folder = save(tmp_path / "class", files | {"di/a.py": LEARNER, "di/b.py": ADVERSARY})
    alone = grade(folder, tmp_path / "out", "--json").json
    assert grade(folder, tmp_path / "out", "--json", "--round-robin").json == alone
    among = read_results(tmp_path / "out" / "results.arena").divisions[-1]
    assert {(m.learner, m.adversary): m.status for m in among.matches} == {
        ("ada", "bo"): "crashed",
        ("ada", "di"): "ok",
        ("di", "bo"): "ok",
    }


def test_a_name_stays_text_everywhere_and_makes_a_safe_file_name(tmp_path):
    names = ["=1+1", "<img src=x onerror=f()>", "[bold]\x1b[2J", "CON", "con", "长" * 200]
    download = save(tmp_path / "class.zip", {f"{name}.py": "" for name in names})
    finished = grade(download, tmp_path / "out")
    found = rows(tmp_path / "out")
    assert "'=1+1" in [row["student"] for row in found]
    assert ("\x1b" in finished.out, "[bold]" in finished.out) == (False, True)
    assert "<img src=x" not in (tmp_path / "out" / "leaderboard.html").read_text("utf-8")
    files = {file.name.casefold() for file in (tmp_path / "out" / "feedback").iterdir()}
    assert len(files) == len(names)
    assert all(re.fullmatch(r"(?!con\.)[\w-]{1,70}\.txt", name) for name in files)


def test_a_rubric_turns_each_kind_of_criterion_into_points(tmp_path):
    # Even odds lose 3 in 6 rounds: regret 3 at worst, and 0 against alternating labels.
    criteria = [
        ("at_most = 3", True),
        ("at_most = 2.99", False),
        ("at_most = 0\nagainst = 'alternating'", True),
        ("at_most = 0.5\ntimes = 'rounds'", True),
        ("at_most = 3.1\ntimes = 'minimax'", False),
        ("at_most = 3.2\ntimes = 'minimax'", True),
        ("at_most = 2\ntimes = 'bound'", False),
        ("at_most = 2.1\ntimes = 'bound'", True),
        ("at_most = 1\ntimes = 'reference'\nreference = 'coin'", True),
        ("at_most = 2.99\nover = 'mean'", True),
        ("at_least = 7\nfigure = 'mistakes'", False),
    ]
    text = "".join(f"[[learner]]\npoints = {2**n}\n{c}\n" for n, (c, _) in enumerate(criteria))
    save(tmp_path, {"rubric.toml": text, "class/ada.py": learner(), "class/bo.py": ADVERSARY})
    grade(tmp_path / "class", tmp_path / "out", "--rubric", tmp_path / "rubric.toml")
    ada, bo = rows(tmp_path / "out")
    assert float(ada["points"]) == sum(2**n for n, (_, met) in enumerate(criteria) if met)
    assert (bo["points"], "is an adversary" in bo["error"]) == ("0.0", True)


def test_a_folder_is_graded_on_the_game_that_most_wrote_for_and_an_empty_one_has_a_row(tmp_path):
    ranker = edited(starter("ranking", "learner"))
    folder = save(
        tmp_path / "class", {"a.py": ranker, "b.py": ranker, "c.py": LEARNER, ".git/x": ""}
    )
    (folder / "d").mkdir()
    record = grade(folder, tmp_path / "out", "--json").json
    assert record["game"] == "ranking"
    assert [row["status"] for row in record["students"]] == ["ok", "ok", "load-error", "load-error"]


def test_when_both_sides_are_owed_each_earns_its_own_points(tmp_path):
    rubric = "both_sides = true\n[[learner]]\npoints = 1\n[[adversary]]\npoints = 2\n"
    files = {"class/ada.py": LEARNER + ADVERSARY, "class/bo.py": LEARNER, "rubric.toml": rubric}
    grade(save(tmp_path, files) / "class", tmp_path / "out", "--rubric", tmp_path / "rubric.toml")
    found = [(row["status"], row["points"], row["out_of"]) for row in rows(tmp_path / "out")]
    assert found == [("ok", "3.0", "3.0"), ("load-error", "1.0", "3.0")]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("escape.zip --into out", "leads out of the ZIP"),
        ("nowhere --into out", "no such file"),
        ("class --into class", "holds the submissions"),
        ("class --into . --gradebook grades.csv", "move your sheet"),
        ("class --into out --rubric typo.toml", "did you mean 'contrarian'"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, monkeypatch, line, complaint):
    typo = "[[learner]]\npoints = 1\nagainst = 'contrary'"
    save(tmp_path, {"class/ada.py": LEARNER, "grades.csv": "Name,Room\nada,1\n", "typo.toml": typo})
    save(tmp_path / "escape.zip", {"../ada.py": LEARNER})
    monkeypatch.chdir(tmp_path)
    before = sorted(tmp_path.rglob("*"))
    finished = arena(f"grade {line} {QUICK}")
    assert (finished.status, finished.err.count("\n"), complaint in finished.err) == (2, 1, True)
    assert sorted(tmp_path.rglob("*")) == before


def test_the_leaderboard_has_one_table_for_the_learners_whatever_lengths_were_played(tmp_path):
    grade(save(tmp_path / "class", {"ada.py": LEARNER}), tmp_path / "out")
    main, *others = sorted(d.name for d in read_results(tmp_path / "out/results.arena").divisions)
    page = (tmp_path / "out" / "leaderboard.html").read_text("utf-8")
    assert (main, bool(others), "ada" in page) == ("learners", True, True)
    assert not [name for name in others if name in page or "'" in name]
