"""Draw the README's pictures by playing the window: `python docs/make_images.py`."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from arena.tournament.settings import Settings
from arena.window.app import App
from arena.window.scenes.duel import DuelScene
from arena.window.scenes.free_duel import FreeDuel
from arena.window.scenes.setup import Setup
from arena.window.story.leaderboard import HeatMap
from arena.window.story.story import Story

IMAGES = Path(__file__).parent / "images"
STILL, MOVING = (1280, 800), (960, 600)
FRAME = 0.06
"""Seconds; a GIF counts in hundredths."""


def until(app: App, ready: Callable[[], object]) -> None:
    app.frame(1.0)
    while not ready():
        time.sleep(0.02)
        app.frame(1.0)
    app.frame(1.0)


def picture(app: App) -> Image.Image:
    surface = app.window.get_surface()
    pixels = surface.get_buffer().raw
    return Image.frombytes("RGB", surface.size, pixels, "raw", "BGRX", surface.get_pitch())


def save_still(app: App, name: str) -> None:
    picture(app).save(IMAGES / name, optimize=True)
    app.close()


def duel_gif() -> None:
    """Keep Hedge unsure, and then run away with one expert."""
    setup = Setup("hedge", Settings(rounds=12, seed=3), seeded=True)
    duel = FreeDuel(setup, setup.plan())
    app = App(duel, MOVING)
    for label in (0, 1, 0, 1):
        duel.board.give(label=label)
    until(app, lambda: duel.state.played == 4 and duel.moment().open and duel.par.done())
    frames = []
    for label in (0, 1, 1, 1):
        for frame in range(22):
            if frame == 3:
                duel.board.give(label=label)
            app.canvas.time = 0  # characters that hold their breath make a smaller file
            time.sleep(0.01)
            app.frame(FRAME)
            frames.append(picture(app))
    app.close()
    sheet = Image.new("RGB", (MOVING[0], MOVING[1] * 4))
    for row, frame in enumerate(frames[:: len(frames) // 4 - 1][:4]):
        sheet.paste(frame, (0, row * MOVING[1]))
    palette = sheet.quantize(128, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        IMAGES / "duel.gif", append_images=rest, save_all=True, duration=FRAME * 1000, loop=0
    )


def story_still() -> None:
    story = Story(3)
    app = App(story, STILL)
    duel = story.screen
    assert isinstance(duel, DuelScene)
    for point in range(3):
        duel.board.give(instance=point, label=0)
    duel.board.give(instance=3)
    until(app, lambda: duel.state.played == 3 and duel.state.pending and duel.moment().open)
    save_still(app, "story.png")


def leaderboard_still() -> None:
    story = Story(7)
    app = App(story, STILL)
    board = story.screen
    assert isinstance(board, HeatMap)
    until(app, lambda: len(board.live.standings().matches) == len(board.live.pairings))
    save_still(app, "leaderboard.png")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as games:
        os.environ.update(SDL_VIDEODRIVER="dummy", XDG_DATA_HOME=games)
        duel_gif()
        story_still()
        leaderboard_still()


if __name__ == "__main__":
    main()
