import json
import re
from html import unescape
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

import rulesbook as rb
from rulesbook.book.chapters import SHIPPED, Chapter, chapters
from rulesbook.book.site import binder_links, build_site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


def test_every_link_and_search_result_leads_somewhere_inside_the_edition(site):
    pages = {path: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}
    links = [
        (p.parent, unescape(x), p) for p, html in pages.items() for x in re.findall(r'(?:href|src)="([^"]*)"', html)
    ]
    found = json.loads((site / "paragraphs.js").read_text().removeprefix("const PARAGRAPHS = ").rstrip(";"))
    links += [(site, address, None) for address, _, _ in found]
    ids = {path: set(map(unescape, re.findall(r' id="([^"]*)"', html))) for path, html in pages.items()}
    assert len(pages) > len(list(SHIPPED.glob("*/*.ipynb")))
    for folder, link, page in set(links) - {(folder, "data:,", page) for folder, _, page in links}:
        address = urlsplit(link)
        target = (folder / unquote(address.path)).resolve() if address.path else page
        assert not address.scheme and target.is_file(), f"{link} in {page}"
        assert not address.fragment or unquote(address.fragment) in ids[target], f"{link} in {page}"


@pytest.mark.parametrize("game", rb.games())
def test_the_index_lists_every_chapter_and_each_links_to_the_next(game):
    index, shelf = "".join(cell.source for cell in Chapter(SHIPPED / "index.ipynb").cells), chapters(game)
    assert all(f"[{chapter.title}]({chapter.address})" in index for chapter in shelf)
    for chapter, later in pairwise(shelf):
        assert f"({later.path.name}) ›" in chapter.cells[-1].source


@pytest.mark.parametrize(
    ("repository", "source"),
    [
        ("https://github.com/OWNER/NAME.git", "gh/OWNER/NAME"),
        ("https://GitHub.com/OWNER/NAME/tree/main", "gh/OWNER/NAME"),
        ("https://git.example/a/b", "git/https%3A%2F%2Fgit.example%2Fa%2Fb"),
    ],
)
def test_binder_links(repository, source):
    assert binder_links(repository, "v1")("lab/a") == f"https://mybinder.org/v2/{source}/v1?urlpath=lab%2Fa"


@pytest.mark.parametrize("repository", ["OWNER/NAME", "javascript:alert(1)", "https://me:secret@git.example/a"])
def test_an_address_that_should_not_be_published_is_refused(repository, tmp_path):
    with pytest.raises(rb.BadInput, match="public https"):
        build_site(tmp_path, repository)
    assert not list(tmp_path.iterdir())


def test_an_edition_replaces_an_earlier_one_but_nobody_elses_pages(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(rb.FileError, match="empty folder"):
        build_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"
    build_site(tmp_path / "book")
    build_site(tmp_path / "book", "https://git.example/a/b")
    assert "mybinder.org/v2/git/" in (tmp_path / "book" / "index.html").read_text(encoding="utf-8")
