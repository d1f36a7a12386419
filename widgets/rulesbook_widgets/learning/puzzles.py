"""A chapter's puzzles."""

from rulesbook.core import counted
from rulesbook.core.errors import unknown
from rulesbook.core.markup import Html
from rulesbook.door.links import Link
from rulesbook.learn.puzzles import Puzzle, puzzles
from rulesbook.learn.table import PuzzleTable
from rulesbook.tabletop.nodes import Node, markup, node
from rulesbook.tabletop.panes import side_by_side
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.table.host import Host


def _on_paper(puzzle: Puzzle) -> Node:
    panes = PuzzleTable([puzzle]).frame().picture.panes
    title = puzzle.title if puzzle.title.endswith("?") else f"{puzzle.title}."
    told = node("p", (node("b", f"{title} "), f"{puzzle.goal} Par: {counted(puzzle.par, 'order')}."))
    answer = f"{'; '.join(map(str, puzzle.choices))}. {puzzle.lesson}"
    folded = [*(("Hint", hint) for hint in puzzle.hints), ("One answer", answer)]
    details = "".join(markup(node("details", (node("summary", name), text))) for name, text in folded)
    link = Link(puzzle.game, puzzle=puzzle.name)
    way = node("a.rb-to-table", "Play it", hidden=True, data_link=link)  # an edition that has a table shows it
    width = 330 * min(2, len(panes))
    picture = side_by_side(panes, (), width, 250) if panes else None
    return node(
        "div", (picture, told, way, Html(details)), puzzle.name, style=f"max-width:{width or 330}px;line-height:1.4"
    )


class Puzzles(Exhibit):
    """The puzzles of one `chapter`, such as "01-flying-a-ship", on the table. `first` names the one to open."""

    def __init__(self, game: str, chapter: str, first: str | None = None) -> None:
        named = {puzzle.name: puzzle for puzzle in puzzles(game, chapter)}
        if first is not None and first not in named:
            raise unknown("puzzle", first, named)
        super().__init__()
        self.presenter = PuzzleTable(list(named.values()), named.get(first or ""))
        self.children = (Lifeline(self), Host(self.presenter))

    def still_html(self) -> str:
        return markup(node("div", map(_on_paper, self.presenter.shelf), style="display:flex;flex-wrap:wrap;gap:18px"))
