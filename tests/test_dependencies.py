"""The kit declares every library that it imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent


def plain(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def imported(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module.partition(".")[0]


def test_every_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = set(map(plain, [*project["dependencies"], *project["optional-dependencies"]["dask"], "distributed"]))
    names = {*imported(ROOT / "rulesbook"), *imported(ROOT / "widgets" / "rulesbook_widgets")}
    others = names - sys.stdlib_module_names - {"rulesbook", "rulesbook_widgets"}
    makers = packages_distributions()
    assert {name for name in others if not declared & set(map(plain, makers.get(name, [name])))} == set()
