"""The limits on what a plugin file may use."""

from dataclasses import dataclass, field
from typing import Literal

Sandbox = Literal["auto", "native", "wasm"]
MOST_THREADS = 32
"""How many threads a plugin may have at once."""


@dataclass(frozen=True)
class Limits:
    """The time, the memory and the sandbox of a plugin file.

    Built-ins and classes that are passed from Python are trusted, so these limits do not apply to
    them.
    """

    seconds: float = 60.0
    """How much CPU time the plugin may take in one match."""
    megabytes: int = 1024
    in_process: bool = False
    sandbox: Sandbox = "auto"
    """With `auto`, WebAssembly is used where it is installed and a native guard is missing."""
    from_class: bool = field(default=False, repr=False)
    """True if the plugin is a student's, and so runs with every guard or not at all."""
    trust_class: bool = field(default=False, repr=False)
    """True if students' code may run without every guard. Stored matches do not depend on it."""

    @property
    def idle_seconds(self) -> float:
        """How long the plugin may keep a match waiting while it uses no CPU, as by sleeping."""
        return 5 * self.seconds + 2
