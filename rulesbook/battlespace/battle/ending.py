"""The End Phase [End Phase]."""

from collections.abc import Sequence

from rulesbook.battlespace.battle import falling, maneuvers, planet, victory
from rulesbook.battlespace.battle.control import keep_control, may_lose_control
from rulesbook.battlespace.battle.hits import apply_damage
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.battle.troops import land_troops
from rulesbook.battlespace.craft.design import TROOPS
from rulesbook.core import Action, Actions, Dice, Log, Order, Step


class FightOn(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Fight on"


FIGHT_ON = FightOn()


class FallingPhase(Step[Battle]):
    """A side is stopped only for a falling unit that had no move in which to choose its hex."""

    name = "falling"
    title = "End Phase"
    orders = (FightOn, falling.LetFall)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.gravity:
            falling.note_falling(battle)
        battle.waiting = battle.order if battle.falling else ()

    def asks(self, battle: Battle) -> bool:
        return falling.has_yet_to_choose(battle)

    def prompt(self, battle: Battle) -> str:
        units = falling.with_a_choice(battle)
        going = {side: ", ".join(u.name for u in units if u.falls == way) for side, way in falling.FALLS.items()}
        told = " ".join(f"To the {side}: {names}." for side, names in going.items() if names)
        return f"Gravity is about to pull these units down a row. {told} Send any the other way, or fight on."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return [FIGHT_ON, *falling.reversals(battle)]

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.falling = ()


def _air_damage(battle: Battle) -> dict[str, int]:
    """For each craft that was hit in atmosphere, the critical boxes that it lost."""
    found = {}
    for unit in battle.units.values():
        is_hit_in_air = unit.hit and unit.place == "flying" and planet.is_in_air(battle, unit.hex)
        if is_hit_in_air and unit.craft.design.kind not in TROOPS:
            found[unit.name] = unit.sheet.marked.bit_count() - unit.craft.marked.bit_count()
    return found


def _rest(battle: Battle, unit: Unit) -> None:
    """Make it ready for the next turn, with its fuel paid for [Fuel]."""
    craft, unit = battle.after_burn(unit), battle.changing(unit)
    unit.spent = 0
    if craft is not unit.craft or unit.evading or unit.hovering or unit.speed_change or unit.control_rolls:
        unit.craft, unit.velocity = craft, unit.velocity + unit.speed_change
        if not unit.velocity:
            unit.heading = unit.facing
        unit.evading = unit.hovering = False
        unit.speed_change = unit.control_rolls = 0


class EndPhase(Step[Battle]):
    name = "end"
    title = rule = "End Phase"
    summary = "Damage takes effect; Control Rolls; drag and gravity; orders to abandon ship."

    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self._offering = [section for section in sections if section.end_orders]
        self.orders = (FightOn, *(order for section in sections for order in section.end_orders))

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        in_air = _air_damage(battle) if battle.has_air else {}
        # Judged now, by the Safe Thrust that each unit had when it moved.
        strained = [unit.name for unit in battle.units.values() if unit.spent and unit.is_overthrusting]
        apply_damage(battle, dice, log)
        overtaxed = strained if battle.options.overthrust_rolls else ()
        for unit in list(battle.units.values()):
            if unit.name in in_air or unit.name in overtaxed or may_lose_control(unit):
                number = planet.control_number_here(battle, unit, unit.name in strained, in_air.get(unit.name, 0))
                causes = ["Control Rolls"] * (unit.name in overtaxed) + ["Atmosphere"] * (unit.name in in_air)
                keep_control(battle, unit.name, number, causes, dice, log)
        for section in self.sections:
            section.end_phase(battle, dice, log)
        if battle.gravity:
            for name in [unit.name for unit in battle.units.values() if unit.place == "flying"]:
                falling.drag_and_fall(battle, name, name in strained, dice, log)
            land_troops(battle, dice, log)
        apply_damage(battle, dice, log)
        hosts: dict[str, None] = {}
        for unit in battle.units.values():  # only their values change
            if unit.spent or unit.speed_change:
                _rest(battle, unit)
            if unit.host:
                hosts[unit.host] = None
        for host in hosts:
            maneuvers.bring_along(battle, battle.units[host])
        for section in self._offering:
            if section.may_decide(battle):
                battle.waiting = battle.order

    def _offers(self, battle: Battle) -> list[Sequence[Action]]:
        return [
            offer for section in self._offering if section.may_decide(battle) and (offer := section.decisions(battle))
        ]

    def asks(self, battle: Battle) -> bool:
        return bool(self._offers(battle)) and not victory.decision(battle)

    def prompt(self, battle: Battle) -> str:
        return "The damage has taken effect. Fight on, or give an order to a crew."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return Actions([FIGHT_ON], *self._offers(battle))

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if outcome := victory.decision(battle):
            battle.end(outcome)
        else:
            battle.turn += 1
