"""Commits the learner to its draw, by a hash that is shown before the label is chosen."""

import secrets
from hashlib import sha256
from typing import Any

import numpy as np

DIGITS = 12


def new_salt() -> str:
    """Return a random salt.

    It must not come from the game's seed. With only two draws to try, a salt that could be worked
    out would give the card away.
    """
    return secrets.token_hex(DIGITS // 2)


def sealed_text(draw: Any, salt: str) -> str:
    """Return the text that is hashed.

    >>> sealed_text(1, "salt"), sealed_text([2, 0, 1], "salt")
    ('1:salt', '2,0,1:salt')
    """
    return f"{','.join(map(str, np.ravel(draw).tolist()))}:{salt}"


def seal(draw: Any, salt: str) -> str:
    """Return the first digits of a draw's hash, or "" without a salt, as between two machines."""
    return salt and sha256(sealed_text(draw, salt).encode()).hexdigest()[:DIGITS]
