"""Set-ups, scenarios, opponents and record sheets."""

from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest
from rulesbook_widgets import PlayPanel
from rulesbook_widgets.battlespace import DEMOS, BayPicker, DamageLab, RecordSheet, sheet

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.battle.state import Options
from rulesbook.battlespace.practice.battle import QUESTIONS
from rulesbook.core.plain_data import to_data
from tests.battlespace.positions import battle, gunboat

OURS = (
    "dropship-duel",
    "fighter-strike",
    "clan-trial",
    "warship-action",
    "jump-point-raid",
    "planetary-assault",
    "blockade-runner",
)


def test_the_roster_covers_every_kind_and_says_what_it_rests_on():
    designs = [bs.design(name) for name in bs.roster()]
    kinds = Counter(design.kind for design in designs)
    assert all(kinds[kind] >= 2 for kind in ("fighter", "spheroid", "aerodyne", "jumpship", "warship"))
    assert {cell.source for cell in bs.design("Recharge station").rests_on} == {"house"}
    assert {cell.source for cell in bs.design("Union").fighting_cells} == {"borrowed"}
    assert all(bay.heat <= design.heat_sinks for design in designs for bay in design.bays)


def test_the_roster_fits_the_printed_examples():
    lola = {str(bay): bay.factors[0] for bay in bs.design("Lola III").bays}
    fired = lola["left broadside naval autocannon"] + lola["aft-left naval autocannon"]
    assert fired - bs.new_craft("Overlord").armor_on("nose") == 58
    assert [(bay.heat, bay.factors[0]) for bay in bs.design("Shilone").bays] == [(14, 2), (3, 1), (3, 1)]
    assert bs.design("Union").max_thrust == 5


def start(*blue, **more):
    return rb.new_game("battlespace", bs.scenario({"A": blue, "B": bs.unit("Leopard", (9, 9))}, **more))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: start(bs.unit("Onion")), "no craft 'Onion'"),
        (lambda: start(bs.unit("Leopard")), "Two units are called 'Leopard'"),
        (lambda: start(bs.unit("Union", (200, 1))), "column"),
        (lambda: start(bs.unit("Union", heading="up")), "heading"),
        (lambda: start(bs.unit("Union", velocity=-1)), "velocity"),
        (lambda: start(bs.unit("Union", fighters=3)), "not a fighter unit"),
        (lambda: start(bs.unit("Lola III"), bs.unit("Union", docked_to="Lola III")), "no collar"),
        (lambda: start(bs.unit("Shilone", aboard="Leopard")), "no bay"),
        (lambda: start(bs.unit("Union", aboard="Nobody")), "Nobody"),
        (lambda: start(bs.unit("BattleMech")), "planet"),
        (lambda: start(bs.unit("Union", sail_out=True)), "sail"),
        (lambda: start("Union"), "Make each unit"),
        (lambda: start(), "units"),
        (lambda: start(bs.unit("Union"), clans="C"), "no side 'C'"),
        (lambda: start(bs.unit("Union"), goals=[bs.Goal("A", ("X",))]), "no unit 'X'"),
        (lambda: start(bs.unit("Union"), goals=["win"]), "Goal"),
        (lambda: start(bs.unit("Union"), asteroids=[3]), "column and a row"),
        (lambda: bs.Design("X", "spheroid", 100, (1,)), "nose, left, right, aft"),
        (lambda: bs.Design("X", "fighter", 50, (9,), bays=(bs.Bay("top", "laser", 1, (1, 0, 0, 0)),)), "arc 'top'"),
        (lambda: bs.sds_base(batteries=2), "3 to 10"),
    ],
)
def test_a_bad_set_up_says_what_is_wrong(make, words):
    with pytest.raises(rb.BadInput, match=words):
        make()


def test_goals_the_holder_and_the_clock_decide_a_battle():
    red = [bs.unit("Seydlitz", (10, 5)), bs.unit("Union", (50, 50))]
    table = battle(gunboat(12), red, goals=[bs.Goal("Blue", ("Seydlitz",))]).fire(bs.FireAt("Seydlitz"), rolls=[12])
    assert table.outcome.winner == "Blue"
    assert battle(gunboat(1), holder="Red", turn_limit=1).next_turn().outcome.winner == "Red"
    assert not battle(gunboat(1), turn_limit=1).next_turn().outcome.decided


