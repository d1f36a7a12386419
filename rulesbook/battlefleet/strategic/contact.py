"""Phase C: when fleets meet, each may withdraw [9.1], and the defender may surrender [9.47]."""

from collections.abc import Sequence
from functools import lru_cache, partial

from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.abstract_battle import clash_of
from rulesbook.battlefleet.strategic.combat import holds_orbit
from rulesbook.battlefleet.strategic.conquest import contact_of, settle
from rulesbook.battlefleet.strategic.in_secret import InSecret
from rulesbook.battlefleet.strategic.physics import BURNS
from rulesbook.battlefleet.strategic.refusals import cannot_hurry, not_a_task_force, not_among
from rulesbook.battlefleet.strategic.state import Contact, Voyage, War
from rulesbook.battlefleet.strategic.task_forces import FleetMenu, Named, in_sailing_order, launch, under_orders
from rulesbook.battlefleet.strategic.trips import trip
from rulesbook.battlefleet.strategic.units import Group, Unit, numbers
from rulesbook.battlefleet.strategic.worlds import HOME, WORLDS
from rulesbook.core import Action, Actions, Bar, Dice, Job, Log, Menu, Order, Step, Where, Who, counted
from rulesbook.core.figures import IN_FORCE, Figures

_CONTACTS = tuple(Job("contact", subject=world) for world in WORLDS)


@lru_cache(maxsize=1024)
def _nearest_first(here: str, turn: int, figures: Figures) -> list[str]:
    return sorted((world for world in WORLDS if world != here), key=lambda world: trip(here, world, turn).distance)


def havens(war: War) -> list[str]:
    """Where the side to act may withdraw to: its own worlds with a Base first, and the nearest first."""
    guarded, side = {unit.world for unit in war.units.values() if unit.kind == "Base"}, war.side
    others = _nearest_first(war.here, war.turn, IN_FORCE.get())
    return sorted(others, key=lambda world: (war.owners[world] != side, world not in guarded))


def staying(war: War) -> list[Unit]:
    """The ships that the side to act may still withdraw."""
    ordered = under_orders(war)
    ships = [ship for ship in war.ships_at(war.here, war.side) if ship.number not in ordered]
    return ships if war.job.step == "stand" else [ship for ship in ships if ship.number in war.leaving]


def must_go(war: War) -> list[Unit]:
    ships = [ship for ship in staying(war) if ship.number in war.leaving] if war.leaving else []
    return ships[war.job.number :]


def _shared_haven(war: War) -> str:
    """Where the side to act has already sent ships, if the rest must follow them [9.15, 19.13]."""
    return "" if war.tactical else next((each.destination for each in war.voyages if each.side == war.side), "")


def open_havens(war: War) -> list[str]:
    return [shared] if (shared := _shared_haven(war)) else havens(war)


def _no_haven(war: War, destination: str) -> Bar | None:
    if destination == war.here:
        return Bar("9.16", "Withdrawing ships must go to another world; a cometary orbit will not do.")
    if bar := not_among(destination, "9.15"):
        return bar
    if (shared := _shared_haven(war)) and destination != shared:
        return Bar("9.15", "Ships that withdraw together share one destination, and yours is {}.", shared)
    return None


def _cannot_hurry_away(war: War, ships: Sequence[Unit], destination: str, burn: int) -> Bar | None:
    if bar := cannot_hurry(war, ships, destination, burn):
        return bar
    if war.contact and war.contact.fought:
        return Bar("9.81", "Ships that have fought have no fuel left for speed.")
    if len(ships) < len(staying(war)) or any(voyage.side == war.side for voyage in war.voyages):
        return Bar("9.15", "Withdrawing ships go as one, so they can burn fuel only if all go under one order.")
    return None


