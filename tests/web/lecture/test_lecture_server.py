"""`arena lecture` as a process, and its routes."""

import asyncio
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from command import arena
from lecturing import lecturing

from arena.results.store import Store, read_played
from arena.rules.errors import UsageError
from arena.web.lecture import server
from arena.web.lecture.acts import SEEN, Attempt
from arena.web.lecture.audience import STEPS, Audience

posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")


@pytest.fixture(scope="module")
def lecturer(tmp_path_factory):
    with lecturing(tmp_path_factory.mktemp("lecture") / "talk.arena") as lecturer:
        lecturer.order(step=1)
        yield lecturer


def saved_labels(path, name):
    try:
        return read_played(path, adversary=name).replays[0].labels.tolist()
    except UsageError:
        return None


def test_a_token_opens_only_its_own_pages(lecturer):
    phone = lecturer.seat("Token")
    for token in (None, "t" + "0" * 32, phone.token):
        for path, body in (("desk", None), ("projector", None), ("order", {"step": 7})):
            assert lecturer.call(path, token, body).status_code == 401
    for token in (None, lecturer.token):
        assert lecturer.call("phone", token).status_code == 401
    assert lecturer.see("desk")["step"] == 1


def test_no_public_page_gives_the_code_away(lecturer):
    for path in ("/", "/desk", "/projector", "/api/words"):
        assert lecturer.code not in lecturer.client.get(path).raise_for_status().text
    wrong = lecturer.call("join", None, {"code": "AAAAA"})
    assert (wrong.status_code, [*wrong.json()]) == (422, ["error"])


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("move", {"act": "random", "round": 1, "label": 2}, 400),
        ("move", {"act": "random", "round": "1", "label": 1}, 400),
        ("move", [], 400),
        ("name", {"name": None}, 400),
        ("name", {"name": "x" * 5000}, 413),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(lecturer, path, body, status):
    phone = lecturer.seat(f"Bad {len(lecturer.see('desk')['names'])}")
    assert phone.call(path, body).status_code == status
    assert phone.page()["turn"]["round"] == 1


@pytest.mark.parametrize("body", [{"step": -1}, {"step": len(STEPS)}, {"stop": 1}])
def test_a_bad_order_is_refused(lecturer, body):
    assert lecturer.call("order", lecturer.token, body).status_code == 400


def test_copies_of_a_press_that_arrive_together_count_once(lecturer):
    phone = lecturer.seat("Twice")
    with ThreadPoolExecutor(4) as pool:
        for round in (1, 2, 3):
            press = {"act": "random", "round": round, "label": 1}
            answers = pool.map(phone.call, ["move"] * 4, [press] * 4)
            assert {answer.json()["turn"]["round"] for answer in answers} == {round + 1}


def test_a_name_sent_twice_is_not_its_own_duplicate(lecturer):
    assert lecturer.seat("Again").call("name", {"name": "Again"}).json()["name"] == "Again"


def test_a_phone_that_floods_the_server_slows_no_other(tmp_path, monkeypatch):
    limit = server.RateLimit
    monkeypatch.setattr(server, "RateLimit", lambda *rate: limit(*rate, clock=lambda: 0.0))

    async def visit(lecture):
        transport = httpx.ASGITransport(lecture.application())
        async with httpx.AsyncClient(transport=transport, base_url="http://lecture/api") as client:
            statuses = []
            for count in (101, 1):
                joined = await client.post("join", json={"code": lecture.audience.code})
                headers = {"Authorization": f"Bearer {joined.json()['token']}"}
                for _ in range(count):
                    statuses.append((await client.get("phone", headers=headers)).status_code)
            return statuses

    with Store(tmp_path / "talk.arena") as store:
        statuses = asyncio.run(
            visit(server.LectureServer(Audience(), store, "http://lecture", print))
        )
    assert statuses == [200] * 100 + [429, 200]


