"""A battle's table as layers in pixels. The live plan and its still both draw this."""

from collections.abc import Sequence
from math import dist

from rulesbook.ftcamp.ftl import MAX_CHARGE
from rulesbook.ftcamp.movement import destination
from rulesbook.ftcamp.state import OVERSHOT, Battle, Craft
from rulesbook.ftcamp.surface import OUTWARD, ZONE_DEPTH, Point, Stretch, ahead
from rulesbook.ftcamp.terrain import NON_PLAYER
from rulesbook.tabletop.colours import GREY, YELLOW, livery
from rulesbook.tabletop.svg import OUTLINES, Svg
from rulesbook_widgets.drawing.layers import CIRCLE, Labels, Layer, Pen, Word, add_layer, add_words, arrowhead, placed

WIDTH, HEIGHT = 570, 450
GROUND, _SPACE, _RULING, _INK, _DIM = "#1b2333", "#0d1321", "#2b3550", "#f2f2f2", "#a9b0c0"
_MARGIN = 38  # room for the scale, and for dragging a ship off the table
_TERRAIN = {"dust": ("#b08fc7", 9), "asteroids": ("#a59a86", 6), "planetoid": ("#c98f5f", 3.5)}  # colour and radius


class PlanSketch:
    """The layers, from the bottom: `ground`, `areas`, `notes`, `vectors`, `models`, `labels`."""

    def __init__(self, view: Battle, selected: str = "") -> None:
        self.view, surface = view, view.surface
        self.scale = min((WIDTH - 2 * _MARGIN) / surface.length, (HEIGHT - 2 * _MARGIN) / surface.width)
        self.ground: Layer = {}
        self.areas: Layer = {}
        self.vectors: Layer = {}
        self.models: Layer = {}
        self.notes: list[Word] = []
        self._names = Labels(WIDTH, HEIGHT)
        self.labels = self._names.words
        self._add_table()
        self._add_features()
        self._add_zones()
        self._add_scrolls()
        shown = [c for c in view.craft.values() if c.is_on_table or (c.status == OVERSHOT and not c.aboard)]
        for craft in shown:
            self._add_craft(craft, craft.name == selected)
        for craft in sorted(shown, key=lambda craft: craft.name != selected):
            note = f" FTL {craft.charge}/{MAX_CHARGE}" if craft.charge else ""
            note = f" (back turn {craft.due_back})" if craft.status == OVERSHOT else note
            self._names.add(*self.pixel(craft.at), craft.name + note, _INK, 13)
        self._add_entries()

    def pixel(self, at: Point) -> Point:
        x, y = self.view.surface.centre
        return WIDTH / 2 + (at[0] - x) * self.scale, HEIGHT / 2 - (at[1] - y) * self.scale

    def point(self, pixel: Point) -> Point:
        """The inverse of `pixel`, to the nearest half mu."""
        x, y = self.view.surface.centre
        x, y = x + (pixel[0] - WIDTH / 2) / self.scale, y - (pixel[1] - HEIGHT / 2) / self.scale
        return round(2 * x) / 2, round(2 * y) / 2

    def _draw(self, layer: Layer, pen: Pen, points: Sequence[Point]) -> None:
        layer.setdefault(pen, []).append([self.pixel(point) for point in points])

    def _colour(self, player: str) -> str:
        return livery(self.view.players.index(player)).colour

    def _add_table(self) -> None:
        length, width = self.view.surface
        self._draw(self.ground, Pen(GREY, _SPACE), _box(0, 0, length, width))
        step = 12 if max(length, width) <= 144 else 24
        for x in range(0, length + 1, step):
            self._draw(self.ground, Pen(_RULING), [(x, 0), (x, width)])
            self.notes.append(Word(self.pixel((x, 0))[0], self.pixel((0, 0))[1] + 17, str(x), _DIM, 9))
        for y in range(0, width + 1, step):
            self._draw(self.ground, Pen(_RULING), [(0, y), (length, y)])
            self.notes.append(Word(self.pixel((0, 0))[0] - 19, self.pixel((0, y))[1], str(y), _DIM, 9))
        left, top = self.pixel((0, width))
        self.notes += [
            Word(WIDTH / 2, self.pixel((0, 0))[1] + 30, "x (mu)", _DIM),
            Word(left - 16, top - 22, "y (mu)", _DIM),
            Word(WIDTH / 2, top - 22, "north (course 12)", _DIM),
        ]

    def _add_features(self) -> None:
        for name, kind, at in self.view.features.values():
            if self.view.surface.holds(at):
                x, y = self.pixel(at)
                if kind in NON_PLAYER:
                    self.models.setdefault(Pen(_INK, GREY), []).append(placed(OUTLINES["diamond"], (x, y), 4))
                    self._names.add(x, y, name, _DIM, 12)
                else:
                    colour, radius = _TERRAIN[kind]
                    pen = Pen(colour, colour, 0.5, 0.4)
                    self.areas.setdefault(pen, []).append(placed(CIRCLE, (x, y), radius * self.scale))
                    self.notes.append(Word(x, y, kind, _DIM, 9))

    def _rim(self, stretch: Stretch, depth: float) -> list[list[Point]]:
        """A stretch of the rim as a box on each edge that it touches."""
        surface, boxes = self.view.surface, []
        start, left = stretch.middle - stretch.width / 2, min(stretch.width, surface.rim)
        while left > 0.01:
            edge, along = surface.edge_at(start + 0.001)
            run = min(left, (along if edge in ("north", "west") else surface.edge_length(edge) - along) + 0.001)
            boxes.append(_box(*surface.point(start + 0.001), *surface.point(start + run - 0.001, depth)))
            start, left = start + run, left - run
        return boxes

    def _add_zones(self) -> None:
        view = self.view
        for alliance, share in view.shares.items():
            colour = self._colour(next(player for player in view.players if view.alliances[player] == alliance))
            for box in self._rim(share, -3 / self.scale):
                self._draw(self.areas, Pen(colour, colour, 0.8), box)
        zones = [(player, zone, "") for player, zone in view.zones.items() if not view.turn]
        zones += [
            (force.player, force.zone, force.name)
            for force in view.forces.values()
            if force.zone and (not force.has_arrived or force.name in view.placing)
        ]
        for player, zone, name in zones:
            colour = self._colour(player)
            for box in self._rim(zone, ZONE_DEPTH):
                self._draw(self.areas, Pen(colour, colour, 1, 0.12 if name else 0.3), box)
            self._draw(self.vectors, Pen(colour), [view.surface.point(zone.middle, d / self.scale) for d in (-11, 4)])
            if name:
                self.notes.append(Word(*self.pixel(view.surface.point(zone.middle, ZONE_DEPTH + 3)), name, colour))

    def _add_scrolls(self) -> None:
        """Tint the empty strip that a scroll would give up."""
        length, width = surface = self.view.surface
        for due in self.view.scrolls_due[:1] if self.view.turn and not self.view.outcome else ():
            dx, dy = OUTWARD[due.edge]
            low = length - due.distance if dx < 0 else 0, width - due.distance if dy < 0 else 0
            high = due.distance if dx > 0 else length, due.distance if dy > 0 else width
            self._draw(self.areas, Pen(YELLOW, YELLOW, 0.6, 0.12), _box(*low, *high))
            self.notes.append(Word(*self.pixel((surface.centre[0], width - 3)), str(due), YELLOW, 12))

    def _add_arrow(self, start: Point, end: Point, pen: Pen) -> None:
        tail, tip = self.pixel(start), self.pixel(end)
        if dist(tail, tip) > 2:
            self.vectors.setdefault(pen, []).extend([[tail, tip], arrowhead(tail, tip, 6)])

    def _add_craft(self, craft: Craft, is_selected: bool) -> None:
        colour, shape, _ = livery(self.view.players.index(craft.player))
        at, size = self.pixel(craft.at), 4 if craft.ship.hull < 12 else 5.5
        pen = Pen(_INK, colour, 0.45 if craft.status == OVERSHOT or craft.is_offline else 1)
        self.models.setdefault(pen, []).append(placed(OUTLINES.get(shape, CIRCLE), at, size))
        self._names.avoid(*at, size)
        if is_selected:
            self.models.setdefault(Pen(YELLOW), []).append(placed(CIRCLE, at, 11))
        if craft.is_on_table and not craft.tug:
            self._add_arrow(craft.at, destination(self.view, craft), Pen(colour))

    def _add_entries(self) -> None:
        for force in self.view.forces.values():
            if force.entry and not force.has_arrived:
                at, course, speed = force.entry
                pen = Pen(self._colour(force.player), opacity=0.8)
                self.models.setdefault(pen, []).extend(placed(CIRCLE, self.pixel(at), size) for size in (3, 7))
                self._add_arrow(at, ahead(at, course, speed), pen)
                self._names.add(*self.pixel(at), force.name, pen.stroke, 15)

    def still(self) -> Svg:
        svg = Svg(WIDTH, HEIGHT + 20, "Plan of the table")
        svg.add("rect", width=WIDTH, height=HEIGHT, fill=GROUND)
        add_layer(svg, self.ground)
        add_layer(svg, self.areas)
        add_words(svg, self.notes)
        add_layer(svg, self.vectors, 1.5)
        add_layer(svg, self.models)
        add_words(svg, self.labels)
        x = 10.0
        for index, player in enumerate(self.view.players):
            svg.marker(x, HEIGHT + 10, livery(index).marker, livery(index).colour)
            svg.text(x + 10, HEIGHT + 14, player)
            x += 30 + 6.5 * len(player)
        return svg


def _box(x: float, y: float, other_x: float, other_y: float) -> list[Point]:
    return [(x, y), (other_x, y), (other_x, other_y), (x, other_y), (x, y)]
