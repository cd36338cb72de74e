"""The opponents that cost a player points, in words and as commands."""

from collections.abc import Iterator
from textwrap import indent

from arena.classroom.grading.marking import difference
from arena.classroom.grading.matches import Bout, Gauge
from arena.classroom.grading.plan import Side
from arena.classroom.records import Witness
from arena.report.text import counted, figure


def witnesses(side: Side, spec: str | None, or_worst: bool, seed: int = 0) -> list[Witness]:
    """`spec` names the player's file. With `or_worst`, full marks show their worst match."""
    bouts = [side.failure] if side.failure else [mark.witness for mark in side.marks]
    if or_worst and not any(bouts):
        bouts = [side.gauge.worst(side.bouts)]
    played = (bout for bout in dict.fromkeys(bouts) if bout and bout.record.status != "load-error")
    return [_witness(bout, side.gauge, spec, seed) for bout in played]


def _witness(bout: Bout, gauge: Gauge, spec: str | None, seed: int) -> Witness:
    opponent, rounds = bout.fixture.name, bout.fixture.rules.rounds
    against = f"Against {opponent}, in games of {counted(rounds, 'round')},"
    if differing := difference(bout):
        summary = f"{against} it first differs in round {differing.round}: {differing.cause}."
        return Witness(
            opponent=opponent, rounds=rounds, summary=summary, explanation=differing.trace
        )
    if bout.forfeited:
        summary = f"{against} it forfeited."
    elif gauge.role == "learner":
        summary = f"{against} its {gauge.word} came to {figure(gauge.value([bout]))}."
    else:
        summary = (
            f"{against} the {gauge.word} that it forced came to {figure(gauge.value([bout]))}."
        )
    explanation = bout.played.explanation
    if bout.fixture.opponent.is_file:  # A script's explanation would give the hidden test away.
        summary, explanation = f"{summary} That opponent is a file of your instructor's.", ""
    return Witness(
        opponent=opponent,
        rounds=rounds,
        summary=summary,
        explanation=explanation,
        script=bout.played.script,
        command=bout.command(spec, seed) if spec else None,
    )


def paragraphs(witness: Witness) -> Iterator[str]:
    """Those that start with spaces are to be shown as they are."""
    yield witness.summary
    if witness.explanation and witness.script:
        yield witness.explanation
    elif witness.explanation:
        yield indent(witness.explanation, "  ")
    if witness.command:
        yield "To meet that opponent again, run this in the folder of your file:"
        yield f"  {witness.command}"


def script_paragraphs(witness: Witness) -> Iterator[str]:
    """How to meet the very same adversary without the seed that the search had."""
    if witness.script:
        yield (
            "The exploiter searches afresh each time. For the very adversary that it found here, "
            "save these lines as witness.toml, and name that file in the exploiter's place:"
        )
        lines = [line for line in witness.script.splitlines() if not line.startswith("#")]
        yield indent("\n".join(lines), "  ")
