"""Where the static edition's links lead."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from html import escape, unescape
from urllib.parse import quote, urlsplit

from rulesbook.core.errors import BadInput

HOME = "demos.ipynb"
_PAGES = {HOME: "index.html", "index.ipynb": "contents.html"}
_CHAPTER_LINK = re.compile(r'href="((?:\.\./)?)([^":?]*\.ipynb)')
_DOOR_LINK = re.compile(r' href="(\?[^"]*)"')


def binder_links(repository: str, ref: str) -> Callable[[str], str]:
    """A function from a path in Jupyter, such as `lab/tree/notebooks/index.ipynb`, to its launch address."""
    unfit = BadInput("The repository must be a public https address with no user name or password in it.")
    try:
        address = urlsplit(repository.strip())
    except ValueError:
        raise unfit from None
    path = address.path.strip("/").removesuffix(".git")
    is_whole = address.netloc and path and address.geturl().isprintable()
    if address.scheme != "https" or not is_whole or "@" in address.netloc:
        raise unfit
    if not ref or not ref.isprintable():
        raise BadInput(f"The ref must be a branch, tag or commit, not {ref!r}.")
    is_github = address.netloc.lower() == "github.com"
    source = f"gh/{quote('/'.join(path.split('/')[:2]))}" if is_github else f"git/{quote(address.geturl(), safe='')}"
    return lambda target: f"https://mybinder.org/v2/{source}/{quote(ref, safe='')}?urlpath={quote(target, safe='')}"


def page_of(address: str) -> str:
    """Of a notebook."""
    return _PAGES.get(address) or address.removesuffix(".ipynb") + ".html"


@dataclass(frozen=True)
class Ways:
    """The ways that an edition has to play: on its own table, on Binder, both or neither."""

    is_playable: bool = False
    binder: Callable[[str], str] | None = None
    lessons: Collection[tuple[str, str]] = ()  # the chapters' games that its table has

    def on_binder(self, address: str) -> str | None:
        return self.binder(f"voila/render/notebooks/{address}") if self.binder else None

    def to(self, query: str, root: str) -> str | None:
        """For a link such as `?game=GAME&scenario=NAME`."""
        is_here = self.is_playable and "&tool=" not in query
        return f"{root}play.html{query}" if is_here else self.on_binder(HOME + query)

    def relinked(self, html: str, root: str) -> str:
        def door(found: re.Match[str]) -> str:
            address = self.to(unescape(found[1]), root)
            return f' href="{escape(address)}"' if address else ""

        return _DOOR_LINK.sub(door, _CHAPTER_LINK.sub(lambda found: f'href="{found[1]}{page_of(found[2])}', html))
