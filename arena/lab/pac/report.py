"""Shows the PAC laboratory's findings in the terminal, and as a plot."""

import re
from collections.abc import Iterator
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np
from rich.console import RenderableType, group
from rich.padding import Padding
from rich.text import Text

from arena.lab.pac.experiment import BatchRow, Findings, PacRecord, wilson
from arena.lab.pac.formulas import failure_bound
from arena.lab.pac.tasks import RIVALS, failing_risk
from arena.report.plots.canvas import (
    FAINT,
    INK,
    PENS,
    below,
    canvas,
    column_canvas,
    column_legend,
    legend,
)
from arena.report.terminal import VERDICTS, table
from arena.report.text import plain
from arena.report.wording import printable
from arena.results.records import Interval
from arena.rules.text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def chance(value: float | None) -> str:
    """Write a probability with four decimals, or with an exponent if it is tiny.

    >>> chance(0.05), chance(0.00002), chance(None)
    ('0.0500', '2.0e-05', '–')
    """
    if value is None:
        return "–"
    return f"{value:.1e}" if 0 < value < 1e-4 else f"{value:.4f}"


@group()
def show_pac(record: PacRecord) -> Iterator[RenderableType]:
    """Show ERM's failure rate beside the theory, and the mean risk of each way to learn."""
    yield Text(plain(_title(record)), "bold")
    yield Text(_terms(record), "dim")
    risk = failing_risk(record.epsilon, record.strict)
    yield Text(f"\nERM fails when it returns a hypothesis of risk {risk}.")
    if not record.bad_hypotheses:
        yield Text("No hypothesis of this class has such a risk, so ERM cannot fail.", "yellow")
        if record.hypotheses in RIVALS and record.size > 1:
            yield Text(
                "Each rival's risk is exactly ε; to count that, leave out --strict.", "yellow"
            )
    exact = "no closed form is known" if record.exact is None else "from the closed form"
    promise = "at most" if record.bound <= record.delta else "too few examples to promise"
    rows = [
        ("measured", chance(record.failure_rate), f"95% interval {_span(record.failure_ci95)}"),
        ("exact", chance(record.exact), exact),
        ("bound", chance(record.bound), f"N·exp(−εm): {promise} δ = {record.delta:g}"),
    ]
    yield Padding(table(["failure", ">chance", ""], rows), (1, 0), expand=False)

    batch = [row for row in (record.erm, record.memorizer) if row]
    cells = [_cells(row, "0") for row in batch] + [_cells(row, "–") for row in record.learners]
    header = ["learner", ">training error", ">mean risk", ">95% interval", "theory", "verdict"]
    shown = len(header) if record.learners else -1
    yield table(header[:shown], [row[:shown] for row in cells])
    for row in record.learners:
        if row.error:
            yield Text.assemble((f"\n{plain(row.name)} forfeits: ", "red"), plain(row.error))
    if record.learners:
        yield Text(
            "\nAn online learner returns its predictor from a round picked at random.", "dim"
        )
    elif record.memorizer is None:
        yield Text(
            "\nAdd the memorizer: --hypotheses thresholds:1000. Add a learner: -l halving.", "dim"
        )


def plot_pac(findings: Findings, paper: bool = False) -> "Figure":
    """Plot the chance of failure against m and, if there are other learners, each one's risk."""
    record, count = findings.record, 1 + (len(findings.risks) > 1)
    with column_canvas(count) if paper else canvas(3 + 5 * count, 5.8) as figure:
        if not paper:
            title = f"{printable(_title(record), 90)}\n{_terms(record)}"
            figure.suptitle(title, x=0.008, ha="left", fontsize=13)
        panels = figure.subplots(*((count, 1) if paper else (1, count)), squeeze=False).flat
        for axes, draw in zip(panels, (_failures, _risks), strict=False):
            entries = draw(axes, findings)
            entries.append((axes.axvline(record.m, color=FAINT, linewidth=1), f"m = {record.m:,}"))
            if paper:
                axes.set(title="", ylabel="chance of failure" if draw is _failures else "mean risk")
                column_legend(axes, [(line, re.sub(": [^:]*$", "", t)) for line, t in entries])
            else:
                legend(axes, entries, ncols=2, **below(axes))
            axes.set(xlim=(0, findings.sizes[-1]), xlabel="examples, m")
            axes.locator_params(axis="x", integer=True)
    return figure


def _failures(axes: "Axes", findings: Findings) -> list[tuple[Any, str]]:
    record, sizes, rates = findings.record, findings.sizes, findings.failure_rates
    axes.fill_between(
        sizes, *wilson(rates, record.repeat), alpha=0.18, color=PENS[0]["color"], lw=0
    )
    measured = axes.plot(sizes, np.where(rates > 0, rates, np.nan), **PENS[0])[0]
    entries: list[tuple[Any, str]] = [
        (measured, f"measured, with its 95% band: {chance(record.failure_rate)}")
    ]
    if record.exact is not None:
        exact = [findings.task.exact(m) or np.nan for m in sizes.tolist()]
        line = axes.plot(sizes, exact, color=INK, linewidth=1)[0]
        entries.append((line, f"exact: {chance(record.exact)}"))
    bounds = [failure_bound(record.size, record.epsilon, m) for m in sizes]
    entries += [
        (
            axes.plot(sizes, bounds, **PENS[1], dashes=(4, 2))[0],
            f"bound, N·exp(−εm): {chance(record.bound)}",
        ),
        (axes.axhline(record.delta, color=PENS[2]["color"], ls=":"), f"δ = {record.delta:g}"),
    ]
    axes.set(yscale="log", ylim=(record.delta / 20, 1.3))
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:g}")
    axes.set_title("Chance that the worst ERM fails")
    return entries


def _risks(axes: "Axes", findings: Findings) -> list[tuple[Any, str]]:
    entries: list[tuple[Any, str]] = []
    for (row, risks), pen in zip(findings.risks, cycle(PENS)):
        label = f"{printable(row.name, 24)}: {chance(row.risk)}"
        entries.append((axes.plot(risks.sizes, risks.curve, **pen)[0], label))
        if row.risk_bound is not None and row.risk_bound <= 1:
            mark = axes.plot(findings.record.m, row.risk_bound, "<", color=pen["color"])[0]
            entries.append(
                (mark, f"{printable(row.name, 24)}, guaranteed: {chance(row.risk_bound)}")
            )
    axes.set_ylim(bottom=0)
    axes.set_title("Mean risk of what is learnt")
    return entries


def _cells(row: BatchRow, training_error: str) -> list[str | Text]:
    theory = "–"
    if row.exact_risk is not None:
        theory = f"= {chance(row.exact_risk)}"
    elif row.risk_bound is not None:
        theory = f"≤ {chance(row.risk_bound)}"
    verdict = Text(row.status, "red") if row.error else Text(row.verdict, VERDICTS[row.verdict])
    return [row.name, training_error, chance(row.risk), _span(row.risk_ci95), theory, verdict]


def _span(span: Interval | None) -> str:
    return "–" if span is None else f"{chance(span[0])} to {chance(span[1])}"


def _title(record: PacRecord) -> str:
    return f"Learning the class {record.hypotheses} from {counted(record.m, 'example')}"


def _terms(record: PacRecord) -> str:
    size = counted(record.size, "hypothesis", "hypotheses")
    if record.distribution is not None:
        size += f", points weighted by {printable(record.distribution, 40)}"
    return (
        f"{size}, target {record.target}, ε = {record.epsilon:g}, δ = {record.delta:g}, "
        f"{counted(record.repeat, 'run')}, seed {record.seed}"
    )
