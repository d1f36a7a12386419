import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.study import battle_odds
from tests.battlefleet.strategic.positions import A, M, changed, force_of, morale, war

STAND, SPREAD = bf.Stand(), bf.SpreadLosses()


def meeting(ares, martians, world="Ceres", **position):
    return war(changed(ares, world=world), changed(martians, world=world, side=M), phase="combat", **position)


@pytest.mark.parametrize(
    ("attack", "defence", "column"),
    [(9, 100, None), (10, 100, "10-24%"), (151, 200, "50-75%"), (5, 5, "76-100%"), (2, 1, "200%+"), (1, 0, "200%+")],
)
def test_columns(attack, defence, column):
    assert bf.combat_column(attack, defence) == column


def test_losses_come_from_bands_and_are_never_nothing():
    assert [bf.percentage_loss(total, 50) for total in (0, 1, 5, 6, 15, 105)] == [2, 2, 2, 4, 7, 49 + 2]
    assert bf.percentage_loss(1, 5) == 1


def test_ordnance_moves_the_odds_but_not_the_band():
    attack = bf.total_strength(bf.fleet(miners=5, armed=True))
    result = bf.combat_round(attack, 12, rb.rolls(1))
    assert (attack.value, result.result.keys[1], result.attacker_loses) == (15, "101-125%", 2)


def test_ordnance_moves_neither_sides_band_in_play_or_in_the_odds():
    armed = bf.fleet(miners=5, armed=True)  # 15 for the odds, but in the band 6 to 10
    game = meeting(armed, armed, dice=[6]).play(STAND, STAND)  # 20/30, which would be 3 and 4 a band higher
    assert (game.state.contact.revealed, game.state.contact.owed) == ((15, 15), (2, 2))
    after = bf.Clash(armed, armed).after_round(rb.rolls(6))
    assert [sum(ship.strength for ship in ships) for ships in (after.attackers, after.defenders)] == [8, 8]


@pytest.mark.parametrize("fields", [{"unfitted": True}, {"strength": 2}])
def test_ships_that_cannot_fight_do_no_harm_and_hold_no_world(fields):
    miners, hulks = bf.fleet(miners=4), changed(bf.fleet(catapults=4), **fields)
    game = meeting(miners, hulks, dice=[3] * 16, agents={801: "Earth"})
    game.until(when=lambda game: (game.to_act, game.state.job.step) == (A, "losses") or game.state.phase != "combat")
    assert game.state.owners["Ceres"] == A and [ship.strength for ship in game.state.units.values()] == [2] * 4
    assert "With nothing to fire back, the attacker loses 0" in game.told and battle_odds(miners, hulks).win == 1


def test_a_defender_with_any_strength_at_all_does_harm():
    assert [bf.combat_round(8, defence, rb.rolls(6)).attacker_loses for defence in (0, 1)] == [0, 1]


def test_a_unit_at_half_strength_adds_nothing():
    totals = [bf.total_strength([bf.unit(101)._replace(strength=n, missiles=1)]).value for n in (4, 3, 2)]
    assert totals == [5, 4, 0]
    assert bf.total_strength([bf.unit(101)._replace(unfitted=True)]).value == 0


def test_planets_limit_their_bases_and_a_counted_base_keeps_its_place():
    counts = {w: [len(bf.counted_bases(bf.fleet(bases=n), w)) for n in (1, 2, 3)] for w in ("Earth", "Mars", "Jupiter")}
    assert counts == {"Earth": [1, 1, 2], "Mars": [1, 2, 2], "Jupiter": [1, 2, 3]}
    first, *others = bf.fleet(bases=4)
    assert bf.counted_bases([first._replace(strength=4), *others], "Earth", (401, 402)) == (401, 402)
    assert bf.counted_bases([first._replace(strength=3), *others], "Earth", (401, 402)) == (402, 403)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.tuples(*[st.integers(0, 4)] * 4), st.integers(0, 40), st.sampled_from(["ships", "strength"]))
def test_a_spread_takes_exactly_the_loss(counts, points, keep):
    units = bf.fleet(**dict(zip(("catapults", "miners", "transports", "bases"), counts, strict=True)))
    after, whole = bf.spread_losses(units, points, (401,), keep), sum(unit.strength for unit in units)
    assert sum(unit.strength for unit in after) == max(0, whole - points)
    assert all(0 <= unit.strength <= unit.full for unit in after)
    if keep == "ships" and points <= whole - len(units):
        assert all(unit.strength for unit in after)


