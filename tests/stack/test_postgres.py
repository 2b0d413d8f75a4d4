import os
import signal

import pytest

from config.stack import StackError, conda, programs
from config.stack.postgres import running_postgres
from tests.e2e.harness import connect, eventually, family_leader


def fake_programs(folder, version, names=("postgres", "initdb")):
    folder.mkdir()
    for name in names:
        (folder / name).write_text(f"#!/bin/sh\necho '{name} (PostgreSQL) {version}'\n")
        (folder / name).chmod(0o755)
    return folder


@pytest.fixture
def downloads(monkeypatch, tmp_path):
    """A machine with nothing but what a test puts in `bin`. Lists what would have been downloaded."""
    specs = []

    def install(spec):
        specs.append(spec)
        return fake_programs(tmp_path / "conda", spec.partition("=")[2])

    monkeypatch.setattr(conda, "install", install)
    monkeypatch.setattr(programs, "_POSTGRES_FOLDERS", ())
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("SOLITAIRE_SERVERS", "auto")
    return specs


@pytest.mark.parametrize(
    ("on_machine", "of_data", "expected"),
    [
        ("15.4", None, []),
        ("15.4", 15, []),
        ("13.9", None, ["postgresql=17"]),
        ("18.1", 16, ["postgresql=16"]),
    ],
)
def test_the_machines_postgres_is_used_if_its_version_suits(downloads, tmp_path, on_machine, of_data, expected):
    fake_programs(tmp_path / "bin", on_machine)
    folder = programs.postgres_folder(["postgres", "initdb"], of_data)
    assert (downloads, folder.name) == (expected, "conda" if expected else "bin")


def test_half_an_installation_is_passed_over(downloads, tmp_path):
    fake_programs(tmp_path / "bin", "15.4", ["postgres"])
    assert programs.postgres_folder(["postgres", "initdb"], None).name == "conda"


def test_data_of_a_version_that_cannot_be_had_is_left_as_it_is(home, monkeypatch):
    monkeypatch.setenv("SOLITAIRE_CACHE", "/dev/null/cache")
    version = home.data / "postgres/PG_VERSION"
    version.parent.mkdir()
    version.write_text("99\n")
    with pytest.raises(StackError, match=r"needs PostgreSQL 99\. Could not install"), running_postgres(home):
        pass
    assert list(version.parent.iterdir()) == [version]


def test_a_folder_that_is_no_database_is_not_overwritten(home):
    (home.data / "postgres/base").mkdir(parents=True)
    with pytest.raises(StackError, match="no readable PG_VERSION"), running_postgres(home):
        pass


def test_postgres_from_conda_forge_keeps_a_commit_through_a_crash(home, monkeypatch):
    monkeypatch.setenv("SOLITAIRE_SERVERS", "conda")
    with running_postgres(home):
        with connect(home) as connection:
            assert connection.info.server_version // 10_000 == programs.INSTALLED_POSTGRES
            connection.execute("CREATE TABLE kept AS SELECT 7")
        # Not reaped, so its id still looks alive to the next server.
        os.kill(family_leader(home, "postgres"), signal.SIGKILL)
        eventually(lambda: family_leader(home, "postgres") is None)
        with running_postgres(home), connect(home) as connection:
            assert connection.execute("TABLE kept").fetchall() == [(7,)]
