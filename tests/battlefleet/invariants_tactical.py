"""What is always true of a battle, whether it is a scenario or part of a war."""

from collections import Counter
from functools import wraps

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical.ending import LONGEST_LULL
from rulesbook.battlefleet.tactical.state import Battle


def in_a_battle(law):
    """Calls `law(before, after, order)` for a move that begins and ends in the same battle."""

    @wraps(law)
    def always(state, moment):
        before, after = (getattr(each, "battle", each) for each in (state, moment.state))
        if isinstance(before, Battle) and isinstance(after, Battle) and before.title == after.title:
            law(before, after, moment.action)

    return always


def roll_call(battle):
    return [*battle.ships.values(), *battle.reserves.values(), *(ship for ship, _ in battle.departures)]


def pairs(before, after):
    now = {ship.number: ship for ship in roll_call(after)}
    return [(ship, now[ship.number]) for ship in roll_call(before)]


@in_a_battle
def always_each_ship_is_in_one_place_and_only_fighters_are_new(before, after, order):
    was, now = (Counter(ship.number for ship in roll_call(battle)) for battle in (before, after))
    assert max(now.values()) == 1 and not was - now and all(number > 600 for number in now - was)


@in_a_battle
def always_a_weapon_is_aboard_or_has_been_launched(before, after, order):
    def stock(battle):
        return sum(ship.missiles + ship.fighters for ship in roll_call(battle)) + len(battle.launched)

    assert stock(before) == stock(after)


@in_a_battle
def always_what_is_destroyed_stays_so(before, after, order):
    for was, now in pairs(before, after):
        assert now.full == was.full and now.left.repair <= was.left.repair
        assert all(
            0 <= new <= (full if old else 0) for old, new, full in zip(was.left, now.left, now.full, strict=True)
        )


@in_a_battle
def always_bases_and_cripples_coast(before, after, order):
    for was, now in pairs(before, after):
        if not was.left.burn and was.number in before.ships and now.number in after.ships:
            assert now.velocity - after.drift == was.velocity - before.drift


@in_a_battle
def always_only_working_lasers_fire_and_only_once(before, after, order):
    assert len(set(after.fired)) == len(after.fired)
    if isinstance(order, bf.Fire):
        assert all(before.ships[number].can_fire for number in order.ships)


@in_a_battle
def always_a_lull_is_cut_short(before, after, order):
    assert after.lull <= LONGEST_LULL or after.reserves
