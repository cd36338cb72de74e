"""The contest's HTTP routes. Work that touches the disk runs on a thread, off the event loop."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message

from arena.referee.origin import without_install_paths
from arena.results.schedule import ROLES
from arena.rules.errors import UsageError
from arena.rules.parts import starter_of
from arena.rules.registry import GAMES
from arena.web.contest import views
from arena.web.contest.judge import Judge
from arena.web.contest.records import Contestant, Upload
from arena.web.contest.roster import Enrolment, tidy_name
from arena.web.contest.uploads import LARGEST_UPLOAD, TOO_LARGE, file_name, submission_of
from arena.web.server.app import Document, application
from arena.web.server.changes import Changes
from arena.web.server.messages import Refusal, read_body, read_json, reply
from arena.web.server.rates import RateLimit

T = TypeVar("T")

REQUESTS, UPLOADS = (20, 200), (1, 30)
"""A token's rate limits, as (per second, at once). Unlike the quota, they count refusals too."""
ENVELOPE = 4096
"""The bytes that a multipart request may have beside its file."""
ASK_AGAIN = "Send one file, in the field `file` of a multipart form."

_log = logging.getLogger(__name__)


class NewStudent(Struct, frozen=True):
    """The body of a request that adds a student."""

    name: str


class StudentChange(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a request that renames, removes or restores a student."""

    name: str | None = None
    removed: bool | None = None


class NewDeadline(Struct, frozen=True):
    """The body of a request that sets the deadline, in seconds since 1970. None removes it."""

    deadline: Annotated[float, Meta(ge=0, le=1e10)] | Literal["now"] | None


class Routes:
    """Answers the requests of the leaderboard, the students' pages and the instructor's page.

    The three pages' own routes wait for a change if they are given `?after=VERSION`.
    """

    def __init__(self, judge: Judge) -> None:
        self.judge, self.contest = judge, judge.contest
        self.requests = RateLimit(*REQUESTS)
        self.uploads = RateLimit(*UPLOADS)
        self.changes: dict[Contestant | None, Changes] = defaultdict(Changes)
        """Each student's page, and under None the instructor's."""
        self.public = Changes()
        self.published: tuple[str, Document] | None = None
        self.about = views.about(judge)

    def application(self, url: str) -> Starlette:
        """Return the application, which also runs the judge. `url` goes into the QR code."""
        one, student = "/api/submissions/{number}", "/api/instructor/students/{number}"
        routes = [
            Route("/api/leaderboard", self.leaderboard),
            Route("/api/student", self.student_page),
            Route("/api/starters", self.starters),
            Route("/api/submissions", self.submit, methods=["POST"]),
            Route(one, self.submission),
            Route(f"{one}/replay", self.replay),
            Route(f"{one}/file", self.file),
            Route("/api/instructor", self.instructor_page),
            Route("/api/instructor/students", self.add_student, methods=["POST"]),
            Route(student, self.change_student, methods=["POST"]),
            Route(f"{student}/link", self.link, methods=["GET", "POST"]),
            Route("/api/instructor/set-aside/{number:int}", self.set_aside, methods=["POST"]),
            Route("/api/instructor/deadline", self.set_deadline, methods=["POST"]),
            Route("/api/instructor/retry-forfeits", self.retry_forfeits, methods=["POST"]),
            Route("/api/instructor/files/{name}", self.download),
        ]
        return application("contest", url, routes, self._lifespan)

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def soon(task: Callable[..., None], *arguments: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(task, *arguments)

        self.contest.on_change = lambda students: soon(self._announce, students)
        self.judge.on_standings = lambda: soon(self.public.announce)
        with self.judge.working():
            yield

    def _announce(self, students: Iterable[Contestant]) -> None:
        if (about := views.about(self.judge)) != self.about:
            self.about, students = about, self.contest.students
            self.public.announce()
        for owner in (None, *students):
            self.changes[owner].announce()

    def _owner(self, request: Request) -> Contestant | None:
        owner = self.contest.keyring.owner(request)
        self.requests.spend(owner)
        return owner

    def _student(self, request: Request) -> Contestant:
        if (student := self._owner(request)) is None:
            raise Refusal(403, "This is the instructor's link, and this page is for a student.")
        return student

    def _instructor(self, request: Request) -> None:
        if self._owner(request) is not None:
            raise Refusal(403, "This is a student's link, and this page is for the instructor.")

    def _upload(self, request: Request) -> Upload:
        """Return the upload that the path names. Another student's is refused as if it did not
        exist.
        """
        for upload in self._student(request).uploads:
            if str(upload.number) == request.path_params["number"]:
                return upload
        raise Refusal(404, "You have no such upload.")

    def _named_student(self, request: Request) -> Contestant:
        """Return the student whom the instructor's request names."""
        self._instructor(request)
        for student in self.contest.everyone:
            if str(student.number) == request.path_params["number"]:
                return student
        raise Refusal(404, "There is no such student.")

    async def leaderboard(self, request: Request) -> Response:
        """Send the public leaderboards, which are encoded only once for each version."""
        await self.public.wait(request)
        if not self.published or self.published[0] != self.public.version:
            page = views.leaderboard(self.judge) | {"version": self.public.version}
            self.published = self.public.version, Document.of(msgspec.json.encode(page))
        return await self.published[1].answer(request)

    async def student_page(self, request: Request) -> Response:
        """Send the page of the student who holds the token."""
        student = self._student(request)
        await (changes := self.changes[student]).wait(request)
        self.contest.keyring.owner(request)  # The link may have been renewed meanwhile.
        return reply(views.student_page(self.judge, student) | {"version": changes.version})

    async def starters(self, request: Request) -> Response:
        """Send the source of the starter files for the contest's game."""
        self._student(request)
        game = GAMES[self.about["game"]]
        return reply({role: (starter_of(game, role) or b"").decode() for role in ROLES})

    async def submit(self, request: Request) -> Response:
        """Check and store an uploaded file, and send the upload's number."""
        student = self._student(request)
        self.uploads.spend(student)
        self.contest.check_may_submit(student)
        given, content = await _file_in(request)
        self.contest.keyring.owner(request)

        def check() -> str:
            submission_of(student.name, filename := file_name(given), content)
            return filename

        filename = await _in_thread(check, 400)
        try:
            upload = await run_in_threadpool(self.contest.submit, student, filename, content)
        except UsageError as error:
            _log.error("An upload was not saved: %s", error)
            raise Refusal(503, "The server could not save it. Tell your instructor.") from None
        return reply({"id": upload.number}, 202)

    async def submission(self, request: Request) -> Response:
        """Send the state of one of the student's uploads, with its feedback once it is graded."""
        upload = self._upload(request)
        shown = views.submission(upload, self.contest.queue())
        if "marks" in shown:
            feedback = await run_in_threadpool(self.contest.folder.feedback, upload)
            shown["feedback"] = without_install_paths(feedback)
        return reply(shown)

    async def replay(self, request: Request) -> Response:
        """Send the worst game of one of the student's uploads."""
        upload = self._upload(request)
        if not (upload.verdict and upload.verdict.has_replay):
            raise Refusal(404, "It has played no game to the end.")
        return reply(await run_in_threadpool(self.contest.folder.replay, upload))

    async def file(self, request: Request) -> Response:
        """Send back a file that the student uploaded."""
        return _attachment(
            await run_in_threadpool(self.contest.folder.content, self._upload(request))
        )

    async def instructor_page(self, request: Request) -> Response:
        """Send the instructor's page."""
        self._instructor(request)
        await (changes := self.changes[None]).wait(request)
        return reply(views.instructor_page(self.judge) | {"version": changes.version})

    async def add_student(self, request: Request) -> Response:
        """Enrol one student, and send the new link."""
        self._instructor(request)
        name = (await read_json(request, NewStudent)).name

        def enrol() -> Contestant:
            with self.contest.lock:
                self.contest.check_name_is_free(tidy_name(name))
                return self.contest.enrol([Enrolment(tidy_name(name))])[0]

        return await self._new_link(await _in_thread(enrol, 400))

    async def change_student(self, request: Request) -> Response:
        """Rename, remove or restore a student."""
        student = self._named_student(request)
        asked = await read_json(request, StudentChange)

        def change() -> None:
            if asked.name is not None:
                self.contest.rename(student, tidy_name(asked.name))
            if asked.removed is not None:
                self.contest.set_removed(student, asked.removed)

        await _in_thread(change, 400)
        return await self._new_link(student)

    async def link(self, request: Request) -> Response:
        """Send a student's link. A POST first replaces it with a new one."""
        student = self._named_student(request)
        if request.method != "POST":
            return reply(self._link_of(student))
        await _in_thread(lambda: self.contest.renew(student), 503)
        return await self._new_link(student)

    async def set_aside(self, request: Request) -> Response:
        """Give up on an upload that waits after a failure of the grader."""
        self._instructor(request)
        upload = self.contest.uploads.get(request.path_params["number"])
        cause = "it could not be played, and your instructor has set it aside"
        if not upload or not await _in_thread(lambda: self.contest.set_aside(upload, cause), 503):
            raise Refusal(409, "Only an upload that waits after a failure can be set aside.")
        return reply({"id": upload.number})

    async def set_deadline(self, request: Request) -> Response:
        """Set, move or remove the deadline."""
        self._instructor(request)
        wanted = (await read_json(request, NewDeadline)).deadline
        deadline = time.time() if wanted == "now" else wanted
        await _in_thread(lambda: self.contest.amend(deadline=deadline), 503)
        return reply({"deadline": deadline})

    async def retry_forfeits(self, request: Request) -> Response:
        """Repeat the final run, playing only its forfeited matches again."""
        self._instructor(request)
        if not self.contest.final:
            raise Refusal(409, "The final run has not ended.")
        await _in_thread(self.judge.retry_forfeits, 503)
        return reply({})

    async def download(self, request: Request) -> Response:
        """Send one of the files that the instructor's page offers."""
        self._instructor(request)
        if not (file := views.downloads(self.judge).get(request.path_params["name"])):
            raise Refusal(404, "There is no such file yet.")
        return _attachment(await run_in_threadpool(file.read_bytes))

    def _link_of(self, student: Contestant) -> dict[str, str]:
        return {"name": student.name, "link": self.contest.link("student", student.token)}

    async def _new_link(self, student: Contestant) -> Response:
        """Update links.csv and send the link, which works even if Excel has that file locked."""
        try:
            await run_in_threadpool(self.contest.write_links)
        except UsageError as error:
            return reply(self._link_of(student) | {"caution": str(error)})
        return reply(self._link_of(student))


async def _file_in(request: Request) -> tuple[str, bytes]:
    """Return the name and the content of the file in a multipart request."""
    body = await read_body(request, LARGEST_UPLOAD + ENVELOPE, TOO_LARGE)

    async def again() -> Message:
        return {"type": "http.request", "body": body}

    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise Refusal(400, ASK_AGAIN)
    try:
        async with Request(request.scope, again).form(max_files=1, max_fields=8) as form:
            if not isinstance(file := form.get("file"), UploadFile):
                raise Refusal(400, ASK_AGAIN)
            content = await file.read()
    except (ValueError, LookupError):
        raise Refusal(400, ASK_AGAIN) from None
    if len(content) > LARGEST_UPLOAD:
        raise Refusal(413, TOO_LARGE)
    return file.filename or "", content


async def _in_thread(task: Callable[[], T], status: int) -> T:
    """Run a task on a thread, and turn its `UsageError` into a refusal with this HTTP status."""
    try:
        return await run_in_threadpool(task)
    except UsageError as error:
        raise Refusal(status, str(error)) from None


def _attachment(content: bytes) -> Response:
    return Response(content, 200, {"Content-Disposition": "attachment"}, "application/octet-stream")
