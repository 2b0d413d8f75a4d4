import pytest

from config.stack.folders import claim
from config.stack.home import Home


@pytest.fixture
def home(tmp_path):
    folder = Home(tmp_path / "a home")
    with claim(folder):
        yield folder
