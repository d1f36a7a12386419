"""The launch links, and how `rulesbook play` opens a browser."""

import subprocess
import sys
from pathlib import Path
from queue import Queue
from types import SimpleNamespace

from rulesbook.book.chapters import chapters
from rulesbook.commands.play_server import PlayServer
from rulesbook.door.bar import bar_of_page

ROOT = Path(__file__).parents[2]


def test_one_command_fills_in_the_launch_links_and_can_renew_them(tmp_path):
    readme = tmp_path / "README.md"
    readme.write_text("# Title\n\nWords.\n")

    def fill(address):
        command = [sys.executable, ROOT / "tools/launch_links.py", address, "--readme", readme]
        return subprocess.run(command, capture_output=True, text=True)

    for address in ("https://github.com/old/name", "https://github.com/club/kit.git"):
        assert fill(address).returncode == 0
    assert "no user name or password" in fill("https://me:secret@github.com/club/kit").stderr
    text = readme.read_text()
    assert text.startswith("# Title\n\n<!--") and text.endswith("-->\n\nWords.\n") and "old/name" not in text
    assert "(https://mybinder.org/v2/gh/club/kit/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fdemos.ipynb)" in text


def test_the_token_is_not_on_the_browsers_command_line(tmp_path, monkeypatch):
    opened, address = Queue(), "http://127.0.0.1:8866/?token=secret"
    monkeypatch.setattr("webbrowser.open", opened.put)
    PlayServer.launch_browser(SimpleNamespace(connection_dir=tmp_path, display_url=address))
    (page,) = tmp_path.iterdir()
    assert opened.get(timeout=30) == page.as_uri() and address in page.read_text()


def test_a_chapters_bar_leads_to_its_neighbours_and_no_farther():
    first, second, third, *_, last = (chapter.path.name for chapter in chapters("galleons"))
    assert all(f'href="{name}"' in bar_of_page("galleons", second) for name in (first, third, "../index.ipynb"))
    assert "Previous" not in bar_of_page("galleons", first) and "Next" not in bar_of_page("galleons", last)
    assert "Next" not in bar_of_page("galleons", "my-notes.ipynb") and 'href="demos.ipynb"' in bar_of_page(
        "", "x.ipynb"
    )
