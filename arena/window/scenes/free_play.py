"""Choose an opponent and the rules."""

import inspect
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any, get_args

from arena.entrants.classes import ClassEntrant
from arena.entrants.entrant import Entrant
from arena.entrants.resolve import installed_entrants, resolve
from arena.play.person import opponent_of
from arena.play.words import say
from arena.rules.errors import Role, UsageError
from arena.rules.games import GAMES
from arena.rules.values import Sees
from arena.tournament.plan import DivisionPlan
from arena.tournament.settings import Settings, make_rules
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key, Scene
from arena.window.scenes.free_duel import FreeDuel, targets
from arena.window.scenes.pac import Pac
from arena.window.scenes.setup import ROUNDS, Setup
from arena.window.state.jobs import in_background
from arena.window.state.opponents import par
from arena.window.state.saving import personal_best
from arena.window.state.sources import plays_with_a_loan
from arena.window.widgets.characters import character
from arena.window.widgets.controls import button, chip, panel, shares
from arena.window.widgets.header import MIDDLE, header
from arena.window.widgets.marks import dots

CLASSES = ("constants", "thresholds:7", "singletons:7", "all:3", "advice:5")
LENGTHS = (10, 20, 50, 100, 1000)
FAVOURITES = {"learner": "hedge", "adversary": "contrarian"}

RULES = Box(20, 56, 660, 39)
"""Its height is one row's."""
CARD = Box(692, 56, 248, 524)
SETTLING = 0.3
"""Seconds for which a choice must stand before its par is worked out."""


