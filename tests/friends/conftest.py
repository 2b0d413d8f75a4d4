import pytest


@pytest.fixture
def ann(new_player):
    return new_player("ann")


@pytest.fixture
def bob(new_player):
    return new_player("bob")


@pytest.fixture
def cy(new_player):
    return new_player("cy")
