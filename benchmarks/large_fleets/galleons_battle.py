"""The Pitched Battle, ten times over: 110 ships."""

from dataclasses import replace

from rulesbook.galleons.battle.scenarios import SCENARIOS
from rulesbook.galleons.battle.setup import BattleSetup


def setup() -> BattleSetup:
    usual = SCENARIOS["pitched-battle"]
    fleets = tuple(fleet._replace(vessels=fleet.vessels * 10) for fleet in usual.fleets)
    return replace(usual, fleets=fleets, mission="open")  # or the first Triumph lost would end it
