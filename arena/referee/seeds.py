"""Where every random number comes from."""

from hashlib import sha256


def derive(seed: int, *labels: object) -> int:
    """A 128-bit seed for one purpose, such as (role, player's name, batch).

    A hash, not `SeedSequence.spawn`: its children reveal their parent, and they shift when an
    entrant is added.
    """
    text = "\0".join(map(str, (seed, *labels)))
    return int.from_bytes(sha256(text.encode(errors="replace")).digest()[:16])
