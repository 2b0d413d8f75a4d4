from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.stack.advice import exit_with_advice
from config.stack.archive import restore_backup
from config.stack.database import database_running


class Command(BaseCommand):
    help = "Replace the whole database with a backup. Stop the service first. A failed restore changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="go ahead even if the database holds data")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        with exit_with_advice(), database_running(alongside_up=False):
            if not replace and connection.introspection.table_names():
                raise CommandError("The database holds data, which would be lost. Add --replace to go ahead.")
            restore_backup(file)
        self.stdout.write(f"Restored {file}.")
