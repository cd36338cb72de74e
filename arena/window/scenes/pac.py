"""Shows the PAC laboratory: examples rule out hypotheses, and ERM's failure rate is measured."""

from dataclasses import replace
from functools import partial
from math import ceil, log, sqrt
from typing import Any

import numpy as np

from arena.lab.pac.experiment import wilson
from arena.play.words import figure, line_or, plain, say
from arena.window import theme
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.scene import Key, Scene
from arena.window.state.pac import CLASSES, LEAST_EPSILON, MOST_HYPOTHESES, Dials, Laboratory
from arena.window.theme import mix
from arena.window.widgets.characters import Mood, character
from arena.window.widgets.chart import Polyline, chart, thinned
from arena.window.widgets.controls import chip, panel, pill, slider
from arena.window.widgets.field import blend, picture
from arena.window.widgets.header import MIDDLE, caption, header
from arena.window.widgets.marks import tick

SAMPLE, CROWD = Box(20, 108, 500, 362), Box(530, 108, 410, 362)
DIALS = Box(20, 480, 920, 104)
RANGES = {
    "epsilon": (LEAST_EPSILON, 0.5),
    "delta": (0.01, 0.5),
    "size": (2, MOST_HYPOTHESES),
    "m": (1, 2_000),
}
"""Each slider's ends; between them the scale is logarithmic."""
MOST_TILES = 150


