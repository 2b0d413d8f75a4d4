"""Installs the last commit outside the checkout, from a wheel and from a git URL, and runs the service from there.

The wheel is also run on the oldest libraries that it allows.
"""

import json
import sys

import pytest
import requests

from tests.e2e.game import Game
from tests.e2e.harness import Stack
from tests.packaging.building import UV, run

PACKAGES = ("accounts", "config", "games", "solver_worker")


@pytest.fixture(scope="module", params=["wheel", "git", "oldest"])
def venv(request, clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{clone.as_uri()}" if request.param == "git" else request.getfixturevalue("wheel")
    run(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    if request.param == "oldest":  # the lower bounds in pyproject.toml
        oldest = ["--resolution=lowest-direct", "--requirements", clone / "pyproject.toml"]
        run(UV, "pip", "install", "--python", "venv/bin/python", *oldest, cwd=folder)
    run(UV, "pip", "install", "--python", "venv/bin/python", source, cwd=folder)
    return folder / "venv"


@pytest.fixture(scope="module")
def installed(venv):
    with Stack(command=[venv / "bin/solitaire"], PYTHONPATH="") as stack:
        yield stack


def test_every_file_of_the_packages_is_installed(venv, clone):
    [site] = venv.glob("lib/*/site-packages")
    tracked = run("git", "ls-files", *PACKAGES, cwd=clone).splitlines()
    assert "config/settings.py" in tracked
    assert [name for name in tracked if not (site / name).exists()] == []
    assert not (site / "tests").exists()


@pytest.mark.parametrize("path", ["/readyz", "/api/docs", "/admin/login/", "/static/admin/css/base.css"])
def test_up_serves(installed, path):
    assert requests.get(installed.url + path, timeout=30).status_code == 200


def test_up_names_the_installed_command(installed, venv):
    assert f"{venv}/bin/solitaire createsuperuser" in installed.log()


@pytest.mark.parametrize("game", ["russian-point", "tripeaks"])
def test_the_solver_is_built(installed, game):
    lines = installed.manage("solve", game, "--deals", "1-20", "--json").stdout.splitlines()
    verdicts = [json.loads(line)["verdict"] for line in lines]
    assert len(verdicts) == 20
    assert "winnable" in verdicts


def test_a_game_is_won_with_no_error_in_the_log(installed):
    Game(installed).finish_and_assert_one_result()
    assert "Traceback" not in installed.log()
