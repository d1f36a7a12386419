"""`rulesbook play`."""

import os
from pathlib import Path

import click

from rulesbook import catalog
from rulesbook.commands.folder import open_folder
from rulesbook.door.links import FIRST_GAME

IDLE_SECONDS = 1800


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
    help="A kernel that has lost its page stops once it has done nothing for this many seconds.",
)
def play(game: str | None, folder: Path, no_browser: bool, port: int, idle: int) -> None:
    """Open the games and the book in your browser, with no code in sight. GAME comes first on the home page."""
    from rulesbook.commands.play_server import PlayServer

    os.environ[FIRST_GAME] = catalog.known_game(game) if game else ""
    # Voila's own default is no token, which would let any user of this computer write files as you.
    flags = [str(open_folder(folder)), "--token", "--Voila.ip=127.0.0.1", f"--port={port}"]
    flags.append(f"--MappingKernelManager.cull_idle_timeout={idle}")
    flags.append(f"--MappingKernelManager.cull_interval={min(idle // 10, 60)}")
    if no_browser:
        flags.append("--no-browser")
    PlayServer.launch_instance(argv=flags)
