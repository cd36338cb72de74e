"""What a plugin file may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """Built-ins and classes are trusted, so these limits do not apply to them."""

    seconds: float = 60.0
    """How much time of its own the plugin may take in one match."""
    megabytes: int = 1024
    in_process: bool = False
