"""Tells chapter 6, in which the reader tries to break Hedge's bound, and then meets Minimax."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from arena.play.blocks import WEATHER
from arena.play.cast import DESERT, EXPLOITER, HEDGE, IMP, MINIMAX
from arena.play.duel import Duel
from arena.play.history import Round
from arena.play.story.lean import WORST
from arena.play.story.matches import DAYS, Encounter, against
from arena.play.story.screen import Screen, StillScreen, Wording
from arena.play.story.weather import WeatherGame
from arena.play.views import (
    Actor,
    Block,
    Buttons,
    Card,
    Cards,
    Cell,
    Chart,
    Choice,
    Grid,
    Plotline,
    Row,
    Tone,
    View,
)
from arena.play.words import figure, say

BEST_ATTACK = WORST[HEDGE]
WEATHERS = {"desert": DESERT.strategy, "turns": "alternating", "random": "bernoulli"}


def the_bet(seed: int) -> Iterator[Screen]:
    """Yield the chapter's screens."""
    bet = StillScreen(wager, BEST_ATTACK)
    yield bet
    game = Assault(bet.answer, seed)
    yield game
    yield StillScreen(partial(compared, game.duel))
    yield Perfection(game.duel.history.labels.rows.tolist())


def wager() -> View:
    """Ask the reader to bet on whether the bound will hold."""
    words = Wording("bet.wager", days=DAYS, bound=BEST_ATTACK.figure("bound"))
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=HEDGE.actor(says=words["hedge"]),
        right=IMP.actor(),
        stage=((WEATHER.dial(0.5), Cards((Card(WEATHER.say("guess"), "learner", "cup"),))),),
        choices=(
            Choice("next:holds", words["holds"], keys=("left",), primary=True),
            Choice("next:breaks", words["breaks"], keys=("right",), primary=True),
        ),
    )


class Assault(WeatherGame):
    """The reader's game against Hedge. `bet` is their answer to the wager."""

    def __init__(self, bet: str, seed: int) -> None:
        super().__init__("bet.game", HEDGE, IMP, DAYS, "odds", seed)
        self.bet = bet

    @property
    def odds(self) -> float:
        """Hedge's next chance of saying rain, which is its trust in the expert who always does."""
        return float(self.duel.state.mind["weights"][1])

    def stand_in_move(self) -> float:
        return float(self.odds < 0.5)

    @property
    def perfect(self) -> bool:
        """True if no weather could have given Hedge more regret than the reader's did."""
        return self.standing.regret > BEST_ATTACK.regret - 1e-9

    def needs(self) -> Sequence[Encounter]:
        return (BEST_ATTACK,)

    def outcome(self) -> str:
        return "perfect" if self.perfect else self.bet

    def learner_won(self) -> bool:
        return not self.perfect

    def learner_won_day(self, day: Round) -> bool:
        """Judge a day by its effect on the regret, since the toss does not score here."""
        return self.duel.history.learner_won(day.number)

    def view(self) -> View:
        """During the game, explain what the last day did to the regret."""
        view = super().view()
        if self.finished or not self.duel.state.played:
            return view
        gain = self.duel.history.gain(self.latest.number) or 0.0
        missed = abs(self.latest.move - self.latest.label)
        words = Wording(
            "bet.game.playing",
            missed=f"+{figure(missed)}",
            best=f"+{round(missed - gain)}",
            gain=figure(gain) if gain < 0 else f"+{figure(gain)}",
        )
        return replace(view, text=words.prose("day"))

    def figures(self) -> dict[str, float]:
        return {"bound": BEST_ATTACK.figure("bound"), "regret": self.standing.regret}

    def actors(self) -> tuple[Actor, Actor]:
        left, right = super().actors()
        regret = figure(self.standing.regret)
        return replace(left, score=regret, score_name=say("story.bet.game.regret")), right

    def table(self) -> tuple[Block, ...]:
        """Show Hedge's odds, beside the three totals from which its regret follows."""
        standing, words = self.standing, Wording("bet.game")
        totals = [0.0, 0.0] if standing.comparator_losses is None else standing.comparator_losses
        expected = Cell(figure(standing.expected_loss), tone="learner", heat=0.25)
        rows = [Row(HEDGE.name, (expected,), "learner", HEDGE.picture)]
        for weather, missed in zip(WEATHER.pictures, totals, strict=True):
            leads = missed == min(totals)
            total = Cell(
                figure(float(missed)), tone="bound" if leads else "ink", heat=0.25 if leads else 0
            )
            rows.append(Row(words[weather], (total,), "ink", weather))
        return WEATHER.dial(self.odds), Grid(tuple(rows), head=(Cell(words["totals"]),))


