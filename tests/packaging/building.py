import os
import shutil
import subprocess
from pathlib import Path

UV = Path(shutil.which(os.environ.get("UV", "uv")) or "uv").absolute()


def run(*command, cwd, env=None):
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
