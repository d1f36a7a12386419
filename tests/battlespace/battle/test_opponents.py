"""What the computer players do about a battle's goals, and about cheap tricks."""

from random import Random

import pytest

import rulesbook as rb
from benchmarks.tricks.battlespace_battle import TRICKS
from rulesbook import battlespace as bs
from rulesbook.battlespace.battle.courses import courses
from rulesbook.battlespace.battle.planet import INTERFACE
from rulesbook.battlespace.operations.orders import Dock, Launch, Recover
from rulesbook.battlespace.opponents.battle.expert import KEEN, BattleJudgement
from rulesbook.battlespace.opponents.battle.planning import Helmsman
from rulesbook.battlespace.opponents.battle.reach import endings, shifted
from rulesbook.battlespace.rules import BATTLE


def start(scenario, seed=1, **options):
    return rb.new_game("battlespace", scenario, seed=seed, **options)


def orders_of(game):
    return [moment.action for moment in game.now.history()[1:]]


def test_a_runner_that_always_evades_is_chased_into_the_air_and_often_stopped():
    games = [rb.play_out(start("blockade-runner", seed), TRICKS["always_evade"], "standard") for seed in range(12)]
    assert 0 < sum(game.outcome.winner == "Steiner" for game in games) <= 7
    patrol = [unit for game in games for unit in game.view("Kurita").everyone.values() if unit.side == "Kurita"]
    assert sum(unit.hex.q < 5 for unit in patrol) >= len(games)


def test_the_runner_launches_its_escort_at_full_thrust_and_then_evades():
    game = rb.play_out(start("blockade-runner"))
    moves = [event.text for event in game.log if event.text.startswith("Mercy") and "thrust spent" in event.text]
    assert Launch("Escort") in orders_of(game) and "speeds up by 6" in moves[0] and "evades" in moves[1]


def test_hiding_in_an_asteroids_hex_loses():
    sides = {"Us": bs.unit("Union", (10, 10), name="Hider"), "Them": bs.unit("Union", (18, 10), "south-west", 2)}
    game = rb.play_out(start(bs.scenario(sides, asteroids=[(10, 10)], turn_limit=20)), TRICKS["idle"], "standard")
    assert (game.outcome.winner, game.outcome.rule) == ("Them", "Hanging Back")


@pytest.mark.parametrize(("craft", "order"), [("Union", Dock), ("Corsair", Recover)])
def test_a_unit_that_must_escape_joins_a_jumpship_which_waits_for_it(craft, order):
    ferry = "Invader" if order is Dock else "Lola III"
    ours = [bs.unit(craft, (5, 5), "south", 1, "Envoy"), bs.unit(ferry, (8, 12), name="Ferry", jump_ready=True)]
    sides = {"Us": ours, "Them": bs.unit("Recharge station", (58, 58))}
    game = rb.play_out(start(bs.scenario(sides, size=(60, 60), goals=[bs.Goal("Us", escape=("Envoy",))])))
    assert any(isinstance(given, order) for given in orders_of(game))
    assert game.outcome.winner == "Us" and "Envoy got away" in game.outcome.reason


def test_a_dropships_marines_dock_with_a_prize_that_cannot_run():
    raider, prize = bs.unit("Union", (5, 5), "south", 1, boarders=40), bs.unit("Recharge station", (9, 12), defenders=5)
    setup = bs.scenario({"Us": raider, "Them": prize}, goals=[bs.Goal("Us", capture=("Recharge station",))])
    game = rb.play_out(start(setup), "standard", TRICKS["idle"])
    assert "captured Recharge station" in game.outcome.reason


def test_the_cached_endings_are_the_engines_courses_wherever_the_unit_is():
    game, rng = start("planetary-assault", separate_facing=True, turn_limit=4), Random(1)
    while game.to_act:
        battle = game.view(game.to_act)
        if move := battle.move:
            unit = battle.active
            cached = [
                shifted(way, *unit.hex) for ending in endings(battle, unit, move, 4, False) for way in ending.ways
            ]
            fresh = list(courses(battle, unit, move, 4))
            assert set(cached) <= set(fresh) and {way[1:5] for way in cached} == {way[1:5] for way in fresh}
        game.play(rng.choice(game.legal_actions()))


