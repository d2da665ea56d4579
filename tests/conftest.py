import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.club import open_club

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("seeded"), max_examples=5000, derandomize=False
)
settings.load_profile("seeded")

WIRE = Path(__file__).parent / "wire"
# The tests start dozens of processes, and each would compile the whole bot again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more worker than there are cores, since the wire tests mostly wait."""
    return (yield) + 1


def pytest_collection_modifyitems(items):
    """The wire tests go first, so that they wait while other workers have work."""
    items.sort(key=lambda item: not item.path.is_relative_to(WIRE))


def pytest_collection_finish():
    """The collector is set as `battlewheel run` sets it, or it would scan every test again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "club.sqlite3") as opened:
        yield opened
