"""Spell a program out as a list of words that its comments, names and layout do not change."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence

from arena.plugins.spelling import HOOKS

NAME = "#"
"""The first character of each word that stands for one of the author's own names."""
SEPARATOR = ","
"""The word that ends each field of a node."""
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def outline(statements: Sequence[ast.stmt], modules: Collection[str] = ()) -> list[str] | None:
    """Return the words of a program, or None if it is nested too deeply to spell out.

    Each of the author's names becomes a number, in the order of first use. Docstrings,
    annotations, the way that a library is imported and the order of the arena's methods are
    left out.

    Args:
        statements: The program's top-level statements, with its imports.
        modules: The names of the author's own files, which the statements may import.

    >>> outline(ast.parse("a = 1  # one").body) == outline(ast.parse("b: int = (1)").body)
    True
    """
    nodes = [node for statement in statements for node in ast.walk(statement)]
    members = {node.name for node in nodes if isinstance(node, DEFINITIONS)}
    members |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and _stores(node)}
    for body in (statements, *(node.body for node in nodes if isinstance(node, ast.ClassDef))):
        members |= _variables([each for each in body if isinstance(each, ASSIGNMENTS)])
    members = (members | {*modules}) - {*HOOKS, "game"}
    imported = {
        alias.asname or alias.name: alias.name
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    whole = {
        alias.asname or alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names
    }
    try:
        return list(_Outliner(members, imported, whole).words(list(statements), {}))
    except (RecursionError, ValueError):  # A number with too many digits raises ValueError.
        return None


def needed_by(class_name: str, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Return the imports, the named class, and every statement that the class depends on.

    A file's other classes, its unused helpers and its trial runs are left out.
    """
    imports = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)]
    setters: dict[str, list[ast.stmt]] = {}
    for statement in statements:
        for name in _names_set(statement):
            setters.setdefault(name, []).append(statement)
    originals = {a.asname: a.name for each in imports for a in each.names if a.asname}
    needed: dict[ast.stmt, None] = {}
    wanted = [class_name]
    while wanted:
        name = wanted.pop()
        for statement in (*setters.pop(name, ()), *setters.pop(originals.get(name, name), ())):
            if statement not in needed:
                needed[statement] = None
                wanted += _names_used(statement)
    return [*imports, *needed]


def _names_set(statement: ast.stmt) -> set[str]:
    """Return the top-level names that a statement defines, or whose objects it may change."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
            return set()
    names = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Call(func=ast.Name(id="setattr"), args=[ast.Name(id=name), *_])
            ):
                names.add(name)
    return names


def _names_used(statement: ast.stmt) -> list[str]:
    """Return the names that a statement reads from the top level, or from another file's."""
    functions = [node for node in ast.walk(statement) if isinstance(node, ast.FunctionDef)]
    local = {
        node
        for function in functions
        for variables in [_variables([function])]
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and node.id in variables
    }
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and node not in local:
            names.append(node.id)
        elif isinstance(node, ast.Attribute) and node.value not in local:
            names += [node.attr] if isinstance(node.value, ast.Name) else []
    return names


def _stores(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Store)


def _variables(trees: Sequence[ast.AST]) -> set[str]:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and _stores(node)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _place(member: ast.stmt) -> tuple[int, str]:
    """Order a class's body: its attributes, the arena's methods by name, and then its helpers."""
    if not isinstance(member, ast.FunctionDef):
        return 0, ""
    return (1, member.name) if member.name in HOOKS else (2, "")


class _Outliner:
    """Spells a tree out, with each of the author's names replaced by the order of its first use."""

    def __init__(self, members: set[str], imported: Mapping[str, str], modules: set[str]) -> None:
        self.members, self.imported, self.modules = members, imported, modules
        self.numbers: dict[object, int] = {}

    def words(self, node: object, scope: Mapping[str, ast.AST]) -> Iterator[str]:
        """Yield the words of a node. `scope` gives the function that each local variable belongs
        to.
        """
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Pass():
                pass
            case ast.AnnAssign(value=None) | ast.expr_context() | None:
                pass
            case list(parts):
                for part in parts:
                    yield from self.words(part, scope)
            case ast.AnnAssign(target=target, value=value):
                yield from self.words(ast.Assign([target], value), scope)  # type: ignore[arg-type]
            case ast.Constant(value=value):
                yield ascii(value)
            case ast.Name(id=name) | ast.arg(arg=name) if name in scope:
                yield self._numbered((scope[name], name))
            case ast.Name(id=name):
                yield from self.words(self.imported.get(name, name), scope)
            case ast.Attribute(value=ast.Name(id=module), attr=name) if (
                module in self.modules and module not in scope
            ):
                yield from self.words(name, scope)
            case ast.Attribute(value=ast.Attribute(attr="rules") as rules, attr=name):
                # The rules' attributes are the arena's, even if the author has one of that name.
                yield from self.words(rules, scope)
                yield ascii(name)
            case ast.AST():
                yield from self._fields(node, scope)
            case str() if node in self.members:
                yield self._numbered(node)
            case _:
                yield ascii(node)

    def _fields(self, node: ast.AST, scope: Mapping[str, ast.AST]) -> Iterator[str]:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            scope = {**scope, **dict.fromkeys(_variables([node]), node)}
        yield f"{type(node).__name__}("
        for field, value in ast.iter_fields(node):
            if isinstance(node, ast.ClassDef) and field == "body":
                value = sorted(value, key=_place)
            if field != "returns":
                yield from self.words(value, scope)
                yield SEPARATOR

    def _numbered(self, name: object) -> str:
        return f"{NAME}{self.numbers.setdefault(name, len(self.numbers))}"
