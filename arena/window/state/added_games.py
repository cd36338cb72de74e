"""A game from another package may fail in any way, and must not take the window with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from arena.rules.errors import UsageError
from arena.rules.registry import GAMES


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """Turn an added game's exception into one line. A built-in game's is a bug, and passes."""
    try:
        yield
    except UsageError:
        raise
    except Exception as error:
        if GAMES.is_built_in(game):
            raise
        raise UsageError(f"the game {game} failed: {type(error).__name__}: {error}") from error
