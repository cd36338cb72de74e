"""A limit on how often each holder of a token may ask. A hall shares one address."""

import math
import time
from collections.abc import Callable, Hashable

from arena.web.live.messages import Refusal


class RateLimit:
    """Each key may make `burst` requests at once, and then `per_second` on average."""

    def __init__(
        self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._interval, self._burst, self._clock = 1 / per_second, burst, clock
        self._rested: dict[Hashable, float] = {}
        """When each key will have its whole burst again."""

    def spend(self, key: Hashable) -> None:
        """Count a request, or refuse it with 429. The key is a known owner, never a guess."""
        now = self._clock()
        rested = max(self._rested.get(key, now), now)
        early = rested - now - (self._burst - 1) * self._interval
        if early > 1e-9:
            seconds = math.ceil(early)
            sentence = f"Too many requests. Try again in {seconds} s."
            raise Refusal(429, sentence, {"Retry-After": str(seconds)})
        self._rested[key] = rested + self._interval
