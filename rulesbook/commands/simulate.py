"""`rulesbook simulate`."""

import json
import os
import sys
from contextlib import redirect_stderr, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, TextIO, cast

import click

from rulesbook import catalog, study
from rulesbook.core.files import WouldReplace, check_writable, expand
from rulesbook.study.plan import MOVE_LIMIT

INTERRUPTED = 130  # the shell's own status for Ctrl-C
SHIPPED = "shipped"  # in place of a file of house rules


class _Simulate(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read `--players A B` as `--players A --players B`: a click option takes a fixed number of values."""
        place = next((i for i, word in enumerate(args) if word.partition("=")[0] == "--players"), len(args))
        start = place + (2 if "--players" in args[place : place + 1] else 1)
        more = list(takewhile(lambda word: not word.startswith("-") and word not in catalog.games(), args[start:]))
        args = [*args[:start], *(f"--players={name}" for name in more), *args[start + len(more) :]]
        return super().parse_args(ctx, args)


def _options(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter(f"write NAME=VALUE, such as turn_limit=30, not {text!r}.")
        try:
            options[name] = json.loads(value)
        except (ValueError, RecursionError):
            options[name] = value
    return options


def _check_place(path: Path, replace: bool) -> None:
    """Refuse a file that cannot be written before the study starts, not after an hour of play."""
    try:
        check_writable(path, replace=replace)
    except WouldReplace as error:
        raise WouldReplace(f"{error} Choose another name, or --replace it.") from None
    if not Path(os.path.realpath(expand(path))).parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}.", param_hint="'--rows'")


class _Unbreakable:
    """The progress bar's stream. It ignores a closed pipe, as in `2>&1 | head`, so that the study goes on."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(BrokenPipeError):
            self._stream.flush()


@click.command(cls=_Simulate)
@click.argument("game")
@click.argument("scenario")
@click.option(
    "--players",
    multiple=True,
    metavar="A B...",
    help="An opponent for each side, in the game's order of sides: easy, standard (the default), expert or random.",
)
@click.option("--games", default=100, show_default=True, help="How many games to play.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--workers", type=int, help="How many processes to use.  [default: one a core]")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", callback=_options, help="A game option.")
@click.option("--house", metavar="FILE", help="Play with these house rules.")
@click.option(
    "--versus",
    metavar="FILE",
    help=f"Play each seed again with these house rules, or with none if you write {SHIPPED}, and plot the difference.",
)
@click.option("--move-limit", default=MOVE_LIMIT, show_default=True, help="Actions after which a game is undecided.")
@click.option("--rows", type=click.Path(dir_okay=False, path_type=Path), help="Also write a CSV file, a row a game.")
@click.option("--replace", is_flag=True, help="Let --rows write over a file that exists.")
@click.option("--json", "as_json", is_flag=True, help="Print the totals as a JSON object.")
def simulate(
    game: str,
    scenario: str,
    players: tuple[str, ...],
    games: int,
    seed: int,
    workers: int | None,
    options: dict[str, Any],
    house: str | None,
    versus: str | None,
    move_limit: int,
    rows: Path | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Let computer players play SCENARIO of GAME many times, and count who wins.

    SCENARIO is a scenario's name, or a scenario file. Ctrl-C stops the study and reports the games finished so far.

    \b
    rulesbook simulate battlefleet first-pallas --players standard naive --games 200 --seed 1
    rulesbook simulate battlefleet vesta --house club.json --versus shipped
    """
    catalog.check_options(game, scenario, options)
    if rows:
        _check_place(rows, replace)
    first, second = (None if file == SHIPPED else file for file in (house, versus))
    options = {**options, "workers": workers, "move_limit": move_limit}
    found: study.Study | study.Comparison
    with redirect_stderr(cast(TextIO, _Unbreakable(sys.stderr))):
        if versus is None:
            found = study.simulate(game, scenario, players, games, seed, house=first, **options)
        else:
            found = study.compare(game, scenario, first, second, players, games, seed, **options)
    try:
        if rows and found.games:
            found.save_rows(rows, replace)
    finally:  # last, since stdout may be a closed pipe
        click.echo(json.dumps(found.summary(), indent=1) if as_json else found)
    if found.interrupted:
        raise SystemExit(INTERRUPTED)
