from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from config.stack.advice import exit_with_advice
from config.stack.archive import write_backup
from config.stack.database import database_running


class Command(BaseCommand):
    help = "Write the whole database to a new file. Play can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with exit_with_advice(), database_running(alongside_up=True):
            write_backup(file)
        self.stdout.write(f"Wrote {file} ({file.stat().st_size:,} bytes).")
