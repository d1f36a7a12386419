"""The manual's programs run, and its links lead somewhere."""

import re
import shutil
from itertools import filterfalse
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
every_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)


def programs(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@every_page
def test_links(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def quoted_file(program):
    """A block that starts with a comment such as `# rulesbook/core/steps.py` quotes that file, and is no program."""
    found = re.match(r"# (\S+/\S+\.py)\n", program)
    return found and ROOT / found[1]


@every_page
def test_programs(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/fixtures/megamek/pangolin.blk", "Pangolin.blk")  # the reader's own, in megamek.md
    names = {}
    for program in filterfalse(quoted_file, programs(page)):
        exec(compile(program, page.name, "exec"), names)
        assert capsys.readouterr().out or "print(" not in program
    if page.name == "studies.md":
        assert sum(names["ends"].values()) == 1 and names["battle"].win > 0 and names["study"].games == 20


@every_page
def test_quotations_are_true(page):
    """Each part between blank lines is in the file, word for word."""
    for program in filter(quoted_file, programs(page)):
        source = quoted_file(program).read_text(encoding="utf-8")
        assert [part for part in program.partition("\n")[2].split("\n\n") if part not in source] == []
