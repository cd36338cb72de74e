"""Results as tables that fit 100 columns."""

from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from rich import box
from rich.console import Console, RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.report.lesson import SEES, moral, terms
from arena.report.text import counted, figure, plain
from arena.results.records import Division, LearnerRow, MatchRecord, Played, Results
from arena.rules.games import GAMES
from arena.search.exploit import ExploitRecord

WIDTH = 100
MOST_FORFEITS = 50
VERDICTS = {"held": "green", "violated": "bold red", "void": "dim", "none": "dim"}
LIMITED = {
    "expected_regret": "regret",
    "sampled_regret": "regret",
    "pseudo_regret": "pseudo-regret",
    "expected_loss": "loss",
    "loss": "loss",
    "mistakes": "mistakes",
}
KEY = (
    "A bound is that of the learner's worst match. held: the theorem was checked, and true. "
    "void: its precondition failed. none: nothing is claimed."
)


def as_text(renderable: RenderableType) -> str:
    file = StringIO()
    Console(file=file, width=WIDTH, force_jupyter=False, color_system=None).print(
        renderable, crop=False
    )
    return "\n".join(line.rstrip() for line in file.getvalue().rstrip().splitlines())


def table(header: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> Table:
    """A column whose header starts with ">" holds figures. Cells are text, never markup."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in header:
        right = name.startswith(">")
        grid.add_column(
            Text(plain(name.lstrip(">"))),
            justify="right" if right else "left",
            overflow="fold",
            no_wrap=right,
        )
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else Text(plain(cell)) for cell in row))
    return grid


@group()
def show_results(results: Results) -> Iterator[RenderableType]:
    if results.title:
        yield Text(plain(results.title) + "\n", "bold")
    for division in results.divisions:
        yield from _division(division)
    yield Text(KEY + "\n", "dim")
    closing = Table.grid(padding=(0, 2))
    closing.add_column(style="bold cyan", overflow="fold")
    for division in results.divisions:
        if sentence := moral(division):
            closing.add_row(Text(plain(division.name)), Text(plain(sentence)))
    yield closing


def _division(division: Division) -> Iterator[RenderableType]:
    yield Text.assemble((plain(division.name), "bold cyan"), (f"  {plain(terms(division))}", "dim"))
    if division.theorem:
        yield Text(plain(division.theorem), "italic")
    yield Padding(_learners(division), (1, 0), expand=False)
    yield Padding(_adversaries(division), (0, 0, 1, 0), expand=False)
    causes: dict[str, str] = {}
    for match in division.matches:
        if match.at_fault:
            causes.setdefault(getattr(match, match.at_fault), match.error or match.status)
    for name, cause in list(causes.items())[:MOST_FORFEITS]:
        yield Text.assemble((f"{plain(name)} forfeits: ", "red"), plain(cause))
    if causes:
        more = len(causes) - MOST_FORFEITS
        yield Text(f"and {more:,} more; --json has them all\n" if more > 0 else "")


def _learners(division: Division) -> Table:
    game = GAMES[division.game]
    mixed = any(row.exact for row in division.learners)

    def regret(row: LearnerRow) -> str:
        at_least = mixed and not row.exact and row.worst_regret is not None
        return "at least " * at_least + figure(row.worst_regret)

    def verdict(row: LearnerRow) -> Text:
        if row.status != "ok":
            return Text(row.status, "red")
        return Text(row.verdict, VERDICTS[row.verdict])

    rows = division.learners
    columns: dict[str, list[str] | list[Text]] = {
        ">rank": [str(row.rank) for row in rows],
        "learner": [row.name for row in rows],
    }
    if game.counts_mistakes:
        columns[f">worst\n{game.loss_word}"] = [figure(row.worst_mistakes, 1) for row in rows]
    if game.has_regret:
        columns[">worst\nregret" if mixed else ">worst regret,\nat least"] = [*map(regret, rows)]
    columns["forced by"] = [row.worst_adversary or "–" for row in rows]
    columns["bound"] = [
        f"{LIMITED[row.bound_on]} ≤ {figure(row.bound)}" if row.bound_on else "–" for row in rows
    ]
    columns["verdict"] = [verdict(row) for row in rows]
    return table(list(columns), zip(*columns.values(), strict=True))


def _adversaries(division: Division) -> Table:
    measure = "regret" if GAMES[division.game].has_regret else "mistakes"
    rows = [
        (
            str(row.rank),
            row.name if row.status == "ok" else f"{row.name} ({row.status})",
            figure(getattr(row, f"least_{measure}")),
            figure(getattr(row, f"mean_{measure}")),
        )
        for row in division.adversaries
    ]
    return table([">rank", "adversary", f">least {measure} forced", ">mean"], rows)


@group()
def show_match(played: Played) -> Iterator[RenderableType]:
    match = played.record
    yield Text(plain(f"{match.learner} against {match.adversary}"), "bold")
    games = f"{counted(match.repeat, 'game')} of {counted(match.rounds, 'round')}"
    yield Text(f"{match.game}, {games}, the adversary {SEES[match.sees]}, seed {match.seed}", "dim")
    if match.data:
        yield Text(plain(match.data), "dim")
    if match.status == "ok":
        yield _facts(_figures(match))
        if played.explanation:
            yield Text("\n" + plain(played.explanation))
    else:
        yield Text(f"\nThe {match.at_fault} forfeits ({match.status}).", "red")
        yield Text(plain(match.error or ""), overflow="ignore", no_wrap=True)
        if played.trace:
            yield Text("\n" + plain(played.trace).rstrip(), "dim")
    for role in ("learner", "adversary"):
        if printed := getattr(played, f"{role}_output").rstrip():
            lines = plain(printed).splitlines()
            yield Text(f"\nThe {role} printed:", "bold")
            yield Text("\n".join(lines[:20] + ["…"] * (len(lines) > 20)), "dim")


def _figures(match: MatchRecord) -> Iterator[tuple[str, str, str]]:
    def within(span: tuple[float, float] | None) -> str:
        if span is None or figure(span[0]) == figure(span[1]):
            return ""
        return f"95% interval {figure(span[0])} to {figure(span[1])}"

    randomized = GAMES[match.game].randomized
    if match.regret is not None:
        kind = "" if not randomized else "sampled " if match.sees == "draw" else "expected "
        yield f"{kind}regret", figure(match.regret), within(match.regret_ci95)
    if match.pseudo_regret is not None:
        yield "pseudo-regret", figure(match.pseudo_regret), "against the best arm on average"
    if match.mistakes is not None and GAMES[match.game].loss_word == "mistakes":
        rate = f"{match.mistakes / match.rounds:.1%} of the rounds" if match.rounds else ""
        yield "mistakes", figure(match.mistakes), rate
    else:
        yield "loss", figure(match.loss), ""
    if randomized and match.sees != "draw" and match.expected_loss is not None and match.rounds:
        yield (
            "expected loss",
            figure(match.expected_loss),
            (f"{match.expected_loss / match.rounds:.4f} a round"),
        )
    if match.best_loss is not None:
        yield "best loss", figure(match.best_loss), "the comparator's, in hindsight"
    if match.overruled:
        yield "overruled", figure(match.overruled), "labels that no hypothesis allowed"
    if match.bound_on:
        verdict = {
            "void": "void, as a precondition of the theorem fails here",
            "none": "it holds on average, and one game cannot tell",
        }.get(match.verdict, match.verdict)
        yield "bound", figure(match.bound), f"on {match.bound_on.replace('_', ' ')}: {verdict}"


@group()
def show_exploit(found: ExploitRecord) -> Iterator[RenderableType]:
    yield Text(plain(f"The worst labels for {found.learner} in {found.rounds:,} rounds"), "bold")
    if found.labels is None:
        yield Text(plain(f"\nThe learner forfeits ({found.status}).\n{found.error}"), "red")
        return
    proof = "no sequence forces more" if found.exact else "at least: the best that a search found"
    yield _facts(
        [
            ("regret", figure(found.regret, 6), proof),
            ("contrarian", figure(found.adaptive_regret, 6), "what the obvious attack gets"),
            ("minimax", figure(found.minimax, 6), "what even the best learner concedes"),
            ("exploitability", figure(found.exploitability, 6), "the larger regret, less minimax"),
        ]
    )
    if found.randomized:
        yield Text("\nThe same labels got different odds from it, so these figures are means.")
    yield Text("\n" + found.labels, overflow="fold")


def _facts(rows: Iterable[tuple[str, str, str]]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column()
    grid.add_column(justify="right", style="bold")
    grid.add_column(style="dim")
    for row in rows:
        grid.add_row(*map(Text, row))
    return Padding(grid, (1, 0, 0, 2), expand=False)
