import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from system_tools import check_needs

from arena.tournament.settings import Settings

settings.register_profile(
    "arena",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("arena")

# SDL would turn a SIGTERM, such as the one from `timeout`, into a request to close the window. The
# test that had it open would then fail for want of a scene, and the run would carry on.
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"

DATA = Path(__file__).parents[2] / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption(
        "--require-tools", action="store_true", help="Fail a test whose system tool is missing."
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*tools): the test needs tools of system_tools.py")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    check_needs(item)


def has_landlock():
    if sys.platform != "linux":
        return False
    import landlockpy

    return landlockpy.supported()


@pytest.fixture(scope="module", autouse=True)
def trusted_classes():
    """Where native guards are missing, the tests trust the classes that they write themselves."""
    limits = Settings.limits.fget
    with pytest.MonkeyPatch.context() as patch:
        if not has_landlock():
            trusting = property(lambda self: replace(limits(self), trust_class=True))
            patch.setattr(Settings, "limits", trusting)
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which may not be redistributed with the project."""
    if not DATA.is_dir():
        pytest.skip("the real data sets are not here")
    return DATA
