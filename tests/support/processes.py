"""Start a process as a terminal would, and end it as a person would, on any system."""

import ctypes
import os
import signal
import subprocess
import sys
import time

import psutil

PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True) and kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def start_python(*words, **options):
    return start(sys.executable, *words, **options)


def start(*command, **options):
    """It gets a console, or a process group, of its own, so that its Ctrl-C reaches no other."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # Deafness would be inherited.
    else:
        signal.signal(signal.SIGINT, signal.default_int_handler)  # As above, for a background job.
    return psutil.Popen(
        [*map(str, command)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )


def press_ctrl_c(process):
    if sys.platform == "win32":
        # A venv's python.exe would start the real one, and give it a console.
        command = [sys._base_executable, "-c", PRESS_CTRL_C, str(process.pid)]
        subprocess.run(command, check=True, creationflags=subprocess.DETACHED_PROCESS)
    else:
        os.killpg(process.pid, signal.SIGINT)


def kill(process):
    process.kill()


def survivors(processes, seconds=30):
    """Those that are still alive after a wait. They are killed, so that a test leaves none."""
    deadline = time.monotonic() + seconds
    while (alive := list(filter(is_alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.02)
    for process in alive:
        process.kill()
    return alive


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
