import pytest
from driver import Driver

from arena.play import words
from arena.play.par import best_machine


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    """No test opens a real window, or touches the user's own saved games."""
    folder = tmp_path / "data"
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("arena.window.state.saving.data_folder", lambda: folder)
    yield folder
    words.speak("en")
    words.translate(None)


@pytest.fixture(autouse=True)
def no_par(monkeypatch):
    """The search for par would take most of these tests' time."""
    monkeypatch.setattr("arena.window.scenes.free_duel.best_machine", lambda pairing: None)


@pytest.fixture
def real_par(monkeypatch, no_par):
    monkeypatch.setattr("arena.window.scenes.free_duel.best_machine", best_machine)


@pytest.fixture
def window():
    """Opens a scene, and closes it after the test."""
    drivers = []

    def open_window(scene, size=(960, 600)):
        drivers.append(Driver(scene, size))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.app.close()
