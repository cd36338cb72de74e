"""The learner's commitment: a hash of its draw, shown before the label is chosen."""

import secrets
from hashlib import sha256
from typing import Any

import numpy as np

DIGITS = 12


def new_salt() -> str:
    """Not from the seed: with only two draws to try, a known salt would give the card away."""
    return secrets.token_hex(DIGITS // 2)


def sealed_text(draw: Any, salt: str) -> str:
    """What is hashed: `1:salt`, or `2,0,1:salt` for a ranking."""
    return f"{','.join(map(str, np.ravel(draw).tolist()))}:{salt}"


def seal(draw: Any, salt: str) -> str:
    """Empty without a salt, as in a game between two machines."""
    return salt and sha256(sealed_text(draw, salt).encode()).hexdigest()[:DIGITS]
