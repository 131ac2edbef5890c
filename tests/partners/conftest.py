import pytest

from tests.partners.homes import Home


@pytest.fixture
def pair(tmp_path):
    """Ann has started a match of one board, and Bob has sat down. He is the dealer."""
    ann, bob = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    ann.start()
    ann.deliver(bob)
    bob.deliver(ann)
    return ann, bob
