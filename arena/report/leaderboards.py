"""Shows a tournament's leaderboards in the terminal, as tables that fit 100 columns."""

from collections.abc import Iterator
from math import log2, sqrt

from rich.console import RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.report.bars import BarTable
from arena.report.bounds import MEANINGS, PSEUDO_REGRET, comparison, verdict_word, void_causes
from arena.report.lesson import (
    REGRET,
    explains_regret,
    is_lower_bound,
    is_trial,
    measures,
    moral,
    terms,
)
from arena.report.overview import three_settings
from arena.report.terminal import VERDICTS, table
from arena.report.text import listed, plain
from arena.results.lecture import Overall, overall
from arena.results.records import Division, LearnerRow, Results
from arena.rules.text import counted, figure
from arena.rules.traits import Measure

MOST_FORFEITS = 50


@group()
def show_results(results: Results, every_row: bool = False) -> Iterator[RenderableType]:
    """Show each division's leaderboards, a key to them, and what the tournament teaches.

    Args:
        results: The tournament.
        every_row: If true, fold no learner away, and always rank the adversaries.
    """
    if results.title:
        yield Text(plain(results.title), "bold")
    if explains_regret(results):
        yield Text(REGRET, "dim")
    if results.title or explains_regret(results):
        yield Text()
    shown = [d.learners if every_row else _telling_rows(d) for d in results.divisions]
    for division, rows in zip(results.divisions, shown, strict=True):
        yield from _division(division, rows, every_row)
    yield Text(_key([row for rows in shown for row in rows]), "dim")
    if any(len(r) < len(d.learners) for d, r in zip(results.divisions, shown, strict=True)):
        yield Text("Add --all to see every learner, and the adversaries' ranks.", "dim")
    yield from _at_a_glance(results)
    yield from _morals(results)
    if students := overall(results):
        yield Text.assemble(("\noverall", "bold cyan"), ("  the acts' scores, added up", "dim"))
        yield Padding(_overall(students), (1, 0, 0, 0), expand=False)


def _at_a_glance(results: Results) -> Iterator[RenderableType]:
    """Set the best learner's worst regret in each of Cover's three settings side by side."""
    settings = three_settings(results)
    if settings is None:
        return
    seen, hidden, truthful = settings
    laws = {
        "coin seen": f"T/2 = {figure(seen.rounds / 2)}",
        "coin hidden": f"√T = {figure(sqrt(hidden.rounds), 1)}",
        "truthful labels": f"log₂ N = {figure(log2(truthful.size), 1)}",
    }
    rows: list[list[str | Text]] = []
    values = []
    for (name, law), division in zip(laws.items(), settings, strict=True):
        finished = [row for row in division.learners if row.worst_regret is not None]
        if not finished:
            return
        best = min(finished, key=lambda row: row.worst_regret or 0.0)
        setting = Text.assemble((name, "bold"), (f", T = {figure(division.rounds)}", "dim"))
        rows.append([setting, _worst(division, best, "regret"), law])
        values.append(best.worst_regret)
    header = ["at a glance", ">the best learner's\nworst regret", "compare with"]
    yield Text()
    yield BarTable(header, rows, values, place=2, longest=40)


def _morals(results: Results) -> Iterator[RenderableType]:
    closing = Table.grid(padding=(0, 2))
    closing.add_column(style="bold cyan", overflow="fold")
    for division in results.divisions:
        if sentence := moral(division):
            closing.add_row(Text(plain(division.name)), Text(plain(sentence)))
    if closing.row_count:
        yield Padding(closing, (1, 0, 0, 0), expand=False)


def _overall(students: Overall) -> Table:
    titles = [">rank", "student", *(f">{act}" for act in students.acts), ">points"]
    rows = [
        (str(row.rank), row.name, *map(figure, (*row.scores, row.points))) for row in students.rows
    ]
    return table(titles, rows)


def _telling_rows(division: Division) -> list[LearnerRow]:
    """Return the rows that make a preset's point: those featured, the leader, and any trouble."""
    rows = division.learners
    leader = None if all(row.rank == 1 for row in rows) else rows[0]
    return [
        row
        for row in rows
        if row.name not in division.folded
        or row is leader
        or row.status != "ok"
        or row.verdict == "violated"
    ]


