"""The window's board for `ranking`."""

from functools import partial
from math import ceil

import numpy as np

from arena.play.duel import Answers
from arena.play.feed import Feed
from arena.play.history import Round
from arena.play.words import say
from arena.rules.arrays import Ints
from arena.window import theme
from arena.window.boards.board import Moment
from arena.window.boards.carded import CardedBoard, lately
from arena.window.canvas import Canvas
from arena.window.geometry import Box
from arena.window.motion import clamp
from arena.window.scene import Key
from arena.window.theme import mix
from arena.window.widgets.controls import button, pager
from arena.window.widgets.tallies import draw_tallies, level

ROWS, PAGE = 9, 27
COVERS = (theme.GOLD, theme.LEARNER_BODY, theme.ADVERSARY_BODY, theme.PAR, theme.BOUND)


class RankingBoard(CardedBoard):
    """Shows the learner's list of documents, which slide to their new places after each click."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self.cursor = 0
        """A place in the list, from 0."""
        self.own: dict[int, list[int]] = {}
        """In the learner's seat, the person's list for each query."""
        self.query = 0
        self.order: Ints = np.arange(self.rules.size)
        """The list on the screen, which is the one that keys act on."""

    def count(self, played: Round | None) -> int:
        """Return how many documents the round's query has."""
        counts = self.rules.options.get("documents")
        return int(counts[played.instance]) if counts and played else self.rules.size

    def fits(self, answers: Answers, pending: Round | None) -> bool:
        count = self.count(pending)
        return bool(
            answers["label"] < count if "label" in answers else len(answers["move"]) == count
        )

    def keys(self) -> list[Key]:
        seat = self.feed.seat
        digits = range(min(10, self.rules.size))
        keys = [
            *(Key((str(i),), say(f"ranking.pick_{seat}"), partial(self.pick, i)) for i in digits),
            Key(("up",), say("ranking.cursor"), partial(self.scroll, -1)),
            Key(("down",), say("ranking.cursor"), partial(self.scroll, 1)),
        ]
        if seat == "adversary":
            return [*keys, Key(("space", "return"), say("ranking.click"), self.click)]
        return [
            *keys,
            Key(("left",), say("ranking.move"), partial(self.shift, -1)),
            Key(("right",), say("ranking.move"), partial(self.shift, 1)),
            Key(("space", "return"), say("ranking.show"), self.play),
        ]

    def pick(self, document: int) -> None:
        """Click a document. As the learner, move it to the top of the list."""
        if self.feed.seat == "adversary":
            self.give(label=document)
        elif document in (own := self._own_list()):
            own.insert(0, own.pop(own.index(document)))
            self.cursor = 0

    def click(self) -> None:
        """Pick the document under the cursor."""
        self.pick(int(self.order[self.cursor]))

    def scroll(self, steps: int) -> None:
        self.cursor = (self.cursor + steps) % len(self.order)

    def shift(self, places: int) -> None:
        """Move the document under the cursor so many places down the person's own list."""
        own = self._own_list()
        place = int(clamp(self.cursor + places, 0, len(own) - 1))
        own.insert(place, own.pop(min(self.cursor, len(own) - 1)))
        self.cursor = place

    def play(self) -> None:
        """Play the person's own list."""
        self.give(move=list(self._own_list()))

    def prompt(self, moment: Moment) -> str:
        if self.feed.seat == "learner":
            return say("ranking.arrange")
        return say("ranking.choose") + "\n" + say(f"ranking.sees_{self.rules.sees}")

    def draw(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        now, size = moment.round, self.count(moment.round)
        face = None if now is None or now.draw is None else f"#{now.draw[0]}"
        if now and self.rules.queries > 1:
            query = say("ranking.query", number=now.instance)
            canvas.text(query, (box.x + 44, box.y + 12), theme.SMALL, align="centre", style="bold")
        box = self.draw_card(canvas, box, moment, face, say("ranking.first"))
        foot = 30 if size > PAGE else 0
        if self.feed.seat == "learner":
            foot = 46
        self._draw_foot(canvas, Box(box.x, box.bottom - foot + 4, box.w, foot - 8), size)

        order = self._order(now)
        self.order = order = order[order < size]
        size, self.cursor = len(order), min(self.cursor, len(order) - 1)
        first = self.cursor // PAGE * PAGE
        places = list(range(first, min(size, first + PAGE)))
        clicked = now.label if now and moment.revealed > 0.3 else None
        if clicked is not None and not self.feed.seat and clicked not in order[places]:
            places[-1] = int((order == clicked).argmax())
        across = ceil(min(size, PAGE) / ROWS)
        down = max(4, ceil(min(size, PAGE) / across))
        columns = box._replace(h=box.h - foot).columns(across, 8)
        slots = [row for column in columns for row in column.rows(down, 6 if down < 7 else 3)]
        known = now is not None and (now.draw is not None or now.shown is not None)
        gutter = canvas.measure(str(size), theme.BODY, "bold") + 12
        rows = [Box(slot.x + gutter, slot.y, slot.w - gutter, slot.h) for slot in slots]
        for place, row in zip(places, rows, strict=False):
            number = str(place + 1) if known or self.feed.seat == "learner" else "?"
            canvas.text(number, (row.x - 7, row.cy), theme.BODY, theme.LEARNER, "right", "bold")
            canvas.box(row, theme.SHADE, 9)
        # The clicked document is drawn last, so that it passes over the others.
        for place, row in sorted(
            zip(places, rows, strict=False), key=lambda p: order[p[0]] == clicked
        ):
            self._draw_document(canvas, row, int(order[place]), place, moment)

    def draw_strip(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        names = {say("ranking.clicked"): 31.0, say("ranking.place"): 82.0}
        for past, cell in self.strip(canvas, box, moment, names.items()):
            top, well = cell._replace(h=26), Box(cell.x, cell.y + 30, cell.w, cell.h - 30)
            if past is None:
                canvas.box(top, theme.PAPER, 5)
                canvas.box(well, theme.PAPER, 5)
                continue
            _cover(canvas, top, past.label)
            place = self.paid(past)
            level(canvas, well, place / self.count(past), theme.ADVERSARY_BODY, theme.PAPER)
            canvas.text(f"{place:.0f}", (well.cx, well.bottom - 8), theme.TINY, align="centre")

    def mind_title(self) -> str:
        return say("ranking.query_tallies" if self.rules.queries > 1 else "ranking.tallies")

    def draw_mind(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        """Tally the recent clicks for this round's query, since each query has its own
        documents.
        """
        history, state, rows = self.feed.history, moment.state, lately(moment.state.played)
        now = state.pending or (history.round(state.played) if state.played else None)
        clicks = history.labels.rows[rows].astype(int)
        if now:
            clicks = clicks[history.instances.rows[rows] == now.instance]
        tallies = np.bincount(clicks, minlength=self.count(now))
        draw_tallies(canvas, box, tallies, theme.ADVERSARY_BODY, False, self.rules.names)

    def _own_list(self) -> list[int]:
        if pending := self.feed.state.pending:
            self.query = pending.instance
        return self.own.setdefault(self.query, [*range(self.count(Round(0, self.query)))])

    def _order(self, now: Round | None) -> Ints:
        """Return the list that was drawn or, until that is known, the order to expect."""
        if now and now.draw is not None:
            return np.asarray(now.draw)
        if self.feed.seat == "learner":
            return np.array(self._own_list())
        if now and now.shown is not None:
            return np.asarray(now.shown.argsort(kind="stable"))
        return np.arange(self.rules.size)

    def _draw_document(
        self, canvas: Canvas, row: Box, document: int, place: int, moment: Moment
    ) -> None:
        now, seat = moment.round, self.feed.seat
        over = seat and canvas.spot(f"document-{document}", row, lambda _: self.pick(document))
        x, y = canvas.ease(("document", document), np.array([row.x, row.y]), 11)
        row = row._replace(x=x, y=y)
        clicked = now is not None and now.label == document and moment.revealed > 0.3
        focus = over or (seat and place == self.cursor)
        if clicked:
            fill, edge = theme.ADVERSARY_TINT, theme.ADVERSARY
        else:
            fill, edge = theme.PANEL, theme.INK if focus else theme.LINE
        canvas.box(row, fill, 9, edge, 2.5 if clicked or focus else 1.5)
        height = min(row.h - 8, 34)
        cover = Box(
            row.x + 6, row.cy - height / 2, max(height * 0.85, 12 + 7 * len(str(document))), height
        )
        _cover(canvas, cover, document)
        note, ink = "", theme.LEARNER
        if clicked:
            note, ink = say("ranking.clicked"), theme.ADVERSARY
        elif now and now.draw is None and now.shown is not None:
            key = "ranking.expected" if row.w > 300 else "ranking.about"
            note = say(key, place=f"{now.shown[document]:.1f}")
        width = canvas.text(note, (row.right - 9, row.cy), theme.SMALL, ink, "right")
        lines = Box(cover.right + 10, row.cy, row.right - cover.right - 30 - width, 5)
        if row.w > 300 or self.rules.names:
            tall = row.h > 38
            name = self.called(document, say("ranking.name", number=document))
            canvas.text(name, (lines.x, row.cy - (8 if tall else 0)), style="bold", room=lines.w)
            lines = lines._replace(y=row.cy + 8, w=min(lines.w, 190) if tall else 0)
        # A grey bar stands for the document's text, and its length differs for each document.
        length = lines.w * (0.55 + 0.45 * (document * 0.618 % 1))
        canvas.box(Box(lines.x, lines.y - 2, length, 5), theme.LINE, 2.5)

    def _draw_foot(self, canvas: Canvas, row: Box, size: int) -> None:
        if self.feed.seat == "learner":
            play = Box(row.right - 170, row.y, 170, row.h)
            button(canvas, "play", play, say("ranking.show"), self.play, "primary")
        if size > PAGE:
            x = row.x
            if self.feed.seat:
                pager(
                    canvas, "page", Box(x, row.cy - 12, 64, 24), lambda by: self.scroll(by * PAGE)
                )
                x += 72
            text = say("ranking.excerpt", size=f"{size:,}")
            canvas.text(text, (x, row.cy), theme.TINY, theme.MUTED)


def _cover(canvas: Canvas, box: Box, document: int) -> None:
    canvas.box(box, mix(COVERS[document % len(COVERS)], theme.PANEL, 0.45), 4, theme.INK, 1.2)
    size = theme.SMALL if document < 100 else theme.TINY - 1
    if box.h > 28:
        size = theme.BODY
    canvas.text(str(document), box.centre, size, align="centre", style="bold")


BOARD = RankingBoard
