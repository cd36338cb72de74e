"""Provides the workers that play matches: this process, this machine's cores, or a Dask cluster."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from arena.rules.errors import UsageError
from arena.tournament.versions import for_same_arena

T = TypeVar("T")

_log = logging.getLogger(__name__)

WAKE = 0.5
PATIENCE = 60
"""The run gives up after a cluster has had no worker for this many seconds."""
WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # The matches already fill the cores.
    "PYTHONSAFEPATH": "1",  # A student's random.py in this folder must not be imported.
}


class LocalExecutor(Executor):
    """An executor that runs each task at once, in this process."""

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(task(*args, **kwargs))
        return future


def first_finished(executor: Executor, futures: Collection[Future[T]]) -> set[Future[T]]:
    """Wait for some tasks to end. Waking often lets Ctrl-C through on Windows too."""
    while True:
        done, waiting = wait(futures, WAKE, FIRST_COMPLETED)
        if done or not waiting:
            return done
        if isinstance(executor, Cluster):
            executor.check()


def cores_for(jobs: int | None) -> int:
    """Return how many cores `--jobs` allows: by default, all that this process may use."""
    if jobs:
        return jobs
    import loky

    return int(loky.cpu_count())


@contextmanager
def workers(jobs: int | None, scheduler: str | None, tasks: int) -> Iterator[tuple[Executor, int]]:
    """Start workers, and yield their executor with the number of tasks to keep in its queue.

    Args:
        jobs: The number of worker processes, or None for one on each core.
        scheduler: The address of a Dask scheduler, which is then used in place of processes.
        tasks: The number of tasks that there will be.
    """
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
        return
    if jobs == 1 or tasks == 1:
        yield LocalExecutor(), 1
        return
    # Unlike the standard pool, loky's needs no `__main__` guard and takes a notebook's classes.
    import loky

    count = min(cores_for(jobs), tasks)
    pool = loky.ProcessPoolExecutor(
        count, initializer=_serve, initargs=(os.getpid(),), env=WORKER_ENVIRONMENT
    )
    try:
        yield pool, 2 * count
    finally:
        pool.shutdown(kill_workers=True)


def _serve(arena: int) -> None:
    """Make a worker leave Ctrl-C to the process `arena`, and end when that process does."""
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


class Cluster(Executor):
    """A Dask cluster, which may lose its workers or its scheduler in the middle of a run."""

    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address = client, address
        self.executor: Executor = client.get_executor(pure=False)
        self.checks_without_workers = 0

    def submit(self, task: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self.executor.submit(for_same_arena(partial(task, *args, **kwargs)))

    def run_on_each(self, task: Callable[..., T], *args: Any) -> list[T]:
        """Run a task once on every worker that the cluster has now."""
        return list(self.client.run(for_same_arena(partial(task, *args))).values())

    @property
    def is_lost(self) -> bool:
        """True once the connection to the scheduler has closed."""
        comm = self.client.scheduler_comm
        return self.client.status != "running" or comm is None or comm.comm.closed()

    def check(self) -> None:
        """Raise if the scheduler or all the workers are gone. Dask would wait for ever,
        in silence.
        """
        if self.is_lost:
            raise ConnectionError
        if self.client.nthreads():
            self.checks_without_workers = 0
            return
        if not self.checks_without_workers:
            _log.warning("The cluster has no worker; waiting up to %d s for one.", PATIENCE)
        self.checks_without_workers += 1
        if self.checks_without_workers * WAKE > PATIENCE:
            raise self.failure(f"it has had no worker for {PATIENCE} s")

    def failure(self, cause: str) -> UsageError:
        """Return the error that tells the user what the cluster lacks, and how to carry on."""
        resume = "start one, and the same command carries on from any saved results"
        return UsageError(f"--scheduler {self.address}: {cause}; {resume}")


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
    with _silenced("distributed"), client:
        cluster = Cluster(client, address)
        try:
            _announce_gaps(cluster)
            yield cluster, max(16, 4 * sum(client.nthreads().values()))
        except KilledWorker as error:  # Dask has already tried the match on other workers.
            raise BrokenExecutor from error
        except ModuleNotFoundError as error:
            raise UsageError(f"--scheduler {address}: a worker lacks {error.name}") from None
        except Exception:
            if cluster.is_lost:
                raise cluster.failure("the scheduler was lost") from None
            raise


def _announce_gaps(cluster: Cluster) -> None:
    """Tell the user of any guard of the sandbox that a worker's machine lacks."""
    from arena.sandbox import guards

    if limits := guards.watched_limits():
        for gaps in filter(None, cluster.run_on_each(guards.gaps_here, limits)):
            guards.announce(f"On a worker: {gaps}", limits)


@contextmanager
def _silenced(package: str) -> Iterator[None]:
    """Turn off a package's logging. Dask would log a traceback for each lost connection."""
    names = [name for name in [*logging.root.manager.loggerDict] if name.split(".")[0] == package]
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
