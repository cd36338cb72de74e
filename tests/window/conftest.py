import pytest
from driver import Driver


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    """No test opens a real window, or touches the user's own saved games."""
    folder = tmp_path / "data"
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("arena.window.state.saving.data_folder", lambda: folder)
    return folder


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
