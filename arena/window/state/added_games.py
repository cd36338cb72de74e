"""Keeps a failure in a game from another package from closing the window."""

from collections.abc import Iterator
from contextlib import contextmanager

from arena.rules.errors import UsageError
from arena.rules.registry import GAMES


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """Turn an exception into a `UsageError` that names the game.

    An exception in a built-in game is our own bug, so it is raised as it is.
    """
    try:
        yield
    except UsageError:
        raise
    except Exception as error:
        if GAMES.is_built_in(game):
            raise
        raise UsageError(f"the game {game} failed: {type(error).__name__}: {error}") from error
