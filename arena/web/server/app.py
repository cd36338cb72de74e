"""Builds a Starlette application with security headers, assets, pictures and JSON refusals."""

import gzip
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import PurePosixPath

import segno
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Lifespan, Message, Receive, Scope, Send

from arena.play import pictures
from arena.web.server.messages import Refusal, reply

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
"""Each of these headers is sent with every response, unless the route has set it."""
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
"""The media types are fixed, since on Windows `mimetypes` often calls a script plain text."""


@dataclass(frozen=True)
class Document:
    """A response body that many clients ask for. It is compressed once, and may be cached."""

    body: bytes
    packed: bytes
    media_type: str
    tag: str

    @classmethod
    def of(cls, body: bytes, media_type: str = "application/json") -> "Document":
        """Compress a body, and give it an ETag."""
        tag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
        return cls(body, gzip.compress(body, 6), media_type, tag)

    async def answer(self, request: Request) -> Response:
        """Send the body, compressed if the client allows, or 304 if the client has it already."""
        headers = {"ETag": self.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == self.tag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return Response(self.packed, 200, headers, self.media_type)
        return Response(self.body, 200, headers, self.media_type)


def application(
    folder: str, url: str, routes: Sequence[BaseRoute], lifespan: Lifespan[Starlette] | None = None
) -> Starlette:
    """Serve the routes, and beside them the pages of `assets/web/FOLDER`.

    `index.html` is at `/`, and `NAME.html` at `/NAME`. Scripts and styles are under `/assets/`,
    pictures under `/pictures/`, and `/qr.svg` is the QR code of `url`. Pages name all of these
    without the first slash, so that a proxy may put the server under any path.
    """
    documents = {"/qr.svg": Document.of(qr_code(url), TYPES[".svg"])}
    for inner in ("", "server", folder):
        for file in files("arena_assets").joinpath("web").joinpath(inner).iterdir():
            name = PurePosixPath(file.name)
            if name.suffix in TYPES:
                path = str(PurePosixPath("/assets", inner, name))
                if name.suffix == ".html":
                    path = "/" if name.stem == "index" else f"/{name.stem}"
                documents[path] = Document.of(file.read_bytes(), TYPES[name.suffix])
    fixed = [Route(path, document.answer) for path, document in documents.items()]
    app = Starlette(
        routes=[*routes, *fixed, Route("/pictures/{name}.svg", _picture)],
        middleware=[Middleware(_with_headers)],
        exception_handlers={HTTPException: _refused},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    app.state.waiting = set()
    return app


def qr_code(url: str) -> bytes:
    """Return a QR code as an SVG that fills any box, dark on white in any colour scheme."""
    drawn = BytesIO()
    segno.make_qr(url, error="m").save(drawn, kind="svg", omitsize=True, light="white")
    return drawn.getvalue()


async def _picture(request: Request) -> Response:
    if (name := request.path_params["name"]) not in pictures.NAMES:
        raise Refusal(404, "There is no such picture.")
    return await _drawn(name).answer(request)


@cache
def _drawn(name: str) -> Document:
    return Document.of(pictures.svg(name).encode(), TYPES[".svg"])


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = reply({"error": error.detail}, error.status_code)
    response.headers.update(error.headers or {})
    return response


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, send_with_headers)

    return guarded
