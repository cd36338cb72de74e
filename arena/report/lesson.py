"""What a tournament shows, in sentences computed from its results."""

from arena.report.text import counted, figure
from arena.results.leaderboard import counted_matches, worst_match
from arena.results.records import Division, Heading, LearnerRow, MatchRecord, Results
from arena.rules.arrays import exceeds
from arena.rules.traits import Measure

SEES = {"draw": "sees the draw", "odds": "sees the odds", "nothing": "sees nothing"}


def terms(division: Heading) -> str:
    """A division's rules in a line, but for what its name already says."""
    traits = division.traits
    among = f"N = {division.size:,} " + (
        f"({division.hypotheses})" if division.hypotheses else traits.unit
    )
    sees = (
        SEES[division.sees] if traits.randomized or division.sees == "nothing" else "sees the move"
    )
    parts = [division.game, f"T = {figure(division.rounds)}", among, f"the adversary {sees}"]
    if division.realizable:
        parts.append("realizable")
    for name, value in division.options.items():
        if value:
            parts.append(name if value is True else f"{name} {value}")
    return ", ".join(part for part in parts if part != division.name)


def measures(division: Division) -> list[Measure]:
    """The figures that a leaderboard shows for each learner."""
    shown: dict[Measure, bool] = {
        "mistakes": division.traits.counts_mistakes,
        "loss": division.ranked_by == "loss",
        "regret": division.traits.has_regret,
    }
    return [measure for measure in shown if shown[measure]]


def is_proved(division: Division, row: LearnerRow, measure: Measure | None = None) -> bool:
    """Whether no adversary at all could push a figure higher; by default, the one that ranks."""
    measure = measure or division.ranked_by
    if measure == "mistakes" and not exceeds(division.rounds, row.worst_mistakes or 0):
        return True
    return row.exact and measure == division.traits.ranked_by


def is_lower_bound(division: Division, row: LearnerRow, measure: Measure) -> bool:
    """Whether a table must say "at least" before this figure."""
    return measure in (division.ranked_by, "regret") and not is_proved(division, row, measure)


def lesson(results: Results) -> list[str]:
    """A sentence for each division, for a paragraph in which nothing else names them."""
    several = len(results.divisions) > 1
    morals = (moral(one, f"In “{one.name}”, " if several else "") for one in results.divisions)
    return [sentence for sentence in morals if sentence]


def moral(division: Division, opening: str = "") -> str | None:
    """What a division shows. `opening` starts the sentence if its rules suggest no better start."""
    rows = [row for row in division.learners if row.worst_adversary]
    if not rows:
        return None
    best, worst = rows[0], rows[-1]
    rounds = counted(division.rounds, "round")
    setting = _setting(division) or opening

    alone = best is worst and division.traits.counts_mistakes
    if (division.ranked_by == "mistakes" or alone) and (foe := _always_beaten_by(division, best)):
        everyone = f"{'all' if setting else 'All'} {len(rows)} learners"
        who = f"{everyone} err" if len(rows) > 1 else f"{best.name} errs"
        played = counted(foe.rounds, "round")  # a person may have stopped early
        sentence = f"{setting}{who} in every one of {played} against {foe.adversary}"
        # With one learner, the sentence is about one match, whose regret may not be the worst.
        found = [foe.regret] if best is worst else [row.worst_regret for row in rows]
        if regrets := [regret for regret in found if regret is not None]:
            sentence += f", for a regret of {figure(min(regrets))} or more"
        return sentence + "."

    sure = [row for row in rows if (row.bound_on, row.verdict) == ("mistakes", "held")]
    if division.realizable and (sure := [row for row in sure if not row.vacuous]):
        best = min(sure, key=lambda row: (row.bound or 0, row.name in division.folded))
        worst = sure[-1]
        sentence = f"{setting}{best.name} errs at most {_times(best.bound)} in {rounds}"
        if worst.rank == best.rank:
            return sentence + "."
        return f"{sentence}, while {worst.name} can be made to err {_times(worst.worst_mistakes)}."

    named = [best] if worst.rank in (best.rank, rows[:2][-1].rank) else rows[:2]
    sentence = f"{_leaders(division, named, setting)} in {rounds}"
    if worst.rank == best.rank:
        return sentence + ("." if best is worst else "; no learner stands apart.")
    last = [row for row in rows if row.rank == worst.rank]
    who = f"{len(last)} learners are" if len(last) > 1 else f"{worst.name} is"
    more = "" if _score(division, last[0]) == _score(division, worst) else " or more"
    return f"{sentence}, while {who} driven to {_score(division, last[0])}{more}."


def _leaders(division: Division, rows: list[LearnerRow], setting: str) -> str:
    """Only a proof lets us say that a learner keeps to a figure; a search finds a lower bound."""
    word, (first, *others) = division.traits.word(division.ranked_by), rows
    if is_proved(division, first):
        proved = [row for row in others if is_proved(division, row)]
        tail = "".join(f" and {row.name} to {_score(division, row)}" for row in proved)
        return f"{setting}{first.name} keeps its {word} to {_score(division, first)}{tail}"
    tail = "".join(f" and {_score(division, row)} for {row.name}" for row in others)
    start = f"{setting}the" if setting else "The"
    return f"{start} most {word} found is {_score(division, first)} for {first.name}{tail}"


def _setting(division: Division) -> str:
    if division.realizable:
        return "When the labels must tell the truth, "
    if not division.traits.randomized or division.name not in (division.game, *SEES):
        return ""
    return {
        "draw": "When the adversary sees the draw, ",
        "odds": "When the coin is hidden, ",
        "nothing": "When the adversary sees nothing, ",
    }[division.sees]


def _always_beaten_by(division: Division, row: LearnerRow) -> MatchRecord | None:
    own = [match for match in counted_matches(division.matches) if match.learner == row.name]
    worst = worst_match(own, "mistakes")
    return None if exceeds(worst.rounds, worst.mistakes) else worst


def _score(division: Division, row: LearnerRow) -> str:
    return figure(getattr(row, f"worst_{division.ranked_by}"))


def _times(mistakes: float | None) -> str:
    return counted(mistakes or 0, "time")
