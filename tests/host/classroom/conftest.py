import pytest

from tests.rigs.classroom import Classroom
from tests.rigs.progress import school  # noqa: F401


@pytest.fixture
def computer(tmp_path):
    """Makes classrooms. Those whose names are alike up to a hyphen have one serial number."""
    made = []

    def computer(name, tables="1", clone_of=None):
        if clone_of:
            clone_of.copy_to(tmp_path / name)
        made.append(Classroom(tmp_path / name, tables, machine=name.partition("-")[0]))
        return made[-1]

    yield computer
    for classroom in made:
        classroom.stop()
