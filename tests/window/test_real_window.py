"""The installed command, on a real X server of the test's own."""

import os
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest
from command import arena

from arena import play_match
from arena.play.progress import Progress
from arena.results.store import read_played
from arena.rules.errors import UsageError

ARENA = [sys.executable, "-m", "arena"]
PATIENCE = 60
PASTE = """
import time, pygame
pygame.display.set_mode((1, 1), pygame.HIDDEN)
while not (text := pygame.scrap.get_text()):
    time.sleep(0.1)
print(ascii(text))
"""
"""Another program, which waits until the clipboard holds some text."""


def screenless():
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    return {name: value for name, value in os.environ.items() if name not in hidden}


@pytest.fixture
def display(tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = int(server.stdout.readline())
            yield screenless() | {"DISPLAY": f":{number}", "XDG_DATA_HOME": str(tmp_path)}
        finally:
            server.terminate()


def run_xdotool(display, *words, tries=1):
    done = subprocess.run(
        ["xdotool", *map(str, words)], env=display, capture_output=True, timeout=PATIENCE
    )
    if done.returncode and tries > 1:
        return run_xdotool(display, *words, tries=tries - 1)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().split()


def wait_for_rounds(file, rounds):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if read_played(file).record.rounds >= rounds:
                return
        except UsageError:
            pass
        time.sleep(0.05)
    pytest.fail(f"round {rounds} was never saved")


@pytest.mark.needs("xvfb")
def test_a_game_typed_into_a_real_window_scores_as_it_does_headless(display, tmp_path):
    xdotool = partial(run_xdotool, display)
    out, labels = tmp_path / "game.arena", "10110100011101011110"
    command = [*ARENA, "play", "hedge", "--rounds", "20", "--out", out]
    with subprocess.Popen(command, env=display, stdout=subprocess.PIPE) as game:
        try:
            # SDL makes and destroys windows as it starts, and a search that meets one fails.
            [window] = xdotool("search", "--sync", "--onlyvisible", "--pid", game.pid, tries=5)
            xdotool("windowfocus", "--sync", window)
            # Held for longer than the server waits before it starts to repeat a key.
            xdotool("keydown", labels[0], "sleep", 1, "keyup", labels[0])
            xdotool("key", "Left", "Right", *labels[3:])
            wait_for_rounds(out, 20)
            xdotool("key", "Escape", "q")
            assert game.communicate(timeout=PATIENCE) == (b"", None)
            assert game.returncode == 0
        finally:
            game.kill()

    assert "".join(map(str, read_played(out).replays[0].labels)) == labels
    [match] = arena("report --json", out).json["divisions"][0]["matches"]
    headless = play_match("hedge", np.array([*labels], dtype=int))
    assert match["regret"] == pytest.approx(headless.regret)


@pytest.mark.needs("xvfb")
def test_a_puzzle_typed_into_a_real_window_is_saved_and_can_be_pasted_elsewhere(display, tmp_path):
    xdotool = partial(run_xdotool, display)
    with subprocess.Popen([*ARENA, "puzzle", "slow-learner"], env=display) as game:
        try:
            [window] = xdotool("search", "--sync", "--onlyvisible", "--pid", game.pid, tries=5)
            xdotool("windowfocus", "--sync", window)
            xdotool("key", *"11111111", "Return")
            command = [sys.executable, "-c", PASTE]
            with subprocess.Popen(command, env=display, stdout=subprocess.PIPE, text=True) as other:
                deadline = time.monotonic() + PATIENCE
                while other.poll() is None and time.monotonic() < deadline:
                    xdotool("key", "c", "sleep", 0.3)  # The key works once the theorem is on show.
                other.kill()
                pasted = other.stdout.read()
        finally:
            game.kill()

    assert ascii("Slow learner ★★★\n" + "🟩" * 8).strip("'") in pasted
    saved = Progress.read((tmp_path / "regret-arena" / "progress.json").read_bytes())
    assert saved.puzzles["slow-learner"].stars == 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_sdls_silent_fallback_to_no_screen_is_detected():
    done = subprocess.run(
        [*ARENA, "play"], env=screenless(), capture_output=True, text=True, timeout=PATIENCE
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert "there is no display" in done.stderr
