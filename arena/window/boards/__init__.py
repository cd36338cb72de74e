"""The middle of the duel screen: one file for each game, named after it."""

from collections.abc import Callable
from importlib import import_module

from arena.window.boards.board import Board
from arena.window.state.feed import Feed


def board_for(game: str) -> Callable[[Feed], Board]:
    """What the game's file calls `BOARD`."""
    board: Callable[[Feed], Board] = import_module(f"{__name__}.{game}").BOARD
    return board
