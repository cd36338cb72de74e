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
"""The words for each kind of forfeit, for use where the plugin itself may not be quoted."""


def without_secrets(side: PlayerResult, plan: GradingPlan) -> PlayerResult:
    """Return the result as its author may see it. Points, figures and statuses stay the same."""
    if isinstance(side.player_spec, PluginSpec) and side.player_spec.failure:
        return side  # The plugin failed while it was loaded, before it met any seed.
    quoted = [mark.deciding_match for mark in side.marks if _is_quoted(mark)]
    first_with_output = next((match for match in side.graded_matches if match.output), None)
    # Only the matches whose words the feedback shows are played again.
    safe = {
        match: _with_practice_words(match, _practice(match, side, plan), side)
        for match in dict.fromkeys([side.failure or first_with_output, *quoted])
        if match
    }

    def public_match(match: GradedMatch) -> GradedMatch:
        if match not in safe:
            safe[match] = _with_practice_words(match, None, side)
        return safe[match]

    def public_mark(mark: Mark) -> Mark:
        if (secret := mark.deciding_match) is None:
            return mark
        public, reason = public_match(secret), mark.reason
        if _is_quoted(mark):
            reason = reason.replace(str(secret.record.error), str(public.record.error))
        return replace(mark, deciding_match=public, reason=reason)

    matches = [public_match(match) for match in side.graded_matches]
    return replace(side, graded_matches=matches, marks=[public_mark(mark) for mark in side.marks])


def _is_quoted(mark: Mark) -> bool:
    """Return whether a mark's reason holds the error of the match that cost the points."""
    match = mark.deciding_match
    return bool(match and match.forfeited and str(match.record.error) in mark.reason)


def _practice(
    match: GradedMatch, side: PlayerResult, grading_plan: GradingPlan
) -> PlayedMatch | None:
    """Play the match again under the public seed, unless that could show nothing new."""
    is_slow = match.forfeited and match.record.status == "timeout"
    if is_slow and not match.output:
        return None
    group = next(
        group for group in grading_plan.match_groups if match.template in group.templates.values()
    )
    player = grading_plan.admitted(side.player_spec)
    player = group.compared(from_scratch(player)) if group.models else player
    repeat = match.template.settings.repeat if match.forfeited and not is_slow else 1
    settings = replace(match.template.settings, seed=PUBLIC_SEED, repeat=repeat)
    opponents = [match.template.opponent]
    if opponents[0].is_file:
        opponents = grading_plan.players.all([STANDARD], OTHER[grading_plan.role])
        of_data = vars(settings.reading).keys() & option_names()
        settings = settings.changed(**dict.fromkeys(of_data))
    for opponent in opponents:
        if template := MatchTemplate.against(opponent, opponent.player_spec.name, settings):
            return play_pairing(template.filled(player, player.name), KeepOptions())
    return None


def _with_practice_words(
    match: GradedMatch, practice: PlayedMatch | None, side: PlayerResult
) -> GradedMatch:
    """Return the match with the practice game's output and failure in place of its own."""
    role, played = match.template.role, match.played
    output = {"learner_output": "", "adversary_output": ""}
    if practice:
        output[f"{role}_output"] = getattr(practice, f"{role}_output")
    played = structs.replace(played, **output)
    if not match.forfeited:
        record = structs.replace(match.record, void_because=None)
        return replace(match, played=structs.replace(played, record=record))
    failure = practice.failure if practice and practice.record.at_fault == role else None
    if failure is None or (failure.method == DIFFERS) != bool(difference(match)):
        failure = _neutral_forfeit(match, side, was_tried=practice is not None)
    elif str(failure) != match.record.error:
        failure = replace(failure, cause=f"{failure.cause} (in a practice game)")
    record = structs.replace(match.record, error=str(failure))
    played = structs.replace(played, record=record, failure=failure, trace=failure.trace)
    return replace(match, played=played)


def _neutral_forfeit(match: GradedMatch, side: PlayerResult, was_tried: bool) -> Forfeit:
    """Return a forfeit that says only what happened and where, in the arena's own words."""
    real, status = match.played.failure, match.record.status
    differing = difference(match)
    cause = "its move is not the algorithm's" if differing else CAUSES[status]
    if status == "timeout":
        cause += f" ({match.template.settings.time_limit:g} s)"
    elif was_tried:
        cause += "; a practice game did not show this, and the graded games stay secret"
    failure = Forfeit(
        status, cause, role=match.template.role, method=DIFFERS if differing else None
    )
    if real:
        failure.round = real.round
        # A plugin can make up a file's name and a line's number, so only true ones are shown.
        files = side.player_spec.code.files if isinstance(side.player_spec, PluginSpec) else {}
        if (source := files.get(real.file or "")) and (real.line or 0) <= source.count(b"\n") + 1:
            failure.file, failure.line = real.file, real.line
    return failure
