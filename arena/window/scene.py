"""What the app asks of a screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from arena.window.canvas import Canvas


@dataclass(frozen=True)
class Key:
    """A binding, which `?` lists. A name is the character typed, or pygame's name for the key."""

    names: tuple[str, ...]
    does: str
    action: Callable[[], object]
    shy: bool = False
    """It is ignored while the person is still pressing the same key for something else."""


class Host(Protocol):
    """The stack of scenes, as a scene sees it."""

    def push(self, scene: "Scene") -> None: ...
    def pop(self) -> None: ...
    def swap(self, scene: "Scene") -> None: ...
    def fade(self) -> None: ...
    def open_menu(self) -> None: ...


class Scene(ABC):
    app: Host

    def enter(self) -> None:
        """Called once, when `app` is set."""

    def resume(self) -> None:
        """The scene above it has gone."""

    def leave(self) -> None:
        """Stop whatever runs in the background."""

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def keys(self) -> list[Key]:
        return []

    def back(self) -> None:
        """Esc leaves the screen. On the last screen it opens the menu, and never quits."""
        self.app.pop()

    def scroll(self, steps: int) -> None:
        """The wheel; positive is down."""

    def drop(self, path: Path) -> bool:
        """Whether the scene took a file that was dropped on the window."""
        return False
