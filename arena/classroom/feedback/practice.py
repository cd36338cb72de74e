"""Keep a plugin's own words from its author's feedback, if it wrote them under a secret seed.

A plugin could print or raise the very sequences that it was graded on. What a student reads
therefore comes from a practice game: the same terms, a public seed, and an opponent that is no
file of the instructor's.
"""

from dataclasses import replace

from msgspec import structs

from arena.classroom.grading.equality import DIFFERS
from arena.classroom.grading.marking import Mark, difference
from arena.classroom.grading.matches import GradedMatch
from arena.classroom.grading.opponents import OTHER, STANDARD, MatchTemplate
from arena.classroom.grading.plan import GradingPlan, PlayerResult
from arena.classroom.submissions.originality import from_scratch
from arena.players.plugins import PluginSpec
from arena.referee.match import KeepOptions
from arena.results.records import PlayedMatch
from arena.rules.errors import Forfeit
from arena.tournament.play import play_pairing
from arena.tournament.settings import option_names

PUBLIC_SEED = 0
"""The default seed, which the command in a student's feedback also plays."""
CAUSES = {
    "load-error": "it could not be loaded for this game",
    "crashed": "it crashed",
    "illegal-move": "it made an illegal move",
    "timeout": "it ran out of time",
    "memory": "it ran out of memory",
}
"""All that may be said of a forfeit without quoting the plugin."""


def disclosed(side: PlayerResult, grading_plan: GradingPlan) -> PlayerResult:
    """The side as its author may see it. Its points, figures and statuses stay the same."""
    if isinstance(side.player_spec, PluginSpec) and side.player_spec.failure:
        return side  # It failed while it was loaded, before it met any seed.
    quoted = [mark.witness for mark in side.marks if mark.witness and _is_quoted(mark)]
    shown = side.failure or next(
        (graded_match for graded_match in side.graded_matches if graded_match.output), None
    )
    safe = {
        graded_match: _replaced(graded_match, _practice(graded_match, side, grading_plan), side)
        for graded_match in dict.fromkeys([shown, *quoted])
        if graded_match
    }

    def public(graded_match: GradedMatch) -> GradedMatch:
        if graded_match not in safe:
            safe[graded_match] = _replaced(graded_match, None, side)
        return safe[graded_match]

    def marked(mark: Mark) -> Mark:
        if mark.witness is None:
            return mark
        witness, reason = public(mark.witness), mark.reason
        if _is_quoted(mark):
            reason = reason.replace(str(mark.witness.record.error), str(witness.record.error))
        return replace(mark, witness=witness, reason=reason)

    return replace(
        side, graded_matches=[*map(public, side.graded_matches)], marks=[*map(marked, side.marks)]
    )


def _is_quoted(mark: Mark) -> bool:
    """Whether the mark's reason holds the error of the match that cost the points."""
    graded_match = mark.witness
    return bool(
        graded_match and graded_match.forfeited and str(graded_match.record.error) in mark.reason
    )


def _practice(
    graded_match: GradedMatch, side: PlayerResult, grading_plan: GradingPlan
) -> PlayedMatch | None:
    """Play the match again under the public seed, unless that could show nothing new."""
    is_slow = graded_match.forfeited and graded_match.record.status == "timeout"
    if is_slow and not graded_match.output:
        return None
    match_group = next(
        match_group
        for match_group in grading_plan.match_groups
        if graded_match.template in match_group.templates.values()
    )
    player = grading_plan.admitted(side.player_spec)
    player = match_group.compared(from_scratch(player)) if match_group.models else player
    repeat = graded_match.template.settings.repeat if graded_match.forfeited and not is_slow else 1
    settings = replace(graded_match.template.settings, seed=PUBLIC_SEED, repeat=repeat)
    opponents = [graded_match.template.opponent]
    if opponents[0].is_file:
        opponents = grading_plan.cast.all([STANDARD], OTHER[grading_plan.role])
        of_data = vars(settings.reading).keys() & option_names()
        settings = settings.changed(**dict.fromkeys(of_data))
    for opponent in opponents:
        if template := MatchTemplate.against(opponent, opponent.player_spec.name, settings):
            return play_pairing(template.filled(player, player.name), KeepOptions())
    return None


def _replaced(
    graded_match: GradedMatch, practice: PlayedMatch | None, side: PlayerResult
) -> GradedMatch:
    """The match, with the practice game's output and failure in place of its own."""
    role, played = graded_match.template.role, graded_match.played
    output = {"learner_output": "", "adversary_output": ""}
    if practice:
        output[f"{role}_output"] = getattr(practice, f"{role}_output")
    played = structs.replace(played, **output)
    if not graded_match.forfeited:
        record = structs.replace(graded_match.record, void_because=None)
        return replace(graded_match, played=structs.replace(played, record=record))
    failure = practice.failure if practice and practice.record.at_fault == role else None
    if failure is None or (failure.method == DIFFERS) != bool(difference(graded_match)):
        failure = _unworded(graded_match, side, was_tried=practice is not None)
    elif str(failure) != graded_match.record.error:
        failure = replace(failure, cause=f"{failure.cause} (in a practice game)")
    record = structs.replace(graded_match.record, error=str(failure))
    played = structs.replace(played, record=record, failure=failure, trace=failure.trace)
    return replace(graded_match, played=played)


def _unworded(graded_match: GradedMatch, side: PlayerResult, was_tried: bool) -> Forfeit:
    """A forfeit that says only what happened and where, in the arena's own words."""
    real, status = graded_match.played.failure, graded_match.record.status
    differing = difference(graded_match)
    cause = "its move is not the algorithm's" if differing else CAUSES[status]
    if status == "timeout":
        cause += f" ({graded_match.template.settings.time_limit:g} s)"
    elif was_tried:
        cause += "; a practice game did not show this, and the graded games stay secret"
    failure = Forfeit(
        status, cause, role=graded_match.template.role, method=DIFFERS if differing else None
    )
    if real:
        failure.round = real.round
        # A plugin can make up a file's name and a line's number, so only true ones are shown.
        files = side.player_spec.code.files if isinstance(side.player_spec, PluginSpec) else {}
        if (source := files.get(real.file or "")) and (real.line or 0) <= source.count(b"\n") + 1:
            failure.file, failure.line = real.file, real.line
    return failure
