"""The threads that get a contest's matches played: uploads first, then the class's meetings."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial

import loky

from arena.classroom.submissions.lms import Submission
from arena.players.plugins import PluginSpec
from arena.referee.match import KeepOptions
from arena.report.text import plain
from arena.results.records import MatchRecord, PlayedMatch
from arena.results.schedule import ROLES
from arena.rules.errors import Role, UsageError
from arena.tournament.plan import Pairing
from arena.tournament.play import play_pairing
from arena.tournament.run import RunOptions
from arena.tournament.workers import first_finished, workers
from arena.web.contest.contest import Contest
from arena.web.contest.final import run_final
from arena.web.contest.folder import REFERENCES, Pair
from arena.web.contest.meetings import Meetings
from arena.web.contest.records import MatchProgress, Upload
from arena.web.contest.roster import MOST_STUDENTS
from arena.web.contest.standings import ContestStandings
from arena.web.contest.upload_grader import Play, UploadGrader, slim
from arena.web.contest.uploads import submission_of

TICK = 0.25
"""The seconds between two looks for work."""
RETRY = 5.0
"""The seconds before a failed step is tried again."""
NOBODYS_FAULT = (UsageError, OSError, MemoryError, ImportError, BrokenExecutor, CancelledError)
"""These errors come from the machine or the rubric, so the upload is simply queued again."""
MOST_TRIES = 3
"""An upload that makes the grader fail in any other way is set aside after this many tries."""

_log = logging.getLogger(__name__)


class Stopped(Exception):
    """The server is stopping, or the workers were lost."""


class Judge:
    """Grades uploads, plays the meetings, ranks the class and makes the final run.

    All of this happens on background threads, for as long as `working` is entered.

    Attributes:
        final_progress: During the final run, the numbers of matches played and planned.
        on_standings: Is called, on a background thread, when the leaderboards may have changed.
    """

    def __init__(self, contest: Contest, upload_grader: UploadGrader, running: RunOptions) -> None:
        self.contest, self.upload_grader, self.running = contest, upload_grader, running
        self.meetings = Meetings(contest)
        self.standings = ContestStandings(contest, upload_grader, self.meetings)
        self.final_progress: tuple[int, int] | None = None
        self.on_standings: Callable[[], None] = lambda: None
        self._retry_forfeits = False
        self._stopping = threading.Event()
        self._troubles: dict[object, str] = {}
        self._cached_player = lru_cache(2 * MOST_STUDENTS)(self._load)

    @property
    def troubles(self) -> list[str]:
        """The causes of the failures that have not cleared up yet, for the instructor's page."""
        troubles = self._troubles.copy().items()
        return sorted({why for what, why in troubles if not getattr(what, "verdict", None)})

    def retry_forfeits(self) -> None:
        """Repeat the final run, playing only its forfeited matches again."""
        self._retry_forfeits = True
        self.contest.discard_final()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Run the judge's threads until the block ends."""
        steps = (self._run_workers, self._rank, self._conclude)
        threads = [_started(partial(self._repeat, step)) for step in steps]
        try:
            yield
        finally:
            self._stopping.set()
            for thread in threads:
                thread.join(RETRY)

    def _repeat(self, step: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                step()
                self._recovered(step)
                self._stopping.wait(TICK)
            except Exception as error:
                self._failed(step, error)
                self._stopping.wait(RETRY)

    def _failed(self, what: object, error: Exception) -> None:
        if self._stopping.is_set():
            return
        lost = isinstance(error, BrokenExecutor | CancelledError)
        cause = "a worker died; new ones are started" if lost else str(error) or repr(error)
        if cause not in self.troubles:
            _log.error("%s", plain(cause), exc_info=not isinstance(error, NOBODYS_FAULT))
        self._troubles[what] = cause
        self.contest.on_change(())

    def _recovered(self, what: object) -> None:
        if self._troubles.pop(what, None):
            self.contest.on_change(())

    def _rank(self) -> None:
        if self.standings.refresh():
            self.on_standings()

    def _conclude(self) -> None:
        def progress(played: int, total: int) -> None:
            if self._stopping.is_set():
                raise Stopped
            self.final_progress = played, total
            self.contest.on_change(())

        if self.contest.needs_final():
            try:
                progress(0, 0)
                running = replace(self.running, retry_forfeits=self._retry_forfeits)
                outcome = run_final(self.contest, self.upload_grader, running, progress)
                self._retry_forfeits = False
            finally:
                self.final_progress = None
            self.contest.conclude(outcome)

    def _run_workers(self) -> None:
        """Keep the workers busy until the server stops, or until they are lost."""
        running, lost = self.running, list[Exception]()
        # Meetings leave one worker free, so that a new upload starts at once.
        jobs = running.jobs or loky.cpu_count() + 1
        self.upload_grader.play_references(running, self.contest.folder.path / REFERENCES)
        with workers(jobs, running.scheduler, jobs + 1) as (executor, supply):
            self._recovered(self._run_workers)
            count = max(1, supply // 2)
            play = partial(self._play, executor, lost)
            threads = [_started(partial(self._work, play, lost, count)) for _ in range(count)]
            while not (lost or self._stopping.wait(TICK)):
                pass
            if lost:
                raise lost[0]
        for thread in threads:
            thread.join(TICK)

    def _play(
        self, executor: Executor, lost: list[Exception], pairing: Pairing, keep: KeepOptions
    ) -> PlayedMatch:
        try:
            [future] = first_finished(executor, [executor.submit(play_pairing, pairing, keep)])
            return future.result()
        except Exception as error:
            # Each kind of executor has its own errors. A small task shows whether it still works.
            try:
                [probe] = first_finished(executor, [executor.submit(int)])
                probe.result()
            except Exception:
                lost.append(error)
                raise Stopped from error
            raise

    def _work(self, play: Play, lost: list[Exception], count: int) -> None:
        """Grade uploads on one of `count` threads, and play meetings while no upload waits."""
        contest = self.contest
        while not (lost or self._stopping.is_set()):
            if upload := contest.start_next():
                self._grade(upload, play)
                continue
            busy = sum(each.progress is not None for each in contest.unjudged)
            free = 0 if self.final_progress else max(1, count - 1) - busy
            if pair := self.meetings.start_next(free):
                self._meet(pair, play)
                continue
            with contest.lock:
                contest.lock.wait(TICK)

    def _grade(self, upload: Upload, play: Play) -> None:
        def show(progress: list[MatchProgress]) -> None:
            upload.progress = progress
            self.contest.on_change([upload.student])

        try:
            self.contest.finish(
                upload, self.upload_grader.grade(self._submission(upload), play, show)
            )
        except Stopped:
            self.contest.put_back(upload)
        except Exception as error:
            self._failed(upload, error)
            self.contest.put_back(upload)
            if upload.setbacks >= MOST_TRIES and not isinstance(error, NOBODYS_FAULT):
                cause = f"the grader failed on it ({type(error).__name__}); tell your instructor"
                with suppress(UsageError):
                    self.contest.set_aside(upload, cause)

    def _meet(self, pair: Pair, play: Play) -> None:
        record = None
        try:
            record = self._meeting(pair, play)
            self._recovered(self._meet)
        except Stopped:
            pass
        except Exception as error:
            self._failed(self._meet, error)
            self._stopping.wait(RETRY)
        self.meetings.finish(pair, record)

    def _meeting(self, pair: Pair, play: Play) -> MatchRecord:
        uploads = [self.contest.uploads[number] for number in pair]
        players = {
            upload.student.alias: self._cached_player(upload, role)
            for upload, role in zip(uploads, ROLES, strict=True)
        }
        return slim(play(self.upload_grader.meeting(players), KeepOptions()).record)

    def _load(self, upload: Upload, role: Role) -> PluginSpec:
        return self.upload_grader.load_player(self._submission(upload), role)

    def _submission(self, upload: Upload) -> Submission:
        content = self.contest.folder.content(upload)
        return submission_of(upload.student.name, upload.filename, content)


def _started(task: Callable[[], None]) -> threading.Thread:
    """Start a daemon thread. A match may last minutes, and unsaved work is simply played again."""
    thread = threading.Thread(target=task, daemon=True)
    thread.start()
    return thread
