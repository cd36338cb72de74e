"""What the chapters share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from arena.play.words import figure, say
from arena.tournament.settings import Settings
from arena.window.scene import Scene
from arena.window.scenes.duel import DuelScene
from arena.window.scenes.setup import Setup
from arena.window.widgets.controls import Action
from arena.window.widgets.notice import Notice, Offer, ScoreBar


@dataclass
class Chapter(ABC):
    key: ClassVar[str]
    """Its table in the story's file."""

    show: Callable[[Scene], None]
    finish: Action

    @abstractmethod
    def begin(self) -> None: ...

    @classmethod
    def say(cls, name: str, /, **values: object) -> str:
        figures = {k: figure(v) if isinstance(v, float | int) else v for k, v in values.items()}
        return say(f"{cls.key}.{name}", **figures)

    def duel(self, learner: Any, settings: Settings, caption: str = "") -> DuelScene:
        setup = Setup(learner, settings)
        duel = DuelScene(setup.session(setup.plan()), self.say("title"))
        duel.caption = lambda moment: caption
        self.show(duel)
        return duel

    def notice(self, name: str, *choices: Offer, winner: float, **values: object) -> Notice:
        """A value that is a `ScoreBar` is drawn, and its figure may be quoted too."""
        bars = tuple(value for value in values.values() if isinstance(value, ScoreBar))
        values = {k: v.value if isinstance(v, ScoreBar) else v for k, v in values.items()}
        headline, text = (self.say(f"{name}.{part}", **values) for part in ("headline", "text"))
        return Notice(headline, text, choices, bars=bars, winner=winner)


def again(action: Action, *more_keys: str) -> Offer:
    return Offer("again", say("buttons.again"), action, ("r", *more_keys))


def onward(action: Action, label: str = "") -> Offer:
    return Offer("next", label or say("buttons.next"), action, ("return",))
