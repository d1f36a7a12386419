"""What holds at every move of a Sky Galleons battle."""

from rulesbook import galleons as sg
from rulesbook.galleons.battle.state import Battle


def battles(before, moment):
    """The battle before the move and after it, if one battle spans it."""
    pair = [getattr(state, "battle", state) for state in (before, moment.state)]
    return [pair] if all(isinstance(battle, Battle) for battle in pair) else []


def men(unit):
    return unit.men + (sum(unit.boarders.men.values()) if unit.boarders else 0)


def always_no_man_comes_from_nowhere(before, moment):
    for old, new in battles(before, moment):
        is_joined = new.raid != old.raid or isinstance(moment.action, sg.Reinforce | sg.Prepare)
        assert is_joined or sum(map(men, new.units.values())) <= sum(map(men, old.units.values()))


def always_damage_to_hull_and_guns_is_for_good(before, moment):
    for old, new in battles(before, moment):
        for name in old.units.keys() & new.units.keys():
            was, now = old.units[name], new.units[name]
            assert now.hull_hits >= was.hull_hits and now.screws >= was.screws
            assert now.mounted.keys() <= was.mounted.keys()


def always_a_stunned_or_surrendered_ship_neither_fires_nor_flies(before, moment):
    action = moment.action
    for old, _ in battles(before, moment):
        if isinstance(action, sg.Fire | sg.Broadside | sg.Drop | sg.Board) or (
            isinstance(action, sg.Move) and action.steps != ("halt",)
        ):
            assert not (old.units[action.ship].stunned or old.units[action.ship].struck)


def always_a_weapon_fires_once_a_turn(before, moment):
    for old, _ in battles(before, moment):
        assert all(old.units[shot.ship].guns[shot.gun].fired < old.turn for shot in old.shots)


def always_grappled_ships_lie_together(before, moment):
    for _, new in battles(before, moment):
        for ship in new.units.values():
            for other in (new.units[name] for name in ship.lashed):
                assert ship.name in other.lashed and (ship.hex, ship.altitude) == (other.hex, other.altitude)


def always_a_sheet_holds_no_less_than_nothing(before, moment):
    for _, new in battles(before, moment):
        for ship in new.units.values():
            assert min([1, *ship.crew.values(), *ship.party.values(), *ship.stores.values()]) > 0
            assert min(ship.fire, ship.boiler, ship.points, ship.owed, ship.stunned, ship.altitude) >= 0
            assert (not ship.mines_up or "mines" in ship.stores) and (not ship.drogues_down or "drogues" in ship.stores)


def always_the_men_picked_to_cross_are_in_the_party(before, moment):
    for _, new in battles(before, moment):
        for ship in new.units.values():
            assert all(count <= ship.party.get(station, 0) for station, count in ship.chosen.items())
