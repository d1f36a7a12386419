"""Phase E: alternating Fire Segments [21.3]."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rulesbook.battlefleet.tactical.damage import effect, take_hit
from rulesbook.battlefleet.tactical.lasers import (
    MAX_RANGE,
    fire_laser,
    firing_range,
    firing_strength,
    has_target,
    laser_ratings,
    ranges_to,
    ready_to_fire,
)
from rulesbook.battlefleet.tactical.missiles import detonate, own_missile
from rulesbook.battlefleet.tactical.phase import Detachment, Order, Phase, detachment, first_player
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.state import Battle, Departure
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log


class Strike(NamedTuple):
    """A result on its target, put into words only if the log is read."""

    target: Ship | Missile
    result: str

    def __str__(self) -> str:
        return effect(self.target, self.result)


def _lines_of_fire(by: Sequence[Ship | Missile], target: Ship | Missile) -> dict[str, object]:
    return {"side": by[0].side, "from": tuple([unit.position for unit in by]), "to": target.position}


def _suffer(battle: Battle, target: Ship | Missile, result: str) -> None:
    """A result takes effect at once [21.46]."""
    if isinstance(target, Missile):
        if take_hit(target, result) is None:
            del battle.missiles[target.number]
    elif (after := take_hit(target, result)) is not None:
        battle.ships[target.number] = after
    else:
        battle.departures += (Departure(battle.ships.pop(target.number), "destroyed"),)


@dataclass(frozen=True, slots=True)
class Fire(Order):
    """One ship, or the three of a Fire Group, at one target [21.33]."""

    ships: tuple[int, ...]
    target: int

    phases = ("combat",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        numbers = detachment(self.ships, "21.33")
        if any(number in battle.missiles for number in numbers):
            raise IllegalAction("21.24", "A missile has no laser.")
        ships = tuple(battle.own(number, "21.33") for number in numbers)
        target = battle.target(self.target, "21.33")
        if len(ships) > 1 and tuple(sorted(numbers)) not in battle.groups:
            raise IllegalAction("23.21", f"{numbers} were not made a Fire Group before the shooting began.")
        for ship in ships:
            if ship.number in battle.fired:
                raise IllegalAction("21.35", f"{ship} has already fired in this Combat Phase.")
        strength, reach = firing_strength(ships), firing_range(ships, target)
        shot = fire_laser(strength, reach.value, dice)
        log.add(
            "21.43",
            "{} fires at {}: {}; {}, {}." if shot.result != "-" else "{} fires at {}: {}; {}.",
            ships[0] if len(ships) == 1 else f"Fire Group {numbers}",
            target,
            reach,
            shot,
            Strike(target, shot.result),
            rests_on=laser_ratings(ships),
            kind="strike",
            shows=_lines_of_fire(ships, target),
        )
        _suffer(battle, target, shot.result)
        battle.fired += numbers
        battle.alternate()

    def __str__(self) -> str:
        return f"Fire {'Group ' * (len(self.ships) > 1)}{Detachment(self.ships)} at {label(self.target)}"


@dataclass(frozen=True, slots=True)
class Detonate(Order):
    missile: int
    target: int

    phases = ("combat",)
    heading = "Detonate"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        missile, target = own_missile(battle, self.missile, "22.39"), battle.target(self.target, "22.39")
        if not missile.aimed:
            raise IllegalAction("22.34", f"{missile} was only launched this turn; it can strike next turn.")
        if isinstance(target, Missile) or target.position != missile.position:
            raise IllegalAction("22.39", f"{missile} can attack only a ship in its own cube, {missile.position}.")
        cell = detonate(dice)
        parts, shows = (missile, target, dice.rolls[-1], cell), _lines_of_fire([missile], target)
        told = "{} detonates on {}: dice {}: {}, {}."
        log.add("22.39", told, *parts, Strike(target, cell.value), kind="strike", shows=shows)
        del battle.missiles[missile.number]  # [21.36]
        _suffer(battle, target, cell.value)
        battle.alternate()

    def __str__(self) -> str:
        return f"Detonate {label(self.missile)} on {label(self.target)}"


@dataclass(frozen=True, slots=True)
class CeaseFire(Order):
    """Skipping one segment gives up all the rest [21.37]."""

    phases = ("combat",)
    is_last_resort = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        log.add("21.37", "{}: no more fire this turn.", battle.side)
        battle.finish()

    def __str__(self) -> str:
        return "Cease fire for this turn"


def detonations(battle: Battle, side: str) -> list[Detonate]:
    return [
        Detonate(missile.number, ship.number)
        for missile in battle.missiles.values()
        if missile.aimed and missile.side == side
        for ship in battle.ships.values()
        if ship.position == missile.position and ship.side != side
    ]


def batteries(battle: Battle, side: str) -> list[tuple[Ship, ...]]:
    """What `side` can still fire: whole Fire Groups, then single ships [23.24]."""
    ready = {ship.number: ship for ship in ready_to_fire(battle, side)}
    groups = [tuple(ready[n] for n in group) for group in battle.groups if all(n in ready for n in group)]
    return groups + [(ship,) for ship in ready.values()]


class CombatPhase(Phase):
    name = "combat"
    title = "Combat Phase"

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        first_player(battle, self, "21.34", "fires first", dice, log)

    def has_choice(self, battle: Battle, side: str) -> bool:
        return has_target(battle, side) or bool(detonations(battle, side))

    def prompt(self, battle: Battle) -> str:
        missile = ", or detonate a missile" * bool(detonations(battle, battle.side))
        return (
            f"Your Fire Segment: fire one ship or one Fire Group{missile}. Ceasing fire ends your shooting this turn."
        )

    def actions(self, battle: Battle) -> Sequence[Action]:
        targets, menus = battle.targets(battle.side), []
        cubes, names = tuple([target.position for target in targets]), [target.number for target in targets]
        for ships in batteries(battle, battle.side):
            ranges = sorted(zip(ranges_to(ships, cubes), names, strict=True))
            if near := [number for distance, number in ranges if distance <= MAX_RANGE]:
                numbers = tuple([ship.number for ship in ships])
                menus.append(Menu("Fire", partial(Fire, numbers), {"target": near}, Detachment(numbers)))
        return Actions((CeaseFire(),), detonations(battle, battle.side), *menus)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if spent := [number for number, missile in battle.missiles.items() if missile.aimed]:
            log.add("22.39", "Out of fuel and removed: {}.", Detachment(spent))
            for number in spent:
                del battle.missiles[number]
        battle.groups = battle.fired = ()
