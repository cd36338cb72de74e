"""Finds a game's board, which draws the middle of the duel screen, and holds the boards' bases."""

from arena.rules.errors import UsageError
from arena.rules.parts import load_part
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.window.boards.board import Board
from arena.window.boards.plain import PlainBoard
from arena.window.state.added_games import blaming


def board_for(game: str) -> type[Board]:
    """Return the board that a game names, or `PlainBoard` if it names none."""
    with blaming(game):
        board = load_part(GAMES[game], "board") or PlainBoard
    if not (isinstance(board, type) and issubclass(board, Board)):
        raise UsageError(
            f"the game {game}: its board is not a subclass of {Board.__module__}.Board; "
            "leave it out for a plain one"
        )
    return board


def check_drawable(rules: Rules) -> None:
    """Raise `UsageError` if the game is too large for the window, as sparse data can be."""
    game = GAMES[rules.game]
    if rules.size > game.max_size:
        raise UsageError(
            f"the window shows at most {game.max_size:,} {game.unit}, and this game has "
            f"{rules.size:,}; `arena match --plot` draws it"
        )
