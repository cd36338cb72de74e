"""What a tournament shows, in sentences computed from its results."""

from arena.report.text import counted, figure
from arena.results.leaderboard import worst_match
from arena.results.records import Division, Heading, LearnerRow, Results
from arena.rules.arrays import exceeds
from arena.rules.games import GAMES

SEES = {"draw": "sees the draw", "odds": "sees the odds", "nothing": "sees nothing"}


def terms(division: Heading) -> str:
    """A division's rules in a line, but for what its name already says."""
    game = GAMES[division.game]
    among = f"N = {division.size:,} " + (
        f"({division.hypotheses})" if division.hypotheses else game.unit
    )
    sees = SEES[division.sees] if game.randomized or division.sees == "nothing" else "sees the move"
    parts = [division.game, f"T = {figure(division.rounds)}", among, f"the adversary {sees}"]
    parts += ["realizable"] * division.realizable
    return ", ".join(part for part in parts if part != division.name)


def lesson(results: Results) -> list[str]:
    """A sentence for each division, for a paragraph in which nothing else names them."""
    sentences = []
    for division in results.divisions:
        if sentence := moral(division):
            unplaced = len(results.divisions) > 1 and not _setting(division)
            sentences.append(f"In “{division.name}”, " * unplaced + sentence)
    return sentences


def moral(division: Division) -> str | None:
    rows = [row for row in division.learners if row.worst_adversary]
    if not rows:
        return None
    best, worst = rows[0], rows[-1]
    rounds = counted(division.rounds, "round")
    setting = _setting(division)

    alone = best is worst and GAMES[division.game].counts_mistakes
    if (division.ranked_by == "mistakes" or alone) and (foe := _always_beaten_by(division, best)):
        who = f"all {len(rows)} learners err" if len(rows) > 1 else f"{best.name} errs"
        sentence = f"{setting}{who} in every one of {rounds} against {foe}"
        if regrets := [row.worst_regret for row in rows if row.worst_regret is not None]:
            sentence += f", for a regret of {figure(min(regrets))} or more"
        return sentence + "."

    sure = [row for row in rows if (row.bound_on, row.verdict) == ("mistakes", "held")]
    if division.realizable and sure:
        best, worst = min(sure, key=lambda row: row.bound or 0), sure[-1]
        sentence = f"{setting}{best.name} errs at most {_times(best)} in {rounds}"
        if worst.rank == best.rank:
            return sentence + "."
        return f"{sentence}, while {worst.name} can be made to err {_times(worst)}."

    sentence = f"{setting}{best.name} keeps its {division.ranked_by} to {_score(division, best)}"
    if worst.rank == best.rank:
        return f"{sentence} in {rounds}" + ("." if best is worst else "; no learner stands apart.")
    if rows[1].rank != worst.rank:
        sentence += f" and {rows[1].name} to {_score(division, rows[1])}"
    last = [row for row in rows if row.rank == worst.rank]
    who = f"{len(last)} learners are" if len(last) > 1 else f"{worst.name} is"
    more = "" if _score(division, last[0]) == _score(division, worst) else " or more"
    return f"{sentence} in {rounds}, while {who} driven to {_score(division, last[0])}{more}."


def _setting(division: Division) -> str:
    if division.realizable:
        return "When the labels must tell the truth, "
    if not GAMES[division.game].randomized or division.name not in (division.game, *SEES):
        return ""
    return {
        "draw": "When the adversary sees the draw, ",
        "odds": "When the coin is hidden, ",
        "nothing": "When the adversary sees nothing, ",
    }[division.sees]


def _always_beaten_by(division: Division, row: LearnerRow) -> str | None:
    worst = worst_match(
        [m for m in division.matches if m.learner == row.name and m.status == "ok"], "mistakes"
    )
    return None if exceeds(worst.rounds, worst.mistakes) else worst.adversary


def _score(division: Division, row: LearnerRow) -> str:
    return figure(row.worst_mistakes if division.ranked_by == "mistakes" else row.worst_regret)


def _times(row: LearnerRow) -> str:
    return counted(row.worst_mistakes or 0, "time")
