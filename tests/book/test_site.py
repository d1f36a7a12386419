import re
import shutil
from html import unescape
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook.book.chapters import BOOK, chapters
from rulesbook.book.lookup import passages
from rulesbook.book.site import build_site
from rulesbook.book.site_links import binder_links
from rulesbook.cli import main

EDITIONS = Path(__file__).parents[1] / "fixtures" / "editions"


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
    results = "".join(path.read_text(encoding="utf-8") for path in site.glob("*/look-up.js"))
    found = re.findall(r'<small><a href=\\"(.*?)\\"', results)
    assert len(found) == sum(len(passages(game)) for game in rb.games())
    links += [(site, unescape(address), None) for address in found]
    ids = {path: set(map(unescape, re.findall(r' id="([^"]*)"', html))) for path, html in pages.items()}
    assert len(pages) > len(list(BOOK.glob("*/*.ipynb")))
    for folder, link, page in {it for it in links if not it[1].startswith("data:")}:
        address = urlsplit(link)
        target = (folder / unquote(address.path)).resolve() if address.path else page
        assert not address.scheme and target.is_file(), f"{link} in {page}"
        assert not address.fragment or unquote(address.fragment) in ids[target], f"{link} in {page}"


@pytest.mark.parametrize("game", rb.games())
def test_the_index_lists_every_chapter_and_each_links_to_the_next(game):
    index, shelf = (BOOK / "index.ipynb").read_text(encoding="utf-8"), chapters(game)
    assert all(f'href=\\"{chapter.address}\\"' in index for chapter in shelf)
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


@pytest.mark.parametrize(
    "repository",
    [
        "OWNER/NAME",
        "javascript:alert(1)",
        "https://me:secret@git.example/a",
        "https://[bad",
        "https:///a",
        "https://a/\udcff",
    ],
)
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


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("page", ["index.html", "site.css", "ftcamp/player-aid.html"])
def test_an_edited_page_is_refused_before_anything_is_written(site, tmp_path, page):
    folder = shutil.copytree(site, tmp_path / "book")
    (folder / page).write_text("mine")
    before, line = contents(folder), ["site", str(folder), "--repository", "https://git.example/a/b"]
    assert f"{folder / page} is not as an earlier edition left it" in CliRunner().invoke(main, line).stderr
    assert contents(folder) == before
    assert CliRunner().invoke(main, [*line, "--replace"]).exit_code == 0
    assert (folder / page).read_bytes() != b"mine"


def test_a_read_only_page_is_never_replaced(site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "book")
    (folder / "contents.html").chmod(0o444)
    before = contents(folder)
    with pytest.raises(rb.FileError, match=r"contents\.html: it is read-only"):
        build_site(folder, "https://git.example/a/b", replace=True)
    assert contents(folder) == before


def test_pages_that_the_book_no_longer_has_go_away_unless_edited(site, tmp_path):
    shutil.copy(EDITIONS / "edition-record-v1.json", tmp_path / ".rulesbook-site")
    for name in ("demos.html", "gone.html", "own.html"):
        (tmp_path / name).write_text("An old page")
    (tmp_path / "edited.html").write_text("mine")
    build_site(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} - {path.name for path in site.iterdir()} == {
        "own.html",
        "edited.html",
    }


def test_an_edition_from_the_first_release_is_known_by_its_pages(site, tmp_path):
    (tmp_path / ".rulesbook-site").touch()
    (tmp_path / "demos.html").write_bytes((EDITIONS / "demos-0.1.0.html").read_text("utf-8").encode())
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(rb.FileError, match=r"index\.html is not as"):
        build_site(tmp_path)
    (tmp_path / "index.html").unlink()
    build_site(tmp_path)
    assert not (tmp_path / "demos.html").exists()
