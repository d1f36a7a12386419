"""The static edition, made from the chapters' stored outputs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape, unescape
from pathlib import Path
from typing import Any

import mistune
from jinja2 import Template
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from rulesbook import catalog
from rulesbook.book.chapters import BOOK, FOOT, Chapter, NotebookCell, anchor, chapters
from rulesbook.book.copies import digest, first_edition, present, remove
from rulesbook.book.glossary import explained
from rulesbook.book.playable.lessons import lesson_name, lessons
from rulesbook.book.playable.page import playable_files
from rulesbook.book.site_links import HOME, Ways, binder_links, page_of
from rulesbook.book.site_search import anchored, search_files
from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.core.figures import SHIPPED, using
from rulesbook.core.files import Format, WouldReplace, check_writable, expand, write_file
from rulesbook.core.plain_data import from_data
from rulesbook.paper.aid import PARTS, player_aid
from rulesbook.tabletop import viewer
from rulesbook.tabletop.solids import SCENES

_FILES = Path(__file__).parent / "site_files"
_RECORD = Format("Rulesbook edition record", 1)
_RECORD_NAME = ".rulesbook-site"
_BINDER = re.compile(rb'<a href="https://mybinder\.org/v2/[^"]*">run this page on Binder</a> or ')
_HEADING = re.compile(r"<h([1-3])>(.*?)</h\1>")
_markdown = mistune.create_markdown(escape=False, plugins=["table"])


def _plain(html: str) -> str:
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def _prose(source: str) -> str:
    html = anchored(str(_markdown(source))).replace("<abbr ", '<abbr tabindex="-1" ')
    return _HEADING.sub(lambda h: f'<h{h[1]} id="{escape(anchor(_plain(h[2])))}">{h[2]}</h{h[1]}>', html)


def _output(output: dict[str, Any]) -> str:
    data = {kind: "".join(text) for kind, text in output.get("data", {}).items() if not kind.endswith("json")}
    shown = data.get("image/svg+xml") or data.get("text/html")
    if shown is None:
        shown = f"<pre>{escape(data.get('text/plain') or ''.join(output.get('text', '')))}</pre>"
    shown = shown.replace("<i>Run this cell ", "<i>Open this chapter in the kit or on Binder ")
    shown = shown.replace('<a class="rb-to-table" hidden="true" data-link=', '<a class="rb-to-table" href=')
    for scene in output.get("data", {}).get(SCENES, ()):
        shown += f'<figure><div data-scene="{escape(scene)}"></div><figcaption>Drag to turn.</figcaption></figure>'
    return f'<div class="output">{shown}</div>'


def _cell(cell: NotebookCell, chapter: Chapter, ways: Ways) -> str:
    if cell.kind == "markdown":
        return _prose(explained(chapter.game, cell.source) if chapter.game else cell.source)
    if cell.source.startswith(FOOT):
        return ""
    code = highlight(cell.source, PythonLexer(), HtmlFormatter())
    shown = f'<details class="code"><summary>Python</summary>{code}</details>' + "".join(map(_output, cell.outputs))
    if (chapter.game, name := lesson_name(chapter, cell)) in ways.lessons:
        shown += f'<a class="rb-to-table" href="?game={chapter.game}&amp;lesson={name}">Play this game</a>'
    return shown


def _page_of(chapter: Chapter) -> str:
    return page_of(chapter.address)


def _home(ways: Ways) -> str:
    (stored,) = (output["data"] for cell in Chapter(BOOK / HOME).cells for output in cell.outputs)
    template = Template((_FILES / "home.html").read_text(encoding="utf-8"), autoescape=True)
    return str(template.render(ways=ways, body=ways.relinked("".join(stored["text/html"]), "")))


def _files(ways: Ways) -> Iterator[tuple[str, str]]:
    yield page_of(HOME), _home(ways)
    front = sorted(set(BOOK.glob("*.ipynb")) - {BOOK / HOME}, key=lambda path: (path.stem != "index", path))
    shelves = {"Rulesbook": [Chapter(path) for path in front]}
    shelves |= {catalog.title(game).full_name: chapters(game) for game in catalog.games()}
    contents = {book: [(_page_of(chapter), chapter.title) for chapter in shelf] for book, shelf in shelves.items()}
    for game in catalog.games():
        for part, name in PARTS.items():
            page = f"{game}/{name.replace(' ', '-')}.html"
            yield page, player_aid(game, part)
            contents[catalog.title(game).full_name].append((page, f"{name.capitalize()}, to print"))
    template = Template((_FILES / "page.html").read_text(encoding="utf-8"), autoescape=True)
    for book, shelf in shelves.items():
        for chapter in shelf:
            root = "../" * chapter.address.count("/")
            html = template.render(
                page=_page_of(chapter),
                title=chapter.title,
                book=book,
                contents=contents,
                root=root,
                binder=ways.on_binder(chapter.address),
                is_playable=ways.is_playable,
                body=ways.relinked("\n".join(_cell(cell, chapter, ways) for cell in chapter.cells), root),
            )
            yield _page_of(chapter), html
    yield from search_files()
    yield "code.css", HtmlFormatter().get_style_defs(".highlight")
    for name in ("site.css", "search.js", "home.js"):
        yield name, (_FILES / name).read_text(encoding="utf-8")
    yield "turn.js", viewer.script(_FILES / "turn.js")
    yield "turn.css", viewer.STYLE


def _last_written(folder: Path) -> dict[str, str]:
    """The digest of each file of the edition in `folder`, if there is one."""
    content = present(folder, _RECORD_NAME)
    if content is None:
        return {}
    if not content:  # Rulesbook 0.1.0 left only an empty marker, and its pages differ only by their Binder link
        ours = first_edition("pages")
        found = {name: page for name in ours if (page := present(folder, name)) is not None}
        return {name: digest(page) for name, page in found.items() if digest(_BINDER.sub(b"", page)) == ours[name]}
    try:
        return from_data(dict[str, str], _RECORD.decode(content, _RECORD_NAME), _RECORD_NAME)
    except RulesbookError:
        return {}


def build_site(
    folder: Path, repository: str | None = None, ref: str = "HEAD", replace: bool = False, playable: bool = False
) -> int:
    """Write the edition into `folder`, and return how many pages it has.

    Without `replace`, nothing is written if that would lose a file that is not as an earlier edition left it.
    """
    folder = expand(folder)
    binder, games = binder_links(repository, ref) if repository else None, lessons() if playable else {}
    ways = Ways(playable, binder, games)
    with using(SHIPPED):
        files = {name: text.encode() for name, text in _files(ways)}
    check_writable(folder / _RECORD_NAME, replace=True)
    files |= playable_files(games) if playable else {}
    ours = {
        name: old
        for name, written in _last_written(folder).items()
        if (old := present(folder, name)) is not None and digest(old) == written
    }
    for name, content in files.items():
        try:
            check_writable(folder / name, content, over=ours.get(name), replace=replace)
        except WouldReplace:
            told = f"{folder / name} is not as an earlier edition left it. Choose an empty folder, or --replace it."
            raise WouldReplace(told) from None
    for name in ours.keys() - files.keys():
        with suppress(FileError):  # a locked page can stay, since nothing links to it
            remove(folder / name, ours[name])
    for name, content in files.items():
        write_file(folder / name, content, over=ours.get(name), replace=replace, make_folder=True)
    record = _RECORD.encode({name: digest(content) for name, content in files.items()}, indent=1)
    write_file(folder / _RECORD_NAME, record, replace=True)
    return sum(name.endswith(".html") for name in files)
