"""Battles refereed on paper by the rules as the chapters give them. The engine must reach the same figures."""

from rulesbook import ftcamp as ft
from tests.driver import Table


def places(game, *names):
    return [game.state.craft[name].at for name in names]


def move(game, blue=(), orange=(), rolls=()):
    game.until(stage="orders").play(*blue, ft.Done(), *orange).do(ft.Done(), *rolls)


def shoot(game, **boxes):
    game.until(stage="combat").play(*(ft.Damage(name, lost) for name, lost in boxes.items()), ft.Done(), ft.Done())


def place(game, course, **ships):
    for name, (x, y, speed) in ships.items():
        game.play(ft.Move(name, x, y), ft.Steer(name, course, speed))
    game.play(ft.Done())


def set_up_the_border_station():
    game = Table.new("ftcamp", "border-station", dice="typed")
    game.do(ft.LayTerrain(), 10, 10, 15, *[10] * 9).play(ft.ChooseEdge("west")).do(ft.SetDrift(), 6, 4)
    game.play(ft.Move("Bastion", 70, 40), ft.Done())
    game.play(ft.EntryPoint("Second Wave", 60, 20), ft.EntryVector("Second Wave", 12, 4), ft.Done())
    game.play(ft.EntryPoint("Relief", 80, 60), ft.EntryVector("Relief", 9, 4), ft.Done())
    game.play(ft.ChooseZone("east", 36), ft.ChooseZone("west", 36), ft.EntryZone("Flankers", -18), ft.Done())
    place(game, 9, Mule=(72, 44, 0))
    place(game, 9, Warden=(93, 36, 4), Ferret=(93, 38, 6))
    place(game, 3, Lance=(3, 36, 4), Sabre=(3, 34, 4))
    return game


def test_the_set_up_of_the_border_station():
    battle = set_up_the_border_station().state
    assert [(it.kind, it.at) for it in battle.features.values()] == [("asteroids", (60, 12))]
    assert battle.drift == (6, 2)
    assert battle.zones["Blue"].width == 12
    assert battle.zones["Orange"].width == 6  # neither the station nor its guard counts
    assert (battle.forces["Flankers"].zone.width, battle.forces["Flankers"].success) == (6, 1)


def test_the_raid_on_the_border_station():
    game = set_up_the_border_station()
    charge = [ft.Charge(name) for name in ("Lance", "Sabre", "Dart")]

    # Turn 1: the Flankers' 5 + 1 arrives, the Second Wave's 2 does not, and Bastion's 3 is short of 5.
    game.until(stage="placing", rolls=[5, 2])
    place(game, 3, Dart=(3, 54, 6))
    game.until(stage="orders", rolls=[3])
    blue = [ft.Steer("Lance", 3, 8), ft.Steer("Sabre", 3, 8), ft.Steer("Dart", 3, 12), *charge]
    move(game, blue, [ft.Steer("Warden", 9, 8), ft.Steer("Ferret", 9, 12)])
    assert places(game, "Lance", "Dart", "Warden", "Bastion", "Mule") == [
        (11, 36),
        (15, 54),
        (85, 36),
        (70, 38),
        (72, 44),
    ]
    shoot(game)

    # Turn 2: the Second Wave's 5 + 1 arrives, at a point that has not drifted, and Bastion's 4 + 1 wakes it.
    game.until(stage="orders", rolls=[5, 4])
    assert (places(game, "Hammer"), game.state.craft["Bastion"].level) == ([(60, 20)], "Battle")
    move(game, [ft.Steer("Lance", 3, 12), ft.Steer("Sabre", 3, 12), ft.Steer("Dart", 12, 12), *charge])
    assert places(game, "Sabre", "Dart", "Hammer", "Ferret") == [(23, 34), (15, 66), (60, 24), (69, 38)]
    shoot(game, Ferret=5, Hammer=10)

    # Turn 3: Relief's 5 + 2 is short of 8. Dart overshoots for 1.5 × 10 ÷ 6, or 3 turns.
    game.until(stage="orders", rolls=[5])
    move(game, [ft.Steer("Lance", 3, 8), ft.Steer("Dart", 12, 10), *charge])
    game.play(ft.Overshoot())
    assert game.state.craft["Dart"].due_back == 6
    shoot(game, Warden=12, Sabre=12)

    # Turn 4: Relief's 5 + 3 arrives. Lance fails on 15, and ends 2 mu from where Sabre explodes on 18.
    game.until(stage="orders", rolls=[5])
    move(game, [ft.Steer("Sabre", 3, 8), ft.Jump("Lance"), ft.Jump("Sabre")], rolls=[15, 18, 7])
    lance = game.state.craft["Lance"]
    assert (lance.at, lance.charge, lance.hull_left) == ((39, 36), 2, 29)
    assert places(game, "Sabre", "Anvil", "Bastion") == [(39, 34), (76, 60), (70, 32)]
    shoot(game, Warden=12)

    move(game, [ft.Charge("Lance")])
    shoot(game)

    # Turn 6: Dart is back where she left, still charged. Lance gets away on 10.
    game.play(ft.Steer("Dart", 6, 6), ft.Done())
    assert (places(game, "Dart"), game.state.craft["Dart"].charge) == ([(15, 72)], 3)
    move(game, [ft.Jump("Lance")], rolls=[10])
    shoot(game)

    game.until(stage="orders").play(ft.CallHalt(), ft.Vote()).with_no_roll_left()
    assert "Blue scores (780 left + 320 lost by enemies) ÷ 1040 brought = 1.06." in game.told
    assert "Orange scores (800 left + 260 lost by enemies) ÷ 1120 brought = 0.95." in game.told
    assert game.outcome.winner == "Blue"


def test_a_chase_scrolls_the_table_until_it_is_fixed():
    ships = [
        {"name": "Dart", "group": "Blue", "at": (50, 30), "course": 3, "speed": 20},
        {"name": "Warden", "group": "Orange", "at": (10, 30), "course": 3, "speed": 20},
    ]
    game = Table.new("ftcamp", ft.position(ships), dice="typed")

    def fly(turns):
        for _ in range(turns):
            move(game)
            shoot(game)

    fly(1)
    game.play(ft.Scroll("east"))  # only 30 mu, since Warden is that far from the back
    assert places(game, "Dart", "Warden") == [(40, 30), (0, 30)]
    fly(2)
    game.play(ft.Scroll("east"))
    assert places(game, "Dart", "Warden") == [(40, 30), (0, 30)]
    fly(2)
    game.play(ft.Scroll("east"))  # 30 and 40 leave 26 of the 96
    assert places(game, "Dart", "Warden") == [(54, 30), (14, 30)]
    assert "is now fixed" in game.told


def test_the_set_up_of_four_fleets():
    game = Table.new("ftcamp", "four-fleets", dice="typed").do(ft.LayTerrain(), *[10] * 5, 14, *[10] * 6)
    # The Van is the part of its split that arrives, and Brand and Drake roll off.
    battle = game.until(stage="placing", when=lambda game: game.state.zones, rolls=[1, 2, 5]).with_no_roll_left().state
    assert [(it.kind, it.at) for it in battle.features.values()] == [("asteroids", (36, 36))]
    assert battle.choosing_order == ("Corvus", "Brand", "Drake", "Aster")
    assert [battle.zones[player].width for player in battle.choosing_order] == [0, 12, 12, 12]
    assert (battle.forces["Scouts"].success, battle.forces["Screen"].success) == (2, 0)
