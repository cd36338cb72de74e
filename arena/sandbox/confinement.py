"""Takes a child's rights away on Linux before it sees a plugin, and tests that they are gone.

Landlock decides which files may be opened, and seccomp which system calls may be made.
"""

import ctypes
import errno
import fcntl
import mmap
import os
import pwd
import resource
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import landlockpy
from landlockpy import AccessFS, Ruleset, Scope

from arena.sandbox.libraries import Packages

HARMLESS_CALLS = """
    read readv pread64 write writev lseek _llseek close dup dup2 dup3 getdents getdents64 getcwd
    stat lstat fstat newfstatat statx stat64 lstat64 fstat64 fstatat64 readlink readlinkat
    access faccessat faccessat2 brk mmap mmap2 munmap mremap mprotect madvise mbind
    futex futex_time64 set_robust_list set_tid_address rseq membarrier sched_yield
    sched_getaffinity getcpu rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack
    restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep poll ppoll select
    pselect6 clock_nanosleep_time64 clock_gettime clock_gettime64 clock_getres gettimeofday time
    times getrusage getrlimit getrandom uname sysinfo getpid getppid gettid getuid geteuid getgid
    getegid epoll_create1 exit exit_group
"""
OWN_SIGNALS = ("ABRT", "SEGV", "BUS", "FPE", "ILL", "USR1", "ALRM")
"""A child may raise only these, so it cannot pass its own crash off as a kill from outside."""
CLONE_THREAD = 0x10000
PR_SET_PDEATHSIG = 1
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

_libc = ctypes.CDLL(None)


def die_with(parent: int) -> None:
    """Have the kernel kill this process when its parent, of this pid, ends."""
    _libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)


def become(user: str) -> None:
    """Give up root for an ordinary user's rights."""
    account = pwd.getpwnam(user)
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)


class Confinement:
    """The restrictions that this kernel offers. The fork server prepares them once for all
    children.
    """

    def __init__(self) -> None:
        packages = Packages()
        sys.meta_path.append(packages)
        self.readable = {
            path: AccessFS.READ_FILE | (AccessFS.READ_DIR if path.is_dir() else AccessFS.NONE)
            for path in packages.readable()
        }
        self.steps: list[Callable[[], None]] = []
        landlock = self._adopt(self._restrict_files) and landlockpy.abi_version()
        with suppress(ImportError, RuntimeError, OSError):  # There is no libseccomp.
            import pyseccomp

            # Before version 3, Landlock lets a file be truncated.
            calls = _call_filter(pyseccomp, may_open_to_write=landlock >= 3)
            self._adopt(partial(_restrict_calls, pyseccomp, calls))

    def apply(self, megabytes: int) -> None:
        """Confine this process for good. It may take `megabytes` of memory beyond what it has."""
        held = int(Path("/proc/self/statm").read_bytes().split()[0]) * mmap.PAGESIZE
        # All of a user's threads count against one limit, so half is kept for the arena.
        tasks = resource.getrlimit(resource.RLIMIT_NPROC)[0]
        for kind, most in [
            (resource.RLIMIT_NPROC, tasks if tasks == resource.RLIM_INFINITY else tasks // 2),
            (resource.RLIMIT_AS, min(held + (megabytes << 20), sys.maxsize)),
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_NOFILE, 256),
        ]:
            with suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(kind, (most, most))
        for step in self.steps:
            step()

    def self_test(self) -> tuple[str, ...]:
        """Return the guards that hold, by having a confined child try each forbidden thing."""
        server = os.getpid()
        with tempfile.NamedTemporaryFile() as scratch:
            attempts: dict[str, Callable[[], object]] = {
                "memory": lambda: mmap.mmap(-1, 256 << 20),
                "reading": lambda: os.open(scratch.name, os.O_RDONLY),
                "writing": lambda: os.open(scratch.name, os.O_WRONLY),
                "network": lambda: socket.socket(type=socket.SOCK_DGRAM),
                "processes": lambda: os.fork() or os._exit(0),
                "signals": lambda: os.kill(server, 0),
            }

            def refusals() -> int:
                self.apply(64)
                return sum(_is_refused(a) << bit for bit, a in enumerate(attempts.values()))

            bits = _in_a_child(refusals)
        return tuple(guard for bit, guard in enumerate(attempts) if bits >> bit & 1)

    def _adopt(self, step: Callable[[], None]) -> bool:
        """Try a restriction in a throwaway process, and keep it if it works. Return
        whether it did.
        """

        def works() -> int:
            step()
            return 1

        if adopted := bool(_in_a_child(works)):
            self.steps.append(step)
        return adopted

    def _restrict_files(self) -> None:
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
            for path, access in self.readable.items():
                if os.access(path, os.R_OK):  # The child may be another user by now.
                    rules.allow_path(path, access)
            rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
            rules.restrict()


def _call_filter(seccomp: Any, may_open_to_write: bool) -> Any:
    """Build a seccomp filter under which any call not named here fails as "not permitted"."""
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def rule(name: str, *conditions: tuple[int, ...], action: int = seccomp.ALLOW) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            calls.add_rule(action, name, *(seccomp.Arg(*each) for each in conditions))

    for name in HARMLESS_CALLS.split():
        rule(name)
    for name, flags in [("open", 1), ("openat", 2)]:
        rule(name, *([] if may_open_to_write else [(flags, seccomp.MASKED_EQ, WRITING, 0)]))
    for command in ("GETFD", "SETFD", "GETFL", "DUPFD", "DUPFD_CLOEXEC"):
        for name in ("fcntl", "fcntl64"):
            rule(name, (1, seccomp.EQ, getattr(fcntl, f"F_{command}")))
    rule("prlimit64", (0, seccomp.EQ, 0), (2, seccomp.EQ, 0))  # A child may read its own limits.
    rule("clone", (0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    # These two errors make libc and Python fall back on calls that a filter can see into.
    rule("clone3", action=seccomp.ERRNO(errno.ENOSYS))
    rule("ioctl", action=seccomp.ERRNO(errno.ENOTTY))
    return calls


def _restrict_calls(seccomp: Any, calls: Any) -> None:
    itself = seccomp.Arg(0, seccomp.EQ, os.getpid())
    for name in OWN_SIGNALS:
        number = seccomp.Arg(2, seccomp.EQ, signal.Signals[f"SIG{name}"])
        calls.add_rule(seccomp.ALLOW, "tgkill", itself, number)
    calls.load()


def _is_refused(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return True
    return False


def _in_a_child(task: Callable[[], int]) -> int:
    """Run a task in a throwaway process, and return its result, or 0 if it fails."""
    if pid := os.fork():
        return max(0, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    try:
        os._exit(task())
    finally:
        os._exit(0)
