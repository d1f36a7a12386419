"""What a pilot may choose, and the modifiers that follow a fighter from one kind of attack to another."""

from dataclasses import replace
from fractions import Fraction

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from rulesbook.core.chance import chances
from rulesbook.core.hexes import Hex
from tests.battlespace.aerobattle.positions import BOARD, HOME, begun, depot, in_air, in_space, over_the_board

MIDDLE = Hex.at(8, 8)
LASER = ("left wing 1",)
VTOL = replace(bs.design("Interceptor"), conventional="propeller")


def odds(game, action):
    return chances(game.rules.forecast(game.state, action))


def needs(game, action):
    return int(next(iter(odds(game, action))).split()[-1].removesuffix(")"))


def damage(game):
    return [unit.damage for unit in game.state.ground.values()]


def test_a_fighter_that_has_shot_at_another_still_names_its_attack_line():
    foe = aero.sortie("Corsair", (10, 4), "north", "low", "Foe")
    game = over_the_board("low", foe, depot(weapons=[(5, 6)])).play(aero.FlyOn())
    game.play(aero.Shoot("Foe", ("nose 1", "nose 2", "nose 3")))
    assert game.refused(aero.Strike("Depot", LASER)) == "Strike"
    assert aero.PassOver(Hex.at(1, 17)) in game.offered
    game.play(aero.Shoot("Foe", ("left wing 1", "left wing 2")))
    assert isinstance(rb.advise(game).action, aero.PassOver)
    game.play(aero.PassOver(Hex.at(1, 17)), aero.HoldFire(), rest=1)
    assert game.state.turn == 2  # the gun was out of range, and so was never asked


def test_the_odds_of_a_strafing_run_count_each_units_cover():
    game = over_the_board("low", depot("Far", (8, 6), cover=2), depot("Near", (8, 10), cover=-1))
    found = odds(game, aero.Strafe(Hex.at(8, 10), LASER))
    assert found["Near: hit (needs 7), Far: hit (needs 10)"] == Fraction(21, 36) * Fraction(6, 36)
    assert odds(game, aero.Strafe(Hex.at(1, 10), LASER)) == {"nothing to hit": 1}


def test_the_odds_of_bombing_count_the_chance_that_tag_takes():
    pair = [aero.sortie("Stuka", (10, 9), name=x, bombs=y) for x, y in (("A", ["HE"] * 2), ("B", "built-in TAG"))]
    game = in_air(pair, depot()).play(aero.FlyOn(), aero.FlyOn(), aero.DeclareFirst("B"))
    assert game.state.active.safe_thrust == 5
    game.play(aero.Designate("Depot"))
    found = odds(game, aero.DiveBomb(MIDDLE, ("HE",)))
    assert (found["hit (needs 4)"], found["hit (needs 6)"]) == (Fraction(26 * 33, 36**2), Fraction(10 * 26, 36**2))
    assert "hit (needs 8)" in odds(game, aero.RippleBomb(Hex.at(8, 9), ("HE", "HE"), 2))
    assert set(odds(game, aero.DiveBomb(Hex.at(8, 9), ("HE",)))) == {"hit (needs 6)", "miss (needs 6)"}


def test_a_strafing_run_or_a_ripple_may_run_off_the_mapboard():
    game = over_the_board("very low", depot(at=(8, 1)), bombs=["HE"] * 3)
    strafe, ripple = aero.Strafe(Hex.at(8, 1), LASER), aero.RippleBomb(Hex.at(8, 1), ("HE",) * 3, 3)
    assert strafe in game.offered and ripple in game.offered
    assert damage(game.copy().do(strafe, 8)) == damage(game.do(ripple, 8, 8, 8, 1)) == [10]
    assert "a hex beyond the mapboard" in game.told


def test_the_pilot_chooses_the_hexes_of_a_ripple_that_take_two_bombs():
    game, bombs = over_the_board("very low", depot(), bombs=["HE"] * 3), ("HE",) * 3
    for doubled in ((1, 2), (3,), (0,), (2, 2)):
        assert game.refused(aero.RippleBomb(Hex.at(8, 9), bombs, 2, doubled)) == "Ripple Bombing"
    late = aero.RippleBomb(Hex.at(8, 9), bombs, 2, (2,))
    assert late in game.offered and damage(game.do(late, 8, 8, 1)) == [20]


