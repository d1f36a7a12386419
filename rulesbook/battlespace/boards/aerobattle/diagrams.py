"""AeroBattle's diagrams for the chapters. Each is worked out by the rule that it shows."""

from collections.abc import Iterator, Sequence

from rulesbook.battlespace.aerobattle import flight, ground
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.ground_attacks import DiveBomb, GroundAttack, RippleBomb, Strafe, Strike
from rulesbook.battlespace.aerobattle.gunnery import angle_of_attack
from rulesbook.battlespace.aerobattle.mapboard import CENTRE, GroundUnit, Mapboard, attack_line
from rulesbook.battlespace.aerobattle.rules import AEROBATTLE
from rulesbook.battlespace.aerobattle.setup import AeroOptions, air_battle, ground_unit, sortie
from rulesbook.battlespace.boards.aerobattle import patterns
from rulesbook.battlespace.boards.aerobattle.picture import FIRE, Picture
from rulesbook.battlespace.boards.aerobattle.scenery import EARTH, HAZE, region
from rulesbook.core import Hex, load_table
from rulesbook.core.dice import rolls
from rulesbook.core.figures import IN_FORCE
from rulesbook.tabletop import PLAIN, Bead, HexGrid, Line, Pane, Patch, Piece, Shape, Text, box_around
from rulesbook.tabletop.colours import BLUE, GREEN, ORANGE, PINK, side_colours
from rulesbook.tabletop.diagram import Diagram, flow
from rulesbook.tabletop.hexes import centre

_GRID = (HexGrid(0, 0, 17, 17),)


def _raid(*units: GroundUnit, facing: str = "north", altitude: str = "low") -> Picture:
    """A Corsair over the mapboard, about to declare its attack."""
    raider = sortie("Corsair", (4, 4), facing, altitude, bombs=["HE"] * 5 + ["cluster"])
    forces = {"Blue": [raider], "Red": units or [ground_unit("Tank", (8, 8), 40)]}
    sky = AEROBATTLE.start(air_battle(forces, Mapboard(raider.hex), size=(9, 9)), AeroOptions())
    sky.waiting = (raider.name,)
    return Picture(sky, side_colours(sky.sides))


def _counter(fighter: Fighter) -> Piece:
    return _raid().fighter(fighter)._replace(label="", badge="", health=None, lift=0)


def turn_order() -> Diagram:
    return flow("An AeroBattle turn", ((step.title, step.summary) for step in AEROBATTLE.sequence))


def levels() -> Diagram:
    """The six levels, and the attacks on the ground that each allows."""
    table, marks = load_table("battlespace", "aero-altitude"), list[Shape]()
    columns = {**ground.ATTACK_ALTITUDES, "return fire": range(flight.NOE, flight.MEDIUM + 1)}
    for level in flight.ALTITUDES:
        ceiling = table.number(level, flight.altitude_name(level), "ceiling")
        marks.append(Text((-0.3, level), f"{level}  {flight.altitude_name(level)}", anchor="end", is_bold=True))
        marks.append(Text((-3.6, level), f"to {ceiling:,} m", anchor="end"))
        for place, (name, allowed) in enumerate(columns.items()):
            x, colour = 3 * place, FIRE if name == "return fire" else GREEN
            corners = [(x, level - 0.5), (x + 3, level - 0.5), (x + 3, level + 0.5), (x, level + 0.5)]
            marks.append(Patch([corners], colour, 0.5 * (level in allowed), "#8886"))
    marks += [Text((3 * place + 1.5, 7), name) for place, name in enumerate(columns)]
    title = "The heights from which each attack can be made, and at which the ground can answer"
    return Diagram(Pane("levels", (-5.5, 1.2, 18, 7.2), PLAIN, marks=marks, title=title), size=(720, 240))


def turning() -> Diagram:
    """The cheapest courses to two endings."""

    def pane(title: str, end: Hex, facing: int) -> Pane:
        start, fighter = Hex.at(6, 11), _raid().sky.active
        course = flight.Course(*fighter.handling.courses(IN_FORCE.get())[end, facing])
        flown = list(course.flown(start, 0))
        path = [centre(start), *(centre(place) for place, _ in flown)]
        marks: list[Shape] = [Line(path, BLUE, 3), *(Bead(at, str(n), BLUE) for n, at in enumerate(path[1:-1], 1))]
        marks.append(_counter(fighter._replace(hex=start)))
        last = _counter(fighter._replace(hex=flown[-1][0], facing=facing))
        title = f"{title}: {course.velocity} hexes, {course.thrust} thrust"
        return Pane("turn", box_around(path, 0.2), HAZE, _GRID, marks, pieces=[last], title=title, scales=(30, 30))

    return Diagram(pane("Slow", Hex(2, -2), 3), pane("Faster", Hex(4, -6), 2), size=(260, 250))


