"""Small battles for the worked examples, on a table with no terrain and no drift."""

from collections.abc import Collection

from rulesbook.core.game import Game
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship
from rulesbook.ftcamp.rules import take_defaults
from rulesbook.ftcamp.setting_up import LayTerrain


def skirmish(*ships: Ship, length: int = 96, allies: Collection[str] = ()) -> BattleSetup:
    """Each ship's `group` names its player, who has that one main group. The first has the highest Engage Value."""
    players = list(dict.fromkeys(ship.group for ship in ships))
    groups = (
        Group(player, player, engage=len(players) - place, alliance="Allies" if player in allies else "")
        for place, player in enumerate(players)
    )
    return BattleSetup(tuple(groups), ships, length)


def set_up(game: Game, until: str = "Turn 1, orders") -> Game:
    """Leave a new game's table empty, and take the defaults as far as the stage `until`."""
    game.play(LayTerrain(roll=False))
    return take_defaults(game, until)
