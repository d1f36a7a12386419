"""`rulesbook site`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--repository", metavar="URL", help="The kit's public git address; adds links that run it on Binder.")
@click.option("--ref", default="HEAD", show_default=True, help="The branch, tag or commit for Binder to run.")
@click.option("--replace", is_flag=True, help="Write over pages that are not as an earlier edition left them.")
@click.option(
    "--playable", is_flag=True, help="Add the table and the engine, to run in the browser. Needs npm and pip."
)
def site(folder: Path, repository: str | None, ref: str, replace: bool, playable: bool) -> None:
    """Build a static edition of the book in DIR. Without --playable, it needs no server and no network."""
    from rulesbook.book.site import build_site

    pages = build_site(folder, repository, ref, replace, playable)
    name = click.format_filename(folder)
    way = (
        f'Serve it, as with: python -m http.server -b 127.0.0.1 -d "{name}"' if playable else f"Open {name}/index.html"
    )
    click.echo(f"Wrote {pages} pages. {way}")
