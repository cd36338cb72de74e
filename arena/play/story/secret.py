"""Tells chapter 7: even Hedge needs its cup, and a person's head is no substitute for a coin."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from arena.play.blocks import WEATHER
from arena.play.cast import HEDGE, IMP, MIND_READER, SPY
from arena.play.story.matches import Encounter
from arena.play.story.screen import Screen, StillScreen, Wording
from arena.play.story.weather import PACE, WeatherGame
from arena.play.views import Actor, Card, Cards, Chart, Plotline, Tone, View
from arena.play.words import figure, say
from arena.rules.values import Sees

LENGTHS = 20, 50, 100, 200, 350, 550, 750, 1_000
"""Hedge tunes its rate to the length of a game, so each point of the race is a game of its own."""
RUNNERS: dict[Sees, Tone] = {"draw": "adversary", "odds": "learner"}
READING_DAYS = 16


def keep_it_secret(seed: int) -> Iterator[Screen]:
    """Yield the chapter's screens."""
    yield StillScreen(doubt)
    yield Race()
    yield MindReading("secret.mind", MIND_READER, IMP, READING_DAYS, "nothing", seed)


def doubt() -> View:
    """Ask whether Hedge still needs its cup."""
    words = Wording("secret.doubt")
    cards = Card(words["hidden"], "learner", "cup"), Card(words["seen"], "adversary", "eye")
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=HEDGE.actor(says=words["hedge"]),
        right=SPY.actor("glad", words["spy"]),
        stage=((Cards(cards),),),
        choices=(words.onward(),),
    )


class Race(Screen):
    """Charts Hedge's regret with its toss hidden and seen, in longer and longer games."""

    fills_in = True

    def __init__(self) -> None:
        self.reached = 1

    def needs(self) -> Sequence[Encounter]:
        return [_game(days, sees) for days in LENGTHS[: self.reached] for sees in RUNNERS]

    def act(self, action: str, value: str) -> str:
        self.reached += 1
        return "done" if self.reached == len(LENGTHS) else ""

    def view(self) -> View:
        lengths = [n for n in LENGTHS[: self.reached] if all(_game(n, s).known for s in RUNNERS)]
        regrets = {sees: (0.0, *(_game(n, sees).regret for n in lengths)) for sees in RUNNERS}
        finished = len(lengths) == len(LENGTHS)
        ends = {sees: round(values[-1]) for sees, values in regrets.items()}
        words = Wording("secret.race", days=LENGTHS[-1], **ends)
        stage = Wording("secret.moral", days=LENGTHS[-1], **ends) if finished else words
        lines = tuple(
            Plotline(words[sees], (0, *lengths), regrets[sees], tone)
            for sees, tone in RUNNERS.items()
        )
        chart = Chart(words["title"], lines, LENGTHS[-1], LENGTHS[-1] * 0.55, 0, words["axis"])
        return View(
            headline=stage["headline"],
            text=stage.prose(),
            left=HEDGE.actor("upset", stage["hedge"]) if finished else HEDGE.actor(),
            stage=((chart,),),
            choices=(stage.onward(finished),),
            tick=PACE if self.reached < len(LENGTHS) else None,
        )


def _game(days: int, sees: Sees) -> Encounter:
    return Encounter(HEDGE.strategy, SPY.strategy, days, sees)


class MindReading(WeatherGame):
    """The game in which the reader tries to be random, and the Mind Reader tries to guess them."""

    def hidden(self) -> Card:
        assert self.duel.state.pending
        return WEATHER.face_down(self.duel.state.pending.seal)

    def figures(self) -> dict[str, float]:
        return {"half": self.rounds / 2}

    def outcome(self) -> str:
        if self.automatic:
            return "helped"
        return "read" if self.learner_won() else "escaped"

    def learner_won(self) -> bool:
        return 2 * self.standing.loss < self.rounds

    def actors(self) -> tuple[Actor, Actor]:
        left, right = super().actors()
        fooled = self.standing.loss
        guessed = figure(self.duel.state.played - fooled)
        return (
            replace(left, score=guessed, score_name=say("story.secret.mind.guessed")),
            replace(right, score=figure(fooled), score_name=say("story.secret.mind.fooled")),
        )
