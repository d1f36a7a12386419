"""One page of worked examples that stands alone."""

from collections import Counter
from collections.abc import Sequence
from html import escape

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
body > table { display: block; overflow-x: auto; border-collapse: collapse; font-size: 13px }
body > table :is(td, th) { padding: 4px 8px; border-bottom: 1px solid var(--rb-rule); text-align: left;
  vertical-align: top; overflow-wrap: break-word }
nav ul { columns: 2 280px; font-size: 13px } summary { cursor: pointer }
@media screen and (prefers-color-scheme: dark) { .rb-paper { filter: invert(1) hue-rotate(180deg) } }
"""
_TALLIES: dict[Status, str] = {
    "holds": "Agreed",
    "needs-missing-data": "Agreed by way of figures that are not printed",
    "misprint": "Misprinted",
    "mismatch": "Not what the engine should give",
}
_INTRODUCTION = (
    "Each example from the rulebook is retold here in our own words, and worked through by Rulesbook, an unofficial "
    "program that plays the game (“the engine”). Square brackets give the rule's number or heading in the rulebook. "
    "Blue lines are orders given in a game, and the lines after them are what the engine reported. A red bar marks an "
    "order that it refused. Where an example leaves out ships, places or rolls, we have supplied them. The retellings "
    "and the verdicts on misprints are model-made."
)


def tally(examples: Sequence[Example]) -> str:
    counts = Counter(example.status for example in examples)
    return " ".join(f"{words}: {counts[status]}." for status, words in _TALLIES.items() if status in counts)


def _link(id: str, text: str) -> str:
    return f'<a href="#{escape(id)}">{escape(text)}</a>'


def _faults(examples: Sequence[Example], tellings: Sequence[Telling]) -> str:
    """An example that the engine could not finish has no story to lead to."""
    asked = {
        part.id: Html(f"{_link(part.id, telling.title)}<br>{escape(part.question)}")
        for telling in tellings
        for part in telling.tale.parts
    }
    rows = [
        (asked.get(it.id, it.id), it.rule, it.printed, it.computed, it.note)
        for it in examples
        if it.status in ("misprint", "mismatch")
    ]
    header = "Example", "Rule", "The book prints", "The engine computes", "Why"
    return f"<h3>Where they differ</h3>{html_table(header, rows)}" if rows else ""


def _contents(tellings: Sequence[Telling]) -> str:
    links = (f"<li>{_link(it.tale.examples[0].id, it.title)} [{escape(it.tale.rule)}]</li>" for it in tellings)
    listed = f"<nav><details><summary>List the stories</summary><ul>{''.join(links)}</ul></details></nav>"
    return listed * (len(tellings) > 1)


def report(examples: Sequence[Example], tellings: Sequence[Telling]) -> str:
    """A story is told whole if any of its questions is among `examples`."""
    sources = "; ".join(f"<i>{source}</i> if it {SOURCES[source]}" for source in ("derived", "borrowed", "house"))
    body = f"<h1>Worked examples, checked</h1><p>{_INTRODUCTION}</p><p>A table's figure is marked {sources}.</p>"
    body += f"<p><b>Examples checked: {len(examples)}.</b> {tally(examples)}</p>"
    titles = {game: catalog.title(game) for game in catalog.games() if any(it.game == game for it in examples)}
    if len(titles) > 1:
        body += f"<nav>{' · '.join(_link(game, title.full_name) for game, title in titles.items())}</nav>"
    for game, title in titles.items():
        told = [telling for telling in tellings if telling.tale.name == game]
        body += f'<h2 id="{game}">{escape(title.full_name)}</h2><p>The game is by {escape(title.publisher)}.</p>'
        body += _contents(told) + _faults([it for it in examples if it.game == game], told)
        body += "".join(telling.html() for telling in told)
    return (
        '<!doctype html><html lang="en" class="rb-look"><meta charset="utf-8"><title>Worked examples, checked</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<style>{_STYLE}</style><body>{page.styled(body)}</body></html>"
    )
