"""Runs the duel screen while a person plays one side."""

from abc import abstractmethod
from functools import partial

from arena.play.person import opponent_of
from arena.play.score import round_sound
from arena.play.words import say
from arena.window import sounds, theme
from arena.window.boards.board import Moment
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.scene import Key
from arena.window.scenes.game import BOARD, FOOTER, GameScene, faces
from arena.window.state.session import Session
from arena.window.widgets.characters import Mood
from arena.window.widgets.controls import chip
from arena.window.widgets.header import MIDDLE
from arena.window.widgets.notice import Notice, Offer, draw_notice, keys_of

SHOWN = theme.FLIP + theme.HOLD
"""The seconds for which a round's result stays on show."""
PATIENCE = 1.0
"""After this many seconds, the screen says that a player is slow."""
CLOSING_TIME = 3.0
"""The most seconds for which leaving waits, so that the last moves are played and saved."""
GOAL, PROMPT = Box(30, 45, 900, 22), Box(30, 67, 900, 41)
TOOLS = Box(716, MIDDLE - 14, 188, 28)


class DuelScene(GameScene):
    """A game that a person plays, paced so that each move lands before it is answered.

    Answers that are waiting in the board's queue speed the animations up.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session.duel)
        self.session, self.duel = session, session.duel
        self.state = self.duel.state
        self.notice: Notice | None = None
        self.since_reveal = SHOWN
        self.since_deal = self.since_end = self.waited = 0.0

    def enter(self) -> None:
        self.session.start(self.board.probe(), self.board.picks_instance())

    def leave(self) -> None:
        while self.board.given:
            self.session.give(self.board.given.popleft())
        self.session.close(0.0 if self.waited > PATIENCE else CLOSING_TIME)

    def keys(self) -> list[Key]:
        keys = keys_of(self.notice.choices) if self.notice else self.board.keys()
        keys += (Key(tool.keys, tool.label, tool.action) for tool in self._tools())
        if self.printed():
            keys.append(Key(("o",), say("duel.printed"), self.show_printed))
        return keys

    def undo(self) -> None:
        """Take back the person's last move, even one that is still waiting to be played."""
        if self.board.given:
            self.board.given.pop()
        else:
            self.session.give("undo")

    def printed(self) -> str:
        """Return what the plugin printed, even while it failed to load, and any traceback."""
        other, failure = opponent_of(self.duel.pairing), self.duel.failure
        output = self.duel.output or (getattr(other, "output", "") if failure else "")
        return "\n".join(filter(None, [output.rstrip("\n"), failure.trace if failure else ""]))

    def update(self, dt: float) -> None:
        self.board.update(dt)
        listening, over = self.session.listening, self.session.over
        if self.session.duel is not self.duel:
            self._step_back()
        before, self.state = self.state, self.duel.state
        if self.state.played != before.played:
            self.since_reveal = self.since_deal = 0.0
            self._sound(self.state.played)
        step = dt * (1 + 5 * len(self.board.given))
        self.since_reveal += step
        if self.since_reveal >= SHOWN and self.state.pending:
            self.since_deal += step
        self.waited = 0.0 if listening or over else self.waited + dt
        if self.state.error or (over and self.since_reveal >= SHOWN):
            self.board.given.clear()
            self.notice = self._failure() if self.state.error else self.ending()
            self.since_end += dt
        elif listening and self.board.given and self._settled():
            answers = self.board.given.popleft()
            if self.board.fits(answers, self.state.pending):
                self.session.give(answers)

    def moment(self) -> Moment:
        state = self.state
        is_open = state.asks is not None and self._settled() and not self.notice
        if state.pending and self.since_reveal >= SHOWN:
            return Moment(state, state.pending, clamp(self.since_deal / theme.DEAL), 0.0, is_open)
        last = self.feed.history.round(state.played) if state.played else None
        return Moment(state, last, 1.0, clamp(self.since_reveal / theme.FLIP), is_open)

    def hurried(self) -> bool:
        return self.board.flowing and not self.notice

    def moods(self, moment: Moment) -> tuple[Mood, Mood]:
        if self.notice and not self.state.error:
            return faces(self.notice.winner)
        return super().moods(moment)

    def draw_game(self, canvas: Canvas) -> None:
        moment = self.moment()
        self.draw_table(canvas, moment, clamp((self.since_reveal - theme.FLIP / 2) / theme.HOLD))
        if self.notice:
            box = BOARD._replace(y=BOARD.y - 44, h=BOARD.h + 40)
            draw_notice(canvas, box, self.notice, self.since_end)
        else:
            self.board.draw(canvas, BOARD, moment)
            shown = self.state, self.goal()
            canvas.still(GOAL, shown, partial(self._draw_goal, canvas), at_once=True)
            prompt = self._waiting() if self.waited > PATIENCE else self.board.prompt(moment)
            canvas.paragraph(prompt, PROMPT, theme.LEAD, least=theme.SMALL)
        places = TOOLS.columns(2, 6)
        for tool, place in zip(self._tools(), places, strict=False):
            chip(canvas, tool.name, place, tool.label, tool.action, tier="frame")
        if self.session.unsaved:
            text = say("duel.unsaved", cause=self.session.unsaved)
            canvas.text(text, FOOTER.centre, theme.SMALL, theme.ADVERSARY, "centre", room=FOOTER.w)
        elif self.signature():
            canvas.text(
                self.signature(), FOOTER.centre, theme.TINY, theme.MUTED, "centre", room=FOOTER.w
            )
        elif self.state.played:
            self.draw_seal(canvas, self.feed.history.round(self.state.played), FOOTER.cy)

    def signature(self) -> str:
        """Return a line for the footer, or "" to show the last round's seal there."""
        return ""

    def _step_back(self) -> None:
        """Show the earlier game with which an undo has replaced the session's duel."""
        self.duel = self.session.duel
        self.feed = self.board.feed = self.duel
        self.state, self.notice = self.duel.state, None
        self.since_reveal, self.since_deal, self.since_end = SHOWN, 0.0, 0.0
        sounds.play("click")

    def _tools(self) -> list[Offer]:
        """Return the chips that undo and restart, once there is something to take back."""
        if not self.duel.can_undo:
            return []
        undo = Offer("undo", say("view.undo"), self.undo, ("u",))
        restart = Offer("restart", say("view.restart"), self.again, ("r",))
        return [undo] if self.notice else [undo, restart]

    def _draw_goal(self, canvas: Canvas) -> None:
        """State the goal or, if the person has broken the board's rule, say so."""
        foul = self.board.foul(self.state.played)
        text = foul or f"{self.goal()} {self.board.rule()}".strip()
        colour = theme.ADVERSARY if foul else theme.INK
        width = min(GOAL.w, canvas.measure(text) + 28)
        canvas.box(
            Box.around(GOAL.centre, width, GOAL.h), theme.mix(theme.PANEL, theme.GOLD, 0.4), 11
        )
        canvas.text(text, GOAL.centre, theme.BODY, colour, "centre", room=GOAL.w - 20)

    def _sound(self, number: int) -> None:
        winner = self.board.winner(self.feed.history.round(number))
        if sound := round_sound(self.feed.seat, winner, number == self.duel.rules.rounds):
            sounds.play(sound)

    def _settled(self) -> bool:
        if self.state.pending:
            return self.since_deal >= theme.DEAL
        return self.since_reveal >= SHOWN

    def _waiting(self) -> str:
        other = self.name("learner" if self.feed.seat == "adversary" else "adversary")
        return say("duel.waiting", name=other, seconds=int(self.waited))

    @abstractmethod
    def goal(self) -> str:
        """Return the sentence that tells the person what to aim for."""

    @abstractmethod
    def again(self) -> None:
        """Start a new game on the same terms."""

    @abstractmethod
    def ending(self) -> Notice:
        """Return the result. This is called in each frame once the game is over."""

    @abstractmethod
    def offers(self) -> tuple[Offer, ...]:
        """Return the buttons to show under a failure."""

    def _failure(self) -> Notice:
        fault = self.state.at_fault
        headline = say("duel.forfeit", name=self.name(fault)) if fault else say("duel.failed")
        return Notice(headline, self.state.error, self.offers())
