"""Find the `return` statement that an illegal move came from, by reading the method's bytecode.

The referee checks a move only after the method has ended, so no traceback leads there.
"""

import dis
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType

Return = tuple[int, tuple[str, ...]]
"""The line of a `return` and, if it gives a constant, the ways in which a message spells that."""


@lru_cache(maxsize=64)
def returns_in(code: CodeType) -> tuple[Return, ...]:
    """Return each `return` of a function, except those that give None.

    >>> returns_in(compile("2", "<example>", "eval"))
    ((1, ('2', '2.0')),)
    """
    found: dict[Return, None] = {}
    previous = None
    for step in dis.get_instructions(code):
        line = step.positions.lineno if step.positions else None
        if line and step.opname in ("RETURN_VALUE", "RETURN_CONST"):
            # Where two branches meet, the instruction before is only one of the ways here.
            source = step if step.opname == "RETURN_CONST" or step.is_jump_target else previous
            if source is None or not source.opname.endswith(("_CONST", "_SMALL_INT")):
                found[line, ()] = None
            elif source.argval is not None:
                found[line, _spellings(source.argval)] = None
        previous = step
    return tuple(found)


def lines_that_could_return(returns: Sequence[Return], shown: str) -> list[int]:
    """Return the lines that may have given a value, which a message spells as `shown`.

    >>> returns = [(3, ("0.5",)), (4, ("1.5",)), (5, ())]
    >>> lines_that_could_return(returns, "1.5"), lines_that_could_return(returns, "7.0")
    ([4], [5])
    """
    constant = {line for line, spellings in returns if shown in spellings}
    computed = {line for line, spellings in returns if not spellings}
    return sorted(constant or computed)


def _spellings(constant: object) -> tuple[str, ...]:
    """Spell a constant as a message would. One that is no small number counts as computed."""
    if isinstance(constant, int | float) and not abs(constant) > 1e15:
        return repr(constant), repr(float(constant))
    return ()
