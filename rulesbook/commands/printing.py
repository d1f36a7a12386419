"""`rulesbook print` and `rulesbook report`."""

from collections.abc import Callable
from pathlib import Path

import click

from rulesbook import catalog
from rulesbook.core.files import WouldReplace, read_bytes, write_file


def _write(file: Path, page: Callable[[], str], replace: bool) -> None:
    if file.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"end its name in .html, as in {file.stem}.html.", param_hint="'FILE.html'")
    try:
        write_file(file, page().encode(), replace=replace)
    except WouldReplace as error:
        raise WouldReplace(f"{error} Choose another name, or --replace it.") from None


@click.command("print")
@click.argument("game")
@click.argument("scenario")
@click.argument("file", metavar="FILE.html", type=click.Path(path_type=Path))
@click.option("--house", metavar="FILE", help="Print it with these house rules.")
@click.option("--appendix", is_flag=True, help="Add every table of the game, with an index.")
@click.option("--replace", is_flag=True, help="Write over FILE.html if it exists.")
def print_kit(game: str, scenario: str, file: Path, house: str | None, appendix: bool, replace: bool) -> None:
    """Write all that a real table needs: the briefing, a tiled map, counters, record sheets and the reference card.

    SCENARIO is a scenario's name, or a scenario file. Open FILE.html in a browser, and print it on A4 or Letter.
    """
    from rulesbook.paper.kit import kit

    _write(file, lambda: kit(catalog.new_game(game, scenario, house=house), appendix), replace)
    click.echo(f"Wrote {click.format_filename(file)}. Open it in a browser, and print it at 100% on A4 or Letter.")


@click.command()
@click.argument("save", type=click.Path(path_type=Path))
@click.argument("file", metavar="FILE.html", type=click.Path(path_type=Path))
@click.option("--side", help="Tell only what this side knows. A game that is not over may need it.")
@click.option("--replace", is_flag=True, help="Write over FILE.html if it exists.")
def report(save: Path, file: Path, side: str | None, replace: bool) -> None:
    """Write an after-action report of the saved game SAVE: turn by turn, with pictures and losses."""
    from rulesbook.paper.report import report

    _write(file, lambda: report(catalog.load_bytes(read_bytes(save), str(save)), side), replace)
    click.echo(f"Wrote {click.format_filename(file)}. Open it in a browser, to read or to print.")
