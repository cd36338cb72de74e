"""Chapters 3 to 6: the two ways out of Cover's impossibility, and the end of the road."""

from dataclasses import replace
from functools import partial

import numpy as np

from arena.play.words import figure, say
from arena.tournament.settings import Settings
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.scenes.duel import DuelScene
from arena.window.state.opponents import house_game
from arena.window.story.bet import Bet, Lines, Yardsticks
from arena.window.story.chapter import Chapter, again, onward
from arena.window.story.race import Race
from arena.window.widgets.notice import Notice, Offer, ScoreBar

TRUTHFUL = Settings(sees="draw", hypotheses="thresholds:7", realizable=True, rounds=12)
HIDDEN = Settings(sees="odds", rounds=20)


class TellTheTruth(Chapter):
    key = "truth"

    def begin(self, learner: str = "consistent") -> None:
        duel = self.duel(learner, TRUTHFUL)
        duel.caption = partial(self._caption, duel, learner)
        duel.stops = lambda: _survivors(duel) == 1
        duel.ending = partial(self._ending, duel, learner)

    def _caption(self, duel: DuelScene, learner: str, moment: Moment) -> str:
        if moment.state.refused is not None:
            return duel.board.prompt(moment)
        return self.say(f"{learner}.{'later' if moment.state.played else 'opening'}")

    def _ending(self, duel: DuelScene, learner: str) -> Notice:
        forced, most = duel.state.standing.loss, float(duel.feed.history.bound.values.rows[-1])
        following = partial(self.begin, "halving") if learner == "consistent" else self.finish
        return self.notice(
            f"{learner}.{'short' if forced < most else 'tight'}",
            again(partial(self.begin, learner)),
            onward(following, self.say(f"{learner}.onward")),
            winner=1 if forced < most else -1,
            forced=ScoreBar(self.say("forced"), forced, theme.ADVERSARY),
            most=ScoreBar(self.say("most"), most, theme.BOUND),
            size=duel.feed.rules.size,
        )


def _survivors(duel: DuelScene) -> int:
    errors = duel.state.standing.comparator_losses
    return duel.feed.rules.size if errors is None else int(np.sum(errors == 0))


class HideTheCoin(Chapter):
    key = "coin"

    def begin(self) -> None:
        self.marks = Yardsticks.of("hedge", HIDDEN)
        self.show(Bet(self, self.marks, self._play))

    def _play(self, crosses: bool) -> None:
        duel = self.duel("hedge", HIDDEN, self.say("opening", bound=self.marks.bound))
        duel.footnote = lambda: say("free.par", score=figure(self.marks.par))
        duel.ending = partial(self._ending, duel, crosses)

    def _ending(self, duel: DuelScene, crosses: bool) -> Notice:
        retry = again(partial(self._play, crosses))
        lines = partial(Lines, self, self.marks, duel.feed, (retry, onward(self.finish)))
        return self.notice(
            "bet_lost" if crosses else "bet_won",
            retry,
            onward(lambda: self.show(lines()), self.say("compare")),
            winner=1,
            regret=ScoreBar(say("duel.you"), duel.state.standing.regret, theme.ADVERSARY),
            bound=ScoreBar(self.say("bound"), self.marks.bound, theme.BOUND),
        )


class Peek(Chapter):
    key = "peek"

    def begin(self) -> None:
        promise = house_game("hedge", "contrarian", HIDDEN).record.bound
        assert promise is not None
        duel = self.duel("hedge", replace(HIDDEN, sees="draw"), self.say("opening"))
        duel.ending = partial(self._ending, duel, promise)

    def _ending(self, duel: DuelScene, promise: float) -> Notice:
        standing = duel.state.standing
        broken = standing.regret > promise
        return self.notice(
            "collapsed" if broken else "spared",
            again(self.begin),
            onward(lambda: self.show(Race(self)), self.say("onward")),
            winner=-1 if broken else 1,
            regret=ScoreBar(self.say("regret"), standing.regret, theme.ADVERSARY),
            bound=ScoreBar(self.say("promise"), promise, theme.BOUND),
            loss=standing.loss,
            rounds=duel.state.played,
        )


class PerfectPlay(Chapter):
    key = "perfect"

    def begin(self, earlier: tuple[ScoreBar, ...] = ()) -> None:
        duel = self.duel("minimax", HIDDEN, self.say("later" if earlier else "opening"))
        duel.ending = partial(self._ending, duel, earlier)

    def _ending(self, duel: DuelScene, earlier: tuple[ScoreBar, ...]) -> Notice:
        regret = duel.state.standing.regret
        labels = "".join(map(str, duel.feed.history.labels.rows))
        attempts = (*earlier, ScoreBar(labels, regret, theme.ADVERSARY))[-3:]
        retry = partial(self.begin, attempts)
        if earlier:
            notice = self.notice(
                "always", again(retry), onward(self.finish), winner=1, regret=regret
            )
        else:
            skip = Offer("next", say("buttons.next"), self.finish)
            notice = self.notice("first", skip, again(retry, "return"), winner=0, regret=regret)
        return replace(notice, bars=attempts)
