"""Choose a game, its rules and its players."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from arena.play.about import about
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
from arena.window.widgets.controls import button, chip, pager, panel
from arena.window.widgets.header import MIDDLE, header
from arena.window.widgets.marks import dots

CARD = Box(690, 56, 250, 524)
COLOURS: dict[Role, theme.Colour] = {"learner": theme.LEARNER, "adversary": theme.ADVERSARY}
MOST_KNOBS = 5
SETTLING = 0.3
"""Seconds for which a choice must stand before its par is worked out."""


class FreePlay(Scene):
    def __init__(self, setup: Setup | None = None) -> None:
        self.picks = Picks(setup or Setup(None, Settings()))
        self.sheet = RuleSheet(self.picks, self._prepare)
        self.par: Future[PlayedMatch | None] | None = None
        self.dropped: Future[tuple[Path, Role, tuple[str, ...]]] | None = None
        self.controls: dict[Role, tuple[object, list[Control]]] = {}
        """Each side's sliders, after the player that they belong to."""
        self.planning: Future[DivisionPlan]
        self.division: DivisionPlan | None = None
        self.best: float | None = None
        self.stood = 0.0
        self.starting = False
        self._prepare()

    @classmethod
    def with_file(cls, path: Path) -> Scene:
        """The scene for a file that is dropped on any screen."""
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
        roster, chosen = (
            self.picks.rosters[self.picks.side],
            self.picks.players.get(self.picks.side),
        )
        if chosen in roster:
            self.choose(roster[(roster.index(chosen) + steps) % len(roster)])

    def drop(self, path: Path) -> bool:
        if path.suffix.lower() == ".arena":
            return False
        side, settings = self.picks.side, self.picks.settings
        self.dropped = in_background(lambda: (path, *identify(path, side, settings)))
        return True

    def choose(self, player: str | Path) -> None:
        self.picks.choose(self.picks.side, player)
        self._prepare()

    def play(self) -> None:
        self.starting = True

    def resume(self) -> None:
        """The best may have changed, and a plugin's author may have edited it."""
        self._prepare()

    def update(self, dt: float) -> None:
        self.stood += dt
        if self.dropped and self.dropped.done():
            self.picks.add_file(*self.dropped.result())
            self.dropped = None
            self._prepare()
        if self.planning.done() and not (self.division or self.problem):
            self._hear_plan()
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
        self._draw_roster(canvas, Box(SHEET.x, top, SHEET.w, CARD.bottom - top))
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

    def _hear_plan(self) -> None:
        try:
            self.division = self.planning.result()
        except UsageError as error:
            self.problem = str(error)
            return
        for role, player in self.picks.players.items():
            player_spec: PlayerSpec = getattr(self.division.pairings[0], role)
            self.controls[role] = player, parameter_controls(player_spec)

    def _playable(self) -> bool:
        """A file may have been mended since it was last read."""
        chosen = [player for role, player in self.picks.players.items() if role != self.picks.seat]
        return not self.problem or any(isinstance(player, Path) for player in chosen)

    def _game(self) -> Scene:
        setup, division = self.setup, self.division
        if not self.picks.seat:
            title = say(
                "watch.caption", learner=_name(setup.opponent), adversary=_name(setup.stand_in)
            )
            return Waiting(title, lambda: Watch.playing_out(setup.pairing(setup.plan())))
        if division and opponent_of(division.pairings[0]).installed:
            return FreeDuel(setup, division, self.par)
        return reloaded(setup, division, self.par)

    def _draw_roster(self, canvas: Canvas, sheet: Box) -> None:
        picks, side = self.picks, self.picks.side
        box = panel(canvas, sheet, say(f"free.choose_{side}") if picks.seat else " ")
        if not picks.seat:
            tabs = Box(box.x, sheet.y + 7, box.w - 64, 26).columns(2, 5)
            for (role, colour), tab in zip(COLOURS.items(), tabs, strict=True):
                label = say(f"free.{role}_tab", name=_name(picks.players.get(role, "")))
                turn = partial(setattr, picks, "side", role)
                chip(canvas, f"side-{role}", tab, label, turn, role == side, colour)
            box = box.inset(0, 4).moved(0, 4)
        roster, chosen = picks.rosters[side], picks.players.get(side)
        grid = box._replace(h=box.h - 22)
        down = int(grid.h // 29)
        across = 3 if len(roster) <= 3 * down else 4
        most = across * down
        first = roster.index(chosen) // most * most if chosen in roster else 0
        if len(roster) > most:
            pages = ceil(len(roster) / most)
            corner = Box(box.right - 56, sheet.y + 7, 56, 24)
            pager(
                canvas,
                "roster",
                corner,
                lambda way: self.choose(roster[(first // most + way) % pages * most]),
            )
        places = (place for row in grid.rows(down, 4) for place in row.columns(across, 4))
        for player, place in zip(roster[first:], places, strict=False):
            name, press = _name(player), partial(self.choose, player)
            chip(canvas, f"opponent-{name}", place, name, press, player == chosen, COLOURS[side])
        at = box.cx, box.bottom - 6
        canvas.text(say("free.drop"), at, theme.SMALL, theme.MUTED, "centre", room=box.w)

    def _draw_card(self, canvas: Canvas) -> None:
        picks, side = self.picks, self.picks.side
        canvas.box(CARD, theme.LEARNER_TINT if side == "learner" else theme.ADVERSARY_TINT, 14)
        box, player = CARD.inset(14), picks.players.get(side, "")
        owner, controls = self.controls.get(side, (None, []))
        controls = controls[:MOST_KNOBS] if owner == player else []
        scale = canvas.ease("portrait", 1.1 - 0.1 * len(controls))
        at = box.cx, box.y + 74 * scale
        character(canvas, side, at, "out" if self.problem else "calm", scale, name=str(player))
        title = Box(box.x, box.y + 154 * scale, box.w, 34)
        name = _name(player)
        canvas.text(name, title.centre, theme.TITLE, COLOURS[side], "centre", "bold", title.w)
        tuning = Box(box.x, box.bottom - 90 - 38 * len(controls), box.w, 38 * len(controls))
        words = Box(box.x, title.bottom, box.w, tuning.y - title.bottom - 4)
        if self.problem:
            canvas.paragraph(self.problem, words, theme.SMALL)
        elif isinstance(player, Path):
            canvas.paragraph(say("free.plugin" if _is_code(player) else "free.data"), words)
        else:
            canvas.paragraph(about(player, side, picks.game), words)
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


def _is_code(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _name(player: str | Path) -> str:
    return Path(player).name
