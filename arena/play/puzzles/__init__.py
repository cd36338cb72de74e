"""The puzzles: levels, their exact solver, and the screens on which they are played."""

from arena.play.puzzles.files import read_level
from arena.play.puzzles.session import Puzzles

__all__ = ["Puzzles", "read_level"]
