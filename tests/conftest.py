import pytest
from hypothesis import HealthCheck, settings

from tests.rigs.pi import MockPi

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test may touch the data folder of whoever runs it."""
    monkeypatch.setenv("TRACETABLE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def pi():
    with MockPi() as pi:
        yield pi
