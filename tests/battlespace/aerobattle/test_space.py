"""AeroBattle in space, through `game.play`."""

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from rulesbook.core.hexes import DIRECTIONS
from tests.battlespace.aerobattle.positions import HOME, begun, in_space


def far_foe():
    return aero.sortie("Stuka", (49, 49), name="Far")


def fleet_battle_endings(velocity):
    """The least thrust for each way to end a move, from trying every order of the fleet game."""
    forces = {"Us": bs.unit("Stuka", HOME, 1, velocity, fighters=1), "Them": bs.unit("Invader", (49, 49))}
    game = rb.new_game("battlespace", bs.scenario(forces, size=(50, 50)), seed=1)
    game.play(bs.RollInitiative())
    steps = (*map(bs.Thrust, (1, -1)), *map(bs.Turn, ("left", "right")), bs.Forward())
    best, seen, waiting = {}, set(), [game]
    while waiting:
        game = waiting.pop()
        view = game.view("Us")
        unit, move = view.active, view.move
        if (
            key := (
                unit.hex,
                unit.heading,
                unit.facing,
                unit.velocity,
                unit.speed_change,
                unit.spent,
                move.flown,
                move.is_halted,
            )
        ) in seen:
            continue
        seen.add(key)
        if move.flown == unit.velocity:
            ending = unit.hex, DIRECTIONS[unit.facing], unit.velocity + unit.speed_change
            best[ending] = min(unit.spent, best.get(ending, 99))
        for step in set(steps).intersection(game.legal_actions()):
            waiting.append(game.copy())
            waiting[-1].play(step)
    return best


@pytest.mark.parametrize("velocity", [0, 2, 7])
def test_a_fighter_moves_exactly_as_it_would_in_a_fleet_battle(velocity):
    game = in_space(aero.sortie("Stuka", HOME, "north-east", velocity=velocity), far_foe())
    sky, burns = game.view("Us"), [x for x in game.legal_actions() if isinstance(x, aero.Burn)]
    ours = {(x.hex, x.facing, x.velocity): x.outcome(sky).spent for x in burns}
    # The fleet game's orders cannot say "stand still, then speed up at the end", so staying put is left out.
    away = [
        {end: cost for end, cost in ends.items() if end[0] != HOME} for ends in (ours, fleet_battle_endings(velocity))
    ]
    assert away[0] == away[1] and ours[HOME, "south-east", 0] == velocity + 1


def test_velocity_carries_over_and_a_refusal_says_what_is_possible():
    game = in_space(aero.sortie("Stuka", HOME, velocity=2), far_foe())
    assert "velocity 0 to 10" in game.refusal(aero.Burn(HOME.step(0, 3), "north", 11)).reason
    assert "at velocity 2" in game.refusal(aero.Stall()).reason
    stuka = game.play(aero.Burn(HOME.step(0, 3), "north", 5), aero.Coast(), aero.Coast()).state.fighters["Stuka"]
    assert (stuka.hex, stuka.velocity, stuka.fuel) == (HOME.step(0, 8), 5, 75)


def test_the_fuel_option_burns_a_point_for_each_of_thrust():
    game = in_space(aero.sortie("Stuka", HOME, velocity=2), far_foe(), fuel=True)
    assert game.play(aero.Burn(HOME.step(0, 3), "north", 5)).state.fighters["Stuka"].fuel == 72


def face_off(*dice, facing="south"):
    """A Corsair, about to declare, three hexes from a Seydlitz. Both are at velocity 1."""
    foe = aero.sortie("Seydlitz", HOME.step(0, 5 if facing == "south" else 3), facing, name="B", velocity=1)
    game = in_space(aero.sortie("Corsair", HOME, name="A", velocity=1), foe, dice=dice)
    game.play(aero.Coast(), aero.Coast())
    return game


def test_a_lost_nose_takes_its_guns_and_a_side_with_none_left_loses():
    game = face_off(6, 1, 1, 6, 1, 1)
    foe = game.play(aero.Shoot("B", ("nose 1", "nose 2")), aero.HoldFire()).state.fighters["B"]
    assert (foe.fate, foe.armor_on("nose"), foe.working_mounts) == ("", 0, [])
    assert game.outcome.winner == "Us" and "loses its nose weapons" in str(game.log)


