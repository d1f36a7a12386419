"""Flying a lone craft by the rules, to see what a route costs and where it ends."""

from typing import Any

from rulesbook.battlespace.battle.move_orders import END_MOVE, Fly
from rulesbook.battlespace.battle.movement_phase import MovementPhase
from rulesbook.battlespace.battle.state import Options, Unit
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import Design
from rulesbook.battlespace.rules import BATTLE
from rulesbook.battlespace.scenarios.setup import MAX_MAP, scenario, unit
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.game import Game
from rulesbook.core.plain_data import from_data


def trial_flight(craft: str | Design | Craft, velocity: int, *routes: str, **options: Any) -> Unit:
    """The unit after it has flown a route each turn, as `Fly` reads them. Its last move is left open."""
    middle = MAX_MAP // 2
    forces = {"Pilot": unit(craft, (middle, middle), 0, velocity, "Ship"), "Range": unit("Invader", (0, 0))}
    setup, rules = scenario(forces, size=(MAX_MAP, MAX_MAP)), from_data(Options, options, "The options")
    game = Game(BATTLE, "custom", setup, rules, seed=0, script=None, study=True, figures=IN_FORCE.get())
    for turn, route in enumerate(routes):
        if turn:
            game.play(END_MOVE)
        while game.to_act and (game.to_act, game.now.state.job.step) != ("Pilot", MovementPhase.name):
            game.play(game.legal_actions()[0])
        if not game.to_act:
            raise BadInput(f"The flight is over before the route {route!r}: a craft needs weapons, thrust and room.")
        game.play(Fly(route))
    ship: Unit = game.now.state.units["Ship"]
    return ship
