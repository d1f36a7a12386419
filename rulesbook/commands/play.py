"""`rulesbook play`."""

import os
from pathlib import Path
from typing import Any

import click

from rulesbook import catalog
from rulesbook.commands.folder import open_folder

TEMPLATES = Path(__file__).parent.parent / "book" / "jupyter"
IDLE_SECONDS = 1800
# Any other JupyterLab extension that the reader has may fail in Voila, or call home.
EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "bqplot",
    "bqscales",
    "jupyter-threejs",
    "jupyterlab-datawidgets",
)


def _set_xsrf_cookie(request: Any, **_: object) -> None:
    """A page that is left asks for its kernel to be shut down. Voila sets no cookie for that, and so refuses it."""
    request.xsrf_token  # noqa: B018 - reading it sets the cookie


@click.command()
@click.argument("game", required=False)
@click.option("--dir", "folder", default="my-rulesbook", type=click.Path(path_type=Path), help="Where saves go.")
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
@click.option("--port", type=click.IntRange(0, 65535), default=8866, show_default=True)
@click.option(
    "--idle",
    type=click.IntRange(20),  # any less could catch a kernel that is still starting
    default=IDLE_SECONDS,
    show_default=True,
    help="Seconds after its page is lost that a game's kernel is shut down.",
)
def play(game: str | None, folder: Path, no_browser: bool, port: int, idle: int) -> None:
    """Open the playable demos in your browser, with no code in sight."""
    from traitlets.config import Config
    from voila.app import Voila

    from rulesbook.commands import prompt_sockets

    os.environ["RULESBOOK_GAME"] = catalog.title(game).name if game else ""
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [str(TEMPLATES), os.environ.get("JUPYTER_PATH")]))
    folder = open_folder(folder)

    class Demos(Voila):  # type: ignore[misc]
        """Serves the whole folder, so that links to chapters work, but opens at the demos."""

        @property
        def display_url(self) -> str:
            return str(super().display_url).replace("/?", "/voila/render/demos.ipynb?")

        def launch_browser(self) -> None:
            click.launch(self.display_url)

    # Voila's own default is no token, which would let any user of this computer write files as you.
    flags = [str(folder), "--token", "--Voila.ip=127.0.0.1", f"--port={port}", "--template=rulesbook"]
    flags.append(f"--MappingKernelManager.cull_idle_timeout={idle}")
    flags.append(f"--MappingKernelManager.cull_interval={min(idle // 10, 60)}")
    flags += [f"--VoilaConfiguration.extension_allowlist={name}" for name in EXTENSIONS]
    if no_browser:
        flags.append("--no-browser")
    config = Config({"VoilaConfiguration": {"prelaunch_hook": _set_xsrf_cookie}})
    Demos.launch_instance(argv=[*flags, prompt_sockets.flag("Voila")], config=config)
