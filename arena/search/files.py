"""Writes and reads a script as a TOML file, which a person can edit and name as an adversary."""

import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from arena.data.toml_files import parse_toml
from arena.rules.errors import UsageError, unknown
from arena.rules.hypotheses import FAMILIES
from arena.rules.options import whole_number
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.generic_tactics import tactics_of
from arena.search.parameters import Number
from arena.search.player import fitted
from arena.search.recorded import Recorded
from arena.search.tactics import Phase, Script, Step, Tactic, Tactics
from arena.search.words import clause, promised

WIDTH = 96
MOST_PHASES = 1_000
MOST_ROUNDS = 10_000_000
OWN_KEYS = ("game", "rounds", "phase")
LENGTH_IN_COMMENT = re.compile(r"# An adversary: arena match LEARNER \S+ --rounds (\d{1,8})\b")
"""Scripts that were saved before the key `rounds` existed give their length in the first line."""
TERM = Number(0.001, 1)
HEADER = re.compile(r"""\s*\[\[\s*["']?phase["']?\s*\]\]""")


def script_text(script: Script, tactics: Tactics) -> str:
    """Return the text of a script's file, with a comment that describes each phase."""
    rules = tactics.rules
    lines = _comment(
        "An adversary: arena match LEARNER THIS-FILE.toml\n"
        "A phase lasts `until` that share of the game has been played, and the last to the end.\n"
        + promised(script, tactics)
    )
    top = {"game": rules.game, "rounds": rules.rounds, **_options(rules), **tactics.agreed}
    lines += [_assignment(key, value) for key, value in top.items()]
    phases = fitted(script, rules.rounds)
    for phase, end in zip(phases, accumulate(int(p.rounds) for p in phases), strict=True):
        span = (
            f"Round {end:,}"
            if phase.rounds == 1
            else f"Rounds {end - phase.rounds + 1:,} to {end:,}"
        )
        lines += ["", *_comment(f"{span}: {clause(phase, tactics)}."), "[[phase]]"]
        if end < rules.rounds:
            lines.append(
                _assignment("until", round(end / rules.rounds, len(str(rules.rounds)) + 1))
            )
        for key, step in zip(("show", "tactic")[-len(phase.steps) :], phase.steps, strict=True):
            lines += [_assignment(*pair) for pair in {key: step.tactic.name, **step.named}.items()]
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return [f"# {line}" for part in text.splitlines() for line in textwrap.wrap(part, WIDTH)]


def _assignment(key: str, value: Any) -> str:
    text = re.sub(r"\.0\b", "", json.dumps(value))
    if len(text) <= WIDTH:
        return f"{key} = {text}"
    lines = textwrap.wrap(text[1:-1], WIDTH, break_on_hyphens=False)
    return "\n  ".join([f"{key} = [", *lines]) + "\n]"


def _options(rules: Rules) -> dict[str, Any]:
    """Return the game's options that make these rules, where a name or a number can give them."""
    values = {**vars(rules), **rules.options, "hypotheses": _class_name(rules)}
    declared = GAMES[rules.game].options
    return {
        name: values[name]
        for name in declared
        if isinstance(values.get(name), str | int | float) and values[name] is not False
    }


def _class_name(rules: Rules) -> str | None:
    if (table := rules.hypotheses) is None:
        return f"advice:{rules.size}"
    n = table.shape[1]
    if rules.constants:
        return None
    for family, (build, most) in FAMILIES.items():
        if build and n <= most and np.array_equal(build(n), table):
            return f"{family}:{n}"
    return None


