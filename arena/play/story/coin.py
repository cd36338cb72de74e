"""Tells chapter 3: a visible coin is no help, a hidden one halves the mistakes, and
that is best.
"""

from collections.abc import Iterator
from functools import cache

from arena.play.blocks import WEATHER, bars
from arena.play.cast import COIN, FORECASTER, SPY
from arena.play.players import BentCoin
from arena.play.story.matches import Encounter
from arena.play.story.screen import Screen, StillScreen, Wording
from arena.play.story.weather import WeatherGame
from arena.play.views import Choice, Slider, View
from arena.play.words import say
from arena.players.classes import ClassSpec

SEEN, HIDDEN = (Encounter(COIN.strategy, SPY.strategy, 1_000, sees) for sees in ("draw", "odds"))
BENDS, FAIR = 10, 5
BENT_DAYS = 100


def the_coin(seed: int) -> Iterator[Screen]:
    """Yield the chapter's screens."""
    yield Tosses("coin.table", FORECASTER, SPY, 3, "draw", seed)
    yield Tosses("coin.cup", FORECASTER, SPY, 6, "odds", seed)
    yield StillScreen(long_run, SEEN, HIDDEN)
    yield Bending()


class Tosses(WeatherGame):
    """A game in which the reader's only move is to toss a fair coin."""

    def moves(self) -> tuple[Choice, ...]:
        return (Choice("play:0.5", say("story.coin.toss"), COIN.picture, ("t", "left", "right")),)

    def stand_in_move(self) -> float:
        return 0.5

    def outcome(self) -> str:
        unlucky = self.sees != "draw" and self.standing.loss == self.rounds
        return "unlucky" if unlucky else "over"


def long_run() -> View:
    """Compare a visible coin with a hidden one over a long game."""
    words = Wording("coin.long", days=SEEN.rounds)
    misses = bars(
        words["title"],
        SEEN.rounds,
        (words["seen"], SEEN.figure("mistakes"), "adversary", "eye"),
        (words["hidden"], HIDDEN.figure("mistakes"), "learner", "cup"),
    )
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=COIN.actor("glad", words["coin"]),
        right=SPY.actor("upset", words["spy"]),
        stage=((misses,),),
        choices=(words.onward(),),
    )


class Bending(Screen):
    """Lets the reader bend the coin, until they find that the fair one is best."""

    def __init__(self) -> None:
        self.step = 8
        self.found = False

    def act(self, action: str, value: str) -> str:
        self.step = int(value)
        self.found |= self.step == FAIR
        return "right" if self.step == FAIR else ""

    def view(self) -> View:
        words = Wording("coin.bent", days=BENT_DAYS)
        stage = Wording("coin.fair") if self.found else words
        missed = _bent(self.step).figure("expected_loss")
        remark = "even"
        if self.step != FAIR:
            remark = "rainy" if self.step > FAIR else "sunny"
        return View(
            headline=stage["headline"],
            text=stage.prose(),
            left=COIN.actor("glad" if self.step == FAIR else "upset"),
            right=SPY.actor("upset" if self.step == FAIR else "glad", words[remark]),
            stage=(
                (WEATHER.dial(self.step / BENDS),),
                (Slider("bend", "", self.step, BENDS, (words["shine"], words["rain"])),),
            ),
            below=(bars(words["title"], BENT_DAYS, (COIN.name, missed, "learner", "")),),
            choices=(stage.onward(self.found),),
        )


@cache
def _bent(step: int) -> Encounter:
    coin = ClassSpec("bent-coin", "learner", (BentCoin,), {"chance": step / BENDS})
    return Encounter(coin, SPY.strategy, BENT_DAYS)