class FreePlay(Scene):
    def __init__(self, setup: Setup | None = None) -> None:
        self.setup = setup or Setup(None, Settings())
        self.file: Path | None = None
        self.division: DivisionPlan | None = None
        self.par: Future[float | None] | None = None
        self.best: float | None = None
        self.problem = ""
        self.stood = 0.0
        self.starting = False
        self.change()

    @classmethod
    def with_file(cls, path: Path) -> "FreePlay":
        scene = cls()
        scene.drop(path)
        return scene

    @property
    def side(self) -> Role:
        """The opponent's."""
        return "learner" if self.setup.seat == "adversary" else "adversary"

    def keys(self) -> list[Key]:
        return [
            Key(("return",), say("free.play"), self.play),
            Key(("left", "up"), say("keys.previous_opponent"), partial(self.scroll, -1)),
            Key(("right", "down"), say("keys.next_opponent"), partial(self.scroll, 1)),
        ]

    def scroll(self, steps: int) -> None:
        specs = self._specs()
        if specs:
            now = specs.index(self.setup.opponent) if self.setup.opponent in specs else 0
            self.choose(specs[(now + steps) % len(specs)])

    def drop(self, path: Path) -> bool:
        self.file = path
        self._prepare(replace(self.setup, opponent=path), follow=True)
        return True

    def change(self, **changes: Any) -> None:
        """Other rules. If the opponent cannot play under them, one that can steps in."""
        settings = self.setup.settings
        if "game" in changes:
            settings = _in_game(settings, changes["game"])
        seat = changes.pop("seat", self.setup.seat)
        self.file = self.file if seat == self.setup.seat else None
        settings = replace(settings, **changes)
        settings = replace(settings, game=settings.game or _first_game(settings))
        self.setup = replace(self.setup, settings=settings, seat=seat)
        self._list_house()
        specs = self._specs()
        wanted = (self.setup.opponent, FAVOURITES[self.side], *specs)
        self.choose(next((spec for spec in wanted if spec in specs), FAVOURITES[self.side]))

    def choose(self, opponent: str | Path) -> None:
        self._prepare(replace(self.setup, opponent=opponent))

    def play(self) -> None:
        self.starting = True

    def update(self, dt: float) -> None:
        self.stood += dt
        if self.planning.done() and not (self.division or self.problem):
            try:
                self.setup, self.division = self.planning.result()
                self._list_house()
            except UsageError as error:
                self.problem = str(error)
        self.starting &= not self.problem
        if (division := self.division) is None:
            return
        if self.par is None and (self.stood > SETTLING or self.starting):
            self.par = in_background(lambda: par(division.pairings[0]))
            self.best = personal_best(division.pairings[0])
        if self.starting:
            self.starting = False
            self.app.push(FreeDuel(self.setup, division, self.par))

    def resume(self) -> None:
        """The best may have changed, and a plugin's author may have edited it."""
        self.choose(self.setup.opponent)

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self, say("free.title"))
        chip(
            canvas,
            "pac",
            Box(764, MIDDLE - 14, 140, 28),
            say("free.lab"),
            lambda: self.app.push(Pac()),
        )
        top = self._draw_rules(canvas) + 10
        rest = Box(RULES.x, top, RULES.w, CARD.bottom - top)
        self._draw_opponents(canvas, panel(canvas, rest, say(f"free.choose_{self.side}")))
        self._draw_card(canvas)

    def _prepare(self, setup: Setup, follow: bool = False) -> None:
        self.setup, self.stood, self.problem = setup, 0.0, ""
        self.division = self.par = self.best = None
        side = self.side

        def plan(setup: Setup = setup) -> tuple[Setup, DivisionPlan]:
            if follow:  # a dropped plugin brings its own game
                games = resolve(setup.opponent, side, setup.settings.limits)[0].games
                if games and setup.settings.game not in games:
                    setup = replace(setup, settings=_in_game(setup.settings, games[0]))
            return setup, setup.plan()

        self.planning = in_background(plan)

    def _list_house(self) -> None:
        settings = self.setup.settings
        rules = make_rules(replace(settings, rounds=settings.rounds or ROUNDS), str(settings.game))
        sourced = settings.source is not None  # only planning reads the file, and so can tell
        entrants = installed_entrants(self.side, rules.game)
        self.names = [
            e.name
            for e in entrants
            if sourced
            or e.supports(rules, settings.limits)
            or plays_with_a_loan(e, rules, settings.limits)
        ]

    def _specs(self) -> list[Any]:
        return [*self.names, self.file] if self.file else [*self.names]

    def _draw_rules(self, canvas: Canvas) -> float:
        """Returns where the panel ends."""
        settings, options = self.setup.settings, GAMES[str(self.setup.settings.game)].options
        rounds = self.division.heading.rounds if self.division else settings.rounds or ROUNDS
        rows: list[tuple[str, Any, dict[Any, str]]] = [
            ("seat", self.setup.seat, {r: say(f"free.as_{r}") for r in ("adversary", "learner")}),
            ("game", settings.game, {game: say(f"games.{game}") for game in GAMES}),
            ("sees", settings.sees, {sees: say(f"sees.{sees}") for sees in get_args(Sees)}),
            ("rounds", rounds, {n: f"{n:,}" for n in LENGTHS}),
        ]
        if "hypotheses" in options:
            rows.append(("hypotheses", settings.hypotheses or CLASSES[0], {c: c for c in CLASSES}))
            truths = {False: say("free.any_labels"), True: say("free.true_labels")}
            rows.append(("realizable", settings.realizable, truths))
        sheet = RULES._replace(h=RULES.h * len(rows) + 24)
        lines = panel(canvas, sheet).rows(len(rows))
        for (option, chosen, labels), row in zip(rows, lines, strict=True):
            name = say(f"free.{option}")
            canvas.text(name, (row.x, row.cy), theme.SMALL, theme.MUTED, style="bold", room=92)
            places = shares(
                canvas, Box(row.x + 96, row.cy - 14, row.w - 96, 28), [*labels.values()]
            )
            for (value, label), place in zip(labels.items(), places, strict=True):
                action = partial(self.change, **{option: value})
                chip(canvas, f"{option}-{value}", place, label, action, value == chosen)
        return sheet.bottom

    def _draw_opponents(self, canvas: Canvas, box: Box) -> None:
        specs = self._specs()
        colour = theme.LEARNER if self.side == "learner" else theme.ADVERSARY
        grid = box._replace(h=box.h - 26)
        across = 4 if len(specs) > 15 else 3
        rows = grid.rows(max(5, ceil(len(specs) / across)), 5)
        places = (place for row in rows for place in row.columns(across, 5))
        for spec, place in zip(specs, places, strict=False):
            name, chosen = Path(spec).name, spec == self.setup.opponent
            chip(
                canvas, f"opponent-{name}", place, name, partial(self.choose, spec), chosen, colour
            )
        at = box.cx, box.bottom - 9
        canvas.text(say("free.drop"), at, theme.SMALL, theme.MUTED, "centre", room=box.w)

    def _draw_card(self, canvas: Canvas) -> None:
        learner = self.side == "learner"
        canvas.box(CARD, theme.LEARNER_TINT if learner else theme.ADVERSARY_TINT, 14)
        box = CARD.inset(16)
        character(canvas, self.side, (box.cx, box.y + 92), "out" if self.problem else "calm", 1.2)
        name, colour = Path(self.setup.opponent).name, theme.LEARNER if learner else theme.ADVERSARY
        title = Box(box.x, box.y + 186, box.w, 36)
        canvas.paragraph(name, title, theme.TITLE, colour, style="bold")
        about = Box(box.x, title.bottom, box.w, 160)
        if self.division:
            canvas.paragraph(_about(opponent_of(self.division.pairings[0])), about)
        elif self.problem:
            canvas.paragraph(self.problem, about._replace(h=200), theme.SMALL)
        elif self.stood > SETTLING:
            dots(canvas, about.centre)
        goals = targets(self.par.result() if self.par and self.par.done() else None, self.best)
        canvas.text(goals, (box.cx, box.bottom - 84), theme.LEAD, align="centre", room=box.w)
        place = Box(box.x, box.bottom - 56, box.w, 52)
        ready = not self.problem
        button(canvas, "play", place, say("free.play"), self.play, "primary", theme.LEAD, ready)


def _about(entrant: Entrant) -> str:
    if isinstance(entrant, ClassEntrant):
        return " ".join((inspect.getdoc(entrant.strategy) or "").partition("\n\n")[0].split())
    return say("free.plugin")


def _first_game(settings: Settings) -> str:
    fitting = (name for name, game in GAMES.items() if {*settings.game_options} <= {*game.options})
    return next(fitting, next(iter(GAMES)))


def _in_game(settings: Settings, game: str) -> Settings:
    """The settings without the options that belong to another game."""
    foreign = {*settings.game_options} - {*GAMES[game].options}
    return replace(settings, game=game, **{name: getattr(Settings, name) for name in foreign})