class Retreat(Order[War]):
    """Withdraw ships from the contested world. `burn` is for the optional rule on combat fuel."""

    ships: Who[tuple[int, ...]]
    destination: Where[str]
    burn: int = 0

    secret = True

    def bar(self, war: War) -> Bar | None:
        if bar := not_a_task_force(war, self.ships, "9.11"):
            return bar
        if stuck := set(self.ships).difference(numbers(staying(war))):
            return Bar("9.11", "{} is not among the ships that can now leave {}.", war.units[min(stuck)], war.here)
        if bar := _no_haven(war, self.destination):
            return bar
        return _cannot_hurry_away(war, war.named(self.ships), self.destination, self.burn) if self.burn else None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.voyages += (Voyage(war.side, self.ships, self.destination, self.burn),)
        log.add("9.12", "Noted in secret: {}.", self, only=(war.side,))
        if not (staying(war) or may_surrender(war) if war.job.step == "stand" else must_go(war)):
            war.finish()

    def __str__(self) -> str:
        burning = f", burning {self.burn}" if self.burn else ""
        return f"Withdraw {Group(self.ships)} to {self.destination}{burning}"


class Stand(Order[War]):
    """Fight with everything that has not been withdrawn."""

    secret = True

    def bar(self, war: War) -> Bar | None:
        dry = must_go(war)
        return Bar("9.82", "Withdraw the ships that are out of fuel first: {}.", Group(numbers(dry))) if dry else None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.finish()

    def __str__(self) -> str:
        return "Stand and fight"


def may_surrender(war: War) -> bool:
    world = war.here
    if war.tactical or war.owners[world] != war.side or contact_of(war).rolls:
        return False
    return any(not unit.is_ship and not unit.is_neutralized for unit in war.units_at(world, war.side))


class Surrender(Order[War]):
    """Give up the world and its Base without a battle. Any ships there withdraw to `destination`."""

    destination: Where[str] = ""

    secret = True

    def bar(self, war: War) -> Bar | None:
        if not may_surrender(war):
            reason = "that takes a working Base of yours, abstract combat, and a battle not yet begun"
            return Bar("9.47", "{} cannot be surrendered: {}.", war.here, reason)
        return _no_haven(war, self.destination) if staying(war) else None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        if ships := staying(war):
            war.voyages += (Voyage(war.side, numbers(ships), self.destination),)
        war.seal("surrender")

    def __str__(self) -> str:
        return f"Surrender, and withdraw to {self.destination}" if self.destination else "Surrender"


class CombatPhase(Step[War]):
    name = "combat"
    title = "Combat Phase"
    rule = "9.2"
    summary = "From the Sun outward: withdraw, surrender or fight. Captures move morale."

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.phase = self.name
        war.do_next(*_CONTACTS)
        if war.in_truce:
            war.do_next(Job("ceasefire"))


def meet(war: War, dice: Dice, log: Log) -> None:
    world, attacker = war.here, war.attacker_at(war.here)
    if not war.in_truce and (ships := war.ships_at(world, attacker)):
        war.contact = Contact(world)
        log.add("8.15", "{}: {} in orbit at {}, which the enemy holds.", attacker, counted(len(ships), "ship"), world)
        war.do_next(Job("stand", subject=world))


def _withdrawals(war: War) -> list[Sequence[Action]]:
    """The least that the side to act can do, and then every way to withdraw."""
    ships, forced, open_to = staying(war), must_go(war), open_havens(war)
    parts: list[Sequence[Action]] = [[Retreat(numbers(forced), open_to[0])] if forced else [Stand()]]
    if ships:
        parts.append(FleetMenu("Withdraw", Retreat, in_sailing_order(war, ships), {"to": open_to}))
    if len(ships) > 1:
        axes: dict[str, Sequence[object]] = {"ship": list(map(Named, ships)), "to": open_to}
        parts.append(Menu("Withdraw one", lambda ship, to: Retreat((ship.unit.number,), to), axes))
    if ships and war.options.burns:
        burns = [burn for burn in BURNS[1:] if not _cannot_hurry_away(war, ships, open_to[0], burn)]
        parts.append(Menu("Hurry away", partial(Retreat, numbers(ships)), {"to": open_to, "burn": burns}))
    return parts


