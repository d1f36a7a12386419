import rulesbook as rb
from rulesbook import ftcamp as ft


def test_a_scroll_part_of_the_way_back_tells_what_is_left_of_the_first():
    ships = ft.Ship("Dart", "Blue", 100, 9, 6), ft.Ship("Warden", "Orange", 260, 24, 4)
    game = ft.set_up(rb.new_game("ftcamp", ft.skirmish(*ships), dice="typed"))
    for course, x, edge, stage in (3, 70, "east", "Turn 2, scrolling"), (9, 76, "west", "Turn 3, orders"):
        for ship in ships:
            for order in ft.Steer(ship.name, course, 4), ft.Move(ship.name, x, 36), ft.Done():
                game.play(order)
        ft.take_defaults(game, until=stage).play(ft.Scroll(edge))
    assert game.log[-1].text == "In all it has scrolled 28 mu to the east, of the 96 allowed."
