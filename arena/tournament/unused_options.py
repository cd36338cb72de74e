"""Refuses each option that the user gave and that would change nothing.

Every adversary says which options it made use of. An option in `NEEDS` must be used by some match
of the run. The rest apply to every match, or are checked by the game that declares them.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from arena.players.spec import PlayerSpec
from arena.rules.errors import UsageError
from arena.rules.options import flag
from arena.rules.values import Rules
from arena.tournament.settings import game_options

NEEDS = {
    "label": "a table in which the label is one of the columns",
    "ignore": "a table, as the adversary, the matrix or the source",
    "keep": "a table's file or a data frame, as the adversary, the matrix or the source",
    "no_header": "a table's file, as the adversary, the matrix or the source",
    "format": "a text file of data, as the adversary or the source",
    "rewards": "a table of rewards, as the adversary or the matrix",
    "effort": "the exploiter as an adversary",
    "repeat": "--shuffle, since recorded data is otherwise played once",
}
"""What an option needs in order to have any effect."""

Match = tuple[PlayerSpec, Rules]
"""An adversary, and the rules that it plays under."""


def refuse_unused(given: Mapping[str, Any], matches: Iterable[Match]) -> None:
    """Raise `UsageError` for the first of the given options that none of these matches uses."""
    matches = list(dict.fromkeys(matches))
    for name, value in given.items():
        if value is None or value is False:
            continue
        objections = [_objection(name, value, *match) for match in matches]
        if objections and all(objections):
            # An adversary that overrules the option says more than one that has no use for it.
            reason = min(objections, key=lambda objection: objection.startswith("it needs"))
            raise UsageError(f"{flag(name)} does not apply here: {reason}; leave it out")


def _objection(name: str, value: Any, adversary: PlayerSpec, rules: Rules) -> str:
    """Return why this match makes no use of an option, or nothing if it does."""
    used = adversary.options_used | getattr(rules.source, "options_used", frozenset())
    for_data = any(option.for_data for option in game_options().get(name, {}).values())
    if name == "effort" and getattr(adversary, "effort", None) not in (None, str(value).lower()):
        return f"{adversary.name} sets its own"
    if name in used or (name, value) == ("repeat", 1):
        return ""
    if name in NEEDS or for_data:
        return f"it needs {NEEDS.get(name, 'a table in the place of the adversary')}"
    actual = {"rounds": rules.rounds, "size": rules.size, **rules.options}.get(name)
    if (
        adversary.recorded
        and isinstance(actual, int | str)
        and str(actual).lower() != str(value).lower()
    ):
        return f"{adversary.name} sets it to {actual}"
    return ""
