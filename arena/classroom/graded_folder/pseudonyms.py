"""Make the class's results fit to publish, under pseudonyms if those are wanted."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.classroom.feedback.practice import CAUSES
from arena.classroom.graded_folder.cohorts import EARLIER
from arena.classroom.grading.grader import ROUND_ROBIN
from arena.classroom.grading.plan import DIVISIONS
from arena.referee.seeds import derive
from arena.report.files import replacing
from arena.results.leaderboard import rank_division
from arena.results.records import Division, Heading, PlayedMatch, Results

COLOURS = ("amber", "azure", "coral", "indigo", "jade", "lilac", "olive", "ruby", "silver", "teal")
BIRDS = ("crane", "falcon", "finch", "heron", "ibis", "lark", "owl", "puffin", "swift", "wren")


def pseudonyms(names: Sequence[str], key_file: Path, taken: Iterable[str] = ()) -> dict[str, str]:
    """Return each student's alias, which stays the same for as long as the key file is kept.

    `taken` are the aliases that other students already have.
    """
    if not key_file.exists():
        with replacing(key_file) as draft:
            draft.write_text(secrets.token_hex(16))
    key = key_file.read_bytes()
    aliases, used = {}, set(taken)
    for name in names:
        number = derive(0, key, name)
        alias = f"{COLOURS[number % 10]}-{BIRDS[number // 10 % 10]}-{100 + number // 100 % 900}"
        while alias in used:
            alias += "b"
        used.add(alias)
        aliases[name] = alias
    return aliases


def publishable(results: Results, aliases: Mapping[str, str]) -> Results:
    """Return the divisions that rank the class, without anything that a plugin wrote.

    Each name that has an alias is replaced by it.
    """

    def public(played: PlayedMatch) -> PlayedMatch:
        match = played.record
        learner, adversary = (aliases.get(name, name) for name in (match.learner, match.adversary))
        record = replace(
            match,
            learner=learner,
            adversary=adversary,
            error=CAUSES.get(match.status),
            void_because=None,
        )
        return PlayedMatch(record, played.curves, traits=played.traits)

    divisions, played = [], []
    every = zip(results.divisions, results.played, strict=True)
    ranked = [(division, matches) for division, matches in every if _is_published(division)]
    for division, matches in ranked:
        # In the order of the real names, the rows would give the aliases away.
        shown = sorted(map(public, matches), key=lambda p: (p.record.learner, p.record.adversary))
        divisions.append(rank_division(_heading(division), [match.record for match in shown]))
        played.append(shown)
    return Results(divisions, played, results.title)


def _is_published(division: Division) -> bool:
    """Return whether a division ranks the class. The others only serve single criteria."""
    return division.name.replace(EARLIER, "") in (*DIVISIONS.values(), ROUND_ROBIN)


def _heading(division: Division) -> Heading:
    return Heading(**{name: getattr(division, name) for name in Heading.__struct_fields__})
