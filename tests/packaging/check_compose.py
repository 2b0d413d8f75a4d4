"""Checks docker-compose.yml as Compose itself reads it. No engine is needed, and no container is run."""

import json
import os
import subprocess

import pytest

from config.stack import conda
from config.stack.process import IMPORT_ROOT


@pytest.fixture(scope="module")
def compose(tmp_path_factory):
    [program, *_] = sorted(conda.install("docker-compose=5").parent.rglob("docker-compose"))
    empty = tmp_path_factory.mktemp("compose")  # Away from the developer's own .env.
    result = subprocess.run(
        [program, "-f", IMPORT_ROOT / "docker-compose.yml", "--project-directory", empty, "config", "--format=json"],
        env={"PATH": os.defpath, "HOME": str(empty)},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]


def test_every_lasting_service_has_a_health_check(compose):
    assert {name for name in compose if "healthcheck" in compose[name]} == {
        "postgres",
        "redis",
        "web",
        "worker",
        "beat",
    }


def test_the_app_waits_for_migrations(compose):
    for name in ("web", "worker", "beat"):
        assert compose[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


def test_only_the_web_port_is_published_and_only_on_loopback(compose):
    ports = [(name, port["host_ip"], port["published"]) for name in compose for port in compose[name].get("ports", [])]
    assert ports == [("web", "127.0.0.1", "8000")]
    assert compose["postgres"]["network_mode"] == compose["redis"]["network_mode"] == "none"


def test_no_secret_is_shipped(compose):
    names = {name for service in compose.values() for name in service.get("environment", {})}
    assert not [name for name in names if "SECRET" in name or "PASSWORD" in name]
