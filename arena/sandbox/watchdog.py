"""macOS and Windows: a small process that kills the arena's children when the arena has gone.

It reads their pids and times of birth from its standard input, which closes however the arena ends.
A thread in each child would not do, since a plugin stuck in one long C call lets no other run.
"""

import sys
from contextlib import suppress

import psutil


def family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return [process]


def kill_family(process: psutil.Process) -> None:
    for member in family(process):
        with suppress(psutil.Error):
            member.kill()  # psutil refuses if the pid has passed to another process.


def main() -> None:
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
