"""Replays a recorded game on the duel screen."""

from functools import partial
from math import ceil

from arena.play.person import NAME
from arena.play.views import Span
from arena.play.words import say
from arena.referee.match import KeepOptions
from arena.referee.replays import Replay
from arena.results.records import MatchRecord, PlayedMatch
from arena.rules.errors import Role, UsageError
from arena.tournament.plan import Pairing
from arena.tournament.play import play_pairing
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.scene import Key
from arena.window.scenes.game import BOARD, FOOTER, GameScene, faces
from arena.window.state.added_games import blaming
from arena.window.state.playback import Playback
from arena.window.widgets.characters import Mood
from arena.window.widgets.controls import chip, slider
from arena.window.widgets.header import CAPTION
from arena.window.widgets.marks import triangle

SPEEDS = (1, 3, 10, 100, 1_000, 10_000)
"""The speeds on offer, in rounds a second."""
ANIMATED, HURRIED = 3, 100
DEALT, FLIPS, FLIPPED = 0.2, 0.4, 0.65
"""How far into a round the move has landed, the label starts to arrive, and it has."""


class Watch(GameScene):
    """A replay, which can be paused, stepped and sped up."""

    def __init__(self, record: MatchRecord, replay: Replay) -> None:
        self.playback = Playback(record, replay)
        super().__init__(self.playback)
        self.position = 0.0
        """How far the replay has got, in rounds: 2.5 is half way through round 3."""
        self.speed = SPEEDS[0]
        self.playing = True
        self.output = self.explanation = ""

    @classmethod
    def of(cls, played: PlayedMatch, worst: bool = False) -> "Watch":
        """Return a replay of a match's first game or, with `worst`, of the learner's worst."""
        if not (played.replays or played.record.error):
            raise UsageError(say("watch.no_moves"))
        if not played.replays:
            printed = (played.learner_output + played.adversary_output).strip()
            last_words = "\n".join(printed.splitlines()[-3:])
            raise UsageError(f"{played.record.error}\n{last_words}".strip())
        with blaming(played.record.game):
            watch = cls(played.record, played.replays[-1 if worst else 0])
        watch.output = played.learner_output + played.adversary_output
        watch.explanation = played.explanation
        return watch

    @classmethod
    def playing_out(cls, pairing: Pairing) -> "Watch":
        """Play a match between two machines, which may take a while, and return its replay."""
        with blaming(pairing.rules.game):
            return cls.of(play_pairing(pairing, KeepOptions(replays=True)))

    def enter(self) -> None:
        self.playback.start(self.board.probe())

    def leave(self) -> None:
        self.playback.close()

    def printed(self) -> str:
        return self.output

    def name(self, role: Role) -> str:
        return say("duel.you") if self.feed.names[role] == NAME else super().name(role)

    def keys(self) -> list[Key]:
        return [
            Key(("space",), say("keys.pause"), self.toggle),
            Key(("left",), say("keys.step_back"), partial(self.step, -1)),
            Key(("right",), say("keys.step"), partial(self.step, 1)),
            Key(("up", "+"), say("keys.faster"), partial(self.shift, 1)),
            Key(("down", "-"), say("keys.slower"), partial(self.shift, -1)),
            Key(("home",), say("keys.first"), partial(self.scrub, 0)),
            Key(("end",), say("keys.last"), partial(self.scrub, 1)),
        ]

    def toggle(self) -> None:
        """Pause or play on. At the end, start again."""
        if self.position >= self.playback.length:
            self.position = 0.0
        elif self.playing:
            self.position = ceil(self.position)
        self.playing = not self.playing

    def step(self, rounds: int) -> None:
        """Pause, and move on by so many rounds, or back if the number is negative."""
        self.playing = False
        self.position = clamp(ceil(self.position) + rounds, 0, self.playback.length)

    def scrub(self, share: float) -> None:
        """Pause at this share of the game."""
        self.playing = False
        self.position = round(share * self.playback.length)

    def shift(self, gears: int) -> None:
        """Move up or down the list of speeds by so many places."""
        self.speed = SPEEDS[int(clamp(SPEEDS.index(self.speed) + gears, 0, len(SPEEDS) - 1))]

    def update(self, dt: float) -> None:
        if self.playing:
            self.position = min(self.position + self.speed * dt, self.playback.length)
            self.playing = self.position < self.playback.length
        number, phase = self._phase()
        early = phase < FLIPS
        self.playback.seek(max(0, number - early), dealt=early)

    def moment(self) -> Moment:
        state, (_, phase) = self.feed.state, self._phase()
        if state.pending or not state.played:
            return Moment(state, state.pending, clamp(phase / DEALT))
        revealed = clamp((phase - FLIPS) / (FLIPPED - FLIPS))
        return Moment(state, self.feed.history.round(state.played), 1.0, revealed)

    def moods(self, moment: Moment) -> tuple[Mood, Mood]:
        """Keep both faces calm at speed, where they would flicker."""
        return faces(0) if self.playing and self.speed > ANIMATED else super().moods(moment)

    def hurried(self) -> bool:
        return self.playing and self.speed >= HURRIED

    def draw_game(self, canvas: Canvas) -> None:
        moment = self.moment()
        self.draw_table(canvas, moment, clamp((self._phase()[1] - 0.5) * 2))
        self.board.draw(canvas, BOARD, moment)
        record, replay = self.playback.record, self.playback.replay
        text = say("watch.caption", learner=self.name("learner"), adversary=self.name("adversary"))
        if record.repeat > 1:
            text += " " + say("watch.game", number=replay.number + 1, games=record.repeat)
        if self.playback.length < replay.rules.rounds:
            text += " " + say("watch.cut", rounds=f"{self.playback.length:,}")
        canvas.paragraph(text, CAPTION._replace(h=40), theme.CAPTION)
        if self.explanation:
            at = CAPTION.cx, CAPTION.bottom - 11
            link = (Span(say("watch.attack"), meaning=self.explanation),)
            canvas.text(link, at, colour=theme.ADVERSARY, align="centre")
        elif moment.round and moment.round.salt:
            self.draw_seal(canvas, moment.round, CAPTION.bottom - 10)
        self._draw_transport(canvas)

    def _phase(self) -> tuple[int, float]:
        """Return the number of the round on the table, and the share of it that has passed."""
        number = ceil(self.position)
        if self.playing and self.speed <= ANIMATED:
            return number, self.position - number + 1
        return number, 1.0

    def _draw_transport(self, canvas: Canvas) -> None:
        row = FOOTER.inset(0, 2)
        before, middle, after = row._replace(w=132).columns(3, 5)
        for name, box, way in (("step-back", before, -1), ("step", after, 1)):
            chip(canvas, name, box, "", partial(self.step, way))
            triangle(canvas, (box.cx - 2 * way, box.cy), 5 * way)
            canvas.box(Box.around((box.cx + 5 * way, box.cy), 2, 11), theme.INK)
        chip(canvas, "pause", middle, "", self.toggle, chosen=True)
        if self.playing:
            for dx in (-3.5, 3.5):
                canvas.box(Box.around((middle.cx + dx, middle.cy), 4, 12), theme.PANEL, 1)
        else:
            triangle(canvas, middle.centre, 6, theme.PANEL)
        track = row._replace(x=row.x + 152, w=376)
        share = self.position / self.playback.length
        slider(canvas, "scrub", track, share, self.scrub, steps=min(20, self.playback.length))
        gears = row._replace(x=track.right + 20, w=282).columns(len(SPEEDS), 3)
        for speed, box in zip(SPEEDS, gears, strict=True):
            label = f"{speed // 1000}k" if speed >= 1000 else str(speed)
            choose = partial(setattr, self, "speed", speed)
            chip(canvas, f"speed-{speed}", box, label, choose, speed == self.speed)
        unit = gears[-1].right + 7, row.cy
        canvas.text(
            say("watch.speed"), unit, theme.TINY, theme.MUTED, room=row.right - unit[0] + 12
        )
