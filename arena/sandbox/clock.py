"""A plugin's time: the CPU that it uses, with a backstop for one that only sleeps."""

from typing import Literal

from arena.sandbox.launch import Usage
from arena.sandbox.limits import Limits

TICK = 0.05
Overrun = Literal["cpu", "idle", "stopped"]


class Clock:
    """Counts the watchdog's ticks and never reads the wall clock, so a suspension costs nothing."""

    def __init__(self, limits: Limits, cpu_so_far: float, spare_seconds: float = 0.0) -> None:
        self.limits, self.spare_seconds = limits, spare_seconds
        self.first_cpu = self.last_cpu = cpu_so_far
        self.waited: dict[Overrun, float] = {"idle": 0.0, "stopped": 0.0}

    def tick(self, usage: Usage, awaited: bool) -> Overrun | None:
        """Charge one tick, and say which allowance has run out, if any has."""
        if usage.cpu - self.first_cpu > self.limits.seconds + self.spare_seconds:
            return "cpu"
        worked, self.last_cpu = usage.cpu > self.last_cpu, usage.cpu
        if worked or not awaited or usage.state == "ready":
            return None
        self.waited[usage.state] += TICK
        return usage.state if self.waited[usage.state] > self.limits.idle_seconds else None
