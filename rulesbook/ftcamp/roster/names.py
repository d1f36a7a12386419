"""Each player's names are their own, but the referee needs every group and ship to have a different one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulesbook.ftcamp.faults import MAX_NAME
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship

Owned = tuple[str, Ship]  # a ship and its player


def qualified(name: str, player: str) -> str:
    suffix = f" ({player[: MAX_NAME // 2]})"
    return name[: MAX_NAME - len(suffix)].rstrip() + suffix


def unqualified(name: str, player: str) -> str:
    return name.removesuffix(qualified("", player))


class _Names:
    """The final names of all the groups, or of all the ships."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self.users: dict[str, dict[str, str]] = defaultdict(dict)  # each player's spelling, by the folded name
        for player, name in names:
            self.users[name.casefold()].setdefault(player, name)
        self.shared = {key for key, users in self.users.items() if key and len(users.keys() - {""}) > 1}

    def final(self, player: str, name: str) -> str:
        is_players = player in self.users.get(name.casefold(), ())
        return qualified(name, player) if player and is_players and name.casefold() in self.shared else name

    def referred_to(self, player: str, name: str) -> str:
        """What a Parent or Aboard cell means: the player's own, in any letter case."""
        return self.final(player, self.users.get(name.casefold(), {}).get(player, name))


def joined(groups: Sequence[Group], ships: Sequence[Owned]) -> BattleSetup:
    """The same groups and ships in the same order. A name that two players share becomes "FF1 (Ada)"."""
    of_groups = _Names((group.player, group.name) for group in groups)
    of_ships = _Names((player, ship.name) for player, ship in ships)
    return BattleSetup(
        tuple(
            replace(g, name=of_groups.final(g.player, g.name), parent=of_groups.referred_to(g.player, g.parent))
            for g in groups
        ),
        tuple(
            replace(
                ship,
                name=of_ships.final(player, ship.name),
                group=of_groups.final(player, ship.group),
                aboard=of_ships.referred_to(player, ship.aboard),
            )
            for player, ship in ships
        ),
    )


def owned_ships(setup: BattleSetup) -> list[Owned]:
    """A ship whose group is not listed has no player."""
    players = {group.name: group.player for group in setup.groups}
    return [(players.get(ship.group, ""), ship) for ship in setup.ships]
