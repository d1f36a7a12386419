"""A toy designer that uses every feature of the shared parts."""

from dataclasses import dataclass

from rulesbook_widgets.workshop.designer import Budget, Designer, Field, Report, Rows, Section

import rulesbook as rb
from rulesbook.core.files import Format
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.tabletop.svg import Svg, tick_boxes


@dataclass(frozen=True)
class Gun:
    kind: str
    count: int
    mount: str = "deck"


@dataclass(frozen=True)
class Boat:
    name: str = "Gnat"
    hull: int = 2
    has_ram: bool = False
    guns: tuple[Gun, ...] = (Gun("light", 1),)


FORMAT, TONS = Format("boat", 1), {"light": 10, "heavy": 40}


class Boatyard(Designer[Boat]):
    kind, file_limit = FORMAT.name, FORMAT.limit

    def __init__(self):
        guns = Rows("guns", "Add a gun", [Field("kind", "Gun", "light", list(TONS)), Field("count", "Number", 1)], 3)
        hull = [Field("name", "Name", ""), Field("hull", "Hull size", 1), Field("has_ram", "Ram", False)]
        sections = [Section("Hull", hull), Section("Guns", [guns])]
        examples = {"Gnat": Boat(), "Hulk": Boat("Hulk", 9, guns=())}
        super().__init__("battlefleet", Boat(), sections, examples, [Field("seed", "Seed", 1)])

    def hidden(self, values):
        return ["has_ram"] if values["hull"] < 2 else []

    def report(self, design):
        weights = {"guns": sum(TONS.get(gun.kind, 0) * gun.count for gun in design.guns), "ram": 5 * design.has_ram}
        faults = [("Weight", "She is too heavy.")] * (sum(weights.values()) > 20 * design.hull)
        return Report([Budget("Weight", weights, 20 * design.hull, "tons")], {"Hull hits": 4 * design.hull}, faults)

    def draw_sheet(self, design):
        svg = Svg(300, 80, design.name)
        svg.text(8, 18, design.name)
        tick_boxes(svg, 8, 28, 4 * design.hull, 3)
        return svg

    def write(self, design, name):
        return FORMAT.encode(to_data(design))

    def read(self, content, name):
        return from_data(Boat, FORMAT.decode(content, name), name)

    def battle(self, design, seed):
        return rb.new_game("battlefleet", "first-pallas", seed=seed)
