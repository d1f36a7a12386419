"""Shared code names no game."""

import re
from pathlib import Path

import rulesbook as rb
from rulesbook.catalog import title

ROOT = Path(__file__).parent.parent
PACKAGES = ("rulesbook", "widgets/rulesbook_widgets", "tools")

# What the first release stored, and the name under which its manual shows BattleFleet's studies.
EXEMPT_FILES = ("rulesbook/core/version1/", "rulesbook/book/first_edition.json", "rulesbook/study/designers.py")
EXEMPT_LINES = {
    "rulesbook/catalog.py": "_GAMES = (",
    "rulesbook/study/__init__.py": "from rulesbook.battlefleet.studies import battles",
    "rulesbook/commands/simulate.py": "rulesbook simulate ",  # the example in its help
}


def shared_lines():
    skipped = (*EXEMPT_FILES, *(f"{package}/{game}/" for package in PACKAGES for game in rb.games()))
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*")):
        name = path.relative_to(ROOT).as_posix()
        if path.suffix in (".py", ".js", ".html", ".css", ".json", ".toml", ".j2") and not name.startswith(skipped):
            for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
                if not (name in EXEMPT_LINES and line.startswith(EXEMPT_LINES[name])):
                    yield name, line


def test_shared_code_names_no_game_and_does_not_count_them():
    names = [*rb.games(), *(title(game).full_name for game in rb.games()), r"(four|five) (\w+ ){0,2}(war)?games"]
    naming = re.compile(rf"(?<![a-z])({'|'.join(names)})", re.IGNORECASE)
    lines = list(shared_lines())
    assert {name.partition("/")[0] for name, _ in lines} == {"rulesbook", "widgets", "tools"}
    assert [(name, line) for name, line in lines if naming.search(line)] == []
