"""Each switch plays its ruling one way when it is off, and the other way when it is on."""

import dataclasses
from fractions import Fraction

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook import battlespace as bs
from rulesbook import catalog
from rulesbook import ftcamp as ft
from rulesbook import galleons as sg
from rulesbook.core import Log
from rulesbook.core.chance import chances
from rulesbook.galleons.battle.damage import ignite
from rulesbook.galleons.battle.trim import lose_trim
from tests.battlefleet.strategic import positions as strategic
from tests.battlefleet.tactical import positions as tactical
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, martian
from tests.battlespace import positions as fleets
from tests.ftcamp import positions as refereed
from tests.galleons import positions as skies
from tests.galleons.positions import ours, theirs

both_ways = pytest.mark.parametrize("on", [False, True])


def switches(game):
    return {ruling.switch for ruling in rb.rulings(game) if ruling.switch}


def odds(game, order):
    return chances(game.rules.forecast(game.view(game.to_act), order))


@pytest.mark.parametrize("game", rb.games())
def test_a_switch_is_an_option_that_is_off_and_its_ruling_words_the_other_reading(game):
    options = {
        it.name: it.default for rules in catalog.title(game).rules for it in dataclasses.fields(rules.options_type)
    }
    assert len(switches(game)) >= 3 and all(options[switch] is False for switch in switches(game))
    assert all(bool(ruling.switch) == bool(ruling.otherwise) for ruling in rb.rulings(game))
    assert all(ruling.otherwise in repr(ruling) for ruling in rb.rulings(game))


@pytest.mark.parametrize(
    ("game", "scenario"),
    [("battlefleet", "vesta"), ("battlefleet", "war"), ("galleons", None), ("battlespace", None), ("ftcamp", None)],
)
def test_the_computer_plays_with_every_switch_on_and_the_save_replays(game, scenario, tmp_path):
    scenario = scenario or rb.scenarios(game)[0]
    known = vars(rb.new_game(game, scenario).options)
    played = rb.play_out(rb.new_game(game, scenario, 1, turn_limit=8, **dict.fromkeys(switches(game) & {*known}, True)))
    played.save(tmp_path / "game.json")
    loaded = rb.load(tmp_path / "game.json")
    assert (loaded.options, loaded.outcome, loaded.notices) == (played.options, played.outcome, ())


@both_ways
def test_a_fire_group_against_a_missile(on):
    group = [ares(301 + i, (0, 0, 0)) for i in range(3)]
    game = tactical.start(*group, martian(401, (6, 0, 0), missiles=1), dice=ARES_FIRST, no_group_bonus_at_missiles=on)
    game.until("salvo", side=bf.MARTIANS).play(bf.Launch((401,), "Missile"), bf.EndSalvos())
    at_missile, at_ship = (bf.Fire((301, 302, 303), target) for target in (*game.state.missiles, 401))
    ranges = [order.roll(game.state, rb.rolls(1, 1))[0].value for order in (at_missile, at_ship)]
    assert ranges == [6 if on else 4, 4]
    assert game.play(at_missile, rest=1).now.events[0].parts[2].value == ranges[0]


@both_ways
def test_distant_pairs_as_one_formation(on):
    ships = [ares(301 + i, (x, 0, 0)) for i, x in enumerate((0, 7, 1, 8))]
    game = tactical.start(*ships, martian(401, (4, 0, 0)), until="Burn Phase", unbroken_formations=on)
    together = {order.ships for order in game.offered if isinstance(order, bf.Burn) and len(order.ships) > 1}
    assert together == ({(301, 303), (302, 304)} if on else {(301, 302, 303, 304)})
    assert len(game.until("combat").state.groups) == (not on)


def test_a_ship_between_two_chains_joins_them():
    ships = [ares(301 + i, (x, 0, 0)) for i, x in enumerate((0, 4, 2))]
    game = tactical.start(*ships, martian(401, (8, 0, 0)), unbroken_formations=True)
    assert game.until("combat").state.groups == ((301, 302, 303),)


@both_ways
def test_a_battle_of_the_war_has_the_wars_switches(on):
    sides = bf.fleet(bf.ARES, "Ceres", catapults=1), bf.fleet(bf.MARTIANS, "Ceres", miners=1)
    options = {"unbroken_formations": on, "no_group_bonus_at_missiles": on}
    game = strategic.war(*sides, phase="combat", tactical=True, options=options)
    battle = game.until(when=lambda game: game.state.battle).state.battle
    assert (battle.unbroken_formations, battle.no_group_bonus_at_missiles) == (on, on)


