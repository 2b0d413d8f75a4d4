"""Lays packages out in a folder as pip would, for a process that has that folder on its path."""

import os
import subprocess
import sys
import textwrap

from config.stack.process import IMPORT_ROOT

EXAMPLE = IMPORT_ROOT / "docs/example"


def lay_out(folder, name, files, *, games=None, apps=None):
    """`files` maps paths to their text. `games` and `apps` are the values of the two entry points."""
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(textwrap.dedent(text))
    info = folder / f"{name.replace('-', '_')}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    groups = {"games": games, "apps": apps}
    points = (f"[solitaire_server.{group}]\nmain = {value}\n" for group, value in groups.items() if value)
    (info / "entry_points.txt").write_text("".join(points))


def python(folder, *arguments, **env):
    """With the folder's packages installed, and the example's modules at hand."""
    path = os.pathsep.join(map(str, (folder, IMPORT_ROOT, EXAMPLE)))
    env = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1"} | env
    return subprocess.run(
        [sys.executable, *arguments], env=env, cwd=folder, capture_output=True, text=True, timeout=120
    )


def last_words(result):
    assert result.returncode != 0, result.stdout
    return result.stderr.strip().splitlines()[-1]
