"""Brings a contest that an earlier release began under today's rule for handouts."""

from contextlib import suppress

from arena.classroom.submissions.handouts import may_be_unchanged
from arena.rules.errors import UsageError
from arena.web.contest.contest import Contest
from arena.web.contest.records import Upload
from arena.web.contest.uploads import submission_of


def requeue_handouts(contest: Contest) -> list[Upload]:
    """Queue each starter or copy that an earlier release gave points for, and return them.

    Such an upload would otherwise show its points until the deadline, displace the student's own
    work, and then earn nothing in the final run. A contest that is over keeps its grades.
    """
    if contest.facts.handouts_checked or contest.final:
        return []
    found = []
    for upload in contest.uploads.values():
        if upload.verdict and upload.verdict.sides:
            with suppress(UsageError):  # An earlier release may have taken a file that is too long.
                work = submission_of("", upload.filename, contest.folder.content(upload))
                found += [upload] if may_be_unchanged(work.sources.values()) else []
    contest.requeue(found)
    contest.amend(handouts_checked=True)
    return found
