"""A reload depends on the men who are at the gun while it goes on [Ship's Crew]."""

from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.weapons import HAND_ARMS, PORTABLE, figure, next_shot


def check_reloads(battle: Battle) -> None:
    """Once stations are set for the turn: a reload goes at the pace of its smallest crew, and not at all with none."""
    turn = battle.turn
    for name, ship in battle.units.items():
        for label, gun in ship.guns.items():
            if gun.ready < turn or not gun.fired or gun.weapon in HAND_ARMS or gun.weapon in PORTABLE or gun.is_lost:
                continue
            if hands := ship.hands(label):
                short = figure(gun.weapon, "Crew") - hands
                if short > 0 and (ready := next_shot(gun.weapon, gun.fired, short)) > gun.ready:
                    battle.own(name).set_gun(label, gun._replace(ready=ready))
            elif gun.ready > turn:
                battle.own(name).set_gun(label, gun._replace(ready=gun.ready + 1, fired=gun.fired + 1))
