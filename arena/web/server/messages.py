"""Reads requests of limited size, and answers or refuses them in JSON."""

import asyncio
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

Shape = TypeVar("Shape")
MOST_JSON = 4096
"""The most bytes that a request other than an upload may have."""
SLOWEST = 120
"""The seconds that a request's body may take to arrive."""


class Refusal(HTTPException):
    """`Refusal(status, sentence)` is answered with `{"error": sentence}`, which pages show."""


def reply(value: object, status: int = 200) -> Response:
    """Answer with anything that msgspec can encode, or with bytes that are JSON already."""
    body = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(body, status, media_type="application/json")


async def read_body(request: Request, most: int, too_large: str = "") -> bytes:
    """Return a request's body, or refuse it as soon as it is known to exceed `most` bytes.

    `too_large` replaces the usual sentence of that refusal.
    """
    refusal = Refusal(413, too_large or f"A request may have {most:,} bytes at most.")
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    body = bytearray()
    try:
        async with asyncio.timeout(SLOWEST):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise refusal
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "The request did not arrive whole. Send it again.") from None
    return bytes(body)


async def read_json(request: Request, shape: type[Shape], most: int = MOST_JSON) -> Shape:
    """Return a request's JSON body decoded as `shape`, or refuse it with status 400."""
    try:
        return msgspec.json.decode(await read_body(request, most), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(400, f"The request is not understood: {error}") from None
