"""Lists the characters of the story, with the strategy that each one plays and its look."""

from dataclasses import dataclass
from functools import cache
from itertools import cycle
from typing import Any

from arena.play.art.crowd import CROWD
from arena.play.art.rivals import RIVALS
from arena.play.ladders import LADDERS
from arena.play.players import Detective, Spy
from arena.play.views import Actor
from arena.play.words import plain, say
from arena.rules.errors import Role

REMARKS = 3
"""A character has this many remarks for a round that it wins, and as many for one that it loses."""


@dataclass(frozen=True)
class Character:
    """A player in the story, with a look, a name, a rule and a few remarks."""

    key: str
    """The name of its look, and of its table under `cast` in the words."""
    role: Role
    strategy: Any = None
    """The strategy that it plays, as a built-in's name or a class. The person has None."""

    @property
    def name(self) -> str:
        """The character's name, in the current language."""
        return plain(say(f"cast.{self.key}.name"))

    @property
    def rule(self) -> str:
        """A sentence on how the character plays."""
        return plain(say(f"cast.{self.key}.rule"))

    @property
    def picture(self) -> str:
        """The name of the character's picture in its calm mood."""
        return f"{self.key}.calm"

    def remark(self, won: bool, round: int) -> str:
        """Return what the character says after winning or losing a round. The person
        says nothing.
        """
        if self.strategy is None:
            return ""
        return plain(say(f"cast.{self.key}.{'won' if won else 'lost'}{(round - 1) % REMARKS + 1}"))

    def actor(self, mood: str = "calm", says: str = "") -> Actor:
        """Return the character as a view shows it, in a mood and with a speech bubble if it `says`
        anything.
        """
        return Actor(self.name, f"{self.key}.{mood}", self.role, self.rule, plain(says))


FORECASTER = Character("forecaster", "learner")
FOLLOWER = Character("follower", "learner", "follow-the-leader")
DETECTIVE = Character("detective", "learner", Detective)
COIN = Character("coin", "learner", "coin")
HEDGE = Character("hedge", "learner", "hedge")
MINIMAX = Character("minimax", "learner", "minimax")
MIND_READER = Character("mind_reader", "learner", "mind-reader")
HALVING = Character("halving", "learner", "halving")

IMP = Character("adversary", "adversary")
SKY = Character("sky", "adversary", Spy)
SPY = Character("spy", "adversary", Spy)
DESERT = Character("desert", "adversary", "bernoulli:p=0")
EXPLOITER = Character("exploiter", "adversary", "exploiter:effort=quick")

LEARNERS = FOLLOWER, DETECTIVE, COIN, HEDGE, MINIMAX, MIND_READER, HALVING
ADVERSARIES = SPY, DESERT, EXPLOITER


def character_of(name: str) -> Character | None:
    """Return the character that plays a built-in strategy, whatever its parameters, or None."""
    known = {character.strategy: character for character in (*LEARNERS, *ADVERSARIES)}
    known |= {"contrarian": SPY, "exploiter": EXPLOITER}
    return known.get(name) or known.get(name.partition(":")[0])


def look_of(name: str, role: Role) -> str:
    """Name the look of a strategy. One that is not built in gets its side's plain look."""
    character, strategy = character_of(name), name.partition(":")[0]
    if character and character.role == role:
        return character.key
    if role == "learner" and strategy in RIVALS:
        return strategy
    return _crowd_looks(role).get(strategy, role)


@cache
def _crowd_looks(role: Role) -> dict[str, str]:
    """Deal the crowd's looks in turn to the built-in strategies that have none of their own."""
    names = dict.fromkeys(name for ladder in LADDERS.values() for name in ladder[role])
    faceless = (name for name in names if name not in RIVALS and not character_of(name))
    return dict(zip(faceless, cycle(CROWD[role]), strict=False))
