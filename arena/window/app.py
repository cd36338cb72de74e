"""The window itself: events in, frames out, and a stack of scenes between."""

import sys
from collections.abc import Callable
from pathlib import Path

import pygame

from arena.play.words import say
from arena.window import theme
from arena.window.canvas import Canvas, Spot
from arena.window.geometry import STAGE, Point
from arena.window.motion import ease_in_out
from arena.window.scene import Key, Scene
from arena.window.shapes import flood
from arena.window.widgets.characters import portrait
from arena.window.widgets.help import draw_help

FRAMES_A_SECOND = 60


class App:
    def __init__(
        self,
        scene: Scene,
        size: tuple[int, int] | None = None,
        for_file: Callable[[Path], Scene] | None = None,
    ) -> None:
        """`for_file` makes the scene for a dropped file that the current scene does not want."""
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
        self.window.show()  # only now: SDL may replace the window to give it a surface
        self.for_file = for_file
        self.stack: list[Scene] = []
        self.helping = self.full = False
        self.dragged: Spot | None = None
        self.fading: pygame.Surface | None = None
        self.faded = 0.0
        self.push(scene)
        self.fading = None

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    def push(self, scene: Scene) -> None:
        self.fade()
        self.stack.append(scene)
        scene.app = self
        scene.enter()

    def pop(self) -> None:
        self.fade()
        self.stack.pop().leave()
        if self.stack:
            self.scene.resume()

    def swap(self, scene: Scene) -> None:
        self.stack.pop().leave()
        self.push(scene)

    def fade(self) -> None:
        """Dissolve from the last frame into whatever is drawn next."""
        self.fading, self.faded = self.window.get_surface().copy(), 0.0
        self.canvas.eased.clear()
        self.canvas.stills.clear()
        self.canvas.spots.clear()
        self.dragged = None

    def toggle_help(self) -> None:
        self.helping = not self.helping

    def run(self) -> None:
        # Background work holds the interpreter for a whole interval each time a frame lets go.
        sys.setswitchinterval(0.0005)
        clock = pygame.Clock()
        try:
            while self.stack:
                self.frame(min(0.1, clock.tick(FRAMES_A_SECOND) / 1000))
        finally:
            self.close()

    def frame(self, dt: float) -> None:
        for event in pygame.event.get():
            if self.stack:
                self._handle(event)
        if self.stack:
            self.scene.update(dt)
            self._draw(dt)

    def close(self) -> None:
        self._quit()
        self.window.destroy()

    def keys(self) -> list[Key]:
        return [
            *self.scene.keys(),
            Key(("f11",), say("keys.full"), self._toggle_full),
            Key(("?", "f1"), say("keys.help"), self.toggle_help),
            Key(("escape",), say("keys.back"), self.scene.back),
        ]

    def _draw(self, dt: float) -> None:
        canvas = self.canvas
        canvas.aim(self.window.get_surface())
        canvas.time, canvas.dt = canvas.time + dt, dt
        canvas.spots, canvas.written = [], []
        flood(canvas.surface, canvas.surface.get_rect(), theme.PAPER)
        self.scene.draw(canvas)
        if self.helping:
            draw_help(canvas, self.keys(), self.toggle_help)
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
                if self.dragged:
                    self.dragged.press(self.canvas.mouse)
            case pygame.MOUSEBUTTONDOWN:
                self._click(self._point(event.pos), event.button)
            case pygame.MOUSEBUTTONUP:
                self.dragged = None
            case pygame.MOUSEWHEEL:
                self.scene.scroll(-event.y)
            case pygame.DROPFILE:
                if not self.scene.drop(Path(event.file)) and self.for_file:
                    self.push(self.for_file(Path(event.file)))

    def _press(self, event: pygame.Event) -> None:
        name = pygame.key.name(event.key).strip("[]").replace("enter", "return")
        if self.helping and name == "escape":
            self.toggle_help()
            return
        for wanted in (getattr(event, "unicode", ""), name):
            for key in self.keys():
                if wanted in key.names:
                    self.helping &= "?" in key.names
                    key.action()
                    return

    def _click(self, point: Point, button: int) -> None:
        self.canvas.mouse = point
        spot = next((s for s in reversed(self.canvas.spots) if s.box.holds(point)), None)
        if spot and button == pygame.BUTTON_LEFT:
            self.dragged = spot if spot.drags else None
            spot.press(point)
        elif spot and spot.other and button == pygame.BUTTON_RIGHT:
            spot.other(point)

    def _point(self, position: Point) -> Point:
        """On a dense screen the mouse counts in larger units than the surface."""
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
