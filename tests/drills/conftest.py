import pytest

from tests.drills.lessons import SYSTEM
from trainer.language import SILENT


@pytest.fixture
def system(written):
    return written(SYSTEM)


@pytest.fixture
def systems(system):
    return system, SILENT
