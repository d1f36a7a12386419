import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from tests.battlefleet.strategic.positions import QUIET, A, M, force_of, morale, war

YES, NO, DONE = bf.Declare(True), bf.Declare(False), bf.EndOrders()


def politics(*dice, **position):
    return war(phase="politics", dice=dice, **position)


def test_the_drift_of_time_and_of_the_belt():
    assert [bf.earth_drift(turn) for turn in (4, 5, 7, 8, 12, 13, 99)] == [0, 1, 1, 2, 2, 1, 1]
    assert [bf.belt_swing(held) for held in (0, 1, 3, 4)] == [(1, -3), (0, 0), (0, 0), (-2, 2)]
    assert (bf.morale_after(97, 6), bf.morale_after(2, -6)) == (99, 0)
    game = politics(turn=8, earth=58, agents={801: "Earth"})
    assert game.state.political == {A: 6, M: 7}


def test_earths_result_can_change_the_box_in_which_mars_rolls():
    game = politics(6, 6, mars=52, logistics=(14, 0))  # WORD takes Mars into box 4
    assert (game.outcome.winner, game.outcome.rule, game.state.logistics[A]) == (A, "10.5", 16)
    assert politics(1, earth=39).outcome.winner == M


def test_bids_move_the_die_and_use_up_points_and_agents():
    agents = {801: "Earth", 802: "Earth", 803: "Mars", 703: "Earth"}
    game = politics(4, 1, agents=agents).play(YES, YES)
    assert game.refused(bf.Spend(3, (801,))) == "11.12"
    assert game.refused(bf.Spend(0, (801,))) == "11.33"
    assert game.refused(bf.Spend(1, (803,))) == "11.37"
    game.play(bf.Spend(2, (801,)), bf.Spend(1, (703,)))
    assert "die 4 + Ares 2 − Martians 1 = 5: assassin" in str(game.log) and game.state.political == {A: 3, M: 6}
    game.play(bf.Assassinate(703))
    assert game.to_act == A and "up to 1 of your 3, and the enemy up to 0" in game.prompt


def test_nobody_spends_more_than_the_tens_digit():
    game = politics(earth=29, agents=dict.fromkeys((801, 802), "Earth")).play(YES)
    assert game.refused(bf.Spend(3, (801, 802))) == "11.36"
    assert [action.points for action in game.legal_actions()] == [1, 1, 2]


@pytest.mark.parametrize(("die", "power", "earth"), [(6, 1, 54), (3, 4, 54), (1, 4, 53)])
def test_an_ares_assassin(die, power, earth):
    game = politics(3, die, 4, agents={701: "Ceres"}).play(bf.Assassinate(701), NO)
    agent = game.state.agents[701]
    assert (agent.power, agent.world, morale(game)[0]) == (power, "Mars" if power == 1 else "Ceres", earth)


def test_an_embarked_agent_is_no_target():
    game = war(bf.fleet(M, "Ceres", miners=1), agents={701: "Ceres", 702: "Ceres"}, dice=[3])
    assert game.play(DONE, bf.Embark(701, 201), DONE).refused(bf.Assassinate(701)) == "11.43"


@pytest.mark.parametrize(
    ("die", "levels", "box"), [(1, (60, 81), 2), (2, (58, 79), 2), (3, (55, 77), 1), (5, (57, 77), 1), (6, (60, 76), 1)]
)
def test_sabotage(die, levels, box):
    game = politics(3, 6, die, building=[(A, "Miner", 2), (A, "Base", 5)])
    assert morale(game) == levels and [keel.box for keel in game.state.keels] == [box, 4]


def test_major_sabotage_stops_missiles_and_work_for_three_phases():
    game = war(
        bf.fleet(A, "Earth", miners=1),
        phase="politics",
        dice=[3, 6, 1, *[5, 6] * 3],
        earth=50,
        building=[(A, "Miner", 2)],
    )
    seen = []
    for turn in (2, 3, 4, 5):
        now = game.until("maintenance", turn=turn).state
        seen.append((now.units[201].missiles, now.keels[0].box))
    assert seen == [(0, 2), (0, 2), (0, 2), (1, 1)]


