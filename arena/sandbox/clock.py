"""Measures a plugin's time: the CPU that it uses, with a backstop for one that only sleeps."""

from typing import Literal

from arena.sandbox.launch import Usage
from arena.sandbox.limits import Limits

TICK = 0.05
Overrun = Literal["cpu", "idle", "stopped"]


class Clock:
    """Counts a child's time in ticks, and not by the wall clock, so that a suspension costs
    nothing.

    Args:
        limits: The time that the child may take.
        cpu_so_far: The CPU seconds that the child has used already, which are not charged.
        spare_seconds: The CPU seconds that it may use beyond its limit.
    """

    def __init__(self, limits: Limits, cpu_so_far: float, spare_seconds: float = 0.0) -> None:
        self.limits, self.spare_seconds = limits, spare_seconds
        self.first_cpu = self.last_cpu = cpu_so_far
        self.waited: dict[Overrun, float] = {"idle": 0.0, "stopped": 0.0}

    def tick(self, usage: Usage, awaited: bool) -> Overrun | None:
        """Charge one tick, and return which allowance has run out, if any has.

        Args:
            usage: What the child has used so far.
            awaited: True if the arena is waiting for an answer. Only then is sleeping charged.
        """
        if usage.cpu - self.first_cpu > self.limits.seconds + self.spare_seconds:
            return "cpu"
        worked, self.last_cpu = usage.cpu > self.last_cpu, usage.cpu
        if worked or not awaited or usage.state == "ready":
            return None
        self.waited[usage.state] += TICK
        return usage.state if self.waited[usage.state] > self.limits.idle_seconds else None
