"""Adding a file's forces to those that are entered already."""

from dataclasses import replace

from rulesbook.ftcamp.forces import BattleSetup
from rulesbook.ftcamp.roster.names import joined, owned_ships
from rulesbook.ftcamp.roster.reading import STANDARD_TABLE, Roster


def players(setup: BattleSetup) -> list[str]:
    """The players' names, including "" if a group or ship has no player yet."""
    return list(dict.fromkeys([*setup.alliances, *(player for player, _ in owned_ships(setup))]))


def combined(setup: BattleSetup, roster: Roster) -> tuple[BattleSetup, list[str]]:
    """`setup` with the roster's players put in, and notes on what became of those that it had."""
    loaded = {player.casefold() for player in players(roster.setup)}
    kept = [player for player in players(setup) if player.casefold() not in loaded]
    forces = joined(
        [*(group for group in setup.groups if group.player in kept), *roster.setup.groups],
        [*(owned for owned in owned_ships(setup) if owned[0] in kept), *owned_ships(roster.setup)],
    )
    # One player's file must not put the table that was agreed back to the standard one.
    table = {name: value for name, value in roster.table.items() if not kept or value != STANDARD_TABLE[name]}
    notes = [
        f"{player or 'No player'}: the forces in the form are {'kept' if player in kept else 'replaced'}."
        for player in players(setup)
    ]
    return replace(setup, groups=forces.groups, ships=forces.ships, **table), notes
