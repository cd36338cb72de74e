"""A cluster on loopback, whose worker or scheduler goes away in the middle of a run."""

import logging
import subprocess
import sys
import time

import pytest

from arena import UsageError
from arena.tournament import workers as module
from arena.tournament.workers import first_finished, workers

distributed = pytest.importorskip("distributed")

CLUSTER = """
import sys
from distributed import LocalCluster
cluster = LocalCluster(
    1, 1, processes=False, host="127.0.0.1", protocol="tcp://", dashboard_address="127.0.0.1:0"
)
print(cluster.scheduler_address, flush=True)
sys.stdin.readline()
cluster.scale(0)
sys.stdin.readline()
"""


def test_a_lost_last_worker_and_then_a_lost_scheduler_each_get_one_line(monkeypatch, caplog):
    monkeypatch.setattr(module, "PATIENCE", 1)
    for name in ("distributed", "distributed.client"):
        monkeypatch.setattr(logging.getLogger(name), "propagate", True)
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], text=True, **streams) as cluster:
        address = cluster.stdout.readline().strip()

        def play_until(loss):
            with workers(None, address, 2) as (executor, _):
                loss()
                while True:
                    for future in first_finished(executor, [executor.submit(time.sleep, 0.05)]):
                        future.result()

        try:
            with pytest.raises(UsageError, match="no worker for 1 s"):
                play_until(lambda: print(file=cluster.stdin, flush=True))
            assert caplog.messages == ["The cluster has no worker; waiting up to 1 s for one."]
            with pytest.raises(UsageError, match="the scheduler was lost"):
                play_until(cluster.kill)
        finally:
            cluster.kill()
    assert {record.name for record in caplog.records} == {module.__name__}
