from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from system_tools import check_needs

settings.register_profile(
    "arena",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("arena")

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


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which may not be redistributed with the project."""
    if not DATA.is_dir():
        pytest.skip("the real data sets are not here")
    return DATA
