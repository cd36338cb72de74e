"""Recognize a submission that is code which the arena handed out, or very nearly so."""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from arena.classroom.submissions.originality import imports_built_ins
from arena.classroom.submissions.outlines import NAME, SEPARATOR, needed_by, outline
from arena.players.classes import ClassSpec
from arena.players.plugins import PluginSpec
from arena.players.spec import PlayerSpec
from arena.plugins.copies import copies
from arena.plugins.imports import parsed
from arena.results.schedule import ROLES
from arena.rules.parts import starter_of
from arena.rules.players import Learner
from arena.rules.registry import GAMES

PHRASE = 4
"""Two programs are compared by their runs of this many words."""
NEAR = 0.8
"""A near copy and its handout have at least this share of their phrases in common."""
FEW = 16
"""Two very short programs are near if no more than this many phrases differ."""
WHOLE = 0.95
"""A longer program is a near copy too if it holds this share of a handout's phrases."""
TEXTBOOK = {"an earlier release's perceptron.py"}
"""These handouts are so short that a student's own work may equal them line for line. Such work
counts as unchanged only if it also keeps some of the handout's wording."""
WORDING = re.compile(rb'(?:# |""")(.{30,})')
"""A comment, or the first line of a docstring, that is too long to be written alike by chance."""


@dataclass(frozen=True)
class Likeness:
    """The handout that a submission is most like."""

    handout: str
    """The handout's name in a sentence, such as "the binary learner's starter"."""
    unchanged: bool
    """True if the two differ only in comments, names and layout."""

    @property
    def notice(self) -> str:
        """The words that tell a student why an unchanged handout earns nothing."""
        return (
            f"It is unchanged: apart from comments, names and layout, this is {self.handout}. "
            "Code that the arena hands out earns no points until you change how it plays."
        )


@dataclass(frozen=True)
class _Handout:
    name: str
    words: list[str]
    phrases: Counter[tuple[str, ...]]
    game: str
    wording: list[bytes] | None
    """The comments of which a copy must keep one, or None if the same code is proof enough."""

    def is_copied_in(self, words: list[str], sources: Sequence[bytes]) -> bool:
        """Return whether a program, given as its outline and its files, is this handout."""
        if self.words != words:
            return False
        return self.wording is None or any(
            line in source for line in self.wording for source in sources
        )


def likeness(player: PlayerSpec) -> Likeness | None:
    """Return the handout that this player is, or nearly is. Return None for original work.

    Only the class that plays is compared, with the code that it uses, so an unused helper or a
    second class in the file hides nothing.
    """
    if isinstance(player, PluginSpec) and (profile := player.profile):
        sources = tuple(player.code.files.values())
        found = _compare(profile.class_name, sources)
        if not found and not profile.methods and any(map(imports_built_ins, sources)):
            return Likeness("a built-in under another name", unchanged=True)
        return found
    if isinstance(player, ClassSpec) and not player.built_in:
        try:
            source = inspect.getsource(inspect.getmodule(player.strategy) or player.strategy)
        except (OSError, TypeError):  # A notebook keeps no source of its classes.
            return None
        return _compare(player.strategy.__name__, (source.encode(),))
    return None


def is_unchanged(player: PlayerSpec) -> bool:
    """Return whether the player is a handout, apart from comments, names and layout."""
    found = likeness(player)
    return found is not None and found.unchanged


def may_be_unchanged(sources: Iterable[bytes]) -> bool:
    """Return whether any class in these files could count as unchanged. None of them is run."""
    sources = tuple(sources)
    statements = [each for source in sources if (tree := parsed(source)) for each in tree.body]
    found = (_compare(each.name, sources) for each in statements if isinstance(each, ast.ClassDef))
    return any(map(imports_built_ins, sources)) or any(each and each.unchanged for each in found)


@lru_cache(maxsize=64)
def _compare(class_name: str, sources: tuple[bytes, ...]) -> Likeness | None:
    """Return the handout that a class equals or, failing that, the nearest one that is near."""
    statements = [each for source in sources if (tree := parsed(source)) for each in tree.body]
    if not (words := outline(needed_by(class_name, statements))):
        return None
    for handout in _handouts():
        if handout.is_copied_in(words, sources):
            return Likeness(handout.name, unchanged=True)
    phrases, game = _phrases(words), _game(words)
    near = {}
    for handout in (each for each in _handouts() if each.game == game):
        common, size = (handout.phrases & phrases).total(), handout.phrases.total()
        both = size + phrases.total()
        if 2 * common >= min(NEAR * both, both - FEW) or common >= WHOLE * size:
            near[handout.name] = common / both
    return Likeness(max(near, key=near.__getitem__), unchanged=False) if near else None


def _game(words: Sequence[str]) -> str:
    """Return the game that a program names. Short programs for different games look alike."""
    return next((game for game in GAMES if ascii(game) in words), Learner.game)


def _phrases(words: Sequence[str]) -> Counter[tuple[str, ...]]:
    """Count a program's phrases. All names count as one word, since a new one renumbers
    the rest.
    """
    plain = [NAME if word.startswith(NAME) else word for word in words if word != SEPARATOR]
    return Counter(zip(*(plain[start:] for start in range(PHRASE)), strict=False))


@cache
def _handouts() -> list[_Handout]:
    found = []
    for name, source in _sources():
        statements = tree.body if (tree := parsed(source)) else []
        classes = [each.name for each in statements if isinstance(each, ast.ClassDef)]
        if classes and (words := outline(needed_by(classes[-1], statements))):
            lines = [line.strip() for line in WORDING.findall(source)]
            wording = lines if name in TEXTBOOK else None
            found.append(_Handout(name, words, _phrases(words), _game(words), wording))
    return found


def _sources() -> Iterator[tuple[str, bytes]]:
    """Yield every program that `arena new` or the workshop writes, or wrote in a release."""
    for game in GAMES.values():
        for role in ROLES:
            if source := starter_of(game, role):
                yield f"the {game.name} {role}'s starter", source
    for copy in copies():
        yield f"the arena's copy of {copy.name} for {copy.game}", copy.source.encode()
    assets = files("arena_assets")
    folders = {
        "an earlier release's": assets / "former_starters",
        "the rubrics'": assets / "rubrics" / "parts",
    }
    for owner, folder in folders.items():
        for file in sorted(folder.iterdir(), key=lambda file: file.name):
            if file.name.endswith(".py"):
                yield f"{owner} {file.name}", file.read_bytes()
