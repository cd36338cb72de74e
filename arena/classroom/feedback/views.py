"""Show the result of a check or of a grading, in a terminal or in a notebook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import StringIO
from textwrap import shorten

from rich.console import Console, RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.classroom.feedback.counterexamples import paragraphs
from arena.classroom.feedback.tutor import verdict
from arena.classroom.grading.growth import growth_sentence
from arena.classroom.grading.opponents import OTHER
from arena.classroom.records import CheckRecord, GradesRecord, Growth
from arena.report.terminal import WIDTH, table
from arena.report.text import plain
from arena.results.records import MatchRecord
from arena.rules.errors import Role
from arena.rules.registry import GAMES
from arena.rules.text import counted, figure

MOST_LINES, WIDEST = 20, 200
NOTEBOOK = '<pre style="white-space: pre-wrap; line-height: 1.3">{code}</pre>'


def excerpt(output: str) -> str:
    """Shorten a plugin's output to its first few lines, without control characters."""
    lines = [line[:WIDEST] for line in plain(output).rstrip().split("\n")]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = ["…"]
    return "\n".join(lines)


def match_tables(matches: Sequence[MatchRecord], role: Role) -> Iterator[tuple[str, Table]]:
    """Yield a caption and a table for each length of game in which a match was finished.

    The lengths at which only one or two opponents were met share the last table.
    """
    # A data file keeps its own length, so criteria of several lengths may play the same match.
    tables: dict[tuple[int, float], dict[str, MatchRecord]] = defaultdict(dict)
    for match in matches:
        rows, opponent = tables[match.repeat, match.rounds], getattr(match, OTHER[role])
        if opponent not in rows or match.at_fault:
            rows[opponent] = match
    finished = [list(rows.values()) for rows in tables.values()]
    finished = [own for own in finished if any(match.status == "ok" for match in own)]
    short = [own for own in finished if len(own) <= 2]
    shared = short if len(short) > 1 else []
    for own in (own for own in finished if own not in shared):
        games = f"{counted(own[0].repeat, 'game')} of {counted(own[0].rounds, 'round')}"
        yield f"Means over {games} against each opponent:", _match_table(own, role)
    if shared:
        together = [match for own in shared for match in own]
        yield "Means at each length of game:", _match_table(together, role)


def _match_table(matches: Sequence[MatchRecord], role: Role) -> Table:
    game = GAMES[matches[0].game]
    figures = {"regret": "regret", "pseudo-regret": "pseudo_regret"}
    figures[game.loss_word] = "mistakes" if game.counts_mistakes else "loss"
    columns = {"against": [str(getattr(match, OTHER[role])) for match in matches]}
    if len({(match.rounds, match.repeat) for match in matches}) > 1:
        columns[">rounds"] = [figure(match.rounds) for match in matches]
        columns[">games"] = [figure(match.repeat) for match in matches]
    for title, name in figures.items():
        if any(getattr(match, name) is not None for match in matches):
            columns[f">{title}"] = [figure(getattr(match, name)) for match in matches]
    if any(match.at_fault for match in matches):
        columns["forfeit"] = [f"{m.at_fault}: {m.status}" if m.at_fault else "" for m in matches]
    return table(list(columns), zip(*columns.values(), strict=True))


@group()
def show_check(found: CheckRecord) -> Iterator[RenderableType]:
    """Lay out what `arena check` prints."""
    yield Text(plain(f"{found.name}: {found.side} in the game {found.game}"), "bold")
    for caption, grid in match_tables(found.matches, found.side):
        yield Text(f"\n{caption}", "dim")
        yield _inset(grid)
    if found.growth and len(found.growth.horizons) > 1:
        yield from _growth(found.growth)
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
    for paragraph in (each for example in found.witnesses for each in paragraphs(example)):
        # A command or a script is there to be copied, so no line of it is broken.
        literal = paragraph.startswith(" ")
        yield Text("\n" + plain(paragraph), overflow="ignore" if literal else None)
    marks = [[f"{figure(m.points)}/{figure(m.out_of)}", m.name, m.reason] for m in found.marks]
    yield _inset(table([">points", "for", "because"], marks))
    flawless = found.points == found.out_of and not found.findings
    colour = "red" if found.error else "green" if flawless else "yellow"
    yield Text(f"\n{verdict(found)}", f"bold {colour}")
    yield Text(
        plain(
            f"These points are by the rubric {found.rubric!r}. Your course's rubric and options "
            "may differ; name its rubric with --rubric."
        )
    )


def check_html(found: CheckRecord) -> str:
    """Return a check as HTML for a notebook, in the terminal's colours and with all
    text escaped.
    """
    console = Console(file=StringIO(), record=True, width=WIDTH, force_jupyter=False)
    console.print(show_check(found), crop=False)
    return console.export_html(code_format=NOTEBOOK, inline_styles=True)


def _growth(growth: Growth) -> Iterator[RenderableType]:
    titles = {"rounds": "T", "value": "yours", "reference": growth.reference, "minimax": "minimax"}
    shown = [name for name in titles if getattr(growth.horizons[-1], name) is not None]
    rows = [[figure(getattr(row, name)) for name in shown] for row in growth.horizons]
    yield Text(f"\nIts {growth.measure}, as the game gets longer:", "bold")
    yield _inset(table([f">{titles[name]}" for name in shown], rows))
    if sentence := growth_sentence(growth):
        yield Text(f"\n{plain(sentence)}")


def _inset(grid: Table) -> RenderableType:
    return Padding(grid, (1, 0, 0, 2), expand=False)


@group()
def show_grades(record: GradesRecord) -> Iterator[RenderableType]:
    """Lay out the table of students that `arena grade` prints."""
    students = record.students
    columns: dict[str, list[str]] = {
        "student": [row.student for row in students],
        "id": [row.id for row in students],
        "late": ["late" if row.late else "" for row in students],
        "side": [row.side for row in students],
        "status": [row.status for row in students],
        ">points": [f"{figure(row.points)}/{figure(row.out_of)}" for row in students],
        ">worst regret": [figure(row.worst_regret) for row in students],
        ">least forced": [figure(row.least_regret) for row in students],
        "near copy of": [row.near_copy for row in students],
        "same as": [shorten(row.same_as, 30, placeholder=" …") for row in students],
    }
    filled = {name: cells for name, cells in columns.items() if set(cells) - {"", figure(None)}}
    yield table(list(filled), zip(*filled.values(), strict=True))
    forfeits = counted(sum(row.status not in ("ok", "unchanged") for row in students), "forfeit")
    if unchanged := sum(row.status == "unchanged" for row in students):
        forfeits += f"; {unchanged:,} unchanged from what the arena handed out"
    yield Text(f"\n{counted(len(students), 'student')} in the game {record.game}; {forfeits}.")
