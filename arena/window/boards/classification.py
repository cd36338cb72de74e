"""With a source to betray, the adversary turns a boundary; without one, it places points."""

from arena.play.feed import Feed
from arena.window.boards.board import Board
from arena.window.boards.scatter import ScatterBoard
from arena.window.boards.transfer import TransferBoard


class ClassificationBoard(ScatterBoard):
    @classmethod
    def of(cls, feed: Feed) -> Board:
        turning = feed.seat == "adversary" and feed.rules.source is not None
        return TransferBoard(feed) if turning else cls(feed)


BOARD = ClassificationBoard
