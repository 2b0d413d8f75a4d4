"""`solitaire conformance` as a studio runs it: from a folder of its own, on the games of a package."""

import os
import re
import subprocess
import sys

import pytest

from config.management.commands import conformance
from config.stack.process import IMPORT_ROOT

COMMAND = [sys.executable, IMPORT_ROOT / "manage.py", "conformance"]
FAULTS = {
    "leaks": "test_nothing_that_a_player_is_told_depends_on_an_unseen_card",
    "peeks": "test_nothing_that_a_player_is_told_depends_on_an_unseen_card",
    "lenient": "test_exactly_the_listed_moves_are_accepted",
    "silent": "test_it_says_which_cards_the_player_has_seen",
    "gives-up": "test_a_position_on_the_way_to_a_win_is_never_stuck",
    "never-won": "test_a_position_on_the_way_to_a_win_is_never_stuck",
}


@pytest.fixture
def studio(tmp_path):
    """Runs a command in a folder whose every setting would break the suite, if it were used."""
    info = tmp_path / "site/toys-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: toys\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[solitaire_server.games]\ntoys = tests.conformance.toys:TOYS\n")
    work = tmp_path / "work"
    work.mkdir()
    (work / "pytest.ini").write_text("[pytest]\nDJANGO_SETTINGS_MODULE = theirs\n")
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, (info.parent, IMPORT_ROOT))),
        "SOLITAIRE_HOME": str(work / "home"),
        "SOLITAIRE_GAMES": "tripeaks",
        "SOLITAIRE_POOL_SIZE": "lots",
        "DATABASE_URL": f"postgres://nobody@:5432/{work}/none",
        "DJANGO_SETTINGS_MODULE": "theirs",
    }

    def run(*command, files, **variables):
        for name, text in files.items():
            (work / name).write_text(text)
        done = subprocess.run(command, cwd=work, env=environment | variables, capture_output=True, text=True)
        assert not (work / "home").exists()
        return done.returncode, done.stdout + done.stderr

    return run


def test_a_sound_game_passes_whatever_the_folder_and_the_environment_hold(studio):
    traps = {"pytest.ini": "[pytest]\naddopts = --no-such-option\n", "conftest.py": "1 / 0", "config.py": "1 / 0"}
    status, output = studio(*COMMAND, " Sound", "-v", files=traps, PYTEST_ADDOPTS="--nor-this")
    assert status == 0, output
    assert set(re.findall(r"test_(\w+)\.py::\S+ PASSED", output)) == {"rules", "secrecy", "service"}


def test_each_fault_is_caught_with_no_database(studio):
    status, output = studio(*COMMAND, *FAULTS, "--no-database", "-v", files={}, COLUMNS="300")
    assert status == 1
    assert set(re.findall(r"::(\w+)\[([\w-]+)\] FAILED", output)) >= {(test, slug) for slug, test in FAULTS.items()}
    assert "The solver of never-won won none of deals 1 to 200" in output
    assert "test_service" not in output


def test_an_unknown_slug_is_named_beside_the_installed_ones(studio):
    status, output = studio(*COMMAND, "sound", "gulf", files={})
    assert status == 1
    assert re.match("No installed game has the slug 'gulf'. There are: russian-point, .*, sound, ", output)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "time_machine", None)
    with pytest.raises(SystemExit, match=r'needs time_machine. Run: pip install "solitaire-server\[conformance\]"'):
        conformance.Command().run_from_argv(["solitaire", "conformance", "tripeaks"])


def test_the_plugin_gives_a_studios_own_tests_a_database_and_players(studio):
    own = {"test_own.py": "def test_it(player):\n    assert player.win(player.start('sound', deal='winnable'))\n"}
    status, output = studio(sys.executable, "-m", "pytest", "-p", "config.conformance.plugin", files=own)
    assert status == 0, output
