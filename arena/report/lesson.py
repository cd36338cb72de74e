"""Decides which figures a leaderboard shows, and puts what they mean into sentences."""

from arena.results.leaderboard import counted_matches, worst_match
from arena.results.records import Division, Heading, LearnerRow, MatchRecord, Results
from arena.rules.arrays import exceeds
from arena.rules.text import counted, figure
from arena.rules.traits import Measure

SEES = {"draw": "sees the draw", "odds": "sees the odds", "nothing": "sees nothing"}
REGRET = "Regret is how much more a learner lost than the best fixed strategy, chosen in hindsight."


def terms(division: Heading) -> str:
    """Return a division's rules as one line, without those that its name already says."""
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
    """Return the figures whose worst a leaderboard shows, starting with the one that ranks.

    The only other is the figure that the search tries to push up. Nobody sought the worst of any
    third: the labels that force the most regret may cost half the mistakes that others would.
    """
    return list(dict.fromkeys([division.ranked_by, division.traits.ranked_by]))


def explains_regret(results: Results) -> bool:
    """Return whether any leaderboard shows regret, so that the report should say what it is."""
    return any("regret" in measures(division) for division in results.divisions)


def is_trial(division: Division) -> bool:
    """Return whether a division only tries one learner out, so that its one row says it all.

    It is a contest after all if it has several adversaries, and some are the user's own.
    """
    if len(division.learners) != 1:
        return False
    if len(division.adversaries) == 1:
        return True
    from arena.players.registry import installed
    from arena.search.adversaries import searchers

    built_in = {entry.name for entry in installed()} | {search.name for search in searchers()}
    return all(row.name.partition(":")[0] in built_in for row in division.adversaries)


def is_proved(division: Division, row: LearnerRow, measure: Measure | None = None) -> bool:
    """Return whether no adversary could push a figure higher, by default the one that ranks."""
    measure = measure or division.ranked_by
    if measure == "mistakes" and not exceeds(division.rounds, row.worst_mistakes or 0):
        return True
    return row.exact and measure == division.traits.ranked_by


def is_lower_bound(division: Division, row: LearnerRow, measure: Measure) -> bool:
    """Return whether a table must say "at least" before this figure."""
    return not is_proved(division, row, measure)


def lesson(results: Results) -> list[str]:
    """Return a sentence for each division, for a paragraph that has no headings to name them."""
    several = len(results.divisions) > 1
    morals = (moral(one, f"In “{one.name}”, " if several else "") for one in results.divisions)
    return [sentence for sentence in morals if sentence]


def moral(division: Division, opening: str = "") -> str | None:
    """Return a sentence on what a division shows, or None if it compares nobody.

    Args:
        division: The ranked division.
        opening: The words to start with, if the division's rules suggest no better start.
    """
    rows = [row for row in division.learners if row.worst_adversary]
    if not rows or is_trial(division):
        return None
    setting = _setting(division) or opening
    return (
        _always_erring(division, rows, setting)
        or _bounded_mistakes(division, rows, setting)
        or _first_and_last(division, rows, setting)
    )


def _always_erring(division: Division, rows: list[LearnerRow], setting: str) -> str | None:
    """Tell of an adversary who makes even the best learner err in every round, if there is one."""
    best, alone = rows[0], len(rows) == 1
    if division.ranked_by != "mistakes" and not (alone and division.traits.counts_mistakes):
        return None
    match = _always_beaten_by(division, best)
    if match is None:
        return None
    everyone = "all" if setting else "All"
    who = f"{best.name} errs" if alone else f"{everyone} {len(rows)} learners err"
    played = counted(match.rounds, "round")  # A person may have stopped early.
    sentence = f"{setting}{who} in every one of {played} against {match.adversary}"
    # With one learner, the sentence is about one match, whose regret may not be the worst.
    found = [match.regret] if alone else [row.worst_regret for row in rows]
    if regrets := [regret for regret in found if regret is not None]:
        sentence += f", for a regret of {figure(min(regrets))} or more"
    return sentence + "."


def _bounded_mistakes(division: Division, rows: list[LearnerRow], setting: str) -> str | None:
    """Compare the learners whose bounds on mistakes held, if the labels were realizable."""
    sure = [
        row
        for row in rows
        if (row.bound_on, row.verdict) == ("mistakes", "held") and not row.vacuous
    ]
    if not (division.realizable and sure):
        return None
    best = min(sure, key=lambda row: (row.bound or 0, row.name in division.folded))
    worst, rounds = sure[-1], counted(division.rounds, "round")
    sentence = f"{setting}{best.name} errs at most {_times(best.bound)} in {rounds}"
    if worst.rank == best.rank:
        return sentence + "."
    return f"{sentence}, while {worst.name} can be made to err {_times(worst.worst_mistakes)}."


def _first_and_last(division: Division, rows: list[LearnerRow], setting: str) -> str:
    """Compare the leader, and the second unless it is last too, with those who rank last."""
    best, worst = rows[0], rows[-1]
    leaders = [best, *(row for row in rows[1:2] if row.rank != worst.rank)]
    sentence = f"{_leaders(division, leaders, setting)} in {counted(division.rounds, 'round')}"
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
