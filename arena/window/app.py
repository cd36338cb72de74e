"""The main loop of the window: it passes events to the top scene of a stack, and draws
that scene.
"""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal

import pygame

from arena.play.words import say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import STAGE, Point
from arena.window.motion import ease_in_out
from arena.window.scene import Key, Scene
from arena.window.shapes import flood
from arena.window.spots import WAYS, Hotspot, RepeatGuard, beside, tabbed
from arena.window.state.progress import muted, set_muted
from arena.window.widgets.characters import portrait
from arena.window.widgets.menu import draw_help, draw_menu, menu_button
from arena.window.widgets.notice import Offer, keys_of
from arena.window.widgets.tooltips import Tooltip, draw_focus

FRAMES_A_SECOND = 60


class App:
    """The window, its stack of scenes, and the menu, help and keyboard focus that all
    scenes share.
    """

    def __init__(
        self,
        scene: Scene,
        size: tuple[int, int] | None = None,
        for_file: Callable[[Path], Scene] | None = None,
        doors: Mapping[str, Callable[[], Scene]] | None = None,
    ) -> None:
        """Open the window.

        Args:
            scene: The first scene.
            size: The window's size in pixels. By default it is chosen to suit the desktop.
            for_file: Makes the scene for a dropped file that the current scene does not take.
            doors: The scenes that the menu leads to. Each key is the key of the menu line's words,
                and each value makes the scene.
        """
        pygame.display.init()  # not pygame.init(), which would start audio
        self.window = pygame.Window(
            say("app.title"),
            size or _fitting_size(),
            resizable=True,
            allow_high_dpi=True,
            hidden=True,
        )
        self.window.minimum_size = int(STAGE.w), int(STAGE.h)
        self.window.set_icon(portrait())
        self.canvas = Canvas(self.window.get_surface())
        self.window.show()  # Show it only now: SDL may replace the window to give it a surface.
        self.for_file, self.doors = for_file, doors or {}
        self.stack: list[Scene] = []
        self.overlay: Literal["help", "menu"] | None = None
        self.full = False
        self.repeat_guard, self.tooltip = RepeatGuard(), Tooltip()
        self.dragged: Hotspot | None = None
        self.fading: pygame.Surface | None = None
        self.faded = 0.0
        self.push(scene)
        self.fading = None

    @property
    def scene(self) -> Scene:
        """The scene that is on show."""
        return self.stack[-1]

    def push(self, scene: Scene) -> None:
        """Show a scene on top of the current one."""
        self.fade()
        self.stack.append(scene)
        scene.app = self
        scene.enter()

    def pop(self) -> None:
        """Return to the scene below. If there is none, open the menu."""
        if len(self.stack) == 1:
            self.open_menu()
            return
        self.fade()
        self.stack.pop().leave()
        self.scene.resume()

    def swap(self, scene: Scene) -> None:
        """Replace the current scene."""
        self.stack.pop().leave()
        self.push(scene)

    def fade(self) -> None:
        """Dissolve from the last frame into whatever is drawn next."""
        self.fading, self.faded = self.window.get_surface().copy(), 0.0
        self.canvas.eased.clear()
        self.canvas.stills.clear()
        self.canvas.spots.clear()
        self.dragged = self.overlay = self.canvas.focus = None

    def open_menu(self) -> None:
        """Show the menu, with the focus on its first button."""
        self.overlay, self.canvas.focus = "menu", "menu-resume"

    def run(self) -> None:
        """Draw frames until the person quits, and then close the window."""
        # Switch threads often, or a background job would delay each frame by several whole
        # intervals.
        sys.setswitchinterval(0.0005)
        clock = pygame.Clock()
        try:
            while self.stack:
                self.frame(min(0.1, clock.tick(FRAMES_A_SECOND) / 1000))
        finally:
            self.close()

    def frame(self, dt: float) -> None:
        """Handle the waiting events, let `dt` seconds pass, and draw one frame."""
        for event in pygame.event.get():
            if self.stack:
                self._handle(event)
        if self.stack:
            self.scene.update(0.0 if self.overlay else dt)
            self._draw(dt)

    def close(self) -> None:
        """Stop every scene, and destroy the window."""
        self._quit()
        self.window.destroy()

    def keys(self) -> list[Key]:
        """Return the current scene's key bindings, followed by those that work on every screen."""
        return [
            *self.scene.keys(),
            Key(("tab",), say("keys.focus"), partial(self._tab, 1)),
            Key(("f11",), say("keys.full"), self._toggle_full),
            Key(("?", "f1"), say("keys.help"), self._open_help),
            Key(("escape",), say("keys.back"), self.scene.back),
        ]

    def _draw(self, dt: float) -> None:
        canvas = self.canvas
        canvas.aim(self.window.get_surface())
        canvas.time, canvas.dt = canvas.time + dt, dt
        canvas.spots, canvas.written, canvas.overflows = [], [], []
        flood(canvas.surface, canvas.surface.get_rect(), theme.PAPER)
        self.scene.draw(canvas)
        menu_button(canvas, self.open_menu)
        if self.overlay == "help":
            draw_help(canvas, self.keys(), self._close_overlay)
        elif self.overlay == "menu":
            draw_menu(canvas, self._menu(), self._close_overlay)
        draw_focus(canvas)
        self.tooltip.draw(canvas)
        self.faded += dt / theme.FADE
        if self.fading and self.faded < 1 and self.fading.size == canvas.surface.size:
            self.fading.set_alpha(round(255 * (1 - ease_in_out(self.faded))))
            canvas.surface.blit(self.fading)
        else:
            self.fading = None
        self.window.flip()

    def _handle(self, event: pygame.Event) -> None:
        if event.type != pygame.MOUSEMOTION:
            self.canvas.stills.clear()  # a key or a click may change what any panel shows
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._quit()
            case pygame.KEYDOWN:  # pygame drops a held key's repeats
                self._press(event)
            case pygame.MOUSEMOTION:
                self.canvas.mouse = self._point(event.pos)
                if self.dragged and self.dragged.press:
                    self.dragged.press(self.canvas.mouse)
            case pygame.MOUSEBUTTONDOWN:
                self._click(self._point(event.pos), event.button)
            case pygame.MOUSEBUTTONUP:
                dragged, self.dragged = self.dragged, None
                if dragged and dragged.release:
                    dragged.release()
            case pygame.WINDOWLEAVE:
                self.canvas.mouse = -1.0, -1.0
            case pygame.MOUSEWHEEL if not self.overlay:
                self.scene.scroll(-event.y)
            case pygame.DROPFILE:
                if not self.scene.drop(Path(event.file)) and self.for_file:
                    self.push(self.for_file(Path(event.file)))

    def _press(self, event: pygame.Event) -> None:
        name = pygame.key.name(event.key).strip("[]").replace("enter", "return")
        typed = getattr(event, "unicode", "")
        if name == "tab":
            self._tab(-1 if getattr(event, "mod", 0) & pygame.KMOD_SHIFT else 1)
        elif self.overlay and (name in ("escape", "f1") or typed == "?"):
            self._close_overlay()
        elif not self._press_focused(name):
            self._press_bound(name, typed)

    def _press_bound(self, name: str, typed: str) -> None:
        keys = keys_of(self._menu()) if self.overlay == "menu" else self.keys()
        key = next((key for wanted in (typed, name) for key in keys if wanted in key.names), None)
        if key is None:
            if name in WAYS:
                self._tab(1)
        elif not self.repeat_guard.swallows(name, key.shy, self.canvas.time):
            if self.overlay == "help":
                self.overlay = None
            key.action()

    def _press_focused(self, name: str) -> bool:
        """Apply a key to the spot that has the focus, and return True if the spot used it."""
        spot = self.canvas.focused
        if spot is None:
            return False
        if spot.nudge and name in ("left", "right"):
            spot.nudge(WAYS[name][0])
        elif name in WAYS:
            self.canvas.focus = beside(self.canvas.spots, spot, name).name
        elif name in ("return", "space") and spot.press and not spot.nudge:
            if not self.repeat_guard.swallows(name, spot.shy, self.canvas.time):
                self.tooltip.hide()
                spot.press(spot.box.centre)
        else:
            return False
        return True

    def _tab(self, way: int) -> None:
        spot = tabbed(self.canvas.spots, self.canvas.focused, way)
        self.canvas.focus = spot.name if spot else None

    def _click(self, point: Point, button: int) -> None:
        self.canvas.mouse, self.canvas.focus = point, None
        under = (s for s in reversed(self.canvas.spots) if s.press and s.box.holds(point))
        spot = next(under, None)
        self.tooltip.hide()
        if spot is None:
            # A click on nothing continues a run of clicks.
            self.repeat_guard.swallows(point, True, self.canvas.time)
        elif self.repeat_guard.swallows(point, spot.shy, self.canvas.time):
            return
        elif spot.press and button == pygame.BUTTON_LEFT:
            self.dragged = spot if spot.drags else None
            spot.press(point)
        elif spot.other and button == pygame.BUTTON_RIGHT:
            spot.other(point)

    def _menu(self) -> list[Offer]:
        choices = [Offer("resume", say("menu.resume"), self._close_overlay)]
        for key, make in self.doors.items():
            choices.append(Offer(key, say(key), partial(self._start_over, make)))
        return [
            *choices,
            Offer("keys", say("keys.title"), self._open_help),
            Offer("full", say("keys.full"), self._toggle_full, ("f11",)),
            Offer(
                "sound",
                say("menu.unmute" if muted() else "menu.mute"),
                lambda: set_muted(not muted()),
            ),
            Offer("quit", say("menu.quit"), self._quit, ("q",)),
        ]

    def _start_over(self, make: Callable[[], Scene]) -> None:
        self._quit()
        self.push(make())

    def _open_help(self) -> None:
        self.overlay, self.canvas.focus = "help", None

    def _close_overlay(self) -> None:
        self.overlay = self.canvas.focus = None

    def _point(self, position: Point) -> Point:
        """Convert a mouse position to stage units. A dense screen has several pixels to a mouse
        unit.
        """
        density = self.window.get_surface().width / self.window.size[0]
        return self.canvas.point((position[0] * density, position[1] * density))

    def _toggle_full(self) -> None:
        self.full = not self.full
        if self.full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def _quit(self) -> None:
        while self.stack:
            self.stack.pop().leave()


def _fitting_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = max(1.0, min(4 / 3, 0.9 * width / STAGE.w, 0.9 * height / STAGE.h))
    return round(STAGE.w * scale), round(STAGE.h * scale)
