"""What a plugin file may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """Built-ins and classes are trusted, so these limits do not apply to them."""

    seconds: float = 60.0
    """How much CPU time the plugin may take in one match."""
    megabytes: int = 1024
    in_process: bool = False

    @property
    def idle_seconds(self) -> float:
        """How long the plugin may keep a match waiting while it uses no CPU, as by sleeping."""
        return 5 * self.seconds + 2
