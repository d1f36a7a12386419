"""Pages that are generated for each game: what is doubtful in it, and a player aid."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from rulesbook import catalog
from rulesbook.book.chapters import chapters
from rulesbook.book.examples import stored_examples
from rulesbook.core.markup import LEFT, html_table
from rulesbook.core.table_html import table_html

_AID_STYLE = """
body { font: 12px sans-serif; color: #000; background: #fff }
.sheets { display: flex; flex-wrap: wrap; gap: 10px 24px; align-items: flex-start }
.sheets > div { max-width: 100% } .sheets > div, tr { break-inside: avoid }
@media print { body { font-size: 9px; print-color-adjust: exact } }
"""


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
    rulings = ((r.rule, r.question, r.ruling, r.reason) for r in catalog.rulings(game))
    omissions = ((o.rule, o.what, o.reason) for o in catalog.omissions(game))
    sections = (
        _section("Misprints", ("Example", "Printed", "Computed", "Why"), misprints),
        _section("Rulings", ("Rule", "Question", "Ruling", "Why"), rulings),
        _section("Omissions", ("Rule", "Left out", "Why"), omissions),
        _section("Figures that are not printed", ("Table", "Cells", "Where they come from"), _unprinted(game)),
    )
    return Page(f"Notes on {title.full_name}", "".join(sections))


def player_aid(game: str) -> str:
    """A whole HTML page to print: the sequence of play and every table."""
    title = catalog.title(game)
    sequences = ""
    for rules in title.rules:
        steps = ((step.title, step.rule, step.summary) for step in rules.sequence)
        sequences += _section(f"Sequence of play: {rules.name}", ("Step", "Rule", "What happens"), steps)
    tables = (catalog.table(game, name) for name in catalog.tables(game))
    sheets = "".join(f"<div>{table_html(table)}{escape(table.about)}</div>" for table in tables)
    heading = escape(f"{title.full_name}: player aid")
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{heading}</title><link rel="icon" href="data:,">'
        f"<style>{_AID_STYLE}</style><h1>{heading}</h1><p>Unofficial. The game is by {escape(title.publisher)}.</p>"
        f'{sequences}<h2>Tables</h2><div class="sheets">{sheets}</div></html>'
    )
