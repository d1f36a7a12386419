"""Small battles for the worked examples, diagrams and puzzles, on a table with no terrain and no drift."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from rulesbook.core.game import Game
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship, Stance
from rulesbook.ftcamp.rules import take_defaults
from rulesbook.ftcamp.scenarios import SCENARIOS
from rulesbook.ftcamp.setting_up import LayTerrain

_SAMPLES = {ship.name: ship for setup in SCENARIOS.values() for ship in setup.ships}
_STANCE = {field.name for field in fields(Stance)}


def skirmish(*ships: Ship, length: int = 96, allies: Collection[str] = ()) -> BattleSetup:
    """Each ship's `group` names its player, who has that one main group. The first has the highest Engage Value."""
    players = list(dict.fromkeys(ship.group for ship in ships))
    groups = (
        Group(player, player, engage=len(players) - place, alliance="Allies" if player in allies else "")
        for place, player in enumerate(players)
    )
    return BattleSetup(tuple(groups), ships, length)


def position(ships: Sequence[Mapping[str, Any]], groups: Sequence[Mapping[str, Any]] = (), **table: Any) -> BattleSetup:
    """Ships of the sample battles by `name`, with any other fields changed. Those of a `Stance` put one on the table.

    With no `groups` it is a skirmish.
    """
    built, stances = [], []
    for given in ships:
        stance = {name: value for name, value in given.items() if name in _STANCE}
        changes = {name: value for name, value in given.items() if name not in _STANCE}
        built.append(replace(_SAMPLES[given["name"]], **changes))
        stances += [Stance(given["name"], **stance)] if stance else []
    forces = tuple(Group(**group) for group in groups) or skirmish(*built).groups
    return BattleSetup(forces, tuple(built), stances=tuple(stances), **table)


def set_up(game: Game, until: str = "Turn 1, orders") -> Game:
    """Leave a new game's table empty, and take the defaults as far as the stage `until`."""
    game.play(LayTerrain(roll=False))
    return take_defaults(game, until)