def _leave(war: War, log: Log) -> None:
    voyages, war.voyages = war.voyages, ()
    for side in SIDES:
        if any(voyage.side == side for voyage in voyages):
            log.reveal()
            log.add("9.14", "{}: ships withdraw from {}.", side, war.here)
    launch(war, voyages, log)


class Standing(InSecret):
    """Before each roll of a battle, or before a tactical one."""

    name = "stand"
    orders = (Stand, Retreat, Surrender)

    def choosers(self, war: War) -> tuple[str, ...]:
        is_base_asked = not (contact_of(war).rolls or war.tactical)  # it may surrender
        sides = war.attacker_at(war.here), war.owners[war.here]
        return tuple(side for side in sides if is_base_asked or war.ships_at(war.here, side))

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        world, rolls = war.here, contact_of(war).rolls
        if not holds_orbit(war.units_at(world, war.owners[world])) or (rolls and clash_of(war).winner):
            return
        war.waiting = self.choosers(war)
        for side in war.waiting:
            if not rolls and any(ship.is_fit for ship in war.ships_at(world, enemy_of(side))):
                war.leaving += tuple(ship.number for ship in war.ships_at(world, side) if not ship.fuel)  # [9.82]

    def prompt(self, war: War) -> str:
        world, contact = war.here, contact_of(war)
        if dry := must_go(war):
            return f"At {world}, ships without fuel must withdraw: {Group(numbers(dry))}."
        role = "defend" if war.owners[world] == war.side else "attack"
        if not contact.rolls:
            choice = "In secret, stand or withdraw ships. Strengths are revealed only if both stand."
            stake = " To surrender it loses the war." if world == HOME[war.side] and may_surrender(war) else ""
            return f"You {role} {world}.{stake} {choice}"
        attack, defence = contact.revealed
        return f"You {role} {world}. The last roll was made at {attack} against {defence}. Fight on, or withdraw?"

    def offers(self, war: War) -> Sequence[Action]:
        parts = _withdrawals(war)
        if may_surrender(war):
            parts.append(Menu("Surrender", Surrender, {"to": open_havens(war)}) if staying(war) else [Surrender()])
        return Actions(*parts)

    def end(self, war: War, dice: Dice, log: Log) -> None:
        log.reveal()
        _leave(war, log)
        world, surrendered, war.sealed, war.leaving = war.here, bool(war.sealed), {}, ()
        attacker, defender = war.attacker_at(world), war.owners[world]
        attackers = war.ships_at(world, attacker)
        if not attackers:
            settle(war, defender, log)
        elif surrendered:
            log.add("9.47", "{} is surrendered without a battle.", world)
            settle(war, attacker, log)
        elif holds_orbit(war.units_at(world, defender)):
            war.do_next(Job("engage" if war.tactical else "round", subject=world))
        elif war.tactical or not all(ship.has_major_damage for ship in attackers):
            settle(war, attacker, log)
        else:
            log.add("9.27", "Ships with major damage cannot take {}, and must withdraw.", world)
            settle(war, defender, log)


class Retreating(Step[War]):
    """Ships that have to leave are given a course. The job's number is how many of them may stay."""

    name = "retreat"
    orders = (Retreat,)

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        if sum(ship.side == war.job.side for ship in war.named(war.leaving)) > war.job.number:
            war.waiting = (war.job.side,)

    def prompt(self, war: War) -> str:
        return f"{counted(len(must_go(war)), 'ship')} of yours must leave {war.here}. Where to?"

    def offers(self, war: War) -> Sequence[Action]:
        return Actions(*_withdrawals(war))

    def end(self, war: War, dice: Dice, log: Log) -> None:
        _leave(war, log)
        war.leaving = numbers(ship for ship in war.named(war.leaving) if ship.side != war.job.side)
