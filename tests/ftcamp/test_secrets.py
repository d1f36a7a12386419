import rulesbook as rb
from rulesbook import ftcamp as ft
from tests.ftcamp.positions import at, new_battle

RESERVE = ft.Group("Wave", "Blue", "in-system reserve"), ft.Ship("Hammer", "Wave", 900, 20, 4)
SUPPORT = ft.Group("Screen", "Blue", "main support", parent="Fleet"), ft.Ship("Dart", "Screen", 600, 9, 6)


def guesses(game):
    return [game.imagine("Orange", seed).now.state for seed in range(20)]


def test_a_guess_redraws_hidden_ships_entry_points_and_zones():
    drawn = guesses(at(new_battle(*RESERVE, *SUPPORT), "Turn 1, rolls"))
    assert not any({"Hammer", "Dart"} & set(state.craft) for state in drawn)
    assert {len(state.members("Wave")) for state in drawn} == {1, 2, 3}
    assert len({state.forces["Wave"].entry for state in drawn}) == 20
    assert len({state.forces["Screen"].zone for state in drawn}) > 10
    assert {state.forces["Screen"].success for state in drawn} == {0, 1}
    assert {state.zones["Blue"].width for state in drawn} == {6}  # Lance is on the table, for all to count


def test_a_guess_does_not_depend_on_the_truth():
    def drawn(points, x):
        game = at(new_battle(ft.Ship("Sabre", "Fleet", points, 9, 4), *RESERVE, *SUPPORT), "Set-up, entry points")
        game.play(ft.EntryPoint("Wave", x, 9))
        return guesses(at(game, "Set-up, entry zones").play(ft.EntryZone("Screen", x)))

    assert drawn(50, 1) == drawn(3000, 12)


def test_a_guess_keeps_the_bonus_that_a_failed_roll_has_shown():
    game = at(new_battle(*SUPPORT, rolls=[1]), "Turn 1, orders")
    assert "Success Points 1" in game.told
    zones = {state.forces["Screen"].zone.middle for state in guesses(game) if state.forces["Screen"].success == 1}
    assert {state.forces["Screen"].success for state in guesses(game)} == {1} and zones <= set(range(45, 52))


def test_a_guess_can_be_played_out_from_the_first_decision():
    game = rb.new_game("ftcamp", "four-fleets", seed=1, turn_limit=12).imagine("Aster", 1)
    assert rb.play_out(game).outcome
    assert all(force.has_arrived for force in game.now.state.forces.values() if force.role == "in-system reserve")