@both_ways
def test_servicing_with_no_points_to_spend(on):
    wrecks = strategic.changed(bf.fleet(bf.ARES, "Vesta", catapults=1, bases=1), strength=1)
    game = strategic.war(wrecks, phase="logistics", logistics=(0, 0), options={"free_servicing": on})
    everything = bf.Service(tuple(sorted(game.state.units, reverse=True)))
    assert isinstance(rb.advise(game).action, bf.Service) == (game.why_not(everything) is None) == on
    if on:
        assert [unit.strength for unit in game.play(game.offered[1]).state.units.values()] == [4, 6]
        assert game.state.logistics[bf.ARES] == 0


@both_ways
@pytest.mark.parametrize("altitude", ["Low", "Medium"])
def test_a_stray_shot(on, altitude):
    game = skies.start(ours(), theirs(), theirs(name="C", altitude=altitude), strays_stay_level=on)
    game.play(sg.Fire("A", "Heavy (forward)", "B"), rolls=[2], rest=3)
    assert ("finds C" in game.told) == (not on or altitude == "Medium")


@both_ways
@pytest.mark.parametrize("recoveries", [(6,), (1, 6)])
def test_a_crew_that_recovers_trim(on, recoveries):
    game = skies.start(ours(), theirs(), quick_recovery=on)
    state, dice = game.state.copy(), rb.rolls(*recoveries)
    lose_trim(state, state.own("A"), 3, dice, Log(dice))
    assert bool(state.units["A"].stunned) == (not on or len(recoveries) > 1)


@both_ways
def test_a_second_fire(on):
    state, dice = skies.start(ours(fire=2), theirs(), fires_do_not_add=on).state.copy(), rb.rolls()
    ignite(state, state.own("A"), 3, dice, Log(dice))
    assert state.units["A"].fire == (3 if on else 5)


@both_ways
@pytest.mark.parametrize("roll", [5, 6])
def test_a_drogue(on, roll):
    ships = ours("Swiftwood", facing=3, gust=3), theirs("Hullcutter", (13, 11), altitude=2)
    game = skies.start(*ships, begin="orders", drogues_hit_on_six=on).do(sg.SetDrogues("A")).until("move", rest=2)
    game.play(skies.move("A", "ahead"), rolls=[roll, 1, 6])
    assert game.state.find("B").hull_hits == (0 if on and roll == 5 else 10)


@both_ways
@pytest.mark.parametrize("target", ["Stuka", "Union"])
def test_a_capital_missile(on, target):
    forces = fleets.gunboat(4, kind="Barracuda"), bs.unit(target, (10, 5))
    game = fleets.battle(*forces, no_capital_fire_at_small_craft=on).until("combat")
    may_fire = not on or target == "Union"
    assert (bs.FireAt(target) in game.offered) == (game.why_not(bs.FireAt(target)) is None) == may_fire


@both_ways
def test_a_lone_fighter_in_loose_formation(on):
    forces = bs.unit("Shilone", (10, 10), fighters=1, loose=True), bs.unit("Union", (10, 5))
    game = fleets.battle(*forces, lone_fighters_fire=on).until("combat")
    assert (bs.FireAt("Union") in game.offered) == (game.why_not(bs.FireAt("Union")) is None) == on
    if on:
        assert "1 of 1 fighters" in game.play(bs.FireAt("Union")).next_turn(rest=12).told


@both_ways
@pytest.mark.parametrize("thrust", [3, 4])
def test_overthrust(on, thrust):
    game = fleets.battle(fleets.gunboat(1, at=(10, 50)), overthrust_rolls=on)
    game.order("Gun", bs.Fly(f"+{thrust} F{thrust}")).until(when=lambda game: game.state.turn > 1, rest=2)
    assert ("Gun is Out-of-Control" in game.told) == ("overthrust 2" in game.told) == (on and thrust == 4)


def reserve(role, activity, **options):
    group = ft.Group("Wave", "Blue", role, parent="Fleet", activity=activity)
    return refereed.new_battle(group, ft.Ship("Hammer", "Wave", 300, 20, 4), **options)


@both_ways
def test_a_natural_six_on_an_arrival_roll(on):
    game = reserve("out-system reserve", "ready", six_always_arrives=on).until("rolls")
    assert game.state.turn == (1 if on else 3) and odds(game, ft.Roll("Wave"))["passes"] == Fraction(1, 6)
    assert not game.copy().do(ft.Roll("Wave"), 5).state.craft["Hammer"].is_on_table
    assert game.do(ft.Roll("Wave"), 6).state.craft["Hammer"].is_on_table


@both_ways
def test_a_readiness_roll_that_equals_the_number(on):
    game = reserve("in-system reserve", "tugged", readiness_must_beat=on).until("rolls")
    assert odds(game, ft.Roll("Wave"))["passes"] == Fraction(1 if on else 2, 6)
    assert (game.do(ft.Roll("Wave"), 5).state.forces["Wave"].level == "Battle") != on
