"""Run a notebook in JupyterLab and photograph it: python -m tools.screenshot NOTEBOOK OUT.png [--dark]"""

import sys
import tempfile
from pathlib import Path

from tests.browser.lab import running_lab

DARK = "async () => { await jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'}); }"


def main(source: str, picture: str, *flags: str) -> None:
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        notebook = lab.open(Path(source))
        if "--dark" in flags:
            notebook.page.evaluate(DARK)
        notebook.screenshot(picture)
        print("\n".join(notebook.errors) or "No errors.")


if __name__ == "__main__":
    main(*sys.argv[1:])
