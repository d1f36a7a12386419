"""Diagrams of what lies on the table: the order of play, a record sheet and the maps."""

from rulesbook.core import Hex
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.charts import COLUMNS, ROWS, chart
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.deployment import await_wind
from rulesbook.galleons.battle.opening import new_battle
from rulesbook.galleons.battle.scenarios import SCENARIOS
from rulesbook.galleons.battle.setup import BattleOptions
from rulesbook.galleons.boards.picture import piece_of
from rulesbook.galleons.boards.sheet import WIDTH, draw_sheet
from rulesbook.galleons.boards.terrain import GRID, legend, terrain
from rulesbook.tabletop import SAND, Pane, Text, box_around
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.diagram import Diagram, flow
from rulesbook.tabletop.svg import Svg

_TURN = (
    ("Initiative", "Fires grow. Men change stations. Each side rolls a die, and the higher says who moves first."),
    (
        "First side moves",
        "Ships above their ceiling sink to it. Then each ship flies her whole move, one after another.",
    ),
    ("Both sides fire", "Any loaded gun may fire. Roll for all the shots, and only then for their damage."),
    ("First side repairs", "Its men fight fires and try to free whatever is jammed."),
    ("Second side moves", "In the same way."),
    ("Both sides fire", "Only guns that have not yet fired in this turn."),
    ("Second side repairs", "Then the next turn begins."),
)
_DAMAGE = (
    ("Location", "Roll a die for each hit: hull, crew, gun or critical. From below, crew becomes hull."),
    ("Which part", "For a gun, draw lots among those that face the firer. For a critical hit, roll two dice."),
    ("Armour", "If it covers that part, it may halve the damage value or stop the shot."),
    ("Mark the sheet", "Cross off boxes, men or the gun, or carry out the critical hit."),
    ("Officers", "The first time that a ship loses men in a phase, a 6 makes one an officer or petty officer."),
)
_BOARDING = (
    ("Initiative Phase", "Form the party, with an officer. Declare a ram or a grapple."),
    ("Your move", "Reach her hex at her level, and ram or grapple her. Say that the party will cross."),
    ("Both sides fire", "Men who fall to small arms come out of the party."),
    ("Crossing", "Five men cross for each size of the smaller hull, or half as many over a bow or stern."),
    ("The fight", "Every man on her deck rolls a die. Both sides then take their losses."),
    ("Later turns", "In each of your phases more men may cross, and the fight goes on."),
)
# Where each letter goes on a Sky Runner's sheet, and what it points out.
_CALL_OUTS = (
    (262, 29, "Hull size, armour and speed.", "Speed is her movement points for a turn."),
    (122, 145, "The deck plan, with the bow at the top.", "A gun's lines show where it can fire."),
    (260, 112, "Each gun's figures (chapter 2).", "A circle is one man of its crew."),
    (140, 205, "Hull boxes, with a row for each level.", "The top row is the highest that she can fly."),
    (140, 275, "The men at the crank.", "Each row is worth a point of speed."),
    (350, 205, "The rest of her men, a box for each.", "Chapter 3 says what they do."),
)


def the_turn() -> Diagram:
    return flow("One turn", _TURN)


def damage_steps() -> Diagram:
    return flow("After a hit", _DAMAGE)


def boarding_steps() -> Diagram:
    return flow("A boarding", _BOARDING)


def sheet_explained() -> Svg:
    unit = ship("Sky Runner")
    height = draw_sheet(Svg(WIDTH, 0, ""), unit, 0)
    svg = Svg(WIDTH + 320, height, "A record sheet, and its parts")
    draw_sheet(svg, unit, 0)
    svg.line([(WIDTH + 4, 8), (WIDTH + 4, height - 8)], "#ccc")
    for place, (x, y, what, more) in enumerate(_CALL_OUTS):
        row = 30 + 48 * place
        for left, top in ((x, y), (WIDTH + 26, row)):
            svg.marker(left, top, "circle", "#1272b8", 9)
            svg.text(left, top + 4, "ABCDEF"[place], fill="#fff", text_anchor="middle", font_weight="bold")
        svg.text(WIDTH + 42, row - 2, what, font_weight="bold")
        svg.text(WIDTH + 42, row + 12, more)
    return svg


def the_set_up(scenario: str) -> Diagram:
    """The whole map as bare hexes, with the kit's usual places for a scenario over flat country."""
    battle = new_battle(SCENARIOS[scenario], BattleOptions())
    await_wind(battle)
    colours, units = side_colours(battle.sides), battle.units.values()
    pieces = [
        piece_of(battle, it, colours)._replace(
            label=f"{it.hex}, {DIRECTIONS[it.facing]}, {ALTITUDES[it.altitude]}", health=None
        )
        for it in units
    ]
    numbers = [Text((Hex.at(it, 0).centre[0], 0.9), f"{it:02}", size=9) for it in range(COLUMNS)]
    numbers += [Text((-1, Hex.at(0, it).centre[1]), f"{it:02}", size=9) for it in range(ROWS)]
    focus = box_around([*(it.at for it in numbers), Hex.at(COLUMNS - 1, ROWS - 1).centre])
    title = f"{battle.title}: one way to set up, on {COLUMNS} columns of {ROWS} hexes"
    return Diagram(Pane("map", focus, SAND, (GRID,), numbers, (), pieces, title, piece_size=0.6), size=(660, 590))


def the_map(name: str) -> Diagram:
    """The "city" or the "kraag", with its hexes' names."""
    ground = chart(name)
    places = {near for place in (*ground.city, *ground.fortress) for near in place.within(1)}
    names = [Text(place.centre, str(place), size=10, shift=(0, 13)) for place in sorted(places)]
    focus = box_around((place.centre for place in places), 0.5)
    pane = Pane("map", focus, SAND, terrain(name), names, title=f"The {name} (house map)", legend=legend(ground))
    return Diagram(pane, size=(520, 400))
