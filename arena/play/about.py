"""What a player is, in a sentence."""

from arena.play.words import has, language, lines, say
from arena.players.registry import installed
from arena.rules.errors import Role


def about(spec: str, role: Role, game: str) -> str:
    """The language's own line for a strategy, or else its docstring; empty for a stranger."""
    name = spec.partition(":")[0]
    for key in (f"about.{role}.{game}.{name}", f"about.{role}.{name}"):
        if has(key) or key in lines(language()):
            return say(key)
    known = (e for e in installed() if (e.name, e.role) == (name, role) and game in e.games)
    return next((entry.summary.replace("`", "") for entry in known), "")
