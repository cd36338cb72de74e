"""The screen on which a visitor chooses a seat, the rules and an opponent."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from arena.play.opponents import introduce
from arena.play.words import line_or, plain, say
from arena.rules.errors import Role
from arena.rules.values import Sees
from arena.web.browser.links import Link
from arena.web.browser.terms import GAME, HypothesisClass, Length, Terms


class Pick(Struct, frozen=True):
    """One answer to a question. Pressing it applies `changes` to the terms."""

    label: str
    changes: dict[str, Any]
    chosen: bool
    picture: str = ""
    line: str = ""
    """An opponent has a face, and a line on how it plays."""


class Question(Struct, frozen=True):
    """One of the lobby's settings, with its possible answers."""

    label: str
    answers: list[Pick]
    meaning: str
    """An explanation of the chosen answer. It is always in sight, since a phone cannot hover."""


class Lobby(Struct, frozen=True):
    """The lobby's questions, a description of the chosen opponent, and the link to the game."""

    rules: list[Question]
    opponents: Question
    name: str
    about: str
    picture: str
    tone: Role
    link: str


def chosen_terms(saved: str, changes: Mapping[str, Any]) -> Terms:
    """Return the saved terms with the changes applied.

    A first visit meets the easiest opponent. So does a visitor whose opponent cannot play under the
    new rules.
    """
    terms = Terms(opponent="")
    with suppress(msgspec.DecodeError):
        terms = msgspec.json.decode(saved, type=Terms)
    terms = msgspec.convert({**asdict(terms), **changes}, Terms)
    able = terms.opponents()
    return terms if terms.opponent in able else replace(terms, opponent=able[0])


def lobby(terms: Terms) -> Lobby:
    """Return the lobby in which these terms are chosen."""

    def question(line: str, field: str, labels: Mapping[Any, str]) -> Question:
        now = getattr(terms, field)
        answers = [Pick(plain(text), {field: v}, v == now) for v, text in labels.items()]
        meaning = plain(line_or(f"meanings.{field}.{now}", ""))
        return Question(plain(say(f"free.{line}")), answers, meaning)

    menu: dict[str, Mapping[Any, str]] = {
        "seat": {seat: say(f"free.as_{seat}") for seat in ("adversary", "learner")},
        "sees": {sees: say(f"sees.{sees}") for sees in get_args(Sees)},
        "rounds": {rounds: str(rounds) for rounds in get_args(Length)},
        "hypotheses": {n: say(f"values.hypotheses.{n}") for n in get_args(HypothesisClass)},
        "realizable": {False: say("free.any_labels"), True: say("free.true_labels")},
    }
    met = {name: introduce(name, terms.side, GAME) for name in terms.opponents()}
    ladder = [
        Pick(each.name, {"opponent": name}, name == terms.opponent, each.picture, each.line)
        for name, each in met.items()
    ]
    chosen = introduce(terms.opponent, terms.side, GAME)
    return Lobby(
        [question(field, field, labels) for field, labels in menu.items()],
        Question(plain(say(f"free.choose_{terms.side}")), ladder, ""),
        chosen.name,
        chosen.line,
        chosen.picture,
        terms.side,
        str(Link(terms)),
    )
