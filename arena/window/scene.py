"""The base class of the window's screens, and their key bindings."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from arena.window.canvas import Canvas


@dataclass(frozen=True)
class Key:
    """A key binding, which the help screen lists.

    Args:
        names: The keys. Each is the character typed, or pygame's name for the key.
        does: What the help screen says that they do.
        action: Called when one of them is pressed.
    """

    names: tuple[str, ...]
    does: str
    action: Callable[[], object]
    shy: bool = False
    """Ignore the key while the person is still pressing it for something else; see
    `RepeatGuard`.
    """


class Host(Protocol):
    """What a scene may ask of the `App` that shows it."""

    def push(self, scene: "Scene") -> None:
        """Show a scene on top of the current one."""

    def pop(self) -> None:
        """Return to the scene below."""

    def swap(self, scene: "Scene") -> None:
        """Replace the current scene."""

    def fade(self) -> None:
        """Dissolve from the last frame into whatever is drawn next."""

    def open_menu(self) -> None:
        """Show the menu."""


class Scene(ABC):
    """One screen of the window. A subclass must draw itself; the other methods are optional."""

    app: Host

    def enter(self) -> None:
        """Start the scene. This is called once, after `app` is set."""

    def resume(self) -> None:
        """Carry on after the scene above this one has been closed."""

    def leave(self) -> None:
        """Stop whatever runs in the background."""

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw one frame."""

    def keys(self) -> list[Key]:
        """Return the key bindings that apply now."""
        return []

    def back(self) -> None:
        """Leave the screen, as Esc does. On the last screen this opens the menu, and
        never quits.
        """
        self.app.pop()

    def scroll(self, steps: int) -> None:
        """Respond to the mouse wheel. Positive steps are downwards."""

    def drop(self, path: Path) -> bool:
        """Offer the scene a file that was dropped on the window. Return True if it
        takes the file.
        """
        return False
