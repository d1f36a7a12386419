"""From the yard into a battle or a voyage, and from there into a ledger."""

from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook import catalog
from rulesbook.battlespace import construction as yard
from rulesbook.battlespace import operations as ops
from rulesbook.battlespace.craft.damage import take_damage
from rulesbook.battlespace.operations.forecast import forecast
from rulesbook.battlespace.operations.homecoming import is_fitted
from rulesbook.battlespace.operations.ledger import has_upkeep
from rulesbook.battlespace.scenarios.joining import places, with_craft
from rulesbook.battlespace.scenarios.shipped import SCENARIOS
from rulesbook.core.dice import SeededDice
from tests import version1
from tests.battlespace.positions import battle, hurt

OWN = {name: bs.new_craft(yard.build(plan), f"Own {name}") for name, plan in yard.BLUEPRINTS.items()}
PICKET, UNION, INVADER = OWN["Picket"], bs.new_craft("Union"), bs.new_craft("Invader")
STOCK = [name for name in bs.roster() if has_upkeep(bs.design(name))]
IN_DOCK = ops.Orders(yard="dry dock")


def back(before, after, outing="a raid"):
    return ops.Return(before, after, outing)


def test_only_troops_and_buildings_have_no_ledger():
    assert set(bs.roster()) - set(STOCK) == {"BattleMech", "Battle armor", "Building"}


def test_only_crews_that_the_book_prints_fall_short_of_their_upkeep():
    weeks = {str(it): forecast(ops.Ledger(it, ops.upkeep_of(it))) for it in (*map(bs.new_craft, STOCK), *OWN.values())}
    assert {name for name, week in weeks.items() if week.support < week.due} == {"Merchant", "Carrier", "Own Carrier"}
    assert weeks["Merchant"] == (14_446, 14_400, 0, 3, "no atmospheric operations")


@pytest.mark.parametrize("craft", [bs.new_craft("Carrier"), bs.new_craft("Leopard").with_armor("aft", 0)], ids=str)
def test_either_remedy_that_a_forecast_gives_meets_the_week(craft):
    ledger = ops.Ledger(craft, ops.upkeep_of(craft), orders=ops.Orders(hours=70))
    ahead = forecast(ledger)

    def met(**changes):
        (week,) = ledger.after_week(SeededDice(1), replace(ledger.orders, **changes)).weeks
        assert week.repair_hours == pytest.approx(ahead.repair_hours)
        return min(week.percent_met)

    assert met(engineers=ahead.engineers - 1) < met(engineers=ahead.engineers) == met(condition=ahead.condition) == 100


@pytest.mark.parametrize("craft", [*map(bs.new_craft, STOCK), *OWN.values()], ids=str)
def test_the_ledger_runs_for_every_craft_and_takes_on_all_that_can_be_hit(craft):
    design, after = craft.design, replace(craft, armor=tuple(x - 1 for x in craft.armor)).without_sail()
    systems = [x for x in craft.grid.masks if x != "ship destroyed"] if design.sheet else []
    for system in systems:
        after = after.with_damage(system)
    ledger = ops.entered(back(craft, after)._replace(recovered=1))  # an Interceptor has but one box
    expected = [x for x in systems if is_fitted(design, x)] + [f"{facing} armor" for facing in design.facings]
    assert sorted(ledger.to_repair) == sorted(expected + ["jump sail"] * bool(design.sail_integrity))
    assert all(ledger.job(system, IN_DOCK).hours > 0 for system in ledger.to_repair)
    (week,) = ledger.after_week(SeededDice(1), IN_DOCK).weeks
    assert week.due > 0 and week.repair_hours > 0


@pytest.mark.parametrize(
    ("after", "job", "hours", "target", "needs_dock"),
    [
        (UNION.with_armor("nose", UNION.armor[0] - 6), "nose armor", 2, None, False),
        (hurt("Union", radar=1), "radar", 2, 6, False),
        (hurt("Union", landing_gear=9), "landing gear", 2, 12, True),
        (replace(hurt("Union", nose_weapons=1), lost_bays=(0, 1)), "nose weapons", 2.5, 6, False),
        (hurt("Invader", drive_coil=1), "drive coil", 1440, 9, True),
        (replace(INVADER, sail_integrity=INVADER.sail_integrity - 2), "jump sail", 8, None, True),
        (bs.new_craft("Shilone").with_armor("hull", 27), "hull armor", 6, 6, False),
    ],
)
def test_damage_arrives_as_the_books_repair(after, job, hours, target, needs_dock):
    ledger = ops.entered(back(bs.new_craft(after.design), after))
    found = ledger.job(job, IN_DOCK if needs_dock else ops.Orders())
    assert ledger.craft == after and ledger.to_repair == [job]
    assert (found.hours, found.target and found.target.value) == (hours, target)
    assert bool(ledger.bar_to_job(job, ops.Orders())) == needs_dock


def test_a_box_for_something_that_the_ship_lacks_needs_no_repair():
    assert ops.entered(back(PICKET, PICKET.with_damage("aft weapons").with_damage("bay 3"))).to_repair == []


