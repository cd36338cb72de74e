"""Tells chapters 1 and 2, in which the reader loses to the Spy, and so does every rule."""

from collections.abc import Iterator

from msgspec.structs import replace

from arena.play.blocks import WEATHER
from arena.play.cast import DETECTIVE, FOLLOWER, FORECASTER, SKY, SPY
from arena.play.story.screen import Screen, StillScreen, Wording
from arena.play.story.weather import WeatherGame
from arena.play.views import Buttons, Card, Cards, Choice, Note, NoteRow, View

APPLICANTS = FOLLOWER, DETECTIVE
TRIAL_DAYS = 10


def rain_or_shine(seed: int) -> Iterator[Screen]:
    """Yield the screens of chapter 1."""
    welcome = StillScreen(opening)
    yield welcome
    game = WeatherGame("rain.game", FORECASTER, SKY, 5, "draw", seed)
    if welcome.answer:  # To press one of the two cards is to make the first forecast.
        game.act("play", welcome.answer)
    yield game
    yield StillScreen(unmasked)


def opening() -> View:
    """Offer the reader the job of forecaster."""
    words = Wording("rain.opening")
    cards = tuple(
        Card(WEATHER.name(label), "ink", picture, action=f"next:{label}")
        for label, picture in enumerate(WEATHER.pictures)
    )
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=FORECASTER.actor(),
        right=SKY.actor(says=words["sky"]),
        stage=((Cards(cards),),),
        choices=(words.onward(),),
    )


def unmasked() -> View:
    """Reveal that the sky is a spy, and offer the two ways out."""
    words = Wording("rain.spy")
    ways = (
        Note(words["rule"], words.prose("rule_text"), FOLLOWER.picture),
        Note(words["coin"], words.prose("coin_text"), "coin.calm"),
    )
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=FORECASTER.actor("upset"),
        right=SPY.actor("glad", words["spy"]),
        stage=((NoteRow(ways),),),
        choices=(
            Choice("next", words["rule"], keys=("return", "left"), primary=True),
            Choice("first:coin", words["coin"], keys=("right",), primary=True),
        ),
    )


def a_cleverer_rule(seed: int) -> Iterator[Screen]:
    """Yield the screens of chapter 2."""
    yield Auditions()
    yield StillScreen(impossibility)


class Auditions(Screen):
    """Lets the reader hire a rule and watch it lose.

    The Spy is shown only the odds here, which give a rule's forecast away.
    """

    def __init__(self) -> None:
        self.game: WeatherGame | None = None
        self.tried: set[str] = set()

    def act(self, action: str, value: str) -> str:
        if action == "hire":
            self.game = WeatherGame("rule.game", APPLICANTS[int(value)], SPY, TRIAL_DAYS)
            return "click"
        assert self.game
        sound = self.game.act(action, value)
        if self.game.finished:
            self.tried.add(self.game.learner.key)
        return sound

    def view(self) -> View:
        offers = []
        for number, applicant in enumerate(APPLICANTS):
            label = Wording("rule.hire", name=applicant.name)["button"]
            key, tried = ("left", "right")[number], applicant.key in self.tried
            offer = Choice(f"hire:{number}", label, applicant.picture, (key,))
            offers.append(replace(offer, primary=not tried, done=tried))
        hire = Buttons(tuple(offers))
        if self.game:
            view = self.game.view()
            return replace(view, stage=(*view.stage, (hire,)))
        words = Wording("rule.hire")
        rules = (Note(a.name, Wording("rule.hire").prose(a.key), a.picture) for a in APPLICANTS)
        return View(
            headline=words["headline"],
            text=words.prose(),
            left=FORECASTER.actor(),
            right=SPY.actor(says=words["spy"]),
            stage=((NoteRow(tuple(rules)),), (hire,)),
        )


def impossibility() -> View:
    """Explain Cover's impossibility."""
    words = Wording("rule.cover")
    steps = (
        Card(words["rule"], "learner", "book"),
        Card(words["forecast"], "learner", "shine"),
        Card(words["weather"], "adversary", "rain"),
    )
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=DETECTIVE.actor("out"),
        right=SPY.actor("glad", words["spy"]),
        stage=((Cards(steps),),),
        choices=(words.onward(),),
    )
