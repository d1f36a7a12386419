"""Where BattleSpace meets the BattleTech map: ground attack, return fire, bombardment and the Alamo.

These functions take BattleTech's modifiers as given, and stop at the damage groups that its tables need.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulesbook.battlespace.battle import clans, gunnery
from rulesbook.battlespace.battle.control import margin_of_failure, needing
from rulesbook.battlespace.battle.declaring import declare
from rulesbook.battlespace.battle.hits import doom, hurt
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.sight import sight
from rulesbook.battlespace.battle.state import Attack, Battle, Unit
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import Bay, Design
from rulesbook.core import Action, Bar, Dice, Forecast, Log, Order, Whom, counted, load_table
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.core.reckoning import noted, term

SDS_WEAPONS = load_table("battlespace", "sds-weapons")

SDS_BASE = "SDS base"
SCALE = 10  # BattleTech points to a Fire Factor
RETURN_FIRE_NUMBER = 10
FALLOFF = 2  # Fire Factors a hex
ALAMO_FACTOR = 100
ALAMO_LEVELS, ALAMO_KILLS_INFANTRY = 25, 50


class Groups(tuple[int, ...]):
    """BattleTech damage, ready for its hit location tables."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{sum(self)} BattleTech points in {len(self)} groups of 5"


def ground_damage(fire_factors: int) -> Groups:
    """Fire Factors as BattleTech points, in groups of 5 [Ground Attacks]."""
    return Groups([5] * (whole_number("Fire Factors", fire_factors, 0, 10_000) * SCALE // 5))


def return_fire_number(gunnery_skill: int = 4) -> int:
    skill = term(whole_number("Gunnery", gunnery_skill, 0, 8), "Gunnery") - term(4, "for an average gunner")
    return int(noted("Number needed", RETURN_FIRE_NUMBER + skill))


def return_fire(weapons: Iterable[int], gunnery_skill: int, dice: Dice) -> int:
    """The BattleTech damage that a ground unit's long weapons land on a craft that has attacked its map."""
    check = needing(return_fire_number(gunnery_skill))
    return sum(damage for damage in weapons if check.roll(dice, f"return fire (needs {check.needs})").passed)


def in_fire_factors(battletech_points: int) -> int:
    return (battletech_points + SCALE // 2) // SCALE


class Impact(NamedTuple):
    """Where a bombardment lands: so many BattleTech hexes from its mark."""

    margin: int
    direction: str = ""
    hexes: int = 0

    def __str__(self) -> str:
        return f"{counted(self.hexes, 'hex', 'hexes')} {self.direction} of its mark" if self.margin else "on its mark"


def bombard(dice: Dice, number: int = gunnery.FLAT_NUMBERS["bombardment"]) -> Impact:
    """Roll for where a shot from orbit lands [Orbit to Surface Bombardment]."""
    if not (margin := margin_of_failure(number, dice, "the bombardment")):
        return Impact(0)
    direction = DIRECTIONS[dice.roll("the direction of scatter") - 1]
    hexes = (term(number, "needed") - term(number - margin, "rolled")) * term(dice.roll("how far"), "on the die")
    return Impact(margin, direction, int(noted("Hexes from the mark", hexes)))


def blast_damage(fire_factors: int, hexes: int, is_shielded: bool = False) -> int:
    """BattleTech points at a distance from the impact. A hill two levels higher on the way shields a unit."""
    faded = term(FALLOFF, "a hex") * term(whole_number("The distance", hexes, 0, 10_000), "from the impact")
    left = (term(whole_number("Fire Factors", fire_factors, 0, 10_000), "Fire Factors") - faded).at_least(0)
    return 0 if is_shielded else int(noted("BattleTech points", left * SCALE))


class NuclearBlast(NamedTuple):
    damage: int
    is_levelled: bool
    kills_infantry: bool

    def __str__(self) -> str:
        also = {"everything is levelled": self.is_levelled, "unarmored infantry dies": self.kills_infantry}
        return "; ".join([f"{self.damage} BattleTech points", *(told for told, is_so in also.items() if is_so)])


def nuclear_blast(hexes: int) -> NuclearBlast:
    """What an Alamo does at a distance from ground zero [Nuclear Weapons]."""
    return NuclearBlast(blast_damage(ALAMO_FACTOR, hexes), hexes <= ALAMO_LEVELS, hexes <= ALAMO_KILLS_INFANTRY)


def sds_base(guns: Sequence[str] = ("medium naval PPC",), batteries: int = 3) -> Design:
    """A ground base with at least one naval laser or PPC, and 3 to 10 missile batteries [Surface to Orbit Fire]."""
    known = SDS_WEAPONS.labels["weapon"][:-1]
    whole_number("The number of guns", len(guns), 1, 10)
    for gun in guns:
        if gun not in known:
            raise unknown("SDS gun", gun, known)
    weapons = [*guns, *["missile battery"] * whole_number("The number of batteries", batteries, 3, 10)]
    factors = [SDS_WEAPONS.number(weapon) for weapon in weapons]
    bays = tuple(
        Bay("sky", weapon if weapon not in known else weapon.split(" ", 1)[1], 0, (factor, factor, factor, 0), weapon)
        for weapon, factor in zip(weapons, factors, strict=True)
    )
    building = roster.design("Building")
    return Design(SDS_BASE, "ground base", building.tons, building.armor, bays=bays, rests_on=building.rests_on)


def strafing_factor(craft: Craft) -> int:
    """What one fighter brings to bear: the best of its forward arcs that its heat sinks allow."""
    bays = [bay for bay in craft.design.bays if bay.arc != "aft"]
    picked = gunnery.best_bays([(bay.heat, bay.factors[0]) for bay in bays], craft.design.heat_sinks)
    return sum(bays[place].factors[0] for place in picked)


def aimed(attack: Attack, is_hit: bool) -> dict[str, object]:
    """What a board draws a shot from."""
    return {"by": attack.attacker, "at": attack.target, "hit": is_hit}


def resolve(battle: Battle, attack: Attack, dice: Dice, log: Log) -> None:
    attacker, target = battle.units[attack.attacker], battle.units[attack.target]
    bays = attacker.craft.design.bays
    if attack.mode == "alamo":
        _detonate(battle, attack, dice, log)
    elif attack.mode == "bombard":
        factor = bays[attack.bay].factors[gunnery.band_of(sight(battle, attacker, target))]
        _blast(battle, attack, factor, "Orbit to Surface Bombardment", dice, log)
    else:
        check = gunnery.shot(battle, attack).check
        factor = strafing_factor(attacker.craft) if attack.fighters else bays[attack.bay].factors[0]
        hits = sum(check.roll(dice, f"the attack on {target.name}").passed for _ in range(attack.fighters or 1))
        parts = attacker.name, target.name, check.target, hits, attack.fighters or 1, ground_damage(hits * factor)
        told = "{} attacks {}: needs {}; {} of {} hit, for {}."
        log.add("Ground Attacks", told, *parts, kind="strike", shows=aimed(attack, hits > 0))
        hurt(battle, target.name, hits * factor, "hull", dice, log)


def _blast(battle: Battle, attack: Attack, factor: int, rule: str, dice: Dice, log: Log) -> Impact:
    number = gunnery.shot(battle, attack).to_hit
    impact = bombard(dice, number.value)
    points = blast_damage(factor, impact.hexes)
    told = "The fire of {} needs {} and lands {}: {} takes {} BattleTech points."
    log.add(
        rule,
        told,
        attack.attacker,
        number,
        impact,
        attack.target,
        points,
        kind="strike",
        shows=aimed(attack, points > 0),
    )
    hurt(battle, attack.target, points // SCALE, "hull", dice, log)
    return impact


def _detonate(battle: Battle, attack: Attack, dice: Dice, log: Log) -> None:
    rule, target = "Nuclear Weapons", battle.units[attack.target]
    if target.is_ground_target:
        impact = _blast(battle, attack, ALAMO_FACTOR, rule, dice, log)
        is_gone = nuclear_blast(impact.hexes).is_levelled and target.craft.design.kind == "ground base"
    else:
        check = gunnery.shot(battle, attack).check
        rolled = check.roll(dice, "the Alamo")
        told = "{} fires an Alamo at {}: needs {}, rolls {}."
        log.add(
            rule,
            told,
            attack.attacker,
            target.name,
            check.target,
            rolled.roll,
            kind="strike",
            shows=aimed(attack, rolled.passed),
        )
        is_gone = rolled.passed
    if is_gone:
        doom(battle, target.name, "is vaporized", rule, log)


def answer_attacks(battle: Battle, dice: Dice, log: Log) -> None:
    """Each ground unit fires at the first craft that attacked its hex; the total goes on the nose."""
    raids = [
        attack for attack in battle.attacks if attack.mode != "bay" and battle.units[attack.target].is_ground_target
    ]
    if not raids:
        return
    raiders = dict.fromkeys(attack.attacker for attack in raids if attack.mode != "bombard")
    answered: set[str] = set()
    for name in raiders:
        raider = battle.units[name]
        units = [
            u for u in battle.enemies(raider.side) if u.hex == raider.hex and u.is_ground_target and u.ground.weapons
        ]
        if firing := [unit for unit in units if unit.name not in answered]:
            answered.update(unit.name for unit in firing)
            total = sum(return_fire(unit.ground.weapons, unit.ground.gunnery, dice) for unit in firing)
            text = "Ground fire lands {} BattleTech points on {}: {} on the nose."
            shows = aimed(Attack(firing[0].name, name, -1), total > 0)
            log.add("Ground Attacks", text, total, name, in_fire_factors(total), kind="strike", shows=shows)
            hurt(battle, name, in_fire_factors(total), "nose", dice, log)


def _alamo_targets(battle: Battle, unit: Unit) -> list[str]:
    if not unit.alamos or unit.place != "flying":
        return []
    near = [enemy for enemy in battle.enemies(unit.side) if enemy.hex == unit.hex and unit.hex not in battle.asteroids]
    return [enemy.name for enemy in near if not clans.bar_to_engage(battle, unit, enemy)]


class LaunchAlamo(Order[Battle]):
    target: Whom[str]

    def bar(self, battle: Battle) -> Bar | None:
        if self.target in _alamo_targets(battle, battle.active):
            return None
        return Bar("Nuclear Weapons", "A fighter needs an Alamo, and a target in its own hex that it may attack.")

    def forecast(self, battle: Battle) -> Forecast:
        check = gunnery.shot(battle, Attack(battle.active.name, self.target, -1, "alamo")).check
        return lambda dice: gunnery.verdict(check.roll(dice))

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit = battle.active
        battle.put(unit.but(alamos=unit.alamos - 1))
        declare(battle, Attack(unit.name, self.target, -1, "alamo"))

    def __str__(self) -> str:
        return f"Launch an Alamo at {self.target}"


class NuclearWeapons(Section):
    combat_orders = (LaunchAlamo,)

    def attacks(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        return list(map(LaunchAlamo, _alamo_targets(battle, unit)))
