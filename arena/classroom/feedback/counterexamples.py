"""Describe the opponents that cost a player points, in words and as commands."""

from collections.abc import Iterator
from textwrap import indent

from arena.classroom.grading.marking import difference
from arena.classroom.grading.matches import GradedMatch, Metric
from arena.classroom.grading.plan import PlayerResult
from arena.classroom.records import Counterexample
from arena.rules.text import counted, figure

SCRIPT = "witness.toml"
"""The name under which a student is told to save the adversary that the search found."""


def counterexamples(
    side: PlayerResult, spec: str | None, or_worst: bool, seed: int = 0
) -> list[Counterexample]:
    """Describe each match that cost the player points.

    Args:
        side: The player's matches and marks.
        spec: The name of the player's file on a command line. Without it, no command is given.
        or_worst: Describe the worst match if no match cost any points.
        seed: The seed to put into the commands.
    """
    matches = [side.failure] if side.failure else [mark.deciding_match for mark in side.marks]
    if or_worst and not any(matches):
        matches = [side.metric.worst(side.graded_matches)]
    played = (
        match for match in dict.fromkeys(matches) if match and match.record.status != "load-error"
    )
    return [_describe(match, side.metric, spec, seed) for match in played]


def _describe(match: GradedMatch, metric: Metric, spec: str | None, seed: int) -> Counterexample:
    opponent, rounds = match.template.name, match.template.rules.rounds
    against = f"Against {opponent}, in games of {counted(rounds, 'round')},"
    if differing := difference(match):
        summary = f"{against} it first differs in round {differing.round}: {differing.cause}."
        return Counterexample(
            opponent=opponent, rounds=rounds, summary=summary, explanation=differing.trace
        )
    if match.forfeited:
        summary = f"{against} it forfeited."
    elif metric.role == "learner":
        summary = f"{against} its {metric.word} came to {figure(metric.value([match]))}."
    else:
        forced = figure(metric.value([match]))
        summary = f"{against} the {metric.word} that it forced came to {forced}."
    explanation = match.played.explanation
    if match.template.opponent.is_file:  # A script's explanation would give the hidden test away.
        summary, explanation = f"{summary} That opponent is a file of your instructor's.", ""
    return Counterexample(
        opponent=opponent,
        rounds=rounds,
        summary=summary,
        explanation=explanation,
        script=match.played.script,
        command=match.command(spec, seed) if spec else None,
        script_command=match.command(spec, seed, SCRIPT) if spec and match.played.script else None,
    )


def paragraphs(example: Counterexample) -> Iterator[str]:
    """Yield the paragraphs that describe an opponent. Show an indented one exactly as it is."""
    yield example.summary
    if example.explanation and example.script:
        yield example.explanation
    elif example.explanation:
        yield indent(example.explanation, "  ")
    if example.command:
        yield "To meet that opponent again, run this in the folder of your file:"
        yield f"  {example.command}"


def script_paragraphs(example: Counterexample) -> Iterator[str]:
    """Yield the paragraphs on how to meet the very same adversary without the search's seed."""
    if example.script:
        yield (
            "The exploiter searches afresh each time. For the very adversary that it found here, "
            f"save these lines as {SCRIPT}:"
        )
        lines = [line for line in example.script.splitlines() if not line.startswith("#")]
        yield indent("\n".join(lines), "  ")
    if example.script_command:
        yield "Then run:"
        yield f"  {example.script_command}"
