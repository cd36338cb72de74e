"""The adversaries that the search adds to a tournament's."""

from typing import Any

from arena.entrants.entrant import Entrant
from arena.search.exploit import Exploiter


def searchers() -> list[Entrant]:
    """Those that join the built-ins whenever the adversaries are left unnamed."""
    return [Exploiter()]


def search_entrant(spec: Any) -> Entrant | None:
    """The adversary that a user's word names, if it is one of the search's."""
    return Exploiter() if isinstance(spec, str) and spec == Exploiter.name else None
