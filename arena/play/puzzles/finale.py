"""The finale swaps seats: the player tunes a learner against their own saved attacks."""

from dataclasses import replace
from itertools import product

import numpy as np

from arena.data.options import ReadOptions
from arena.play.blocks import WEATHER, bars
from arena.play.cast import FORECASTER, IMP
from arena.play.progress import Solved
from arena.play.puzzles.campaign import FINALE, TRAILS, Saved, level_named
from arena.play.puzzles.level import Level, Tape
from arena.play.puzzles.level_blocks import meter_block
from arena.play.puzzles.playback import Playback
from arena.play.puzzles.screen import PuzzleScreen
from arena.play.puzzles.solver import Marks, Solution
from arena.play.puzzles.wording import line, number, paragraph, title_by_name
from arena.play.views import Actor, Block, Choice, Grid, Prose, Slider, Span, View
from arena.players.resolve import resolve

DIALS = {
    "eta": (0.01, 0.2, 0.4, 0.6, 0.8, 1.0, 1.3, 1.7, 2.5, 5.0),
    "alpha": (0.0, 0.02, 0.05, 0.1, 0.2, 0.4),
}
"""The player's learner is Fixed Share, and these are the settings of its two parameters."""
FEWEST_ATTACKS = 3
ROUNDS = 12


def attacks_of(saved: Saved) -> dict[str, Tape]:
    """Gather the player's best weather. If there is too little, the solver's fills the gaps."""
    levels = [level for level in map(level_named, TRAILS["village"]) if level.dare is None]
    own = {lv.name: lv.mend(lv.deck.read(saved[lv.name].tape)) for lv in levels if lv.name in saved}
    own = {name: tape for name, tape in own.items() if tape}
    if len(own) >= FEWEST_ATTACKS:
        return own
    return {lv.name: own.get(lv.name) or Solution(Playback(lv)).tape for lv in levels}


def _against(*learners: str) -> Level:
    """Make a game of weather that is long enough for every attack."""
    level = level_named("cash-in")
    named = (resolve(name, "learner", level.limits)[0] for name in learners)
    specs = (spec.for_game(level.rules.game, ReadOptions()) for spec in named)
    return replace(level, learners=tuple(specs), rules=replace(level.rules, rounds=ROUNDS))


def _learner(setting: tuple[int, ...]) -> str:
    values = (f"{name}={DIALS[name][step]}" for name, step in zip(DIALS, setting, strict=True))
    return f"fixed-share:{','.join(values)}"


class FinaleScreen(PuzzleScreen):
    """The score is the learner's regret under the attack that hurts it most, and less is better.

    Every setting is played against every attack, so these marks are exact too. The ghost is the
    better end of the first dial, with no forgetting.
    """

    name = key = FINALE

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self.attacks = attacks_of(saved)
        shape = tuple(map(len, DIALS.values()))
        level = _against(*map(_learner, product(*map(range, shape))))
        traces = Playback(level).traces(list(self.attacks.values()))
        regrets = [trace.losses[:, -1] - trace.best_losses[-1] for trace in traces]
        self.regrets = np.stack(regrets, axis=-1).reshape(*shape, -1)
        self.worst = self.regrets.max(axis=-1)
        self.ghost = float(self.worst[[0, -1], 0].min())
        self.marks = Marks.set(-self.worst.ravel(), -self.ghost, [], sign=-1)
        self.optimum = tuple(map(int, np.unravel_index(self.worst.argmin(), shape)))
        self.setting: tuple[int, ...] = (0, 0)

    @property
    def title(self) -> str:
        return title_by_name(FINALE)

    @property
    def score(self) -> float:
        return float(self.worst[self.setting])

    def values(self, setting: tuple[int, ...]) -> dict[str, float]:
        return {name: DIALS[name][step] for name, step in zip(DIALS, setting, strict=True)}

    def solved(self) -> Solved:
        return Solved(self.marks.earned(self.score), -self.score, _learner(self.setting))

    def summary(self) -> str:
        return f"{line('finale.score')} {number(self.score, self.marks.places)}"

    def edit(self, verb: str, value: str, best: Solved | None) -> None:
        if verb in DIALS:
            steps = dict(zip(DIALS, self.setting, strict=True)) | {verb: int(value)}
            self.setting = tuple(steps.values())
        elif best:
            settings = np.ndindex(self.worst.shape)
            self.setting = next((s for s in settings if _learner(s) == best.tape), self.setting)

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
        imp = f"{IMP.key}.{'upset' if stars == 3 else 'glad'}"
        return View(
            headline=line("finale.goal"),
            text=self._text(stars),
            left=you,
            right=Actor(line("finale.past"), imp, "adversary", line("finale.past_rule")),
            stage=((attacks, meter), tuple(map(self._slider, DIALS, self.setting))),
            below=(Grid((weather,)),),
            choices=(
                *([Choice("best", line("my_best"), keys=("y",))] if best else []),
                *self.common_choices(),
            ),
            account=self.summary(),
        )

    def _slider(self, dial: str, step: int) -> Slider:
        label = line(f"finale.{dial}.label", value=f"{DIALS[dial][step]:g}")
        ends = line(f"finale.{dial}.low"), line(f"finale.{dial}.high")
        return Slider(dial, label, step, len(DIALS[dial]) - 1, ends)

    def _text(self, stars: int) -> Prose:
        if stars == 3:
            return paragraph("finale.perfect")
        if not self.hints:
            return paragraph(f"levels.{FINALE}.brief")
        key = f"levels.{FINALE}.{'question' if self.hints == 1 else 'principle'}"
        if self.hints == 2:
            dial, now, due = next(
                t for t in zip(DIALS, self.setting, self.optimum, strict=True) if t[1] != t[2]
            )
            key = f"finale.{dial}.{'more' if now < due else 'less'}"
        return Span(line("hint.prefix"), bold=True), *paragraph(key)

    def theorem(self) -> tuple[Prose, Block | None]:
        """Set the player's attacks beside the worst weather of all, and the value of the game."""
        worst, value = (
            Solution(Playback(_against(n))).best for n in (_learner(self.setting), "minimax")
        )
        figures = bars(
            line("finale.compared", rounds=ROUNDS),
            max(worst, self.score),
            (line("finale.yours"), self.score, "muted", f"{IMP.key}.calm"),
            (line("finale.worst"), worst, "adversary", "exploiter.glad"),
            (line("finale.value"), value, "bound", "minimax.calm"),
        )
        return paragraph(f"levels.{FINALE}.theorem"), figures
