"""The free play screen's list of opponents, each with a face and a line."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

from arena.play.opponents import Opponent, introduce
from arena.play.words import say
from arena.rules.errors import Role
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scenes.picks import Picks
from arena.window.widgets.characters import picture
from arena.window.widgets.controls import chip, pager, panel

COLOURS: dict[Role, theme.Colour] = {"learner": theme.LEARNER, "adversary": theme.ADVERSARY}
TINTS: dict[Role, theme.Colour] = {"learner": theme.LEARNER_TINT, "adversary": theme.ADVERSARY_TINT}
ROW_HEIGHT = 38

Choose = Callable[[str | Path], None]


def present(player: str | Path, role: Role, game: str) -> Opponent:
    """Introduce an installed strategy, or a file that was dropped on the window."""
    if isinstance(player, Path):
        line = say("free.plugin" if player.suffix.lower() == ".py" else "free.data")
        return Opponent(player.name, f"{role}.calm", line)
    return introduce(player, role, game)


def draw_roster(canvas: Canvas, sheet: Box, picks: Picks, choose: Choose) -> None:
    """Draw the page of the list that holds the chosen player."""
    side = picks.side
    box = panel(canvas, sheet, say(f"free.choose_{side}") if picks.seat else " ")
    if not picks.seat:
        _draw_tabs(canvas, Box(box.x, sheet.y + 7, box.w - 110, 26), picks)
        box = box.inset(0, 3).moved(0, 3)
    roster, chosen = picks.rosters[side], picks.players.get(side)
    room = box._replace(h=box.h - 16)
    rows = room.rows(int(room.h // ROW_HEIGHT), 2)
    pages = max(1, ceil(len(roster) / len(rows)))
    per_page = max(1, ceil(len(roster) / pages))  # The pages are about equally full.
    if pages > 1:
        rows = room.rows(per_page, 2)
    page = roster.index(chosen) // per_page if chosen in roster else 0
    if pages > 1:
        corner = Box(box.right - 56, sheet.y + 7, 56, 24)
        at = corner.x - 8, corner.cy
        canvas.text(f"{page + 1} / {pages}", at, theme.SMALL, theme.MUTED, "right")
        pager(canvas, "roster", corner, lambda way: choose(roster[(page + way) % pages * per_page]))
    for player, row in zip(roster[page * per_page :], rows, strict=False):
        _draw_row(canvas, row, picks, player, choose)
    at = box.cx, box.bottom - 4
    canvas.text(say("free.drop"), at, theme.SMALL, theme.MUTED, "centre", room=box.w)


def _draw_tabs(canvas: Canvas, row: Box, picks: Picks) -> None:
    """Draw the two tabs with which a spectator says which side they are choosing."""
    for (role, colour), tab in zip(COLOURS.items(), row.columns(2, 5), strict=True):
        player = present(picks.players.get(role, ""), role, picks.game)
        label = say(f"free.{role}_tab", name=player.name)
        turn = partial(setattr, picks, "side", role)
        chip(canvas, f"side-{role}", tab, label, turn, role == picks.side, colour)


def _draw_row(canvas: Canvas, row: Box, picks: Picks, player: str | Path, choose: Choose) -> None:
    side = picks.side
    opponent, chosen = present(player, side, picks.game), player == picks.players.get(side)
    over = canvas.spot(f"opponent-{Path(player).name}", row, lambda _: choose(player))
    if chosen or over:
        canvas.box(row, TINTS[side] if chosen else theme.PANEL, 9, COLOURS[side])
    rank = str(picks.rosters[side].index(player) + 1)
    canvas.text(rank, (row.x + 12, row.cy), theme.TINY, theme.MUTED, "centre")
    picture(canvas, opponent.picture, (row.x + 42, row.cy), min(row.h - 2, 40))
    name = Box(row.x + 66, row.y, 104, row.h)
    canvas.paragraph(opponent.name, name, theme.SMALL, COLOURS[side], "left", "bold")
    line = Box(name.right + 4, row.y, row.right - name.right - 8, row.h)
    canvas.paragraph(opponent.line, line, theme.SMALL - 1, align="left")
