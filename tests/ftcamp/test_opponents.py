"""The computer players. Each test reports the damage itself, as a person would."""

from math import dist

import pytest

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.ftcamp.state import CHASING, DESTROYED, ESCAPED, JUMPED, PRESENT
from rulesbook.ftcamp.surface import hours_between


def ship(name, side, at, **others):
    return {"name": name, "group": side, "at": at, **others}


LANCE, WARDEN = ship("Lance", "Blue", (20, 36)), ship("Warden", "Orange", (60, 36))


def battle(*ships, seed=1, **options):
    return rb.new_game("ftcamp", ft.position(ships), seed=seed, **options)


def fight(game, *players, until=""):
    """Yields each order before it is given."""
    seated = dict(zip(game.sides, players or ["standard"] * len(game.sides), strict=True))
    while game.to_act and game.stage != until:
        order = rb.advise(game, seated[game.to_act]).action
        yield order
        game.play(order)


def craft_after(game, *players, until=""):
    list(fight(game, *players, until=until))
    return game.now.state.craft


def report(game, *reports):
    ft.take_defaults(game, "Turn 1, combat")
    for one in reports:
        game.play(one)
    return game


@pytest.mark.parametrize("player", ["easy", "standard", "expert"])
@pytest.mark.parametrize("scenario", rb.scenarios("ftcamp"))
def test_computers_report_no_damage_keep_within_their_thrust_and_draw(scenario, player):
    game, steered = rb.new_game("ftcamp", scenario, seed=3), 0
    for order in fight(game, *[player] * len(game.sides)):
        assert not isinstance(order, ft.Damage | ft.Weapons | ft.Drive | ft.SetThrust | ft.Move | ft.Overshoot)
        if isinstance(order, ft.Steer):
            was, steered = game.now.state.craft[order.name], steered + 1
            turn = abs(hours_between(was.course, order.course))
            assert 2 * turn <= was.thrust and turn + abs(order.speed - was.speed) <= was.thrust
    assert steered > 10 and game.outcome.decided and not game.outcome.winners
    assert not any(craft.aboard for craft in game.now.state.craft.values())


def test_it_comes_for_an_enemy_that_never_moves_and_charges_on_the_way():
    far = ship("Warden", "Orange", (90, 66))
    craft = craft_after(battle(LANCE, far), "standard", lambda view, actions, rng: actions[0])
    assert 12 <= dist(craft["Lance"].at, far["at"]) <= 20 and craft["Lance"].charge == 3


def test_a_reserve_enters_within_reach_of_the_station():
    craft = craft_after(game := rb.new_game("ftcamp", "border-station", seed=1), until="Set-up, arrival zones")
    assert dist(game.now.state.forces["Second Wave"].entry.at, craft["Bastion"].at) < 20


def test_a_cripple_jumps_out_or_runs_if_it_cannot_and_easy_saves_neither():
    hurt = ship("Sabre", "Blue", (30, 30), damage=20, charge=3), ship("Monitor", "Blue", (10, 10), damage=35)
    craft = craft_after(battle(LANCE, *hurt, WARDEN))
    assert [craft[name].status for name in ("Lance", "Sabre", "Monitor")] == [PRESENT, JUMPED, ESCAPED]
    assert {one.status for one in craft_after(battle(LANCE, *hurt, WARDEN), "easy", "easy").values()} == {PRESENT}


def test_an_unarmed_ship_risks_a_jump_only_once_there_is_shooting():
    mule = ship("Mule", "Blue", (40, 36), charge=3)
    assert ft.Jump("Mule") not in fight(battle(LANCE, mule, WARDEN), until="Turn 1, combat")
    assert ft.Jump("Mule") in fight(battle(LANCE | {"damage": 1}, mule, WARDEN), until="Turn 1, combat")


def test_a_tug_takes_a_crippled_station_out():
    station, tug = ship("Bastion", "Blue", (30, 50), damage=35), ship("Mule", "Blue", (30, 40), charge=3)
    assert craft_after(battle(LANCE, station, tug, WARDEN))["Bastion"].status == JUMPED


def test_a_tender_that_leaves_takes_a_crippled_boat_with_it():
    hive, wasp = (
        ship("Hive", "Blue", (30, 30), damage=25, charge=3),
        ship("Wasp", "Blue", (31, 30), damage=2, aboard=""),
    )
    assert craft_after(battle(LANCE, hive, wasp, WARDEN), until="Turn 2, orders")["Wasp"].status == JUMPED


def test_the_last_warship_stays_to_hold_a_lead():
    game = battle(LANCE | {"damage": 30, "charge": 3}, WARDEN, ship("Ferret", "Orange", (60, 40)), turn_limit=5)
    assert craft_after(report(game, ft.Damage("Ferret", 5)))["Lance"].status == PRESENT
    assert game.outcome.winners == ("Blue",)


@pytest.mark.parametrize(
    ("player", "damage", "agrees"), [("standard", 1, False), ("standard", 20, True), ("easy", 1, True)]
)
def test_a_side_that_is_behind_refuses_a_halt_while_it_can_fight(player, damage, agrees):
    game = battle(LANCE, WARDEN, ship("Ferret", "Orange", (60, 40)))
    report(game, ft.Damage("Ferret", 5), ft.Damage("Warden", damage), ft.CallHalt())
    assert rb.advise(game, player).action == ft.Vote(agrees)


def test_a_leader_asks_for_a_halt_before_a_stalemate():
    game = report(battle(LANCE, WARDEN, ship("Ferret", "Orange", (60, 40))), ft.Damage("Ferret", 5))
    craft_after(game, "standard", "easy")
    assert game.outcome.winners == ("Blue",)


@pytest.mark.parametrize(("thrust", "status"), [(4, CHASING), (6, PRESENT)])
def test_it_disputes_an_escape_only_if_it_can_keep_up(thrust, status):
    game = battle(LANCE, ship("Warden", "Orange", (94, 36), course=3, speed=12, thrust=thrust, damage=20, ftl=False))
    assert craft_after(game)["Lance"].status == status


def fireship_battle(seed):
    """Blue is behind, and its smallest ship is near a station with three boxes left."""
    blue = LANCE, ship("Sabre", "Blue", (20, 30)), ship("Ferret", "Blue", (44, 50), course=3, charge=3)
    orange = WARDEN, ship("Bastion", "Orange", (54, 50), damage=37, points=600)
    return report(battle(*blue, *orange, seed=seed, turn_limit=9), ft.Damage("Sabre", 24))


def test_the_expert_turns_a_lost_battle_with_a_fireship():
    games = [fireship_battle(seed) for seed in range(6)]
    assert not any(rb.play_out(game.copy()).outcome.winner == "Blue" for game in games)
    won = [game for game in games if rb.play_out(game, "expert", "standard").outcome.winner == "Blue"]
    assert won and all(game.now.state.craft["Bastion"].status == DESTROYED for game in won)


def test_strict_play_does_not_stop_the_expert_from_weighing_a_blast():
    setup = fireship_battle(1).setup
    game = rb.new_game("ftcamp", setup, seed=1, strict=True)
    assert ft.Done() in list(fight(game, "expert", "standard", until="Turn 1, combat"))


def test_a_ship_that_a_blast_could_destroy_moves_off():
    prize, fireship = ship("Dart", "Blue", (40, 36), course=3), ship("Warden", "Orange", (50, 36), charge=4, points=50)
    advice = rb.advise(battle(prize, fireship))
    assert "overcharging" in advice.reason and advice.action.course != 3
