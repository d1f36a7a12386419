"""How battles of both kinds end, and what the ending says."""

from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from tests.battlespace.aerobattle.positions import depot, in_air
from tests.battlespace.positions import battle, hurt
from tests.battlespace.shirkers import parks, runs

UNARMED = replace(bs.design("Stuka"), bays=())


def ending(game):
    return game.outcome and (game.outcome.winner, game.outcome.reason)


@pytest.mark.parametrize("shirker", [parks, runs])
@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("scenario", rb.scenarios("battlespace"))
def test_a_side_that_will_not_fight_does_not_win(scenario, place, shirker):
    game = rb.new_game("battlespace", scenario, seed=1)
    rb.play_out(game, *(("standard", shirker) if place else (shirker, "standard")))
    assert game.outcome and game.outcome.winner != game.sides[place]


def hunt(goal, quarry, **more):
    """Red is after Blue's Quarry, and Blue wins by lasting."""
    blue, red = [quarry, bs.unit("Union", (30, 30), name="Guard")], bs.unit("Union", (59, 59), name="Hunter", **more)
    return battle(blue, red, goals=[goal], holder="Blue", turn_limit=20)


def test_a_quarry_that_flies_off_the_map_is_lost():
    game = hunt(bs.Goal("Red", destroy=("Quarry",)), bs.unit("Union", (5, 1), "north", 3, "Quarry")).next_turn()
    assert ending(game) == ("Red", "Quarry left the map")


def test_a_prize_that_flies_off_the_map_wins_nothing():
    game = hunt(bs.Goal("Red", capture=("Quarry",)), bs.unit("Union", (5, 1), "north", 3, "Quarry"), boarders=5)
    assert ending(game.next_turn()) == (None, "Quarry fled, so that nothing was either won or held")


def test_a_quarry_that_jumps_wins_nothing_unless_that_is_its_goal():
    game = hunt(bs.Goal("Red", destroy=("Quarry",)), bs.unit("Invader", (5, 5), name="Quarry", jump_ready=True))
    game.until("movement", when=lambda table: table.state.active.name == "Quarry").play(
        bs.operations.StartJump(), rest=6
    )
    assert ending(game.until(when=lambda table: False, rest=6)) == (
        None,
        "Quarry fled, so that nothing was either won or held",
    )


@pytest.mark.parametrize(("boarders", "turns"), [(0, 1), (5, 20)])
def test_a_raid_with_no_boarders_is_over(boarders, turns):
    game = hunt(bs.Goal("Red", capture=("Quarry",)), bs.unit("Invader", (5, 5), name="Quarry"), boarders=boarders)
    reason = "it has held out for 20 turns" if boarders else "the goal of Red can no longer be reached"
    assert (ending(game.until(when=lambda table: False)), game.state.turn) == (("Blue", reason), turns)


@pytest.mark.parametrize(("wanted", "is_over"), [(1, False), (2, True)])
def test_an_assault_with_too_few_troops_left_is_over(wanted, is_over):
    blue = [bs.unit("Union", (30, 5), name="Ship"), bs.unit("BattleMech", aboard="Ship")]
    game = battle(blue, gravity=1, goals=[bs.Goal("Blue", land=wanted)], holder="Red").next_turn()
    assert ending(game) == (("Red", "the goal of Blue can no longer be reached") if is_over else None)


@pytest.mark.parametrize(
    ("craft", "is_over"),
    [
        (replace(bs.design("Leopard"), bays=()), False),
        (hurt("Leopard", landing_gear=bs.new_craft("Leopard").boxes("landing gear")), True),
    ],
)
def test_a_blockade_runner_needs_its_landing_gear_and_not_its_guns(craft, is_over):
    goals = [bs.Goal("Blue", set_down=("Runner",))]
    game = battle(bs.unit(craft, (30, 5), name="Runner"), gravity=1, goals=goals, holder="Red").next_turn()
    assert ending(game) == (("Red", "the goal of Blue can no longer be reached") if is_over else None)


def test_a_battle_that_runs_out_of_time_is_undecided():
    game = battle(bs.unit("Union", (5, 5)), turn_limit=2).next_turn().next_turn()
    assert ending(game) == (None, "both sides are still fighting after 2 turns")


@pytest.mark.parametrize(("bomb", "is_over"), [("HE", False), ("mine", True)])
def test_a_raider_with_nothing_that_does_damage_has_lost(bomb, is_over):
    game = in_air(aero.sortie(UNARMED, (3, 9), bombs=bomb), depot(is_objective=True)).play(aero.FlyOn())
    assert ending(game) == (("Them", "Us has nothing left in the fight") if is_over else None)


def test_ground_units_cannot_carry_on_a_raid():
    game = in_air(depot("Ours"), aero.sortie("Stuka", (3, 9)), depot(at=(1, 1), is_objective=True)).play(aero.FlyOn())
    assert ending(game) == ("Them", "Us has no fighter left to attack with")


def test_an_aerobattle_with_no_fighters_left_says_so():
    game = in_air([depot("Ours"), aero.sortie("Stuka", (3, 1))], depot(at=(1, 1))).play(aero.BreakOff())
    assert ending(game) == (None, "neither side has a fighter left to attack with")


@pytest.mark.parametrize(("landed", "outcome"), [(2, ("Blue", "2 units of troops are on the ground")), (1, None)])
def test_only_a_sides_own_troops_count_for_its_landing(landed, outcome):
    def mechs(side, count, row):
        return [bs.unit("BattleMech", (0, row), name=f"{side} {n}", landed=True) for n in range(count)]

    blue, red = [bs.unit("Union", (30, 5)), *mechs("Blue", landed, 5)], [bs.unit("SDS base", (0, 59))]
    game = battle(blue, red + mechs("Red", 3 - landed, 50), gravity=1, goals=[bs.Goal("Blue", land=2)])
    assert ending(game.next_turn()) == outcome
