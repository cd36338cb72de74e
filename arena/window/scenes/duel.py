"""The duel screen with a person in one seat."""

from abc import abstractmethod

from arena.play.person import opponent_of
from arena.play.score import round_sound
from arena.play.words import say
from arena.window import sounds, theme
from arena.window.boards.board import Moment
from arena.window.canvas import Canvas
from arena.window.motion import clamp
from arena.window.scene import Key
from arena.window.scenes.game import BOARD, FOOTER, GameScene, faces
from arena.window.state.session import Session
from arena.window.widgets.characters import Mood
from arena.window.widgets.header import caption
from arena.window.widgets.notice import Notice, Offer, draw_notice, keys_of

SHOWN = theme.FLIP + theme.HOLD
PATIENCE = 1.0
"""Seconds after which a player is taken to be slow."""
CLOSING_TIME = 3.0


class DuelScene(GameScene):
    """Paces the game: a move lands before an answer is played, and a queue hurries the show."""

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
        if self.printed():
            keys.append(Key(("o",), say("duel.printed"), self.show_printed))
        return keys

    def printed(self) -> str:
        """It includes a traceback, and whatever a file printed before it failed to load."""
        other, failure = opponent_of(self.duel.pairing), self.duel.failure
        output = self.duel.output or (getattr(other, "output", "") if failure else "")
        return "\n".join(filter(None, [output.rstrip("\n"), failure.trace if failure else ""]))

    def update(self, dt: float) -> None:
        self.board.update(dt)
        listening, over = self.session.listening, self.session.over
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
            caption(
                canvas, self._waiting() if self.waited > PATIENCE else self.board.prompt(moment)
            )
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
        """The footer; without one, the last round's seal is shown."""
        return ""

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
    def ending(self) -> Notice:
        """The result, which is asked for in each frame once the game is over."""

    @abstractmethod
    def offers(self) -> tuple[Offer, ...]:
        """The buttons under a failure."""

    def _failure(self) -> Notice:
        fault = self.state.at_fault
        headline = say("duel.forfeit", name=self.name(fault)) if fault else say("duel.failed")
        return Notice(headline, self.state.error, self.offers())