def test_the_standard_pirates_take_their_prize_whole():
    outcome = rb.play_out(rb.new_game("battlespace", "jump-point-raid", seed=1), "standard", "random").outcome
    assert outcome.winner == "Pirates" and "captured Far Horizon" in outcome.reason


def test_two_people_share_the_screen_with_no_handing_over():
    panel = PlayPanel(rb.new_game("battlespace", "dropship-duel", seed=1), computer=None)
    for action in (bs.RollInitiative(), bs.EndMove(), bs.EndMove()):
        panel.play(action)
    assert "Movement" not in panel.game.stage and panel.sitting.viewer == panel.game.to_act


def test_a_design_of_ones_own_fights_and_survives_a_save(tmp_path):
    game = rb.play_out(start(gunboat(9, 9, at=(9, 14))), "standard", "naive")
    game.save(tmp_path / "own.json")
    assert rb.load(tmp_path / "own.json").view("A") == game.view("A") and game.outcome.winner == "A"


@pytest.mark.parametrize("name", OURS)
def test_with_every_option_on_the_opponents_choose_offered_actions_and_the_game_ends(name):
    options = {option: True for option, value in vars(Options()).items() if value is False}
    game, rng = rb.new_game("battlespace", name, seed=3, turn_limit=12, **options), Random(3)
    while game.to_act:
        actions = list(game.legal_actions())
        action = rb.advise(game, rng.choice(["standard", "naive"])).action
        assert action in actions
        game.play(action if rng.random() < 0.85 else rng.choice(actions))
    assert game.outcome.reason and all(event.text for event in game.log)


@pytest.mark.parametrize("player", ["standard", "naive"])
def test_the_opponents_stay_in_the_fight_and_keep_their_honor(player):
    game = rb.play_out(rb.new_game("battlespace", "clan-trial", seed=1), player, player)
    view = game.view("Steiner")
    assert view.melee is None and game.outcome.decided
    assert all(gone.is_lost or gone.unit.craft.marked for gone in view.departures)


@pytest.mark.parametrize("kind", QUESTIONS)
def test_practice_questions_accept_their_own_answers(kind):
    questions = [QUESTIONS[kind](Random(seed)) for seed in range(30)]
    assert all(question.is_right(question.worded_answer) and question.working for question in questions)
    assert len({question.worded_answer for question in questions}) > 1


def test_every_sheet_is_sound_svg_and_a_name_stays_text(tmp_path):
    for name in bs.roster():
        ElementTree.fromstring(str(sheet(name)))
    RecordSheet(bs.new_craft("Union", "<b>R&D</b>")).files.save(tmp_path / "ship.svg")
    assert "<b>R&D</b>, Union spheroid" in list(ElementTree.parse(tmp_path / "ship.svg").getroot().itertext())


def test_the_damage_lab_marks_the_sheet_until_the_ship_is_lost():
    lab = DamageLab("Leopard", 30)
    clean = lab.still_svg()
    while not lab.hit_button.disabled:
        lab.hit()
    assert "Lost: it" in lab.still_svg() and "Lost: it" not in clean


def test_the_bay_picker_warns_of_heat_and_finds_a_cool_salvo():
    picker = BayPicker("Union", 5)
    assert picker.picture.easel.card.rows[1].text == "106 of 90: too hot by 16"
    picker.pick_best()
    assert picker.picture.easel.card.rows[1].lost == picker.heat <= 90


@pytest.mark.parametrize("title", DEMOS)
def test_every_demo_has_a_still(title):
    widget = DEMOS[title]()
    assert widget.still_svg() or widget.still_html()


@pytest.mark.parametrize("name", bs.TITLE.rules[0].scenarios)
def test_a_game_saved_in_mid_turn_loads_as_the_very_same_state(name, tmp_path):
    game = rb.new_game("battlespace", name, seed=1)
    for _ in range(25):
        game.play(rb.advise(game).action)
    game.save(tmp_path / "game.json")
    loaded = rb.load(tmp_path / "game.json").now.state
    assert repr([loaded, to_data(loaded)]) == repr([game.now.state, to_data(game.now.state)])  # 0 is not 0.0
