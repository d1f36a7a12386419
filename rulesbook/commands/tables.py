"""`rulesbook tables`."""

import json
from pathlib import Path
from typing import Any

import click

from rulesbook import owner
from rulesbook.core.sheets.grid import SheetFaults
from rulesbook.owner import chosen
from rulesbook.owner.layout import all_tables, to_fill
from rulesbook.owner.reading import Reading

_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
_paths = click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))


def _status() -> dict[str, Any]:
    figures, path = chosen.current(), chosen.location()
    return {"in_use": len(figures.cells), "strict": figures.strict, "file": path and str(path)}


def _tell_status(as_json: bool = False) -> None:
    status = _status()
    count = f"{status['in_use']:,} of your figures are in use" if status["in_use"] else "The shipped figures are in use"
    where = f", kept in {click.format_filename(status['file'])}" if status["in_use"] and status["file"] else ""
    strictness = " Play is strict." if status["strict"] else ""
    click.echo(json.dumps(status) if as_json else f"{count}{where}.{strictness}")


def _check_can_keep() -> None:
    if chosen.location() is None:
        raise click.ClickException(f"Nothing can be kept while {chosen.VARIABLE} is set to shipped.")


def _report(reading: Reading, as_json: bool, **more: object) -> None:
    if as_json:
        faults = [fault._asdict() for fault in reading.faults]
        found = {"figures": len(reading.figures), "tables": reading.tables, "skipped": reading.skipped}
        click.echo(json.dumps({"ok": not faults, **found, "notes": reading.notes, "faults": faults, **more}, indent=1))
    elif reading.faults:
        click.echo(SheetFaults([*map(str, reading.faults)]), err=True)
        click.echo(f"{len(reading.faults):,} to mend. Nothing was changed.", err=True)
    else:
        click.echo(reading)
    if reading.faults:
        raise SystemExit(1)


@click.group(invoke_without_command=True)
@_json
@click.pass_context
def tables(ctx: click.Context, as_json: bool) -> None:
    """Play with the figures in your own copy of a game.

    Export the tables, fill in the empty cells, then use the file. With no command, list the tables.
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_tables, as_json=as_json)


@tables.command("list")
@click.argument("games", nargs=-1)
@_json
def list_tables(games: tuple[str, ...], as_json: bool) -> None:
    """List the tables, with how many cells are yours and how many are left to fill."""
    figures = chosen.current()
    rows: list[dict[str, Any]] = [
        {
            "game": table.game,
            "table": table.name,
            "title": table.title,
            "cells": len(table.shipped),
            "owner": sum(cell.place in figures.replacing for cell in table.shipped.values()),
            "unprinted": to_fill(table, figures),
        }
        for table in all_tables(games or ())
    ]
    if as_json:
        click.echo(json.dumps({**_status(), "tables": rows}, indent=1))
        return
    line = "{game:12} {table:26} {cells:>5} {owner:>6} {unprinted:>8}  {title}"
    click.echo(
        line.format(game="Game", table="Table", cells="Cells", owner="Yours", unprinted="To fill", title="Title")
    )
    click.echo("\n".join(line.format(**row) for row in rows))
    _tell_status()


@tables.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--game", "games", multiple=True, help="Only this game's tables. May be repeated.")
@click.option("--csv", is_flag=True, help="Make PATH a folder with a CSV file a table.")
@click.option("--replace", is_flag=True, help="Write over a file that exists.")
@_json
def export(path: Path, games: tuple[str, ...], csv: bool, replace: bool, as_json: bool) -> None:
    """Write the tables to an xlsx workbook, with the unprinted cells empty."""
    owner.export_tables(path, *games, csv=csv, replace=replace)
    written, figures = all_tables(games), chosen.current()
    empty = sum(to_fill(table, figures) for table in written)
    name = click.format_filename(path)
    told = f"Wrote {len(written)} tables to {name}, with {empty:,} cells to fill. Then run: rulesbook tables use {name}"
    click.echo(json.dumps({"path": str(path), "tables": len(written), "unprinted": empty}) if as_json else told)


@tables.command()
@_paths
@_json
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """Report every fault in a workbook, CSV files or a folder of them. Exits with 1 if there is any."""
    _report(owner.check_tables(*paths), as_json)


@tables.command()
@_paths
@click.option("--strict/--no-strict", default=None, help="Also turn strict play on or off.")
@_json
def use(paths: tuple[Path, ...], strict: bool | None, as_json: bool) -> None:
    """Add the figures in a workbook, CSV files or a folder to yours, if it has no fault.

    They count in every game, study and notebook that is started afterwards.
    """
    _check_can_keep()
    reading = owner.check_tables(*paths)
    if not reading.faults:
        owner.add_figures(reading)
        if strict is not None:
            owner.set_strict(strict)
    _report(reading, as_json, **_status())
    if not as_json:
        _tell_status()


@tables.command()
@click.argument("game", required=False)
@click.argument("table", required=False)
@_json
def stop(game: str | None, table: str | None, as_json: bool) -> None:
    """Go back to the shipped figures: for one table, one game, or everything, which also ends strict play."""
    _check_can_keep()
    owner.stop_tables(game, table)
    _tell_status(as_json)


@tables.command()
@_json
def restore(as_json: bool) -> None:
    """Go back to your figures as they were before the last change, as when their file is damaged."""
    chosen.restore()
    _tell_status(as_json)


@tables.command()
@click.argument("setting", type=click.BOOL, metavar="on|off")
@_json
def strict(setting: bool, as_json: bool) -> None:
    """Refuse, or allow again, any result that rests on a borrowed or house figure."""
    _check_can_keep()
    owner.set_strict(setting)
    _tell_status(as_json)
