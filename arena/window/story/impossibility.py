"""Chapters 1 and 2: a guessing game, and why no learner wins it with its card showing."""

from dataclasses import replace
from functools import cache, partial

from arena.play.words import say
from arena.tournament.settings import Settings
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.scenes.duel import DuelScene
from arena.window.state.opponents import deterministic_learners
from arena.window.story.chapter import Chapter, again, onward
from arena.window.widgets.controls import Action
from arena.window.widgets.notice import Notice, Offer, ScoreBar

FACE_DOWN = Settings(sees="nothing", rounds=30)
FACE_UP = Settings(sees="draw", rounds=10)


class FoolIt(Chapter):
    key = "fool"

    def begin(self) -> None:
        duel = self.duel("mind-reader", FACE_DOWN)
        duel.veiled = True
        duel.caption = self._caption
        duel.ending = partial(self._ending, duel)

    def _caption(self, moment: Moment) -> str:
        return self.say("opening" if moment.state.played < 6 else "later")

    def _ending(self, duel: DuelScene) -> Notice:
        fooled, rounds = duel.state.standing.loss, duel.state.played
        won = 2 * fooled > rounds
        return self.notice(
            "won" if won else "lost",
            again(self.begin),
            onward(self.finish, self.say("onward")),
            winner=-1 if won else 1,
            fooled=ScoreBar(say("duel.you"), fooled, theme.ADVERSARY),
            coin=ScoreBar(self.say("coin"), rounds / 2, theme.MUTED),
            rounds=rounds,
        )


class CardsOnTheTable(Chapter):
    key = "cards"

    def begin(self) -> None:
        duel = self.duel("follow-the-leader", FACE_UP, self.say("opening"))
        duel.veiled = True
        duel.ending = partial(self._sweep, duel)

    def _sweep(self, duel: DuelScene) -> Notice:
        unveil = onward(partial(self._unveil, duel), self.say("meet"))
        return self._unless_spared(duel, self.begin) or self.notice(
            "sweep", unveil, winner=-1, rounds=duel.state.played
        )

    def _unless_spared(self, duel: DuelScene, retry: Action) -> Notice | None:
        """The lesson needs a clean sweep, which is there for the taking."""
        spared = duel.state.played - duel.state.standing.loss
        if not spared:
            return None
        go_on = Offer("next", self.say("anyway"), partial(self._unveil, duel))
        return self.notice("spared", go_on, again(retry, "return"), winner=1, spared=spared)

    def _unveil(self, duel: DuelScene) -> None:
        standing = duel.state.standing
        notice = self.notice(
            "regret",
            onward(partial(duel.announce, partial(self._cover, duel, "cover"))),
            winner=-1,
            loss=ScoreBar(self.say("learner_missed"), standing.loss, theme.LEARNER),
            best=ScoreBar(self.say("expert_missed"), standing.best_loss, theme.MUTED),
            regret=ScoreBar(self.say("gap"), standing.regret, theme.ADVERSARY),
        )
        duel.app.fade()
        duel.veiled = False
        duel.announce(lambda: notice)

    def _cover(self, duel: DuelScene, name: str) -> Notice:
        notice = self.notice(
            name,
            onward(self.finish, self.say("onward")),
            winner=-1,
            learner=duel.name("learner"),
            loss=duel.state.standing.loss,
            regret=duel.state.standing.regret,
            rounds=duel.state.played,
        )
        chips = tuple(Offer(f"swap-{n}", n, partial(self._swap, n)) for n in _deterministic())
        return replace(notice, chips=chips)

    def _swap(self, learner: str) -> None:
        duel = self.duel(learner, FACE_UP, self.say("swapped", learner=learner))
        retry = partial(self._swap, learner)
        duel.ending = lambda: self._unless_spared(duel, retry) or self._cover(duel, "same")


@cache
def _deterministic() -> list[str]:
    return [learner.name for learner in deterministic_learners(FACE_UP)]