@dataclass(frozen=True)
class ScriptFile:
    """A script's file. `parse` checks all that needs no rules, and `under` checks the rest."""

    name: str
    text: str
    game: str
    top: dict[str, Any]
    phases: list[dict[str, Any]]
    rounds: int | None = None
    """The length that the script was found for."""

    @classmethod
    def parse(cls, text: str, name: str) -> "ScriptFile":
        """Read the text of the file `name`, or raise a `UsageError` with the line at fault."""
        top = parse_toml(text, name)
        game, phases = top.pop("game", None), top.pop("phase", None)
        stated = LENGTH_IN_COMMENT.match(text)
        rounds = top.pop("rounds", stated and int(stated[1]))
        file = cls(name, text, str(game), top, phases, rounds)
        if rounds is not None:
            with file._at(None, "rounds"):
                whole_number("rounds", rounds, 1, MOST_ROUNDS)
        with file._at(None, "phase"):
            if not (isinstance(phases, list) and phases and all(type(p) is dict for p in phases)):
                raise ValueError("a script needs a [[phase]]; `arena exploit --save` writes one")
            if len(phases) > MOST_PHASES:
                raise ValueError(f"a script may have at most {MOST_PHASES:,} phases")
        with file._at(None, "game"):
            if game is None:
                raise ValueError('a script starts by naming its game, as in game = "experts"')
            if file.game not in GAMES:
                raise unknown("game", file.game, GAMES)
        for key, value in file.options.items():
            with file._at(None, key):
                GAMES[game].options[key].check(key, value)
        return file

    @property
    def options(self) -> dict[str, Any]:
        """The game's options that the script was written for."""
        return {key: value for key, value in self.top.items() if key in GAMES[self.game].options}

    def unlike(self, rules: Rules) -> str:
        """Return a clause on how these rules differ from the file's, which may be why it fails."""
        given = _options(rules)
        own = [
            f"{key} = {json.dumps(value)}"
            for key, value in self.options.items()
            if value != given.get(key)
        ]
        return f"; it was written for {' and '.join(own)}" if own else ""

    def under(self, rules: Rules) -> tuple[Script, Tactics]:
        """Return the script and the tactics that play it under these rules.

        Raises a `UsageError` that names the line at fault.
        """
        terms, agreed = tactics_of(rules, {}).terms, {}
        for key, value in self.top.items():
            with self._at(None, key):
                if key in terms:
                    agreed[key] = _checked(key, TERM, value, rules)
                elif key not in self.options:
                    raise unknown("key", key, [*OWN_KEYS, *GAMES[self.game].options, *terms])
        tactics = tactics_of(rules, agreed).widened()
        phases, start = [], 0.0
        for number, table in enumerate(self.phases):
            steps, end = self._steps(number, tactics), self._end(number, start, rules)
            known = ["until", "show", "tactic", *(n for s in steps for n in s.tactic.parameters)]
            for key in (key for key in table if key not in known):
                with self._at(number, key):
                    raise unknown("key of this phase", key, known)
            phases.append(Phase(end - start, steps))
            start = end
        return tuple(phases), tactics

    def _end(self, number: int, start: float, rules: Rules) -> float:
        table, last = self.phases[number], number == len(self.phases) - 1
        with self._at(number, "until"):
            if "until" not in table and not last:
                raise ValueError("every phase but the last needs `until`, a share of the game")
            end = float(_checked("until", Number(), table.get("until", 1), rules))
            if last and end < 1:
                raise ValueError("the last phase lasts to the end, so leave out its `until`")
            if end < start:
                raise ValueError(f"until must be at least {start:g}, where the phase before ends")
        return end

    def _steps(self, number: int, tactics: Tactics) -> tuple[Step, ...]:
        play = self._step(number, "tactic", [*tactics.plays, Recorded], tactics.rules)
        if tactics.shows and play.tactic is not Recorded:
            return self._step(number, "show", [*tactics.shows], tactics.rules), play
        if "show" in self.phases[number]:
            with self._at(number, "show"):
                raise ValueError(f"under these rules, {play.tactic.name!r} takes no `show`")
        return (play,)

    def _step(self, number: int, key: str, kinds: list[type[Tactic]], rules: Rules) -> Step:
        table, named = self.phases[number], {kind.name: kind for kind in kinds}
        with self._at(number, key):
            if key not in table:
                raise ValueError(f"this phase needs `{key}`; choose from {', '.join(named)}")
            if (kind := named.get(str(table[key]))) is None:
                raise unknown(key, str(table[key]), named)
            if missing := [name for name in kind.parameters if name not in table]:
                raise ValueError(f"{kind.name!r} needs `{missing[0]}`")
        values = []
        for name, parameter in kind.parameters.items():
            with self._at(number, name):
                values.append(_checked(name, parameter, table[name], rules))
        return Step(kind, tuple(values))

    @contextmanager
    def _at(self, phase: int | None, key: str) -> Iterator[None]:
        """Put the file and the line in front of a complaint about this key."""
        try:
            yield
        except ValueError as error:
            raise UsageError(f"{self.name}, line {self._line(phase, key)}: {error}") from None

    def _line(self, phase: int | None, key: str) -> int:
        """Find the key's line, or else its phase's first line. The parser keeps no line numbers."""
        lines = self.text.split("\n")
        starts = [number for number, line in enumerate(lines) if HEADER.match(line)]
        if phase is not None and phase >= len(starts):  # The phases are written inline.
            return self._line(None, "phase")
        first = 0 if phase is None else starts[phase]
        sign = re.compile(rf"""[\s\[]*["']?{re.escape(key)}["']?\s*[=.\]]""")
        end = len(lines) if phase is None or phase + 1 == len(starts) else starts[phase + 1]
        return 1 + next((n for n in range(first, end) if sign.match(lines[n])), first)


def _checked(name: str, parameter: Any, value: Any, rules: Rules) -> Any:
    try:
        return parameter.check(value, rules)
    except ValueError as error:
        raise ValueError(f"{name} {error}") from None
