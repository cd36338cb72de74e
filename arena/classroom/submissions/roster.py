"""Load each student's plugins, and give every student a name that nobody else has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from arena.classroom.grading.opponents import OTHER
from arena.classroom.grading.rubric import Rubric
from arena.classroom.submissions.handouts import is_unchanged
from arena.classroom.submissions.lms import Submission
from arena.players.plugins import PluginSpec, plugin, probe_each
from arena.players.registry import installed
from arena.plugins.choosing import spare_notebooks
from arena.plugins.loading import PluginSource
from arena.rules.errors import Forfeit, Role, UsageError
from arena.rules.registry import GAMES
from arena.sandbox.errors import SandboxUnavailable
from arena.sandbox.limits import Limits
from arena.search.adversaries import searchers


@dataclass(frozen=True, eq=False)
class Student:
    """A submission whose plugins are loaded."""

    name: str
    """The name in the tables, which no classmate and no built-in has."""
    submission: Submission
    graded: tuple[PluginSpec, ...]
    """The plugins that earn points: a learner, an adversary, or both."""
    spare: tuple[PluginSpec, ...] = ()
    """A plugin for the other side, which earns no points but joins the round robin."""


def enrol(
    submissions: Sequence[Submission], rubric: Rubric, limits: Limits, round_robin: bool
) -> list[Student]:
    """Load the plugins that the rubric grades and, for a round robin, those of the
    other side too.
    """
    limits = replace(limits, from_class=True)
    sides: list[Role | None] = [*rubric.sides]
    if len(sides) == 2 and not rubric.both_sides:
        sides = [None]

    def student(name: str, submission: Submission) -> Student:
        graded = tuple(load(submission, role, limits) for role in sides)
        if sides == [None] and is_unchanged(graded[0]):  # The student's work may be the other side.
            other = load(submission, OTHER[graded[0].role], limits)
            graded = (other,) if other.profile and not is_unchanged(other) else graded
        if not round_robin or len(graded) == 2 or (graded[0].failure and not graded[0].unfit):
            return Student(name, submission, graded)
        return Student(name, submission, graded, (load(submission, OTHER[graded[0].role], limits),))

    named = zip(_names(submissions), submissions, strict=True)
    return probe_each(lambda pair: student(*pair), named, limits)


def load(submission: Submission, role: Role | None, limits: Limits) -> PluginSpec:
    """Load a submission's plugin for one side or, without a role, for whichever side it has.

    The plugin gets the name that `arena match FILE::Class` would give it, so that the seeds agree.
    A plugin that does not load is returned with its `failure`.
    """
    spare = spare_notebooks(submission.sources)
    sources = {path: source for path, source in submission.sources.items() if path not in spare}
    entry = next(iter(sources)) if len(sources) == 1 else None
    try:
        player = plugin(submission.student, sources, role, limits, entry)
    except SandboxUnavailable:
        raise
    except UsageError as error:  # A plugin can word its own failure as one.
        failure = Forfeit("load-error", str(error))
        return PluginSpec("", role or "learner", PluginSource("", {}), failure=failure)
    if player.profile:
        stem = PurePosixPath(player.profile.entry).stem
        return replace(player, name=f"{stem}::{player.profile.class_name}")
    if submission.unreadable and not sources:
        return replace(player, failure=Forfeit("load-error", submission.unreadable[0]))
    return player


def spec_of(player: PluginSpec) -> str | None:
    """Return the name of a plugin on a command line, in the folder of its file."""
    profile = player.profile
    return f"{PurePosixPath(profile.entry).name}::{profile.class_name}" if profile else None


def usual_game(students: Sequence[Student], options: Sequence[str]) -> str:
    """Return the game that most of the class wrote for, among those that take these options."""
    profiles = (player.profile for student in students for player in student.graded)
    votes = Counter(profile.game for profile in profiles if profile)
    return max(GAMES, key=lambda game: ({*options} <= {*GAMES[game].options}, votes[game]))


def _names(submissions: Sequence[Submission]) -> list[str]:
    taken = {entry.name for entry in installed()} | {each.name for each in searchers()}
    shared = Counter(submission.student for submission in submissions)
    names = []
    for submission in submissions:
        name = submission.student
        if shared[name] > 1 or name.partition(":")[0] in taken:
            name = f"{name} ({submission.id or 'student'})"
        while name in taken:
            name += "'"
        taken.add(name)
        names.append(name)
    return names
