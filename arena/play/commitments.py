"""The learner's commitment: a hash of its draw, shown before the label is chosen."""

import secrets
from hashlib import sha256
from typing import Any

import numpy as np

DIGITS = 12


def new_salt() -> str:
    """A salt must not come from the seed: with two draws to try, it would give the card away."""
    return secrets.token_hex(DIGITS // 2)


def sealed_text(draw: Any, salt: str) -> str:
    """The text that is hashed is `1:salt`, or `2,0,1:salt` for a ranking."""
    return f"{','.join(map(str, np.ravel(draw).tolist()))}:{salt}"


def seal(draw: Any, salt: str) -> str:
    """The seal is empty where there is no salt, as in a game between two machines."""
    return salt and sha256(sealed_text(draw, salt).encode()).hexdigest()[:DIGITS]
