"""A duel of the person's own choosing, played against par and their personal best."""

from concurrent.futures import Future

from arena.play.words import figure, say
from arena.rules.arrays import exceeds
from arena.tournament.plan import DivisionPlan
from arena.window import theme
from arena.window.scenes.duel import DuelScene
from arena.window.scenes.setup import Setup
from arena.window.state.jobs import in_background
from arena.window.state.opponents import par
from arena.window.state.saving import personal_best, record_best
from arena.window.widgets.notice import Notice, Offer, ScoreBar


class FreeDuel(DuelScene):
    def __init__(
        self, setup: Setup, division: DivisionPlan, par_job: Future[float | None] | None = None
    ) -> None:
        super().__init__(setup.session(division))
        self.setup, self.division = setup, division
        self.par = par_job or in_background(lambda: par(division.pairings[0]))
        self.best = personal_best(self.session.pairing)
        self.beaten: bool | None = None
        """Whether this game beat an earlier best; None until it is finished."""
        self.ending = self._ending
        self.footnote = lambda: targets(self._known_par(), self.best)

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

    def signature(self) -> str:
        saved = self.session.saved
        return say("free.saved", path=saved.path) if saved and saved.path else ""

    def _known_par(self) -> float | None:
        return self.par.result() if self.par.done() else None

    def _ending(self) -> Notice:
        self._record()
        score, par = self.state.standing.regret, self._known_par()
        side = 1 if self.feed.seat == "learner" else -1
        made_par = par is not None and not exceeds(side * score, side * par)
        figures = (
            ("free.this_game", score, theme.ADVERSARY if side < 0 else theme.LEARNER),
            ("free.best_bar", self.best, theme.MUTED),
            ("free.par_bar", par, theme.PAR),
        )
        verdict = "no_par" if par is None else "at_par" if made_par else "below_par"
        measure = self.measure(self.charted)
        return Notice(
            say("free.result", measure=measure, score=figure(score)),
            say("free.record") * bool(self.beaten) + "\n" + say(f"free.{verdict}"),
            (
                Offer("done", say("buttons.back"), self.back),
                Offer("again", say("buttons.again"), self.again, ("return", "r")),
            ),
            bars=tuple(
                ScoreBar(say(key), v, colour) for key, v, colour in figures if v is not None
            ),
            winner=side if made_par or self.beaten else 0,
        )


def targets(par: float | None, best: float | None) -> str:
    known = (("free.par", par), ("free.best", best))
    return " · ".join(say(key, score=figure(score)) for key, score in known if score is not None)