def hit_columns() -> Diagram:
    target = _raid().sky.active._replace(hex=CENTRE)
    colours, marks = {"fore": GREEN, "right": BLUE, "aft": ORANGE, "left": PINK}, list[Shape]()
    for (angle, colour), (x, y) in zip(colours.items(), ((0, 3), (2.2, 0), (0, -3), (-2.2, 0)), strict=True):
        places = [it for it in CENTRE.within(4) if angle_of_attack(target._replace(hex=it), target) == angle]
        marks.append(region(places, colour, 0.3, colour))
        marks.append(Text((centre(CENTRE)[0] + x, centre(CENTRE)[1] + y), angle, size=13, is_bold=True))
    focus, title = box_around(map(centre, CENTRE.within(4)), 0.3), "The column for a shot from the same altitude"
    return Diagram(Pane("columns", focus, HAZE, _GRID, marks, pieces=[_counter(target)], title=title), size=(360, 340))


def two_maps() -> Diagram:
    picture = _raid(facing="north-east")
    sky = picture.sky
    sky.lines = {sky.active.name: attack_line(CENTRE, sky.active.facing)}
    air = picture.air(())._replace(title="It ends its move in the mapboard's hex", scales=(40, 40))
    return Diagram(air, picture.ground(())._replace(title="Its attack line runs the way it faces"), size=(360, 380))


def _board(title: str, picture: Picture, marks: Sequence[Shape], focus: Sequence[Hex]) -> Pane:
    pieces = [piece._replace(health=None, label="") for piece in picture.ground(()).pieces]
    return Pane("mapboard", box_around(map(centre, focus)), EARTH, _GRID, marks, pieces=pieces, title=title)


def attacks() -> Diagram:
    picture, first = _raid(), Hex.at(8, 10)
    orders: dict[str, GroundAttack] = {
        "Strike: one unit": Strike("Tank", ()),
        "Strafing: five hexes": Strafe(first, ()),
        "Dive: a cluster bomb": DiveBomb(CENTRE, ("cluster",)),
        "Ripple: four HE": RippleBomb(first, ("HE",) * 4, 4),
    }
    focus = Hex.at(7, 5), Hex.at(9, 11)
    flown = picture.attack_line(picture.sky.active, attack_line(CENTRE, 0)[5:-5])

    def pattern(order: GroundAttack) -> list[Shape]:
        return [*(shape for shape in patterns.ghost(picture, order) if isinstance(shape, Patch)), flown]

    panes = (_board(title, picture, pattern(it), focus) for title, it in orders.items())
    return Diagram(*panes, size=(177, 270))


def scatter() -> Diagram:
    def pane(title: str, is_ripple: bool) -> Pane:
        faces: dict[Hex, list[str]] = {}
        for die in range(1, 7):
            faces.setdefault(ground.scatter(CENTRE, 0, rolls(die, 3), is_ripple), []).append(str(die))
        marks: list[Shape] = [region([CENTRE], FIRE, 0.5, FIRE)]
        for place, dice in faces.items():
            marks.append(
                Line([centre(CENTRE), centre(CENTRE.step(round(CENTRE.bearing(place) / 60), 2))], has_arrow=True)
            )
            marks.append(Text(centre(place), " or ".join(dice), size=13, is_bold=True))
        return Pane("scatter", box_around(map(centre, CENTRE.within(3))), EARTH, _GRID, marks, title=title)

    return Diagram(pane("A dive bomb's direction, flying north", False), pane("A ripple's", True), size=(300, 270))


def _answers(picture: Picture, line: Sequence[Hex]) -> Iterator[Shape]:
    sky = picture.sky
    for unit in sky.standing:
        gap, climb = min(map(unit.hex.distance, line)), ground.altitude_range(sky.active.altitude)
        number = ground.return_to_hit(unit, sky.active, line).value
        verdict = f"hits on {number}" if unit in patterns.guns_on(sky, line) else "cannot fire"
        yield Text(centre(unit.hex), f"needs range {gap} + {climb}: {verdict}", anchor="start", shift=(18, 0))


def return_fire() -> Diagram:
    places = {"A": (4, 6), "B": (7, 8), "C": (9, 11)}
    picture = _raid(*(ground_unit(name, at, 40, [(5, 9)]) for name, at in places.items()))
    line = attack_line(Hex.at(4, 6), 0)
    marks = [picture.attack_line(picture.sky.active, line[5:-5], 1), *_answers(picture, line)]
    title = "Guns of range 9, and a fighter at low altitude (level 3)"
    return Diagram(_board(title, picture, marks, (Hex.at(3, 4), Hex.at(15, 12))), size=(480, 330))
