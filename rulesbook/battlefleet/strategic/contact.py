"""Phase C: when fleets meet, each may withdraw [9.1], and the defender may surrender [9.47]."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.combat import holds_orbit
from rulesbook.battlefleet.strategic.conquest import contact_of, settle
from rulesbook.battlefleet.strategic.rounds import clash_of
from rulesbook.battlefleet.strategic.stage import Command, Stage, one_of, own_ships
from rulesbook.battlefleet.strategic.state import Contact, Job, Voyage, War
from rulesbook.battlefleet.strategic.transit import FleetMenu, Named, in_sailing_order, launch, under_orders
from rulesbook.battlefleet.strategic.trips import trip
from rulesbook.battlefleet.strategic.units import Group, Unit, counted, numbers
from rulesbook.battlefleet.strategic.worlds import HOME, WORLDS
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log


def havens(war: War) -> list[str]:
    """Where the side to act may withdraw to: its own worlds with a Base first, and the nearest first."""
    here = war.job.world
    guarded = {unit.world for unit in war.units.values() if not unit.is_ship}
    return sorted(
        (world for world in WORLDS if world != here),
        key=lambda world: (war.owners[world] != war.side, world not in guarded, trip(here, world, war.turn).distance),
    )


def staying(war: War) -> list[Unit]:
    """The ships that the side to act may still withdraw."""
    ordered = under_orders(war)
    ships = [ship for ship in war.ships_at(war.job.world, war.side) if ship.number not in ordered]
    return [ship for ship in ships if war.job.name == "stand" or ship.number in war.leaving]


def must_go(war: War) -> list[Unit]:
    ships = [ship for ship in staying(war) if ship.number in war.leaving]
    return ships[war.job.number :]


def open_havens(war: War) -> list[str]:
    chosen = [voyage.destination for voyage in war.voyages if voyage.side == war.side]
    return chosen[:1] if chosen and not war.tactical else havens(war)  # [9.15, 19.13]


def _check_haven(war: War, destination: str) -> None:
    one_of(destination, "9.15")
    if destination == war.job.world:
        raise IllegalAction("9.16", "Withdrawing ships must go to another world; a cometary orbit will not do.")
    if destination not in (allowed := open_havens(war)):
        raise IllegalAction("9.15", f"Ships that withdraw together share one destination, and yours is {allowed[0]}.")


@dataclass(frozen=True, slots=True)
class Retreat(Command):
    """Withdraw ships from the contested world."""

    ships: tuple[int, ...]
    destination: str

    stages = ("stand", "retreat")
    secret = True

    def checked(self, war: War) -> list[Unit]:
        """Its ships, or a refusal."""
        if self.ships == ():
            raise IllegalAction("8.14", "A Task Force needs at least one ship.")
        ships, free = own_ships(war, self.ships, "9.11"), staying(war)
        for ship in ships:
            if ship not in free:
                raise IllegalAction("9.11", f"{ship} is not among the ships that can now leave {war.job.world}.")
        _check_haven(war, self.destination)
        return ships

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.voyages += (Voyage(war.side, numbers(self.checked(war)), self.destination),)
        log.add("9.12", "Noted in secret: {}.", self, only=(war.side,))
        if not (staying(war) or may_surrender(war) if war.job.name == "stand" else must_go(war)):
            war.finish()

    def __str__(self) -> str:
        return f"Withdraw {Group(self.ships)} to {self.destination}"


@dataclass(frozen=True, slots=True)
class Stand(Command):
    """Fight with everything that has not been withdrawn."""

    stages = ("stand",)
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if dry := must_go(war):
            raise IllegalAction("9.82", f"Withdraw the ships that are out of fuel first: {Group(numbers(dry))}.")
        war.finish()

    def __str__(self) -> str:
        return "Stand and fight"


def may_surrender(war: War) -> bool:
    world = war.job.world
    if war.tactical or war.owners[world] != war.side or world == HOME[war.side] or contact_of(war).rolls:
        return False
    return any(not unit.is_ship and not unit.is_neutralized for unit in war.units_at(world, war.side))


@dataclass(frozen=True, slots=True)
class Surrender(Command):
    """Give up the world and its Base without a battle. Any ships there withdraw to `destination`."""

    destination: str = ""

    stages = ("stand",)
    secret = True

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if not may_surrender(war):
            reason = "only a working Base away from home can be, in abstract combat and before the first roll"
            raise IllegalAction("9.47", f"{war.job.world} cannot be surrendered: {reason}.")
        if ships := staying(war):
            _check_haven(war, self.destination)
            war.voyages += (Voyage(war.side, numbers(ships), self.destination),)
        war.seal("surrender")

    def __str__(self) -> str:
        return "Surrender" + f", and withdraw to {self.destination}" * bool(self.destination)


def _begin_phase(war: War, dice: Dice, log: Log) -> None:
    war.next(*[Job("ceasefire")] * war.in_truce, *(Job("contact", world) for world in WORLDS))


def _meet(war: War, dice: Dice, log: Log) -> None:
    world = war.job.world
    attacker = war.attacker_at(world)
    if not war.in_truce and (ships := war.ships_at(world, attacker)):
        war.contact = Contact(world)
        log.add("8.15", "{}: {} in orbit at {}, which the enemy holds.", attacker, _ships(ships), world)
        war.next(Job("stand", world))


def _ships(ships: list[Unit]) -> str:
    return counted(len(ships), "ship")


def _ask(war: War, dice: Dice, log: Log) -> None:
    world, rolls = war.job.world, contact_of(war).rolls
    if not holds_orbit(war.units_at(world, war.owners[world])) or (rolls and clash_of(war).winner):
        return
    for side in (war.attacker_at(world), war.owners[world]):
        if war.ships_at(world, side) or not (rolls or war.tactical):
            war.waiting += (side,)
        if not rolls and any(ship.is_fit for ship in war.ships_at(world, enemy_of(side))):
            war.leaving += tuple(ship.number for ship in war.ships_at(world, side) if not ship.fuel)  # [9.82]


def _prompt(war: War) -> str:
    world, contact = war.job.world, contact_of(war)
    if dry := must_go(war):
        return f"At {world}, ships without fuel must withdraw: {Group(numbers(dry))}."
    role = "defend" if war.owners[world] == war.side else "attack"
    if not contact.rolls:
        return f"You {role} {world}. In secret, stand or withdraw ships. Strengths are revealed only if both stand."
    attack, defence = contact.revealed
    return f"You {role} {world}. The last roll was made at {attack} against {defence}. Fight on, or withdraw?"


def _actions(war: War) -> Sequence[Action]:
    ships, forced, open_to = staying(war), must_go(war), open_havens(war)
    parts: list[Sequence[Action]] = [[Retreat(numbers(forced), open_to[0])] if forced else [Stand()]]
    if ships:
        parts.append(FleetMenu("Withdraw", Retreat, in_sailing_order(war, ships), {"to": open_to}))
    if len(ships) > 1:
        axes: dict[str, Sequence[object]] = {"ship": list(map(Named, ships)), "to": open_to}
        parts.append(Menu("Withdraw one", lambda ship, to: Retreat((ship.unit.number,), to), axes))
    if war.job.name == "stand" and may_surrender(war):
        parts.append(Menu("Surrender", Surrender, {"to": open_to}) if ships else [Surrender()])
    return Actions(*parts)


def _leave(war: War, dice: Dice, log: Log) -> None:
    voyages, war.voyages = war.voyages, ()
    for side in SIDES:
        if any(voyage.side == side for voyage in voyages):
            log.reveal()
            log.add("9.14", "{}: ships withdraw from {}.", side, war.job.world)
    launch(war, voyages, log)
    war.leaving = tuple(n for n in war.leaving if war.job.name != "stand" and war.units[n].side != war.job.side)


def _resolve(war: War, dice: Dice, log: Log) -> None:
    log.reveal()
    _leave(war, dice, log)
    world, surrendered, war.sealed = war.job.world, bool(war.sealed), {}
    attacker, defender = war.attacker_at(world), war.owners[world]
    attackers = war.ships_at(world, attacker)
    if not attackers:
        settle(war, defender, log)
    elif surrendered:
        log.add("9.47", "{} is surrendered without a battle.", world)
        settle(war, attacker, log)
    elif holds_orbit(war.units_at(world, defender)):
        war.next(Job("engage" if war.tactical else "round", world))
    elif war.tactical or not all(ship.has_major_damage for ship in attackers):
        settle(war, attacker, log)
    else:
        log.add("9.27", "Ships with major damage cannot take {}, and must withdraw.", world)
        settle(war, defender, log)


def _ask_loser(war: War, dice: Dice, log: Log) -> None:
    own = [number for number in war.leaving if war.units[number].side == war.job.side]
    war.waiting = (war.job.side,) * (len(own) > war.job.number)


def _retreat_prompt(war: War) -> str:
    return f"{_ships(must_go(war))} of yours must leave {war.job.world}. Where to?"


STAGES = {
    "combat": Stage(_begin_phase),
    "contact": Stage(_meet),
    "stand": Stage(_ask, _prompt, _actions, _resolve),
    "retreat": Stage(_ask_loser, _retreat_prompt, _actions, _leave),  # the job's number is how many may stay
}
