"""Stopping a lecture, and running the same command again."""

import errno
import signal
import sys

import pytest
from command import arena
from lecturing import BarePhone, lecturing
from served import until

from arena.results.store import Store, count_runs, read_played
from arena.rules.errors import UsageError
from arena.web.lecture.acts import SEEN
from arena.web.lecture.audience import STEPS
from arena.web.lecture.journal import Journal, journal_of, read_audience
from arena.web.lecture.opening import LecturePlace
from arena.web.lecture.projector import slide

posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")


@pytest.fixture
def journal(audience, seat, play, tmp_path, monkeypatch):
    """The journal of a lecture in the working folder that has stopped in act 2."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("arena.web.server.listening.serve", lambda app, listener: None)
    journal = Journal(journal_of(tmp_path / "lecture-2030-01-31-100000.arena"), audience)
    audience.go_to(STEPS[3])
    play(seat("Ada"), lambda now: 1, 20)
    yield journal
    journal.close()


def labels(path, name, division, run=None):
    return read_played(path, adversary=name, division=division, run=run).replays[0].labels.tolist()


@posix
def test_the_same_command_resumes_after_a_kill_and_a_stop_until_the_lecturer_ends_it(tmp_path):
    def seen(lecturer):
        wall = lecturer.see("projector") | {"version": None}
        view = BarePhone(lecturer, token).page()["view"]
        return lecturer.url, lecturer.token, wall, view["below"], view["right"]

    with lecturing(cwd=tmp_path) as first:
        ada, _ = first.seat("Ada"), first.seat("Rude")
        first.order(step=1)
        ada.play([0, 1, 1])
        first.order(step=3, remove="Rude", door_open=False)
        revision, token = ada.play([1, 0, 0, 1])["revision"], ada.token
        before = seen(first)
    with lecturing(cwd=tmp_path) as second:
        assert seen(second) == before
        assert BarePhone(second, token).play([1])["revision"] > revision
        before = seen(second)
        second.process.send_signal(signal.SIGINT)
        out, err = second.process.communicate(timeout=60)
        assert "at “Act 2: Card face up”, with 1 student." in err
        assert "The same command resumes" in out
    with lecturing(cwd=tmp_path) as third:
        assert seen(third) == before
        BarePhone(third, token).play([0])
        third.order(end=True)
        third.order(step=1)
        assert third.see("desk")["step"] == len(STEPS) - 1
        until(lambda: not [*tmp_path.glob("*.resume")])
    [path] = tmp_path.glob("*.arena")
    assert count_runs(path) == 1
    assert labels(path, "Ada", "random") == [0, 1, 1]
    assert labels(path, "Ada", "seen") == [1, 0, 0, 1, 1, 0]
    assert LecturePlace.find(str(path), 0).stopped is None


def test_new_saves_the_stopped_lectures_moves_and_starts_another(audience, journal):
    journal.close()
    assert audience.facts.token in arena("lecture --port 0").out
    assert audience.facts.token not in arena("lecture --port 0 --new").out
    assert labels(journal.path.with_suffix(""), "Ada", "seen") == [1] * 20
    assert not journal.path.exists()


def test_a_lecture_that_was_ended_just_before_a_kill_is_saved_and_not_resumed(audience, journal):
    audience.end()
    journal.close()
    assert audience.facts.token not in arena("lecture --port 0").out
    assert labels(journal.path.with_suffix(""), "Ada", "seen") == [1] * 20


def test_a_running_lecture_is_not_taken_over_by_a_second_one(journal):
    with Store(journal.path.with_suffix("")):
        assert LecturePlace.find(None, 8001).stopped is None
    assert LecturePlace.find(None, 8001).stopped.samefile(journal.path.with_suffix(""))


@posix
def test_only_its_owner_can_read_the_journal(journal):
    assert journal.path.stat().st_mode & 0o777 == 0o600


def test_a_half_written_last_line_is_dropped(audience, journal):
    with journal.path.open("ab") as file:
        file.write(b'["moved",1,1')
    again = read_audience(journal.path)
    assert slide(again) == slide(audience)
    resumed = Journal(journal.path, again)
    again.press(again.attendees[0], "seen", 21, 0)
    resumed.close()
    assert read_audience(journal.path).attendees[0].attempts[SEEN].labels == [1] * 20 + [0]


def test_lines_that_a_full_disk_held_back_are_written_later(audience, journal, monkeypatch):
    file = journal._file

    class FullDisk:
        closed, room = False, 5

        def write(self, content):
            if not self.room:
                raise OSError(errno.ENOSPC, "No space left on device")
            self.room -= (written := file.write(content[: self.room]))
            return written

    with monkeypatch.context() as patched:
        patched.setattr(journal, "_file", FullDisk())
        audience.press(audience.attendees[0], "seen", 21, 0)
        with pytest.raises(OSError, match="No space"):
            journal.flush()
    journal.flush()
    assert slide(read_audience(journal.path)) == slide(audience)


def test_a_damaged_journal_is_refused_and_new_keeps_it(journal):
    journal.close()
    journal.path.write_bytes(journal.path.read_bytes().replace(b'["named",1', b'["named",9'))
    refused = arena("lecture --port 0")
    assert (refused.status, "line 4" in refused.err, "--new" in refused.err) == (2, True, True)
    assert arena("lecture --port 0 --new").status == 0
    assert journal.path.with_suffix(".unread").exists()


def test_games_that_would_now_go_differently_are_not_resumed(journal):
    with journal.path.open("ab") as file:
        file.write(b'["moved",1,1,1,99.0,99.0]\n')
    with pytest.raises(UsageError, match="play differently"):
        read_audience(journal.path)
