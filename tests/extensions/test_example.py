"""What can be checked without installing the example. tests/packaging/check_example.py does the rest."""

import ast
import re

from tests.extensions.packages import EXAMPLE

OURS = ("accounts", "config", "games", "solver_worker", "tests")


def public_modules():
    table = (EXAMPLE.parent / "extending.md").read_text().partition("## Public modules")[2]
    return set(re.findall(r"`([\w.]+)`", table))


def imports(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)


def test_it_imports_only_what_the_manual_calls_public():
    found = {one for file in EXAMPLE.glob("[st]*/**/*.py") for one in imports(file) if one[0].split(".")[0] in OURS}
    assert ("games.registry", "Game") in found
    assert {module for module, _ in found} - public_modules() == set()
    assert [name for _, name in found if name.startswith("_")] == []


def test_each_public_module_exists():
    root = EXAMPLE.parents[1]
    paths = [root / name.replace(".", "/") for name in public_modules()]
    assert len(paths) > 10
    assert [path for path in paths if not (path.is_dir() or path.with_suffix(".py").is_file())] == []


def test_the_page_quotes_its_files_as_they_are():
    page = EXAMPLE.with_suffix(".md").read_text()
    for language, name in (("toml", "pyproject.toml"), ("dockerfile", "Dockerfile")):
        [quoted] = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
        assert quoted in (EXAMPLE / name).read_text()
