"""With a source to betray, the adversary turns a boundary; without one, it places points."""

from arena.games.classification.scatter_board import ScatterBoard
from arena.games.classification.transfer_board import TransferBoard
from arena.play.feed import Feed
from arena.window.boards.board import Board
from arena.window.state.plane import has_examples


class ClassificationBoard(ScatterBoard):
    @classmethod
    def of(cls, feed: Feed) -> Board:
        turning = feed.seat == "adversary" and has_examples(feed.rules.source)
        return TransferBoard(feed) if turning else cls(feed)


BOARD = ClassificationBoard
