"""JupyterLab on loopback, driven in Chromium. The benchmarks use it too."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

from rulesbook.commands.folder import JUPYTER_FILES
from rulesbook.core.keeping import FOLDER
from rulesbook.owner.chosen import SHIPPED_ONLY

PATIENCE = 90_000  # ms; software rendering on a busy machine is slow
QUIET = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',  # render every cell
}
IDLE = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"

# The kernel answers in order, so its reply to this comes after everything that a click set going.
SETTLE = """async () => {
    await jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code: '', silent: true}).done;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
EVALUATE = """async code => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const reply = await kernel.requestExecute({code: '', silent: true, user_expressions: {it: code}}).done;
    const it = reply.content.user_expressions.it;
    return it.data?.['text/plain'] ?? `${it.ename}: ${it.evalue}`;
}"""
# An exception in a widget's callback goes to Lab's log console, where no test would see it.
WATCH_KERNEL = """() => jupyterapp.shell.currentWidget.sessionContext.iopubMessage.connect((_, message) => {
    if (message.header.msg_type === 'error') console.error(message.content.traceback.join('\\n'));
})"""

expect.set_options(timeout=PATIENCE)


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, server):
    for _ in range(PATIENCE // 100):
        assert server.poll() is None, "the server stopped"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError("the server did not start")


def private_jupyter(folder):
    """An environment in which Jupyter and the kit keep their files under `folder`, on the shipped figures."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    places = {name: str(Path(folder, ".jupyter", name)) for name in names}
    return os.environ | SHIPPED_ONLY | places | {FOLDER: str(folder)}


@contextmanager
def announced(command, folder, **environment):
    """Run `rulesbook lab` or `play` in `folder`, and give the address that it prints."""
    port, log = free_port(), folder / "server.log"
    command, environment = [*command, "--no-browser", f"--port={port}"], private_jupyter(folder) | environment
    with log.open("w") as out, subprocess.Popen(command, cwd=folder, env=environment, stdout=out, stderr=out) as server:
        try:
            wait_for_port(port, server)
            fetch(urlsplit(f"http://127.0.0.1:{port}/api/"), missing_ok=True)  # it has printed by the time it answers
            yield urlsplit(re.search(rf"http://\S+:{port}\S*token=\w+", log.read_text())[0])
        finally:
            server.terminate()


def fetch(address, missing_ok=False):
    try:
        with build_opener(ProxyHandler({})).open(address.geturl()) as reply:
            return reply.read().decode()
    except HTTPError:
        if not missing_ok:
            raise


def watch(page, origin):
    """A list that gathers the page's console errors, and its requests to anywhere but `origin`."""
    errors = []
    page.set_default_timeout(PATIENCE)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda r: r.url.startswith((origin, "data:", "blob:")) or errors.append(r.url))
    return errors


class Notebook:
    """An open notebook whose cells have been run. `errors` holds console errors and outside requests."""

    def __init__(self, page, address):
        self.page, self.errors = page, watch(page, address.partition("/lab")[0])
        page.goto(address)
        page.wait_for_function(f"window.jupyterapp && {IDLE}")
        page.evaluate(WATCH_KERNEL)
        self.run_all()

    def run_all(self):
        self.page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells'); }")
        self.settle()

    def settle(self):
        self.page.evaluate(SETTLE)
        assert not self.errors, "\n".join(self.errors)

    def button(self, text):
        """The visible widget button whose text matches: a whole string, or a regular expression."""
        return self.page.locator(".jp-OutputArea").get_by_role("button", name=text, exact=True).first

    def click(self, text):
        self.button(text).click()
        self.settle()

    def press_blue(self):
        self.page.locator(".rb-go:enabled:not([data-do=reply])").first.click()
        self.settle()

    def evaluate(self, expression):
        """The repr of a Python expression in the notebook's kernel."""
        return self.page.evaluate(EVALUATE, expression)

    def screenshot(self, path):
        """The whole notebook, however long."""
        size = self.page.viewport_size
        height = self.page.evaluate("document.querySelector('.jp-WindowedPanel-inner').scrollHeight")
        self.page.set_viewport_size({"width": size["width"], "height": max(size["height"], height + 160)})
        self.page.wait_for_timeout(1500)
        self.page.evaluate("document.querySelector('.jp-WindowedPanel-outer').scrollTop = 0")
        self.page.locator(".jp-Notebook").screenshot(path=path)
        self.page.set_viewport_size(size)


class Lab:
    def __init__(self, folder, browser, port, token):
        self.folder, self.browser, self._port, self._token = folder, browser, port, token
        self.opened = []

    def address(self, name):
        return f"http://127.0.0.1:{self._port}/lab/tree/{name}?reset&token={self._token}"

    def open(self, *cells):
        """Run a new notebook of these code cells, or a copy of the notebook at one Path."""
        name = f"notebook-{secrets.token_hex(4)}.ipynb"
        if isinstance(cells[0], Path):
            shutil.copy(cells[0], self.folder / name)
        else:
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, self.folder / name)
        page = self.browser.new_page(viewport={"width": 1280, "height": 1100})
        self.opened.append(Notebook(page, self.address(name)))
        return self.opened[-1]

    @contextmanager
    def in_a_browser_with(self, *flags):
        usual = self.browser
        self.browser = usual.browser_type.launch(executable_path=find_chromium(), args=[*QUIET, *flags])
        try:
            yield
        finally:
            self.close_notebooks()
            self.browser.close()
            self.browser = usual

    def close_notebooks(self):
        while self.opened:
            page = self.opened.pop().page
            page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll(); }")
            page.close()
        shutil.rmtree(self.folder / "saved", ignore_errors=True)


@contextmanager
def running_lab(folder):
    folder, port, token = Path(folder), free_port(), secrets.token_hex(16)
    for name, settings in SETTINGS.items():
        path = folder / f".jupyter/JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(settings)
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *(f"--IdentityProvider.token={token}", f"--ServerApp.root_dir={folder}", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"),
    ]
    environment = private_jupyter(folder) | {"JUPYTER_CONFIG_PATH": str(JUPYTER_FILES)}
    with (
        (folder / "lab.log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            wait_for_port(port, server)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
                yield Lab(folder, browser, port, token)
                browser.close()
        finally:
            server.terminate()
