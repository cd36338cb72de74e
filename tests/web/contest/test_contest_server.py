"""One real server, used as students and their instructor use it."""

import json
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from command import arena
from served import CONTRARY, RUBRIC, SOUND, STUBBORN, adversary, learner, serving, until

from arena.classroom.autograder.wheel import zipped
from arena.web.contest.uploads import LARGEST_UPLOAD

SECRET_SCRIPT = 'game = "binary"\n[[phase]]\ntactic = "contradict"\nthreshold = 0.3712\n'
SECRET_PLUGIN = adversary("int(p < 0.4)") + "# the instructor's own trick\n"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = tmp_path_factory.mktemp("served")
    (home / "trick.py").write_text(SECRET_PLUGIN)
    (home / "trap.toml").write_text(SECRET_SCRIPT)
    rubric = RUBRIC.replace('"contrarian", "alternating"', '"trap.toml", "trick.py"')
    with serving(home, ["Ada", "Bo", "Idle"], "--jobs", 2, "--quota", 6, rubric=rubric) as served:
        yield served
    assert "Traceback" not in served.said
    tokens = [served.instructor, *(row["token"] for row in served.links.values())]
    assert [token for token in tokens if token in served.said] == []


@pytest.fixture
def student(served, request):
    return served.add(request.node.name[-90:])


def test_it_listens_on_loopback_and_writes_a_private_link_for_each_student(served):
    assert served.url.startswith("http://127.0.0.1:")
    ada = served.links["Ada"]
    assert ada == {"student": "Ada", "token": ada["token"], "link": ada["link"]}
    assert ada["link"] == f"{served.url}/student#{ada['token']}"
    assert len({row["token"] for row in served.links.values()}) == len(served.links)


def test_an_upload_earns_points_a_place_and_a_replay_of_its_worst_game(served):
    state = served.judged("Ada", STUBBORN)
    assert (state["status"], state["points"], state["out_of"]) == ("ok", 4, 10)
    state = served.judged("Ada", SOUND)
    assert (state["status"], state["points"]) == ("ok", 10)
    page = served.get("Ada", "student")
    assert [each["points"] for each in page["uploads"]] == [10, 4]
    row = until(
        lambda: (row := served.board("learners").get(page["shown_as"])) and row["value"] < 3 and row
    )
    game = served.get("Ada", f"submissions/{state['id']}/replay")
    tracks = {track["label"]: track["values"] for track in game["tracks"]}
    losses = sum(abs(p - y) for p, y in zip(tracks["move"], tracks["y"], strict=True))
    regret = losses - min(sum(tracks["y"]), 12 - sum(tracks["y"]))
    assert (
        regret == pytest.approx(game["ys"][-1], abs=1e-3) == pytest.approx(row["value"], abs=1e-3)
    )
    assert "Ada" not in served.ask(None, "leaderboard").text


def test_learners_meet_the_adversaries_of_classmates_but_not_their_own(served, student):
    served.judged(student, STUBBORN)
    served.judged(student, adversary(0))
    served.judged("Bo", adversary("int(self.rules.rounds > 0)"))
    me, bo = (served.get(name, "student")["shown_as"] for name in (student, "Bo"))
    row = until(lambda: (row := served.board("class learners").get(me)) and row["rank"] and row)
    assert (row["value"], row["against"]) == (0, bo)


def test_neither_the_seed_nor_an_opponent_is_told(served, student):
    with closing(sqlite3.connect(served.folder / "contest.db")) as db:
        [facts] = db.execute("SELECT json FROM notes WHERE name = 'facts'").fetchone()
    seeds = [str(json.loads(facts)[name]) for name in ("seed", "final_seed")]
    assert min(map(len, seeds)) > 30
    id = served.judged(student, STUBBORN)["id"]
    paths = ("student", "leaderboard", f"submissions/{id}", f"submissions/{id}/replay")
    told = "".join(served.ask(student, path).raise_for_status().text for path in paths)
    assert "trap" in told
    secrets = (*seeds, "37.1", "37%", "0.3712", "contradict", "own trick", str(served.home))
    assert [secret for secret in secrets if secret in told] == []


def test_a_token_opens_only_its_own_work(served, student):
    id = served.judged(student, SOUND)["id"]
    assert served.ask(student, f"submissions/{id}/file").text == SOUND
    for path in (f"submissions/{id}{part}" for part in ("", "/replay", "/file")):
        statuses = [served.ask(who, path).status_code for who in (student, "Idle", "t0", None)]
        assert statuses == [200, 404, 401, 401]
    for method, path in [
        *(("GET", path) for path in ("", "/students/1/link", "/files/links.csv")),
        *(
            ("POST", path)
            for path in (
                *("/students", "/students/1", "/students/1/link"),
                *("/deadline", "/set-aside/1", "/retry-forfeits"),
            )
        ),
    ]:
        answers = [served.ask(who, f"instructor{path}", method) for who in (student, None)]
        assert [answer.status_code for answer in answers] == [403, 401]
    assert served.ask("instructor", "instructor/files/contest.db").status_code == 404
    assert served.post(None, SOUND).status_code == 401


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines plugins")
def test_a_submission_cannot_read_the_folder(served, student):
    files = [served.folder / name for name in ("links.csv", "contest.db", "instructor-link.txt")]
    files += served.folder.glob("rubrics/**/trick.py")
    attempts = (
        f"import os\nfor path in {[*map(str, files), str(served.folder)]}:\n"
        "    try: os.open(path, os.O_RDONLY); print('opened')\n"
        "    except PermissionError: print('denied')\n"
    )
    feedback = served.judged(student, learner(0.5, attempts))["feedback"]
    assert (len(files), "opened" in feedback) == (4, False)
    assert feedback.count("denied") >= 5


