"""What a frame of the duel screen costs at 1280 by 800, early in a game and very late in one.

    python benchmarks/frames.py

Frames are drawn into memory, so the figures leave out the display's own copy of each.
"""

import os
import time
from collections.abc import Callable
from statistics import median, quantiles

import numpy as np

from arena.tournament.settings import Settings
from arena.window.app import App
from arena.window.scenes.duel import Duel
from arena.window.scenes.setup import Setup
from arena.window.scenes.watch import Watch
from arena.window.state.house import house_game
from arena.window.state.session import Session

SIZE = 1280, 800
FRAMES = 600
DT = 1 / 60
BUDGET_MS = 8.0
SPARE_SECONDS = 20


def frame_costs(app: App, before: Callable[[int], None]) -> list[float]:
    """Milliseconds of this thread's time, which other programs on the machine disturb least."""
    costs = []
    for frame in range(FRAMES):
        before(frame)
        time.sleep(0.001)
        start = time.thread_time()
        app.frame(DT)
        costs.append(1000 * (time.thread_time() - start))
    app.close()
    return costs


def playing(rounds: int) -> list[float]:
    """Really play that many rounds, then go on at one a second, with every animation."""
    settings = Settings(rounds=rounds + SPARE_SECONDS)
    session = Session(Setup("hedge", settings).plan().pairings[0])
    duel = Duel(session)
    app = App(duel, SIZE)
    for label in np.random.default_rng(0).integers(2, size=rounds).tolist():
        session.give({"label": label})
    while session.state.played < rounds:
        time.sleep(0.01)

    def press(frame: int) -> None:
        if frame % 60 == 0:
            duel.board.give(label=frame // 60 % 2)

    return frame_costs(app, press)


def watching(rounds: int, speed: int = 1) -> list[float]:
    played = house_game("hedge", "bernoulli", Settings(rounds=rounds + SPARE_SECONDS * speed))
    watch = Watch(played.record, played.replays[0])
    app = App(watch, SIZE)
    watch.playback.recovery.result()
    watch.position, watch.speed = rounds, speed
    return frame_costs(app, lambda frame: None)


def racing(rounds: int) -> list[float]:
    """Watching at 100 rounds a second: every frame has new figures to draw."""
    return watching(rounds, speed=100)


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    print(f"{'screen':10}{'after rounds':>14}{'median ms':>12}{'99% ms':>10}")
    slowest = 0.0
    for screen in (playing, watching, racing):
        for rounds in (20, 100_000):
            costs = screen(rounds)
            tail = quantiles(costs, n=100)[-1]
            slowest = max(slowest, median(costs))
            print(f"{screen.__name__:10}{rounds:14,}{median(costs):12.2f}{tail:10.2f}", flush=True)
    print(f"The budget of {BUDGET_MS:g} ms is {'met' if slowest < BUDGET_MS else 'MISSED'}.")


if __name__ == "__main__":
    main()
