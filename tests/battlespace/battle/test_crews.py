"""Boarding and abandoning ship."""

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from tests.battlespace.positions import battle, gunboat, hurt


def alongside(target="Union", boarders=50, velocity=0):
    shuttle = bs.unit("Assault shuttle", (10, 10 + velocity), 0, velocity, "Shuttle", boarders=boarders)
    return battle(shuttle, bs.unit(target, (10, 10), name="Prize", defenders=20)).until("combat")


def test_marine_points():
    assert (
        bs.marine_points({"armored Elementals": 1, "power suits": 1, "Elementals": 1, "crew": 4, "civilians": 10}) == 13
    )


@pytest.mark.parametrize(
    ("attackers", "column"),
    [(9, "under 1:3"), (10, "1:3"), (20, "2:3"), (44, "1:1"), (89, "2:1"), (90, "3:1"), (91, "over 3:1")],
)
def test_odds_round_for_the_defender(attackers, column):
    assert bs.boarding_column(attackers, 30) == column


def test_the_example_through_play():
    table = alongside().play(bs.Board("Prize"), rolls=[8]).until("end", rolls=[8])
    assert (table["Shuttle"].boarders, table["Prize"].defenders) == (43, 6)
    table.next_turn().next_turn([3])
    assert (table["Prize"].side, table.outcome.winner) == ("Blue", "Blue")


def test_grappling_needs_an_eight_unless_the_target_is_crippled():
    assert not alongside().play(bs.Board("Prize"), rolls=[7]).state.boardings
    assert alongside(hurt("Union", fuel_system=1)).play(bs.Board("Prize")).state.boardings


def test_the_shuttle_must_match_velocity():
    assert alongside(velocity=1).refused(bs.Board("Prize")) == "Boarding Actions"


def test_an_assault_shuttle_is_harder_to_hit():
    table = battle(gunboat(1), bs.unit("Assault shuttle", (10, 5), boarders=5)).fire(
        bs.FireAt("Assault shuttle"), rolls=[2]
    )
    assert table.last_to_hit()["assault craft"] == 2


def test_a_repulse_doubles_losses_and_allows_a_counter_boarding():
    table = alongside().play(bs.Board("Prize"), rolls=[8]).until("end", rolls=[2])
    assert table["Shuttle"].boarders == 50 - 2 * 13
    table.play(bs.CounterBoard("Shuttle"))
    assert [tuple(boarding[:2]) for boarding in table.state.boardings] == [("Prize", "Shuttle")]


def test_partial_control_makes_the_defenders_take_full_losses():
    assert bs.boarding_round(20, 20, rb.rolls(11)).defenders == 6
    assert bs.boarding_round(20, 20, rb.rolls(7), has_partial_control=True).defenders == 10
    assert not bs.boarding_round(20, 20, rb.rolls(2), has_partial_control=True).has_partial_control


def test_the_defenders_may_surrender():
    table = alongside().play(bs.Board("Prize"), rolls=[8]).until("end", rolls=[8]).play(bs.Surrender("Prize"))
    assert table["Prize"].side == "Blue"


def abandoned():
    blue = [bs.unit(hurt("Lola III", radar=1), (10, 30), 0, 2, "Lola"), bs.unit("Union", (50, 5))]
    table = battle(blue, gunboat(1, 1, at=(10, 20), heading=3), lifeboats=True).until("end")
    return table.play(bs.AbandonShip("Lola"))


def test_boats_leave_next_turn_on_the_ships_course():
    table = abandoned()
    pods, boats = table["Lola escape pods 1"], table["Lola lifeboats 1"]
    assert (pods.velocity, pods.craft.armor, pods.craft.max_thrust, boats.craft.max_thrust) == (2, (2,), 4, 0)
    table.until("combat").play(bs.Aim(pods.name, "nose laser"), bs.Aim(boats.name, "nose laser 2"), rolls=[2, 2])
    shots = [dict(event.modifiers) for event in table.log if event.kind == "shot"]
    assert (shots[0]["escape pod"], shots[1]["lifeboat"], table[boats.name].hex) == (-1, -2, table["Lola"].hex)


def test_pods_have_nine_points_of_fuel():
    table = abandoned()
    for change in (-2, 4, -3):
        table.play(bs.EndMove(), bs.EndMove(), bs.Thrust(change), bs.EndMove()).until(
            "movement", turn=table.state.turn + 1
        )
        assert table["Lola"].abandoned
    assert table["Lola escape pods 1"].craft.max_thrust == 0


