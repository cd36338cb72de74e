"""Defines the base class of the story's screens, and how they look up their lines."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from arena.play.story.matches import Encounter
from arena.play.views import Choice, Prose, View
from arena.play.words import figure, has, plain, prose, say


class Wording:
    """The lines under one table of the story, filled in with figures. Index it for plain text.

    >>> Wording("rain.game.over", missed=5, days=5)["headline"]
    'Wrong 5 times in 5'
    """

    def __init__(self, key: str, **values: object) -> None:
        self.key = f"story.{key}"
        self.values = {k: figure(v) if isinstance(v, float | int) else v for k, v in values.items()}

    def __getitem__(self, name: str) -> str:
        return plain(say(f"{self.key}.{name}", **self.values))

    def prose(self, name: str = "text") -> Prose:
        """Return a line with its emphasis and its terms."""
        return prose(say(f"{self.key}.{name}", **self.values))

    def onward(self, enabled: bool = True) -> Choice:
        """Return the button that leads to the next screen, with this table's label if
        it has one.
        """
        label = self["onward"] if has(f"{self.key}.onward") else say("story.onward")
        return Choice("next", label, keys=("return",), primary=True, enabled=enabled)


class Screen(ABC):
    """One screen of the story.

    The story moves on at the action `next` or `next:ANSWER`, and passes every other action to
    `act`.
    """

    answer = ""
    """The ANSWER with which the reader left the screen, for the chapter to read."""
    fills_in = False
    """If True, the screen is shown even before the games that it `needs` have been played."""

    def needs(self) -> Sequence[Encounter]:
        """Return the slow games behind the screen's figures. The story plays one at each tick."""
        return ()

    @abstractmethod
    def view(self) -> View:
        """Return what the screen shows now."""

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
