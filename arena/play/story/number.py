"""Tells chapter 8, in which an adversary that must tell the truth runs out of room."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from arena.play.blocks import ANSWERS
from arena.play.cast import FORECASTER, HALVING, IMP, SPY
from arena.play.duel import Duel
from arena.play.story.matches import begin
from arena.play.story.screen import Screen, Wording
from arena.play.views import Buttons, Cell, Choice, Grid, Row, Tone, View
from arena.play.words import figure, say

NUMBERS = 8
RULES: dict[str, Any] = {
    "hypotheses": f"thresholds:{NUMBERS - 1}",
    "realizable": True,
    "sees": "draw",
}
"""Hypothesis `a` is the number `a + 1`. Point `x` asks if it is over `x + 1`, and 0 means yes."""


def guess_my_number(seed: int) -> Iterator[Screen]:
    """Yield the chapter's screens."""
    yield Cornering()
    yield Evading()


class NumberGame(Screen):
    """What the chapter's two games share."""

    duel: Duel

    @property
    def possible(self) -> list[int]:
        """The hypotheses that fit every answer so far."""
        errors = self.duel.state.standing.comparator_losses
        return [a for a in range(NUMBERS) if errors is None or errors[a] == 0]

    @property
    def account(self) -> str:
        """A sentence on the last round, for a screen reader."""
        played = self.duel.state.played
        return ANSWERS.account(self.duel.history.round(played)) if played else ""

    def numbers(self, asked: int | None = None) -> Grid:
        """Return the row of numbers. While point `asked` is open, its two sides differ in colour.

        Gold is kept for what can be pressed, and these cannot be.
        """
        cells = []
        for a in range(NUMBERS):
            tone: Tone = "adversary" if asked is not None and a > asked else "learner"
            cells.append(Cell(str(a + 1), tone=tone, heat=0.25, faded=a not in self.possible))
        return Grid((Row("", tuple(cells)),))

    def buttons(self, enabled: bool) -> Buttons:
        """Return the buttons for yes and no."""
        return Buttons(
            tuple(
                Choice(
                    f"say:{label}", ANSWERS.name(label), keys=(key,), primary=True, enabled=enabled
                )
                for label, key in enumerate(("left", "right"))
            )
        )


class Cornering(NumberGame):
    """The reader guesses the Spy's answers, until they are right once."""

    def __init__(self) -> None:
        self.duel = begin(None, "bisector", **RULES)

    @property
    def won(self) -> bool:
        return self.duel.state.played > self.duel.state.standing.loss

    def act(self, action: str, value: str) -> str:
        self.duel.give({"move": float(value)})
        return "done" if self.won else "wrong"

    def view(self) -> View:
        state, possible = self.duel.state, self.possible
        missed, finished = state.standing.loss, self.won or state.pending is None
        asked = state.pending.instance + 1 if state.pending else 0
        stage = "opening"
        if state.played:
            stage = "later" if len(possible) > 1 else "cornered"
        words = Wording(
            f"number.{'won' if finished else stage}",
            asked=asked,
            numbers=NUMBERS,
            left=len(possible),
            number=possible[0] + 1,
        )
        says = words["spy"]
        if state.played and not finished:
            last = self.duel.history.round(state.played)
            answer = Wording("number.answer", asked=last.instance + 1)
            says = f"{answer[('over', 'under')[last.label]]}\n{says}"
        mood = "upset" if state.played else "calm"
        you = FORECASTER.actor("glad" if finished else mood)
        spy = SPY.actor("glad" if len(possible) > 1 else "upset", says)
        return View(
            headline=words["headline"],
            text=words.prose(),
            left=replace(you, rule="", score=figure(missed), score_name=say("story.misses")),
            right=replace(spy, rule=say("story.number.promise")),
            stage=((self.numbers(),), (self.buttons(not finished),)),
            choices=(words.onward(),) if finished else (),
            account=self.account,
        )


class Evading(NumberGame):
    """The reader keeps the number, and Halving guesses.

    Only questions that are still open can be asked, so both answers are always truthful.
    """

    def __init__(self) -> None:
        self.duel = begin(HALVING.strategy, None, picks_instance=True, **RULES)

    def act(self, action: str, value: str) -> str:
        if action == "again":
            self.duel = begin(HALVING.strategy, None, picks_instance=True, **RULES)
        elif action == "ask":
            self.duel.give({"instance": int(value)})
        else:
            before = self.duel.state.standing.loss
            self.duel.give({"label": int(value)})
            if len(self.possible) == 1:
                return "done"
            return "right" if self.duel.state.standing.loss > before else "wrong"
        return "click"

    def view(self) -> View:
        state, finished = self.duel.state, len(self.possible) == 1
        forced, pending, text = state.standing.loss, state.pending, "text"
        if finished:
            most = float(self.duel.history.bound.values.rows[-1])
            stage = "tight" if forced == most else "short"
            words = Wording(f"number.{stage}", forced=forced, most=most, numbers=NUMBERS)
            halving = HALVING.actor("glad", words["halving"])
        elif pending:
            guess, (yes, no) = ANSWERS.name(pending.draw), self._votes(pending.instance)
            words = Wording("number.reply", asked=pending.instance + 1, guess=guess, yes=yes, no=no)
            text = "tie" if yes == no else "text"
            halving = HALVING.actor(says=words["halving"])
        else:
            words, halving = Wording("number.ask"), HALVING.actor()
            if state.played:
                last = self.duel.history.round(state.played)
                won = last.draw == last.label
                halving = HALVING.actor(
                    "glad" if won else "upset", HALVING.remark(won, last.number)
                )
        again = Choice("again", say("story.again"), keys=("r",))
        return View(
            headline=words["headline"],
            text=words.prose(text),
            left=replace(halving, score=figure(forced), score_name=say("story.misses")),
            right=replace(IMP.actor(), rule=say("story.number.promise")),
            stage=(
                (self.numbers(pending.instance if pending else None),),
                (self._questions(),),
                (self.buttons(pending is not None),),
            ),
            choices=(again, words.onward()) if finished else (),
            account=self.account,
        )

    def _votes(self, point: int) -> tuple[int, int]:
        """Count the possible numbers that would answer a question with a yes, and with a no."""
        yes = sum(a > point for a in self.possible)
        return yes, len(self.possible) - yes

    def _questions(self) -> Grid:
        """Return the questions, each above the way in which it splits the possible numbers."""
        possible, pending = self.possible, self.duel.state.pending
        head, splits = [], []
        for point in range(NUMBERS - 1):
            words = Wording("number.question", asked=point + 1)
            asked = pending is not None and pending.instance == point
            askable = pending is None and possible[0] <= point < possible[-1]
            head.append(
                Cell(
                    words["short"],
                    tone="adversary" if asked else "gold",
                    heat=float(asked or askable),
                    faded=not (asked or askable),
                    action=f"ask:{point}" if askable else "",
                    hint=words["long"],
                )
            )
            yes, no = self._votes(point)
            hint = Wording("number.question", yes=yes, no=no)["split"]
            splits.append(Cell(f"{no} | {yes}", faded=not (asked or askable), hint=hint))
        return Grid((Row("", tuple(splits)),), tuple(head))