def test_abandoning_ship_needs_its_option():
    table = battle(bs.unit(hurt("Union", radar=1), (10, 10))).next_turn()
    assert all(moment.state.job.step != "end" for moment in table.now.history())


def boarded(*parties, prize="Union", settings=(), **aboard):
    """Shuttles S0, S1... with those Marine Points, at rest beside Red's Prize."""
    shuttles = [bs.unit("Assault shuttle", (10, 10), name=f"S{n}", boarders=x) for n, x in enumerate(parties)]
    red = [bs.unit(prize, (10, 10), name="Prize", **aboard), bs.unit("Recharge station", (59, 59))]
    return battle([*shuttles, bs.unit("Union", (50, 5))], red, **dict(settings))


def board(table, *shuttles):
    for name in shuttles:
        table.until("combat", when=lambda table, name=name: table.state.active.name == name)
        table.play(bs.Board("Prize"), rolls=[8])
    return table


def strength(unit):
    return unit.boarders, unit.defenders


def test_a_ships_own_boarders_defend_it_and_share_the_losses():
    table = board(boarded(50, boarders=15, defenders=5), "S0").until("end", rolls=[8])
    assert (table["S0"].boarders, strength(table["Prize"])) == (43, (4.5, 1.5))


def test_two_parties_fight_as_one_and_both_hold_the_prize():
    table = board(boarded(30, 20, defenders=20), "S0", "S1").until("end", rolls=[8])
    assert (table["S0"].boarders, table["S1"].boarders, table["Prize"].defenders) == (25.8, 17.2, 6)
    table.play(bs.Surrender("Prize"))
    assert (strength(table["Prize"]), table["S0"].boarders, table["S1"].boarders) == ((0, 43), 0, 0)


def test_partial_control_lasts_into_the_next_turn():
    table = board(boarded(20, defenders=20), "S0").until("end", rolls=[11])
    assert [fight.state for fight in table.state.boardings] == ["partial control"]


def counter_boarding(*others):
    """Sixty points are thrown back with 4 left, and 32 defenders follow them."""
    table = board(boarded(60, *others, defenders=40), "S0").until("end", rolls=[2])
    assert (table["S0"].boarders, table["Prize"].defenders) == (4, 32)
    return table.play(bs.CounterBoard("S0")).until(turn=2)


def test_counter_boarders_who_are_repulsed_go_back_to_their_posts():
    table = counter_boarding(1).next_turn([2])
    assert strength(table["Prize"]) == (0, 28)
    assert board(table, "S1").next_turn([2])["Prize"].side == "Red"


def test_counter_boarders_who_win_leave_only_a_prize_crew():
    table = counter_boarding().next_turn([12])
    assert (table["S0"].side, strength(table["S0"])) == ("Red", (0, 0.5))
    assert table["Prize"].boarders == 0 and table["Prize"].defenders > 30


def test_an_order_to_abandon_ship_does_not_bind_its_captors():
    table = board(boarded(50, defenders=20, settings={"lifeboats": True}), "S0").until("end", rolls=[8])
    assert bs.AbandonShip("Prize") in table.offered
    table.play(bs.AbandonShip("Prize"), bs.Surrender("Prize")).next_turn()
    assert (table["Prize"].abandoned, table["Prize"].defenders, len(table.state.units)) == (False, 43, 4)


def test_an_abandoned_jumpship_needs_no_grapple_and_is_taken_with_no_fight_and_no_boats():
    table = boarded(5, prize=hurt("Invader", radar=1), settings={"lifeboats": True}).until("end")
    table.play(bs.AbandonShip("Prize")).until("combat", when=lambda table: table.state.active.name == "S0")
    assert table.play(bs.Board("Prize")).next_turn()["Prize"].side == "Blue"
    assert all(moment.state.job.step != "end" for moment in table.next_turn().now.history() if moment.state.turn > 1)


def test_a_warship_with_its_sail_out_must_still_be_grappled():
    table = boarded(5, prize="Lola III", sail_out=True).until("combat")
    assert not table.do(bs.Board("Prize"), 7).state.boardings


def test_clan_boarders_claim_their_prize():
    table = board(boarded(30, 20, settings={"clans": "Blue"}), "S0")
    assert table.state.active.name == "S1" and table.refused(bs.Board("Prize")) == "Clan Rules of Engagement"


def test_a_shuttle_holds_five_marine_points_a_ton():
    assert boarded(60)["S0"].boarders == 60
    with pytest.raises(rb.BadInput, match="at most 60 Marine Points"):
        boarded(61)
