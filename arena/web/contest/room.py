"""Limits the disk space that uploads may fill. An accepted upload is never deleted."""

import shutil
from pathlib import Path

from arena.plugins.archives import MB
from arena.web.contest.records import Contestant
from arena.web.server.messages import Refusal

SHARE = 20 * MB
"""Once a student's uploads fill this many bytes, only small ones are taken."""
SMALL = 100 * 1024
"""Code alone fits in this many bytes, so a student who has used the share can still hand in."""
FREE_FOR_LARGE, FREE_FOR_SMALL = 500 * MB, 100 * MB
"""The bytes that must stay free on the disk. The reports and the final run need the last ones."""
SEND_LESS = (
    f"an upload may now have {SMALL // 1024} KB at most. "
    "Send only the code: leave data out, and clear a notebook's outputs."
)


def check_room(folder: Path, student: Contestant, size: int) -> None:
    """Refuse an upload of `size` bytes for which the student or the disk has no room."""
    free = shutil.disk_usage(folder).free - size
    if free < FREE_FOR_SMALL:
        raise Refusal(507, "The server's disk is full, so nothing was saved. Tell your instructor.")
    if size > SMALL and sum(upload.size for upload in student.uploads) + size > SHARE:
        raise Refusal(413, f"Your uploads have used their {SHARE // MB} MB, so {SEND_LESS}")
    if size > SMALL and free < FREE_FOR_LARGE:
        raise Refusal(413, f"The server's disk is nearly full, so {SEND_LESS}")


def shortage(folder: Path) -> str | None:
    """Return a warning for the instructor if the disk is too full for some uploads, else None."""
    free = shutil.disk_usage(folder).free
    if free >= FREE_FOR_LARGE:
        return None
    refused = "all uploads" if free < FREE_FOR_SMALL else f"uploads over {SMALL // 1024} KB"
    return f"The contest's disk has only {free // MB} MB free, so {refused} are refused. Make room."
