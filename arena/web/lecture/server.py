"""The lecture's routes. Everything but the writing of the file happens on one event loop."""

import asyncio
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
from arena.web.lecture.hall import STEPS, Attendee, Hall
from arena.web.lecture.phone import phone_page
from arena.web.lecture.projector import slide
from arena.web.live.app import Document, application, qr_code
from arena.web.live.changes import Changes
from arena.web.live.messages import Refusal, read_json, reply
from arena.web.live.rates import RateLimit
from arena.web.live.tokens import Keyring, new_token

SAVE_EVERY = 5.0
"""Seconds. Each step of the lecturer's saves too."""
PAGE_WORDS = "lecture.page."


class Entrance(Struct):
    code: str


class Nickname(Struct):
    name: str


class LabelPress(Struct):
    act: str
    round: int
    label: Literal[0, 1]


class LecturerOrder(Struct, forbid_unknown_fields=True):
    """Each says how things are to stand, and not how to change them, so it may arrive twice."""

    step: Annotated[int, Meta(ge=0, lt=len(STEPS))] | None = None
    door_open: bool | None = None
    remove: str | None = None


class LectureServer:
    def __init__(self, store: Store, url: str, warn: Callable[[str], None]) -> None:
        self.hall, self.url, self.token = Hall(), url, new_token()
        for act in ACTS:
            Attempt(act)  # loads the strategies, so that the first student need not wait for that
        self.archive = LectureArchive(self.hall, store)
        self.unsaved = ""
        """Why the last save failed, if it did."""
        self._warn = warn
        self._qr = f"data:image/svg+xml;base64,{b64encode(qr_code(self.invitation)).decode()}"
        self._phones: Keyring[Attendee] = Keyring(say("lecture.refused.phone"))
        self._lecturer: Keyring[str] = Keyring(say("lecture.refused.lecturer"))
        self._lecturer.add(self.token, "lecturer")
        self._requests, self._entries = RateLimit(20, 100), RateLimit(50, 2_000)
        # A phone hears of its own moves in the answers to them, so no move need wake the others.
        self._for_phones, self._for_lecturer = Changes(), Changes()
        self._save_now, self._stopping = asyncio.Event(), False

    @property
    def invitation(self) -> str:
        return f"{self.url}/#{self.hall.code}"

    def application(self) -> Starlette:
        routes = [
            Route("/api/move", self._move, methods=["POST"]),
            Route("/api/phone", self._phone),
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/name", self._name, methods=["POST"]),
            Route("/api/projector", self._projector),
            Route("/api/desk", self._desk),
            Route("/api/order", self._order, methods=["POST"]),
            Route("/api/words", Document.of(_page_words()).answer),
        ]
        return application("lecture", self.url, routes, self._lifespan)

    async def _join(self, request: Request) -> Response:
        entrance = await read_json(request, Entrance)
        self._entries.spend(request.client and request.client.host)
        with _refusing():
            attendee = self.hall.admit(entrance.code)
        self._phones.add(token := new_token(), attendee)
        return reply({"token": token})

    async def _name(self, request: Request) -> Response:
        attendee = self._attendee(request)
        nickname = await read_json(request, Nickname)
        with _refusing():
            self.hall.name(attendee, nickname.name)
        self._for_lecturer.announce()
        return self._page(attendee)

    async def _move(self, request: Request) -> Response:
        attendee = self._attendee(request)
        press = await read_json(request, LabelPress)
        self.hall.press(attendee, press.act, press.round, press.label)
        self._for_lecturer.announce()
        return self._page(attendee)

    async def _phone(self, request: Request) -> Response:
        attendee = self._attendee(request)
        await self._for_phones.wait(request)
        return self._page(attendee)

    async def _projector(self, request: Request) -> Response:
        self._check_lecturer(request)
        await self._for_lecturer.wait(request)
        return reply(self._overview() | {"qr": self._qr, "slide": slide(self.hall)})

    async def _desk(self, request: Request) -> Response:
        self._check_lecturer(request)
        await self._for_lecturer.wait(request)
        act, players = self.hall.step.act, self.hall.players
        attempts = [attempt for player in players if act and (attempt := player.begun(act))]
        details = {
            "names": [player.name for player in players],
            "finished": sum(attempt.duel.over for attempt in attempts) if act else None,
            "file": str(self.archive.store.path),
            "unsaved": self.unsaved,
        }
        return reply(self._overview() | details)

    async def _order(self, request: Request) -> Response:
        self._check_lecturer(request)
        order = await read_json(request, LecturerOrder)
        if order.step is not None:
            self.hall.go_to(STEPS[order.step])
            self._save_now.set()
        if order.door_open is not None:
            self.hall.set_door(order.door_open)
        if order.remove is not None:
            self.hall.remove(order.remove)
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
        return reply(phone_page(self.hall, attendee, self._for_phones.version))

    def _overview(self) -> dict[str, object]:
        return {
            "version": self._for_lecturer.version,
            "steps": [step.title for step in STEPS],
            "step": STEPS.index(self.hall.step),
            "door_open": self.hall.door_open,
            "address": self.url,
            "code": self.hall.code,
        }

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        saving = asyncio.create_task(self._keep_saving())
        yield
        self._stopping = True
        self._save_now.set()
        await saving

    async def _keep_saving(self) -> None:
        """A failure is told once and tried again, since the games are still whole in memory."""
        last = False
        while not last:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._save_now.wait(), SAVE_EVERY)
            self._save_now.clear()
            last, failure = self._stopping, ""
            try:
                await self.archive.save()
            except UsageError as error:
                failure = f"{self.archive.store.path}: {error.__cause__ or error}"
            if failure != self.unsaved:
                self.unsaved = failure
                self._for_lecturer.announce()
                if failure:
                    self._warn(f"The latest moves are not saved yet: {failure}")


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise Refusal(422, str(error)) from None


def _page_words() -> bytes:
    """The lines that the pages' own forms and buttons bear."""
    keys = (key for key in words.lines("en") if key.startswith(PAGE_WORDS))
    lines = {key.removeprefix(PAGE_WORDS): plain(say(key)) for key in keys}
    return msgspec.json.encode(lines | {"language": words.language()})
