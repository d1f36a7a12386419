import pytest

from rulesbook import battlefleet as bf
from tests.battlefleet.strategic.positions import QUIET, A, M, changed, war

DONE = bf.EndLogistics()


def mine(side, world):
    return bf.fleet(side, world, catapults=1, miners=2)


def martian_yards(*fleets, **position):
    catapults = (bf.fleet(M, world, catapults=1) for world in ("Mars", "Jupiter"))
    return war(*catapults, *fleets, phase="logistics", **position).play(DONE)


@pytest.mark.parametrize(("catchers", "points"), [(0, 0), (1, 3), (2, 6), (3, 6)])
def test_each_asteroid_needs_its_crew_and_its_own_catcher(catchers, points):
    short = bf.fleet(A, "Pallas", catapults=1, miners=1)
    game = war(mine(A, "Vesta"), mine(A, "Juno"), short, bf.fleet(A, "Earth", catapults=catchers), phase="logistics")
    assert game.play(DONE).state.logistics == {A: points, M: 2}


@pytest.mark.parametrize(("yards", "points", "box"), [(True, 2, 1), (False, 5, 2)])
def test_one_catapult_at_mars_does_one_job(yards, points, box):
    game = martian_yards(mine(M, "Ceres"), building=[(M, "Miner", 2)], turn=6).play(bf.AssignCatapult(yards))
    assert (game.state.logistics[M], game.state.keels[0].box) == (points, box)
    assert game.state.allowance == 3 * yards


def test_the_martians_cannot_spend_without_jupiter():
    game = war(bf.fleet(M, "Mars", catapults=3), phase="logistics", logistics=(0, 10), turn=9).play(DONE)
    assert game.refused(bf.Build("Miner")) == "15.25"


def test_capacity_limits_building_and_servicing_together():
    assert [bf.production_capacity(M, turn) for turn in (5, 6, 10, 11, 15, 16, 23, 24)] == [2, 3, 3, 4, 4, 5, 5, 7]
    wreck = changed(bf.fleet(M, "Mars", miners=1), strength=1)
    game = martian_yards(wreck, logistics=(0, 10), turn=6).play(bf.Service((201,)))
    assert game.refused(bf.Build("Miner")) == "15.24"
    game = war(phase="logistics", logistics=(16, 0)).play(bf.Build("Base"), bf.Build("Catapult"))
    assert game.refused(bf.Build("Miner")) == "15.23"
    assert war(phase="logistics", logistics=(2, 0)).refused(bf.Build("Miner")) == "15.21"


def test_a_ship_is_built_at_home_and_a_base_where_its_owner_likes():
    game = war(phase="logistics", logistics=(3, 0), building=[(A, "Base", 1)], dice=QUIET * 3, earth=59)
    assert game.refused(bf.SiteBase("Ceres")) == "15.22"
    game.play(bf.SiteBase("Juno"), bf.Build("Miner"))
    assert 201 not in game.until("maintenance", turn=4).state.units
    assert {n: u.world for n, u in game.until("maintenance", turn=5).state.units.items()} == {401: "Juno", 201: "Earth"}


def test_production_is_limited_by_the_counters():
    assert (
        war(bf.fleet(A, "Earth", transports=14), phase="logistics", logistics=(9, 0)).refused(bf.Build("Transport"))
        == "15.21"
    )


def test_servicing_costs_one_a_ship_and_two_a_base_in_port():
    wrecks = changed(bf.fleet(A, "Vesta", catapults=1, bases=1), strength=1)
    away = changed(bf.fleet(A, "Ceres", miners=1), strength=1)
    game = war(wrecks, away, phase="logistics", logistics=(5, 0))
    assert game.refused(bf.Service((201,))) == "15.31"
    game.play(game.legal_actions()[1])  # everything, in one click
    assert [unit.strength for unit in game.state.units.values()] == [4, 6, 1] and game.state.logistics[A] == 2


@pytest.mark.parametrize(("turn", "missiles", "fighters"), [(1, 0, 0), (2, 1, 0), (4, 1, 0), (5, 1, 1)])
def test_fuel_lasers_and_weapons_are_free(turn, missiles, fighters):
    fleets = (bf.fleet(side, world, catapults=1) for side, world in ((A, "Vesta"), (M, "Ceres")))
    bare = (changed(fleet, fuel=0, unfitted=True) for fleet in fleets)
    game = war(*bare, bf.fleet(A, "Earth", bases=1), phase="logistics", turn=turn).play(DONE)
    ours, theirs, base = game.state.units.values()
    assert ours.is_fit and theirs.is_fit and not base.is_armed
    assert (ours.missiles, ours.fighters, theirs.missiles, theirs.fighters) == (missiles, 0, 0, fighters)
    assert game.refused(bf.Load(102, "missiles")) == "15.4"


@pytest.mark.parametrize(
    "worlds",
    [("Mars", "Jupiter"), ("Mars", "Ceres"), ("Jupiter", "Ceres"), ("Mars", "Jupiter", "Vesta")],  # Vesta is Ares's
)
def test_the_martians_are_not_asked_about_the_yards_when_anyone_can_see_that_there_is_no_choice(worlds):
    game = war(*(mine(M, world) for world in worlds), phase="logistics").play(DONE)
    assert (game.to_act, game.state.job.step) == (M, "maintenance")


def test_the_counter_sheet():
    assert bf.COUNTERS == {"Catapult": 31, "Miner": 27, "Transport": 14, "Base": 14}


@pytest.mark.parametrize(("box", "points", "told"), [(1, 5, "costs no income"), (2, 2, "takes an asteroid off line")])
def test_the_question_about_the_yards_counts_a_catapult_that_they_would_finish(box, points, told):
    game = martian_yards(mine(M, "Ceres"), building=[(M, "Catapult", box)], turn=20)
    prompt = game.prompt
    assert game.play(bf.AssignCatapult(True)).state.logistics[M] == points
    assert told in prompt


def with_both_weapons(**ships):
    game = war(bf.fleet(A, "Earth", **ships), phase="logistics", tactical=True)
    game.state.copied[A] = 2
    return game


def hold(game):
    (ship,) = game.state.units.values()
    return ship.missiles, ship.fighters


@pytest.mark.parametrize(
    ("kind", "holds"),
    [("catapults", {(4, 0), (2, 1), (0, 2)}), ("transports", {(3, 0), (1, 1)}), ("miners", {(2, 0), (0, 1)})],
)
def test_every_other_full_hold_is_offered_once_whatever_a_ship_carries(kind, holds):
    def refills(game):
        return [game.copy().play(order) for order in game.offered if isinstance(order, bf.Load)]

    first = with_both_weapons(**{kind: 1})
    for game in (first, *refills(first)):
        assert sorted(map(hold, refills(game))) == sorted(holds - {hold(game)})


def test_a_mixed_load_must_fit_the_hold():
    game = with_both_weapons(catapults=1)
    assert [game.refused(bf.Load(101, "fighters", count)) for count in (-1, 0, 3)] == ["22.11"] * 3
    assert hold(game.play(bf.Load(101, "missiles", 1))) == (1, 1)
