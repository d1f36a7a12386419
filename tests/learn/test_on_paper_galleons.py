"""Thieves Fall Out, refereed on paper from chapters 1 to 3. The engine must reach the same records."""

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core import Hex
from rulesbook.core.actions import EnterRoll

BLUE, ORANGE, GREEN = "Blue Runner", "Orange Runner", "Green Runner"
ROGUE, PORT, STARBOARD = "Rogue (forward)", "Heavy (port wing)", "Heavy (starboard wing)"
HOLD, READY = sg.CeaseFire(), sg.Ready()
SOUTH, SOUTH_WEST, NORTH_WEST = 3, 4, 5
LOW, MEDIUM, HIGH = 2, 3, 4


def fly(ship, course):
    return sg.Move(ship, (*course.split(), "halt"))


# Each line is an order, and then the dice that follow it.
SET_UP = [(sg.RollWind(), 1, 1, 3, 4), (sg.Deploy(),), (sg.Deploy(),), (sg.Deploy(), 5, 2, 3)]
TURN_1 = [
    (sg.MoveFirst("Orange"),),
    (fly(ORANGE, "ahead ahead ahead ahead"),),
    (sg.Fire(ORANGE, ROGUE, GREEN), 5),
    (HOLD,),
    (HOLD, 3, 6),  # two men, one of them an officer
    (fly(GREEN, "climb ahead ahead"),),
    (sg.Broadside(GREEN, ORANGE), 6, 6, 2),
    (HOLD, 5, 2, 6, 7),  # the port gun; a fire
    (fly(BLUE, "ahead ahead ahead ahead"),),
    (sg.Broadside(BLUE, ORANGE), 3, 4, 1),
    (sg.Fire(ORANGE, STARBOARD, BLUE), 4, 1, 6, 6, 6, 5, 2, 3),  # hull; rudder; Blue falls a level and is stunned
]
TURN_2 = [
    (sg.Reassign(ORANGE, "signalman", "deckhands"),),
    (READY,),
    (READY, 1, 4, 6),
    (sg.MoveFirst("Orange"),),
    (fly(ORANGE, "ahead ahead"),),
    (sg.Fire(ORANGE, STARBOARD, BLUE), 5),
    (HOLD, 4, 2, 6, 5, 2, 1, 2),  # one man; four hands at the fire; the rudder stays jammed
    (fly(GREEN, "ahead port ahead starboard"),),
    (sg.Fire(GREEN, PORT, BLUE), 6),
    (sg.Fire(GREEN, STARBOARD, ORANGE), 4, 6, 3, 6, 10, 1, 9),  # bridge; the Rogue's magazine, and then the screw
    (fly(BLUE, "ahead starboard ahead starboard"),),  # the stun is over, and the bridge hit tells only next turn
    (sg.Fire(BLUE, STARBOARD, ORANGE), 4, 3),  # crew, which from below is hull
]
TURN_3 = [
    (READY,),
    (READY,),
    (READY, 4, 4, 2, 2, 5),  # only those who tie roll again
    (sg.MoveFirst("Orange"),),
    (fly(ORANGE, "ahead"),),
    (sg.Fire(ORANGE, STARBOARD, BLUE), 1),  # both are in the blind cone of Green, who is not asked
    (sg.Fire(BLUE, PORT, ORANGE), 3),
    (HOLD, 5, 1, 2, 3, 4, 5, 3),  # her last gun, from the line between stern and port; five hands; the rudder
    (sg.Move(GREEN, ("dive", "dive", "port", "ahead")),),
    (sg.Evade(False), 2, 3, 4),  # a collision, which harms only Green
    (sg.TakeBerth(GREEN, ORANGE, "bow", "port"),),
    (fly(GREEN, ""),),
    (HOLD,),
    (HOLD,),
    (fly(BLUE, "ahead"),),
    (HOLD,),
    (HOLD,),
]
TURN_4 = [(READY,), (READY,), (READY, 1, 6, 2), (sg.MoveFirst("Orange"), 4)]  # no magazine is left to explode


def played(*turns):
    game = rb.new_game("galleons", "thieves-fall-out", dice="typed")
    for turn in (SET_UP, *turns):
        for order, *dice in turn:
            game.play(order)
            for total in dice:
                game.play(EnterRoll(total))
    return game


def records(game):
    """Each ship's hex, facing, level, hull hits and men lost."""
    return {
        name: (ship.hex, ship.facing, ship.altitude, ship.hull_hits, 32 - ship.men)
        for name, ship in game.view("Blue").units.items()
    }


def test_two_turns_end_as_they_did_on_paper():
    game = played(TURN_1, TURN_2)
    assert records(game) == {
        BLUE: (Hex.at(14, 11), SOUTH, LOW, 0, 2),
        ORANGE: (Hex.at(13, 11), SOUTH, MEDIUM, 8, 5),
        GREEN: (Hex.at(14, 12), NORTH_WEST, HIGH, 0, 2),
    }
    orange = game.view("Blue").find(ORANGE)
    assert (orange.ceiling, orange.speed, orange.fire, orange.rudder) == (LOW, 3, 3, 2)
    assert list(orange.mounted) == [STARBOARD]


def test_a_third_turn_with_a_collision_ends_as_it_did_on_paper():
    game = played(TURN_1, TURN_2, TURN_3)
    assert records(game) == {
        BLUE: (Hex.at(14, 12), SOUTH, LOW, 0, 2),
        ORANGE: (Hex.at(13, 12), SOUTH, LOW, 8, 6),
        GREEN: (Hex.at(13, 12), SOUTH_WEST, LOW, 1, 2),
    }
    orange = game.view("Blue").find(ORANGE)
    assert (orange.fire, orange.rudder, orange.crew["deckhands"], list(orange.mounted)) == (4, 0, 5, [])


def test_the_fire_brings_orange_down_as_her_fourth_move_begins():
    game = played(TURN_1, TURN_2, TURN_3, TURN_4)
    assert list(records(game)) == [BLUE, GREEN]
    assert game.view("Blue").find(ORANGE).hull_hits == 12
