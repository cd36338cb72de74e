"""A duel of the person's own choosing, played against par and their personal best."""

from concurrent.futures import Future
from pathlib import Path

from arena.play.par import best_machine, score_of
from arena.play.person import opponent_of
from arena.play.words import figure, has, say
from arena.results.records import Played
from arena.rules.arrays import exceeds
from arena.tournament.plan import DivisionPlan
from arena.window import theme
from arena.window.scene import Scene
from arena.window.scenes.duel import DuelScene
from arena.window.scenes.setup import Setup
from arena.window.scenes.waiting import Waiting
from arena.window.scenes.watch import Watch
from arena.window.state.jobs import in_background
from arena.window.state.saving import personal_best, record_best
from arena.window.widgets.notice import Notice, Offer, ScoreBar

ParJob = Future[Played | None]


class FreeDuel(DuelScene):
    def __init__(
        self, setup: Setup, division: DivisionPlan, par: ParJob | None = None, edited: bool = False
    ) -> None:
        """`edited` says that the opponent's file has changed since the last game."""
        super().__init__(setup.session(division))
        self.setup, self.division, self.edited = setup, division, edited
        self.par = par
        self.best = personal_best(self.duel.pairing)
        self.beaten: bool | None = None
        """Whether this game beat an earlier best; None until it is finished."""

    def enter(self) -> None:
        super().enter()
        if self.par is None or self.par.cancelled():
            self.par = find_par(self.division)

    def footnote(self) -> str:
        return targets(known_par(self.par), self.best)

    def update(self, dt: float) -> None:
        self._record()
        super().update(dt)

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
        state = self.duel.state
        if self.beaten is None and state.played == self.duel.rules.rounds:
            self.beaten = False
            try:
                improved = record_best(self.duel.pairing, state.standing.regret)
            except OSError as error:
                self.session.unsaved = self.session.unsaved or str(error)
                return
            self.beaten = improved and self.best is not None
            self.best = personal_best(self.duel.pairing)

    def _watch_par(self) -> None:
        if self.par and (played := self.par.result()):
            self.app.push(Watch.of(played))

    def ending(self) -> Notice:
        self._record()
        score, par, seat = self.state.standing.regret, known_par(self.par), self.feed.seat
        side = 1 if seat == "learner" else -1
        made_par = par is not None and not exceeds(side * score, side * par)
        figures = (
            ("free.this_game", score, theme.ADVERSARY if side < 0 else theme.LEARNER),
            ("free.best_bar", self.best, theme.MUTED),
            ("free.par_bar", par, theme.PAR),
        )
        lines = [say("free.record")] if self.beaten else []
        done, again = self.offers()
        offers: tuple[Offer, ...] = done, again
        if par is None:
            seeking = self.par and not self.par.done()
            lines.append(say("free.seeking_par" if seeking else "free.no_par"))
        else:
            lines.append(say("free.at_par" if made_par else "free.below_par"))
            if has(caveat := f"{self.duel.rules.game}.par_{seat}"):
                lines[-1] += " " + say(caveat)
            offers = done, Offer("par", say("free.watch_par"), self._watch_par, ("w",)), again
        return Notice(
            say("free.result", measure=self.measure(self.charted), score=figure(score)),
            "\n".join(lines),
            offers,
            bars=tuple(ScoreBar(say(key), v, tone) for key, v, tone in figures if v is not None),
            winner=side if made_par or self.beaten else 0,
        )


def reloaded(setup: Setup, last: DivisionPlan | None, par: ParJob | None) -> Scene:
    """A duel against a file, which is read again since its author may have edited it."""

    def load() -> Scene:
        division = setup.plan()
        versions = {opponent_of(plan.pairings[0]).fingerprint for plan in (last, division) if plan}
        edited = len(versions) > 1
        return FreeDuel(setup, division, None if edited else par, edited)

    return Waiting(Path(str(setup.opponent)).name, load)


def find_par(division: DivisionPlan) -> ParJob:
    return in_background(lambda: best_machine(division.pairings[0]), in_turn=True)


def known_par(job: ParJob | None) -> float | None:
    """Par is only a target, so a game whose par cannot be found is played without one."""
    if job is None or not job.done() or job.cancelled() or job.exception():
        return None
    played = job.result()
    return score_of(played.record) if played else None


def targets(par: float | None, best: float | None) -> str:
    known = (("free.par", par), ("free.best", best))
    return " · ".join(say(key, score=figure(score)) for key, score in known if score is not None)
