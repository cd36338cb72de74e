"""The lecture's routes. Everything but the writing of the file happens on one event loop."""

import asyncio
import time
from base64 import b64encode
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from arena.play import words
from arena.play.words import plain, say
from arena.results.store import Store
from arena.rules.errors import UsageError
from arena.web.lecture.acts import ACTS, Attempt
from arena.web.lecture.archive import LectureArchive
from arena.web.lecture.audience import STEPS, Attendee, Audience
from arena.web.lecture.journal import Journal, journal_of
from arena.web.lecture.phone import phone_page
from arena.web.lecture.projector import slide
from arena.web.server.app import Document, application, qr_code
from arena.web.server.changes import Changes
from arena.web.server.messages import Refusal, read_json, reply
from arena.web.server.rates import RateLimit, network_of, too_many
from arena.web.server.tokens import Keyring

SAVE_EVERY = 5.0
"""The seconds between two saves. The games are also saved whenever the lecturer changes
the step.
"""
REQUESTS, WRONG_CODES = (20, 100), (50, 2_000)
"""The limits on a token's requests and an address's wrong codes, as (per second, at once)."""
LONGEST_WAIT = 3.0
"""The seconds that a code may wait for its turn. A phone gives up on a request after five."""
PAGE_WORDS = "lecture.page."


class Entrance(Struct):
    """The body of a request to join."""

    code: str


class Nickname(Struct):
    """The body of a request to take a name."""

    name: str


class LabelPress(Struct):
    """The body of a move. It names its act and round, so that it may safely arrive twice."""

    act: str
    round: int
    label: Literal[0, 1]


class LecturerOrder(Struct, forbid_unknown_fields=True):
    """The body of the lecturer's request. It gives the state wanted, so it may arrive twice."""

    step: Annotated[int, Meta(ge=0, lt=len(STEPS))] | None = None
    door_open: bool | None = None
    remove: str | None = None
    end: bool = False


