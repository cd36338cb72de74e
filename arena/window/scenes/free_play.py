"""Shows the screen on which the person chooses a game, its rules and its players."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from arena.play.person import opponent_of
from arena.play.words import line_or, say
from arena.players.spec import PlayerSpec
from arena.results.records import PlayedMatch
from arena.rules.errors import Role, UsageError
from arena.tournament.plan import DivisionPlan
from arena.tournament.settings import Settings
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key, Scene
from arena.window.scenes.free_duel import FreeDuel, find_par, known_par, reloaded, targets
from arena.window.scenes.free_rules import SHEET, RuleSheet
from arena.window.scenes.pac import Pac
from arena.window.scenes.picks import Picks
from arena.window.scenes.roster import COLOURS, TINTS, draw_roster, present
from arena.window.scenes.saved import SavedGames, opening
from arena.window.scenes.setup import Setup, identify
from arena.window.scenes.waiting import Waiting
from arena.window.scenes.watch import Watch
from arena.window.state.added_games import blaming
from arena.window.state.controls import Control, parameter_controls
from arena.window.state.jobs import in_background
from arena.window.state.saving import score_keeper
from arena.window.widgets.characters import character
from arena.window.widgets.control_rows import control_slider, value_name
from arena.window.widgets.controls import button, chip
from arena.window.widgets.header import MIDDLE, header
from arena.window.widgets.marks import dots

CARD = Box(690, 56, 250, 524)
MOST_SLIDERS = 5
SETTLING = 0.3
"""A choice must stand for this many seconds before its par is worked out."""


class FreePlay(Scene):
    """The free play screen. It starts from the rules and the seat of `setup`, if one is given."""

    def __init__(self, setup: Setup | None = None) -> None:
        self.picks = Picks(setup or Setup(None, Settings()))
        self.sheet = RuleSheet(self.picks, self._prepare)
        self.par: Future[PlayedMatch | None] | None = None
        self.dropped: Future[tuple[Path, Role, tuple[str, ...]]] | None = None
        self.controls: dict[Role, tuple[object, list[Control]]] = {}
        """For each side, a player and the sliders for its parameters."""
        self.planning: Future[DivisionPlan]
        self.division: DivisionPlan | None = None
        self.best: float | None = None
        self.stood = 0.0
        self.starting = False
        self._prepare()

    @classmethod
    def with_file(cls, path: Path) -> Scene:
        """Return the scene for a file that was dropped on any screen."""
        if path.suffix.lower() == ".arena":
            return opening(path)
        scene = cls()
        scene.drop(path)
        return scene

    def keys(self) -> list[Key]:
        return [
            Key(("return",), say("free.play"), self.play),
            Key(("left", "up"), say("keys.previous_opponent"), partial(self.scroll, -1)),
            Key(("right", "down"), say("keys.next_opponent"), partial(self.scroll, 1)),
        ]

    def scroll(self, steps: int) -> None:
        side = self.picks.side
        roster, chosen = self.picks.rosters[side], self.picks.players.get(side)
        if chosen in roster:
            self.choose(roster[(roster.index(chosen) + steps) % len(roster)])

    def drop(self, path: Path) -> bool:
        if path.suffix.lower() == ".arena":
            return False
        side, settings = self.picks.side, self.picks.settings
        self.dropped = in_background(lambda: (path, *identify(path, side, settings)))
        return True

    def choose(self, player: str | Path) -> None:
        """Choose a player for the side whose list is on show."""
        self.picks.choose(self.picks.side, player)
        self._prepare()

    def play(self) -> None:
        """Start the game as soon as it has been planned."""
        self.starting = True

    def resume(self) -> None:
        """Plan again, since the best may have changed, or a plugin may have been edited."""
        self._prepare()

    def update(self, dt: float) -> None:
        self.stood += dt
        if self.dropped and self.dropped.done():
            self.picks.add_file(*self.dropped.result())
            self.dropped = None
            self._prepare()
        if self.planning.done() and not (self.division or self.problem):
            self._take_plan()
        if self.division and self.picks.seat and not self.par and self.stood > SETTLING:
            self.par = find_par(self.division)
            self.best = score_keeper(self.division.pairings[0]).best
        if self.starting and not self.dropped and (self.division or self.problem):
            self.starting = False
            if self._playable():
                self.app.push(self._game())

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self, say("free.title"))
        self.sheet.draw_games(canvas)
        rules = self.division.pairings[0].rules if self.division else None
        top = self.sheet.draw_rules(canvas, rules) + 10
        draw_roster(canvas, Box(SHEET.x, top, SHEET.w, CARD.bottom - top), self.picks, self.choose)
        self._draw_card(canvas)
        doors = ("saved", "saved.title", SavedGames), ("pac", "free.lab", Pac)
        for (name, key, scene), box in zip(
            doors, Box(616, MIDDLE - 14, 288, 28).columns(2, 8), strict=True
        ):
            meaning = line_or(f"meanings.{name}", "")
            chip(canvas, name, box, say(key), partial(self._open, scene), meaning=meaning)

    def _open(self, scene: Callable[[], Scene]) -> None:
        self.app.push(scene())

    def _prepare(self) -> None:
        """Plan the game that is picked, in the background."""
        if self.par:
            self.par.cancel()
        self.setup, self.problem = self.picks.setup(), self.picks.problem
        self.division = self.best = self.par = None
        self.stood = 0.0
        if not (self.problem or self.setup.opponent) or self.setup.stand_in == "":
            self.problem = self.problem or say("free.nobody")
        self.planning = in_background(blaming(self.picks.game)(self.setup.plan))

    def _take_plan(self) -> None:
        try:
            self.division = self.planning.result()
        except UsageError as error:
            self.problem = str(error)
            return
        for role, player in self.picks.players.items():
            spec: PlayerSpec = getattr(self.division.pairings[0], role)
            self.controls[role] = player, parameter_controls(spec)

    def _playable(self) -> bool:
        """Return True if Play can be pressed. A faulty file may have been mended since
        it was read.
        """
        chosen = [player for role, player in self.picks.players.items() if role != self.picks.seat]
        return not self.problem or any(isinstance(player, Path) for player in chosen)

    def _game(self) -> Scene:
        setup, division = self.setup, self.division
        if not self.picks.seat:
            names = {
                role: present(player, role, self.picks.game).name
                for role, player in self.picks.players.items()
            }
            title = say("watch.caption", **names)
            return Waiting(title, lambda: Watch.playing_out(setup.pairing(setup.plan())))
        if division and opponent_of(division.pairings[0]).installed:
            return FreeDuel(setup, division, self.par)
        return reloaded(setup, division, self.par)

    def _draw_card(self, canvas: Canvas) -> None:
        picks, side = self.picks, self.picks.side
        canvas.box(CARD, TINTS[side], 14)
        box, player = CARD.inset(14), picks.players.get(side, "")
        owner, controls = self.controls.get(side, (None, []))
        controls = controls[:MOST_SLIDERS] if owner == player else []
        scale = canvas.ease("portrait", 1.1 - 0.1 * len(controls))
        at = box.cx, box.y + 74 * scale
        character(canvas, side, at, "out" if self.problem else "calm", scale, name=str(player))
        title = Box(box.x, box.y + 154 * scale - 6, box.w, 34)
        opponent = present(player, side, picks.game)
        at = title.cx, title.y + 12
        canvas.text(opponent.name, at, theme.TITLE, COLOURS[side], "centre", "bold", title.w)
        if opponent.name != Path(player).name:  # Show the name that the command line takes.
            at = title.cx, title.bottom - 1
            canvas.text(str(player), at, theme.TINY, theme.MUTED, "centre", "mono", title.w)
        tuning = Box(box.x, box.bottom - 90 - 38 * len(controls), box.w, 38 * len(controls))
        words = Box(box.x, title.bottom + 6, box.w, tuning.y - title.bottom - 10)
        if self.problem:
            canvas.paragraph(self.problem, words, theme.SMALL)
        else:
            canvas.paragraph(opponent.line, words)
        for control, row in zip(controls, tuning.rows(len(controls) or 1), strict=False):
            self._draw_control(canvas, row, control)
        at = box.cx, box.bottom - 72
        if self.par and not self.par.done():
            dots(canvas, at)
        else:
            goals = targets(known_par(self.par), self.best)
            canvas.text(goals, at, theme.LEAD, align="centre", room=box.w)
        place = Box(box.x, box.bottom - 52, box.w, 48)
        label = say("free.play" if picks.seat else "free.watch")
        button(canvas, "play", place, label, self.play, "primary", theme.LEAD, self._playable())

    def _draw_control(self, canvas: Canvas, row: Box, control: Control) -> None:
        side = self.picks.side
        value = self.picks.parameters[side].get(control.name, control.default)

        def tune(value: Any) -> None:
            self.picks.tune(side, control, value)
            self._prepare()

        y = row.y + 8
        canvas.text(control.name, (row.x, y), theme.SMALL, style="bold", room=row.w - 96)
        canvas.text(
            value_name(value), (row.right, y), theme.SMALL, COLOURS[side], "right", "bold", 90
        )
        if meaning := line_or(f"meanings.parameter.{control.name}", ""):
            canvas.explain(f"about-{control.name}", row._replace(h=16), meaning)
        track = Box(row.x + 9, row.y + 16, row.w - 18, 20)
        control_slider(
            canvas, f"parameter-{control.name}", track, control, value, tune, COLOURS[side]
        )
