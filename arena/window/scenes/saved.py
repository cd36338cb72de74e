"""Lists the saved games, and opens any results file."""

from concurrent.futures import Future
from functools import partial
from math import ceil
from pathlib import Path

from arena.play.par import score_of
from arena.play.person import NAME
from arena.play.words import figure, line_or, plain, say
from arena.results.store import read_played, read_results
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.scene import Key, Scene
from arena.window.scenes.standings import Standings
from arena.window.scenes.waiting import Waiting
from arena.window.scenes.watch import Watch
from arena.window.state.jobs import in_background
from arena.window.state.saved_games import Listed, listed, saved_files
from arena.window.widgets.controls import pager, panel
from arena.window.widgets.header import MIDDLE, header
from arena.window.widgets.marks import dots

SHEET = Box(20, 56, 920, 524)
PAGE = 12
COLUMNS = {"when": 140, "game": 140, "learner": 190, "adversary": 190, "rounds": 80, "score": 130}
"""The width of each column of the list."""


def replay_scene(
    file: str | Path, division: str | None = None, run: int | None = None, worst: bool = False
) -> Scene:
    """Return a replay of a file's one match, or the leaderboard of its many.

    Args:
        file: A results file.
        division: The division to show first.
        run: The number of the run, or None for the latest.
        worst: If True, replay the learner's worst game of a match instead of its first.
    """
    results = read_results(file, run)
    if sum(len(each.matches) for each in results.divisions) <= 1:
        return Watch.of(read_played(file, None, None, division, run), worst)

    def watch(division: str, learner: str, adversary: str) -> Scene:
        return Watch.of(read_played(file, learner, adversary, division, run), worst)

    return Standings(results, watch, division)


def opening(path: Path) -> Scene:
    """Return a scene that reads a results file in the background, and then shows it."""
    return Waiting(path.name, partial(replay_scene, path))


class SavedGames(Scene):
    """The list of the games in the user's data folder, newest first."""

    def __init__(self) -> None:
        self.files, self.page = saved_files(), 0
        self._read_page()

    def keys(self) -> list[Key]:
        return [
            Key(("page up",), say("keys.page"), partial(self.scroll, -1)),
            Key(("page down",), say("keys.page"), partial(self.scroll, 1)),
        ]

    def scroll(self, steps: int) -> None:
        self.page = (self.page + steps) % self._pages
        self._read_page()

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self, say("saved.title"))
        box = panel(canvas, SHEET)
        if not self.files:
            canvas.paragraph(say("saved.none"), box, theme.CAPTION, theme.MUTED)
            return
        head, *rows = box.rows(PAGE + 1, 4)
        _draw_cells(canvas, head, [say(f"saved.{name}") for name in COLUMNS], heading=True)
        if self.reading.done():
            for game, row in zip(self.reading.result(), rows, strict=False):
                self._draw_game(canvas, row, game)
        else:
            dots(canvas, box.centre)
        if self._pages > 1:
            text = say("saved.page", page=self.page + 1, pages=self._pages)
            canvas.text(text, (820, MIDDLE), theme.SMALL, theme.MUTED, "right")
            pager(canvas, "page", Box(830, MIDDLE - 14, 70, 28), self.scroll)

    @property
    def _pages(self) -> int:
        return max(1, ceil(len(self.files) / PAGE))

    def _read_page(self) -> None:
        files = self.files[self.page * PAGE :][:PAGE]
        self.reading: Future[list[Listed]] = in_background(lambda: [listed(f) for f in files])

    def _draw_game(self, canvas: Canvas, row: Box, game: Listed) -> None:
        name = f"saved-{game.path.stem}"
        over = canvas.spot(name, row, lambda _: self.app.push(opening(game.path)))
        canvas.box(row, theme.LEARNER_TINT if over else theme.PAPER, 9)
        when = f"{game.when:%Y-%m-%d %H:%M}"
        if game.division is None:
            _draw_cells(canvas, row, [when])
            at = row.x + 12 + COLUMNS["when"], row.cy
            canvas.text(game.problem, at, theme.SMALL, theme.MUTED, room=row.right - at[0] - 8)
            return
        match = game.division.matches[0]
        names = [say("duel.you") if n == NAME else n for n in (match.learner, match.adversary)]
        measure = "regret" if match.regret is not None else game.division.traits.ranked_by
        amount = figure(score_of(match))
        score = f"{amount} {say(f'measures.{measure}', count=amount)}"
        title = line_or(f"games.{match.game}", match.game)
        _draw_cells(canvas, row, [when, title, *names, figure(match.rounds), plain(score)])


def _draw_cells(canvas: Canvas, row: Box, texts: list[str], heading: bool = False) -> None:
    x, colours = row.x + 12, {"learner": theme.LEARNER, "adversary": theme.ADVERSARY}
    for text, (name, width) in zip(texts, COLUMNS.items(), strict=False):
        if heading:
            canvas.text(text, (x, row.cy), theme.SMALL, theme.MUTED, style="bold", room=width - 8)
        else:
            canvas.text(text, (x, row.cy), colour=colours.get(name, theme.INK), room=width - 8)
        x += width
