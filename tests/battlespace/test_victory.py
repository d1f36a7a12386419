"""How battles of both kinds end, and what the ending says."""

from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from tests.battlespace.aerobattle.positions import depot, in_air, in_space
from tests.battlespace.positions import battle, gunboat, hurt
from tests.battlespace.shirkers import parks, runs

UNARMED = replace(bs.design("Stuka"), bays=())


def ending(game):
    return game.outcome and (game.outcome.winner, game.outcome.reason)


@pytest.mark.parametrize("shirker", [parks, runs])
@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("scenario", rb.scenarios("battlespace"))
def test_a_side_that_will_not_fight_loses(scenario, place, shirker):
    game = rb.new_game("battlespace", scenario, seed=1)
    rb.play_out(game, *(("standard", shirker) if place else (shirker, "standard")))
    assert game.outcome.winners == (game.sides[1 - place],)


def hunt(goal, quarry, **more):
    """Red is after Blue's Quarry, and Blue wins by lasting."""
    blue, red = [quarry, bs.unit("Union", (30, 30), name="Guard")], bs.unit("Union", (59, 59), name="Hunter", **more)
    return battle(blue, red, goals=[goal], holder="Blue", turn_limit=20)


def test_a_quarry_that_flies_off_the_map_is_lost():
    game = hunt(bs.Goal("Red", destroy=("Quarry",)), bs.unit("Union", (5, 1), "north", 3, "Quarry")).next_turn()
    assert ending(game) == ("Red", "Quarry left the map")


def test_a_prize_that_flies_off_the_map_gives_up_the_field():
    game = hunt(bs.Goal("Red", capture=("Quarry",)), bs.unit("Union", (5, 1), "north", 3, "Quarry"), boarders=5)
    assert ending(game.next_turn()) == ("Red", "Quarry fled, and left the field to Red")


