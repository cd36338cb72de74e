"""Reading a request of limited size, and answering or refusing it in JSON."""

import asyncio
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

Shape = TypeVar("Shape")
MOST_JSON = 4096
"""Bytes in a request that is no upload."""
SLOWEST = 120
"""Seconds that a request's body may take to arrive."""


class Refusal(HTTPException):
    """`Refusal(status, sentence)` is answered with `{"error": sentence}`, which pages show."""


def reply(value: object, status: int = 200) -> Response:
    """Answer with anything that msgspec can encode, or with bytes that are JSON already."""
    body = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(body, status, media_type="application/json")


async def read_body(request: Request, most: int, too_large: str = "") -> bytes:
    """A body of more than `most` bytes is refused unread, or as soon as it passes the limit."""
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
    try:
        return msgspec.json.decode(await read_body(request, most), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(400, f"The request is not understood: {error}") from None
