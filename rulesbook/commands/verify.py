"""`rulesbook verify`."""

import dataclasses
import json
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

import click
from tqdm import tqdm

from rulesbook import catalog
from rulesbook.book.examples import Example
from rulesbook.core import counted
from rulesbook.core.errors import BadInput, UnknownName
from rulesbook.core.files import WouldReplace, check_writable, write_file


def _is_named(example: Example, name: str) -> bool:
    """By its id or the start of one, by its rule, or by a group of numbered cases such as 21.4."""
    id, rule = example.id.casefold(), example.rule.casefold()
    if number := re.fullmatch(r"(\d+)(?:\.(\d*))?", name):
        return rule.startswith(f"{number[1]}.{'' if number[2] in (None, '0') else number[2]}")
    return name in (id, rule) or id.startswith(f"{name}-")


def _chosen(stored: Sequence[Example], names: Sequence[str], games: Sequence[str]) -> set[str]:
    ids: set[str] = set()
    for name in names:
        plain = " ".join(name.strip("[](). ").casefold().replace("’", "'").split())
        found = {example.id for example in stored if _is_named(example, plain)}
        if not found:
            known = {it.casefold(): it for one in stored for it in (one.game, one.id, one.rule)}
            near = [it for it in known if plain and plain in it][:5] or get_close_matches(plain, known)
            tries = ", ".join([known[it] for it in near] or games or catalog.games())
            within = f" in {' or '.join(games)}" if games else ""
            raise UnknownName(f"No game, example or rule with an example is called {name!r}{within}. Try {tries}.")
        ids |= found
    return ids


def _game(name: str) -> str | None:
    """By its short name, or a title that has that word."""
    words = name.casefold().split()
    return next((game for game in catalog.games() if game == "".join(words) or game in words), None)


def _check_report(report: Path, replace: bool) -> None:
    if report.suffix.casefold() not in (".html", ".htm"):
        raise BadInput(f"--report needs the name of a page to write, such as report.html, not {str(report)!r}.")
    try:
        check_writable(report, replace=replace)
    except WouldReplace as error:
        raise WouldReplace(f"{error} Choose another name, or --replace it.") from None


def _lines(example: Example) -> Iterator[str]:
    yield f"{example.id}  {example.status}" + f"  [{example.rule}]" * bool(example.rule)
    named = ("printed:  ", example.printed), ("computed: ", example.computed), ("why:      ", example.note)
    for start, text in (("", example.question), *(("- ", step) for step in example.steps), *named):
        yield from textwrap.wrap(text, 110, initial_indent=f"    {start}", subsequent_indent=" " * (4 + len(start)))
    yield ""


def _echo(text: str) -> None:
    """Sent to a file on Windows, the output's own encoding would have no − or √."""
    click.echo(text if sys.stdout.isatty() else text.encode())


@click.command()
@click.argument("names", metavar="[GAME | ID | RULE]...", nargs=-1)
@click.option("--misprints", is_flag=True, help="Only those in which the book is wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, an object an example.")
@click.option("--report", metavar="FILE.html", type=click.Path(path_type=Path), help="Write a page with pictures.")
@click.option("--replace", is_flag=True, help="Write the report over any file of that name.")
def verify(names: tuple[str, ...], misprints: bool, as_json: bool, report: Path | None, replace: bool) -> None:
    """Work the rulebooks' examples through with the engine, and show the working.

    Name a game, an example (bfm-21.47-a) or a rule (21.47, Towing) to see only those.
    Exits with 1 if the engine gives an unexpected answer.
    """
    from rulesbook.worked.report import report as report_html
    from rulesbook.worked.shelf import worked_cells

    if report:
        _check_report(report, replace)
    games = [game for game in catalog.games() if game in map(_game, names)]
    cells, others = worked_cells(games or catalog.games()), [name for name in names if not _game(name)]
    ids = None
    if others or misprints:
        stored = [example for cell in cells for example in cell.stored]
        ids = _chosen(stored, others, games) if others else {example.id for example in stored}
        ids -= {example.id for example in stored if misprints and example.status != "misprint"}
        cells = [cell for cell in cells if any(example.id in ids for example in cell.stored)]
    outcomes = [cell.run() for cell in tqdm(cells, desc="Examples", unit="cell", leave=False, disable=None)]
    examples = [example for outcome in outcomes for example in outcome.examples if ids is None or example.id in ids]
    counts = Counter(example.status for example in examples)
    if report:
        tellings = [it for outcome in outcomes for it in outcome.tellings if it.tale.examples]
        write_file(report, report_html(examples, tellings).encode(), replace=replace)
    if as_json:
        click.echo(json.dumps([dataclasses.asdict(example) for example in examples], indent=1))
    else:
        shown = [example for example in examples if not report or example.status == "mismatch"]
        tally = ", ".join(f"{n} {status}" for status, n in counts.items())
        total = f"{counted(len(examples), 'example')}: {tally}" if examples else "None of these is a misprint."
        _echo("\n".join([*(line for it in shown for line in _lines(it)), total]))
        if report:
            _echo(f"Wrote {click.format_filename(report)}")
    if counts["mismatch"]:
        raise SystemExit(1)