class LectureServer:
    """Serves a new or a resumed lecture, and keeps its journal beside the results file.

    Args:
        audience: The lecture's state.
        store: The open results file.
        url: The address at which the students reach the server.
        warn: Prints a warning for the lecturer.
    """

    def __init__(
        self, audience: Audience, store: Store, url: str, warn: Callable[[str], None]
    ) -> None:
        self.audience, self.url, self.token = audience, url, audience.facts.token
        for act in ACTS:
            Attempt(act, seed=0).deal()  # Load the strategies before the first student waits.
        if audience.revision:
            # Phones ignore lower revisions, and a power cut may have cost the journal's last lines.
            audience.revision += time.time_ns() // 1_000_000
        self.archive = LectureArchive(audience, store)
        self.journal = Journal(journal_of(store.path), audience)
        self.unsaved = ""
        """Why the last save failed, if it did."""
        self._warn = warn
        self._qr = f"data:image/svg+xml;base64,{b64encode(qr_code(self.invitation)).decode()}"
        self._phones: Keyring[Attendee] = Keyring(say("lecture.refused.phone"))
        for attendee in audience.attendees:
            self._phones.add(attendee.token, attendee)
        self._lecturer: Keyring[str] = Keyring(say("lecture.refused.lecturer"))
        self._lecturer.add(self.token, "lecturer")
        self._requests, self._wrong_codes = RateLimit(*REQUESTS), RateLimit(*WRONG_CODES)
        # A move is answered with the phone's new page, so it need not wake the other phones.
        self._for_phones, self._for_lecturer = Changes(), Changes()
        self._save_now, self._stopping = asyncio.Event(), False

    @property
    def invitation(self) -> str:
        """The link in the QR code, which includes the lecture's code."""
        return f"{self.url}/#{self.audience.code}"

    def application(self) -> Starlette:
        """Return the application, which also saves the games for as long as it runs."""
        routes = [
            Route("/api/move", self._move, methods=["POST"]),
            Route("/api/phone", self._phone),
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/name", self._name, methods=["POST"]),
            Route("/api/projector", self._projector),
            Route("/api/desk", self._lecturer_page),
            Route("/api/order", self._order, methods=["POST"]),
            Route("/api/words", Document.of(_page_words()).answer),
        ]
        return application("lecture", self.url, routes, self._lifespan)

    async def _join(self, request: Request) -> Response:
        """Only wrong codes are charged, since a whole audience may share one address.

        Past the limit, a code waits for its turn before it is looked at. That slows a guesser,
        and still lets in a student who shares the guesser's address.
        """
        code, network = (await read_json(request, Entrance)).code, network_of(request)
        if wait := self._wrong_codes.spend(network, LONGEST_WAIT):
            await asyncio.sleep(wait)
        if self.audience.is_code(code):
            self._wrong_codes.refund(network)
        elif wait:
            raise too_many(wait)
        with _refusing():
            attendee = self.audience.admit(code)
        self._phones.add(attendee.token, attendee)
        return reply({"token": attendee.token})

    async def _name(self, request: Request) -> Response:
        attendee = self._attendee(request)
        nickname = await read_json(request, Nickname)
        with _refusing():
            self.audience.name(attendee, nickname.name)
        self._for_lecturer.announce()
        return self._page(attendee)

    async def _move(self, request: Request) -> Response:
        attendee = self._attendee(request)
        press = await read_json(request, LabelPress)
        self.audience.press(attendee, press.act, press.round, press.label)
        self._for_lecturer.announce()
        return self._page(attendee)

    async def _phone(self, request: Request) -> Response:
        attendee = self._attendee(request)
        await self._for_phones.wait(request)
        return self._page(attendee)

    async def _projector(self, request: Request) -> Response:
        self._check_lecturer(request)
        await self._for_lecturer.wait(request)
        return reply(self._overview() | {"qr": self._qr, "slide": slide(self.audience)})

    async def _lecturer_page(self, request: Request) -> Response:
        self._check_lecturer(request)
        await self._for_lecturer.wait(request)
        act, players = self.audience.step.act, self.audience.players
        attempts = [attempt for player in players if act and (attempt := player.begun(act))]
        details = {
            "names": [player.name for player in players],
            "finished": sum(attempt.over for attempt in attempts) if act else None,
            "file": str(self.archive.store.path),
            "unsaved": self.unsaved,
        }
        return reply(self._overview() | details)

    async def _order(self, request: Request) -> Response:
        self._check_lecturer(request)
        order = await read_json(request, LecturerOrder)
        if order.step is not None:
            self.audience.go_to(STEPS[order.step])
            self._save_now.set()
        if order.door_open is not None:
            self.audience.set_door(order.door_open)
        if order.remove is not None:
            self.audience.remove(order.remove)
        if order.end:
            self.audience.end()
            self._save_now.set()
        self._for_phones.announce()
        self._for_lecturer.announce()
        return reply(self._overview())

    def _attendee(self, request: Request) -> Attendee:
        attendee = self._phones.owner(request)
        self._requests.spend(attendee)
        return attendee

    def _check_lecturer(self, request: Request) -> None:
        self._requests.spend(self._lecturer.owner(request))

    def _page(self, attendee: Attendee) -> Response:
        return reply(phone_page(self.audience, attendee, self._for_phones.version))

    def _overview(self) -> dict[str, object]:
        return {
            "version": self._for_lecturer.version,
            "steps": [step.title for step in STEPS],
            "step": STEPS.index(self.audience.step),
            "door_open": self.audience.door_open,
            "ended": self.audience.ended,
            "address": self.url,
            "code": self.audience.code,
        }

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        saving = asyncio.create_task(self._keep_saving())
        yield
        self._stopping = True
        self._save_now.set()
        await saving

    async def _keep_saving(self) -> None:
        """Save regularly. A failure is reported once and retried, since the games are in memory."""
        last = False
        while not last:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._save_now.wait(), SAVE_EVERY)
            self._save_now.clear()
            last, failure = self._stopping, ""
            try:
                await self._save()
            except OSError as error:
                failure = f"{self.journal.path}: {error.strerror}"
            except UsageError as error:
                failure = f"{self.archive.store.path}: {error.__cause__ or error}"
            if failure != self.unsaved:
                self.unsaved = failure
                self._for_lecturer.announce()
                if failure:
                    self._warn(f"The latest moves are not saved yet: {failure}")

    async def _save(self) -> None:
        """Save the games. Once an ended lecture is saved, its journal is no longer needed."""
        ended = self.audience.ended
        await self.archive.save()
        if ended:
            self.journal.delete()
        else:
            self.journal.flush()
            await asyncio.to_thread(self.journal.sync)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise Refusal(422, str(error)) from None


def _page_words() -> bytes:
    """Return, as JSON, the labels of the pages' own forms and buttons."""
    keys = (key for key in words.lines("en") if key.startswith(PAGE_WORDS))
    lines = {key.removeprefix(PAGE_WORDS): plain(say(key)) for key in keys}
    return msgspec.json.encode(lines | {"language": words.language()})