def test_a_ship_that_must_break_spares_the_others():
    after = bf.spread_losses(bf.fleet(catapults=2, transports=1), 4, keep="strength")
    assert bf.total_strength(after).value == 7


def test_a_battle_from_first_roll_to_capture():
    game = meeting(bf.fleet(catapults=3, armed=True), bf.fleet(bases=1), dice=[2], agents={801: "Earth"})
    game.play(STAND, STAND)  # 15 against 6 on a 2 is 10/40: 1 point and 3
    assert game.refused(bf.TakeLoss(101, 2)) == "9.53"
    game.play(bf.TakeLoss(101, 1), SPREAD)
    units = game.state.units
    assert (units[401].side, units[401].is_neutralized, game.state.owners["Ceres"]) == (A, True, A)
    assert [(units[n].strength, units[n].fuel, units[n].missiles) for n in (101, 102)] == [(4, 0, 0)] * 2
    assert "Earth +2 to 57, Mars -3 to 74" in str(game.log) and "Earth +2 to 59, Mars -6 to 68" in str(game.log)


def test_withdrawing_before_the_first_roll_is_no_battle():
    game = meeting(bf.fleet(catapults=1, armed=True), bf.fleet(bases=1), dice=[])
    assert game.refused(bf.Retreat((101,), "Ceres")) == "9.16"
    game.play(bf.Retreat((101,), "Earth"))
    after = game.moment_after(STAND, rb.rolls(3, 4))
    assert (after.state.units[101].fuel, after.state.units[101].missiles) == (12, 1)
    assert not any(event.rule in ("10.12", "10.32") for event in after.events)


def test_ships_that_leave_together_share_a_destination_and_leaving_late_loses():
    game = meeting(bf.fleet(catapults=3), bf.fleet(bases=2), dice=[3], agents={801: "Earth"})
    game.play(bf.Retreat((101,), "Earth"))
    assert game.refused(bf.Retreat((102,), "Vesta")) == "9.15"
    game.play(STAND, STAND, SPREAD, SPREAD, bf.Retreat((102, 103), "Vesta"))
    assert [force_of(game, ship).course.destination for ship in (101, 102)] == ["Earth", "Vesta"]
    assert [game.state.units[ship].fuel for ship in (101, 102)] == [12, 0] and morale(game) == (53, 80)


def test_surrender_hands_over_a_working_base_and_costs_only_the_asteroid():
    game = meeting(bf.fleet(catapults=3), bf.fleet(miners=1, bases=1), agents={801: "Earth"}, mine=("Juno", "Ceres"))
    assert game.refused(bf.Surrender("Earth")) == "9.47"
    game.play(STAND, bf.Surrender("Mars"))
    assert morale(game) == (57, 71) and game.state.units[401] == bf.unit(401, A, "Ceres")


def test_there_is_no_surrender_after_a_roll():
    game = meeting(bf.fleet(catapults=3), bf.fleet(catapults=1, bases=1), dice=[1]).play(STAND, STAND)
    assert game.until("stand", side=M).refused(bf.Surrender("Mars")) == "9.47"


def test_to_surrender_the_home_planet_loses_the_war():
    game = meeting(bf.fleet(miners=1), bf.fleet(bases=1), "Mars").play(STAND)
    assert game.offered == [STAND, bf.Surrender()] and "loses the war" in game.prompt
    assert (game.play(bf.Surrender()).outcome.winner, game.outcome.reason) == (A, "Mars has fallen")


def test_an_attack_under_ten_percent_must_withdraw():
    game = meeting(bf.fleet(miners=1), bf.fleet(catapults=4, bases=1), dice=[]).play(STAND, STAND)
    assert (game.to_act, game.state.job.step, morale(game)) == (A, "retreat", (55, 77))
    assert game.refused(STAND) == "5.2"


def test_dry_ships_must_leave_before_a_fit_enemy():
    game = meeting(bf.fleet(miners=1), changed(bf.fleet(catapults=3), fuel=0), agents={801: "Earth"}).play(STAND)
    assert game.refused(STAND) == "9.82"
    game.play(bf.Retreat((101, 102, 103), "Mars"))
    assert game.state.owners["Ceres"] == A


@pytest.mark.parametrize(("fields", "owner"), [({"fuel": 0}, A), ({"strength": 2}, M), ({"unfitted": True}, M)])
def test_who_can_take_an_empty_world(fields, owner):
    assert meeting(changed(bf.fleet(catapults=1), **fields), [], agents={801: "Earth"}).state.owners["Ceres"] == owner


