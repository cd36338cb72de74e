"""The part of a server's command line that says where it listens."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar

import click

from arena.rules.errors import UsageError

Command = TypeVar("Command", bound=Callable[..., Any])
EXTRA = ("starlette", "uvicorn", "python_multipart", "segno")


def listening_options(command: Command) -> Command:
    """Give a command the options `host`, `port` and `public_url`, to pass on to `listen`."""
    host = click.option(
        "--host",
        default="127.0.0.1",
        show_default=True,
        help="The address to listen on. 0.0.0.0 lets other machines in.",
    )
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=8000,
        show_default=True,
        help="0 takes any free port.",
    )
    public_url = click.option(
        "--public-url", metavar="URL", help="The address to put in links and in the QR code."
    )
    return host(port(public_url(command)))


def require_extra() -> None:
    """Raise `UsageError`, with the command to install it, if the extra `serve` is missing."""
    if not all(map(find_spec, EXTRA)):
        raise UsageError(
            "this command needs the extra `serve`; "
            'in the folder of the arena, run: pip install ".[serve]"'
        )
