"""What a frame costs at 1280 by 800, on every board, early in a game and very late in one.

    python benchmarks/frames.py

Frames are drawn into memory, so the figures leave out the display's own copy of each. A second
table gives the waits in the puzzles: for a level to open, and for an edit to be on the screen.
"""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np

from arena.games.classification.transfer_board import TransferBoard
from arena.games.convex.board import ConvexBoard
from arena.games.portfolio.board import PortfolioBoard
from arena.play.puzzles.campaign import FINALE, LEVELS
from arena.play.puzzles.level_screen import LevelScreen
from arena.results.records import PlayedMatch
from arena.tournament.plan import Plan, plan_division, plan_match
from arena.tournament.run import RunOptions, run
from arena.tournament.settings import Settings
from arena.window.app import App
from arena.window.boards.plain import PlainBoard
from arena.window.scene import Scene
from arena.window.scenes.free_duel import FreeDuel
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.pac import Pac
from arena.window.scenes.puzzles import PuzzleScene
from arena.window.scenes.setup import Setup
from arena.window.scenes.standings import Standings
from arena.window.scenes.story import StoryScene
from arena.window.scenes.watch import Watch
from arena.window.state import saving

SIZE = 1280, 800
FRAMES = 120
DT = 1 / 60
BUDGET_MS = 8.0
EDIT_BUDGET_MS, OPENING_BUDGET_MS = 50, 1000
ENDLESS = [str(number) for number in range(1, 21)]
FAST = 100
"""Rounds a second, at which every frame has new figures to draw."""
SPARE_ROUNDS = 400
BOARDS = {
    "experts": "hedge",
    "bandit": "exp3",
    "ranking": "plackett-luce",
    "regression": "ridge",
    "classification": "perceptron",
    "convex": "gradient-descent",
    "portfolio": "exponentiated-gradient",
    "contextual": "exp4",
}

ADVERSARIES = ["contrarian", "alternating", "bernoulli", "switching"]

Row = tuple[str, int, list[float]]
"""What is on the screen, the rounds played before, and each frame's milliseconds."""


def frame_costs(app: App, before: Callable[[int], None] = lambda frame: None) -> list[float]:
    """Milliseconds of this thread's time, which other programs on the machine disturb least."""
    costs = []
    for frame in range(FRAMES):
        before(frame)
        time.sleep(0.001)
        start = time.thread_time()
        app.frame(DT)
        costs.append(1000 * (time.thread_time() - start))
    return costs


def without_par(setup: Setup) -> FreeDuel:
    par: Future[PlayedMatch | None] = Future()
    par.set_result(None)
    return FreeDuel(setup, setup.plan(), par)


