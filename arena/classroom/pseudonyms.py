"""The class's results, made fit to publish."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.classroom.exam import DIVISIONS, EQUALS
from arena.referee.seeds import derive
from arena.report.files import replacing
from arena.results.leaderboard import rank_division
from arena.results.records import Division, Heading, Played, Results

COLOURS = ("amber", "azure", "coral", "indigo", "jade", "lilac", "olive", "ruby", "silver", "teal")
BIRDS = ("crane", "falcon", "finch", "heron", "ibis", "lark", "owl", "puffin", "swift", "wren")
CAUSES = {
    "load-error": "it could not be loaded for this game",
    "crashed": "it crashed",
    "illegal-move": "it made an illegal move",
    "timeout": "it ran out of time",
    "memory": "it ran out of memory",
}


def pseudonyms(names: Sequence[str], key_file: Path) -> dict[str, str]:
    """Each student's alias, which stays the same for as long as the key is kept."""
    if not key_file.exists():
        with replacing(key_file) as draft:
            draft.write_text(secrets.token_hex(16))
    key = key_file.read_bytes()
    owners: dict[str, str] = {}
    for name in names:
        number = derive(0, key, name)
        alias = f"{COLOURS[number % 10]}-{BIRDS[number // 10 % 10]}-{100 + number // 100 % 900}"
        while alias in owners:
            alias += "b"
        owners[alias] = name
    return {name: alias for alias, name in owners.items()}


def publishable(results: Results, aliases: Mapping[str, str]) -> Results:
    """The results without anyone's code or output and, given aliases, anything that they wrote."""

    def public(played: Played) -> Played:
        match = played.record
        learner, adversary = (aliases.get(name, name) for name in (match.learner, match.adversary))
        error = CAUSES.get(match.status) if aliases else match.error
        record = replace(match, learner=learner, adversary=adversary, error=error)
        return Played(record, played.curves, traits=played.traits)

    divisions, played = [], []
    every = zip(results.divisions, results.played, strict=True)
    ranked = [each for each in every if not each[0].name.startswith(f"{EQUALS} ")]
    for division, matches in sorted(ranked, key=lambda e: e[0].name not in DIVISIONS.values()):
        # In the order of the real names, the rows would give the aliases away.
        shown = sorted(map(public, matches), key=lambda p: (p.record.learner, p.record.adversary))
        divisions.append(rank_division(_heading(division), [match.record for match in shown]))
        played.append(shown)
    return Results(divisions, played, results.title)


def _heading(division: Division) -> Heading:
    return Heading(**{name: getattr(division, name) for name in Heading.__struct_fields__})
