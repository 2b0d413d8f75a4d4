"""Installs the locked version of uv into a folder, using only the standard library. `make` runs this file."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from pathlib import Path
from typing import Any


def _locked(name: str) -> dict[str, Any]:
    packages = tomllib.loads(Path("uv.lock").read_text(encoding="utf-8"))["package"]
    return next(package for package in packages if package["name"] == name)


def _pip(scratch: Path) -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # Debian's Python comes with neither pip nor ensurepip, but pip runs straight from its wheel.
    wheel = _locked("pip")["wheels"][0]
    with urllib.request.urlopen(wheel["url"], timeout=60) as reply:
        content = reply.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit(f"{wheel['url']} does not have the hash in uv.lock.")
    (scratch / "pip.whl").write_bytes(content)
    return [sys.executable, str(scratch / "pip.whl" / "pip")]


def install_uv(folder: Path) -> None:
    uv = _locked("uv")
    print(f"Installing uv {uv['version']} into {folder}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        hashes = " ".join(f"--hash={wheel['hash']}" for wheel in uv["wheels"])
        (scratch / "uv.txt").write_text(f"uv=={uv['version']} {hashes}\n")
        subprocess.run(
            [*_pip(scratch), "install", "--quiet", "--only-binary=uv", f"--target={name}/uv", "-r", f"{name}/uv.txt"],
            env={
                **os.environ,
                "PIP_DISABLE_PIP_VERSION_CHECK": "1",
                "PIP_REQUIRE_VIRTUALENV": "0",
                "PIP_ROOT_USER_ACTION": "ignore",
                "PIP_USER": "0",
            },
            check=True,
        )
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        # Renamed last, so that `make` never takes half a file for uv.
        Path(shutil.copy(scratch / "uv/bin/uv", folder / "uv.new")).rename(folder / "uv")


if __name__ == "__main__":
    try:
        install_uv(Path(sys.argv[1]))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install uv: {error}\nCheck the network, or install uv yourself and run `make UV=uv`.")
