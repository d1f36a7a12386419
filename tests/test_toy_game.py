"""A fifth game needs one line outside its own folders (docs/adding-a-game.md)."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
TOY = ROOT / "tests" / "toy_game"
SOURCE = ("rulesbook", "widgets", "notebooks", "tools", "tests", "pyproject.toml", "conftest.py")
CHECKS = (
    "tests/test_conformance.py",
    "tests/test_data.py",
    "tests/book/test_examples.py",
    "tests/book/test_lookup.py",
    "tests/book/test_site.py",
    "tests/book/test_worked_cells.py",
    "tests/toy_game_checks.py",
)


def test_the_toy_is_small():
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in TOY.rglob("*.py")) < 200


def test_one_line_adds_the_toy_to_the_whole_kit(tmp_path):
    def python(*arguments):
        env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, tmp_path / "widgets")))}
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    for name in SOURCE:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("node_modules"))
        else:
            shutil.copy(ROOT / name, tmp_path / name)
    shutil.copytree(TOY, tmp_path, dirs_exist_ok=True)
    catalog = tmp_path / "rulesbook" / "catalog.py"
    registered = re.sub(r"^(_GAMES = \(.*)\)$", r'\1, "ambush")', catalog.read_text("utf-8"), flags=re.MULTILINE)
    catalog.write_text(registered, "utf-8")

    python("tools/chapters.py", "--draft", "chapter.md", "notebooks/ambush/01-the-ambush.ipynb")
    report = python("-m", "pytest", "-rp", "-k", "ambush", *CHECKS)
    assert set(re.findall(r"^PASSED (\S+?)::", report, re.MULTILINE)) == set(CHECKS)
