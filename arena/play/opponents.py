"""Introduces a strategy as an opponent: with a name, a face and a line on how it plays."""

from dataclasses import dataclass

from arena.play.cast import character_of, look_of
from arena.play.words import has, language, line_or, lines, plain, say
from arena.players.registry import installed
from arena.rules.errors import Role


@dataclass(frozen=True)
class Opponent:
    """How the window and the site present a strategy, in the current language."""

    name: str
    picture: str
    line: str


def introduce(spec: str, role: Role, game: str) -> Opponent:
    """Present a strategy. The story's characters keep the story's words in the story's game.

    >>> introduce("follow-the-leader", "learner", "binary")
    Opponent(name='Follower', picture='follower.calm', line='Says whichever has come more often.')
    """
    character = character_of(spec)
    if character and character.role == role and game == "binary":
        line = character.rule
    else:
        line = plain(about(spec, role, game))
    return Opponent(display_name(spec, role), f"{look_of(spec, role)}.calm", line)


def display_name(spec: str, role: Role) -> str:
    """Return the name by which people know a strategy, followed by any parameters.

    >>> display_name("hedge:eta=2", "learner"), display_name("mine", "learner")
    ('Hedge (eta=2)', 'mine')
    """
    name, _, parameters = spec.partition(":")
    if (character := character_of(name)) and character.role == role:
        shown = character.name
    elif role == "learner" and has(f"puzzles.learners.{name}.name"):
        shown = say(f"puzzles.learners.{name}.name")
    else:
        shown = line_or(f"opponents.{role}.{name}", "")
    if not shown:
        return spec
    return plain(f"{shown} ({parameters})" if parameters else shown)


def about(spec: str, role: Role, game: str) -> str:
    """Return a sentence on an installed strategy, or "" for any other player.

    The sentence is the current language's line for it if there is one, and else the first line of
    its docstring.
    """
    name = spec.partition(":")[0]
    for key in (f"about.{role}.{game}.{name}", f"about.{role}.{name}"):
        if has(key) or key in lines(language()):
            return say(key)
    for entry in installed():
        if (entry.name, entry.role) == (name, role) and game in entry.games:
            return entry.summary.replace("`", "")
    return ""
