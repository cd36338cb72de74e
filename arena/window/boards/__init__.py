"""The middle of the duel screen: one file for each game, named after it."""

from importlib import import_module

from arena.window.boards.board import Board


def board_for(game: str) -> type[Board]:
    """The class that the game's file calls `BOARD`."""
    board: type[Board] = import_module(f"{__name__}.{game}").BOARD
    return board
