"""Editing a BattleSpace battle."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from rulesbook.battlespace.battle.ground import SDS_BASE
from rulesbook.battlespace.battle.planet import CEILINGS, GROUND, LOW_ORBIT
from rulesbook.battlespace.battle.state import Battle, Goal, Options, Unit
from rulesbook.battlespace.battle.victory import decision, has_failed
from rulesbook.battlespace.construction import Blueprint, build
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import QUALITIES
from rulesbook.battlespace.craft.design import STOWAGE, TROOPS, Design
from rulesbook.battlespace.operations.landing import GROUNDS, LANDERS
from rulesbook.battlespace.scenarios.deployment import start
from rulesbook.battlespace.scenarios.setup import SIDE_VIEW, Force, Placement, Setup, scenario, unit
from rulesbook.core import Hex
from rulesbook.core.errors import BadInput
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.core.plain_data import from_data, to_data
from rulesbook_widgets.editor.stage import Brush, Data, Entry, Stage, choice, entry, numbered, over_at_once, unused
from rulesbook_widgets.workshop.form import Field

_AIMS = "destroy", "capture", "escape", "set_down"


class SpaceStage(Stage):
    rules = "battle"
    beginnings: ClassVar = {
        "A small battle in space": scenario(
            {"Davion": unit("Union", (6, 9), "north-east", 2), "Kurita": unit("Leopard", (23, 8), "south-west", 2)},
            size=(30, 18),
        ),
        "A small battle above a planet": scenario(
            {"Davion": unit("Union", (14, 6), "right", 2), "Kurita": unit("Leopard", (14, 31), "left", 2)}, gravity=1
        ),
    }
    aiming = "To have a unit destroyed, captured, jumped out or landed, click it and tick that."

    def forces(self) -> list[str]:
        return [force["side"] for force in self.setup["forces"]]

    def units(self, force: int) -> list[Data]:
        units: list[Data] = self.setup["forces"][force]["units"]
        return units

    def label(self, unit: Data, key: str) -> str:
        host = unit["aboard"] or unit["docked_to"]
        return f"{key}, {'aboard' if unit['aboard'] else 'docked to'} {host}" if host else key

    def shown(self, view: Battle, key: str) -> Unit | None:
        return view.units.get(key)

    def stock(self) -> Mapping[str, Any]:
        return {name: name for name in (*roster.roster(), SDS_BASE)}

    def _free_hex(self, near: Hex, column: int | None = None) -> Hex:
        taken = {(it["column"], it["row"]) for it in self.all_units()} | set(map(tuple, self.setup["asteroids"]))
        columns = range(LOW_ORBIT * bool(self.setup["gravity"]), self.setup["columns"]) if column is None else [column]
        places = [(it, row) for it in columns for row in range(self.setup["rows"])]
        return min(
            (Hex.at(*it) for it in places if it not in taken), key=lambda it: abs(near.distance(it) - 2), default=near
        )

    def enlist(self, force: int, recruit: str | Design | Blueprint) -> Data:
        """Near the side's first unit and on its course, or wherever one of its kind must be."""
        craft, first = build(recruit) if isinstance(recruit, Blueprint) else recruit, self.units(force)[0]
        design = craft if isinstance(craft, Design) else None if craft == SDS_BASE else roster.design(craft)
        is_grounded = design is None or design.kind in (*TROOPS, "ground base")
        column = GROUND if design is None or is_grounded else CEILINGS.get(design.conventional)
        at = self._free_hex(Hex.at(first["column"], first["row"]), column)
        velocity = 0 if is_grounded or not (design and design.safe_thrust) else first["velocity"]
        where = at.column, at.row, first["heading"], velocity
        placed: Data = to_data(Placement(craft, self.new_name(str(craft)), *where, landed=is_grounded))
        self.units(force).append(placed)
        if design and design.kind in TROOPS:
            self._embark(force, placed)
        return placed

    def _embark(self, force: int, troops: Data) -> None:
        """In the first ship that the rules find room in. If none has any, they stay on the ground."""
        for ship in [it for it in self.units(force) if not (it["aboard"] or it["landed"])]:
            troops.update(aboard=ship["name"], landed=False)
            with suppress(BadInput):
                start(from_data(Setup, self.setup, "The set-up"), Options())
                return
        troops.update(aboard=None, landed=True)

    def _follow(self, old: str, new: str | None) -> None:
        """Whatever names a unit takes its new name, or lets go of it."""
        for other in self.all_units():
            other.update({way: new for way in ("aboard", "docked_to") if other[way] == old})
        for goal in self.setup["goals"]:
            goal.update({aim: list(filter(None, [new if it == old else it for it in goal[aim]])) for aim in _AIMS})
        self._drop_empty_goals()

    def _drop_empty_goals(self) -> None:
        self.setup["goals"] = [it for it in self.setup["goals"] if it["land"] or any(it[aim] for aim in _AIMS)]

    def discharge(self, force: int, unit: Data) -> None:
        """What it carries goes with it."""
        for carried in [it for it in self.units(force) if it["aboard"] == unit["name"]]:
            self.discharge(force, carried)
        for docked in [it for it in self.all_units() if it["docked_to"] == unit["name"]]:
            docked.update(column=unit["column"], row=unit["row"])
        self.units(force).remove(unit)
        self._follow(unit["name"], None)

    def add_force(self) -> None:
        at = self._free_hex(Hex.at(self.setup["columns"] - 1, self.setup["rows"] // 2))
        first = Placement("Leopard", self.new_name("Leopard"), at.column, at.row)
        self.setup["forces"].append(to_data(Force(unused("Pirates", self.forces()), (first,))))

    def remove_force(self, force: int) -> None:
        gone = self.setup["forces"].pop(force)
        for it in gone["units"]:
            self._follow(it["name"], None)
        self.setup["goals"] = [goal for goal in self.setup["goals"] if goal["side"] != gone["side"]]
        self.setup["holder"] = None if self.setup["holder"] == gone["side"] else self.setup["holder"]

    def place(self, unit: Data, pane: str, place: Hex, shown: Unit) -> None:
        is_down = bool(self.setup["gravity"]) and place.column == GROUND
        unit.update(column=place.column, row=place.row, aboard=None, docked_to=None, landed=is_down)
        unit["velocity"] *= not is_down

    def brushes(self) -> Mapping[str, Brush]:
        def rock(pane: str, place: Hex) -> None:
            rocks, here = self.setup["asteroids"], [place.column, place.row]
            (rocks.remove if here in rocks else rocks.append)(here)

        return {"adds or removes an asteroid": rock}

    def flaw(self, view: Battle) -> str:
        if side := next((side for side in view.sides if has_failed(view, side)), None):
            return f"{side} cannot reach its goal yet: it lacks the troops, the boarders or a ship ready to jump."
        return over_at_once(decision(view))

    def _goal(self, side: str) -> Data:
        """Its first, which is the one that the forms show."""
        goals: list[Data] = [*self.setup["goals"], to_data(Goal(side))]
        return next(goal for goal in goals if goal["side"] == side)

    def _aim(self, side: str, aim: str, value: object) -> None:
        goal = self._goal(side)
        self.setup["goals"] += [goal] * (goal not in self.setup["goals"])
        goal[aim] = value
        self._drop_empty_goals()

    def force_entries(self, force: int) -> list[Entry]:
        record = self.setup["forces"][force]

        def rename(name: str) -> None:
            old, record["side"] = record["side"], self.checked_name(name, record["side"], self.forces())
            for holder, field in ((self.setup, "holder"), *((goal, "side") for goal in self.setup["goals"])):
                holder[field] = record["side"] if holder[field] == old else holder[field]

        called = entry(record, "side", "Called", width=110)._replace(put=rename)
        return [called, entry(record, "is_clan", "Keeps to the Clan rules")]

    def unit_entries(self, force: int, unit: Data, shown: Unit) -> list[Entry]:
        def rename(name: str) -> None:
            old, names = unit["name"], [it["name"] for it in self.all_units()]
            unit["name"] = self.checked_name(name, old, names)
            self._follow(old, unit["name"])

        def stow(host: str | None) -> None:
            way = "docked_to" if design.is_dropship else "aboard"
            unit.update(column=shown.hex.column, row=shown.hex.row, landed=False, **{way: host})

        design, host = shown.craft.design, unit["aboard"] or unit["docked_to"]
        entries = [
            entry(unit, "name", "Name", width=110)._replace(put=rename),
            Entry(Field("quality", "Crew", shown.craft.quality, QUALITIES), partial(unit.__setitem__, "quality")),
        ]
        if not host:
            labels = {"column": "Altitude", "row": "Along"} if self.setup["gravity"] else {}
            entries += [entry(unit, name, labels.get(name, ""), width=48) for name in ("column", "row", "velocity")]
            entries.append(entry(unit, "heading", "", numbered(SIDE_VIEW if self.setup["gravity"] else DIRECTIONS)))
        if design.is_dropship or design.kind in STOWAGE:
            hosts = {it["name"]: it["name"] for it in self.units(force) if it is not unit and not it["aboard"]}
            entries.append(choice("host", "Carried by", host, "nothing", hosts, stow))
        if design.kind == "fighter":
            field = Field("fighters", "Fighters", shown.craft.fighters, width=48)
            entries += [Entry(field, partial(unit.__setitem__, "fighters")), entry(unit, "alamos", "", width=48)]
        elif design.kind not in (*TROOPS, "ground base"):
            field = Field("boarders", "Boarders", shown.boarders, width=56)
            entries.append(Entry(field, partial(unit.__setitem__, "boarders")))
        if design.kind in ("jumpship", "warship"):
            entries += [entry(unit, "sail_out", "Sail out"), entry(unit, "jump_ready", "Ready to jump")]
        return entries + self._prize_entries(self.forces()[force], unit["name"], design)

    def _prize_entries(self, owner: str, name: str, design: Design) -> list[Entry]:
        """A side wins once it has done one thing to every unit that is ticked for it."""

        def tick(side: str, aim: str, is_wanted: bool) -> None:
            self._aim(side, aim, [it for it in self._goal(side)[aim] if it != name] + [name] * is_wanted)

        can_be_taken, enemies = design.is_dropship or design.is_large, [it for it in self.forces() if it != owner]
        aims = [(side, "destroy", "destroy it") for side in enemies]
        aims += [(side, "capture", "capture it") for side in enemies if can_be_taken]
        aims += [(owner, "escape", "jump out with it")] * (design.kind in ("jumpship", "warship"))
        aims += [(owner, "set_down", "land it")] * bool(self.setup["gravity"] and design.kind in LANDERS)
        return [
            Entry(
                Field(f"{aim} {side}", f"{side} must {words}", name in self._goal(side)[aim]), partial(tick, side, aim)
            )
            for side, aim, words in aims
        ]

    def map_entries(self) -> list[Entry]:
        def lay_planet(is_wanted: bool) -> None:
            setup.update(gravity=float(is_wanted), airless=False)

        def weigh(gravity: float) -> None:
            """A 0 on the way to 0.5 must not take the planet away, and this box with it."""
            if gravity <= 0:
                raise BadInput("A planet's gravity must be more than 0.")
            setup["gravity"] = gravity

        setup = self.setup
        size = [entry(setup, name, "", width=56) for name in ("columns", "rows")]
        planet = [
            Entry(Field("gravity", "Gravity (G)", float(setup["gravity"]), step=0.1), weigh),
            entry(setup, "landing_ground", "Landing ground", tuple(GROUNDS)),
            entry(setup, "runway", "Runway (m)"),
            entry(setup, "airless", "The planet has no air"),
        ]
        has_planet = bool(setup["gravity"])
        return [*size, Entry(Field("planet", "Above a planet", has_planet), lay_planet), *planet * has_planet]

    def goal_entries(self) -> list[Entry]:
        holders, hold = {side: side for side in self.forces()}, partial(self.setup.__setitem__, "holder")
        landings = [
            Entry(
                Field(f"land {side}", f"Troops that {side} must land", self._goal(side)["land"]),
                partial(self._aim, side, "land"),
            )
            for side in self.forces()
            if self.setup["gravity"]
        ]
        limit = entry(self.setup, "turn_limit", "Turns")
        return [
            limit,
            choice("holder", "Wins by lasting that long", self.setup["holder"], "nobody", holders, hold),
            *landings,
        ]