def test_a_broken_upload_says_why_and_replaces_nothing(served, student):
    good = served.judged(student, SOUND)
    broken = served.judged(student, "x = (\n", "new.py")
    assert (broken["status"], broken["points"]) == ("load-error", 0)
    assert broken["error"].startswith("new.py, line 1: SyntaxError")
    other_game = served.judged(student, SOUND + '    game = "bandit"\n')
    assert "this game is binary" in other_game["error"]
    assert served.get(student, "student")["counted"] == good["id"]
    crashed = served.judged(student, learner("fail()", "def fail(): raise OSError('\\ud800 é')"))
    assert (crashed["status"], "é" in crashed["feedback"]) == ("crashed", True)
    page = served.get("instructor", "instructor")
    assert [row["status"] for row in page["forfeits"] if row["name"] == student] == ["crashed"]
    assert [row["uploads"] for row in page["students"] if row["name"] == "Idle"] == [0]


def test_bad_requests_are_refused_and_cost_no_quota(served, student):
    bomb = zipped({f"{n}.py": b"#" * 400_000 for n in range(2)})
    for content, name, status, cause in [
        (b"#" * (LARGEST_UPLOAD + 1), "mine.py", 413, "4 MB at most"),
        (b"#" * (3 * LARGEST_UPLOAD), "mine.py", 413, "4 MB at most"),
        (SOUND, "mine.docx", 400, "not a .py file"),
        (SOUND, "mine.zip", 400, "not a ZIP"),
        (SOUND, "mine.ipynb", 400, "not a notebook"),
        (zipped({"../mine.py": b""}), "mine.zip", 400, "leads out of the ZIP"),
        (bomb, "mine.zip", 400, "more than 500 KB"),
    ]:
        answer = served.post(student, content, name)
        assert (answer.status_code, cause in answer.json()["error"]) == (status, True)
    multipart = {"Content-Type": "multipart/form-data; boundary=b"}
    for request in [
        {"json": {}},
        {"files": {"other": ("mine.py", b"")}},
        {"content": b"--b\r\n\0nonsense", "headers": multipart},
        {"content": b"", "headers": {"Content-Type": "multipart/form-data"}},
    ]:
        assert served.ask(student, "submissions", "POST", **request).status_code == 400
    assert served.get(student, "student")["left"] == 6
    assert served.judged(student, "", '..\\..\\a"<b>.PY')["file"] == "a_22_b_.py"


def test_the_quota_and_the_rate_are_by_token(served, student):
    assert [served.post(student, "").status_code for _ in range(7)] == [202] * 6 + [429]
    assert "6 uploads in 24 hours" in served.post(student, "").json()["error"]
    refusals = (served.post(student, "") for _ in range(500))
    too_many = next(each for each in refusals if "Too many requests" in each.text)
    assert (too_many.status_code, too_many.headers["Retry-After"]) == (429, "1")
    assert served.post("Bo", "").status_code == 202


def test_a_renewed_link_keeps_the_work_and_the_old_one_stops(served, student):
    id, old = served.submit(student, SOUND), served.links[student]["token"]
    number = served.get("instructor", "instructor")["students"][-1]["number"]
    new = served.ask("instructor", f"instructor/students/{number}/link", "POST").json()["link"]
    assert new == served.links[student]["link"]
    assert served.ask(old, "student").status_code == 401
    assert served.verdict(student, id)["points"] == 10
    for name, status in [(student.upper(), 409), (" ", 400)]:
        answer = served.ask("instructor", "instructor/students", "POST", json={"name": name})
        assert answer.status_code == status


@pytest.mark.skipif(sys.platform == "win32", reason="there the server is a child of a launcher")
def test_an_upload_outlives_the_worker_that_plays_it(served, student):
    id = served.submit(student, learner("time.sleep(0.03) or 0.5", "import time"))
    until(lambda: served.get(student, f"submissions/{id}")["status"] != "waiting")
    for child in psutil.Process(served.process.pid).children():
        if "resource_tracker" not in " ".join(child.cmdline()):
            child.kill()
    assert served.verdict(student, id)["status"] == "ok"


def test_arena_submit_sends_a_file_with_its_helpers_and_prints_the_feedback(
    served, student, tmp_path, monkeypatch
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    link = served.links[student]["link"]
    (tmp_path / "mïne.py").write_text(learner("rate.HALF", "import rate"))
    (tmp_path / "rate.py").write_text("HALF = 0.5")
    (tmp_path / "foe.py").write_text(CONTRARY.replace("p <", "None <"))
    sent = arena("submit", tmp_path / "mïne.py", "--to", link)
    assert (sent.status, "Your learner, mïne.py::Mine, played binary" in sent.out) == (0, True)
    failed = arena("submit --json", tmp_path / "foe.py", "--to", link)
    assert (failed.status, failed.json["status"]) == (1, "crashed")
    for file, to, cause in [
        ("foe.py", link[:-1], "This link does not work"),
        ("foe.py", link.partition("#")[0], "the whole of your private link"),
        ("none.py", link, "no such file"),
    ]:
        refused = arena("submit", tmp_path / file, "--to", to)
        assert (refused.status, cause in refused.err, link[-20:-1] in refused.err) == (
            2,
            True,
            False,
        )
