"""A craft back from a battle or a voyage, and its damage entered in a ledger."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.craft.craft import Craft, weapons_system
from rulesbook.battlespace.craft.design import Design
from rulesbook.battlespace.craft.fuel import fuel_bays
from rulesbook.battlespace.operations.flight_deck import casualties
from rulesbook.battlespace.operations.hangar import Hangar
from rulesbook.battlespace.operations.ledger import Ledger, has_upkeep, upkeep_of
from rulesbook.core.dice import SeededDice
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import using
from rulesbook.core.game import Game

_AFTER_THE_BATTLE = 10**9  # a place in the game's series of dice that no battle reaches
_SHOT_DOWN = "is destroyed"


class Return(NamedTuple):
    """A craft as it set out and as it came back. `outing` names the battle or voyage, and no other."""

    before: Craft
    after: Craft
    outing: str
    side: str = ""
    recovered: int = 0  # of the fighters that were crossed off on the way
    is_prize: bool = False  # `side` has captured it

    @property
    def entry(self) -> str:
        """What a ledger notes, so that no damage is entered twice."""
        return f"{self.after}, back from {self.outing}"


def survivors(battle: Battle) -> dict[str, tuple[str, Craft]]:
    """The side and the sheet of each craft that a ledger could keep, with any fighter unit that was shot down."""
    lost = {gone.unit.name: gone.how for gone in battle.departures if gone.is_lost}
    found = {}
    for name, unit in battle.everyone.items():
        craft = unit.sheet
        is_shot_down = craft.design.kind == "fighter" and craft.fate == lost.get(name) == _SHOT_DOWN
        if has_upkeep(craft.design) and (is_shot_down or not (craft.fate or name in lost)):
            found[name] = unit.side, craft
    return found


def returns_from(game: Game) -> list[Return]:
    """The craft that have come through a finished fleet battle. A prize comes back with the side that took it.

    The ships of a player's own design are first, and then the other ships.
    """
    if not isinstance(end := game.now.state, Battle) or end.outcome is None:
        raise BadInput("Craft come back only from a BattleSpace fleet battle that is over.")
    with using(game.figures):
        first = game.rules.start(game.setup, game.options).everyone
    dice, winners, found = SeededDice(game.seed, _AFTER_THE_BATTLE), end.outcome.winners, []
    for name, (side, after) in survivors(end).items():
        before = first[name].craft
        if before.design != after.design:  # the roster has been corrected since the game was saved
            before = Craft.new(after.design, name, after.quality)
        can_recover = after.design.kind == "fighter" and (side in winners or not winners)
        recovered = casualties(after, dice, before.fighters).repairable if can_recover else 0
        if recovered or not after.fate:
            outing = f"{game.name} (no. {game.seed})"
            found.append(Return(before, after, outing, side, recovered, side != first[name].side))
    return sorted(found, key=lambda back: (not back.after.design.upkeep, not back.after.design.sheet))


class Homecoming(NamedTuple):
    """What a battle or a voyage hands on to a ledger. `side` is the player's, if there are sides."""

    returns: Sequence[Return]
    side: str = ""


def after_battle(game: Game, side: str) -> Homecoming:
    if not (returns := returns_from(game)):
        raise BadInput("No craft has come back to be repaired.")
    return Homecoming(returns, side)


def is_fitted(design: Design, system: str) -> bool:
    """A Critical Damage box is the same for every ship of a kind, so it has boxes for systems that some lack."""
    if system.endswith("weapons"):
        return any(weapons_system(bay, design) == system for bay in design.bays)
    if hold := re.fullmatch(r"bay (\d)( door)?", system):
        return int(hold[1]) <= len(design.holds)
    fittings = {
        "lithium battery": design.lithium_battery,
        "grav deck": design.grav_decks,
        "battery": design.batteries,
        "jump sail array": design.sail_integrity,
        "repair facilities": design.repair_dock != "none",
        "escape systems": design.escape_pods + design.lifeboats,
        "docking collar": design.is_dropship or design.collars,
    }
    return bool(fittings.get(system, True))


def is_same_class(one: Design, other: Design) -> bool:
    """Whether damage marked on one's record sheet means the same on the other's."""
    figures = "name", "kind", "tons", "armor", "bays", "holds", "strength"
    return all(getattr(one, figure) == getattr(other, figure) for figure in figures)


def _with_hits(craft: Craft, before: Craft, after: Craft) -> Craft:
    """Each new hit goes in its own box, or in another of the system's if that one is crossed out already."""
    for system, mask in craft.grid.masks.items():
        if (new := after.marked & ~before.marked & mask) and is_fitted(craft.design, system):
            craft = craft.with_marks(craft.marked | new).with_damage(system, (new & craft.marked).bit_count())
    lost = {*craft.lost_bays, *(place for place in after.lost_bays if place not in before.lost_bays)}
    return replace(craft, lost_bays=tuple(sorted(lost)))


def _with_losses(craft: Craft, before: Craft, after: Craft) -> Craft:
    """`craft` with all that happened between `before` and `after`."""
    craft = _with_hits(craft, before, after) if craft.design.sheet else craft
    armor = tuple(max(0, own - was + now) for own, was, now in zip(craft.armor, before.armor, after.armor, strict=True))
    hold_fuel = craft.hold_fuel - before.hold_fuel + after.hold_fuel
    return replace(
        craft,
        armor=armor,
        sail_integrity=max(0, craft.sail_integrity - before.sail_integrity + after.sail_integrity),
        fuel=max(0, min(craft.fuel - before.fuel + after.fuel, craft.fuel_capacity)),
        odd_fuel=after.odd_fuel,
        hold_fuel=max(0, min(hold_fuel, sum(fuel_bays(craft).values()))),
        tired_days=craft.tired_days + max(0, after.tired_days - before.tired_days),
        fate=craft.fate or ("" if craft.design.sheet or armor[0] else "is grounded"),
    )


def entered(back: Return, ledger: Ledger | None = None) -> Ledger:
    """A ledger with the damage of an outing added to what it had. By default it is a new one."""
    ledger = ledger or Ledger(back.before, upkeep_of(back.before))
    if not is_same_class(ledger.craft.design, back.after.design):
        raise BadInput(f"{back.after} is not of the same design as {ledger.craft}, whose ledger this is.")
    if back.entry in ledger.outings:
        raise BadInput(f"The ledger of {ledger.craft} already has the damage from {back.outing}.")
    craft = _with_losses(ledger.craft, back.before, back.after)
    is_rebuilding = ledger.hangar.is_rebuilding and craft.armor == ledger.craft.armor
    recovered = min(back.recovered, ledger.craft.fighters - craft.fighters)
    hangar = Hangar(ledger.hangar.casualties + recovered, is_rebuilding)
    return replace(ledger, craft=craft, hangar=hangar, outings=(*ledger.outings, back.entry))
