"""The appendix: every table of a game, numbered, behind an index."""

from collections.abc import Iterable, Iterator, Sequence

from rulesbook import catalog
from rulesbook.core.tables import Table
from rulesbook.paper.grids import STYLE, Grid, numbered, set_out, source_key
from rulesbook.paper.pages import WIDTH, Section
from rulesbook.tabletop.nodes import Node, node

_LETTER, _PADDING, _GAP = 5.7, 12, 8  # pixels, at the most
_SHORT = 12  # rows that are not worth folding


def _width(texts: Iterable[str], may_wrap: bool) -> float:
    pieces = (piece for text in texts for piece in (text.split() if may_wrap else [text]))
    return _PADDING + _LETTER * max(map(len, pieces), default=0)


def _widths(grid: Grid, may_wrap: bool) -> tuple[float, list[float]]:
    """Of the labels together, and of each column."""
    labels = sum(_width(texts, may_wrap) for texts in zip(grid.axes, *grid.rows, strict=True))
    values = {column: [column] for column in grid.columns}
    for (_, column), cell in grid.cells.items():
        values[column].append(cell.value)
    return labels, [_width(texts, may_wrap) for texts in values.values()]


def _fitted(grid: Grid) -> Sequence[Grid]:
    """A long, narrow table is folded to stand side by side, and one too wide for the page is cut into parts."""
    labels, columns = _widths(grid, may_wrap=False)
    if (folds := min(int(WIDTH // (labels + sum(columns) + _GAP)), len(grid.rows) // _SHORT)) > 1:
        return grid.folded(folds)
    labels, columns = _widths(grid, may_wrap=True)
    parts = int(sum(columns) // max(WIDTH - labels, _PADDING)) + 1
    each = -(-len(columns) // parts)
    return [grid._replace(columns=grid.columns[start : start + each]) for start in range(0, len(columns), each)]


def _anchor(table: Table) -> str:
    return f"table-{table.game}-{table.name}"


def _index(tables: Sequence[Table]) -> Iterator[Node]:
    for table in sorted(tables, key=lambda table: table.title.removeprefix("The ").casefold()):
        words = node("span", (table.title, " ", node("cite", f"[{table.rule}]")))
        yield node(
            "li", node("a", (words, node("b", str(numbered(table.game)[table.name]))), href=f"#{_anchor(table)}")
        )


def drawn_whole(table: Table, anchor: str | None = None) -> Node:
    return set_out(table, _fitted(Grid.of(table)), f"{table.about} [{table.rule}]".strip(), anchor)


def appendix(game: str) -> list[Section]:
    """With the figures in force."""
    title, tables = catalog.title(game), [catalog.table(game, name) for name in numbered(game)]
    key = node(
        "p.rb-key", (f"The game is by {title.publisher}. ", *source_key(cell for table in tables for cell in table))
    )
    index = STYLE, node("ul.rb-index", list(_index(tables))), key
    drawn = [drawn_whole(it, _anchor(it)) for it in tables]
    note = "Unofficial"
    return [
        Section(f"{title.full_name}: appendix", index, note, style="rb-small"),
        Section("The tables", drawn, "By number", runs_on=True, style="rb-small.rb-tables"),
    ]
