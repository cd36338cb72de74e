"""Keeps NumPy's linear algebra on one thread, as it is in a worker process.

The arena's matrices are too small to gain from more threads, which only spin. Threads also add up
in another order, so that results would differ with `--jobs` in their last digits.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import Any

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS within the block, or as a decorator, and then give the caller its threads back.

    The limit is the whole process's, so it lasts until the last of several threads has left.
    """
    global _users
    with _lock:
        if not _users and sys.platform != "emscripten":  # A browser has no threads to limit.
            _limit.enter_context(_libraries(len(sys.modules)).limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()


@lru_cache(maxsize=1)
def _libraries(modules: int) -> Any:
    """Looking for libraries is slow, so look again only when the number of modules has changed."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
