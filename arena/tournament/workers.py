"""Where matches are played: here, on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import Any

from arena.rules.errors import UsageError

WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # the matches already fill the cores
    "PYTHONSAFEPATH": "1",  # a student's random.py in this folder must not be imported
}


class Here(Executor):
    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(task(*args, **kwargs))
        return future


@contextmanager
def workers(jobs: int | None, scheduler: str | None, tasks: int) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks to keep it supplied with."""
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
        return
    if jobs == 1 or tasks == 1:
        yield Here(), 1
        return
    # Unlike the standard pool, loky's needs no `__main__` guard and takes a notebook's classes.
    import loky

    count = min(jobs or loky.cpu_count(), tasks)
    pool = loky.ProcessPoolExecutor(
        count, initializer=_serve, initargs=(os.getpid(),), env=WORKER_ENVIRONMENT
    )
    try:
        yield pool, 2 * count
    finally:
        pool.shutdown(kill_workers=True)


def _serve(arena: int) -> None:
    """A worker leaves Ctrl-C to the arena, and ends when the arena does, however that ends."""
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        try:
            parent = psutil.Process(arena)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UsageError(
            '--scheduler needs Dask: pip install ".[cluster]" in the checkout'
        ) from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise UsageError(f"--scheduler {address}: no Dask scheduler answers ({cause})") from None
    with client:
        try:
            yield client.get_executor(pure=False), max(16, 4 * sum(client.nthreads().values()))
        except KilledWorker as error:  # Dask has already tried the match on other workers
            raise BrokenExecutor from error
        except ModuleNotFoundError as error:
            raise UsageError(f"--scheduler {address}: a worker lacks {error.name}") from None
