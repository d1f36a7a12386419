"""The table's small parts as nodes: buttons, dice, boxes, odds, lines, cards and notices."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rulesbook.core.chronicle import Roll
from rulesbook.core.events import unprinted_sources
from rulesbook.core.figures import Cell
from rulesbook.core.markup import Html
from rulesbook.core.tables import load_table
from rulesbook.presenter.frame import Control, Dial, Level, Line, Notice, Odds, Orders, Span
from rulesbook.tabletop import Boxes, Card, Fact
from rulesbook.tabletop.nodes import Content, Node, markup, node

_PIPS = "", "55", "2882", "285582", "22288288", "2228558288", "222528828588"  # x and y of each, in tenths
_MOST_BOXES, _MOST_CHIPS, _MOST_DICE, _MOST_CELLS = 30, 7, 8, 6


def control(button: Control, name: str = "button") -> Node:
    pressed = None if button.is_on is None else str(button.is_on).lower()
    key = "" if "." in name else f"{button.do} {button.value}"
    about = {"data_do": button.do, "data_value": button.value or None, "aria_pressed": pressed}
    return node(name, button.text, key, disabled=not button.is_enabled, **about)


def select(do: str, label: str, choices: Sequence[str], chosen: str) -> Node:
    options = "".join(markup(node("option", choice, value=choice, selected=choice == chosen)) for choice in choices)
    return node("select", Html(options), data_do=do, aria_label=label)


def levels(offered: Sequence[Level]) -> Node | None:
    buttons = [
        node(
            "button",
            (node("b", level.capitalize()), node("small", told)),
            level,
            data_do="level",
            data_value=level,
            aria_pressed=str(is_chosen).lower(),
        )
        for level, told, is_chosen in offered
    ]
    return (
        node("div.rb-levels", (node("h4", "Opponent"), *buttons), role="group", aria_label="Opponent")
        if offered
        else None
    )


def rule_link(rule: str) -> Node | None:
    return (
        node("button.rb-link", rule, f"rule {rule}", data_do="rule", data_value=rule, title="Read this rule")
        if rule
        else None
    )


def _die(face: int) -> str:
    pips = _PIPS[face]
    places = ({"2": 5, "5": 9, "8": 13}[digit] for digit in pips)
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="1.7"/>' for x, y in zip(places, places, strict=True))
    return f'<svg viewBox="0 0 18 18" class="rb-die">{dots}</svg>'


def dice(roll: Roll) -> Html:
    """With pips, where the faces are known and six-sided."""
    has_pips = roll.faces and roll.throw and roll.throw.sides == 6
    body = Html("".join(map(_die, roll.faces))) if has_pips else node("span.rb-die", str(roll.total))
    told = f"{roll.throw}: {roll.total}" if roll.throw else f"Rolled {roll.total}"
    return markup(node("span.rb-roll", body, role="img", title=told, aria_label=told))


def name(span: Span) -> Content:
    if not span.piece:
        return span.text
    return markup(node("b", span.text, data_name=span.piece, style=f"color:{span.colour}" if span.colour else None))


def _cell_link(cell: Cell) -> Html:
    mark = node("sup", cell.source) if cell.is_unprinted else None
    address = "\n".join((cell.table, *cell.keys))
    words = f"{load_table(cell.game, cell.table).title}{cell.reading}"
    return markup(node("button.rb-cell", (words, mark), data_do="cell", data_value=address, title="Show the table"))


@lru_cache(maxsize=512)
def line(told: Line, with_dice: bool) -> Node:
    """It opens to its working. In the result, its dice and first table cell are in view at once."""
    words = [name(span) for span in told.spans]
    if told.kind in ("heading", "taken", "loss"):
        return node(f"div.rb-line.rb-{told.kind}", words, told.key)
    thrown = Html("".join(map(dice, told.rolls[:_MOST_DICE])) + "…" * (len(told.rolls) > _MOST_DICE))
    mark = (
        node("sup", sources, title=f"Rests on {sources} figures")
        if (sources := ", ".join(unprinted_sources(told.cells)))
        else None
    )
    read = told.read if with_dice else None
    cells = [_cell_link(cell) for cell in told.cells[:_MOST_CELLS] if cell != read]
    summary = node("summary", (thrown if with_dice else None, *words, mark, _cell_link(read) if read else None))
    rolls = Html("".join(map(dice, told.rolls))) if not with_dice or len(told.rolls) > _MOST_DICE else None
    working = node("div.rb-working", (rolls, told.working, " ", rule_link(told.rule), *cells))
    return node(
        f"details.rb-line.{'rb-secret' * (told.kind == 'secret')}", Html(markup(summary) + markup(working)), told.key
    )


def box_name(row: Boxes, place: int) -> str:
    return f"{row.label} box {place + 1}"


def _box(row: Boxes, place: int, face: str, is_lost: bool) -> Node:
    looks = f"rb-box.{'rb-lost' * is_lost}.{'rb-pencilled' * (place in row.pencilled)}"
    if place not in row.drafts:
        return node(f"i.{looks}", face, str(place))
    told = str(row.drafts[place].order)
    about = {"data_do": "order", "data_value": box_name(row, place), "title": told, "aria_label": told}
    return node(f"button.{looks}", face, str(place), **about, tabindex=-1)


def _boxes(row: Boxes) -> Node:
    lost = range(min(row.lost, row.total)) if isinstance(row.lost, int) else row.lost
    told = row.told or f"{row.total - len(lost)} of {row.total}"
    if row.told or (row.total > _MOST_BOXES and not row.drafts):
        gauge = node("span.rb-gauge", node("i", style=f"width:{len(lost) / row.total:.0%}"))
        return node("dd", (gauge, told), f"{row.label} value")
    faces = [*row.faces, *[""] * row.total]
    boxes = [_box(row, place, faces[place], place in lost) for place in range(row.total)]
    role = "group" if row.drafts else "img"
    return node("dd", boxes, f"{row.label} value", role=role, aria_label=f"{told} left", title=f"{told} left")


def _rows(rows: Iterable[Fact | Boxes]) -> Iterator[Node]:
    for row in rows:
        yield node("dt", row.label, row.label)
        if isinstance(row, Boxes):
            yield _boxes(row)
        else:
            yield node(f"dd.{'rb-harm' * row.is_harm}", row.text, f"{row.label} value")


def record(card: Card, piece: str = "") -> Node:
    title = node("h3", card.title, style=f"color:{card.colour}" if card.colour else None)
    sheet = node("button.rb-link", "full sheet", data_do="record", data_value=piece) if piece else None
    top = node("header", (title, node("span.rb-aside", card.note), sheet))
    return node("div.rb-record", (top, node("dl", _rows(card.rows)) if card.rows else None), f"record {card.title}")


def _dial(dial: Dial) -> Node:
    do = f"dial:{dial.name}"
    if not dial.choices:
        body = node("input", type="text", value=dial.chosen, data_do=do, aria_label=dial.name)
    elif sum(map(len, dial.choices)) <= (64 if len(dial.choices) <= _MOST_CHIPS else 28):
        body = node("div.rb-chips", (control(Control(it, do, it, is_on=it == dial.chosen)) for it in dial.choices))
    else:
        body = select(do, dial.name, dial.choices, dial.chosen)
    return node(
        "div.rb-dial",
        (node("span.rb-aside", dial.name[:1].upper() + dial.name[1:]), body),
        dial.name,
        role="group",
        aria_label=dial.name,
    )


def _percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def odds_bar(odds: Odds) -> Node:
    """Its results always come in the same order, shaded from grey to red."""
    last, parts, keys = max(1, len(odds.chances) - 1), [], []
    for place, (result, chance) in enumerate(odds.chances):
        shade = f"background:color-mix(in oklch,#c93a28 {place / last:.0%},#5b6b86)"
        told = f"{_percent(chance)} {result}"
        parts.append(
            node("i", _percent(chance) if chance > 0.12 else "", result, style=f"flex:{chance:.3f};{shade}", title=told)
        )
        keys.append(node("span", (node("i", style=shade), told), result))
    footnote = node("small.rb-aside", odds.footnote) if odds.footnote else None
    return node(
        "div.rb-odds", (node("div.rb-bar", parts, aria_hidden=True) if parts else None, node("p", keys), footnote)
    )


def orders(given: Orders) -> Node | None:
    lines = [node("div", text, str(place)) for place, text in enumerate(given.lines)]
    parts = (
        node("h4", given.title) if given.title and (given.dials or given.buttons) else None,
        *map(_dial, given.dials),
        node("div.rb-buttons", map(control, given.buttons)) if given.buttons else None,
        node("div.rb-told", lines) if lines else None,
        odds_bar(given.odds) if given.odds else None,
    )
    return node("div.rb-orders", parts) if any(parts) else None


def notice(told: Notice, name: str) -> Node:
    parts: list[Content] = [node("h2", told.title) if told.title else None]
    for place, (heading, text) in enumerate(told.paragraphs):
        rule = rule_link(told.rule) if not place else None
        parts.append(node("p", (node("b", f"{heading}: ") if heading else None, text, " ", rule), str(place)))
    if told.columns:
        parts.append(node("h4", told.heading))
    for side, colour, items in told.columns:
        parts.append(node("p", (node("b", f"{side}: ", style=f"color:{colour}"), ", ".join(items)), f"side {side}"))
    parts.append(node("div.rb-buttons", map(control, told.controls)) if told.controls else None)
    return node(f"{name}.{f'rb-{told.tone}' * bool(told.tone)}", parts, role="region", aria_label=told.title or "Goal")
