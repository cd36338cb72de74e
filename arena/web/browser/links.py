"""A game as a part of an address: its terms, and for a challenge the seed and the moves too.

A link holds no score, since replaying it gives the true one. It can name an installed strategy
and rules from the menu, and nothing else: no file, no parameter and no code.
"""

import re
import zlib
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Annotated
from urllib.parse import parse_qsl, urlencode

import msgspec
from msgspec.structs import asdict

from arena.play.duel import Answers, Duel
from arena.web.browser.terms import Terms

LONGEST = 1_000
ODDS = {"0": 0.0, "h": 0.5, "1": 1.0}
"""A learner's move is one of these. An adversary's is its label, after a letter for the point."""

AFTER_THE_CHECK = re.compile(r"(&check=[0-9a-f]{8})[^0-9A-Za-z].*", re.S)
"""A mail or chat program may take the full stop or bracket after a link as a part of it."""

Seed = Annotated[int, msgspec.Meta(ge=0, lt=2**48)]


class DamagedLink(Exception):
    """The link is not one that the site wrote."""


@dataclass(frozen=True)
class Link:
    """A game's terms and, in a challenge, its seed and moves. `str` gives the address's query."""

    terms: Terms
    seed: int | None = None
    moves: str = ""

    def __str__(self) -> str:
        fields = {name: str(value).lower() for name, value in asdict(self.terms).items()}
        if self.moves:
            fields |= {"seed": str(self.seed), "moves": self.moves}
        return urlencode(fields | {"check": _check(fields)})

    @classmethod
    def read(cls, text: str) -> "Link":
        """Parse an address's query, or raise `DamagedLink`.

        The check digits only catch accidents, so every field is validated too.
        """
        fields = dict(parse_qsl(AFTER_THE_CHECK.sub(r"\1", text[:LONGEST])))
        if fields.pop("check", None) != _check(fields):
            raise DamagedLink
        seed, moves = fields.pop("seed", None), fields.pop("moves", "")
        try:
            terms = msgspec.convert(fields, Terms, strict=False)
            link = cls(terms, msgspec.convert(seed, Seed, strict=False) if moves else None, moves)
        except msgspec.ValidationError:
            raise DamagedLink from None
        if terms.opponent not in terms.opponents():
            raise DamagedLink
        return link

    @classmethod
    def of(cls, terms: Terms, duel: Duel) -> "Link":
        """Return the challenge to beat a finished game."""
        rounds = duel.history.recent(terms.rounds, terms.rounds)
        if terms.seat == "learner":
            letters = {odds: letter for letter, odds in ODDS.items()}
            moves = [letters[played.move] for played in rounds]
        elif _points(terms) > 1:
            moves = [f"{ascii_lowercase[played.instance]}{played.label}" for played in rounds]
        else:
            moves = [str(played.label) for played in rounds]
        return cls(terms, duel.pairing.seed, "".join(moves))

    def answers(self) -> list[Answers]:
        """Return the challenger's answers in each round, or raise `DamagedLink`."""
        terms, points = self.terms, _points(self.terms)
        known: dict[str, Answers]
        if terms.seat == "learner":
            known = {letter: {"move": odds} for letter, odds in ODDS.items()}
        elif points > 1:
            known = {
                f"{ascii_lowercase[point]}{label}": {"instance": point, "label": label}
                for point in range(points)
                for label in (0, 1)
            }
        else:
            known = {str(label): {"label": label} for label in (0, 1)}
        width = len(next(iter(known)))
        moves = [self.moves[at : at + width] for at in range(0, len(self.moves), width)]
        if len(moves) != terms.rounds or not known.keys() >= {*moves}:
            raise DamagedLink
        return [known[move] for move in moves]


def _points(terms: Terms) -> int:
    table = terms.rules.hypotheses
    return 0 if table is None else int(table.shape[1])


def _check(fields: dict[str, str]) -> str:
    return f"{zlib.crc32(urlencode(fields).encode()):08x}"
