from itertools import combinations

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical.scenarios import SCENARIOS
from rulesbook.battlefleet.tactical.space import Vector
from tests.battlefleet.tactical.positions import ares, hit, martian, seen, start
from tests.driver import Table

STAY = bf.EndWithdrawal(), bf.EndWithdrawal()


def deploying(setup, dice="seeded"):
    return Table.new("battlefleet", setup, seed=0, dice=dice).play(*STAY)


@pytest.mark.parametrize(
    ("scenario", "ares_force", "martian_force", "loads"),
    [  # Bases, catapults, miners, transports; then ships with missiles, and with fighters
        ("first-pallas", (0, 1, 3, 2), (1, 0, 4, 0), (0, 0)),
        ("vesta", (1, 0, 1, 2), (0, 2, 4, 0), (2, 0)),
        ("raid-on-l5", (6, 0, 0, 2), (0, 3, 4, 0), (8, 7)),
        ("second-pallas", (0, 2, 3, 3), (1, 1, 4, 0), (8, 6)),
        ("juno", (0, 3, 3, 7), (1, 3, 8, 0), (13, 7)),
        ("battle-for-mars", (0, 4, 5, 10), (2, 4, 17, 0), (19, 23)),
    ],
)
def test_printed_forces(scenario, ares_force, martian_force, loads):
    ships = seen(Table.new("battlefleet", scenario)).reserves.values()
    for side, force in ((bf.ARES, ares_force), (bf.MARTIANS, martian_force)):
        kinds = [ship.kind for ship in ships if ship.side == side]
        assert tuple(map(kinds.count, ("Base", "Catapult", "Miner", "Transport"))) == force
    assert (sum(s.missiles > 0 for s in ships), sum(s.fighters > 0 for s in ships)) == loads


@pytest.mark.parametrize("setup", [*SCENARIOS.values(), bf.battle(bf.Force(miners=30), bf.Force(bases=14))])
def test_the_default_deployment_is_legal_and_in_formation(setup):
    view = seen(deploying(setup).until(stage="Burn Phase"))
    bases = [ship.position for ship in view.ships.values() if ship.kind == "Base"]
    assert all(bf.true_distance(a, b) >= 6 for a, b in combinations(bases, 2))
    attackers = view.fleet(view.attacker)
    assert [len(chain) for chain in bf.formations(attackers)] == [len(attackers)]
    assert {ship.velocity for ship in view.fleet(view.defender)} == {(0, 0, 0)}
    if setup.deployment == "entry":
        assert {(ship.position.x, ship.velocity) for ship in attackers} == {(-15, (3, 0, 0))}


def test_the_default_deployment_takes_every_other_cube():
    setup = bf.battle(bf.Force(miners=20), bf.Force(bases=1), deployment="revolt")
    cubes = {ship.position for ship in seen(deploying(setup).until(stage="Burn Phase")).fleet(bf.ARES)}
    assert len(cubes) == 20 and len({sum(cube) % 2 for cube in cubes}) == 1


def test_after_a_revolt_bases_go_first_and_then_the_sides_alternate():
    game = deploying(bf.battle(bf.Force(miners=2), bf.Force(bases=2, catapults=2), deployment="revolt"))
    assert game.refused(bf.Place(101, (0, 0, 0))) == "25.11"
    game.play(bf.Place(401, (0, 0, 0)))
    assert game.refused(bf.Place(402, (5, 2, 0))) == "25.11"
    assert game.refused(bf.Place(402, (16, 0, 0))) == "25.14"
    turns = []
    for number in (402, 201, 101, 202, 102):
        turns.append(game.to_act)
        game.play(bf.Place(number, (6, 0, 0)))
    assert turns == [bf.MARTIANS, bf.ARES, bf.MARTIANS, bf.ARES, bf.MARTIANS]


@pytest.mark.parametrize(("dice", "first"), [([9, 3], bf.ARES), ([3, 9], bf.MARTIANS)])
def test_with_no_base_the_dice_say_who_places_first(dice, first):
    assert deploying(bf.battle(bf.Force(miners=1), bf.Force(miners=1), deployment="revolt"), dice).to_act == first


def test_attackers_enter_on_one_side_at_one_velocity():
    game = deploying("second-pallas").play(bf.AcceptDeployment())
    for order in (bf.Place(101, (0, 15, 0)), bf.ChooseEntry("+y", (0, 0, 0)), bf.ChooseEntry("+y", (3, -4, 0))):
        assert game.refused(order) == "25.23"
    game.play(bf.ChooseEntry("+y", (1, -4, 0)))
    assert game.refused(bf.Place(101, (0, 14, 0))) == "25.23"
    game.play(bf.Place(101, (7, 15, -2)), bf.AcceptDeployment())
    assert {(ship.position.y, ship.velocity) for ship in seen(game).fleet(bf.ARES)} == {(15, (1, -4, 0))}


RELIEVED = bf.battle(bf.Force(transports=1), bf.Force(miners=1), relief=bf.Force(catapults=1))


