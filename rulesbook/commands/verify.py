"""`rulesbook verify`."""

import dataclasses
import json
from collections import Counter

import click
from tqdm import tqdm

from rulesbook import catalog
from rulesbook.book.verify import example_cells


@click.command()
@click.argument("game", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, an object an example.")
def verify(game: str | None, as_json: bool) -> None:
    """Re-run the rulebooks' worked examples against the engine.

    Exits with 1 if the engine gives an unexpected answer.
    """
    cells = example_cells([catalog.title(game).name] if game else catalog.games())
    examples = [found for cell in tqdm(cells, desc="Examples", unit="cell", leave=False) for found in cell.run()]
    counts = Counter(example.status for example in examples)
    if as_json:
        click.echo(json.dumps([dataclasses.asdict(example) for example in examples], indent=1))
    else:
        for example in examples:
            click.echo(f"{example.id}  {example.status}")
            click.echo(f"    printed:  {example.printed}\n    computed: {example.computed}")
        click.echo(f"{len(examples)} examples: " + ", ".join(f"{n} {status}" for status, n in counts.items()))
    if counts["mismatch"]:
        raise SystemExit(1)
