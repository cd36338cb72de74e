"""Describes a script in plain sentences."""

from collections import Counter
from collections.abc import Sequence

from arena.rules.text import counted
from arena.search.player import fitted
from arena.search.tactics import Phase, Script, Tactics

MOST_LISTED = 10


def explain(script: Script, tactics: Tactics) -> str:
    """Return one sentence for each phase, and then the promise that they all keep."""
    phases = fitted(script, tactics.rules.rounds)
    sentences = []
    for number, phase in enumerate(phases):
        span = counted(phase.rounds, "round")
        if len(phases) == 1:
            opening = "In every round"
        elif number == 0:
            opening = f"For {span}"
        elif number < len(phases) - 1:
            opening = f"Then for {span}"
        else:
            opening = "In the last round" if phase.rounds == 1 else f"For the last {span}"
        new = tuple(s for s in phase.steps if not number or s not in phases[number - 1].steps)
        same = "" if new == phase.steps else ", and all else is as before"
        sentences.append(f"{opening}, {clause(Phase(phase.rounds, new), tactics)}{same}.")
    return " ".join([*sentences, promised(phases, tactics)]).strip()


def promised(script: Script, tactics: Tactics) -> str:
    """Return the promise that the script keeps. Recorded rounds keep none."""
    return "" if any(phase.steps[-1].tactic.verbatim for phase in script) else tactics.promise()


def clause(phase: Phase, tactics: Tactics) -> str:
    """Describe what one phase does, as a clause that can follow "For 20 rounds"."""
    return ", and ".join(step.tactic(tactics, 1, step.named).describe() for step in phase.steps)


def listed(values: Sequence[float]) -> str:
    """Join numbers with commas, and cut a long list short.

    >>> listed([1.0, 0.25])
    '1, 0.25'
    """
    words = [f"{value:g}" for value in values[:MOST_LISTED]]
    if len(values) > MOST_LISTED:
        words.append(f"… ({len(values):,} in all)")
    return ", ".join(words)


def spread(values: Sequence[float], noun: str, verb: str) -> str:
    """Describe a vector in words.

    >>> spread([1, 0.5, 0.5], "expert", "pay")
    'expert 0 pays 1 and the others 0.5'
    """
    counts = Counter(values).most_common()
    if len(counts) == 1:
        return f"every {noun} {verb}s {values[0]:g}"
    if len(counts) > 2:
        return f"the {noun}s {verb} {listed(values)}"
    (usual, _), (rare, few) = counts
    apart = listed([i for i, value in enumerate(values) if value == rare])
    subject = f"{noun} {apart} {verb}s" if few == 1 else f"{noun}s {apart} {verb}"
    return f"{subject} {rare:g} and the {'other' if len(values) == 2 else 'others'} {usual:g}"


def percent(share: float) -> str:
    """Write a share as a percentage, such as "12.5%"."""
    return f"{100 * share:.4g}%"
