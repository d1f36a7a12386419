"""How Voila shows the book, in `rulesbook play` and on Binder alike. book/jupyter/voila.py applies it."""

import os
from logging import LogRecord
from pathlib import PurePosixPath
from typing import Any

from nbformat import NotebookNode
from traitlets.config import Config

from rulesbook.book.site_links import HOME
from rulesbook.commands.prompt_sockets import PromptConnection
from rulesbook.door.bar import bar_of_page
from rulesbook.door.home import STYLE
from rulesbook.door.links import FIRST_GAME

# Any other JupyterLab extension that the reader has may fail in Voila, or call home.
_EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "bqplot",
    "bqscales",
    "jupyter-threejs",
    "jupyterlab-datawidgets",
)


def _still(cell: NotebookNode) -> str:
    """The cell's stored picture, to show until it has run."""
    stored = (output.get("data", {}) for output in cell.get("outputs", ()))
    stills = (data.get("image/svg+xml") or data.get("text/html", "") for data in stored)
    return "".join(still for still in stills if not still.startswith("<i>Run this cell"))


def _is_news(record: LogRecord) -> bool:
    """A page that is left while it runs stops its kernel, and Voila would print a traceback for each cell to come."""
    return not (record.exc_info and type(record.exc_info[1]).__name__ == "DeadKernelError")


def _prepare(request: Any, notebook: NotebookNode, cwd: str) -> None:
    """Put all that the template needs into the notebook's metadata."""
    request.xsrf_token  # noqa: B018 (reading it sets the cookie without which a page may not stop its kernel)
    request.log.addFilter(_is_news)
    path = PurePosixPath(request.path_args[0])
    is_home = path.name == HOME
    is_as_stored = not is_home or not (os.environ.get(FIRST_GAME) or request.request.arguments.keys() - {"token"})
    heading = notebook.cells[0].source.partition("\n")[0] if notebook.cells else ""
    notebook.metadata["rulesbook"] = {
        "title": heading[2:] if heading.startswith("# ") else "Rulesbook",
        "is_home": is_home,
        "bar": "" if is_home else str(bar_of_page(path.parent.name, path.name)),
        "stills": [_still(cell) if is_as_stored else "" for cell in notebook.cells],
        "style": STYLE,
    }


def configure(config: Config) -> None:
    config.Voila.kernel_websocket_connection_class = PromptConnection
    voila = config.VoilaConfiguration
    voila.template, voila.prelaunch_hook = "rulesbook", _prepare
    voila.extension_allowlist = list(_EXTENSIONS)
    voila.file_allowlist = []  # Voila serves these without the token