def _key(rows: list[LearnerRow]) -> str:
    used = {verdict_word(row) for row in rows if row.status == "ok"}
    meanings = [f"{word}: {meaning}." for word, meaning in MEANINGS.items() if word in used]
    if any(row.bound_on == "pseudo_regret" for row in rows):
        meanings.append(PSEUDO_REGRET)
    lead = "≥: at least; an adversary that was not found may force more. "
    return " ".join([lead + "A bound is that of the learner's worst match.", *meanings])


def _division(
    division: Division, rows: list[LearnerRow], every_row: bool
) -> Iterator[RenderableType]:
    yield Text.assemble((plain(division.name), "bold cyan"), (f"  {plain(terms(division))}", "dim"))
    if division.theorem:
        yield Text(plain(division.theorem), "italic")
    for line in dict.fromkeys(match.data for match in division.matches if match.data):
        yield Text(plain(line), "dim")
    if rows:
        yield Text()
        yield _learners(division, rows)
    for cause, names in void_causes(rows).items():
        yield Text(plain(f"void for {listed(names)}: {cause}"), "dim")
    if len(rows) < len(division.learners):
        yield Text(_rest(division, rows) + "\n", "dim" if rows else "")
    elif is_trial(division) and not every_row:
        yield Text()
    else:
        yield Padding(_adversaries(division), (1, 0), expand=False)
    yield from _forfeits(division)


def _rest(division: Division, shown: list[LearnerRow]) -> str:
    """Sum up the rows that are left out in one sentence."""
    rest = [row for row in division.learners if row not in shown]
    measure = division.ranked_by
    first, last = (figure(getattr(row, f"worst_{measure}")) for row in (rest[0], rest[-1]))
    who = counted(len(rest), "more learner") if shown else f"\nAll {len(rest)} learners tie"
    span = first if first == last else f"{first} to {last}"
    return f"{who}, with worst {division.traits.word(measure)} of {span}."


def _forfeits(division: Division) -> Iterator[RenderableType]:
    causes: dict[tuple[str, str], str] = {}
    for match in division.matches:
        if match.at_fault:
            player = getattr(match, match.at_fault), match.at_fault
            causes.setdefault(player, match.error or match.status)
    for (name, role), cause in list(causes.items())[:MOST_FORFEITS]:
        yield Text.assemble((f"{plain(name)} forfeits: ", "red"), plain(cause))
        if role == "adversary":
            yield Text("  Its matches count for no learner.", "dim")
    if causes:
        more = len(causes) - MOST_FORFEITS
        yield Text(f"and {more:,} more; --json has them all\n" if more > 0 else "")


def _worst(division: Division, row: LearnerRow, measure: Measure) -> str:
    value = getattr(row, f"worst_{measure}")
    text = figure(value, 1 if measure == "mistakes" else 2)
    if value is None or not is_lower_bound(division, row, measure):
        return text
    return f"≥ {text}"


def _learners(division: Division, rows: list[LearnerRow]) -> BarTable:
    traits = division.traits

    def verdict(row: LearnerRow) -> Text:
        if row.status != "ok":
            return Text(row.status, "red")
        return Text(verdict_word(row), VERDICTS[verdict_word(row)])

    columns: dict[str, list[str] | list[Text]] = {
        ">rank": [str(row.rank) for row in rows],
        "learner": [row.name for row in rows],
    }
    for measure in measures(division):
        columns[f">worst\n{traits.word(measure)}"] = [
            _worst(division, row, measure) for row in rows
        ]
    columns["forced by"] = [row.worst_adversary or "–" for row in rows]
    columns["checked against\nits bound"] = [comparison(row, traits) for row in rows]
    columns["verdict"] = [verdict(row) for row in rows]
    scores = [getattr(row, f"worst_{division.ranked_by}") for row in rows]
    return BarTable(list(columns), list(zip(*columns.values(), strict=True)), scores, place=3)


def _adversaries(division: Division) -> Table:
    measure = division.traits.ranked_by
    rows = [
        (
            str(row.rank),
            row.name if row.status == "ok" else f"{row.name} ({row.status})",
            figure(getattr(row, f"least_{measure}")),
            figure(getattr(row, f"mean_{measure}")),
        )
        for row in division.adversaries
    ]
    least = f">least {division.traits.word(measure)} forced"
    return table([">rank", "adversary", least, ">mean"], rows)