def test_the_expert_fires_at_the_thin_facing_that_it_can_see():
    stripped = bs.Craft.new(bs.design("Union")).with_armor("nose", 0)
    theirs = [bs.unit("Union", (10, 7), "south", name="Whole"), bs.unit(stripped, (10, 6), "south", name="Stripped")]
    game = start(bs.scenario({"Us": bs.unit("Overlord", (10, 10)), "Them": theirs}, begin="combat"))
    assert rb.advise(game, "expert").action == bs.FireAt("Stripped")


def test_the_expert_beats_standard_in_duels():
    seats = [("expert", "standard"), ("standard", "expert")]
    games = [(rb.play_out(start("dropship-duel", seed), *seats[seed % 2]), seed % 2) for seed in range(8)]
    assert sum(game.outcome.winner == game.sides[seat] for game, seat in games) >= 5


@pytest.mark.parametrize("scenario", BATTLE.scenarios)
def test_the_experts_orders_are_legal_after_anothers_and_owe_nothing_to_the_coming_dice(scenario):
    options = dict.fromkeys(("stored_thrust", "separate_facing", "fuel", "debris", "lifeboats"), True)
    game, rng = start(scenario, turn_limit=3, **options), Random(2)
    while side := game.to_act:
        advice = rb.advise(game, "expert")
        assert game.why_not(advice.action) is None and advice.reason
        if rng.random() < 0.1:
            assert rb.advise(game.imagine(side, 7), "expert") == advice
        game.play(advice.action if rng.random() < 0.7 else rng.choice(game.legal_actions()))


def test_a_ship_that_is_stopped_dead_in_its_first_hex_is_given_no_course():
    sides = {"Us": bs.unit("Union", (INTERFACE + 1, 10), "down-right", 2), "Them": bs.unit("SDS base", (0, 37))}
    goals = [bs.Goal("Us", set_down=("Union",))]
    game = start(bs.scenario(sides, gravity=1, goals=goals, begin="movement"), dice=[2])
    game.play(bs.Forward(1))
    view = game.view("Us")
    assert view.move.is_halted and not view.move.flown
    assert BattleJudgement().policy(view, game.legal_actions(), Random(0)).action == bs.EndMove()


def test_no_turn_in_the_air_is_priced_as_one_in_space():
    sides = {"Us": bs.unit("Corsair", (INTERFACE + 2, 10), "down-right", 5), "Them": bs.unit("Union", (INTERFACE, 8))}
    game = start(bs.scenario(sides, gravity=1, begin="movement"), separate_facing=True)
    view = game.view("Us")
    plans = Helmsman(view, view.active, KEEN).plans(view.move, 200)
    assert all(game.why_not(bs.Fly(plan.course.route)) is None for plan in plans if plan.course.steps)


def test_the_expert_says_where_it_will_evade_to_and_claims_safety_only_under_fire():
    sides = {"Us": bs.unit("Union", (5, 5), "south", 2), "Them": bs.unit("Recharge station", (58, 58))}
    game = start(bs.scenario(sides, size=(60, 60), begin="movement"))
    candidates = BattleJudgement().candidates(game.view("Us"), game.legal_actions())
    assert bs.Evade() in [it.action for it in candidates]
    assert all("End in hex" in it.reason and "less fire" not in it.reason for it in candidates)


@pytest.mark.parametrize("level", ["easy", "standard", "expert"])
def test_a_ship_that_must_leave_the_map_is_not_said_to_be_closing(level):
    sides = {"Us": bs.unit("Union", (10, 1), "north", 20), "Them": bs.unit("Leopard", (20, 20))}
    assert "No safe course" in rb.advise(start(bs.scenario(sides, begin="movement")), level).reason
