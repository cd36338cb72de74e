import pytest

from arena.play import words


@pytest.fixture(autouse=True)
def english():
    yield
    words.translate(None)
    words.speak("en")