def test_a_fighter_with_no_aft_armor_drifts_and_its_pilot_may_eject():
    game = face_off(6, 1, 1, 6, 1, 1, 6, facing="north")
    game.play(aero.Shoot("B", ("nose 1", "nose 2")), aero.Coast(), aero.HoldFire())
    foe = game.view("Us").fighters["B"]
    assert (foe.max_thrust, foe.hex) == (0, HOME.step(0, 5)) and aero.Eject() in game.legal_actions()
    assert game.play(aero.Eject()).state.fighters["B"].fate == "is abandoned"
    assert game.outcome.winner == "Us" and "takes 2 rows" in str(game.log) and "30 minutes" in str(game.log)


def test_a_control_hit_sends_a_fighter_straight_on_until_the_pilot_recovers():
    game = face_off(6, 1, 6, 3, 3, 4, facing="north")
    game.play(aero.Shoot("B", ("nose 1",)), aero.HoldFire(), aero.Coast())
    foe = game.view("Us").fighters["B"]
    assert (foe.out_of_control, foe.hex, foe.fate) == (True, HOME.step(0, 5), "")
    assert not game.play(aero.HoldFire(), aero.HoldFire()).state.fighters["B"].out_of_control


def needs(game, target):
    rule = game.rules.forecast(game.view("Us"), aero.Shoot(target, ("nose 1",)))
    return int(rule(rb.rolls(2)).removeprefix("miss (needs ").removesuffix(")"))


def test_evading_costs_a_point_and_spoils_both_aims_for_one_turn():
    foe = aero.sortie("Seydlitz", HOME.step(0, 6), "south", name="B", velocity=1)
    game = in_space(aero.sortie("Corsair", HOME, name="A", velocity=1), foe)
    assert game.play(aero.Evade(), aero.Coast(), aero.Coast()).state.fighters["A"].spent == 1
    assert needs(game, "B") == 8
    game.play(aero.HoldFire())
    assert needs(game, "A") == 8
    game.play(aero.HoldFire(), aero.Coast(), aero.Coast())
    assert needs(game, "B") == 6


def test_firing_out_of_a_dogfight_is_harder_and_lays_a_fighter_open():
    foes = aero.sortie("Corsair", HOME, name="B", velocity=1), aero.sortie("Stuka", HOME.step(0, 4), name="C")
    game = in_space(aero.sortie("Corsair", HOME, name="A", velocity=1), *foes)
    game.play(*[aero.Coast()] * 3)
    assert (needs(game, "B"), needs(game, "C")) == (6, 6 + 2 - 2)  # C is at rest
    game.play(aero.Shoot("C", ("nose 1", "nose 2")))
    assert needs(game, "A") == 4


def test_a_fighter_too_fast_to_turn_leaves_the_map():
    game = in_space(aero.sortie("Stuka", (3, 3), velocity=30), far_foe())
    assert not any(isinstance(action, aero.Burn) for action in game.legal_actions())
    assert game.play(rb.advise(game).action, aero.Coast()).state.fighters["Stuka"].fate == "coasts off the map"


def test_nobody_ejects_from_a_sound_fighter_in_air():
    sides = {"Us": aero.sortie("Corsair", (3, 9)), "Them": aero.sortie("Stuka", (3, 3), "south")}
    game = begun(aero.air_battle(sides))
    game.play(aero.FlyOn(), aero.FlyOn())
    assert "still be flown" in game.refusal(aero.Eject()).reason


@pytest.mark.parametrize(
    ("ours", "is_space", "told"),
    [
        (aero.sortie("Interceptor"), True, "air to fly in"),
        (aero.sortie("Corsair", velocity=3), False, "in_space=True"),
        (aero.sortie("Corsair", velocity=-1), True, "0 to 30"),
        (aero.ground_unit("Tank", (3, 3), 10), True, "no ground units"),
    ],
)
def test_a_bad_set_up_says_why(ours, is_space, told):
    with pytest.raises(rb.BadInput, match=told):
        rb.new_game("battlespace", aero.air_battle({"Us": ours, "Them": aero.sortie("Stuka")}, in_space=is_space))


def test_a_pilot_may_eject_from_a_sound_fighter_in_space():
    game = in_space(aero.sortie("Corsair", HOME), far_foe(), dice=[8])
    assert (
        game.play(aero.Eject(), aero.Coast()).state.fighters["Corsair"].fate == "is abandoned"
        and game.outcome.winner == "Them"
    )


def test_a_converted_fighter_whose_sheet_gives_no_fuel_still_flies():
    guns = [bs.construction.Armament("Large Laser")]
    design = bs.construction.convert("Mine", "fighter", 50, thrust=6, overthrust=9, armor={"all": 160}, weapons=guns)
    game = in_space(aero.sortie(design, HOME), far_foe(), fuel=True)
    assert game.play(aero.Burn(HOME.step(0, 9), "north", 9)).state.fighters["Mine"].spent == 9