def test_word_neutrality_cheers_mars_and_delays_bases_too():
    game = politics(1, 6, building=[(A, "Base", 5)])
    assert morale(game)[1] == 83 and game.state.keels[0].box == 5


def test_a_counter_revolt_takes_the_base_and_leaves_the_ships():
    garrison = bf.fleet(M, "Ceres", miners=1, bases=1)
    game = war(garrison, phase="politics", mars=65, dice=[3, 6, 1, 6], mine=("Juno", "Ceres"))
    assert game.state.worlds_of(M) == ["Mars", "Juno", "Jupiter"] and morale(game) == (58, 61)
    assert [unit.side for unit in game.state.units.values()] == [M, A]


@pytest.mark.parametrize(("die", "deciders"), [(1, [M, M]), (2, [M]), (3, []), (5, [A]), (6, [A, A])])
def test_who_may_decline_a_truce_and_who_picks_its_site(die, deciders):
    game, asked = politics(2, die, 4), []
    while game.state.phase == "politics":
        asked.append(game.to_act)
        game.play(game.legal_actions()[0])
    assert asked == deciders and game.state.truce == (2, "Earth")


def test_a_truce_does_not_stop_sabotage_on_the_turn_it_is_declared_but_does_afterwards():
    assert morale(politics(2, 3, 6, 5)) == (57, 77)
    assert morale(politics(6, 6, truce=(1, "Earth"))) == (55, 77)
    assert morale(politics(1, 1, truce=(1, "Earth"))) == (50, 77)


def test_an_attempt_at_the_site_of_the_talks_breaks_the_truce():
    game = politics(3, truce=(1, "Ceres"), agents={701: "Ceres", 702: "Juno"})
    assert game.offered == [bf.Assassinate(n) for n in (None, 702, 701)] and "breaks the truce" in game.prompt
    assert rb.advise(game).action == bf.Assassinate(702)
    elsewhere = game.copy().play(bf.Assassinate(702))
    assert elsewhere.state.truce and morale(elsewhere) == (55, 77)
    game.play(bf.Assassinate(701))
    assert (game.state.truce, game.state.truce_breakers, morale(game)) == (None, (A,), (53, 81))


def test_the_martians_pay_for_such_a_breach_too_and_the_computer_passes_it_up():
    game = politics(6, 5, truce=(1, "Ceres"), agents={801: "Ceres"})
    assert rb.advise(game).action == bf.Assassinate(None)
    assert morale(game.play(bf.Assassinate(801))) == (61, 77) and game.state.truce_breakers == (M,)


def test_the_site_is_not_protected_on_the_turn_of_the_declaration():
    game = politics(2, 3, 5, agents={801: "Earth"}).play(NO, NO, bf.Assassinate(801))
    assert game.state.truce == (2, "Earth") and morale(game) == (55, 77)


def test_a_target_that_has_acted_is_offered_beside_its_twin_that_has_not():
    game = politics(4, agents={703: "Earth", 704: "Earth"}).play(YES, bf.Spend(1, (703,)))
    assert game.offered == [bf.Assassinate(n) for n in (None, 703, 704)]


def approaching(*dice, **position):
    """Both sides have ships one move from an enemy world, under a truce."""
    fleets = bf.fleet(A, "Vesta", transports=2), bf.fleet(M, "Juno", miners=1, bases=1)
    game = war(*fleets, turn=2, truce=(1, "Juno"), mine=("Juno",), dice=[*QUIET, *dice], **position)
    if 801 in game.state.agents:
        game.play(bf.Embark(801, 301))
    return game.play(bf.Send((301, 302), "Juno"), DONE, DONE).until("movement")


def test_a_fleet_may_hold_off():
    game = approaching().play(bf.KeepTruce())
    assert force_of(game, 301).course.box == 1 and game.state.truce


