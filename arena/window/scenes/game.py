"""Lays out the duel screen, both for playing and for watching."""

from abc import abstractmethod
from collections.abc import Callable
from math import exp

import numpy as np

from arena.play.commitments import sealed_text
from arena.play.feed import Feed
from arena.play.history import ChartLine, Round
from arena.play.opponents import about, display_name
from arena.play.words import figure, line_or, plain, say
from arena.rules.errors import Role, UsageError
from arena.rules.registry import GAMES
from arena.window import theme
from arena.window.boards import board_for, check_drawable
from arena.window.boards.board import Moment
from arena.window.boards.plain import PlainBoard
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Scene
from arena.window.scenes.printout import Printout
from arena.window.state.added_games import blaming
from arena.window.widgets.characters import Mood, character
from arena.window.widgets.chart import Polyline, chart, thinned
from arena.window.widgets.controls import bar, panel
from arena.window.widgets.header import MIDDLE, header
from arena.window.widgets.marks import eye

BOARD = Box(212, 108, 536, 276)
SIDES: dict[Role, Box] = {"learner": Box(20, 108, 184, 276), "adversary": Box(756, 108, 184, 276)}
MIND = Box(20, 396, 232, 160)
STRIP = Box(262, 396, 286, 160)
CHART = Box(558, 396, 382, 160)
FOOTER = Box(20, 562, 920, 32)
FARTHEST_BOUND = 12
"""The chart makes room for a bound only if it is within this many times the line's height."""


