"""The page that is generated for each game: what is doubtful in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from rulesbook import catalog
from rulesbook.book.chapters import chapters
from rulesbook.book.examples import stored_examples
from rulesbook.core.markup import LEFT, html_table


@dataclass(frozen=True, repr=False)
class Page:
    title: str
    html: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"<{self.title}>"


def _section(heading: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = list(rows)
    return f"<h2>{escape(heading)}</h2>{html_table(header, lines, LEFT) if lines else '<p>None.</p>'}"


def _unprinted(game: str) -> Iterable[Sequence[object]]:
    for name in catalog.tables(game):
        table = catalog.table(game, name)
        counts = Counter(cell.source for cell in table if cell.source != "printed")
        for source, count in counts.items():
            notes = " ".join(dict.fromkeys(cell.note for cell in table if cell.source == source))
            yield f"{table.title} ({name})", f"{count} of {len(table.shipped)} {source}", notes


def notes(game: str) -> Page:
    """A game's misprints, rulings, omissions and unprinted figures."""
    title = catalog.title(game)
    examples = (e for chapter in chapters(game) for cell in chapter.cells for e in stored_examples(cell.outputs))
    misprints = ((e.id, e.printed, e.computed, e.note) for e in examples if e.status == "misprint")
    rulings = ((r.rule, r.question, f"{r.ruling} {r.other_reading}".rstrip(), r.reason) for r in catalog.rulings(game))
    omissions = ((o.rule, o.what, o.reason) for o in catalog.omissions(game))
    sections = (
        _section("Misprints", ("Example", "Printed", "Computed", "Why"), misprints),
        _section("Rulings", ("Rule", "Question", "Ruling", "Why"), rulings),
        _section("Omissions", ("Rule", "Left out", "Why"), omissions),
        _section("Figures that are not printed", ("Table", "Cells", "Where they come from"), _unprinted(game)),
    )
    return Page(f"Notes on {title.full_name}", "".join(sections))
