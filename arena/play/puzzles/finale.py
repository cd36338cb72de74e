"""The finale swaps seats: the player tunes a learner against their own saved attacks."""

from dataclasses import replace
from functools import partial

import numpy as np

from arena.data.options import ReadOptions
from arena.play.blocks import WEATHER, bars
from arena.play.cast import FORECASTER, IMP
from arena.play.progress import Solved
from arena.play.puzzles.campaign import FINALE, TRAILS, Saved, level_named
from arena.play.puzzles.level import Tape
from arena.play.puzzles.level_blocks import meter_block
from arena.play.puzzles.playback import Playback
from arena.play.puzzles.screen import PuzzleScreen
from arena.play.puzzles.solver import Marks, Solution
from arena.play.puzzles.wording import line, number, paragraph, title_by_name
from arena.play.views import Block, Choice, Grid, Prose, Slider, Span, View
from arena.players.resolve import resolve
from arena.rules.arrays import Floats, Ints
from arena.rules.players import LaneLearner

DIALS = {
    "lean": (0.0, 0.2, 0.4, 0.6, 0.9, 1.4, 2.0, 3.0),
    "trend": (-1.5, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5),
}
"""The values that each parameter of the player's learner can be set to."""
START = 0, 6
"""The dials start far from any star."""
FEWEST_ATTACKS = 3
ROUNDS = 12


Setting = tuple[int, ...]
"""A setting is the step at which each dial stands."""


class Tuned(LaneLearner):
    """Hedge on the two constants, which counts yesterday's weather `trend` more times."""

    def __init__(self, lean: float = 0.0, trend: float = 0.0) -> None:
        self.lean, self.trend = lean, trend

    def start(self) -> None:
        self.lead, self.yesterday = self.zeros(), self.zeros()

    def predict(self, x: Ints) -> Floats:
        evidence = self.lead + self.trend * self.yesterday
        return np.asarray(1 / (1 + np.exp(-self.lean * evidence)))

    def update(self, x: Ints, y: Ints) -> None:
        self.yesterday = 2.0 * y - 1
        self.lead += self.yesterday


def attacks_of(saved: Saved) -> dict[str, Tape]:
    """Gather the player's best weather. If there is too little, the solver's fills the gaps."""
    levels = [level for level in map(level_named, TRAILS["village"]) if level.dare is None]
    own = {}
    for level in levels:
        if level.name in saved and (tape := level.deck.read(saved[level.name].tape)):
            own[level.name] = level.mend(tape)
    if len(own) >= FEWEST_ATTACKS:
        return own
    return {level.name: own.get(level.name) or Solution(Playback(level)).tape for level in levels}


def values_of(setting: Setting) -> dict[str, float]:
    """Give the parameters that a setting stands for."""
    return {name: DIALS[name][step] for name, step in zip(DIALS, setting, strict=True)}


def _written(setting: Setting) -> str:
    return ",".join(f"{name}={value:g}" for name, value in values_of(setting).items())


def _learner(setting: Setting) -> partial[Tuned]:
    return partial(Tuned, **values_of(setting))


def _against(*learners: object) -> Playback:
    """Seat these learners at a game of weather that is long enough for every attack."""
    level = level_named("hedgehog")
    specs = tuple(resolve(learner, "learner", level.limits)[0] for learner in learners)
    specs = tuple(spec.for_game(level.rules.game, ReadOptions()) for spec in specs)
    return Playback(replace(level, learners=specs, rules=replace(level.rules, rounds=ROUNDS)))


