"""Small AeroBattles in which our side has lost the Initiative, and so moves first."""

from rulesbook.battlespace import aerobattle as aero
from rulesbook.core.hexes import Hex
from tests.driver import Table

BOARD, HOME = Hex.at(10, 8), Hex.at(20, 20)


def _we_lose_the_initiative(table, throw):
    return "Initiative" in throw.why and (2 if throw.why.endswith("Us") else 3)


def begun(setup, dice=(), **options):
    game = Table.of(Table.new("battlespace", setup, dice="typed", **options), _we_lose_the_initiative)
    return game.play(aero.Scramble(), rolls=dice)


def in_air(ours, *theirs, dice=(), hills=()):
    return begun(aero.air_battle({"Us": ours, "Them": theirs}, aero.Mapboard(BOARD, hills)), dice)


def in_space(ours, *theirs, dice=(), **options):
    return begun(aero.air_battle({"Us": ours, "Them": theirs}, size=(50, 50), in_space=True), dice, **options)


def depot(name="Depot", at=(8, 8), **more):
    return aero.ground_unit(name, at, 100, **more)


def over_the_board(altitude, *theirs, bombs=(), **more):
    game = in_air(aero.sortie("Stuka", (10, 9), "north", altitude, bombs=bombs), *theirs, **more)
    return game.play(aero.FlyTo(BOARD, "north", altitude))