def test_arriving_breaks_the_truce_and_lets_the_enemy_decline_the_next():
    game = approaching(2, 3).play(bf.BreakTruce())
    assert morale(game) == (52, 81) and game.state.truce is None and game.state.ships_at("Juno", A)
    game.play(bf.Send((301, 302), "Earth"), DONE, DONE)
    assert (game.to_act, game.state.job.step) == (M, "offer")


def test_the_cost_of_a_breach():
    assert [bf.breach_swing(M), bf.breach_swing(A), bf.breach_swing(A, M)] == [(6, 0), (-2, 4), (0, 0)]


def test_an_envoy_may_stay_only_while_its_agent_is_on_the_ground():
    game = approaching(agents={801: "Vesta"}).play(bf.KeepTruce(envoys=True))
    assert [ship.number for ship in game.state.ships_at("Juno", A)] == [301] and game.state.truce
    idle = game.copy().play(DONE, DONE, bf.KeepTruce(), bf.KeepTruce())
    assert idle.state.job.step == "retreat"
    game.play(bf.Debark(801), DONE, DONE, bf.KeepTruce(), bf.KeepTruce())
    assert game.state.job.table == "negotiation" and game.state.ships_at("Juno", A)


def test_the_host_may_break_the_truce_to_attack_an_envoy():
    game = approaching(agents={801: "Vesta"}).play(bf.KeepTruce(envoys=True), DONE, DONE)
    game.play(bf.KeepTruce(), bf.BreakTruce())
    assert game.state.job.step == "stand" and morale(game)[0] == 54 + 6


def test_agents_may_leave_the_site_for_one_phase_after_the_talks_end():
    fleets = bf.fleet(A, "Ceres", miners=1), bf.fleet(M, "Ceres", bases=1)
    game = war(
        *fleets, phase="politics", turn=3, truce=(1, "Ceres"), agents={801: "Ceres", 802: "Ceres"}, dice=[6, *QUIET]
    )
    game.play(NO, bf.AcceptTruce(False)).until("orders")
    assert morale(game) == (54, 77) and game.state.truce is None
    game.play(bf.Embark(801, 201))
    assert game.refused(bf.Debark(801)) == "11.25"
    assert not game.play(DONE, DONE).state.safe_conduct


def test_the_odds_of_a_bid_are_offered_before_it_is_made():
    game = politics(agents={801: "Earth"}).play(YES)
    forecast = game.rules.forecast(game.view(A), bf.Spend(2, (801,)))
    assert [forecast(rb.rolls(die)) for die in (1, 4)] == ["assassin", "WORD supports Ares"]


@pytest.mark.parametrize("new_truce", [[3], [2, 1]])
def test_declining_a_new_truce_leaves_the_safe_conduct_from_the_last(new_truce):
    position = {"turn": 4, "truce": (2, "Earth"), "agents": {703: "Earth"}}
    game = war(bf.fleet(M, "Earth", miners=1), phase="politics", dice=[1, *new_truce, 5], **position)
    while game.state.phase == "politics":
        game.play(bf.AcceptTruce(False) if game.state.job.step in ("offer", "extend") else game.legal_actions()[0])
    assert game.until("orders", side=M).play(bf.Embark(703, 201)).state.agents[703].ship == 201


def test_talks_that_go_on_give_no_safe_conduct():
    game = politics(1, *QUIET, turn=4, truce=(2, "Earth")).play(bf.AcceptTruce(True))
    assert game.state.truce and not game.state.safe_conduct


