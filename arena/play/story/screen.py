"""What the story's screens share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from arena.play.story.matches import Encounter
from arena.play.views import Choice, Prose, View
from arena.play.words import figure, has, plain, prose, say


class Wording:
    """The lines under one table of the story, with the figures that they may quote."""

    def __init__(self, key: str, **values: object) -> None:
        self.key = f"story.{key}"
        self.values = {k: figure(v) if isinstance(v, float | int) else v for k, v in values.items()}

    def __getitem__(self, name: str) -> str:
        return plain(say(f"{self.key}.{name}", **self.values))

    def prose(self, name: str = "text") -> Prose:
        return prose(say(f"{self.key}.{name}", **self.values))

    def onward(self, enabled: bool = True) -> Choice:
        label = self["onward"] if has(f"{self.key}.onward") else say("story.onward")
        return Choice("next", label, keys=("return",), primary=True, enabled=enabled)


class Screen(ABC):
    """The story moves on at the action `next`, or at `next:ANSWER`, and gives it all the others."""

    answer = ""
    fills_in = False
    """Whether it can be shown before all that it `needs` has been played."""

    def needs(self) -> Sequence[Encounter]:
        """The slow games behind its figures. The story plays one at each tick, never at a press."""
        return ()

    @abstractmethod
    def view(self) -> View: ...

    def act(self, action: str, value: str) -> str:
        """Carry out `action:value`, and name the sound that it makes, if any."""
        return ""


class StillScreen(Screen):
    """A screen that only waits for the reader to go on."""

    def __init__(self, describe: Callable[[], View], *needed: Encounter) -> None:
        self.describe, self.needed = describe, needed

    def needs(self) -> Sequence[Encounter]:
        return self.needed

    def view(self) -> View:
        return self.describe()
