"""The format of messages between the arena and a child: a header and then msgpack, never pickle."""

import struct
from typing import IO, Any

from arena.rules.packing import pack

HEADER = struct.Struct("<Ic")
"""A header holds the length of the message's body, and its kind."""
QUESTION, ANSWER, FAILURE, LATE_FAILURE = b"?", b"=", b"!", b"<"
"""A late failure came while the child caught up on the round before."""
STACK = b"@"
"""A child in WebAssembly sends its stack now and then, in case it runs out of time."""

MOST_OUTPUT = 20_000
"""This many bytes are kept of what a plugin prints."""
DECLARED = ("oblivious", "iid")
"""A player that has just started tells the referee these attributes of its own."""


def send(pipe: IO[bytes], kind: bytes, value: Any) -> None:
    """Write one message of this kind, and flush it."""
    body = pack(value)
    pipe.write(HEADER.pack(len(body), kind) + body)
    pipe.flush()
