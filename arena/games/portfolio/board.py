"""The window's board for `portfolio`."""

from functools import partial
from math import log

import numpy as np

from arena.play.feed import Feed
from arena.play.history import Column, Round
from arena.play.words import figure, plain, say
from arena.rules.arrays import Floats
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.carded import CardedBoard
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.scene import Key
from arena.window.theme import mix
from arena.window.widgets.chart import Polyline, chart, thinned
from arena.window.widgets.controls import bar, button, chip, pager, panel, slider
from arena.window.widgets.tallies import draw_leaders

PAGE = 4
STEPS = 8
"""The steps of a slider. A price's slider runs from halving to doubling, if the rules allow it."""
LARGEST_PLAIN = 20
"""Once some wealth has grown by more than this, the chart's scale is logarithmic."""
ASSET_LINE = mix(theme.MUTED, theme.PANEL, 0.25)


class PortfolioBoard(CardedBoard):
    """Charts wealth, beside a row for each asset that shows its price and the learner's share."""

    best_size = 2

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.cursor = 0
        self.levels = np.full(self.rules.size, 0.5)
        """Each asset's slider: its price or, in the learner's seat, its weight."""
        self.swing = min(2.0, self.rules.options["floor"] ** -0.5)
        self.growth = Column()
        """After each round, the logarithms of the learner's wealth and then of each asset's."""

    def keys(self) -> list[Key]:
        seat = self.feed.seat
        keys = [
            Key(("up",), say("portfolio.cursor"), partial(self.scroll, -1)),
            Key(("down",), say("portfolio.cursor"), partial(self.scroll, 1)),
            Key(("left",), say(f"portfolio.nudge_{seat}"), partial(self.nudge, -1)),
            Key(("right",), say(f"portfolio.nudge_{seat}"), partial(self.nudge, 1)),
        ]
        flip = Key(("f",), say("portfolio.flip"), self.flip)
        return [*keys, flip, Key(("space", "return"), say("portfolio.play"), self.play)]

    def scroll(self, steps: int) -> None:
        self.cursor = (self.cursor + steps) % self.rules.size

    def nudge(self, steps: int) -> None:
        """Move the slider of the asset under the cursor by so many steps."""
        self.slide(self.cursor, self.levels[self.cursor] + steps / STEPS)

    def slide(self, asset: int, level: float) -> None:
        """Set an asset's slider to the step nearest `level`, which runs from 0 to 1."""
        self.cursor, self.levels[asset] = asset, round(clamp(level) * STEPS) / STEPS

    def flip(self) -> None:
        """Mirror every slider, so that each rise becomes a fall."""
        self.levels = 1 - self.levels

    def play(self) -> None:
        """Play the prices or the shares that the person has set."""
        if self.feed.seat == "learner":
            self.give(move=self._own_shares())
        else:
            self.give(label=self._own_prices())

    def winner(self, played: Round) -> float:
        """Count a round as the learner's if it does better than equal shares would."""
        return float(np.sign(round(-self.paid(played) - log(played.label.mean()), 9)))

    def prompt(self, moment: Moment) -> str:
        return say(f"portfolio.ask_{self.feed.seat}")

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        now, seat, played = moment.round, self.feed.seat, moment.state.played
        self._grow(played)
        assets, sheet = self._on_show(played), box._replace(w=316)
        canvas.still(
            sheet,
            (moment.state.standing, assets),
            lambda: self._draw_wealth(
                canvas, panel(canvas, sheet, say("portfolio.wealth")), moment, assets
            ),
        )
        shares = moment.move
        prices = now.label if now else None
        if seat == "learner":
            shares = self._own_shares()
        elif seat:
            prices = self._own_prices()
        side = Box(sheet.right + 10, box.y, box.w - sheet.w - 10, box.h)
        rows = side._replace(h=side.h - (48 if seat else 0)).rows(max(3, len(assets)), 4)
        for asset, row in zip(assets, rows, strict=False):
            share = None if shares is None else float(shares[asset])
            price = None if prices is None else float(prices[asset])
            self._draw_asset(canvas, row, asset, share, price)
        if seat:
            foot = Box(side.x, side.bottom - 42, 88, 38)
            if self.rules.size > PAGE:
                pager(canvas, "page", foot.inset(0, 5), lambda way: self.scroll(way * PAGE))
            else:
                chip(canvas, "flip", foot.inset(0, 5), say("portfolio.flip"), self.flip)
            place = foot._replace(x=foot.right + 8, w=side.w - foot.w - 8)
            button(canvas, "play", place, say("portfolio.play"), self.play, "primary")

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """Draw a bar for each recent price, upwards if the price rose and downwards if it fell."""
        assets = self._on_show(moment.state.played)
        rows = Box(0, 18, 0, box.h - 18).rows(len(assets), 3)
        names = [(self._name(asset), row.cy) for asset, row in zip(assets, rows, strict=True)]
        recent = self.feed.history.labels.rows[: moment.state.played][-12:]
        largest = np.abs(np.log(recent[:, assets])).max() if len(recent) else 0
        for past, column in self.strip(canvas, box, moment, names):
            for asset, cell in zip(assets, column.rows(len(assets), 3), strict=True):
                canvas.box(cell, theme.PAPER, 3)
                if past and largest:
                    rise = log(past.label[asset]) / largest * cell.h / 2
                    colour = theme.LEARNER_BODY if rise > 0 else theme.ADVERSARY_BODY
                    canvas.box(Box(cell.x, cell.cy - max(rise, 0), cell.w, abs(rise)), colour)
                canvas.box(Box(cell.x, cell.cy - 0.5, cell.w, 1), theme.MUTED)

    def mind_title(self) -> str:
        return say("portfolio.held")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        wealth = np.exp(self._grow(moment.state.played)[1:].clip(max=700))
        names = [self._name(asset) for asset in range(self.rules.size)]
        draw_leaders(canvas, box, names, wealth, theme.GOLD, least=False)

    def _name(self, asset: int) -> str:
        return self.called(asset, say("portfolio.name", number=asset))

    def _own_prices(self) -> Floats:
        return np.asarray(self.swing ** (2 * self.levels - 1))

    def _own_shares(self) -> Floats:
        weights = self.levels if self.levels.any() else np.ones_like(self.levels)
        return np.asarray(weights / weights.sum())

    def _grow(self, played: int) -> Floats:
        """Extend `growth` up to this round, and return the round's row."""
        history, rows = self.feed.history, slice(self.growth.count, played)
        if rows.start < played:
            parts = history.moves.rows[rows], history.draws.rows[rows], history.labels.rows[rows]
            paid = history.game.losses(*(part[:, None] for part in parts))[0]
            logs = np.column_stack([-paid, np.log(parts[2])]).cumsum(axis=0)
            for row in logs + (self.growth.rows[-1] if rows.start else 0):
                self.growth.append(row)
        return self.growth.rows[played - 1] if played else np.zeros(self.rules.size + 1)

    def _on_show(self, played: int) -> list[int]:
        """Return the assets to draw: the person's page or, in a replay, those that have
        grown most.
        """
        if self.feed.seat:
            first = self.cursor // PAGE * PAGE
            return list(range(first, min(self.rules.size, first + PAGE)))
        return sorted(np.argsort(-self._grow(played)[1:], kind="stable")[:PAGE].tolist())

    def _draw_wealth(self, canvas: Canvas, box: Box, moment: Moment, assets: list[int]) -> None:
        played = moment.state.played
        rounds = thinned(played, 50) + 1
        curves = []
        if played:
            growth = self.growth.rows[rounds - 1]
            curves = [
                (self._name(a)[:10], rounds, growth[:, 1 + a], ASSET_LINE, 0.0) for a in assets
            ]
            marks, regrets = self.feed.history.regret.until(played)
            kept = thinned(len(marks), 50)
            best = self.growth.rows[marks[kept].astype(int) - 1, 0] + regrets[kept]
            curves.append((plain(say("portfolio.best")), marks[kept], best, theme.BOUND, 5))
            curves.append((plain(say("portfolio.learner")), rounds, growth[:, 0], theme.LEARNER, 0))
        logs = np.concatenate([[0.0], *(curve[2] for curve in curves)])
        steep = logs.max() > log(LARGEST_PLAIN)
        scaled = (lambda values: values / log(10)) if steep else np.exp
        lines = [
            Polyline(
                name, np.append(0, xs), scaled(np.append(0, ys)), tone, dash, tone == ASSET_LINE
            )
            for name, xs, ys, tone, dash in curves
        ]
        low, high = float(scaled(logs.min())), float(scaled(logs.max()))
        room = max(0.05, 0.08 * (high - low))
        span = self.rules.rounds if self.rules.rounds <= 100 else max(50, played)
        bottom = low if steep else max(0.0, low - room)
        chart(canvas, box._replace(h=box.h + 4), lines, span, high + room, bottom, powers=steep)

    def _draw_asset(
        self, canvas: Canvas, box: Box, asset: int, share: float | None, price: float | None
    ) -> None:
        seat = self.feed.seat
        edge = theme.INK if seat and asset == self.cursor else theme.LINE
        canvas.box(box, theme.PANEL, 10, edge)
        inside = Box.around(box.centre, box.w - 20, min(box.h - 6, 60))
        name, held, *control = inside.rows(3) if seat else inside.inset(0, 8).rows(2)
        canvas.text(
            self._name(asset), (name.x, name.cy), theme.SMALL, style="bold", room=name.w - 86
        )
        change = say("portfolio.price", factor="?" if price is None else figure(price))
        canvas.text(change, (name.right, name.cy), theme.SMALL, theme.ADVERSARY, "right", room=84)
        percent = say("portfolio.holds", share="?" if share is None else f"{share:.0%}")
        canvas.text(percent, (held.right, held.cy), theme.SMALL, theme.LEARNER, "right", room=72)
        bar(
            canvas,
            Box(held.x, held.cy - 4, held.w - 76, 8),
            canvas.ease(("share", asset), share or 0.0),
        )
        if seat:
            colour = theme.LEARNER if seat == "learner" else theme.ADVERSARY
            level, slide = float(self.levels[asset]), partial(self.slide, asset)
            slider(canvas, f"asset-{asset}", control[0].inset(9, 0), level, slide, colour, STEPS)


BOARD = PortfolioBoard
