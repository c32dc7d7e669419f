import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.rigs.pi import MockPi

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# Containers often set this, and then each of the hundreds of processes that the tests start
# would compile the whole product again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Nothing is announced or asked for on the network of whoever runs the tests. See `rigs/lan.py`.
os.environ["TRACETABLE_MDNS"] = "off"


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not go through it."""
    gc.freeze()
    gc.set_threshold(50_000)  # the sweeps make millions of small things, and next to no cycles


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test may touch the data folder of whoever runs it."""
    monkeypatch.setenv("TRACETABLE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def pi():
    with MockPi() as pi:
        yield pi