class Pac(Scene):
    """The laboratory's screen, which starts from these settings of its sliders."""

    def __init__(self, dials: Dials | None = None) -> None:
        self.lab = Laboratory(dials or Dials())
        self.wheeled = "epsilon"
        """The slider that the wheel moves, which is the last one touched."""
        self.paused = False

    def keys(self) -> list[Key]:
        return [
            Key(("c",), say("pac.next_class"), self.next_class),
            Key(("f",), say("pac.show_failure"), self.show_failure),
            Key(("space",), say("keys.pause"), self.toggle),
        ]

    def toggle(self) -> None:
        """Pause, or go on."""
        self.paused = not self.paused

    def show_failure(self) -> None:
        """Show a training set on which ERM failed."""
        self.lab.show_failure()
        self.paused = False

    def next_class(self) -> None:
        """Switch to the next class of hypotheses."""
        names = self._classes()
        self.turn(hypotheses=names[(names.index(self.lab.dials.hypotheses) + 1) % len(names)])

    def scroll(self, steps: int) -> None:
        self.nudge(self.wheeled, -steps)

    def nudge(self, name: str, steps: int) -> None:
        """Move a slider by so many steps, each of which is a factor of 1.25."""
        value, least = self._value(name), 1 if name in ("size", "m") else 0
        self.set(name, value + np.sign(steps) * max(least, abs(value * (1.25**steps - 1))))

    def slide(self, name: str, share: float) -> None:
        """Move a slider to this share of its track."""
        low, high = RANGES[name]
        self.set(name, low * (high / low) ** share)

    def set(self, name: str, value: float) -> None:
        """Give a slider a value, rounded to two digits and kept within its range."""
        self.wheeled, value = name, clamp(float(f"{value:.2g}"), *RANGES[name])
        if value != self._value(name):
            self.turn(**{name: round(value) if name in ("size", "m") else value})

    def turn(self, **changes: Any) -> None:
        """Start afresh with changed settings. Unless m is among them, it is what the bound asks
        for.
        """
        self.lab = Laboratory(replace(replace(self.lab.dials, m=None), **changes))

    def update(self, dt: float) -> None:
        if not self.paused:
            self.lab.advance(dt)

    def draw(self, canvas: Canvas) -> None:
        lab = self.lab
        header(canvas, self, say("pac.title"))
        for name, box in zip(RANGES, panel(canvas, DIALS).inset(12, 0).columns(4, 36), strict=True):
            self._draw_dial(canvas, box, name)
        for name, box in zip(
            self._classes(),
            Box(400, MIDDLE - 14, 500, 28).columns(4, 6)[-len(self._classes()) :],
            strict=True,
        ):
            label = say(f"pac.{name}") if name in CLASSES else name
            choose = partial(self.turn, hypotheses=name)
            chosen, meaning = name == lab.dials.hypotheses, line_or(f"meanings.class.{name}", "")
            chip(canvas, f"class-{name}", box, label, choose, chosen, meaning=meaning)
        key = "pac.enough" if lab.m >= lab.enough else "pac.too_few"
        caption(
            canvas,
            say(key, m=f"{lab.m:,}", enough=f"{lab.enough:,}", delta=_percent(lab.dials.delta)),
        )
        self._draw_sample(canvas, panel(canvas, SAMPLE, say("pac.sample")))
        self._draw_crowd(canvas, panel(canvas, CROWD, say("pac.crowd")))

    def _classes(self) -> list[str]:
        return [*CLASSES, *self.lab.dials.tables]

    def _value(self, name: str) -> float:
        lab = self.lab
        return {"size": lab.task.size, "m": lab.m}.get(name) or float(getattr(lab.dials, name))

    def _draw_dial(self, canvas: Canvas, box: Box, name: str) -> None:
        (low, high), value = RANGES[name], self._value(name)
        text = f"{value:,}" if name in ("size", "m") else _percent(value)
        symbol = say(f"pac.{name}_symbol")
        canvas.text(symbol, (box.x - 4, box.y + 13), theme.LEAD, style="bold")
        canvas.text(text, (box.right + 4, box.y + 13), theme.LEAD, theme.LEARNER, "right", "bold")
        canvas.text(
            say(f"pac.{name}", count=value),
            (box.x - 4, box.y + 36),
            theme.SMALL,
            theme.MUTED,
            room=box.w + 14,
        )
        if name != "size" or self.lab.dials.hypotheses in CLASSES:
            share = clamp(log(value / low) / log(high / low))
            track, nudge = Box(box.x, box.y + 50, box.w, 28), partial(self.nudge, name)
            slider(canvas, name, track, share, partial(self.slide, name), nudge=nudge)

    def _draw_sample(self, canvas: Canvas, box: Box) -> None:
        lab, task = self.lab, self.lab.task
        count = say("pac.arrived", arrived=f"{lab.arrived:,}", m=f"{lab.m:,}")
        canvas.text(count, (box.right, box.y - 15), theme.SMALL, align="right")
        self._draw_tape(canvas, box._replace(h=22))
        self._draw_tiles(canvas, Box(box.x, box.y + 32, box.w, 186))
        x, y = box.x, box.y + 234
        kinds = [("bad", theme.ADVERSARY_BODY, 3), ("target", theme.GOLD, 3), ("out", theme.INK, 3)]
        if task.bad.sum() < task.size - 1:
            kinds.insert(1, ("good", theme.LEARNER_BODY, 7))
        for name, colour, corner in kinds:
            canvas.box(Box(x, y - 7, 14, 14), colour, corner)
            if name == "target":
                tick(canvas, (x + 7, y), 4, theme.INK)
            x += 38 + canvas.text(say(f"pac.{name}"), (x + 19, y), theme.SMALL, theme.MUTED)

        left, done = int((lab.alive & task.bad).sum()), lab.arrived == lab.m
        mood: Mood = "calm"
        if done:
            mood = "upset" if left else "glad"
        character(canvas, "learner", (box.x + 36, box.bottom - 36), mood, 0.5)
        words = Box(box.x + 84, box.bottom - 62, box.w - 84, 58)
        canvas.box(words, theme.ADVERSARY_TINT if done and left else theme.LEARNER_TINT, 12)
        key = "pac.failed" if left else "pac.succeeded"
        text = say(
            key if done else "pac.waiting",
            left=f"{left:,}",
            choice=lab.choice,
            risk=_percent(task.risks[lab.choice]),
        )
        canvas.paragraph(text, words.inset(12, 4))

    def _draw_tape(self, canvas: Canvas, box: Box) -> None:
        """Draw a bead for each example. One that proved a bad hypothesis wrong stands tall."""
        lab = self.lab
        count = min(lab.m, 118)
        telling = {*((lab.first[lab.task.bad & ~lab.alive] - 1) * count // lab.m).tolist()}
        for index, cell in enumerate(box.columns(count, 2 if count < 80 else 1)):
            colour = theme.LEARNER_BODY if index < lab.arrived * count / lab.m else theme.SHADE
            tall = index in telling
            canvas.box(
                cell if tall else cell.inset(0, 7),
                theme.INK if tall else colour,
                2 if count < 80 else 0,
            )

    def _draw_tiles(self, canvas: Canvas, box: Box) -> None:
        lab, task = self.lab, self.lab.task
        down = max(1, round(sqrt(task.size * box.h / box.w)))
        across = ceil(task.size / down)
        down = ceil(task.size / across)
        lit = np.where(task.bad[:, None], theme.ADVERSARY_BODY, theme.LEARNER_BODY)
        lit[task.target] = theme.GOLD
        glow = canvas.ease(("glow", task.size), lab.alive.astype(float), 9)
        colours = blend(theme.INK, lit, glow)
        gap = 0
        if task.size <= MOST_TILES:
            gap = 5 if task.size <= 60 else 2

        def tile(h: int) -> Box:
            w, height = (box.w + gap) / across, (box.h + gap) / down
            return Box(box.x + h % across * w, box.y + h // across * height, w - gap, height - gap)

        if gap:
            for h, colour in enumerate(colours.round().astype(int).tolist()):
                good = not task.bad[h] and h != task.target
                canvas.box(tile(h), tuple(colour), 40 if good else gap + 2)
                if gap > 2 and h != task.target:
                    ink = theme.INK if glow[h] > 0.5 else mix(theme.MUTED, theme.PANEL, 0.15)
                    canvas.text(f"h{h}", tile(h).centre, theme.SMALL, ink, "centre")
        else:
            spare = np.tile(theme.PANEL, (across * down - task.size, 1))
            picture(canvas, box, np.vstack([colours, spare]).reshape(down, across, 3), smooth=False)
            for column in box.columns(across)[1:]:
                canvas.box(column._replace(w=1), theme.PANEL)
            for row in box.rows(down)[1:]:
                canvas.box(row._replace(h=1), theme.PANEL)
        target = tile(task.target)
        tick(canvas, target.centre, min(12, target.w * 0.3, target.h * 0.35), theme.INK)
        if lab.arrived == lab.m:
            chosen = tile(lab.choice)
            at = clamp(chosen.cx, box.x + 26, box.right - 26), chosen.y - 6
            pill(canvas, at, say("pac.erm"), theme.LEARNER, theme.TINY)

    def _draw_crowd(self, canvas: Canvas, box: Box) -> None:
        lab = self.lab
        rate = lab.failures / lab.runs
        margin = max(abs(float(end) - rate) for end in wilson(rate, lab.runs))
        figures = (
            ("measured", rate, theme.ADVERSARY, theme.ADVERSARY_TINT),
            ("exact", lab.exact, theme.INK, theme.PAPER),
            ("bound", lab.bound, theme.BOUND, mix(theme.PANEL, theme.BOUND, 0.12)),
        )
        for (name, value, ink, fill), tile in zip(
            figures, box._replace(h=62).columns(3, 8), strict=True
        ):
            canvas.box(tile, fill, 12)
            text = "?" if value is None else f"{value:.1%}"
            canvas.text(text, (tile.cx, tile.y + 23), theme.TITLE, ink, "centre", "bold")
            label = say(f"pac.{name}") + (f" ± {100 * margin:.1f}" if name == "measured" else "")
            canvas.text(label, (tile.cx, tile.y + 48), theme.SMALL, align="centre", room=tile.w)

        top = 100 * clamp(1.8 * max(lab.bound, lab.dials.delta), 0.01, 1.05)
        span = max(10, lab.runs)
        runs, rates = lab.rates.until(lab.runs)
        kept, ends = thinned(len(runs)), np.array([0, span])
        levels = {"bound": (lab.bound, theme.BOUND, 5), "exact": (lab.exact, theme.MUTED, 2)}
        if lab.m != lab.enough:
            levels["delta_symbol"] = lab.dials.delta, theme.PAR, 9
        lines = [
            Polyline(plain(say(f"pac.{name}")), ends, np.full(2, 100 * value), colour, dash)
            for name, (value, colour, dash) in levels.items()
            if value is not None
        ]
        heights = np.minimum(100 * rates[kept], top)
        lines.append(Polyline(plain(say("pac.measured")), runs[kept], heights, theme.ADVERSARY))
        canvas.text(say("pac.axis"), (box.x, box.y + 78), theme.TINY, theme.MUTED)
        chart(canvas, Box(box.x, box.y + 88, box.w, box.h - 126), lines, span, top)

        foot = Box(box.x, box.bottom - 28, box.w, 28)
        tally = say("pac.tally", failures=figure(lab.failures), runs=figure(lab.runs))
        canvas.text(tally, (foot.x, foot.cy), theme.SMALL, room=foot.w - 214)
        label = say("pac.resume" if self.paused else "pac.pause")
        chip(
            canvas,
            "pause",
            Box(foot.right - 72, foot.y, 72, foot.h),
            label,
            self.toggle,
            self.paused,
        )
        if lab.failed is not None:
            place = Box(foot.right - 208, foot.y, 130, foot.h)
            chip(canvas, "failure", place, say("pac.show_failure"), self.show_failure)


def _percent(share: float) -> str:
    return f"{100 * share:.3g}%"
