"""The opponents that cost a player points, in words and as commands."""

from collections.abc import Iterator
from textwrap import indent

from arena.classroom.grading.marking import difference
from arena.classroom.grading.matches import GradedMatch, Metric
from arena.classroom.grading.plan import PlayerResult
from arena.classroom.records import Counterexample
from arena.report.text import counted, figure


def witnesses(
    side: PlayerResult, spec: str | None, or_worst: bool, seed: int = 0
) -> list[Counterexample]:
    """`spec` names the player's file. With `or_worst`, full marks show their worst match."""
    graded_matches = [side.failure] if side.failure else [mark.witness for mark in side.marks]
    if or_worst and not any(graded_matches):
        graded_matches = [side.metric.worst(side.graded_matches)]
    played = (
        graded_match
        for graded_match in dict.fromkeys(graded_matches)
        if graded_match and graded_match.record.status != "load-error"
    )
    return [_witness(graded_match, side.metric, spec, seed) for graded_match in played]


def _witness(
    graded_match: GradedMatch, metric: Metric, spec: str | None, seed: int
) -> Counterexample:
    opponent, rounds = graded_match.template.name, graded_match.template.rules.rounds
    against = f"Against {opponent}, in games of {counted(rounds, 'round')},"
    if differing := difference(graded_match):
        summary = f"{against} it first differs in round {differing.round}: {differing.cause}."
        return Counterexample(
            opponent=opponent, rounds=rounds, summary=summary, explanation=differing.trace
        )
    if graded_match.forfeited:
        summary = f"{against} it forfeited."
    elif metric.role == "learner":
        summary = f"{against} its {metric.word} came to {figure(metric.value([graded_match]))}."
    else:
        forced = figure(metric.value([graded_match]))
        summary = f"{against} the {metric.word} that it forced came to {forced}."
    explanation = graded_match.played.explanation
    if (
        graded_match.template.opponent.is_file
    ):  # A script's explanation would give the hidden test away.
        summary, explanation = f"{summary} That opponent is a file of your instructor's.", ""
    return Counterexample(
        opponent=opponent,
        rounds=rounds,
        summary=summary,
        explanation=explanation,
        script=graded_match.played.script,
        command=graded_match.command(spec, seed) if spec else None,
    )


def paragraphs(witness: Counterexample) -> Iterator[str]:
    """Those that start with spaces are to be shown as they are."""
    yield witness.summary
    if witness.explanation and witness.script:
        yield witness.explanation
    elif witness.explanation:
        yield indent(witness.explanation, "  ")
    if witness.command:
        yield "To meet that opponent again, run this in the folder of your file:"
        yield f"  {witness.command}"


def script_paragraphs(witness: Counterexample) -> Iterator[str]:
    """How to meet the very same adversary without the seed that the search had."""
    if witness.script:
        yield (
            "The exploiter searches afresh each time. For the very adversary that it found here, "
            "save these lines as witness.toml, and name that file in the exploiter's place:"
        )
        lines = [line for line in witness.script.splitlines() if not line.startswith("#")]
        yield indent("\n".join(lines), "  ")
