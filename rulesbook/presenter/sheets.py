"""What opens over the board: a rule, a table, the order of play, the records, and the players."""

from typing import Any

from rulesbook import catalog
from rulesbook.book import lookup
from rulesbook.core.errors import RulesbookError
from rulesbook.core.game import Game
from rulesbook.core.history import OWN_FUNCTION
from rulesbook.core.markup import Html
from rulesbook.core.rules import Rules
from rulesbook.core.sitting import Sitting
from rulesbook.core.table_html import table_html
from rulesbook.presenter.frame import Control, Sheet
from rulesbook.presenter.levels import levels_first, offered_levels
from rulesbook.presenter.parts import control, levels, rule_link, select
from rulesbook.presenter.telling import house_rules_of
from rulesbook.tabletop.nodes import Content, markup, node

PERSON = "a person"
_NEAR = 6  # rows on each side of the one that a long table is opened at


def _sheet(title: str, *parts: Content, slot: str = "") -> Sheet:
    return Sheet(title, Html("".join(markup(part) for part in parts if part)), slot)


def rule_sheet(game: str, query: str) -> Sheet:
    search = node("input", type="search", value=query, data_do="rule", aria_label="Look up a rule")
    try:
        return _sheet("Rules", search, Html(lookup.rule(game, query).html(linked=False)))
    except RulesbookError as error:
        return _sheet("Rules", search, node("p", str(error)))


def sequence_sheet(rules: Rules[Any, Any, Any]) -> Sheet:
    search = node("input", type="search", placeholder="Look up a rule", data_do="rule", aria_label="Look up a rule")
    steps = [
        node("li", (node("b", step.title), f" {step.summary} ", rule_link(step.rule)), step.name)
        for step in rules.sequence
    ]
    gestures = "Point to preview, click to choose, and click again or press the blue button. Escape backs out."
    return _sheet("Rules", search, node("h4", "The order of play"), node("ol", steps), node("p.rb-aside", gestures))


def house_sheet(game: Game) -> Sheet | None:
    if not (house := house_rules_of(game)):
        return None
    changes = [node("li", change, str(place)) for place, change in enumerate(house.changes())]
    listed = node("ul", changes) if changes else node("p", "They change nothing in this scenario.")
    return _sheet(f"House rules: {house.name}", node("p", house.about) if house.about else None, listed)


def table_sheet(game: str, address: str) -> Sheet:
    """`address` is a table's name and a cell's keys, a line each."""
    name, *keys = address.split("\n")
    table = catalog.table(game, name)
    row = tuple(keys[: len(table.row_axes)])
    place = table.rows.index(row) if row in table.rows else 0
    return _sheet("Table", Html(table_html(table, keys, table.rows[max(0, place - _NEAR) : place + _NEAR + 1])))


def records_sheet(title: str, records: str) -> Sheet:
    return _sheet(title, node("div.rb-records", Html(records) or "This game keeps no record sheets."))


def menu_sheet(sitting: Sitting, controls: list[Control]) -> Sheet:
    seats = []
    for side in () if sitting.is_unseated else sitting.game.sides:
        player = sitting.computers.get(side, PERSON)
        names = [PERSON, *levels_first(sitting.game), *[OWN_FUNCTION] * callable(player)]
        chosen = OWN_FUNCTION if callable(player) else player
        seats.append(node("label", (f"{side} ", select(f"seat:{side}", side, names, chosen)), side))
    tools = node("div.rb-buttons", map(control, controls))
    return _sheet(
        "Players and files",
        tools,
        levels(offered_levels(sitting)),
        node("h4", "Players"),
        node("div.rb-buttons", seats),
        node("h4", "Files"),
        slot="files",
    )