def test_a_quarry_that_jumps_with_no_such_goal_gives_up_the_field():
    game = hunt(bs.Goal("Red", destroy=("Quarry",)), bs.unit("Invader", (5, 5), name="Quarry", jump_ready=True))
    game.until("movement", when=lambda table: table.state.active.name == "Quarry").play(
        bs.operations.StartJump(), rest=6
    )
    assert ending(game.until(when=lambda table: False, rest=6)) == (
        "Red",
        "Quarry fled, and left the field to Red",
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


def to_the_end(game):
    return game.until(when=lambda table: False, rest=1)


@pytest.mark.parametrize("shirker", [parks, runs])
@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("kind", ["fleet", "air", "space"])
def test_a_shirker_that_is_never_caught_loses_when_time_runs_out(kind, place, shirker):
    starts = {"Blue": ((12, 30), "north"), "Red": ((47, 30), "north")}
    if kind == "fleet":
        slow = replace(bs.design("Union"), safe_thrust=1, max_thrust=2)
        setup = bs.scenario({x: bs.unit(slow, *starts[x], name=f"{x} 1") for x in starts}, size=(60, 60))
    else:
        sorties = {x: aero.sortie("Stuka", *starts[x], name=f"{x} 1") for x in starts}
        setup = aero.air_battle(sorties, size=(60, 60), in_space=kind == "space")
    game = rb.new_game("battlespace", setup, seed=1, turn_limit=6)
    rb.play_out(game, *(("standard", shirker) if place else (shirker, "standard")))
    assert (game.outcome.winner, game.outcome.rule) == (game.sides[1 - place], "Hanging Back")


@pytest.mark.parametrize(
    ("turns", "outcome"),
    [
        (4, (None, "both sides are still fighting after 4 turns")),
        (5, ("Red", "time has run out, and Blue hung back in 5 turns to Red's 0")),
    ],
)
def test_five_turns_of_hanging_back_lose_even_to_a_side_that_cannot_move(turns, outcome):
    game = to_the_end(battle(bs.unit("Union", (5, 5)), turn_limit=turns))
    assert ending(game) == outcome
    assert game.told.count("Red have hung back so often") == (turns == 5)


def test_two_idlers_decide_nothing():
    game = to_the_end(battle(bs.unit("Union", (5, 5)), bs.unit("Leopard", (55, 55)), turn_limit=9))
    assert ending(game) == (None, "both sides are still fighting after 9 turns")


@pytest.mark.parametrize(("heading", "velocity", "turns"), [("north", 0, 0), ("north", 1, 0), ("south", 1, 1)])
def test_a_parting_shot_is_no_excuse(heading, velocity, turns):
    game = battle(bs.unit("Union", (5, 15), heading, velocity), bs.unit("Invader", (5, 10)))
    game.until("combat", side="Blue").play(bs.FireAt("Invader"), rest=1).until(turn=2, rest=1)
    assert game.state.hung_back.get("Blue", 0) == turns


@pytest.mark.parametrize(("velocity", "winner"), [(0, "Blue"), (2, "Red")])
def test_a_holder_may_stand_its_ground_but_not_run(velocity, winner):
    quarry, hunter = bs.unit("Union", (5, 20), "north", velocity, "Quarry"), bs.unit("Union", (5, 59), "north", 1)
    game = battle(quarry, hunter, goals=[bs.Goal("Red", destroy=("Quarry",))], holder="Blue", turn_limit=5)
    assert to_the_end(game).outcome.winner == winner


DRY = replace(bs.new_craft("Union"), fuel=0)
STUCK = "no unit can move, and none has a shot"


@pytest.mark.parametrize("holder", [None, "Blue", "Red"])
def test_fleets_that_cannot_reach_each_other_stop_at_once(holder):
    game = battle([bs.unit(DRY, (5, 5)), bs.unit("Invader", (6, 6))], holder=holder, turn_limit=500).next_turn()
    assert (ending(game), game.outcome.decided, game.state.turn) == ((holder, STUCK), True, 1)


def test_a_runner_cannot_escape_into_a_deadlock():
    game = battle(bs.unit(replace(DRY, fuel=1), (5, 5)), fuel=True, turn_limit=500)
    game.until(turn=6).order("Union", bs.Turn("left"), bs.EndMove())
    assert ending(to_the_end(game)) == ("Red", f"{STUCK}, and Blue hung back in 6 turns to Red's 0")


def unplugged(system):
    return replace(hurt("Union", fusion_plant=1), shed_first=(system,))


@pytest.mark.parametrize(
    ("blue", "options"),
    [
        (bs.unit(DRY, (5, 5), "south", 1), {}),
        (bs.unit(DRY, (59, 55)), {}),
        (bs.unit(unplugged("drive"), (5, 5)), {}),
        ([bs.unit(DRY, (5, 5)), bs.unit("Stuka", fighters=2, aboard="Union")], {}),
        (bs.unit("Invader", (5, 5)), {"stored_thrust": True}),
        (bs.unit(DRY, (30, 5)), {"gravity": 1}),
    ],
    ids=["drifting", "in range", "drive unplugged", "fighters aboard", "stored thrust", "falling"],
)
def test_a_battle_goes_on_while_anything_can_change(blue, options):
    assert battle(blue, **options).until(turn=2, rest=1).state.turn > 1


def test_guns_in_range_that_can_never_bear_are_a_deadlock():
    stranded = replace(bs.new_craft(gunboat(5).craft), fuel=0, design=replace(gunboat(5).craft, fuel=10))
    game = battle(bs.unit(stranded, (5, 5), "north", name="One"), bs.unit(stranded, (5, 8), "south", name="Two"))
    assert ending(game.next_turn()) == (None, STUCK)


@pytest.mark.parametrize(("at", "velocity", "is_over"), [((45, 45), 0, True), ((45, 45), 1, False), ((5, 8), 0, False)])
def test_fighters_stranded_in_space_are_deadlocked_unless_one_has_a_shot(at, velocity, is_over):
    glider = replace(bs.design("Stuka"), safe_thrust=0, max_thrust=0)
    theirs = aero.sortie(glider, at, name="Two", velocity=velocity)
    game = in_space(aero.sortie(glider, (5, 5), name="One"), theirs, turn_limit=3).until(when=lambda table: False)
    assert game.state.turn == (1 if is_over else 3)
    assert (game.outcome.rule == "Deadlock") == is_over
