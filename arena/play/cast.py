"""The characters of the story: the strategy that each one plays, and how it appears."""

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
"""How many things a character has to say when it wins a round, and when it loses one."""


@dataclass(frozen=True)
class Character:
    key: str
    """The name of its look, and of its table under `cast` in the words."""
    role: Role
    strategy: Any = None
    """A built-in's name or a class; None for the person."""

    @property
    def name(self) -> str:
        return plain(say(f"cast.{self.key}.name"))

    @property
    def rule(self) -> str:
        return plain(say(f"cast.{self.key}.rule"))

    @property
    def picture(self) -> str:
        return f"{self.key}.calm"

    def remark(self, won: bool, round: int) -> str:
        """What it says about a round that has just been played. The person says nothing."""
        if self.strategy is None:
            return ""
        return plain(say(f"cast.{self.key}.{'won' if won else 'lost'}{(round - 1) % REMARKS + 1}"))

    def actor(self, mood: str = "calm", says: str = "") -> Actor:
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
    """The member of the cast that plays a built-in strategy, whatever its parameters."""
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
