"""Putting a scenario's units on the map."""

from dataclasses import replace
from functools import lru_cache

from rulesbook.battlespace.battle.ground import SDS_BASE, sds_base
from rulesbook.battlespace.battle.initiative import InitiativePhase
from rulesbook.battlespace.battle.marines import MARINES_PER_TON, crew_strength
from rulesbook.battlespace.battle.planet import CEILINGS, GROUND, INTERFACE
from rulesbook.battlespace.battle.state import Battle, Options, Unit
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import Craft, Quality
from rulesbook.battlespace.craft.design import STOWAGE, TROOPS, Design
from rulesbook.battlespace.operations.charging import quick_charge_target
from rulesbook.battlespace.operations.docking import collars_taken
from rulesbook.battlespace.operations.landing import LANDERS
from rulesbook.battlespace.scenarios.setup import Placement, Setup
from rulesbook.core import Hex, Job
from rulesbook.core.errors import BadInput, unknown
from rulesbook.core.figures import IN_FORCE, Figures

_latest: list[tuple[Setup, Figures, Battle]] = []  # a study starts the same battle thousands of times


def start(setup: Setup, options: Options) -> Battle:
    figures = IN_FORCE.get()
    for known, under, battle in _latest:
        if known is setup and under is figures and battle.options == options:
            return battle.copy()
    _latest[:] = [(setup, figures, battle := _deployed(setup, options))]
    return battle.copy()


def _deployed(setup: Setup, options: Options) -> Battle:
    placed = [(force.side, placement) for force in setup.forces for placement in force.units]
    units = {placement.name: _unit(side, placement, setup) for side, placement in placed}
    state = Battle(
        setup.title,
        tuple(force.side for force in setup.forces),
        tuple(force.side for force in setup.forces if force.is_clan),
        options,
        setup.columns,
        setup.rows,
        float(setup.gravity),  # as a save gives it back
        tuple(Hex.at(*rock) for rock in setup.asteroids),
        setup.goals,
        setup.holder,
        options.turn_limit or setup.turn_limit,
        units,
        landing_ground=setup.landing_ground,
        runway=setup.runway,
        airless=setup.airless,
        job=Job(InitiativePhase.name),
        waiting=(setup.forces[0].side,),
    )
    for place in ("docked", "aboard"):
        for carried in [carried for carried in units.values() if carried.place == place]:
            state.put(_stowed(state, carried))
    for side, lander in ((goal.side, units[name]) for goal in setup.goals for name in goal.set_down):
        if not (setup.gravity and lander.side == side and lander.craft.design.kind in LANDERS):
            raise BadInput(f"A set_down goal needs a planet, and a craft of that side that can land: not {lander}.")
    return state


def _craft(placement: Placement) -> Craft:
    given = placement.craft
    if isinstance(given, Craft):
        if given.fate or placement.fighters is not None:
            raise BadInput(f"{placement.name} cannot start destroyed, or change its number of fighters once made.")
        return replace(given, name=placement.name, quality=placement.quality or given.quality)
    particulars = placement.name, placement.fighters, placement.quality or "regular"
    return _new(given, *particulars) if isinstance(given, Design) else _from_roster(given, IN_FORCE.get(), *particulars)


def _new(design: Design, name: str, fighters: int | None, quality: Quality) -> Craft:
    return Craft.new(design if fighters is None else roster.with_fighters(design, fighters), name, quality)


@lru_cache(maxsize=256)  # many set-ups have the same craft
def _from_roster(kind: str, figures: Figures, name: str, fighters: int | None, quality: Quality) -> Craft:
    return _new(sds_base() if kind == SDS_BASE else roster.design(kind), name, fighters, quality)


def _unit(side: str, placement: Placement, setup: Setup) -> Unit:
    craft, at, heading = _craft(placement), Hex.at(placement.column, placement.row), placement.heading
    design, has_air = craft.design, setup.gravity and not setup.airless
    is_landed = placement.landed or design.kind == "ground base"
    is_clan = design.clan or any(force.side == side and force.is_clan for force in setup.forces)
    seats = MARINES_PER_TON * design.capacity("cargo")
    faults = (
        (craft.fighters > roster.SQUADRON and not is_clan, f"be a Clan unit to have over {roster.SQUADRON} fighters"),
        (design.kind == "shuttle" and placement.boarders > seats, f"carry at most {seats:g} Marine Points"),
        (is_landed and (not setup.gravity or at.q != GROUND or placement.velocity), "be still in a Ground hex"),
        (design.kind in TROOPS and not setup.gravity, "have a planet to drop on"),
        (design.conventional != "no" and not has_air, "have air to fly in"),
        (at.q > CEILINGS.get(design.conventional, at.q) and not placement.aboard, "start no higher than its ceiling"),
        (design.is_large and setup.gravity and at.q <= (INTERFACE if has_air else GROUND), "start in space"),
        (placement.quick_hours is not None and not placement.jump_ready, "be jump_ready to have quick_hours"),
        (placement.sail_out and not craft.sail_integrity, "have a sail to spread"),
        (placement.alamos > craft.fighters, "have a fighter to carry each Alamo"),
        (placement.loose and design.kind != "fighter", "be a fighter unit to fly in loose formation"),
    )
    if need := next((need for is_wrong, need in faults if is_wrong), None):
        raise BadInput(f"{placement.name} must {need}.")
    if placement.quick_hours is not None:
        quick_charge_target(craft, placement.quick_hours)
    return Unit(
        placement.name,
        side,
        craft,
        at,
        heading,
        heading,
        placement.velocity,
        at.step(heading + 3),
        "docked" if placement.docked_to else "aboard" if placement.aboard else "landed" if is_landed else "flying",
        placement.docked_to or placement.aboard,
        loose=placement.loose,
        sail_out=placement.sail_out,
        boarders=float(placement.boarders),
        defenders=float(crew_strength(design) if placement.defenders is None else placement.defenders),
        alamos=placement.alamos,
        ground=placement.ground,
        piloting=placement.piloting,
        jump_ready=placement.jump_ready,
        quick_hours=placement.quick_hours and float(placement.quick_hours),
    )


def _stowed(state: Battle, carried: Unit) -> Unit:
    """Checked against its host's collars or bays, and put in its hex."""
    host = state.units.get(carried.host or "")
    if host is None or host.name == carried.name or host.place == "aboard":
        raise unknown("ship to carry a unit called", carried.host, [n for n in state.units if n != carried.name])
    design, mates = carried.craft.design, state.carried_by(host.name, carried.place)
    if carried.place == "docked":
        fits = design.is_dropship or (design.is_large and host.craft.design.kind == "station")
        taken = sum(collars_taken(host.craft, mate.craft) for mate in mates)
        has_room = fits and host.place == "flying" and taken <= host.craft.working_collars
    else:
        holds = set(STOWAGE.get(design.kind, ()))
        rivals = [mate for mate in mates if holds.issuperset(STOWAGE.get(mate.craft.design.kind, ()))]
        has_room = sum(mate.craft.fighters or 1 for mate in rivals) <= sum(map(host.craft.design.capacity, holds))
    if not has_room:
        raise BadInput(f"{host.name} has no {'collar' if carried.place == 'docked' else 'bay'} for {carried.name}.")
    return carried.carried_with(host)
