"""The last release serves from a database that this code has migrated and written to, as in a rolling upgrade."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from config.stack.home import DATABASE_USER
from config.stack.process import IMPORT_ROOT
from tests import release

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def folder():
    return HERE / "format-2"


def test_the_last_release_plays_reads_merges_and_deletes(migrated, folder, services, redis_client):
    def visit(code, *arguments):
        environment = {
            "PYTHONPATH": str(code),
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": f"postgres://{DATABASE_USER}@/{services.postgres_sockets}/released",
            "ALLOWED_HOSTS": "testserver",
            "SOLITAIRE_THROTTLING": "off",
            "LOG_LEVEL": "WARNING",
        }
        command = [sys.executable, "-P", HERE / "visit.py", folder / "facts.json", *arguments]
        seen = json.loads(
            subprocess.run(command, env=os.environ | environment, stdout=subprocess.PIPE, check=True).stdout
        )
        assert Path(seen["code"]) == code
        return seen

    ours = visit(IMPORT_ROOT, "1")
    theirs = visit(release.folder(release.SECOND), "30", "delete")
    assert [theirs[count] - ours[count] for count in ("wins", "ranked_wins", "contests")] == [2, 2, 1]
    assert theirs["events"] == [*ours["events"], "game_finished", "game_finished", "guest_merged", "account_deleted"]
    assert ours["events"][-4:] == ["renamed", "banned", "result_voided", "result_restored"]
    assert theirs["erased"]
