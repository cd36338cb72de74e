"""Limits how often a client may make requests."""

import ipaddress
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from starlette.requests import Request

from arena.web.server.messages import Refusal

MOST_KEYS = 10_000
"""A limit remembers this many keys, and then forgets the one that was charged longest ago."""


class RateLimit:
    """Each key may make `burst` requests at once, and then `per_second` on average."""

    def __init__(
        self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._interval, self._burst, self._clock = 1 / per_second, burst, clock
        self._rested: OrderedDict[Hashable, float] = OrderedDict()
        """The time at which each key will have its whole burst again."""

    def spend(self, key: Hashable, patience: float = 0.0) -> float:
        """Count a request, and return the seconds until its turn.

        A request that would have to wait longer than `patience` is refused with 429.
        """
        now = self._clock()
        rested = max(self._rested.get(key, now), now)
        early = round(rested - now - (self._burst - 1) * self._interval, 6)
        if early > patience:
            raise too_many(early)
        self._rested[key] = rested + self._interval
        self._rested.move_to_end(key)
        if len(self._rested) > MOST_KEYS:
            self._rested.popitem(last=False)
        return max(0.0, early)

    def refund(self, key: Hashable) -> None:
        """Take back the charge for one request."""
        if key in self._rested:
            self._rested[key] -= self._interval


def too_many(wait: float) -> Refusal:
    """Return the refusal that asks a client to try again in `wait` seconds."""
    seconds = math.ceil(wait)
    sentence = f"Too many requests. Try again in {seconds} s."
    return Refusal(429, sentence, {"Retry-After": str(seconds)})


def network_of(request: Request) -> str:
    """Return the rate limit's key for a client without a token: its IPv4 address or IPv6 network.

    An IPv6 client can choose among all the addresses of its /64. All clients without a valid
    address share one key.
    """
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
