"""The fork server on Linux: a clean process with NumPy loaded, which forks a child for each match.

The server knows no seed and no plugin, so a child inherits no secret. It ends when the arena's end
of its socket closes, which happens however the arena ends. The kernel then kills the children.
"""

import gc
import os
import signal
import socket
import traceback
import warnings
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from arena.rules.packing import pack, unpack
from arena.rules.registry import GAMES
from arena.sandbox import child
from arena.sandbox.confinement import Confinement, become, die_with
from arena.sandbox.launch import USER


def main() -> None:
    """Serve requests to fork, poll or collect a child, from the socket that is standard input."""
    control = socket.socket(fileno=0)
    for name in child.PRELOADED:
        import_module(name)
    with warnings.catch_warnings(action="ignore"):  # The arena has warned of a broken game.
        len(GAMES)  # This imports them, so that no child has to.
    confinement = Confinement()
    guards = confinement.self_test()
    gc.freeze()
    server = os.getpid()
    children: set[int] = set()
    with suppress(ConnectionError):
        control.send(pack(guards))
        while (request := socket.recv_fds(control, 64, 3))[0]:
            verb, number = unpack(request[0], tuple[str, int])
            pipes = request[1]
            if verb == "poll":
                control.send(pack(_exit_code(number) if number in children else None))
            elif verb == "collect":  # Until now, no other process could have the child's pid.
                children.remove(number)
                _end(number)
            elif pid := os.fork():
                children.add(pid)
                for pipe in pipes:
                    os.close(pipe)
                control.send(pack(pid))
            else:
                _become_child(server, pipes, confinement, megabytes=number)
    for pid in children:
        _end(pid)
    os._exit(0)


def _exit_code(pid: int) -> int | None:
    if not (ending := os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)):
        return None
    return ending.si_status if ending.si_code == os.CLD_EXITED else -ending.si_status


def _end(pid: int) -> None:
    os.kill(pid, signal.SIGKILL)
    with suppress(ProcessLookupError):  # Without seccomp, a child may have children of its own.
        os.killpg(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def _become_child(
    server: int, pipes: list[int], confinement: Confinement, megabytes: int
) -> NoReturn:
    """Turn a freshly forked process into a confined child, whose standard streams are `pipes`."""
    try:
        os.setsid()
        die_with(server)
        for standard, pipe in enumerate(pipes):
            os.dup2(pipe, standard)
            os.close(pipe)
        questions, answers = child.take_streams()
        if user := os.environ.get(USER):
            become(user)
            die_with(server)  # The kernel forgets this when the user changes.
        confinement.apply(megabytes + child.RESERVE_MEGABYTES)
        child.serve(questions, answers)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