def test_a_fire_burns_for_thirty_turns():
    sides = {"Us": aero.sortie(VTOL, (10, 9), bombs="inferno"), "Them": depot()}
    game = begun(aero.air_battle(sides, aero.Mapboard(BOARD), turn_limit=40))
    game.play(aero.FlyOn()).do(aero.DiveBomb(MIDDLE, ("inferno",)), 6)
    while game.state.fires:
        game.play(aero.Stall(), aero.HoldFire())
    assert game.state.turn == 32


def test_a_vtol_climbs_on_the_spot():
    game = in_air(aero.sortie(VTOL, (3, 9), name="A"), depot())
    fighter = game.play(aero.FlyTo(Hex.at(3, 9), "north", "high")).state.fighters["A"]
    assert (fighter.altitude, fighter.thrust_used, fighter.trail) == (5, 3, (Hex.at(3, 9),))


def test_a_vtol_with_a_damaged_radar_cannot_hover_at_noe():
    game = in_air(aero.sortie(VTOL, (3, 9), altitude="NOE", name="A"), depot())
    game.state.put(game.state.active._replace(criticals=("FCS radar",)))
    assert game.do(aero.Stall(), 8).state.fighters["A"].fate == "stalls into the ground"


def test_a_turn_can_be_forced_before_the_first_hex_but_not_twice_in_one():
    start = Hex.at(3, 9)
    aside = aero.FlyTo(start.step(1), "north-east", "medium")
    assert in_air(aero.sortie("Stuka", start), depot()).play(aside).state.fighters["Stuka"].thrust_used == 3
    conventional = in_air(aero.sortie("Interceptor", start), depot())
    assert conventional.refused(aside) == "Low Altitude Movement"
    game = in_air(aero.sortie("Stuka", start.step(2), "north-west"), depot()).play(aero.FlyTo(start, "north", "medium"))
    assert game.refused(aside) == "Low Altitude Movement"


def test_the_last_point_of_fuel_gives_only_five_thrust():
    game = in_air(aero.sortie(replace(bs.design("Stuka"), fuel=1), (3, 13)), depot())
    game.play(aero.FlyTo(Hex.at(3, 11), "north", "medium"))
    assert "Stuka has 3" in game.refusal(aero.FlyTo(Hex.at(3, 7), "north", "medium")).reason
    assert "glides" in game.play(aero.FlyTo(Hex.at(3, 8), "north", "medium"), aero.HoldFire()).told


def test_evading_overthrust_and_lost_control_spoil_an_attack_on_the_ground():
    strike = aero.Strike("Depot", LASER)
    evading = in_air(aero.sortie("Stuka", (10, 9), altitude="low"), depot())
    assert aero.Evade() in evading.offered and needs(evading.play(aero.Evade(), aero.FlyOn()), strike) == 10
    hasty = in_air(aero.sortie("Stuka", (10, 13), altitude="very low"), depot())
    assert needs(hasty.play(aero.FlyTo(BOARD, "north", "low")), strike) == 10
    tumbling = over_the_board("low", depot())
    tumbling.state.put(tumbling.state.active._replace(out_of_control=True))
    assert strike in tumbling.offered and needs(tumbling, strike) == 10


@pytest.mark.parametrize(("altitude", "numbers"), [("medium", (8, 4)), ("low", (6, None))])
def test_fighters_in_one_hex_at_one_altitude_are_in_a_dogfight(altitude, numbers):
    foes = aero.sortie("Corsair", (3, 10), altitude=altitude, name="B"), aero.sortie("Stuka", (3, 6), name="C")
    game = in_air(aero.sortie("Corsair", (3, 10), name="A"), *foes).play(*[aero.FlyOn()] * 3)
    out, back = aero.Shoot("C", ("nose 1", "nose 2")), aero.Shoot("A", ("nose 1",))
    first = needs(game, out)
    assert (first, None if game.play(out).why_not(back) else needs(game, back)) == numbers


