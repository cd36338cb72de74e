"""Recognize a beginner's usual mistakes, and word the cure that every command adds to the error."""

import math
import re
import sys
from inspect import signature
from traceback import walk_tb
from types import FrameType, FunctionType
from typing import Literal

from arena.rules.errors import Forfeit
from arena.rules.players import Adversary, Learner

Mistake = Literal["no-return", "no-game", "slow-start", "underflow"]
CURES: dict[Mistake, str] = {
    "no-return": "end every branch with `return`",
    "no-game": 'for another game, give the class a line such as `game = "experts"`',
    "slow-start": 'put trials of your own under `if __name__ == "__main__":`',
    "underflow": "this late in a game, its weights probably underflow or overflow",
}
CURES_BY_WORDS = {
    "has no attribute 'rules'": "self.rules is not there yet in __init__; use it in start",
    "supports() missing 1 required": "write @classmethod above supports",
}
"""The cure for each error whose message holds these words."""
ARITHMETIC = ("ZeroDivisionError", "OverflowError", "FloatingPointError")
EARLIEST_UNDERFLOW = 50
"""An error of arithmetic before this round is more likely a plain slip."""
WRONG_COUNT = re.compile(r"\w\.(\w+)\(\) (?:takes .* given|missing \d+ required positional)")
UNBOUND = re.compile(r"local variable '(\w+)'")


def likely_mistake(forfeit: Forfeit, game: str) -> Mistake | None:
    """Return the usual mistake that explains a forfeit in this game, if one does."""
    if forfeit.returned == "nothing":
        return "no-return"
    if forfeit.returned == "several" and game == Learner.game:
        return "no-game" if forfeit.method in ("predict", "reveal") else None
    if forfeit.status == "timeout" and forfeit.round is None:
        return "slow-start"
    is_numeric = (
        forfeit.exception in ARITHMETIC
        or forfeit.returned in ("not-finite", "zeros")
        or "math domain" in forfeit.cause  # These are Python's words for the logarithm of 0.
        or "NaN" in forfeit.cause
    )
    return "underflow" if is_numeric and (forfeit.round or 0) >= EARLIEST_UNDERFLOW else None


def add_cure(forfeit: Forfeit, game: str) -> None:
    """Add the cure for the likely mistake to a forfeit's cause, unless it is there already."""
    mistake = likely_mistake(forfeit, game)
    if mistake and CURES[mistake] not in forfeit.cause:
        forfeit.cause += f"; {CURES[mistake]}"


def cure_for(error: BaseException) -> str | None:
    """Return the cure for an exception that shows a missing `self`, `self.` or import.

    >>> cure_for(NameError("name 'np' is not defined", name="np"))
    'add `import numpy as np` at the top of the file'
    """
    # Only Python's own classes are read, since a plugin's own may raise again in `str`.
    if type(error) not in (NameError, UnboundLocalError, AttributeError, TypeError):
        return None
    message = error.args[0] if error.args and isinstance(error.args[0], str) else ""
    for words, cure in CURES_BY_WORDS.items():
        if words in message:
            return cure
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    player = _self_in(frames[-1]) if frames else None
    if isinstance(error, TypeError):
        method = method_with_wrong_parameters(error)
        return _signature_cure(method, player, "takes 0 " in message) if method else None
    if isinstance(error, AttributeError):
        return _attribute_cure(error.name or "", error.obj) if error.obj is player else None
    if unbound := UNBOUND.search(message):
        return _name_cure(unbound[1], player, is_assigned=True)
    return _name_cure(getattr(error, "name", None) or "", player, is_assigned=False)


def method_with_wrong_parameters(error: BaseException) -> str | None:
    """Return the name of the method that was called with too many or too few arguments, if any."""
    if type(error) is TypeError and error.args and isinstance(error.args[0], str):
        found = WRONG_COUNT.search(error.args[0])
        return found[1] if found else None
    return None


def self_cure(method: str) -> str:
    """Word the cure for a method that lacks its first parameter."""
    return f"a method's first parameter is self, so write `def {method}(self, ...)`"


def _self_in(frame: FrameType) -> object:
    """Return the object whose method runs in a frame, or None."""
    return frame.f_locals.get("self")


def _signature_cure(method: str, caller: object, is_bare: bool) -> str | None:
    """Word the cure for a call with the wrong number of arguments.

    Args:
        method: The name of the method that was called.
        caller: The `self` of the code that called it.
        is_bare: Whether the method has no parameters at all.
    """
    hook = getattr(Learner, method, None) or getattr(Adversary, method, None)
    # If the player made the call, its target may be a helper's method, such as `Table.update`.
    if isinstance(hook, FunctionType) and not isinstance(caller, Learner | Adversary):
        return f"the arena calls it as `def {method}({', '.join(signature(hook).parameters)})`"
    own = getattr(type(caller), method, None)
    lacks_self = isinstance(own, FunctionType) and own.__code__.co_varnames[:1] != ("self",)
    return self_cure(method) if lacks_self or is_bare else None


def _attribute_cure(name: str, player: object) -> str | None:
    if method := _method_that_sets(name, player):
        return f"{name} in {method} is lost when {method} ends, so write `self.{name}` there"
    return None


def _name_cure(name: str, player: object, is_assigned: bool) -> str | None:
    """Word the cure for an unknown name. With `is_assigned`, the failing method sets it too."""
    if name == "self":
        return "give the method `self` as its first parameter"
    if player is not None and (
        name in getattr(player, "__dict__", ()) or name in dir(type(player))
    ):
        return f"write `self.{name}`"
    # A variable that a method sets in one branch only is unbound too, and needs no `self.`.
    setters = ("__init__", "start") if is_assigned else ("__init__", "start", "update")
    if method := _method_that_sets(name, player, setters):
        return f"{name} is lost when {method} ends, so write `self.{name}` in every method"
    if not is_assigned and (line := _import_of(name)):
        return f"add `{line}` at the top of the file"
    return None


def _method_that_sets(
    name: str, player: object, methods: tuple[str, ...] = ("__init__", "start")
) -> str | None:
    """Return the first of a player's methods that has a local variable of this name."""
    for method in methods:
        code = getattr(getattr(type(player), method, None), "__code__", None)
        if code and name in (*code.co_varnames, *code.co_cellvars):
            return method
    return None


def _import_of(name: str) -> str | None:
    """Return the import that would define a name, if it is a usual one."""
    if name == "np":
        return "import numpy as np"
    if name in ("arena", "numpy", "math", "random", "statistics", "collections", "itertools"):
        return f"import {name}"
    if name[:1].isupper() and name in sys.modules["arena"].__all__:
        return f"from arena import {name}"
    if len(name) > 1 and hasattr(math, name):
        return f"from math import {name}"
    return None