class FinaleScreen(PuzzleScreen):
    """The score is the learner's regret under the attack that hurts it most, and less is better.

    Every setting is played against every attack, so these marks are exact too. The ghost is the
    better end of the first dial, with no trend.
    """

    name = key = FINALE

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self.attacks = attacks_of(saved)
        self.borrowed = any(name not in saved for name in self.attacks)
        shape = tuple(map(len, DIALS.values()))
        playback = _against(*map(_learner, np.ndindex(shape)))
        traces = playback.traces(list(self.attacks.values()))
        regrets = [trace.losses[:, -1] - trace.best_losses[-1] for trace in traces]
        self.regrets = np.stack(regrets, axis=-1).reshape(*shape, -1)
        self.worst = self.regrets.max(axis=-1)
        self.ghost = float(self.worst[[0, -1], DIALS["trend"].index(0)].min())
        self.marks = Marks.set(-self.worst.ravel(), -self.ghost, [], sign=-1)
        self.optimum = tuple(map(int, np.unravel_index(self.worst.argmin(), shape)))
        self.setting: Setting = START

    @property
    def title(self) -> str:
        return title_by_name(FINALE)

    @property
    def score(self) -> float:
        """The regret under the attack that hurts the present setting most."""
        return float(self.worst[self.setting])

    def solved(self) -> Solved:
        return Solved(self.marks.earned(self.score), -self.score, _written(self.setting))

    def summary(self) -> str:
        return f"{line('finale.score')} {number(self.score, self.marks.places)}"

    def edit(self, verb: str, value: str, best: Solved | None) -> None:
        if verb in DIALS:
            steps = dict(zip(DIALS, self.setting, strict=True)) | {verb: int(value)}
            self.setting = tuple(steps.values())
        elif best:
            settings = np.ndindex(self.worst.shape)
            self.setting = next((s for s in settings if _written(s) == best.tape), self.setting)

    def board(self, best: Solved | None) -> View:
        stars, regrets = self.solved().stars, self.regrets[self.setting].tolist()
        hardest = list(self.attacks)[int(np.argmax(regrets))]
        attacks = bars(
            line("finale.attacks"),
            float(self.regrets.max()),
            *(
                (
                    title_by_name(name),
                    round(regret, 2),
                    "adversary" if name == hardest else "muted",
                    "",
                )
                for name, regret in zip(self.attacks, regrets, strict=True)
            ),
        )
        ghost = [(self.ghost, "ghost", "mark.ghost")]
        meter = meter_block(line("finale.score"), self.score, self.marks, stars, ghost)
        weather = WEATHER.sequence(title_by_name(hardest), self.attacks[hardest], "adversary")
        you = FORECASTER.actor("glad" if stars else "upset")
        return View(
            headline=line("finale.goal"),
            text=self._text(stars),
            left=you,
            stage=((attacks,), tuple(map(self._slider, DIALS, self.setting))),
            below=(meter, Grid((weather,))),
            choices=(
                *([Choice("best", line("my_best"), keys=("y",))] if best else []),
                *self.common_choices(),
            ),
            account=self.summary(),
        )

    def _slider(self, dial: str, step: int) -> Slider:
        label = line(f"finale.{dial}.label", value=f"{DIALS[dial][step]:g}".replace("-", "−"))
        ends = line(f"finale.{dial}.low"), line(f"finale.{dial}.high")
        return Slider(dial, label, step, len(DIALS[dial]) - 1, ends)

    def _text(self, stars: int) -> Prose:
        if stars == 3:
            return paragraph("finale.perfect")
        if not self.hints:
            return paragraph("finale.borrowed" if self.borrowed else f"levels.{FINALE}.brief")
        key = f"levels.{FINALE}.{'question' if self.hints == 1 else 'principle'}"
        if self.hints == 2:
            dial = 0 if self.setting[0] != self.optimum[0] else 1
            way = "more" if self.setting[dial] < self.optimum[dial] else "less"
            key = f"finale.{list(DIALS)[dial]}.{way}"
        return Span(line("hint.prefix"), bold=True), *paragraph(key)

    def theorem(self) -> tuple[Prose, Block | None]:
        """Set the player's attacks beside the worst weather of all, and the value of the game."""
        worst = Solution(_against(_learner(self.setting))).best
        value = Solution(_against("minimax")).best
        figures = bars(
            line("finale.compared", rounds=ROUNDS),
            max(worst, self.score),
            (line("finale.yours"), self.score, "muted", f"{IMP.key}.calm"),
            (line("finale.worst"), worst, "adversary", "exploiter.glad"),
            (line("finale.value"), value, "bound", "minimax.calm"),
        )
        return paragraph(f"levels.{FINALE}.theorem"), figures
