"""Draw the manual's pictures by playing the story: `python docs/make_images.py`."""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image

from arena.window.app import App
from arena.window.scenes.story import StoryScene
from arena.window.state import saving

IMAGES = Path(__file__).parent / "images"
STILL, MOVING = (1280, 800), (960, 600)
FRAME = 0.06
"""Seconds; a GIF counts in hundredths."""


def reach(size: tuple[int, int], *actions: str) -> tuple[App, StoryScene]:
    """The story after these actions, each of which is given time to play out."""
    scene = StoryScene("en", seed=0)
    app = App(scene, size)
    for action in actions:
        scene.send(action)
        while not scene.idle:
            time.sleep(0.002)
            app.frame(1.0)
    for _ in range(3):
        app.canvas.time = 0  # nobody blinks for the picture
        app.frame(1.0)
    return app, scene


def picture(app: App) -> Image.Image:
    surface = app.window.get_surface()
    pixels = surface.get_buffer().raw
    return Image.frombytes("RGB", surface.size, pixels, "raw", "BGRX", surface.get_pitch())


def still(name: str, *actions: str) -> None:
    app, _ = reach(STILL, *actions)
    picture(app).save(IMAGES / name, optimize=True)
    app.close()


def cup_gif() -> None:
    """The spy must make the weather before the cup comes up."""
    app, scene = reach(MOVING, "chapter:coin", *["play:0.5"] * 3, "next")
    frames = []
    for _ in range(4):
        scene.send("play:0.5")
        for _ in range(40):
            app.canvas.time = 0  # characters that hold their breath make a smaller file
            time.sleep(0.01)
            app.frame(FRAME)
            frames.append(picture(app))
    app.close()
    samples = frames[15::20]
    sheet = Image.new("RGB", (MOVING[0], MOVING[1] * len(samples)))
    for row, frame in enumerate(samples):
        sheet.paste(frame, (0, row * MOVING[1]))
    palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        IMAGES / "duel.gif", append_images=rest, save_all=True, duration=FRAME * 1000, loop=0
    )


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        saving.data_folder = lambda: Path(data)  # the real one holds somebody's progress
        cup_gif()
        still("story.png", "chapter:lean", "lean:4", "next", "lean:0", "lean:8", "lean:4")
        still("leaderboard.png", "chapter:end")


if __name__ == "__main__":
    main()
