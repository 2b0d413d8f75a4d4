"""Clients generated from /api/schema/generators, compiled untouched. Three of them play against a running service."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from config.stack import conda
from config.stack.process import IMPORT_ROOT
from tests.generated.conftest import CLIENT_DATA, DAILY_NUMBER, GENERATOR_JAR, JAVA, STORED, run
from tests.players import ok

PROGRAMS = Path(__file__).parent / "programs"
# Debian's libgeronimo-annotation-1.3-spec-java has @Generated. The generator's jar has Jackson and the rest.
JAVA_LIBRARIES = f"{GENERATOR_JAR}:/usr/share/java/geronimo-annotation-1.3-spec.jar"
# What each of the three players prints.
STORY = f"""\
daily {DAILY_NUMBER}, session {DAILY_NUMBER}
russian-point: refused as stale_version at version 0
russian-point: won, ranked, and replayed
tripeaks: refused as stale_version at version 0
tripeaks: won, ranked, and replayed
2 wins, 4 sessions exported, 2 games at home
autoplay off, winnable on
later: spider, spin
7 values copied; refused as stale_version at version 1
"""


def assert_only_autoplay_changed(player):
    settings = ok(player.get("/me/settings"))
    assert (settings["autoplay"], settings["winnable"], settings["client_data"]) == (False, True, CLIENT_DATA)


def assert_values_were_copied(player):
    copies = [item["value"] for item in ok(player.get("/me/storage"))["results"] if item["key"].startswith("copy ")]
    assert json.dumps(copies) == json.dumps(STORED)


def test_typescript_plays(generated, scene, tmp_path):
    for name in ("package.json", "package-lock.json", ".npmrc"):  # for their locked compiler
        shutil.copy(IMPORT_ROOT / "docs" / "typescript" / name, tmp_path)
    run("npm", "ci", "--no-audit", "--no-fund", cwd=tmp_path)
    folder = tmp_path / "app"
    shutil.copytree(generated / "typescript-fetch", folder / "client")
    shutil.copy(PROGRAMS / "play.ts", folder)
    (folder / "package.json").write_text('{"type": "commonjs"}')
    options = ("--strict", "--target", "es2022", "--module", "commonjs")
    run(tmp_path / "node_modules/.bin/tsc", *options, "play.ts", cwd=folder)
    assert run("node", folder / "play.js", *scene.arguments) == STORY
    assert_values_were_copied(scene.player)
    assert_only_autoplay_changed(scene.player)


def test_java_plays(generated, scene, tmp_path):
    sources = (generated / "java/src/main").rglob("*.java")
    run("javac", "-proc:none", "-cp", JAVA_LIBRARIES, "-d", tmp_path, *sources, PROGRAMS / "Play.java")
    assert run(*JAVA, "-cp", f"{tmp_path}:{JAVA_LIBRARIES}", "Play", *scene.arguments) == STORY
    assert_values_were_copied(scene.player)
    assert_only_autoplay_changed(scene.player)


def test_python_plays(schema, scene, tmp_path):
    tools = Path(sys.executable).parent
    env = os.environ | {"PATH": f"{tools}:{os.environ['PATH']}", "PYTHONPATH": str(tmp_path)}
    options = ("--path", schema, "--output-path", tmp_path / "client", "--meta=none", "--fail-on-warning")
    run(tools / "openapi-python-client", "generate", *options, cwd=tmp_path, env=env)
    run(sys.executable, "-m", "compileall", "-q", tmp_path / "client")
    assert run(sys.executable, PROGRAMS / "play.py", *scene.arguments, env=env) == STORY
    assert_values_were_copied(scene.player)
    assert_only_autoplay_changed(scene.player)


def test_csharp_compiles_reads_a_session_and_changes_one_setting(generated, scene, tmp_path):
    root = conda.install("dotnet-sdk=10").parent / "lib/dotnet"
    env = os.environ | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    [compiler] = root.glob("sdk/*/Roslyn/bincore/csc.dll")
    references = [f"-r:{library}" for library in root.glob("packs/*.Ref/*/ref/*/*.dll")]
    # The one file left out adds optional retries, with a library that only NuGet has.
    sources = [path for path in generated.glob("csharp/src/**/*.cs") if "using Polly" not in path.read_text()]
    [regex_generator] = root.glob("packs/*.Ref/*/analyzers/dotnet/cs/System.Text.RegularExpressions.Generator.dll")
    options = (f"-analyzer:{regex_generator}", "-nullable:annotations", "-warn:0", f"-out:{tmp_path}/Read.dll")
    run(root / "dotnet", compiler, *options, *references, *sources, PROGRAMS / "Read.cs", env=env)
    runtime = {"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}
    (tmp_path / "Read.runtimeconfig.json").write_text(json.dumps(runtime))

    (stored := tmp_path / "stored.json").write_text(json.dumps(ok(scene.player.get("/me/storage"))))
    read, change, *writes = run(root / "dotnet", tmp_path / "Read.dll", scene.later, stored, env=env).splitlines()
    assert [json.loads(write) for write in writes] == [{"value": value, "version": 1} for value in STORED]
    assert read == f"spider, spin, {DAILY_NUMBER}"
    ok(scene.player.patch("/me/settings", **json.loads(change)))
    assert_only_autoplay_changed(scene.player)


def test_kotlins_models_compile(generated, tmp_path):
    """Its calls need OkHttp 4, which only Maven Central has."""
    [models] = generated.glob("kotlin/src/main/**/models")
    compiler = conda.install("kotlin=2").parent / "libexec/kotlin/bin/kotlinc"
    run(compiler, f"-J{JAVA[1]}", "-nowarn", "-cp", GENERATOR_JAR, "-d", tmp_path, models)
    getters = run("javap", "-cp", tmp_path, "org.openapitools.client.models.Session")
    assert "java.lang.Long getNumber()" in getters
    assert "models.Board getBoard()" in getters
    stored = next(models.glob("StoredValue.kt")).read_text()
    assert "`value`: kotlin.Any?" in stored
    assert "conflicts: kotlin.collections.List<kotlin.Any?>" in stored


@pytest.mark.parametrize(
    ("file", "fields"),
    [
        ("swift6/**/Session.swift", ("var number: Int64?", "var game: String", "var board: Board")),
        ("dart/lib/model/session.dart", ("int? number;", "String game;", "Board board;")),
    ],
)
def test_swift_and_dart_get_one_session_type_for_every_game(generated, file, fields):
    """These two are not compiled."""
    [session] = generated.glob(file)
    assert [field for field in fields if field not in session.read_text()] == []
    for model in session.parent.iterdir():
        assert not re.search(r"\b(Null|ModelNull|OneOf\w*|AnyOf\w*)\b[?;,]", model.read_text()), model.name


def test_dart_leaves_client_data_alone_by_default(generated):
    assert "    this.clientData,\n" in (generated / "dart/lib/model/settings_request.dart").read_text()
