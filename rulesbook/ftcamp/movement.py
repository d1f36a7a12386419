"""The referee's part of a turn's movement: charges, drift, jumps and their blasts, and who crossed the edge."""

from math import dist

from rulesbook.core import Chore, Dice, Job, Log
from rulesbook.core.dice import rolled_by
from rulesbook.ftcamp.chase import close_chases
from rulesbook.ftcamp.combat import wound
from rulesbook.ftcamp.consent import Leaving
from rulesbook.ftcamp.ftl import FULL_CHARGE, MAX_CHARGE, blast, ftl_choices, misjump_damage
from rulesbook.ftcamp.orders import bar_to_ftl, roll_jump
from rulesbook.ftcamp.state import JUMPED, Battle, Craft
from rulesbook.ftcamp.surface import Point, ahead
from rulesbook.ftcamp.terrain import NON_PLAYER, Feature


def destination(battle: Battle, craft: Craft) -> Point:
    """Where a craft will be after this turn's move, if it does not jump."""
    if craft.is_static and not craft.tug:
        return ahead(craft.at, *battle.drift)
    return craft.bound_for or ahead(craft.at, craft.course, craft.speed)


def jump_point(craft: Craft) -> Point:
    """Half-way along its vector [3.1.2]."""
    return ahead(craft.at, craft.course, craft.speed / 2)


def _work_drive(battle: Battle, craft: Craft, log: Log) -> None:
    if not craft.order and craft.is_overcharging and not bar_to_ftl(craft):
        craft = battle.amend(craft.name, order=ftl_choices(craft.charge, craft.has_peaked)[0])
        log.add("3.1.2", "{} has been overcharged, so it must {}.", craft.name, craft.order)
    if craft.order == "charge":
        charge = craft.charge + 1
        battle.amend(craft.name, charge=charge, has_peaked=charge == MAX_CHARGE)
        log.add("3.1.2", "{} charges its FTL drive to {}.", craft.name, charge)


def _jump(battle: Battle, craft: Craft, dice: Dice, log: Log) -> Point | None:
    """Try the jump, and return its point if the ship explodes there."""
    half_way = jump_point(craft)
    with rolled_by(craft.player):
        attempt = roll_jump(battle, craft, dice)
    log.reveal()  # the order to jump was secret
    shows = {"at": half_way, "result": attempt.result}
    log.add("3.1.2", "{} tries to jump: {}.", craft.name, attempt, kind="jump", shows=shows)
    if attempt.result == "Success":
        battle.carry(craft.name, status=JUMPED, at=half_way)
        return None
    if attempt.result == "Destroyed":
        battle.carry(craft.name, at=half_way)
        wound(battle, craft.name, craft.ship.hull, log)
        return half_way
    charge = craft.charge - 1
    battle.carry(craft.name, at=destination(battle, craft))
    battle.amend(craft.name, charge=charge, has_peaked=craft.has_peaked and charge >= FULL_CHARGE)
    damage = misjump_damage(craft.ship.hull) if attempt.result == "Damaged" else 0
    told = "It flies on, and its charge falls to {}."
    log.add("3.1.2", f"{told} It takes {{}} damage." if damage else told, charge, damage)
    wound(battle, craft.name, damage, log)
    return None


def _explode(battle: Battle, wreck: Craft, at: Point, dice: Dice, log: Log) -> None:
    """The kit has no record of a non-player craft, so its damage is only reported."""
    victims: list[Craft | Feature] = [*battle.on_table, *battle.non_players]
    for victim in victims:
        distance = dist(at, victim.at)
        with rolled_by(wreck.player):
            hit = blast(wreck.ship.hull, distance, dice, f"the blast on {victim.name}")
        if hit.damage:
            told = "{} is {:.1f} mu from the blast of {}, and takes {} damage."
            parts = victim.name, distance, wreck.name, hit.damage
            shows = {"from": at, "at": victim.at, "boxes": hit.damage}
            log.add("3.1.2", told, *parts, rests_on=hit.cells, kind="damage", shows=shows)
            if isinstance(victim, Craft):
                wound(battle, victim.name, hit.damage, log)


def _move_all(battle: Battle, dice: Dice, log: Log) -> None:
    close_chases(battle, log)
    starts = {craft.name: craft.at for craft in battle.on_table}
    for craft in battle.on_table:
        _work_drive(battle, craft, log)
    free = [craft for craft in battle.on_table if not craft.tug]
    for craft in free:
        if craft.order != "jump":
            battle.carry(craft.name, at=destination(battle, craft))
    for feature in list(battle.features.values()):
        if feature.kind not in NON_PLAYER:
            battle.features[feature.name] = feature._replace(at=ahead(feature.at, *battle.drift))
    log.add("1.6", "The ships move.")
    if battle.drift.speed:
        log.add("1.3", "Terrain and statics drift {} mu towards {} o'clock.", battle.drift.speed, battle.drift.course)
    blasts = [(craft, _jump(battle, craft, dice, log)) for craft in free if craft.order == "jump"]
    for wreck, at in blasts:
        if at:
            _explode(battle, wreck, at, dice, log)
    leaving = [craft for craft in battle.on_table if not craft.tug and not battle.surface.holds(craft.at)]
    for craft in leaving:
        battle.carry(craft.name, at=battle.surface.crossing(starts[craft.name], craft.at))
    for name in starts:
        battle.amend(name, order="", bound_for=None, is_steered=False, recovered=0)
    battle.do_next(*(Job(Leaving.name, craft.player, craft.name) for craft in leaving))


MOVEMENT = Chore("move", _move_all, "E. Movement", "3.1.2", "Move, roll for jumps, resolve blasts, then settle exits.")
