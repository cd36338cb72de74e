"""Draws the free play screen's list of games and its sheet of rules."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

from arena.play.views import Span
from arena.play.words import line_or, plain, say
from arena.rules.options import flag
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scenes.picks import Picks, topics
from arena.window.scenes.setup import ROUNDS
from arena.window.state.controls import Control
from arena.window.widgets.control_rows import MOST_CHIPS, chip_row, control_slider, value_name
from arena.window.widgets.controls import chip, pager, panel

GAME_LIST = Box(20, 56, 146, 524)
SHEET = Box(176, 56, 504, 35)
"""The place of the sheet of rules, with the height of one row."""
NAMES = 92
"""The width of the column that names the rules."""
LENGTHS = (10, 20, 50, 100, 1000)
TITLES = {"hypotheses": "free.hypotheses", "realizable": "free.realizable"}
MOST_GAMES, MOST_OPTIONS = 14, 4
"""More than these are shown a page at a time."""


class RuleSheet:
    """Draws the controls that change `picks`, and calls `changed` after each change."""

    def __init__(self, picks: Picks, changed: Callable[[], None]) -> None:
        self.picks, self.changed = picks, changed
        self.pages = {"games": 0, "options": 0}

    def draw_games(self, canvas: Canvas) -> None:
        """Draw the list of games."""
        box = panel(canvas, GAME_LIST, say("free.game")).inset(-3, 0)
        names = self._page(canvas, "games", topics(), MOST_GAMES, GAME_LIST.right - 64, box.y - 27)
        for name, row in zip(names, box.rows(max(12, len(names)), 5), strict=False):
            label = line_or(f"games.{name}", name)
            meaning = line_or(f"meanings.game.{name}", "") or _summary(name)
            press, chosen = partial(self._do, self.picks.turn_to, name), name == self.picks.topic
            chip(canvas, f"game-{name}", row, label, press, chosen, meaning=meaning)

    def draw_rules(self, canvas: Canvas, rules: Rules | None) -> float:
        """Draw the sheet, and return the y at which it ends. `rules` is None until the game is
        planned.
        """
        picks, settings, every = self.picks, self.picks.settings, self.picks.option_controls()
        count = 3 + min(len(every), MOST_OPTIONS) + (1 if len(every) > MOST_OPTIONS else 0)
        sheet = SHEET._replace(h=SHEET.h * count + 20)
        rows = panel(canvas, sheet).inset(0, -2).rows(count)

        seats = {
            seat: say(f"free.as_{seat or 'spectator'}") for seat in ("adversary", "learner", None)
        }
        room = _named(canvas, rows[0], say("free.seat"))
        chip_row(canvas, "seat", room, seats, picks.seat, partial(self._do, picks.sit))

        sights = {sees: say(f"sees.{sees}") for sees in ("draw", "odds", "nothing")}
        sees = settings.sees
        if not GAMES[picks.game].randomized:
            sights = {"odds": say("sees.guess"), "nothing": say("sees.nothing")}
            sees = "nothing" if sees == "nothing" else "odds"
        room = _named(canvas, rows[1], say("free.sees"))
        chip_row(canvas, "sees", room, sights, sees, partial(self._change, "sees"))

        rounds = rules.rounds if rules else settings.rounds or ROUNDS
        lengths = {n: f"{n:,}" for n in sorted({*LENGTHS, rounds})}
        room = _named(canvas, rows[2], say("free.rounds"))
        chip_row(canvas, "rounds", room, lengths, rounds, partial(self._change, "rounds"))

        controls = self._page(
            canvas, "options", every, MOST_OPTIONS, sheet.cx - 28, rows[-1].cy - 12
        )
        for control, row in zip(controls, rows[3:], strict=False):
            self._draw_option(canvas, row, control, rules)
        return sheet.bottom

    def _draw_option(self, canvas: Canvas, row: Box, control: Control, rules: Rules | None) -> None:
        game, name = GAMES[self.picks.game], control.name
        value = self.picks.settings.game_options.get(name, control.default)
        if rules and isinstance(value, int | float | None) and control.values:
            # A player or the board may have settled an option that was left open.
            value = rules.options.get(name, getattr(rules, name, value))
        title = line_or(TITLES.get(name, f"options.{name}"), name.replace("_", " ").capitalize())
        meaning = line_or(f"meanings.option.{name}", game.options[name].help)
        if name == "size":
            title = line_or(f"units.{game.unit}", game.unit.capitalize())
        room, choose = _named(canvas, row, title, meaning), partial(self._change, name)
        if not control.values:
            note = say("free.typed", value=value_name(value), flag=flag(name))
            canvas.text(note, (room.x, room.cy), theme.SMALL, room=room.w)
        elif len(control.values) <= MOST_CHIPS:
            labels = {v: line_or(f"values.{name}.{v}", value_name(v)) for v in control.values}
            if name == "realizable":
                labels = {False: say("free.any_labels"), True: say("free.true_labels")}
            chip_row(canvas, name, room, labels, value, choose)
        else:
            track = room._replace(x=room.x + 10, w=room.w - 100)
            control_slider(canvas, name, track, control, value, choose)
            canvas.text(
                value_name(value), (room.right, room.cy), align="right", style="bold", room=76
            )

    def _page(
        self, canvas: Canvas, name: str, items: list[Any], most: int, x: float, y: float
    ) -> list[Any]:
        def turn(way: int) -> None:
            self.pages[name] += way

        if len(items) > most:
            pager(canvas, name, Box(x, y, 56, 24), turn)
        first = self.pages[name] % max(1, ceil(len(items) / most)) * most
        return items[first : first + most]

    def _change(self, name: str, value: Any) -> None:
        self.picks.change(**{name: value})
        self.changed()

    def _do(self, action: Callable[[Any], None], value: Any) -> None:
        action(value)
        self.changed()


def _summary(game: str) -> str:
    """Return the first line of a game's docstring."""
    return (GAMES[game].__doc__ or "").strip().partition("\n")[0].replace("`", "")


def _named(canvas: Canvas, row: Box, title: str, meaning: str = "") -> Box:
    """Write a row's name, and return the room beside it."""
    title = plain(title)
    text = (Span(title, meaning=plain(meaning)),)
    canvas.text(text, (row.x, row.cy), theme.SMALL, theme.MUTED, style="bold", room=NAMES - 6)
    return Box(row.x + NAMES, row.cy - 14, row.w - NAMES, 28)
