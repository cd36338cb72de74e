"""Runs a duel of the person's own choosing, and compares it with par and their best."""

from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from arena.play.par import best_machine, score_of
from arena.play.person import opponent_of
from arena.play.score import Result, goal
from arena.play.words import figure, say
from arena.results.records import PlayedMatch
from arena.rules.errors import UsageError
from arena.tournament.plan import DivisionPlan
from arena.window.scene import Scene
from arena.window.scenes.duel import DuelScene
from arena.window.scenes.setup import Setup
from arena.window.scenes.waiting import Waiting
from arena.window.scenes.watch import Watch
from arena.window.state.jobs import in_background
from arena.window.state.saving import record_score, score_keeper
from arena.window.views.context import TONES
from arena.window.widgets.notice import Notice, Offer, ScoreBar

ParJob = Future[PlayedMatch | None]


class FreeDuel(DuelScene):
    """A game of free play.

    Args:
        setup: The opponent, the seat and the rules.
        division: What `setup.plan()` returned.
        par: A search for par that is already under way, if there is one.
        edited: True if the opponent's file has changed since the last game.
    """

    def __init__(
        self, setup: Setup, division: DivisionPlan, par: ParJob | None = None, edited: bool = False
    ) -> None:
        super().__init__(setup.session(division))
        self.setup, self.division, self.edited = setup, division, edited
        self.par = par
        self.keeper = score_keeper(self.duel.pairing)
        self.recorded: Result | None = None
        """The session's result that the keeper was last given."""

    def enter(self) -> None:
        super().enter()
        if self.par is None or self.par.cancelled():
            self.par = find_par(self.division)

    def goal(self) -> str:
        return goal(self.keeper.seat, self.charted, known_par(self.par))

    def footnote(self) -> str:
        return targets(known_par(self.par), self.keeper.best)

    def update(self, dt: float) -> None:
        super().update(dt)
        self._record()

    def leave(self) -> None:
        super().leave()
        if self.par:
            self.par.cancel()
        self._record()

    def again(self) -> None:
        if opponent_of(self.duel.pairing).installed:
            self.app.swap(FreeDuel(self.setup, self.division, self.par))
        else:
            self.app.swap(reloaded(self.setup, self.division, self.par))

    def offers(self) -> tuple[Offer, ...]:
        again = Offer("again", say("buttons.again"), self.again, ("return", "r"))
        return Offer("done", say("buttons.back"), self.back), again

    def signature(self) -> str:
        saved = self.session.saved
        if self.notice and saved and saved.path:
            return say("free.saved", path=saved.path)
        if self.edited and not self.state.played:
            return say("free.edited", name=opponent_of(self.duel.pairing).name)
        return ""

    def _record(self) -> None:
        """Give the keeper a result that it has not had. After an undo there may be another."""
        result, duel = self.session.result, self.session.duel
        if result is None or result is self.recorded or not duel.over:
            return
        self.recorded, self.board.feed = result, duel
        if foul := self.board.foul(duel.state.played):
            result = replace(result, counted=None, practice=True, foul=foul)
        try:
            record_score(self.keeper, result)
        except (OSError, UsageError) as error:
            self.session.unsaved = self.session.unsaved or str(error)

    def _watch_par(self) -> None:
        if self.par and (played := self.par.result()):
            self.app.push(Watch.of(played))

    def ending(self) -> Notice:
        self._record()
        keeper = self.keeper
        keeper.par = known_par(self.par)
        lines = keeper.verdict()
        if self.duel.skipped:
            lines.insert(0, say("free.skipped", rounds=self.duel.skipped))
        done, again = self.offers()
        offers: tuple[Offer, ...] = done, again
        if keeper.par is not None:
            offers = done, Offer("par", say("free.watch_par"), self._watch_par, ("w",)), again
        elif self.par and not self.par.done():
            lines.append(say("free.seeking_par"))
        elif keeper.result and keeper.result.counted is not None:
            lines.append(say("free.no_par"))
        score = figure(self.state.standing.regret)
        side = 1 if keeper.seat == "learner" else -1
        return Notice(
            say("free.result", measure=self.measure(self.charted), score=score),
            " ".join(lines),
            offers,
            bars=tuple(ScoreBar(name, v, TONES[tone]) for name, v, tone in keeper.bars()),
            winner=side if keeper.made_par or keeper.record else 0,
        )


def reloaded(setup: Setup, last: DivisionPlan | None, par: ParJob | None) -> Scene:
    """Return a duel against a file, which is read again since its author may have edited it."""

    def load() -> Scene:
        division = setup.plan()
        versions = {opponent_of(plan.pairings[0]).fingerprint for plan in (last, division) if plan}
        edited = len(versions) > 1
        return FreeDuel(setup, division, None if edited else par, edited)

    return Waiting(Path(str(setup.opponent)).name, load)


def find_par(division: DivisionPlan) -> ParJob:
    """Start the search for par in the background."""
    return in_background(lambda: best_machine(division.pairings[0]), in_turn=True)


def known_par(job: ParJob | None) -> float | None:
    """Return par if its search has succeeded. A game can be played without one."""
    if job is None or not job.done() or job.cancelled() or job.exception():
        return None
    played = job.result()
    return score_of(played.record) if played else None


def targets(par: float | None, best: float | None) -> str:
    """Return a line that gives par and the person's best, as far as they are known."""
    known = (("free.par", par), ("free.best", best))
    return " · ".join(say(key, score=figure(score)) for key, score in known if score is not None)
