"""Tells chapter 5, in which the reader tunes a coin that leans to the leader, and so
finds Hedge.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from arena.play.blocks import WEATHER, bars
from arena.play.cast import COIN, DESERT, EXPLOITER, FOLLOWER, HEDGE, SPY
from arena.play.story.matches import DAYS, Encounter, against
from arena.play.story.regret import PLACES, regrets
from arena.play.story.screen import Screen, StillScreen, Wording
from arena.play.views import Cell, Chart, Grid, Plotline, Slider, View
from arena.play.words import figure

LEANS = (COIN.strategy, *(f"hedge:eta={eta}" for eta in (0.1, 0.2, 0.3, 0.5, 0.8, 1.2, 2, 8)))
"""The slider's steps. Hedge with a rate of 0 would be the coin."""
TOO_LITTLE, TOO_MUCH = range(3), range(6, len(LEANS))
GOAL = 2
RAINY_DAYS = 3

WORST = {c: Encounter(c.strategy, EXPLOITER.strategy) for c in (COIN, FOLLOWER, HEDGE)}


def lean(seed: int) -> Iterator[Screen]:
    """Yield the chapter's screens."""
    tuning = Tuning()
    yield tuning
    yield Attack(tuning.step)
    yield StillScreen(named, *WORST.values())


def _slider(step: int) -> Slider:
    words = Wording("lean.slider", step=step)
    return Slider("lean", words["label"], step, len(LEANS) - 1, (words["least"], words["most"]))


class Tuning(Screen):
    """Lets the reader look for a lean that has little regret against both the Spy and
    the Desert.
    """

    def __init__(self) -> None:
        self.step = 0

    @property
    def regrets(self) -> list[float]:
        """The regret of the chosen lean against the Spy and in the Desert."""
        return [Encounter(LEANS[self.step], place.strategy).regret for place in PLACES]

    def act(self, action: str, value: str) -> str:
        self.step = int(value)
        return "right" if max(self.regrets) < GOAL else ""

    def view(self) -> View:
        spy, desert = self.regrets
        tuned = max(spy, desert) < GOAL
        words = Wording("lean.tuned" if tuned else "lean.tuning", goal=GOAL)
        example = Wording("lean.example", days=RAINY_DAYS)
        pending = against(LEANS[self.step], [1] * RAINY_DAYS).state.pending
        assert pending
        dial = WEATHER.dial(pending.shown)
        remark = "good"
        if not tuned:
            remark = "slow" if desert > spy else "jumpy"
        return View(
            headline=words["headline"],
            text=words.prose(),
            left=replace(
                COIN.actor("glad" if tuned else "calm", example[remark]), rule=example["rule"]
            ),
            right=(DESERT if remark == "slow" else SPY).actor("upset" if tuned else "glad"),
            stage=(
                (replace(dial, label=f"{example['after']}{dial.label}"),),
                (_slider(self.step),),
            ),
            below=(regrets(LEANS[self.step], COIN.name),),
            choices=(words.onward(tuned),),
        )


class Attack(Screen):
    """Sets the Exploiter on each lean. Once both extremes are tried, the whole curve is drawn."""

    fills_in = True

    def __init__(self, step: int) -> None:
        self.step = step
        self.tried = [step]
        self.games = [Encounter(strategy, EXPLOITER.strategy) for strategy in LEANS]

    @property
    def task(self) -> str:
        """What the reader is asked to try next: "less" lean, "more", or nothing once "done"."""
        if not any(step in TOO_LITTLE for step in self.tried):
            return "less"
        return "done" if any(step in TOO_MUCH for step in self.tried) else "more"

    def needs(self) -> Sequence[Encounter]:
        return [self.games[self.step], *(self.games[step] for step in self._charted())]

    def act(self, action: str, value: str) -> str:
        self.step = int(value)
        self.tried.append(self.step)
        return ""

    def view(self) -> View:
        words, task = Wording("lean.attack", days=DAYS), Wording(f"lean.{self.task}")
        # While a search is awaited, the weather of the one before stays on the screen.
        shown = next((step for step in reversed(self.tried) if self.games[step].known), None)
        if shown is None:
            return View()
        game = self.games[shown]
        remark = "sound"
        if shown in TOO_LITTLE:
            remark = "timid"
        elif shown in TOO_MUCH:
            remark = "jumpy"
        steps = [step for step in self._charted() if self.games[step].known]
        ys = tuple(self.games[step].regret for step in steps)
        lines = (
            Plotline("", tuple(steps), ys, "par", dashed=len(steps) < len(LEANS)),
            Plotline(figure(game.regret), (shown, shown), (0.0, game.regret), "adversary"),
        )
        chart = Chart(words["title"], lines, len(LEANS) - 1, DAYS / 2 * 1.1, 0, words["axis"])
        weather = WEATHER.sequence(words["weather"], game.labels, "par")
        if 0 < shown < len(LEANS) - 1:  # To find this weather is the next chapter's game.
            secret = Cell(picture="lock", hint=words["secret"])
            weather = replace(weather, cells=(secret,) * DAYS)
        return View(
            headline=task["headline"],
            text=task.prose(),
            right=EXPLOITER.actor("calm" if remark == "sound" else "glad", words[remark]),
            stage=((chart,), (_slider(self.step),)),
            below=(Grid((weather,)),),
            choices=(task.onward(self.task == "done"),),
        )

    def _charted(self) -> Sequence[int]:
        return range(len(LEANS)) if self.task == "done" else sorted(set(self.tried))


def named() -> View:
    """Name the leaning coin as Hedge, and show its bound."""
    bound = WORST[HEDGE].figure("bound")
    words = Wording("lean.hedge", days=DAYS, bound=bound)
    worst = bars(
        words["title"],
        DAYS / 2,
        *((who.name, game.regret, "learner", who.picture) for who, game in WORST.items()),
        (words["bound"], bound, "bound", ""),
    )
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=HEDGE.actor("glad", words["hedge"]),
        right=EXPLOITER.actor(),
        stage=((worst,),),
        choices=(words.onward(),),
    )
