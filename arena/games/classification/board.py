"""The window's board for `classification`."""

from arena.games.classification.scatter_board import ScatterBoard
from arena.games.classification.transfer_board import TransferBoard
from arena.play.feed import Feed
from arena.window.boards.board import Board
from arena.window.state.plane import has_examples


class ClassificationBoard(ScatterBoard):
    """A `ScatterBoard`, except that a person who plays the adversary with a source gets a
    `TransferBoard`.
    """

    @classmethod
    def of(cls, feed: Feed) -> Board:
        turning = feed.seat == "adversary" and has_examples(feed.rules.source)
        return TransferBoard(feed) if turning else cls(feed)


BOARD = ClassificationBoard
