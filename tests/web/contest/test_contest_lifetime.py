"""Starting a contest, killing it, changing its terms, and its final run."""

import random
import shutil
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from command import arena
from coursework import rows
from served import CONTRARY, RUBRIC, SOUND, STUBBORN, Served, learner, serving, until

from arena.results.store import read_results
from arena.rules.errors import UsageError
from arena.sandbox import guards
from arena.sandbox.limits import Limits
from arena.web.contest import safety
from arena.web.server import listening

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines plugins")


def test_what_was_acknowledged_survives_kills_and_the_folder_is_all_there_is(tmp_path):
    names, acknowledged, chance = ["Ada", "Bo", "Cy"], {}, random.Random(1)

    def keep_submitting(name):
        with suppress(httpx.TransportError):
            for count in range(2):
                source = f"{SOUND}# {name} {len(acknowledged)} {count}"
                acknowledged[served.submit(name, source)] = name, source
                time.sleep(0.05)

    with serving(tmp_path, names, "--jobs", 1) as served:
        links = served.links, served.instructor_link
        for _ in range(3):
            before = len(acknowledged)
            students = [threading.Thread(target=keep_submitting, args=(name,)) for name in names]
            for student in students:
                student.start()
            until(lambda before=before: len(acknowledged) > before)
            time.sleep(chance.choice([0, 0.03, 0.5]))
            served.stop(kill=True)
            for student in students:
                student.join()
            # Only the folder is left: the roster and the rubric are gone.
            shutil.copytree(served.folder, tmp_path / "backup")
            shutil.rmtree(served.folder)
            (tmp_path / "backup").rename(served.folder)
            for name in ("roster.csv", "rubric.toml"):
                (tmp_path / name).unlink(missing_ok=True)
            served.start("--jobs", 1)
            assert (served.links, served.instructor_link) == links
        for id, (name, source) in acknowledged.items():
            assert served.ask(name, f"submissions/{id}/file").text == source
            assert served.verdict(name, id)["points"] == 10


def test_the_final_run_writes_what_arena_grade_writes(tmp_path):
    (tmp_path / "sheet.csv").write_text(
        "Name;Quiz;Contest\nBo;1;\nAda;2;\nDi;3;\nCy;4;\nhedge;5;\n"
    )
    book = ("--gradebook", tmp_path / "sheet.csv", "--column", "Contest")
    work = {
        "Ada": SOUND,
        "Bo": CONTRARY,
        "Cy": "x = (",
        "hedge": learner("__import__('random').random()"),
    }
    with serving(tmp_path, [*work, "Di"], "--jobs", 1, *book) as served:
        served.submit("Ada", STUBBORN)
        for name, source in work.items():
            served.submit(name, source)
        served.submit("Ada", CONTRARY, "foe.py")
        served.ask(
            "instructor", "instructor/deadline", "POST", json={"deadline": time.time() + 0.3}
        )
        until(lambda: served.get(None, "leaderboard")["phase"] != "open")
        assert served.post("Di", SOUND).status_code == 403
        served.stop(kill=True)
        served.start("--jobs", 1)
        until(lambda: served.board("final learners"))
        assert served.get("Ada", "student")["final"]["points"] == 10
        final = served.folder / "final"
        assert served.ask("instructor", "instructor/files/grades.csv").content == (
            (final / "grades.csv").read_bytes()
        )
        seed, live = (
            read_results(file).divisions[0].matches[0].seed
            for file in (final / "results.arena", served.folder / "references.arena")
        )
        assert seed != live

        for name, source in work.items():
            (tmp_path / "class" / name).mkdir(parents=True)
            (tmp_path / "class" / name / "mine.py").write_text(source)
        files = ["gradebook.csv", *(f"feedback/{name}.txt" for name in work)]
        for number, handed_in in enumerate([tmp_path / "class", final / "submissions.zip"]):
            into = tmp_path / f"graded-{number}"
            rubric = ("--rubric", tmp_path / "rubric.toml", "--seed", seed)
            assert arena("grade --jobs 1", handed_in, "--into", into, *rubric, *book).status == 0
            for name in files:
                assert (final / name).read_bytes() == (into / name).read_bytes(), name
            assert [row | {"pseudonym": ""} for row in rows(final)] == rows(into)

        grades = (final / "grades.csv").read_bytes()
        assert all(row["pseudonym"] for row in rows(final))
        for download in ([], [final / "submissions.zip"]):
            assert arena("grade --jobs 1 --json --into", final, *download).json["changes"] == []
            assert (final / "grades.csv").read_bytes() == grades

        served.ask("instructor", "instructor/deadline", "POST", json={"deadline": None})
        served.submit("Di", SOUND)
        served.close_now()
        assert "Di;3;10" in (final / "gradebook.csv").read_text()


