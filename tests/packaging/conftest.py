import sys

import pytest

from config.stack.process import IMPORT_ROOT
from tests.packaging.building import UV, run


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", IMPORT_ROOT, ".", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    # With no flag, uv builds an sdist and then the wheel from that sdist.
    run(UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=clone)
    [built] = folder.glob("*.whl")
    return built
