from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which may not be redistributed with the project."""
    if not DATA.is_dir():
        pytest.skip("the real data sets are not here")
    return DATA