@pytest.fixture
def start(tmp_path, monkeypatch):
    """`arena serve` in this process, up to the moment at which it would take requests."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(listening, "serve", lambda app, listener: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    Path("roster.csv").write_text("name\nAda\n")
    Path("rubric.toml").write_text(RUBRIC)
    trust = "" if sys.platform == "linux" else "--trust-class"
    return lambda options: arena(f"serve contest --port 0 {trust} {options}")


@linux
def test_without_guards_it_starts_only_if_told_to_trust_the_class(start, monkeypatch):
    monkeypatch.setattr(guards, "missing_guards", lambda limits: ("reading",))
    refused = start("--roster roster.csv")
    assert (refused.status, Path("contest").exists()) == (2, False)
    assert "A plugin can read files" in refused.err
    assert "--trust-class" in refused.err
    trusting = start("--roster roster.csv --trust-class")
    assert (trusting.status, "could read the links" in trusting.err) == (0, True)


@linux
def test_a_folder_that_plugins_may_read_is_refused():
    with pytest.raises(UsageError, match="could read this folder"):
        safety.check_unreadable(Path(httpx.__file__), Limits())


def test_the_public_url_is_in_the_links_and_the_qr_code_and_the_options_are_kept(start):
    first = start(
        "--roster roster.csv --rubric hedge --game experts --quota 3 --deadline 2099-01-31"
    )
    again = start("--public-url https://example.edu/arena/")
    assert first.err.splitlines()[0] == again.err.splitlines()[0]
    assert (
        "The game is experts. 1 student may upload 3 times a day. The deadline is 2099" in again.err
    )
    ada = Served(".").links["Ada"]
    assert ada["link"] == f"https://example.edu/arena/student#{ada['token']}"


def test_a_slip_on_the_command_line_is_one_line_and_makes_no_folder(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, cause in [
            ("", "give --roster"),
            ("--roster none.csv", "none.csv"),
            ("--roster roster.csv --rubric hedg", "did you mean 'hedge'"),
            ("--roster roster.csv --deadline tomorrow", "write it as"),
            ("--roster roster.csv --column Quiz", "--gradebook"),
            (f"--roster roster.csv --port {taken.getsockname()[1]}", "is in use"),
        ]:
            refused = start(options)
            assert (refused.status, refused.err.count("\n"), cause in refused.err) == (2, 1, True)
    assert not Path("contest").exists()


def test_a_changed_rubric_needs_consent_and_then_the_present_work_is_played_again(start, tmp_path):
    with serving(tmp_path, ["Ada"], "--jobs", 1) as served:
        old, present = served.judged("Ada", SOUND), served.judged("Ada", STUBBORN)
        served.stop()
        Path("rubric.toml").write_text(RUBRIC.replace("points = 4", "points = 1"))
        assert "add --regrade" in start("--rubric rubric.toml").err
        served.start("--rubric", "rubric.toml", "--regrade", "--names", "--jobs", 1)
        assert [served.verdict("Ada", each["id"])["points"] for each in (old, present)] == [10, 1]
        assert until(lambda: served.board("learners").get("Ada"))["value"] == 12


def test_matches_run_on_a_cluster_whose_guards_are_checked(start, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(1, 1, processes=False, silence_logs=50, **loopback) as cluster:
        address, worker = cluster.scheduler_address, cluster.workers[0]
        with serving(tmp_path, ["Ada"], "--scheduler", address) as served:
            until(lambda: served.board("learners"))
            before = worker.state.executed_count
            assert served.judged("Ada", SOUND)["points"] == 10
            assert worker.state.executed_count == before + 2
        if sys.platform == "linux":
            answers = iter([(), ("network",)])  # The server asks first, and then the worker.
            monkeypatch.setattr(guards, "missing_guards", lambda limits: next(answers))
            refusal = start(f"--scheduler {address}").err
            assert "the worker on" in refusal
            assert "would not be confined" in refusal


def test_a_fault_of_the_rubric_is_told_to_the_instructor_and_uploads_wait(tmp_path):
    failing = "import arena\nclass Foe(arena.Adversary):\n    def reveal(self, x, p): return 1 / 0"
    (tmp_path / "foe.py").write_text(failing)
    rubric = RUBRIC.replace('"alternating"', '"foe.py"')
    with serving(tmp_path, ["Ada"], "--jobs", 1, rubric=rubric) as served:
        [trouble] = until(lambda: served.get("instructor", "instructor")["troubles"])
        assert "foe failed" in trouble
        id = served.submit("Ada", SOUND)
        assert served.get("Ada", f"submissions/{id}")["status"] == "waiting"
        assert "ZeroDivisionError" in served.said
