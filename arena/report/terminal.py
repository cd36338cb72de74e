"""Gives all terminal tables their look, and shows the account of one match."""

from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from rich import box
from rich.console import Console, RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.report.bounds import MEANINGS, limited, told_apart, verdict_word
from arena.report.text import listed, plain
from arena.report.wording import precise, setting, spoken
from arena.results.records import MatchRecord, PlayedMatch
from arena.rules.text import figure
from arena.rules.traits import Traits

WIDTH = 100
VERDICTS = {"held": "green", "violated": "bold red"} | dict.fromkeys(
    ("vacuous", "void", "none"), "dim"
)


def as_text(renderable: RenderableType) -> str:
    """Render something as plain text, 100 columns wide and without colours."""
    file = StringIO()
    Console(
        file=file, width=WIDTH, force_jupyter=False, color_system=None, legacy_windows=False
    ).print(renderable, crop=False)
    return "\n".join(line.rstrip() for line in file.getvalue().rstrip().splitlines())


def table(header: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> Table:
    """Build a table whose cells are text, and never markup.

    Args:
        header: The columns' names. One that starts with ">" holds figures, and is set flush right.
        rows: The cells, row by row.
    """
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
def show_match(played: PlayedMatch) -> Iterator[RenderableType]:
    """Show a match's figures or its forfeit, and what its players printed."""
    match = played.record
    yield Text(plain(f"{match.learner} against {match.adversary}"), "bold")
    yield Text(f"{setting(match, played.traits)}, seed {match.seed}", "dim")
    if match.data:
        yield Text(plain(match.data), "dim")
    if match.status == "ok":
        yield _facts(_figures(match, played.traits))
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
            yield Text("\n".join(lines if len(lines) <= 20 else [*lines[:20], "…"]), "dim")


def _figures(match: MatchRecord, traits: Traits) -> Iterator[tuple[str, str, str]]:
    """Yield the name, the value and a remark for each figure of a match."""

    def within(span: tuple[float, float] | None) -> str:
        if span is None or figure(span[0]) == figure(span[1]):
            return ""
        return f"95% interval {figure(span[0])} to {figure(span[1])}"

    randomized = traits.randomized
    if match.regret is not None:
        kind = ""
        if randomized:
            kind = "sampled " if match.sees == "draw" else "expected "
        yield f"{kind}regret", figure(match.regret), within(match.regret_ci95)
    if match.pseudo_regret is not None:
        yield (
            "pseudo-regret",
            figure(match.pseudo_regret),
            "regret with the luck of the costs averaged out",
        )
    if match.mistakes is not None and traits.loss_word == "mistakes":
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
    if found := match.equilibrium:
        yield "duality gap", precise(found.gap), "of the average strategies; 0 at an equilibrium"
        yield (
            "value",
            precise(found.value),
            "the row's cost under them; the game's is within the gap",
        )
        for side, odds in (("row", found.row), ("column", found.column)):
            yield f"{side} average", "", listed([f"{p:.3f}" for p in odds], 9)
    for name, value in match.figures.items():
        if value is not None:
            yield spoken(name), precise(value), traits.figures.get(name, "")
    if match.bound_on:
        word = verdict_word(match)
        verdict = {
            "void": f"void, because {match.void_because or MEANINGS[word]}",
            "vacuous": f"vacuous, as {MEANINGS[word]}",
            "none": "it holds on average, and one game cannot tell",
        }.get(word, word)
        shown, bound = figure(match.checked), figure(match.bound)
        if word == "violated":
            shown, bound = told_apart(match.checked or 0.0, match.bound or 0.0)
        checked = "" if match.checked is None or word == "void" else f" of {shown}"
        if match.checked_after:
            checked += f" after round {match.checked_after:,}"
        what = spoken(limited(match.bound_on, traits))
        yield "bound", bound, f"on {what}{checked}: {verdict}"


def _facts(rows: Iterable[tuple[str, str, str]]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column()
    grid.add_column(justify="right", style="bold")
    grid.add_column(style="dim")
    for row in rows:
        grid.add_row(*(Text(plain(cell)) for cell in row))
    return Padding(grid, (1, 0, 0, 2), expand=False)