class GameScene(Scene):
    """The learner on the left, the adversary on the right, and the game's board between them."""

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.game = GAMES[feed.rules.game]
        check_drawable(feed.rules)
        with blaming(feed.rules.game):
            self.board = board_for(feed.rules.game).of(feed)
        self.board_error = ""
        """The error for which an added game's board was replaced by the plain one, if any."""
        self.on_expectation = self.game.randomized and feed.rules.sees != "draw"
        self.traits = self.game.traits(feed.rules)
        self.charted = "regret" if self.traits.has_regret else self._paid_word()
        self.frames = 0

    def draw(self, canvas: Canvas) -> None:
        try:
            with blaming(self.feed.rules.game):
                self.draw_game(canvas)
        except UsageError as error:
            canvas.clip(None)
            if self.board_error:  # the game itself is at fault, since the plain board fails too
                header(canvas, self, "")
                canvas.paragraph(str(error), BOARD, theme.LEAD, theme.ADVERSARY)
            else:
                self.board, self.board_error = PlainBoard(self.feed), str(error)
        if self.board_error:
            canvas.text(
                self.board_error, (930, MIDDLE + 20), theme.TINY, theme.ADVERSARY, "right", room=900
            )

    @abstractmethod
    def draw_game(self, canvas: Canvas) -> None:
        """Draw one frame. If an added game's board fails here, the plain board takes its place."""

    def footnote(self) -> str:
        """Return a line to show under the score."""
        return ""

    def printed(self) -> str:
        """Return what plugin files have printed."""
        return ""

    def show_printed(self) -> None:
        """Open a screen with all that plugin files have printed."""
        self.app.push(Printout(self.printed))

    def scroll(self, steps: int) -> None:
        self.board.scroll(steps)

    @abstractmethod
    def moment(self) -> Moment:
        """Return the state of the game and of its animations in this frame."""

    def moods(self, moment: Moment) -> tuple[Mood, Mood]:
        """Return the learner's mood and the adversary's."""
        if moment.state.at_fault:
            return ("out", "calm") if moment.state.at_fault == "learner" else ("calm", "out")
        if moment.round is None or moment.revealed < 0.5:
            return "calm", "calm"
        return faces(self.board.winner(moment.round))

    def name(self, role: Role) -> str:
        """Return the name under which a side is shown."""
        if role == self.feed.seat:
            return say("duel.you")
        return display_name(self.feed.names[role], role)

    def draw_table(self, canvas: Canvas, moment: Moment, jolt: float = 0.0) -> None:
        """Draw all but the caption, the board and the footer. `jolt` animates the characters."""
        header(canvas, self, self.board.title())
        self._draw_round(canvas, moment)
        for role, mood in zip(SIDES, self.moods(moment), strict=True):
            self._draw_side(canvas, role, moment, mood, jolt)
        self._draw_panels(canvas, moment)

    def hurried(self) -> bool:
        """Return True while rounds pass faster than anyone could read them."""
        return False

    def _draw_panels(self, canvas: Canvas, moment: Moment) -> None:
        """Draw the three lower panels. While rounds are hurried, they take turns to be redrawn."""
        board, hurried = self.board, self.hurried()
        self.frames += 1

        def sheet(
            turn: int, box: Box, title: str, draw: Callable[[Canvas, Box, Moment], None]
        ) -> None:
            shown = moment.state, self.feed.history.bound.rounds.count
            key = (self.frames + turn) // 3 if hurried else shown
            canvas.still(box, key, lambda: draw(canvas, panel(canvas, box, title), moment), hurried)

        if printed := self.printed():
            self._draw_printed(canvas, printed)
        else:
            sheet(0, STRIP, say("duel.recent"), board.draw_strip)
        sheet(1, MIND, board.mind_title(), board.draw_mind)
        sheet(2, CHART, say("duel.chart", measure=self.measure(self.charted)), self._draw_chart)

    def _draw_printed(self, canvas: Canvas, printed: str) -> None:
        """The last lines take the place of the recent rounds, and a click shows them all."""
        canvas.spot("printed", STRIP, lambda _: self.show_printed())
        box = panel(canvas, STRIP, say("duel.printed_panel"))
        lines = printed[-2000:].expandtabs(2).splitlines()[-7:]
        for line, row in zip(lines, box.rows(7), strict=False):
            canvas.text(line[:80], (row.x, row.cy), theme.TINY, style="mono", room=row.w)

    def draw_seal(self, canvas: Canvas, played: Round, y: float) -> None:
        """Draw a round's opened commitment, in a form that can be typed into a shell."""
        text = sealed_text(played.draw, played.salt)
        text = text if len(text) < 50 else f"{text[:24]}…{text[-20:]}"
        label, proof = say("duel.seal", round=played.number), f'sha256("{text}") = {played.seal}…'
        x = BOARD.cx - canvas.measure(proof, theme.TINY, "mono") / 2
        x += canvas.measure(label, theme.TINY) / 2
        canvas.text(label, (x - 4, y), theme.TINY, theme.MUTED, "right")
        canvas.text(proof, (x + 4, y), theme.TINY, theme.MUTED, style="mono")

    def _draw_round(self, canvas: Canvas, moment: Moment) -> None:
        rounds, played = self.feed.rules.rounds, moment.state.played
        number = moment.round.number if moment.round else played + 1
        number = played + 1 if moment.open else number
        text = say("duel.round", round=f"{number:,}", rounds=f"{rounds:,}")
        canvas.text(text, (BOARD.cx, MIDDLE - 5), theme.SMALL, align="centre", style="bold")
        track = Box.around((BOARD.cx, MIDDLE + 11), 140, 5)
        bar(canvas, track, canvas.ease("progress", played / rounds), theme.INK)

    def _draw_side(
        self, canvas: Canvas, role: Role, moment: Moment, mood: Mood, jolt: float
    ) -> None:
        box, standing = SIDES[role], moment.state.standing
        learner = role == "learner"
        colour = theme.LEARNER if learner else theme.ADVERSARY
        character(canvas, role, (box.cx, box.y + 64), mood, 0.92, jolt, self.feed.names[role])
        name = Box(box.x, box.y + 134, box.w, 28)
        canvas.text(self.name(role), name.centre, theme.LEAD, colour, "centre", "bold", name.w)
        if meaning := about(self.feed.names[role], role, self.feed.rules.game):
            canvas.explain(f"about-{role}", name, meaning)
        sees = self.feed.rules.sees
        sight = sees if self.game.randomized or sees == "nothing" else "guess"
        note = say("duel.learner" if learner else f"sees.{sight}")
        x = box.cx + (0 if learner else 14)
        width = canvas.text(note, (x, box.y + 172), theme.SMALL, align="centre", room=box.w - 28)
        if not learner:
            eye(canvas, (x - width / 2 - 16, box.y + 172), sees)

        paid, swapped = self._paid_word(), self._regret_is_the_learners()
        shows_loss = learner != swapped
        if paid == "mistakes" and not self.traits.has_regret:
            right = moment.state.played - standing.loss
            kind, value = ("right", right) if learner else ("forced", standing.loss)
        else:
            kind, value = (paid, standing.loss) if shows_loss else (self.charted, standing.regret)
        tile = Box(box.x + 12, box.y + 190, box.w - 24, 86)
        canvas.box(tile, theme.LEARNER_TINT if learner else theme.ADVERSARY_TINT, 14)
        footnote = "" if shows_loss else self.footnote()
        score = figure(value)
        if self._secret(moment.state.played):
            score, footnote = (score, "") if shows_loss else ("?", say("duel.secret_until"))
        elif shows_loss and self.traits.has_regret:
            best, expected = figure(standing.best_loss), figure(standing.expected_loss)
            both = self.on_expectation and len(best + expected) <= 10
            key = "duel.expected_loss" if both else "duel.best_loss"
            footnote = say(key, best=best, expected=expected)
            if self.traits.growth:
                kind, score = self.traits.growth, figure(_grown(standing.loss))
                footnote = say("duel.best_loss", best=figure(_grown(standing.best_loss)))
        if swapped and shows_loss:
            kind = {"mistakes": "forced"}.get(kind, f"your_{kind}")
        y = tile.y + (28 if footnote else 34)
        number = Box.around((tile.cx, y), tile.w - 10, 52)
        size = theme.HUGE if len(score) < 6 else theme.TITLE
        canvas.text(score, number.centre, size, colour, "centre", "bold", number.w)
        canvas.text(
            self.measure(kind, count=score),
            (tile.cx, y + 27),
            theme.SMALL,
            align="centre",
            style="bold",
            room=number.w,
        )
        canvas.text(footnote, (tile.cx, y + 45), theme.TINY, theme.MUTED, "centre", room=number.w)

    def measure(self, kind: str, count: str = "") -> str:
        """Return the name of a figure such as "regret", in agreement with the number `count`."""
        key = "expected_regret" if kind == "regret" and self.on_expectation else kind
        return line_or(f"measures.{key}", kind.replace("_", " "), count=count)

    def _regret_is_the_learners(self) -> bool:
        """Return True if the person is the learner, since regret stands on their own card."""
        return self.feed.seat == "learner" and self.traits.has_regret

    def _paid_word(self) -> str:
        whole = self.traits.counts_mistakes and self.traits.loss_word == "mistakes"
        return "mistakes" if whole else "loss"

    def _secret(self, played: int) -> bool:
        blind = self.board.partial_feedback and self.feed.seat == "learner"
        return blind and played < self.feed.rules.rounds

    def _draw_chart(self, canvas: Canvas, room: Box, moment: Moment) -> None:
        played = moment.state.played
        if self._secret(played):
            canvas.paragraph(say("duel.secret"), room.inset(24, 0), colour=theme.MUTED)
            return
        rounds, history = self.feed.rules.rounds, self.feed.history
        span = rounds if rounds <= 100 else min(rounds, max(50, played * 1.2))
        span = max(played, canvas.ease("span", float(span)))
        score = series_line(
            plain(say(f"measures.{self.charted}")), history.regret, played, theme.ADVERSARY
        )
        bound = series_line(say("chart.bound"), history.bound, played, theme.BOUND, 7)
        low, high = min(score.ys.min() * 1.1, 0.0), max(score.ys.max() * 1.1, 1.0)
        lines = [bound, score]
        if len(bound.ys) and bound.ys[-1] < FARTHEST_BOUND * high:
            high = max(high, min(bound.ys.max() * 1.35, FARTHEST_BOUND * high))
        elif self.board.half_line:
            high = max(high, min(span / 2, 10))
        if self.board.half_line:
            ends = np.array([0, span])
            lines.insert(0, Polyline(say("chart.half"), ends, ends / 2, theme.MUTED, 3.5))
        top = max(canvas.ease("top", float(high), 8), score.ys.max())
        bottom = min(canvas.ease("bottom", float(low), 8), score.ys.min())
        chart(canvas, room._replace(h=room.h + 4), lines, span, top, bottom)


def series_line(
    label: str, series: ChartLine, played: int, colour: theme.Colour, dash: float = 0
) -> Polyline:
    """Return a line for the chart. A solid one starts from 0 at round 0, and a dashed
    one need not.
    """
    rounds, values = series.until(played)
    kept = thinned(len(rounds), 24) if dash else thinned(len(rounds))
    xs, ys = rounds[kept], values[kept]
    if not dash:
        xs, ys = np.append(0, xs), np.append(0.0, ys)
    elif len(xs) == 1:
        xs, ys = np.append(0, xs), np.append(ys, ys)
    return Polyline(label, xs, ys, colour, dash)


def _grown(loss: float) -> float:
    """Turn a loss that is minus the logarithm of a wealth back into that wealth."""
    return exp(min(-loss, 700))


def faces(winner: float) -> tuple[Mood, Mood]:
    """Return the learner's and the adversary's moods. `winner` is positive for the learner."""
    if not winner:
        return "calm", "calm"
    return ("glad", "upset") if winner > 0 else ("upset", "glad")