def test_only_wrong_codes_are_charged_and_a_guesser_does_not_lock_the_audience_out(
    tmp_path, monkeypatch
):
    limit = server.RateLimit
    monkeypatch.setattr(server, "RateLimit", lambda *rate: limit(*rate, clock=lambda: 0.0))
    monkeypatch.setattr(server, "WRONG_CODES", (1000, 3))
    monkeypatch.setattr(server, "LONGEST_WAIT", 0.003)

    async def join(lecture, address, codes):
        transport = httpx.ASGITransport(lecture.application(), client=(address, 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://lecture/api") as client:
            return [(await client.post("join", json={"code": c})).status_code for c in codes]

    with Store(tmp_path / "talk.arena") as store:
        lecture = server.LectureServer(Audience(), store, "http://lecture", print)
        right = lecture.audience.code
        for address, codes, statuses in [
            ("2001:db8::1", [right] * 10, [200] * 10),
            ("2001:db8::1", ["A"] * 4 + [right], [422] * 3 + [429, 200]),
            # Once the guesses queue for too long, no code from that network is looked at.
            ("2001:db8::2", ["A", "A", right], [429] * 3),
            ("2001:db8:1::1", ["A", right], [422, 200]),
        ]:
            assert asyncio.run(join(lecture, address, codes)) == statuses


def test_a_save_that_fails_is_told_once_and_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "SAVE_EVERY", 0.01)
    path, warnings = tmp_path / "talk.arena", []

    async def lecture_while_the_file_is_locked(lecture):
        audience, app = lecture.audience, lecture.application()
        audience.name(ada := audience.admit(audience.code), "Ada")
        audience.go_to(STEPS[1])
        audience.press(ada, "random", 1, 1)
        other = sqlite3.connect(path)
        other.execute("BEGIN EXCLUSIVE")
        async with app.router.lifespan_context(app), asyncio.timeout(60):
            while not lecture.unsaved:
                await asyncio.sleep(0.05)
            audience.press(ada, "random", 2, 0)
            other.close()

    with Store(path) as store:
        store.db.execute("PRAGMA busy_timeout = 0")
        lecture = server.LectureServer(Audience(), store, "http://lecture", warnings.append)
        asyncio.run(lecture_while_the_file_is_locked(lecture))
    assert warnings == [f"The latest moves are not saved yet: {path}: database is locked"]
    assert (lecture.unsaved, saved_labels(path, "Ada")) == ("", [1, 0])


@posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
def test_stopping_saves_the_games_in_progress(tmp_path, ending):
    path = tmp_path / "talk.arena"
    with lecturing(path) as lecturer:
        lecturer.order(step=3)
        lecturer.seat("王 <b>").play([1, 0, 1])
        lecturer.process.send_signal(getattr(signal, ending))
        out, err = lecturer.process.communicate(timeout=60)
    assert saved_labels(path, "王 <b>") == [1, 0, 1]
    assert "Traceback" not in err
    if ending == "SIGINT":
        assert (lecturer.process.returncode, out[:15]) == (0, "Games saved: 1.")
        assert "王 <b>" in arena("report", path).out


def test_a_report_claims_only_the_rounds_that_were_played(audience, seat, play, tmp_path):
    audience.go_to(STEPS[3])
    play(seat("Ada"), lambda now: 1 - now.draw, 7)
    play(seat("Bo"), lambda now: now.draw, 2)
    with Store(tmp_path / "talk.arena") as store:
        archive = server.LectureArchive(audience, store)
        audience.go_to(STEPS[4])
        asyncio.run(archive.save())
    assert "errs in every one of 7 rounds against Ada" in arena("report", store.path).out


def test_a_report_credits_the_leader_of_act_2_and_ends_with_the_overall_ranks(
    audience, seat, play, tmp_path
):
    """Ada forces more mistakes, and Bo, who stops early, more regret."""
    ada, bo = seat("Ada"), seat("Bo")
    for student in (ada, bo):
        student.attempts[SEEN] = Attempt(SEEN, seed=1)
    audience.go_to(STEPS[3])
    many = play(ada, lambda now: now.draw if now.number <= 20 else 1 - now.draw)
    few = play(bo, lambda now: 1 - now.draw, 8)
    assert (many.mistakes > few.mistakes, few.score > many.score) == (True, True)
    with Store(tmp_path / "talk.arena") as store:
        asyncio.run(server.LectureArchive(audience, store).save())
    [division] = arena("report --json", store.path).json["divisions"]
    assert division["learners"][0]["worst_adversary"] == "Bo"
    rows = [line.split()[:2] for line in arena("report", store.path).out.strip().splitlines()]
    assert rows[-2:] == [["1", "Bo"], ["2", "Ada"]]
    arena("report", store.path, "--html", page := tmp_path / "talk.html")
    board = page.read_text("utf-8").partition('id="overall"')[2]
    assert 0 < board.index("Bo") < board.index("Ada")


def test_a_lecture_without_games_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("arena.web.server.listening.serve", lambda app, listener: None)
    finished = arena("lecture --port 0 --public-url https://example.edu/talk/")
    assert "Your private link: https://example.edu/talk/desk#t" in finished.out
    assert (finished.status, [*tmp_path.iterdir()]) == (0, [])


def test_a_file_that_cannot_be_written_is_refused_before_anyone_joins(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("my notes", encoding="utf-8")
    for out, message in ((notes, "not a results file"), (tmp_path / "no" / "x", "does not exist")):
        finished = arena("lecture --port 0 --out", out)
        assert (finished.status, finished.out) == (2, "")
        assert message in finished.err
    assert notes.read_text("utf-8") == "my notes"
