"""A duel of the person's own choosing, played against par and their personal best."""

from concurrent.futures import Future

from arena.tournament.plan import DivisionPlan
from arena.window.scenes.duel import Duel
from arena.window.scenes.setup import Setup
from arena.window.state.house import par
from arena.window.state.jobs import in_background
from arena.window.state.saving import personal_best, record_best
from arena.window.widgets.notice import Choice, Notice
from arena.window.words import figure, say


class FreeDuel(Duel):
    def __init__(
        self, setup: Setup, division: DivisionPlan, par_job: Future[float | None] | None = None
    ) -> None:
        super().__init__(setup.session(division))
        self.setup, self.division = setup, division
        self.par = par_job or in_background(lambda: par(division.pairings[0]))
        self.best = personal_best(self.session.pairing)
        self.beaten: bool | None = None
        """Whether this game beat an earlier best; None until it is finished."""
        self.ending, self.footnote = self._ending, self._targets

    def update(self, dt: float) -> None:
        self._record()
        super().update(dt)

    def leave(self) -> None:
        super().leave()
        self._record()

    def again(self) -> None:
        self.app.swap(FreeDuel(self.setup, self.division, self.par))

    def _record(self) -> None:
        state = self.session.state
        if self.beaten is None and state.played == self.session.rules.rounds:
            self.beaten = False
            try:
                improved = record_best(self.session.pairing, state.standing.regret)
            except OSError as error:
                self.session.unsaved = self.session.unsaved or str(error)
                return
            self.beaten = improved and self.best is not None
            self.best = personal_best(self.session.pairing)

    def _targets(self) -> str:
        return targets(self.par.result() if self.par.done() else None, self.best)

    def _ending(self) -> Notice:
        self._record()
        measure = self.measure("regret" if self.game.has_regret else "mistakes")
        score = figure(self.state.standing.regret)
        lines = [say("free.record") if self.beaten else "", self._targets()]
        saved = self.session.saved
        if saved and saved.path and not self.session.unsaved:
            lines.append(say("free.saved", path=self.setup.out or saved.path))
        choices = (
            Choice("done", say("buttons.back"), self.back),
            Choice("again", say("buttons.again"), self.again, ("return", "r")),
        )
        headline = say("free.result", measure=measure, score=score)
        return Notice(headline, "\n".join(filter(None, lines)), choices)


def targets(par: float | None, best: float | None) -> str:
    known = (("free.par", par), ("free.best", best))
    return " · ".join(say(key, score=figure(score)) for key, score in known if score is not None)
