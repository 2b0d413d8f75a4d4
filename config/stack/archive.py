"""Backups, in pg_dump's custom format, made and read by the tools of the server's own major version."""

import os
import subprocess
import tempfile
from pathlib import Path

from django.db import connection
from psycopg.conninfo import make_conninfo

from config.stack import StackError, programs


class _Tools:
    def __init__(self) -> None:
        connection.ensure_connection()
        server = connection.connection.info
        self._folder = programs.postgres_folder(["pg_dump", "pg_restore", "psql"], server.server_version // 10_000)
        # In the environment, since other users can read a command line.
        self._env = {**os.environ, "PGPASSWORD": server.password}
        # Only what the operator set: the tools may be older than our driver, and refuse its newer defaults.
        given = connection.get_connection_params()
        address = {name: value for name, value in server.get_parameters().items() if name in given}
        self.database = "--dbname=" + make_conninfo(**address | {"dbname": server.dbname, "port": str(server.port)})

    def run(self, program: str, *arguments: str) -> str:
        result = subprocess.run([self._folder / program, *arguments], env=self._env, capture_output=True, text=True)
        if result.returncode:
            raise StackError(result.stderr.strip() or f"{program} ended with status {result.returncode}.")
        return result.stdout


def write_backup(file: Path) -> None:
    if file.exists():
        raise StackError(f"{file} already exists. Choose another name.")
    if not connection.introspection.table_names():
        raise StackError("The database is empty. Check SOLITAIRE_HOME and DATABASE_URL.")
    tools = _Tools()
    try:
        # Written aside and renamed, so that a file of this name is always a whole backup.
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as scratch:
            draft = Path(scratch, "draft")
            tools.run("pg_dump", tools.database, "--no-password", "--format=custom", f"--file={draft}")
            draft.chmod(0o600)
            draft.rename(file)
    except OSError as error:
        raise StackError(f"Cannot write {file}: {error.strerror}.") from error


def _refuse_other_clients() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        if clients := cursor.fetchone()[0]:
            raise StackError(f"The database has other connections ({clients}). Stop the web servers and workers first.")


def restore_backup(file: Path) -> None:
    """Replace everything in the database, in one transaction."""
    _refuse_other_clients()
    tools = _Tools()
    archive = str(file.absolute())
    if "TABLE DATA public games_deal " not in tools.run("pg_restore", "--list", archive):
        raise StackError(f"{file} is not a backup of this service.")
    with tempfile.TemporaryDirectory() as scratch:
        # Unpacked first: through a pipe, a damaged archive would end early and psql would commit the part it got.
        script = f"--file={scratch}/restore.sql"
        tools.run("pg_restore", "--no-owner", "--no-privileges", script, archive)
        # pg_restore's own --clean would leave the tables of migrations newer than the backup.
        clean = "--command=DROP SCHEMA public CASCADE; CREATE SCHEMA public"
        strict = ["--no-psqlrc", "--no-password", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        tools.run("psql", tools.database, *strict, clean, script)
