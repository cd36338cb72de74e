"""A check and a grading, for the terminal."""

from collections.abc import Iterator, Sequence
from math import inf

from rich.console import RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.classroom.opponents import opponent
from arena.classroom.records import CheckRecord, GradesRecord, Growth
from arena.report.terminal import table
from arena.report.text import counted, figure, plain
from arena.results.records import MatchRecord
from arena.rules.errors import Role
from arena.rules.games import GAMES

MOST_LINES, WIDEST = 20, 200
PACES = (
    (0.7, ". That is well below linear, so its regret per round shrinks"),
    (0.9, ". That is well above √T, and may turn linear, as it does when the rate ignores T"),
    (inf, ". That is about linear, so its regret per round does not shrink"),
)
"""An exponent fitted to a few short horizons is rough, so only its range is put into words."""


def excerpt(output: str) -> str:
    lines = [line[:WIDEST] for line in plain(output).rstrip().split("\n")]
    return "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES))


def match_table(matches: Sequence[MatchRecord], role: Role) -> Table:
    game = GAMES[matches[0].game]
    figures = ["regret"] * game.has_regret + ["mistakes" if game.counts_mistakes else "loss"]
    failed = any(match.at_fault for match in matches)
    rows = [
        [opponent(match, role), *(figure(getattr(match, name)) for name in figures)]
        + [f"{match.at_fault}: {match.status}" if match.at_fault else ""] * failed
        for match in matches
    ]
    return table(["against", *(f">{name}" for name in figures)] + ["forfeit"] * failed, rows)


@group()
def show_check(found: CheckRecord) -> Iterator[RenderableType]:
    yield Text(plain(f"{found.name}: {found.side} in the game {found.game}"), "bold")
    if finished := [match for match in found.matches if match.status == "ok"]:
        games = f"{counted(finished[0].repeat, 'game')} of {counted(finished[0].rounds, 'round')}"
        yield Text(f"Means over {games} against each opponent.", "dim")
        yield _inset(match_table(found.matches, found.side))
    if found.growth:
        yield from _growth(found.growth, found.side)
    if found.output:
        yield Text("\nIt printed:", "bold")
        yield Text(excerpt(found.output), "dim")
    if found.error:
        yield Text(f"\nIt failed ({found.status}):", "bold red")
        yield Text(plain(found.error))
    if found.trace:
        yield Text("\n" + plain(found.trace).rstrip(), "dim")
    for finding in found.findings:
        yield Text("\n" + plain(finding.message), "yellow")
        if finding.labels:
            yield Text(finding.labels, overflow="fold")
    if found.status == "ok" and found.findings:
        yield Text("\nIt plays legally, but see above.", "bold yellow")
    elif found.status == "ok":
        yield Text("\nIt passes: every move was legal, and no classic error showed.", "bold green")


def _growth(growth: Growth, role: Role) -> Iterator[RenderableType]:
    solved = growth.horizons[0].minimax is not None
    rows = [
        [figure(value) for value in (row.rounds, row.value, row.reference, row.minimax)][
            : 3 + solved
        ]
        for row in growth.horizons
    ]
    yield Text(f"\nIts {growth.measure}, as the game gets longer:", "bold")
    yield _inset(table([">T", ">yours", f">{growth.reference}"] + [">minimax"] * solved, rows))
    if growth.exponent is None:
        return
    sentence = f"Yours grows like T^{growth.exponent:.2f}"
    if growth.reference_exponent is not None:
        sentence += f", and {growth.reference}'s like T^{growth.reference_exponent:.2f}"
    if role == "learner" and "regret" in growth.measure:
        sentence += next(words for most, words in PACES if growth.exponent <= most)
    yield Text(f"\n{sentence}.")


def _inset(grid: Table) -> RenderableType:
    return Padding(grid, (1, 0, 0, 2), expand=False)


@group()
def show_grades(record: GradesRecord) -> Iterator[RenderableType]:
    students = record.students
    columns: dict[str, list[str]] = {
        "student": [row.student for row in students],
        "id": [row.id for row in students],
        "late": ["late" * row.late for row in students],
        "side": [row.side for row in students],
        "status": [row.status for row in students],
        ">points": [f"{figure(row.points)}/{figure(row.out_of)}" for row in students],
        ">worst regret": [figure(row.worst_regret) for row in students],
        ">least forced": [figure(row.least_regret) for row in students],
    }
    filled = {name: cells for name, cells in columns.items() if set(cells) - {"", figure(None)}}
    yield table(list(filled), zip(*filled.values(), strict=True))
    forfeits = counted(sum(row.status != "ok" for row in students), "forfeit")
    yield Text(f"\n{counted(len(students), 'student')} in the game {record.game}; {forfeits}.")
