"""The events of a lecture. The journal stores these, so a new field needs a default."""

import secrets
import time
from uuid import uuid4

from msgspec import Struct, field

from arena.web.server.tokens import new_token

FORMAT = 1
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 5
"""Without vowels a code spells nothing, and none of its letters looks like a digit."""


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class LectureFacts(Struct, frozen=True, kw_only=True):
    """The facts that stay the same when a lecture is resumed."""

    format: int = FORMAT
    key: str = field(default_factory=lambda: uuid4().hex)
    """The start of the keys under which the results file holds this lecture's games."""
    code: str = field(default_factory=_new_code)
    token: str = field(default_factory=new_token)
    """The lecturer's token."""
    started: float = field(default_factory=time.time)
    port: int = 0


class _Event(Struct, frozen=True, array_like=True, tag=str.lower):
    """An event is stored as a list that starts with its name. Phones are numbered from 1."""


class Joined(_Event, frozen=True):
    """A phone was let in, and was given a token and a seed for each act."""

    token: str
    seeds: tuple[int, ...]
    """Each game has its own seed, so that no student's draws reveal a neighbour's."""


class Named(_Event, frozen=True):
    """A phone's owner took a nickname."""

    phone: int
    name: str


class Removed(_Event, frozen=True):
    """The lecturer removed a phone's nickname."""

    phone: int


class Moved(_Event, frozen=True):
    """A student played a round. The outcome is stored, so that resuming need not replay games."""

    phone: int
    act: int
    label: int
    score: float
    mistakes: float


class Stepped(_Event, frozen=True):
    """The lecturer moved to the step with this index in `STEPS`."""

    step: int


class DoorSet(_Event, frozen=True):
    """The lecturer allowed or forbade new students to join."""

    is_open: bool


class Ended(_Event, frozen=True):
    """The lecturer has ended the lecture, so the next command starts a new one."""


Event = Joined | Named | Removed | Moved | Stepped | DoorSet | Ended
