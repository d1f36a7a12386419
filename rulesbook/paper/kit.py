"""All that a real table needs for a scenario, as one file to print."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from importlib.resources import files
from typing import Any

from rulesbook import catalog
from rulesbook.core import counted
from rulesbook.core.errors import BadInput
from rulesbook.core.events import unprinted_sources
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.core.wording import tallied
from rulesbook.paper.appendix import appendix, drawn_whole
from rulesbook.paper.card import reference_card
from rulesbook.paper.counters import counter_sheet
from rulesbook.paper.grids import MEANINGS, source_key
from rulesbook.paper.ink import on_white
from rulesbook.paper.pages import WIDTH, Section, document
from rulesbook.paper.tiles import legend_of, tiled
from rulesbook.presenter.telling import house_rules_of, title_of
from rulesbook.tabletop.board import idle_board
from rulesbook.tabletop.briefings import briefing_of, goal_of
from rulesbook.tabletop.forms import headed, ruled
from rulesbook.tabletop.kit import COUNTER, Kit, Map, kit_for
from rulesbook.tabletop.nodes import Content, Node, node
from rulesbook.tabletop.panes import side_by_side

_TALLEST_PICTURE, _TALLEST_PLAN = 380, 760
_MARGINS = 68  # pixels, which a pane keeps clear around its focus


def kit_at_start(game: Game) -> Kit[Any]:
    """Call it with the game's figures in force."""
    rules, state = game.rules, game.opening(None).state
    return kit_for(rules)({side: idle_board(rules, state, side, game.sides) for side in game.sides})


def _picture(chart: Map, width: int, tallest: int) -> Node:
    left, bottom, right, top = chart.box
    height = min(tallest, round((width - _MARGINS) * (top - bottom) / (right - left)) + _MARGINS)
    pane = on_white(chart.pane._replace(legend=()), chart.box)
    return node("figure", (side_by_side([pane], (), width, height), legend_of(chart)))


def _forces(kit: Kit[Any]) -> Node:
    """Each as its rivals know it, since all read this page."""
    rows = []
    for side, colour in kit.board.colours.items():
        known = [board.forces().get(side, ()) for other, board in kit.boards.items() if other != side]
        shared = [it for it in known[0] if all(it in forces for forces in known)] if known else ()
        rows.append((node("b", side, style=f"color:{colour}"), ", ".join(tallied(shared)) or "unknown"))
    return ruled(("Side", "Has"), rows)


def _options(game: Game) -> str:
    """Those that are not as usual."""
    chosen = {it.name: getattr(game.options, it.name) for it in fields(game.options)}
    usual = game.rules.options_type()
    told = (
        name.replace("_", " ") + f": {value or 'no'}" * (value is not True)
        for name, value in chosen.items()
        if value != getattr(usual, name)
    )
    return ", ".join(told)


def _sources(kit: Kit[Any]) -> Iterator[Node]:
    cells = list(kit.cells())
    for source in unprinted_sources(cells):
        names = dict.fromkeys((cell.game, cell.table) for cell in cells if cell.source == source)
        tables = "; ".join(catalog.table(*name).title for name in names)
        yield node(
            "p.rb-aside", ("A ", node("b", source), f" figure {MEANINGS[source]}. This kit has some from: {tables}.")
        )


def _tables(game: Game, kit: Kit[Any]) -> Iterator[Section]:
    if tables := [catalog.table(game.rules.game, name) for name in kit.tables()]:
        key = node("p.rb-key", source_key(cell for table in tables for cell in table))
        yield Section("Tables", (*map(drawn_whole, tables), key), runs_on=True, style="rb-small.rb-tables")


def _briefing(game: Game, kit: Kit[Any], maps: Sequence[Map]) -> Iterator[Content]:
    told, briefed = briefing_of(game), goal_of(game)
    goals = {side: briefed or board.goal() for side, board in kit.boards.items()}
    aims = list(dict.fromkeys(goals.values()))
    yield node("p.rb-story", told.story) if told.story else None
    if any(aims):
        lines = aims if len(aims) == 1 else [f"{side}: {goal}" for side, goal in goals.items()]
        yield headed("To win", *(node("p.rb-story", line) for line in lines))
    yield headed("Forces", _forces(kit))
    if house := house_rules_of(game):
        yield headed(f"House rules: {house.name}", *(node("p", change) for change in house.changes()))
    if options := _options(game):
        yield headed("Options", node("p", f"{options.capitalize()}."))
    if set_up := [node("p", part) if type(part) is str else part for part in kit.set_up()]:
        yield headed("Set-up", *set_up)
    if special := [node("p", rule) for rule in kit.special_rules()]:
        yield headed("Special rules", *special)
    yield from _sources(kit)
    if peopled := [chart for chart in maps if chart.millimetres and chart.pane.pieces]:
        yield node("figure.rb-pictures", [_picture(it, WIDTH // len(peopled), _TALLEST_PICTURE) for it in peopled])


def _sections(game: Game) -> Iterator[Section]:
    kit = kit_at_start(game)
    maps, title = list(kit.maps()), title_of(game)
    yield Section(title, list(_briefing(game, kit, maps)), catalog.title(game.rules.game).full_name)
    yield from _tables(game, kit)
    tilings = [tiled(chart, f"map-{number}") for number, chart in enumerate(maps) if chart.millimetres]
    yield from (key for key, *_ in tilings)
    yield from (page for _, *pages in tilings for page in pages)
    for chart in (chart for chart in maps if not chart.millimetres):
        yield Section(
            chart.title, (_picture(chart, WIDTH, _TALLEST_PLAN), node("p", chart.note)), title, is_one_page=True
        )
    if counters := list(kit.counters()):
        note = f"{counted(len(counters), 'counter')} of {COUNTER} mm. Glue them to card before you cut them."
        yield Section("Counters", counter_sheet(counters, kit.board.colours), note, style="rb-counters")
    yield from (Section(name, list(parts), title) for name, parts in kit.sheets().items())
    for side in game.sides:
        if records := list(kit.records(side)):
            note = "Secret: for this side alone" if kit.has_secret_records else title
            yield Section(f"Records: {side}", records, note, style="rb-records" + ".rb-secret" * kit.has_secret_records)
    for rules in (game.rules, *kit.inner_rules()):
        yield from reference_card(rules, game.options)


def kit(game: Game, with_appendix: bool = False) -> str:
    """The briefing, map, counters, record sheets and reference card of a game's scenario, as a whole HTML file.

    It shows the start, however far the game has been played. The appendix has every table of the game.
    """
    if not isinstance(game, Game):
        raise BadInput(f"game must be a Game, such as rb.new_game gives, not a {type(game).__name__}.")
    with using(game.figures):
        sections = [*_sections(game), *(appendix(game.rules.game) if with_appendix else ())]
    css = files("rulesbook.paper").joinpath("kit.css").read_text(encoding="utf-8")
    return document(f"{title_of(game)}: a kit to print", sections, css)
