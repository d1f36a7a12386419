"""A form for a battle of one's own."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import ipywidgets as w

from rulesbook.battlespace.craft.craft import QUALITIES
from rulesbook.battlespace.craft.design import Design
from rulesbook.battlespace.craft.roster import design, roster
from rulesbook.battlespace.scenarios.setup import Placement, Setup, scenario, unit
from rulesbook.core.errors import BadInput
from rulesbook_widgets.play.launcher import Launcher
from rulesbook_widgets.workshop.form import Field, Form, Rows, Section

_SIDES = ("Davion", "Kurita")  # those of the duel, which fills the launcher's list of sides
_MOST_UNITS = 10
_WORLDS = ("above a planet", "above an airless world")
_ROCKS = ((18, 6), (19, 7), (22, 10), (21, 13), (24, 15), (20, 18), (23, 20), (26, 8), (16, 15), (27, 19))


class BattleBuilder(Launcher):
    """Choose two fleets and where they meet. Any `designs` of your own join the roster."""

    def __init__(self, designs: Iterable[Design] = ()) -> None:
        flying = [x for x in (*designs, *map(design, roster())) if (x.bays or x.sheet) and x.conventional == "no"]
        self._designs = {x.name: x for x in flying}
        super().__init__("battlespace", ["dropship-duel"])

    def setup_form(self) -> w.Widget:
        line = (
            Field("craft", "Craft", "Union", tuple(self._designs)),
            Field("name", "Name", "", width=130),
            Field("quality", "Crew", "regular", QUALITIES),
            Field("velocity", "Velocity", 2),
        )
        sections = [
            Section(
                side,
                [
                    Field(f"{side} clan", "Keeps to the Clan rules", False),
                    Rows(side, f"Add a {side} unit", line, _MOST_UNITS),
                ],
            )
            for side in _SIDES
        ]
        place = Field("place", "Meet", "in open space", ("in open space", "among asteroids", *_WORLDS))
        self.fleets = Form([*sections, Section("Where", [place])])
        self.fleets.fill({"Davion": [{}, {"craft": "Corsair"}], "Kurita": [{"craft": "Leopard"}, {"craft": "Shilone"}]})
        return self.fleets

    def setup(self) -> Setup:
        self.fleets.check()
        values = self.fleets.values
        if not all(values[side] for side in _SIDES):
            raise BadInput("Each side needs at least one unit.")
        is_planet, used = values["place"] in _WORLDS, Counter[str]()
        forces = {
            side: [
                self._placed(entry, index, side == _SIDES[0], is_planet, used)
                for index, entry in enumerate(values[side])
            ]
            for side in _SIDES
        }
        return scenario(
            forces,
            clans=[side for side in _SIDES if values[f"{side} clan"]],
            gravity=float(is_planet),
            airless=values["place"] == _WORLDS[1],
            asteroids=_ROCKS if values["place"] == "among asteroids" else (),
        )

    def _placed(
        self, entry: dict[str, Any], index: int, is_first: bool, is_planet: bool, used: Counter[str]
    ) -> Placement:
        """The sides line up at opposite ends, from the middle outwards."""
        name = entry["name"].strip() or entry["craft"]
        used[name] += 1
        offset = (index + 1) // 2 * (-1) ** index
        if is_planet:
            at, heading = (14 + offset, 4 if is_first else 33), "right" if is_first else "left"
        else:
            at, heading = (5 if is_first else 38, 13 + 2 * offset), "north-east" if is_first else "south-west"
        if used[name] > 1:
            name += f" {used[name]}"
        return unit(self._designs[entry["craft"]], at, heading, entry["velocity"], name, quality=entry["quality"])

    def still_html(self) -> str:
        return "<i>Run this cell to choose two fleets in a form, and fight it out.</i>"