def test_damage_is_added_to_a_ledger_once_and_only_for_the_same_design():
    after = take_damage(UNION, UNION.armor[0], "nose", SeededDice(1)).with_damage("computer")
    ledger = ops.entered(back(UNION, after)).after_week(SeededDice(1), ops.Orders(repairs=()))
    again = ops.entered(back(UNION, after, "a second raid"), ledger)
    assert (again.craft.damage("computer"), again.craft.armor[0], len(again.weeks)) == (2, 0, 1)
    assert ops.entered(back(after, after, "a quiet day"), ledger).craft == ledger.craft
    with pytest.raises(rb.BadInput, match="already has"):
        ops.entered(back(UNION, after), again)
    with pytest.raises(rb.BadInput, match="same design"):
        ops.entered(back(PICKET, PICKET), ledger)


def test_a_captured_ship_comes_back_as_its_captors_prize():
    table = battle(bs.unit("Assault shuttle", (5, 5), boarders=50), bs.unit("Union", (5, 5), defenders=20))
    table.until("combat").play(bs.Board("Union"), rolls=[8]).until("end", rolls=[8]).play(bs.Surrender("Union"))
    returns = ops.returns_from(table.until(when=lambda table: table.outcome))
    found = {it.after.name: (it.side, it.is_prize) for it in returns}
    assert found == {"Union": ("Blue", True), "Assault shuttle": ("Blue", False)}


def test_a_saved_battle_gives_back_its_survivors_and_the_winners_casualties(tmp_path):
    forces = {
        "Us": [bs.unit("Union", (7, 9), "north-east", 1), bs.unit("Seydlitz", (10, 7), "north-east", 1)],
        "Them": bs.unit("Shilone", (12, 6), "south-west", 1),
    }
    recovered = 0
    for seed in range(3):
        rb.play_out(rb.new_game("battlespace", bs.scenario(forces, size=(20, 14)), seed)).save(tmp_path / "g.json")
        game = rb.load(tmp_path / "g.json")
        returns, end = ops.returns_from(game), game.view("Us")
        assert {it.after.name for it in returns} >= set(end.units) and returns == ops.returns_from(game)
        for it in returns:
            ledger = ops.entered(it)
            assert ledger.craft.armor == end.everyone[it.after.name].craft.armor
            assert ledger.hangar.casualties == it.recovered <= it.before.fighters - it.after.fighters
            assert it.side in game.outcome.winners or not it.recovered
            ledger.after_week(SeededDice(1))
            recovered += it.recovered
    assert recovered
    with pytest.raises(rb.BadInput, match="over"):
        ops.returns_from(rb.new_game("battlespace", "dropship-duel"))


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_battle_that_the_first_release_saved_goes_to_the_ledger(name):
    saved = version1.content(f"saves/battlespace-{name}-3-finished")
    returns = ops.returns_from(catalog.load_bytes(saved, name))
    assert returns and all(ops.entered(it).craft.armor == it.after.armor for it in returns)


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_kind_of_ship_joins_or_replaces_in_every_scenario_or_is_told_why_not(name):
    setup = SCENARIOS[name]
    for craft in (PICKET.with_damage("radar"), OWN["Frigate"], OWN["Hunter"], OWN["Depot"]):
        for side in (force.side for force in setup.forces):
            for old in ("", *places(setup, side)):
                try:
                    joined = with_craft(setup, craft, side, old)
                except rb.BadInput as refusal:
                    assert f"{craft} cannot" in str(refusal) and (old or (setup.gravity and not craft.max_thrust))
                    continue
                units = rb.new_game("battlespace", joined).view(side).units
                assert (units[craft.name].side, units[craft.name].craft) == (side, craft) and old not in units


def test_a_stand_in_has_the_old_units_goals_and_riders():
    raid = with_craft(SCENARIOS["jump-point-raid"], OWN["Hunter"], "Marik", "Far Horizon")
    view = rb.new_game("battlespace", raid).view("Marik")
    assert view.goals[0].capture == ("Own Hunter",) and view.units["Ward"].host == "Own Hunter"
    assert "Resolute 2" in places(
        with_craft(SCENARIOS["dropship-duel"], replace(PICKET, name="Resolute"), "Kurita"), "Kurita"
    )
    for scenario, craft, side, old, why in [
        ("planetary-assault", PICKET, "Davion", "Resolute", "no bay for Mech 3"),
        ("blockade-runner", OWN["Frigate"], "Steiner", "Mercy", "has to land"),
        ("blockade-runner", OWN["Depot"], "Kurita", "", "would fall"),
    ]:
        with pytest.raises(rb.BadInput, match=why):
            with_craft(SCENARIOS[scenario], craft, side, old)


def test_a_voyage_is_rolled_step_by_step():
    # Docking, a torn sail, the sail spread and furled, the transit, and a landing that fails by one.
    made = ops.make_voyage(UNION, INVADER, rb.rolls(9, 2, 9, 9, 4, 3), ops.Route(site=ops.Site("paved surface")))
    assert made.result == "lands hard" and ops.fuel_tons(made.craft) < ops.fuel_tons(UNION)
    assert "landing gear" in ops.entered(back(UNION, made.craft)).to_repair
    assert ops.entered(back(INVADER, made.jumpship)).to_repair == ["jump sail"]


def test_a_voyage_ends_somehow_however_it_goes():
    jumpship, route = hurt("Invader", drive_controller=2, helium_tank=1), ops.Route(charge="quick", piloting=8)
    made = [ops.make_voyage(UNION, jumpship, SeededDice(seed), route) for seed in range(25)]
    assert {"stops short"} < {it.result for it in made}
    assert all(bool(it.craft.fate) for it in made if it.result == "is lost")
