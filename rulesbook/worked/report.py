"""One page of worked examples that stands alone."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import groupby

from rulesbook import catalog
from rulesbook.book.examples import Example, Status
from rulesbook.core.figures import SOURCES
from rulesbook.core.markup import Html, html_table
from rulesbook.worked import page
from rulesbook.worked.story import Telling

_STYLE = """
body { max-width: 800px; margin: auto; padding: 16px; background: var(--rb-paper); color: var(--rb-ink);
  font: 15px/1.5 var(--rb-type) }
.rb-story { margin: 14px 0 } a { color: var(--rb-blue) } figure, li, .rb-answers { break-inside: avoid }
body > table { border-collapse: collapse; font-size: 13px }
body > table :is(td, th) { padding: 4px 8px; border-bottom: 1px solid var(--rb-rule); text-align: left;
  vertical-align: top; overflow-wrap: break-word }
"""
_TALLIES: dict[Status, str] = {
    "holds": "agree",
    "needs-missing-data": "agree by way of figures that are not printed",
    "misprint": "are misprints",
    "mismatch": "are not what the engine should give",
}
_INTRODUCTION = (
    "Each example from the rulebook is retold here in our own words, and worked through by Rulesbook, an unofficial "
    "program that plays the game. Square brackets give the rule's number or heading in the rulebook. Blue lines are "
    "orders given in a game, and the lines after them are what the program reported. Where an example leaves out "
    "ships, places or rolls, we have supplied them. The retellings and the verdicts on misprints are model-made."
)


def tally(examples: Sequence[Example]) -> str:
    counts = Counter(example.status for example in examples)
    return ", ".join(f"{counts[status]} {words}" for status, words in _TALLIES.items() if status in counts)


def _faults(examples: Sequence[Example]) -> str:
    rows = [
        (Html(f'<a href="#{escape(it.id)}">{escape(it.id)}</a>'), it.rule, it.printed, it.computed, it.note)
        for it in examples
        if it.status in ("misprint", "mismatch")
    ]
    header = "Example", "Rule", "The book prints", "The engine computes", "Why"
    return f"<h2>Where they differ</h2>{html_table(header, rows)}" if rows else ""


def report(examples: Sequence[Example], tellings: Sequence[Telling]) -> str:
    """A story is told whole if any of its questions is among `examples`."""
    sources = "; ".join(f"<i>{source}</i> if it {SOURCES[source]}" for source in ("derived", "borrowed", "house"))
    body = f"<h1>Worked examples, checked</h1><p>{_INTRODUCTION}</p><p>A table's figure is marked {sources}.</p>"
    body += f"<p><b>Examples checked: {len(examples)}.</b> Of these, {tally(examples)}.</p>{_faults(examples)}"
    for game, told in groupby(tellings, lambda telling: telling.tale.name):
        title = catalog.title(game)
        body += f"<h2>{escape(title.full_name)}</h2><p>The game is by {escape(title.publisher)}.</p>"
        body += "".join(telling.html() for telling in told)
    return (
        '<!doctype html><html lang="en" class="rb-look"><meta charset="utf-8"><title>Worked examples, checked</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<style>{_STYLE}</style><body>{page.styled(body)}</body></html>"
    )