def compared(yours: Duel) -> View:
    """Chart the reader's game beside the Exploiter's and the bound."""
    best, bound = against(HEDGE.strategy, BEST_ATTACK.labels), BEST_ATTACK.figure("bound")
    mine, most = yours.state.standing.regret, best.state.standing.regret
    words = Wording("bet.lines", yours=mine, best=most, bound=bound)
    games: list[tuple[str, Duel, Tone]] = [
        (EXPLOITER.name, best, "par"),
        (IMP.name, yours, "adversary"),
    ]
    lines = [Plotline(words["bound"], (0, DAYS), (bound, bound), "bound", dashed=True)]
    rows = []
    for name, duel, tone in games:
        regrets = duel.history.regret.values.rows.tolist()
        lines.append(Plotline(name, tuple(range(DAYS + 1)), (0.0, *regrets), tone))
        labels = duel.history.labels.rows.tolist()
        rows.append(WEATHER.sequence(name, labels, tone, figure(regrets[-1])))
    bottom = min(y for line in lines for y in line.ys)
    return View(
        headline=words["equal" if mine > most - 1e-9 else "headline"],
        text=words.prose(),
        right=EXPLOITER.actor("glad", words["exploiter"]),
        stage=((Chart(words["title"], tuple(lines), DAYS, bound * 1.15, bottom, words["axis"]),),),
        below=(Grid(tuple(rows)),),
        choices=(words.onward(),),
    )


class Perfection(Screen):
    """Shows that every weather costs Minimax the same.

    Only weather that differs from the reader's own is on offer, so no two rows are alike.
    """

    def __init__(self, yours: Sequence[int]) -> None:
        others = {key: Encounter(MINIMAX.strategy, sky).labels for key, sky in WEATHERS.items()}
        self.others = {key: labels for key, labels in others.items() if labels != tuple(yours)}
        self.tried = {"yours": against(MINIMAX.strategy, yours)}

    def act(self, action: str, value: str) -> str:
        self.tried[value] = against(MINIMAX.strategy, self.others[value])
        return "done"

    def view(self) -> View:
        regret, convinced = self.tried["yours"].state.standing.regret, len(self.tried) > 1
        words = Wording("bet.always" if convinced else "bet.minimax", regret=regret, days=DAYS)
        names = Wording("bet.weathers")
        rows = tuple(self._row(key, names[key]) for key in ("yours", *self.others))
        offers = tuple(
            Choice(
                f"weather:{key}",
                names[key],
                keys=(str(number),),
                primary=True,
                done=key in self.tried,
                enabled=key not in self.tried,
            )
            for number, key in enumerate(self.others, start=1)
        )
        return View(
            headline=words["headline"],
            text=words.prose(),
            left=MINIMAX.actor("glad" if convinced else "calm", words["minimax"]),
            right=IMP.actor("upset" if convinced else "calm"),
            stage=((Buttons(offers),),),
            below=(Grid(rows),),
            choices=(words.onward(convinced),),
        )

    def _row(self, key: str, name: str) -> Row:
        if key not in self.tried:
            return Row(name, (Cell(faded=True),) * DAYS, "muted")
        duel = self.tried[key]
        labels, regret = duel.history.labels.rows.tolist(), duel.state.standing.regret
        return WEATHER.sequence(name, labels, "adversary", figure(regret))
