"""The slim bar over a chapter or a game, where there is no JupyterLab to find one's way with."""

from rulesbook import catalog
from rulesbook.book.chapters import chapters
from rulesbook.book.site_links import HOME
from rulesbook.core.markup import Html
from rulesbook.door.links import Link
from rulesbook.tabletop.nodes import Node, markup, node

LOOK_UP = "Look up a rule"


def _bar(*links: Node | None) -> Html:
    return markup(node("nav.rb-way.rb-look", links, aria_label="The book"))


def bar_in_place(game: str) -> Html:
    """Over whatever the home page has opened."""
    look_up = node("a", LOOK_UP, href=Link(game, tool=LOOK_UP)) if game else None
    return _bar(node("a.rb-name", "‹ Rulesbook", href="?"), node("a", "Contents", href="index.ipynb"), look_up)


def bar_of_page(folder: str, name: str) -> Html:
    """Over the notebook of this file name, which is a chapter if its `folder` is a game's."""
    game = folder if folder in catalog.games() else ""
    root, shelf = ("../", chapters(game)) if game else ("", [])
    place = next((i for i, chapter in enumerate(shelf) if chapter.path.name == name), None)
    turns = [
        node("a", text, href=shelf[near].path.name, title=shelf[near].title)
        for step, text in ((-1, "‹ Previous"), (1, "Next ›"))
        if place is not None and 0 <= (near := place + step) < len(shelf)
    ]
    look_up = f"{root}{HOME}{Link(game, tool=LOOK_UP)}" if game else "look-up-and-practice.ipynb"
    return _bar(
        node("a.rb-name", "Rulesbook", href=root + HOME),
        node("a", "Contents", href=f"{root}index.ipynb"),
        node("a", LOOK_UP, href=look_up, target="_blank" if game else None),  # so that the chapter's games go on
        node("div", turns),
    )
