"""Draw the manual's pictures by playing the puzzles and the story: `python docs/make_images.py`."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from arena.play.progress import Solved
from arena.window.app import App
from arena.window.motion import ease_in_out
from arena.window.scenes.puzzles import PuzzleScene
from arena.window.scenes.story import StoryScene
from arena.window.state import saving

IMAGES = Path(__file__).parent / "images"
STILL, MOVING = (1280, 800), (960, 600)
FRAME = 0.06
"""Seconds; a GIF counts in hundredths."""
POINTER = (0, 0), (0, 24), (6, 19), (10, 28), (15, 26), (11, 17), (18, 17)
STARS_ON_MAP = {
    "clockwork": 3,
    "slow-learner": 3,
    "two-at-once": 2,
    "hedgehog": 3,
    "good-company": 3,
    "blindfold": 1,
    "line-up": 3,
    "whiplash": 2,
    "head-count": 3,
}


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


def settle(app: App, scene: PuzzleScene) -> None:
    while not scene.idle:
        time.sleep(0.002)
        app.frame(0)


def puzzle_gif() -> None:
    """Swinging weather wins no star against a slow Hedge. Four edits then win all three."""
    scene = PuzzleScene()
    app = App(scene, MOVING)
    scene.show(scene.puzzles.open("slow-learner"))
    app.frame(1.0)
    frames = []

    def film(seconds: float, towards: str = "") -> None:
        """Record some frames, while the mouse glides to the spot of this name."""
        canvas, count = app.canvas, round(seconds / FRAME)
        start = np.array(canvas.mouse)
        end = next((spot.box.centre for spot in canvas.spots if spot.name == towards), start)
        for step in range(1, count + 1):
            x, y = canvas.mouse = tuple(start + (end - start) * ease_in_out(step / count))
            canvas.time = 0  # Characters that hold their breath make a smaller file.
            app.frame(FRAME)
            frames.append(picture(app))
            pointer = [(x + dx, y + dy) for dx, dy in POINTER]
            ImageDraw.Draw(frames[-1]).polygon(pointer, "white", "black", 2)

    def press(action: str, seconds: float) -> None:
        scene.send(action)
        settle(app, scene)
        film(seconds)

    app.canvas.mouse = 480, 330
    film(0.9, "play:0")
    for card in (0, 1) * 4:
        film(0.18, f"play:{card}")
        press(f"play:{card}", 0.18)
    film(1.2)
    for round_index in (1, 3, 5, 7):
        film(0.5, f"round:{round_index}")
        press(f"round:{round_index}", 1.0)
    film(2.5)
    app.close()
    save_gif(frames, "puzzle.gif")


def puzzle_map() -> None:
    """The map of a player who has won some stars on every trail."""
    scene = PuzzleScene()
    for name, stars in STARS_ON_MAP.items():
        scene.puzzles.progress.keep(name, Solved(stars, 0.0, ""))
    app = App(scene, STILL)
    scene.show(scene.puzzles.view())
    app.frame(1.0)
    picture(app).save(IMAGES / "map.png", optimize=True)
    app.close()


def save_gif(frames: list[Image.Image], name: str) -> None:
    """Save frames with one palette, so that what stands still costs nothing."""
    samples = frames[15::20]
    sheet = Image.new("RGB", (MOVING[0], MOVING[1] * len(samples)))
    for row, frame in enumerate(samples):
        sheet.paste(frame, (0, row * MOVING[1]))
    palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / name, append_images=rest, save_all=True, duration=FRAME * 1000, loop=0)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        saving.data_folder = lambda: Path(data)  # the real one holds somebody's progress
        puzzle_gif()
        puzzle_map()
        still("story.png", "chapter:lean", "lean:4", "next", "lean:0", "lean:8", "lean:4")
        still("leaderboard.png", "chapter:end")


if __name__ == "__main__":
    main()
