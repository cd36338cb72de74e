"""A small process on macOS and Windows that kills the arena's children when the arena has gone.

It reads each child's pid and starting time from its standard input, which closes however the arena
ends. A thread in each child would not do, since a plugin that is stuck in one long C call lets no
other thread run.
"""

import sys
from contextlib import suppress

import psutil


def family(process: psutil.Process) -> list[psutil.Process]:
    """Return a process and all its descendants."""
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return [process]


def kill_family(process: psutil.Process) -> None:
    """Kill a process and all its descendants."""
    for member in family(process):
        with suppress(psutil.Error):
            member.kill()  # psutil refuses if the pid has passed to another process.


def main() -> None:
    """Collect children from standard input until it closes, and then kill them."""
    children: list[psutil.Process] = []
    for line in sys.stdin:
        pid, born = line.split()
        with suppress(psutil.Error):
            # The child may have ended by now, and Windows soon gives its pid to another process.
            if abs((child := psutil.Process(int(pid))).create_time() - float(born)) < 0.01:
                children.append(child)
        children = [child for child in children if child.is_running()]
    for child in children:
        kill_family(child)


if __name__ == "__main__":
    main()
