"""The Second Battle of Pallas, ten times over: 140 ships and Bases, with all their missiles and fighters."""

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical.setup import BattleSetup


def setup() -> BattleSetup:
    ares = bf.Force(catapults=20, miners=30, transports=30, load="missiles")
    martians = [bf.Force(bases=10, catapults=10, miners=20, load="fighters"), bf.Force(miners=20, load="fighters")]
    return bf.battle(ares, martians, title="Second Pallas, ten times over")
