"""The second half of the Combat Phase: targets pick a side at corners, then the dice are rolled."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, starmap
from operator import attrgetter

from rulesbook.battlespace.battle import ground, gunnery, victory
from rulesbook.battlespace.battle.hits import hurt
from rulesbook.battlespace.battle.sight import bands, facings_struck, hour_of_attack
from rulesbook.battlespace.battle.state import Attack, Battle, Unit
from rulesbook.battlespace.craft.design import TROOPS
from rulesbook.core import Action, Bar, Dice, Log, Order, Step, Who, Whom
from rulesbook.core.figures import IN_FORCE

RULE = "Applying Damage"
_AIMED_ALIKE = attrgetter("attacker", "target", "mode")


def open_corners(battle: Battle) -> list[tuple[str, str, str]]:
    """Attacker, target and facing, for each choice that the side to act has not yet made."""
    settled, side, by, at = [corner[:2] for corner in battle.corners], battle.side, "", ""
    found = []
    for attack in battle.attacks:
        if attack.mode != "bay" or (attack.attacker == by and attack.target == at):
            continue
        by, at = attack.attacker, attack.target
        target = battle.units[at]
        if target.side == side and target.craft.design.sheet and (by, at) not in settled:
            settled.append((by, at))
            hour = hour_of_attack(battle.units[by], target)
            if hour % 2 and len(facings := facings_struck(target.craft.design, hour)) > 1:
                found += [(by, at, facing) for facing in facings]
    return found


class TakeOnThickerArmor(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Take it on the thicker armor"


class TakeOn(Order[Battle]):
    attacker: Whom[str]
    target: Who[str]
    facing: str

    heading = "Choose a side"

    def bar(self, battle: Battle) -> Bar | None:
        if (self.attacker, self.target, self.facing) in open_corners(battle):
            return None
        return Bar(RULE, "A target chooses only between the two facings at the corner that is shot at.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.corners += ((self.attacker, self.target, self.facing),)

    def __str__(self) -> str:
        return f"{self.target} takes {self.attacker} on its {self.facing}"


_ON_THICKER, _take_on = TakeOnThickerArmor(), lru_cache(maxsize=1024)(TakeOn)


class ResolvingPhase(Step[Battle]):
    name = "resolving"
    title = "Combat Phase"
    orders = (TakeOnThickerArmor, TakeOn)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = battle.order if battle.attacks else ()

    def asks(self, battle: Battle) -> bool:
        return bool(open_corners(battle))

    def prompt(self, battle: Battle) -> str:
        return "Fire is coming in at a corner of your hex. Choose which side takes it."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return [_ON_THICKER, *starmap(_take_on, open_corners(battle))]

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        victory.note_hanging_back(battle, log)
        for (_, _, mode), salvo in groupby(battle.attacks, _AIMED_ALIKE):
            if mode in ("bay", "sail"):
                for attack, facts in gunnery.shots(battle, list(salvo)):
                    _resolve(battle, attack, facts, dice, log)
            else:
                for attack in salvo:
                    ground.resolve(battle, attack, dice, log)
        if battle.gravity and battle.attacks:
            ground.answer_attacks(battle, dice, log)
        battle.solutions, battle.attacks, battle.bays_left, battle.corners = {}, (), (), ()


def _resolve(battle: Battle, attack: Attack, facts: gunnery.Shot, dice: Dice, log: Log) -> None:
    attacker, target = battle.units[attack.attacker], battle.units[attack.target]
    design = attacker.craft.design
    (check, needs), name = gunnery.check_of(facts, IN_FORCE.get()), design.bay_names[attack.bay]
    rolled = check.roll(dice, f"the {name} of {attacker.name} (needs {needs})")
    verdict = gunnery.verdict(rolled)
    log.add(
        "Making the Attack",
        "{}, {} at {}: {} to hit, rolls {}: {}.",
        attacker.name,
        name,
        target.name,
        check.target,
        rolled.roll,
        verdict,
        rests_on=design.fighting_cells + gunnery.variants_in(check.target),
        kind="shot",
        shows=ground.aimed(attack, verdict == "hit"),
    )
    if verdict == "miss":
        return
    bay = design.bays[attack.bay]
    points = bay.factors[bands()[facts.hexes]]
    if battle.options.point_defense and bay.kind in gunnery.MISSILES:
        stopped = min(points, gunnery.point_defense(battle, attacker, target))
        if stopped:
            log.add("Advanced Point Defense Weapons", "Point defense shoots down {} of {}.", stopped, points)
        points -= stopped
    if points and attack.mode == "sail":
        _hole_sail(battle, target, log)
    elif points:
        if attacker.craft.fighters:
            firing = gunnery.strength_against(battle, attacker, target)
            scoring = gunnery.fighter_hits(firing, dice)
            log.add("Determining Fighter Damage", "{} of {} fighters score {} each.", scoring, firing, points)
            points *= int(scoring.value)
        _land_hit(battle, attacker, _ship_struck(battle, attacker, target, dice, log), points, dice, log)


def _hole_sail(battle: Battle, target: Unit, log: Log) -> None:
    left = max(0, target.sheet.sail_integrity - 1)
    battle.put(target.but(hit=target.sheet.but(sail_integrity=left)))
    log.add("Attacking the Jump Sail", "The sail of {} is down to integrity {}.", target.name, left)


def _ship_struck(battle: Battle, attacker: Unit, target: Unit, dice: Dice, log: Log) -> Unit:
    if not target.craft.design.is_large:
        return target
    docked = [ship for ship in battle.docked_ships(target.name) if ship.name != attacker.name]
    if docked and dice.roll("whether a docked ship is hit") == 1:
        target = dice.pick(docked, "which docked ship is hit")
        log.add("Docked DropShips", "The docked {} is in the way.", target.name)
    return target


def _facing_struck(battle: Battle, attacker: Unit, target: Unit, hour: int) -> str:
    """Left to itself at a corner, the target shows the armor that was thicker before this turn's fire."""
    for by, at, facing in battle.corners:
        if by == attacker.name and at == target.name:
            return facing
    facings = facings_struck(target.craft.design, hour)
    return max(facings, key=target.craft.armor_on) if len(facings) > 1 else facings[0]


def _land_hit(battle: Battle, attacker: Unit, target: Unit, points: int, dice: Dice, log: Log) -> None:
    design, hour = target.craft.design, hour_of_attack(attacker, target)
    facing = _facing_struck(battle, attacker, target, hour)
    if design.kind in TROOPS:
        log.add("Dropping Troops", "{} takes, in the back, {}.", target.name, ground.ground_damage(points))
    else:
        left = target.sheet.armor_on(facing) - points
        text = "{} takes {} on its {}: " + ("{} through." if left < 0 and design.sheet else "{} armor left.")
        shown = -left if left < 0 and design.sheet else max(left, 0)
        log.add(RULE, text, target.name, points, facing, shown, rests_on=design.fighting_cells)
    hurt(battle, target.name, points, facing, dice, log, hour)
