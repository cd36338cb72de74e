"""Derives the seed of every generator of random numbers from the user's one seed."""

from hashlib import sha256


def derive(seed: int, *labels: object) -> int:
    """Return a 128-bit seed for the purpose that `labels` name, such as a role, a name and a batch.

    This is a hash and not `SeedSequence.spawn`, whose children reveal their parent, and change when
    a player is added.

    >>> derive(0, "learner", "hedge") == derive(0, "learner", "halving")
    False
    """
    text = "\0".join(map(str, (seed, *labels)))
    return int.from_bytes(sha256(text.encode(errors="replace")).digest()[:16])
