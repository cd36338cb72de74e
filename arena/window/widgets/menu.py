"""Draws the menu that Esc or the corner's button brings up, and the list of keys that `?` does."""

from functools import partial

from arena.play.words import LANGUAGES, has, language, say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.fonts import FONT_CURE, lacking
from arena.window.geometry import STAGE, Box
from arena.window.scene import Key
from arena.window.state.progress import remember_language
from arena.window.widgets.controls import Action, Look, button, chip
from arena.window.widgets.header import MIDDLE
from arena.window.widgets.notice import Offer

ROW = 52


def menu_button(canvas: Canvas, open_menu: Action) -> None:
    """Draw the button that opens the menu."""
    box = Box(912, MIDDLE - 14, 28, 28)
    chip(canvas, "menu", box, "", open_menu, tier="frame")
    for dy in (-4.5, 0, 4.5):
        canvas.box(Box.around((box.cx, box.cy + dy), 13, 2), theme.INK)


def draw_menu(canvas: Canvas, choices: list[Offer], close: Action) -> None:
    """Draw the choices and the languages over the dimmed screen. A click outside calls `close`."""
    canvas.dim()
    box = Box.around(STAGE.centre, 340, 130 + ROW * len(choices))
    canvas.spot("close", STAGE, lambda _: close(), tier=None)
    canvas.spot("menu-sheet", box, lambda _: None, tier=None)
    canvas.box(box, theme.PANEL, 18, theme.INK, 2)
    canvas.text(say("menu.title"), (box.cx, box.y + 36), theme.TITLE, align="centre", style="bold")
    for index, choice in enumerate(choices):
        place = Box(box.x + 30, box.y + 68 + ROW * index, box.w - 60, ROW - 14)
        look: Look = "plain" if index else "primary"
        button(canvas, f"menu-{choice.name}", place, choice.label, choice.action, look)
    row = Box(box.x + 30, box.bottom - 54, box.w - 60, 30)
    for (code, name), place in zip(LANGUAGES.items(), row.columns(len(LANGUAGES), 6), strict=True):
        if lacking(name):
            note = say("menu.no_font", language=code)
            chip(canvas, f"menu-{code}", place, note, str, meaning=FONT_CURE)
        else:
            chip(
                canvas,
                f"menu-{code}",
                place,
                name,
                partial(remember_language, code),
                code == language(),
            )


def draw_help(canvas: Canvas, keys: list[Key], close: Action) -> None:
    """List the keys over the dimmed screen, with one row for all that do the same thing."""
    meanings: dict[str, list[str]] = {}
    for key in keys:
        meanings.setdefault(key.does, []).extend(key.names)
    canvas.dim()
    canvas.spot("close", STAGE, lambda _: close(), tier=None)
    step = min(32, 470 / len(meanings))
    box = Box.around(STAGE.centre, 540, 90 + step * len(meanings))
    canvas.box(box, theme.PANEL, 18, theme.INK, 2)
    canvas.text(say("keys.title"), (box.cx, box.y + 36), theme.TITLE, align="centre", style="bold")
    for row, (does, names) in enumerate(meanings.items()):
        x, y = box.x + 200, box.y + 84 + row * step
        canvas.text(does, (x + 14, y), room=box.right - x - 30)
        for name in reversed(names if len(names) <= 4 else [names[0], "…", names[-1]]):
            cap = say(f"caps.{name}") if has(f"caps.{name}") else name.upper()
            width = max(26, canvas.measure(cap, theme.SMALL, "bold") + 14)
            face = Box(x - width, y - 12, width, 24)
            canvas.box(face, theme.SHADE, 6, theme.LINE)
            canvas.text(cap, face.centre, theme.SMALL, align="centre", style="bold")
            x -= width + 5