def test_a_relief_force_that_is_first_sets_up_with_the_garrison():
    assert seen(deploying(RELIEVED, [6]).play(bf.AcceptDeployment())).ships[101].velocity == (0, 0, 0)


def test_a_relief_force_that_ties_enters_opposite():
    game = deploying(RELIEVED, [7]).play(bf.AcceptDeployment(), bf.ChooseEntry("-z", (0, 0, 1)), bf.AcceptDeployment())
    assert game.refused(bf.ChooseEntry("+x", (-1, 0, 0))) == "25.26"
    assert seen(game.play(bf.AcceptDeployment())).ships[101].position.z == 15


def test_junos_relief_enters_anywhere_on_turn_four():
    game = Table.new("battlefleet", "juno", seed=0)
    assert game.play(bf.EndWithdrawal()).refused(bf.Withdraw((105,))) == "19.12"
    game.until(stage="Turn 4, Entry")
    assert len(seen(game).fleet(bf.MARTIANS)) == 5
    game.play(bf.ChooseEntry("-x", (2, 0, 0)), bf.AcceptDeployment())
    assert len(seen(game).fleet(bf.MARTIANS)) == 12


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_shift_does_not_change_where_the_relief_enters(by_hand):
    def seen_from_the_base(*shift):
        game = Table.new("battlefleet", "juno", seed=0).until(stage="Turn 2, Withdrawal Phase").play(*shift)
        base = seen(game.until(stage="Turn 4, Entry")).ships[401]
        if by_hand:
            game.play(bf.ChooseEntry("+y", (0, -2, 0)))
            assert all(game.why_not(game.legal_actions()[i]) is None for i in (1, -1))
            assert game.refused(bf.Place(105, base.position + Vector(16, 15, 0))) == "25.27"
            game.play(bf.Place(105, base.position + Vector(15, 15, 0)))
        ships = seen(game.play(bf.AcceptDeployment())).fleet(bf.MARTIANS)
        return [bf.shifted(ship, base.position, base.velocity) for ship in ships]

    assert seen_from_the_base(bf.ProposeShift((1000, -7, 3), (5, 1, -2)), bf.Answer(True)) == seen_from_the_base()


def test_withdrawals_are_secret_and_simultaneous():
    staying = Table.new("battlefleet", "first-pallas")
    leaving = staying.copy().play(bf.Withdraw((101, 201)), bf.EndWithdrawal())
    assert leaving.view(bf.MARTIANS) == staying.play(bf.EndWithdrawal()).view(bf.MARTIANS) and not leaving.log
    assert leaving.refused(bf.Withdraw((401,))) == "19.12"
    leaving.play(bf.EndWithdrawal())
    assert [ship.number for ship, _ in leaving.view(bf.MARTIANS).departures] == [101, 201]


def test_only_ships_beyond_nine_cubes_leave_without_consent():
    game = start(ares(301, (9, 0, 0)), hit(ares(302, (10, 0, 0)), "B3"), martian(601), martian(201, (-9, 0, 0)))
    assert game.refused(bf.Withdraw((301,))) == "19.23"
    game.play(bf.Withdraw((302,)))
    assert game.copy().play(bf.AskLeave((301,)), bf.Answer(False)).refused(bf.Withdraw((301,))) == "19.23"
    game.play(bf.AskLeave((301,)), bf.Answer(True), bf.Withdraw((301,)), *STAY)
    assert game.outcome.winner == bf.MARTIANS and [number for number, _ in seen(game).recoveries] == [302]


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: bf.Force(miners=-1), "miners must be"),
        (lambda: bf.Force(miners=10**9), "from 0 to 30"),
        (lambda: bf.Force(miners=1, load="bombs"), "missiles, fighters"),
        (lambda: bf.battle(bf.Force(), bf.Force(miners=1)), "both sides"),
        (lambda: bf.battle(bf.Force(bases=1), bf.Force(miners=1)), "defender's"),
        (lambda: bf.battle(bf.Force(miners=1), bf.Force(miners=1), defender="Venus"), "Ares, Martians"),
        (lambda: bf.battle(bf.Force(miners=1, names=["x" * 99]), bf.Force(miners=1)), "60 characters"),
        (lambda: bf.position(ares(301), martian(301)), "Two ships"),
        (lambda: bf.position(ares(301), martian(401), martian(402, (5, 2, 0))), "6 or more cubes"),
        (lambda: bf.position(ares(301), martian(401), martian(402, (9, 0, 0), velocity=(1, 0, 0))), "stay so"),
        (lambda: bf.battle(bf.Force(miners=1), bf.Force(bases=15)), "at most 14"),
        (lambda: bf.ship(901), "Catapult"),
        (lambda: Table.new("battlefleet", "vesta", turn_limit=0), "turn_limit"),
    ],
)
def test_impossible_battles_are_refused(make, complaint):
    with pytest.raises(rb.BadInput, match=complaint):
        make()
