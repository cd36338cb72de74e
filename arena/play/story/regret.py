"""Tells chapter 4, in which the coin misses half of an easy sequence, and regret is introduced."""

from collections.abc import Iterator
from functools import partial

from arena.play.blocks import WEATHER, bars
from arena.play.cast import COIN, DESERT, FOLLOWER, SPY, Character
from arena.play.story.matches import DAYS, Encounter
from arena.play.story.screen import Screen, StillScreen, Wording
from arena.play.story.weather import WeatherGame
from arena.play.views import Bars, Choice, Span, View

PLACES = SPY, DESERT


def regret(seed: int) -> Iterator[Screen]:
    """Yield the chapter's screens."""
    yield DesertGame("regret.desert", COIN, DESERT, DAYS)
    question = StillScreen(villagers)
    yield question
    yield StillScreen(partial(gap, question.answer))
    yield StillScreen(dilemma)


class DesertGame(WeatherGame):
    """The coin's game against weather that never changes."""

    def learner_won(self) -> bool:
        """Return False: to be right half of the time is good against the Spy, but poor here."""
        return False


def villagers() -> View:
    """Introduce the two experts, and ask where the coin could have done better."""
    words = Wording("regret.villagers", days=DAYS)
    return View(
        headline=words["headline"],
        text=words.prose(),
        stage=(tuple(_with_villagers(place, words) for place in PLACES),),
        choices=tuple(
            Choice(f"next:{place.key}", _where(place), place.picture, (key,), primary=True)
            for place, key in zip(PLACES, ("left", "right"), strict=True)
        ),
    )


def _with_villagers(place: Character, words: Wording) -> Bars:
    game = Encounter(COIN.strategy, place.strategy)
    losses = game.play().replays[0].score().comparator_losses
    assert losses is not None
    return bars(
        Wording("regret.villagers", days=DAYS, where=_where(place))["title"],
        DAYS,
        (COIN.name, game.figure("expected_loss"), "learner", COIN.picture),
        *(
            (words[weather], float(missed), "muted", weather)
            for weather, missed in zip(WEATHER.pictures, losses[-1, 0], strict=True)
        ),
    )


def gap(answer: str) -> View:
    """Define regret, after a word on the reader's answer to the last screen."""
    words = Wording("regret.gap")
    sums = (subtraction(_where(place), COIN, place, DAYS / 2) for place in PLACES)
    return View(
        headline=words["headline"],
        text=(*words.prose(f"after_{answer}"), Span("\n"), *words.prose()),
        stage=(tuple(sums),),
        choices=(words.onward(),),
    )


def subtraction(title: str, learner: Character, adversary: Character, most: float) -> Bars:
    """Show how the regret of one game is worked out. A full bar stands for `most`."""
    game = Encounter(learner.strategy, adversary.strategy)
    words = Wording("regret.gap", name=learner.name)
    commoner = WEATHER.pictures[2 * sum(game.labels) > DAYS]
    return bars(
        title,
        most,
        (words["missed"], game.figure("expected_loss"), "learner", learner.picture),
        (words["expert"], game.figure("best_loss"), "muted", commoner),
        (words["regret"], game.regret, "adversary", ""),
    )


def dilemma() -> View:
    """Show that the coin and Follower each have little regret in only one place."""
    words = Wording("regret.dilemma")
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=COIN.actor(says=words["coin"]),
        right=FOLLOWER.actor(says=words["follower"]),
        stage=tuple((regrets(learner.strategy, learner.name),) for learner in (COIN, FOLLOWER)),
        choices=(words.onward(),),
    )


def regrets(strategy: object, name: str) -> Bars:
    """Show a learner's regret against the Spy and in the Desert."""
    return bars(
        Wording("regret", name=name, days=DAYS)["of"],
        DAYS / 2,
        *(
            (_where(place), Encounter(strategy, place.strategy).regret, "adversary", place.picture)
            for place in PLACES
        ),
    )


def _where(place: Character) -> str:
    return Wording("regret.where")[place.key]