def playing(rounds: int) -> Row:
    """Really play that many rounds, then go on at one a second, with every animation."""
    settings = Settings(rounds=rounds + SPARE_ROUNDS)
    duel = without_par(Setup("hedge", settings))
    app, session = App(duel, SIZE), duel.session
    for label in np.random.default_rng(0).integers(2, size=rounds).tolist():
        session.give({"label": label})
    while duel.duel.state.played < rounds:
        time.sleep(0.01)

    def press(frame: int) -> None:
        if frame % 60 == 0:
            duel.board.give(label=frame // 60 % 2)

    costs = frame_costs(app, press)
    app.close()
    return "binary, playing", rounds, costs


def dragging(game: str, rounds: int) -> Row:
    """The person moves the loss vector or a price in every frame, and plays once a second."""
    duel = without_par(Setup(BOARDS[game], Settings(game, rounds=rounds + SPARE_ROUNDS)))
    app, board = App(duel, SIZE), duel.board
    assert isinstance(board, ConvexBoard | PortfolioBoard)
    for _ in range(rounds):
        board.flip()
        board.play()
    while duel.state.played < rounds:
        time.sleep(0.001)
        app.frame(1.0)

    def drag(frame: int) -> None:
        if isinstance(board, ConvexBoard):
            board.nudge(np.cos(frame / 5), np.sin(frame / 5))
        else:
            board.slide(0, frame % 9 / 8)
        if frame % 60 == 0:
            board.play()

    costs = frame_costs(app, drag)
    app.close()
    return f"{game}, dragging", rounds, costs


def plain(rounds: int) -> Row:
    """The board of a game that brings none, which can show any game."""
    settings = Settings("regression", rounds=rounds + SPARE_ROUNDS, repeat=1)
    watch = Watch.playing_out(plan_match("ridge", "noisy-line", settings).pairings[0])
    watch.board = PlainBoard(watch.feed)
    app = App(watch, SIZE)
    watch.playback.recovery.result()
    watch.position, watch.speed = rounds, FAST
    costs = frame_costs(app)
    app.close()
    return "plain, fast", rounds, costs


def transferring(rounds: int) -> Row:
    """Points fall by themselves, under four boundaries."""
    duel = without_par(Setup("homotl-1", Settings()))
    app = App(duel, SIZE)
    assert isinstance(duel.board, TransferBoard)
    duel.board.turn_to(60)
    duel.board.toggle()
    while duel.state.played < rounds:
        time.sleep(0.001)
        app.frame(1.0)
    costs = frame_costs(app)
    app.close()
    return "transfer, playing", rounds, costs


def watching(game: str, learner: str, adversary: str, *starts: int) -> Iterator[Row]:
    settings = Settings(game, rounds=max(starts) + SPARE_ROUNDS, repeat=1)
    watch = Watch.playing_out(plan_match(learner, adversary, settings).pairings[0])
    app = App(watch, SIZE)
    watch.playback.recovery.result()
    for pace, speed in (("watching", 1), ("fast", FAST)):
        for rounds in starts:
            watch.position, watch.speed = rounds, speed
            yield f"{game}, {pace}", rounds, frame_costs(app)
    app.close()


def story() -> Row:
    """The story's busiest screen has a dial, two cards and twenty days."""
    scene = StoryScene(seed=0)
    app = App(scene, SIZE)
    for action in ("chapter:bet", "next:holds", *["play:0", "play:1"] * 8):
        scene.send(action)
        while not scene.idle:
            app.frame(1.0)

    def press(frame: int) -> None:
        if frame % 60 == 0:
            scene.send("play:1")

    costs = frame_costs(app, press)
    app.close()
    return "story", 16, costs


def answer_cost(app: App, scene: PuzzleScene, action: str) -> tuple[float, float]:
    """Time a press until the frame that shows its result, on the clock and in processor time.

    Frames come at the window's own pace. Both figures are in milliseconds.
    """
    start = time.perf_counter(), time.process_time()
    scene.send(action)
    while True:
        due = time.perf_counter() + DT
        app.frame(DT)
        if scene.idle:
            return 1000 * (time.perf_counter() - start[0]), 1000 * (time.process_time() - start[1])
        time.sleep(max(0.0, due - time.perf_counter()))


def puzzle(name: str) -> Row:
    """A card is played once a second."""
    scene = PuzzleScene()
    app = App(scene, SIZE)
    scene.show(scene.puzzles.open(name))
    app.frame(1.0)

    def press(frame: int) -> None:
        if frame % 60 == 0:
            scene.send("play:1")

    costs = frame_costs(app, press)
    app.close()
    return f"puzzle {name}", 0, costs


def puzzle_waits() -> dict[str, list[tuple[float, float, str]]]:
    """Open every level, fill its tape, and then change its first free round to each other card."""
    scene = PuzzleScene()
    app = App(scene, SIZE)
    waits: dict[str, list[tuple[float, float, str]]] = {"opening": [], "edit": []}
    for name in (*LEVELS, FINALE, *ENDLESS):
        start = time.perf_counter(), time.process_time()
        scene.show(scene.puzzles.open(name))
        app.frame(DT)
        clock, processor = time.perf_counter() - start[0], time.process_time() - start[1]
        waits["opening"].append((1000 * clock, 1000 * processor, name))
        app.frame(1.0)
        if not isinstance(screen := scene.puzzles.screen, LevelScreen):
            continue
        free = [t for t in range(len(screen.solution.tape)) if t not in screen.level.locked]
        actions = [f"play:{screen.solution.tape[t]}" for t in free]
        for card in range(len(screen.level.deck)):
            actions += [f"round:{free[0]}", f"play:{card}"]
        for action in actions:
            if action in scene.view.actions():
                waits["edit"].append((*answer_cost(app, scene, action), name))
    app.close()
    return waits


def report_puzzles() -> None:
    print(f"\n{'puzzles':26}{'count':>6}{'median ms':>12}{'95% ms':>10}{'most ms':>10}")
    budgets = {"opening": OPENING_BUDGET_MS, "edit": EDIT_BUDGET_MS}
    for kind, waits in puzzle_waits().items():
        for column, measure in enumerate(("clock", "processor")):
            costs = [float(wait[column]) for wait in waits]
            slowest, over = waits[costs.index(max(costs))][2], sum(c > budgets[kind] for c in costs)
            print(
                f"{f'{kind}, {measure}':26}{len(costs):6}{median(costs):12.1f}"
                f"{quantiles(costs, n=20)[-1]:10.1f}{max(costs):10.1f}"
                f"  ({slowest}); {over} over the budget of {budgets[kind]} ms"
            )


def resting(name: str, scene: Scene) -> Row:
    app = App(scene, SIZE)
    costs = frame_costs(app)
    app.close()
    return name, 0, costs


def leaderboard() -> Row:
    plan = Plan([plan_division("", None, ADVERSARIES, Settings("binary", rounds=20, repeat=2))])
    return resting("leaderboard", Standings(run(plan, RunOptions(jobs=1)), lambda *match: Pac()))


def rows() -> Iterator[Row]:
    yield playing(20)
    yield playing(5_000)
    yield from watching("binary", "hedge", "bernoulli", 20, 100_000)
    for game, learner in BOARDS.items():
        yield from watching(game, learner, "contrarian", 200)
    yield plain(200)
    yield dragging("convex", 60)
    yield dragging("portfolio", 60)
    yield transferring(60)
    yield story()
    yield resting("map of the puzzles", PuzzleScene())
    yield from map(puzzle, ("amnesia", "crowd", "line-up", "the-rim"))
    yield leaderboard()
    yield resting("PAC", Pac())
    yield resting("free play", FreePlay())


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    print(f"{'screen':26}{'after rounds':>14}{'median ms':>12}{'95% ms':>10}")
    slowest = 0.0
    for screen, rounds, costs in rows():
        slowest = max(slowest, median(costs))
        tail = quantiles(costs, n=20)[-1]
        print(f"{screen:26}{rounds:14,}{median(costs):12.2f}{tail:10.2f}", flush=True)
    print(f"The budget of {BUDGET_MS:g} ms is {'met' if slowest < BUDGET_MS else 'MISSED'}.")
    report_puzzles()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:  # the user's own games and progress are left alone
        saving.data_folder = lambda: Path(folder)
        main()