def test_five_martian_ships_lost_cost_two_more_and_a_passenger_dies_with_his_ship():
    wrecks = changed(bf.fleet(M, "Ceres", miners=5), strength=1)
    game = war(bf.fleet(A, "Ceres", catapults=5), wrecks, agents={701: "Ceres", 801: "Earth"}, dice=[6] * 3)
    game.play(bf.EndOrders(), bf.Embark(701, 201), bf.EndOrders()).until("declare")
    assert morale(game) == (55 + 4 + 2 + 1, 77 - 6 - 2 - 6 - 3)  # Ares now holds all four asteroids
    assert game.state.agents[701].is_lost and "Agent 701 was aboard" in str(game.log)


def test_earth_bases_move_morale_as_they_fall_and_the_last_loses_the_war():
    game = war(bf.fleet(M, "Earth", catapults=20), bf.fleet(A, "Earth", bases=2), phase="combat", dice=[6] * 9)
    while game.to_act:
        taking = [a for a in game.legal_actions() if isinstance(a, bf.TakeLoss) and game.to_act == A]
        game.play(max(taking, key=lambda a: (a.unit == 401, a.points)) if taking else game.legal_actions()[0])
    assert "Earth Base 1 destroyed: Earth -1 to 54, Mars +5 to 82" in str(game.log)
    assert (game.outcome.winner, game.outcome.rule) == (M, "9.6")


def test_jupiter_is_worth_no_morale():
    game = meeting(bf.fleet(miners=1), [], "Jupiter", agents={801: "Earth"})
    assert (game.state.owners["Jupiter"], morale(game)) == (A, (55, 77))


def test_a_scratch_in_a_position_of_ones_own_mends_and_the_destroyed_are_left_out():
    ships = [bf.unit(101, A, "Earth")._replace(strength=strength) for strength in (3, 2, 0)]
    assert [ship.strength for ship in war(ships, phase="combat", turn=1).state.units.values()] == [4, 2]


def runner(view, actions, rng):
    """Leaves every meeting that it can, and otherwise does nothing."""
    return next((action for action in actions[:2] if isinstance(action, bf.Retreat)), actions[0])


def idler(view, actions, rng):
    return actions[0]


@pytest.mark.parametrize(("defender", "ships_left"), [(runner, 2), (idler, 0)])
def test_neither_running_nor_standing_still_keeps_a_world(defender, ships_left):
    game = meeting(bf.fleet(catapults=6), bf.fleet(miners=2), "Mars")
    rb.play_out(game, idler, defender)
    assert (game.outcome.winner, game.outcome.reason, len(game.state.fleet(M))) == (A, "Mars has fallen", ships_left)


@pytest.mark.parametrize("players", [(runner, runner), (idler, idler), (runner, "standard"), ("standard", idler)])
def test_no_war_is_stalled_by_running_or_by_doing_nothing(players):
    outcome = rb.play_out(rb.new_game("battlefleet", "war", seed=2, turn_limit=200), *players).outcome
    assert outcome.decided and outcome.rule in ("9.6", "10.5")


def test_a_whole_force_may_burn_fuel_to_get_away_but_only_before_it_fights():
    fleets, flight = (bf.fleet(catapults=2), bf.fleet(bases=1)), bf.Retreat((101, 102), "Vesta", burn=12)
    assert meeting(*fleets).refused(flight) == "Fuel for speed"
    game = meeting(*fleets, "Juno", mine=("Juno",), options={"burns": True}, dice=[3], agents={801: "Earth"})
    assert game.refused(bf.Retreat((101,), "Vesta", burn=2)) == "9.15"
    assert game.copy().play(bf.Retreat((101,), "Vesta")).refused(bf.Retreat((102,), "Vesta", burn=2)) == "9.15"
    fought = game.copy().play(STAND, STAND, SPREAD, SPREAD)
    assert fought.refused(flight) == "9.81" and flight not in fought.offered and flight in game.offered
    game.play(flight, STAND)
    assert (force_of(game, 101).course.box, game.state.units[101].fuel) == (1, 0)  # two turns without the burn


def test_the_first_haven_offered_is_a_friendly_world_with_a_base():
    fleets = bf.fleet(A, "Ceres", miners=1), bf.fleet(M, "Ceres", bases=1), bf.fleet(M, "Mars", bases=1)
    game = war(*fleets, bf.fleet(A, "Vesta", bases=1), phase="combat")
    havens = [action.destination for action in game.offered[1:]]
    assert (havens[0], havens[1], havens[-2:]) == ("Vesta", "Pallas", ["Mars", "Jupiter"])
