"""`rulesbook site`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--repository", metavar="URL", help="The kit's public git address; adds links that run it on Binder.")
@click.option("--ref", default="HEAD", show_default=True, help="The branch, tag or commit for Binder to run.")
@click.option("--replace", is_flag=True, help="Write over pages that are not as an earlier edition left them.")
def site(folder: Path, repository: str | None, ref: str, replace: bool) -> None:
    """Build a static edition of the book in DIR. It needs no server and no network."""
    from rulesbook.book.site import build_site

    pages = build_site(folder, repository, ref, replace)
    click.echo(f"Wrote {pages} pages. Open {click.format_filename(folder / 'index.html')}")
