"""Makes the secret tokens of private links, and finds who holds one."""

import hashlib
import hmac
import secrets
from typing import Generic, TypeVar

from starlette.requests import Request

from arena.web.server.messages import Refusal

Owner = TypeVar("Owner")


def new_token() -> str:
    """Return 128 random bits in hexadecimal, which survives mail, spreadsheets and
    double clicks.
    """
    return f"t{secrets.token_hex(16)}"


class Keyring(Generic[Owner]):
    """Maps tokens to their owners. `refusal` is the sentence for a token that nobody holds.

    A token is looked up by its hash under a secret key and then compared in constant time, so the
    time that an answer takes says nothing about how near a guess was.
    """

    def __init__(self, refusal: str = "This link does not work. Ask for a new one.") -> None:
        self._refusal = refusal
        self._key = secrets.token_bytes(32)
        self._held: dict[bytes, tuple[bytes, Owner]] = {}

    def add(self, token: str, owner: Owner) -> None:
        """Accept this token as the owner's from now on."""
        self._held[self._hash(token)] = (token.encode(), owner)

    def remove(self, token: str) -> None:
        """Stop accepting this token."""
        self._held.pop(self._hash(token), None)

    def owner(self, request: Request) -> Owner:
        """Return the owner of the request's bearer token, or refuse the request with 401."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        token = token.strip()
        held = self._held.get(self._hash(token))
        if held and scheme.lower() == "bearer" and hmac.compare_digest(held[0], token.encode()):
            return held[1]
        raise Refusal(401, self._refusal, {"WWW-Authenticate": "Bearer"})

    def _hash(self, token: str) -> bytes:
        return hmac.digest(self._key, token.encode(), hashlib.sha256)
