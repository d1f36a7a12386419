"""Binder, imitated from binder/ alone, and what its settings do for JupyterLab."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import nbformat
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.book.site_links import Ways, binder_links
from tests.browser.lab import IDLE, free_port, private_jupyter, wait_for_port, watch
from tests.browser.test_publishing import page, play_to_the_burns  # noqa: F401

ROOT = Path(__file__).parents[2]
REPOSITORY = "https://example.invalid/club/rulesbook"


@contextmanager
def binder(folder, port):
    """A fresh server, as repo2docker builds and starts one. Gives the address at which a link's query arrives."""
    for name in ("binder", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "rulesbook").symlink_to(ROOT / "rulesbook")
    environment = private_jupyter(folder) | {"BINDER_REPO_URL": REPOSITORY}
    environment["PATH"] = f"{Path(sys.executable).parent}:{environment['PATH']}"
    subprocess.run(["binder/postBuild"], cwd=folder, env=environment, check=True, capture_output=True)
    base, token = f"/user/{folder.name}/", f"{folder.name}-token"
    command = ["binder/start", "jupyter-lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += [f"--ServerApp.base_url={base}", f"--IdentityProvider.token={token}", "--ServerApp.port_retries=0"]

    def arrival(query):
        (path,) = parse_qs(urlsplit(Ways(binder=binder_links(REPOSITORY, "HEAD")).to(query, "")).query)["urlpath"]
        return f"http://127.0.0.1:{port}{base}{path}&token={token}"

    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            wait_for_port(port, server)
            yield arrival
        finally:
            server.terminate()


def test_binder_plays_a_game_from_its_link_and_the_browser_carries_it_to_a_fresh_server(page, tmp_path):  # noqa: F811
    port = free_port()
    errors = watch(page, f"http://127.0.0.1:{port}")
    with binder(tmp_path / "first", port) as arrival:
        page.goto(arrival("?game=battlefleet&scenario=first-pallas&seed=1"))
        play_to_the_burns(page)
        expect(page).to_have_url(re.compile("saved="))
        move, link = page.locator(".rb-table").get_attribute("data-move"), urlsplit(page.url).query
        page.get_by_role("link", name="Look up a rule").click()  # its answer comes after the last move's copy
        expect(page.locator(".rb-table")).to_have_count(0)
        assert "token" not in link and errors == []
        page.goto("about:blank")

    with binder(tmp_path / "second", port) as arrival:
        page.goto(arrival(f"?{link}"))
        expect(page.locator(".rb-table")).to_have_attribute("data-move", move)
        page.get_by_role("link", name="‹ Rulesbook").click()
        expect(page.locator(".rb-continue a")).to_contain_text("Pallas")
        assert errors == []
        page.goto("about:blank")


def test_in_lab_one_click_wakes_a_chapter_and_a_rule_opens_in_the_same_window(lab_server, page):  # noqa: F811
    passage = rb.rule("battlefleet", "20.54")[0]
    (lab_server.folder / "battlefleet").mkdir(exist_ok=True)
    shutil.copy(passage.chapter.path, lab_server.folder / passage.chapter.address)
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    search = "from rulesbook_widgets import RuleSearch\nRuleSearch('battlefleet', '20.54')"
    cells = [text("# The top"), code(search), *(text("Words.\n\n" * 30) for _ in range(4)), code("done = 6 * 7; done")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab_server.folder / "battlefleet/top.ipynb")
    address = lab_server.address("battlefleet/top.ipynb")
    errors = watch(page, address.partition("/lab")[0])
    page.goto(address)
    page.wait_for_function(f"window.jupyterapp && {IDLE}")
    page.get_by_role("button", name="Bring to life").click()
    page.wait_for_function("jupyterapp.shell.currentWidget.content.model.cells.get(6).outputs.length")
    link = page.locator(".rbw-exhibit .rb-result a").first
    expect(link).to_be_visible()
    expect(page.get_by_role("heading", name="The top")).to_be_in_viewport()
    link.click()
    expect(page.locator(".jp-MarkdownCell", has_text="[20.54]").first).to_be_in_viewport()
    assert len(page.context.pages) == 1 and errors == []
    page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll(); }")
