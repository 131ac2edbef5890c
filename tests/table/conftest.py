import pytest

from tests.tables import SYSTEM


@pytest.fixture
def small(written):
    return written(SYSTEM)