@pytest.mark.parametrize(("kind", "number"), [("pulse laser", 4), ("LB-X", 5), ("laser", 6), ("point defense", None)])
def test_a_mount_keeps_the_modifier_and_the_reach_of_its_bay(kind, number):
    design = replace(bs.design("Corsair"), bays=(bs.Bay("nose", kind, 1, (1, 0, 0, 0)),))
    foe = aero.sortie("Stuka", HOME.step(0, 2), name="B", velocity=1)
    game = in_space(aero.sortie(design, HOME, velocity=1), foe).play(aero.Coast(), aero.Coast())
    shot = aero.Shoot("B", ("nose",))
    assert (None if game.why_not(shot) else needs(game, shot)) == number
    if number:
        assert "takes 10" in game.play(shot, aero.HoldFire(), rolls=[number, 1, 1]).told


def shot_in_the_nose(craft):
    """One hit, and a critical hit on a weapon."""
    foe = aero.sortie(craft, HOME.step(0, 5), "south", name="B", velocity=1)
    game = in_space(aero.sortie("Corsair", HOME, name="A", velocity=1), foe).play(aero.Coast(), aero.Coast())
    return game.play(aero.Shoot("B", ("nose 1", "nose 2"))).do(aero.HoldFire(), 6, 1, 6, 1, 2)


def test_the_owner_chooses_the_mount_that_a_critical_hit_takes():
    game = shot_in_the_nose("Shilone")
    assert (game.to_act, set(game.offered)) == ("Them", {aero.LoseMount("nose 1"), aero.LoseMount("nose 2")})
    assert game.refused(aero.LoseMount("left wing")) == "Fighter Critical Hits"
    for mount in ("nose 1", "nose 2"):
        assert game.copy().play(aero.LoseMount(mount)).state.fighters["B"].lost_mounts == (mount,)


def test_nobody_is_asked_to_choose_between_mounts_that_are_alike():
    game = shot_in_the_nose("Corsair")
    assert (game.state.turn, game.state.fighters["B"].lost_mounts) == (2, ("nose 1",))


def test_only_a_fighter_that_has_not_begun_gives_way_to_one_of_its_own_side():
    pair = [aero.sortie("Corsair", HOME, name=name) for name in "AB"]
    game = in_space(pair, aero.sortie("Stuka", HOME.step(0, 3), name="C"))
    assert aero.Eject() in game.offered
    assert "begun" in game.copy().play(aero.Evade()).refusal(aero.WingmanFirst("B")).reason
    game.play(*[aero.Coast()] * 3)
    assert aero.DeclareFirst("B") in game.offered and game.refused(aero.DeclareFirst("C"))
    assert "begun" in game.play(aero.Shoot("C", ("nose 1",))).refusal(aero.DeclareFirst("B")).reason


@pytest.mark.parametrize(("ridge", "can_fire"), [(1, True), (2, False)])
def test_level_two_terrain_hides_a_fighter_at_noe_even_from_a_hill(ridge, can_fire):
    hills = (*((Hex.at(6, row), ridge) for row in range(1, 18)), (Hex.at(4, 8), 3))
    game = over_the_board("NOE", depot(at=(4, 8), weapons=[(5, 20)]), hills=hills).play(aero.HoldFire())
    assert (aero.ReturnFire("Stuka") in game.offered) == can_fire


@pytest.mark.parametrize(
    ("kind", "weapons", "can_strafe"),
    [("laser", "", True), ("PPC", "", True), ("mixed", "1 large laser", True), ("autocannon", "", False)],
)
def test_any_energy_bay_of_a_design_of_ones_own_can_strafe(kind, weapons, can_strafe):
    design = replace(bs.design("Stuka"), bays=(bs.Bay("nose", kind, 6, (1, 0, 0, 0), weapons),))
    game = in_air(aero.sortie(design, (10, 9), "north", "low"), depot()).play(aero.FlyTo(BOARD, "north", "low"))
    assert (game.why_not(aero.Strafe(MIDDLE, ("nose",))) is None) == can_strafe


def test_a_fighter_need_not_fly_over_what_it_paints():
    game = over_the_board("medium", depot(weapons=[(5, 10)]), bombs=["TAG"])
    aside = aero.Designate("Depot", Hex.at(1, 17))
    assert aside in game.offered and game.refused(aero.Designate("Depot", Hex.at(0, 0))) == "Air-to-Ground Fire"
    assert game.copy().play(aero.Designate("Depot")).state.job.step == "return fire"
    game.do(aside, 6)
    assert game.state.turn == 2 and "TAG at Depot" in game.told
