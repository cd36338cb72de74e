"""Keep a plugin's own words from its author's feedback, if it wrote them under a secret seed.

A plugin could print or raise the very sequences that it was graded on. What a student reads
therefore comes from a practice game: the same terms, a public seed, and an opponent that is no
file of the instructor's.
"""

from dataclasses import replace

from msgspec import structs

from arena.classroom.grading.equality import DIFFERS
from arena.classroom.grading.marking import Mark, difference
from arena.classroom.grading.matches import Bout
from arena.classroom.grading.opponents import OTHER, STANDARD, Fixture
from arena.classroom.grading.plan import Exam, Side
from arena.classroom.submissions.originality import from_scratch
from arena.players.plugins import PluginEntrant
from arena.referee.match import Keep
from arena.results.records import Played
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


def disclosed(side: Side, exam: Exam) -> Side:
    """The side as its author may see it. Its points, figures and statuses stay the same."""
    if isinstance(side.entrant, PluginEntrant) and side.entrant.failure:
        return side  # It failed while it was loaded, before it met any seed.
    quoted = [mark.witness for mark in side.marks if mark.witness and _is_quoted(mark)]
    shown = side.failure or next((bout for bout in side.bouts if bout.output), None)
    safe = {
        bout: _replaced(bout, _practice(bout, side, exam), side)
        for bout in dict.fromkeys([shown, *quoted])
        if bout
    }

    def public(bout: Bout) -> Bout:
        if bout not in safe:
            safe[bout] = _replaced(bout, None, side)
        return safe[bout]

    def marked(mark: Mark) -> Mark:
        if mark.witness is None:
            return mark
        witness, reason = public(mark.witness), mark.reason
        if _is_quoted(mark):
            reason = reason.replace(str(mark.witness.record.error), str(witness.record.error))
        return replace(mark, witness=witness, reason=reason)

    return replace(side, bouts=[*map(public, side.bouts)], marks=[*map(marked, side.marks)])


def _is_quoted(mark: Mark) -> bool:
    """Whether the mark's reason holds the error of the match that cost the points."""
    bout = mark.witness
    return bool(bout and bout.forfeited and str(bout.record.error) in mark.reason)


def _practice(bout: Bout, side: Side, exam: Exam) -> Played | None:
    """Play the match again under the public seed, unless that could show nothing new."""
    is_slow = bout.forfeited and bout.record.status == "timeout"
    if is_slow and not bout.output:
        return None
    heat = next(heat for heat in exam.heats if bout.fixture in heat.fixtures.values())
    player = exam.admitted(side.entrant)
    player = heat.compared(from_scratch(player)) if heat.models else player
    repeat = bout.fixture.settings.repeat if bout.forfeited and not is_slow else 1
    settings = replace(bout.fixture.settings, seed=PUBLIC_SEED, repeat=repeat)
    opponents = [bout.fixture.opponent]
    if opponents[0].is_file:
        opponents = exam.cast.all([STANDARD], OTHER[exam.role])
        of_data = vars(settings.reading).keys() & option_names()
        settings = settings.changed(**dict.fromkeys(of_data))
    for opponent in opponents:
        if fixture := Fixture.against(opponent, opponent.entrant.name, settings):
            return play_pairing(fixture.filled(player, player.name), Keep())
    return None


def _replaced(bout: Bout, practice: Played | None, side: Side) -> Bout:
    """The match, with the practice game's output and failure in place of its own."""
    role, played = bout.fixture.role, bout.played
    output = {"learner_output": "", "adversary_output": ""}
    if practice:
        output[f"{role}_output"] = getattr(practice, f"{role}_output")
    played = structs.replace(played, **output)
    if not bout.forfeited:
        record = structs.replace(bout.record, void_because=None)
        return replace(bout, played=structs.replace(played, record=record))
    failure = practice.failure if practice and practice.record.at_fault == role else None
    if failure is None or (failure.method == DIFFERS) != bool(difference(bout)):
        failure = _unworded(bout, side, was_tried=practice is not None)
    elif str(failure) != bout.record.error:
        failure = replace(failure, cause=f"{failure.cause} (in a practice game)")
    record = structs.replace(bout.record, error=str(failure))
    played = structs.replace(played, record=record, failure=failure, trace=failure.trace)
    return replace(bout, played=played)


def _unworded(bout: Bout, side: Side, was_tried: bool) -> Forfeit:
    """A forfeit that says only what happened and where, in the arena's own words."""
    real, status = bout.played.failure, bout.record.status
    differing = difference(bout)
    cause = "its move is not the algorithm's" if differing else CAUSES[status]
    if status == "timeout":
        cause += f" ({bout.fixture.settings.time_limit:g} s)"
    elif was_tried:
        cause += "; a practice game did not show this, and the graded games stay secret"
    failure = Forfeit(status, cause, role=bout.fixture.role, method=DIFFERS if differing else None)
    if real:
        failure.round = real.round
        # A plugin can make up a file's name and a line's number, so only true ones are shown.
        files = side.entrant.code.files if isinstance(side.entrant, PluginEntrant) else {}
        if (source := files.get(real.file or "")) and (real.line or 0) <= source.count(b"\n") + 1:
            failure.file, failure.line = real.file, real.line
    return failure
