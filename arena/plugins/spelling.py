"""Find a method that was meant for the arena, but is misspelt or wrongly indented.

The arena would never call such a method, so a learner with `udpate` would be ranked although it
learns nothing. A strategy that has one is refused instead. A refusal costs a student the grade,
so only a method that none of the strategy's own code mentions is suspected.
"""

import linecache
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType

HOOKS = (
    *("predict", "reveal", "instance", "start", "update", "observe_draw"),
    *("guarantee", "supports", "__init__"),
)
"""The methods that the arena calls and that a student is likely to write."""


@dataclass(frozen=True)
class StrayMethod:
    """A function that the arena will never call, with a sentence on what was probably meant."""

    file: str
    line: int
    problem: str


def stray_method(strategy: type) -> StrayMethod | None:
    """Return the first function that looks meant for the arena but is never called, if any.

    >>> from arena import Learner
    >>> Mine = type("Mine", (Learner,), {"udpate": lambda self, x, y: None})
    >>> stray_method(Mine).problem
    'nothing calls udpate; did you mean update? If it is only a helper, start its name with _'
    """
    members = {name: m for base in _authors_classes(strategy) for name, m in vars(base).items()}
    methods = {
        name: code
        for name, member in members.items()
        if isinstance(member, FunctionType | classmethod | staticmethod)
        for code in _code_in(member)
    }
    missing = [hook for hook in HOOKS if hook not in members and hasattr(strategy, hook)]
    suspects = [*_misspelt(strategy, methods, missing), *_misplaced(strategy, methods, missing)]
    if not suspects:
        return None
    mentioned = _names_mentioned(strategy)
    return next((stray for name, stray in suspects if name not in mentioned), None)


def _authors_classes(strategy: type) -> list[type]:
    """Return the strategy and those of its bases that are not the arena's, with the bases first."""
    return [
        base
        for base in reversed(strategy.__mro__)
        if base.__module__.partition(".")[0] not in ("arena", "arena_strategies", "builtins")
    ]


def _misspelt(
    strategy: type, methods: dict[str, CodeType], missing: list[str]
) -> Iterator[tuple[str, StrayMethod]]:
    """Yield each method whose name and number of parameters are those of a missing hook, nearly."""
    libraries = {*strategy.__mro__} - {*_authors_classes(strategy)}
    for name, code in methods.items():
        if name in HOOKS or any(hasattr(base, name) for base in libraries):
            continue
        for hook in missing:
            if hook == "__init__":
                looks_special = "__" in name or name.endswith("_") or name.lower() == "init"
                fits = looks_special and _is_typo(name, hook)
            else:
                fits = name[0] != "_" and _resembles(name, code, getattr(strategy, hook), hook)
            if fits:
                problem = f"nothing calls {name}; did you mean {hook}?"
                if not name.startswith("_"):
                    problem += " If it is only a helper, start its name with _"
                yield name, StrayMethod(code.co_filename, code.co_firstlineno, problem)


def _resembles(name: str, code: CodeType, inherited: FunctionType, hook: str) -> bool:
    """Return whether a method is a typo of a hook, or a longer name such as `update_weights`."""
    if _is_typo(name, hook):
        return True
    words = re.findall(r"[a-z]+", re.sub(r"(?=[A-Z])", "_", name).lower())
    count = inherited.__code__.co_argcount
    # Many a helper takes only `self`, so only a hook with parameters can be told by them.
    return hook in words and count > 1 and code.co_argcount == count


def _is_typo(name: str, hook: str) -> bool:
    """Return whether one letter is added, lost, changed or swapped, apart from case and `_`.

    >>> [_is_typo(name, "start") for name in ("Start", "strat", "stat", "state", "restart")]
    [True, True, True, False, False]
    """
    typed, meant = name.lower().replace("_", ""), hook.replace("_", "")
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    while typed and meant and typed[-1] == meant[-1]:
        typed, meant = typed[:-1], meant[:-1]
    return max(len(typed), len(meant)) <= 1 or (len(typed) == 2 and typed == meant[::-1])


def _misplaced(
    strategy: type, methods: dict[str, CodeType], missing: list[str]
) -> Iterator[tuple[str, StrayMethod]]:
    """Yield each missing hook that stands outside the class, or inside another method."""
    files = {code.co_filename for code in methods.values()}
    outside = [
        value.__code__
        for value in _top_level(strategy).values()
        # In a notebook, a function from another cell may have been written for another class.
        if isinstance(value, FunctionType) and (not files or value.__code__.co_filename in files)
    ]
    for code in outside:
        if code.co_name in missing and _takes_self(code):
            problem = f"{code.co_name} is outside the class, so nothing calls it; indent it"
            yield code.co_name, StrayMethod(code.co_filename, code.co_firstlineno, problem)
    for method in methods.values():
        for line, name in _nested_in(method):
            if name in missing:
                problem = f"{name} is inside {method.co_name}, so nothing calls it"
                cure = f"line its def up with that of {method.co_name}"
                yield name, StrayMethod(method.co_filename, line, f"{problem}; {cure}")


def _nested_in(method: CodeType) -> Iterator[tuple[int, str]]:
    """Yield the line and the name of each `def name(self` inside a method.

    The source is read, since Python compiles nothing that follows a `return`.
    """
    first, *rest = linecache.getlines(method.co_filename)[method.co_firstlineno - 1 :] or [""]
    depth = len(first) - len(first.lstrip())
    for number, line in enumerate(rest, method.co_firstlineno + 1):
        text = line.lstrip()
        if text and not text.startswith("#") and len(line) - len(text) <= depth:
            return
        if nested := re.match(r"def +(\w+) *\( *self\b", text):
            yield number, nested[1]


def _takes_self(code: CodeType) -> bool:
    return code.co_argcount > 0 and code.co_varnames[0] == "self"


def _top_level(strategy: type) -> dict[str, object]:
    """Return the top-level names of the module that defines a class."""
    module = sys.modules.get(strategy.__module__)
    return vars(module) if module and strategy in _authors_classes(strategy) else {}


def _names_mentioned(strategy: type) -> set[str]:
    """Return the names and strings in the strategy's code, and in the top-level code it uses."""
    top_level = _top_level(strategy)
    mentioned: set[str] = set()
    unread: list[object] = [*_authors_classes(strategy)]
    while unread:
        for code in _code_in(unread.pop()):
            names = {*code.co_names, *(text for text in code.co_consts if isinstance(text, str))}
            unread += [top_level[name] for name in names - mentioned if name in top_level]
            unread += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            mentioned |= names
    return mentioned


def _code_in(value: object) -> Iterator[CodeType]:
    """Yield the compiled code of a function or a property, or of each member of a class."""
    for member in vars(value).values() if isinstance(value, type) else [value]:
        function = member.fget if isinstance(member, property) else member
        function = getattr(function, "__func__", function)
        code = getattr(function, "__code__", function)
        if isinstance(code, CodeType):
            yield code
