"""Binds a port, and serves an application on it until Ctrl-C."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil
import uvicorn
from starlette.applications import Starlette

from arena.rules.errors import UsageError
from arena.web.server.changes import release_all

BACKLOG = 2048
"""The queue of connections is long, because a whole audience may connect in the same second."""
OPEN_FILES = 10_240
"""The limit on open files to ask for, which is the most that macOS allows a program."""
KEEP_ALIVE, LAST_REQUESTS = 75, 3
"""The seconds that an idle connection is kept, and that open requests get after Ctrl-C."""
PROXIES = ["127.0.0.1", "::1", "::ffff:127.0.0.1"]
"""The addresses from which a proxy on this machine connects."""


@dataclass(frozen=True)
class Listener:
    """A listening socket, and the address under which users reach it."""

    socket: socket.socket
    url: str
    """The address for links, without a slash at its end."""
    is_proxied: bool = False
    """True if a proxy on this machine may name the client in `X-Forwarded-For`."""

    @property
    def port(self) -> int:
        """The port that was actually bound."""
        return int(self.socket.getsockname()[1])

    def link(self, page: str, token: str) -> str:
        """Return a private link. The token follows a #, so it reaches no log and no referrer."""
        return f"{self.url}/{page}#{token}"

    @property
    def caution(self) -> str | None:
        """A warning if only this machine can reach the address, or if it is plain HTTP."""
        parts = urlsplit(self.url)
        if _is_loopback(parts.hostname or ""):
            return "Only this machine can open that. To let others in, see --host and --public-url."
        if parts.scheme == "http":
            return "This is plain HTTP, which others on the network can read, links included."
        return None


def listen(host: str, port: int, public_url: str | None = None, earlier_port: int = 0) -> Listener:
    """Take a port. Connections wait from now on, so the address can be announced before `serve`.

    With port 0, `earlier_port` is tried first, so that the links of an earlier start keep working.
    """
    if earlier_port and not port:
        with suppress(UsageError):
            return listen(host, earlier_port, public_url)
    public_url = public_url and _checked(public_url)
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Without this option, a server on `::` would not accept IPv4 connections.
    both = family == socket.AF_INET6 and not host.strip(":0") and socket.has_dualstack_ipv6()
    try:
        taken = socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(f"port {port} is in use; choose another with --port") from None
        if error.errno == errno.EACCES:
            raise UsageError(f"port {port} is not yours to use; try --port 8000") from None
        raise UsageError(
            f"--host {host}: this machine has no such address; 0.0.0.0 listens on all that it has"
        ) from None
    # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms.
    taken.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address, port = taken.getsockname()[:2]
    if ipaddress.ip_address(address).is_unspecified:
        address = _own_address([socket.AF_INET, family] if both else [family])
    address = f"[{address}]" if ":" in address else address
    return Listener(taken, public_url or f"http://{address}:{port}", bool(public_url))


def serve(app: Starlette, listener: Listener) -> None:
    """Run the application, and its lifespan, on one event loop. No request is logged."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            release_all(app)
            await super().shutdown(sockets)

    _allow_connections()
    config = uvicorn.Config(
        app,
        lifespan="on",
        ws="none",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=listener.is_proxied,
        forwarded_allow_ips=PROXIES,
        backlog=BACKLOG,
        timeout_keep_alive=KEEP_ALIVE,
        timeout_graceful_shutdown=LAST_REQUESTS,
    )
    with listener.socket, suppress(KeyboardInterrupt):
        Server(config).run([listener.socket])


def _allow_connections() -> None:
    """Raise the limit on open files. macOS starts at 256, and each browser may hold six."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _checked(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = not ({*url} & {*"?#@ "}) and url.isprintable()
        if plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url.rstrip("/")
    raise UsageError(f"--public-url {url}: give an address such as https://arena.example.edu")


def _own_address(families: list[socket.AddressFamily]) -> str:
    """Return this machine's first network address, in the first family that has one."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        each.address
        for family in families
        for name, own in psutil.net_if_addrs().items()
        for each in own
        if name in up and each.family == family
        if not (_is_loopback(each.address) or ipaddress.ip_address(each.address).is_link_local)
    ]
    loopback = "::1" if socket.AF_INET6 in families else "127.0.0.1"
    return addresses[0] if addresses else loopback


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")
