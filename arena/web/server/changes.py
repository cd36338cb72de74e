"""Live updates by long polling: a page names the version that it has, and waits for the next.

Long polling passes through any proxy, carries a token in a header, and survives a phone's sleep.
"""

import asyncio
import secrets

from starlette.applications import Starlette
from starlette.requests import Request

PATIENCE = 25.0
"""A page is answered after this many seconds even without a change. Proxies hang up at 30 or 60."""


class Changes:
    """The version of something that pages show. Use it only on the event loop's thread."""

    def __init__(self) -> None:
        self._waiting: set[asyncio.Future[None]] = set()
        self.announce()

    def announce(self) -> None:
        """Start a new version, and answer every page that waits for one."""
        # The version is random: after a restart, a count could repeat one that a page has.
        self.version = secrets.token_hex(6)
        _release(self._waiting)

    async def wait(self, request: Request) -> None:
        """Wait for the next version if the request's `?after=` is the present one; else return."""
        if request.query_params.get("after") != self.version:
            return
        changed = asyncio.get_running_loop().create_future()
        groups = (self._waiting, request.app.state.waiting)
        for group in groups:
            group.add(changed)
        try:
            await asyncio.wait([changed], timeout=PATIENCE)
        finally:
            for group in groups:
                group.discard(changed)


def release_all(app: Starlette) -> None:
    """Answer every page that is waiting, so that the server can stop."""
    _release(app.state.waiting)


def _release(waiting: set[asyncio.Future[None]]) -> None:
    for changed in waiting:
        if not changed.done():
            changed.set_result(None)
