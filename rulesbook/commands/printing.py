"""`rulesbook print`."""

from pathlib import Path

import click

from rulesbook import catalog
from rulesbook.core.files import WouldReplace, write_file


@click.command("print")
@click.argument("game")
@click.argument("scenario")
@click.argument("file", metavar="FILE.html", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Write over FILE.html if it exists.")
def print_kit(game: str, scenario: str, file: Path, replace: bool) -> None:
    """Write all that a real table needs: the briefing, a tiled map, counters, record sheets and the reference card.

    SCENARIO is a scenario's name, or a scenario file. Open FILE.html in a browser, and print it on A4 or Letter.
    """
    from rulesbook.paper.kit import kit

    if file.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"end its name in .html, as in {file.stem}.html.", param_hint="'FILE.html'")
    page = kit(catalog.new_game(game, scenario))
    try:
        write_file(file, page.encode(), replace=replace)
    except WouldReplace as error:
        raise WouldReplace(f"{error} Choose another name, or --replace it.") from None
    click.echo(f"Wrote {click.format_filename(file)}. Open it in a browser, and print it at 100% on A4 or Letter.")
