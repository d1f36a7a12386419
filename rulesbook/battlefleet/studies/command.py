"""The command that `python -m rulesbook.study.designers` runs."""

import click

from rulesbook.battlefleet.studies.claims import CLAIMS
from rulesbook.battlefleet.studies.findings import FINDING, STORED, work_out
from rulesbook.core.files import write_file
from rulesbook.core.plain_data import to_data
from rulesbook.study.simulation import MAX_GAMES, MAX_WORKERS


@click.command()
@click.argument("names", nargs=-1, required=True, type=click.Choice(list(CLAIMS)))
@click.option("--games", type=click.IntRange(1, MAX_GAMES), help="Play this many games in place of the stored number.")
@click.option("--workers", type=click.IntRange(1, MAX_WORKERS), help="How many processes.  [default: one a core]")
@click.option("--store", is_flag=True, help="Also replace the result that the chapter shows.")
def main(names: tuple[str, ...], games: int | None, workers: int | None, store: bool) -> None:
    """Work out results of the chapter "Were the designers right?" again. Those that play games take minutes."""
    for name in names:
        found = work_out(name, games, workers, progress=True)
        click.echo(found)
        if store:
            write_file(STORED / f"{name}.json", FINDING.encode(to_data(found)), replace=True)