@pytest.mark.parametrize(("truce", "earths_roll"), [((2, "Earth"), [3]), (None, [2, 3])])
def test_a_garrison_whose_asteroid_rises_may_stay_as_long_as_the_truce(truce, earths_roll):
    position = {"turn": 3, "truce": truce, "mars": 65, "mine": ("Ceres", "Juno")}
    game = war(bf.fleet(M, "Ceres", catapults=2, bases=1), phase="politics", dice=[*earths_roll, 6, 1, 6], **position)
    game.until("ceasefire").play(bf.KeepTruce())
    assert game.copy().play(bf.BreakTruce()).state.job.step == "stand"
    game.play(bf.KeepTruce(), rest=3)
    assert game.state.phase != "combat" and game.state.truce and len(game.state.ships_at("Ceres", M)) == 2
    game.until("orders", side=M, rest=3).play(bf.Send((101,), "Ceres"), DONE, rest=3)
    assert [ship.is_garrison for ship in game.state.fleet(M)] == [False, True]  # to come back is to arrive


def envoys_due():
    """Ares has agents' ships due at Juno and at Ceres, and the Martians one at Vesta."""
    fleets = bf.fleet(A, "Juno", miners=1), bf.fleet(A, "Ceres", miners=2), bf.fleet(M, "Vesta", miners=1)
    agents = {802: "Juno", 803: "Ceres", 804: "Ceres", 701: "Vesta"}
    game = war(*fleets, mine=("Juno", "Ceres"), truce=(1, "Earth"), agents=agents, dice=[6, 4])
    game.play(bf.Embark(802, 201), bf.Embark(803, 202), bf.Embark(804, 203))
    game.play(bf.Send((201,), "Juno"), bf.Send((202, 203), "Ceres"), DONE)
    return game.play(bf.Embark(701, 204), bf.Send((204,), "Vesta"), DONE).until("movement")


def test_the_envoys_exception_is_explained_and_no_second_button_overrides_their_lists():
    game = envoys_due()
    assert "agent aboard may go in without breaking it" in game.prompt
    assert game.offered.count(bf.KeepTruce(envoys=True)) == 1


def test_each_envoy_goes_in_or_waits_as_its_owner_likes():
    game, arrivals = envoys_due(), set()
    for choice in set(game.offered) - {bf.BreakTruce()}:
        after = game.copy().play(choice, bf.KeepTruce()).state
        assert after.truce and not after.held_back
        arrivals.add(tuple(ship.number for ship in after.fleet(A) if not ship.force))
    assert arrivals == {(), (201,), (202,), (203,), (201, 202), (201, 203), (202, 203), (201, 202, 203)}
    assert game.refused(bf.KeepTruce(envoys=True, but=(204,))) == game.refused(bf.KeepTruce(but=(201,))) == "13.13"


def test_which_envoys_wait_is_secret():
    game = envoys_due()
    views = [game.copy().play(bf.KeepTruce(envoys=True, but=held)).view(M) for held in ((), (202,))]
    assert views[0] == views[1]
    game.play(bf.KeepTruce())
    assert len({game.imagine(M, seed).now.state.held_back for seed in range(40)}) > 1


@pytest.mark.parametrize(("revolts", "step"), [((), "retreat"), (("Vesta",), "declare")])
def test_a_position_of_ones_own_may_have_a_garrison_under_a_truce(revolts, step):
    position = {"phase": "combat", "truce": (1, "Earth"), "agents": {801: "Earth"}, "revolts": revolts}
    game = war(bf.fleet(M, "Vesta", miners=1), **position).play(bf.KeepTruce(), bf.KeepTruce())
    assert game.state.job.step == step


@pytest.mark.parametrize(("turn", "box"), [(3, 3), (4, 4), (5, 4)])
def test_turns_spent_holding_off_count_towards_the_way_home(turn, box):
    game = war(bf.fleet(A, "Earth", transports=1), truce=(1, "Earth"), dice="typed")
    assert bf.trip("Earth", "Mars", turn=2).turns == 2
    game.play(bf.Send((301,), "Mars")).until("orders", turn=turn, rest=3)
    assert game.state.truce and force_of(game, 301).course.box == 1
    game.play(bf.Send((301,), "Earth")).until(when=lambda game: game.state.units[301].world == "Earth", rest=3)
    assert force_of(game, 301).course.box == box
