"""Players who will not fight, for both rule sets."""

from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.courses import courses
from rulesbook.core.hexes import DIRECTIONS


def _least(actions):
    return bs.CeaseFire() if bs.CeaseFire() in actions else actions[0]


def parks(view, actions, rng):
    """Stops where it can, and never fires."""
    if isinstance(view, Sky):
        stops = (x for x in actions if isinstance(x, aero.Burn) and not x.velocity)
        return min(stops, key=lambda x: x.hex.distance(view.active.hex), default=actions[0])
    return bs.Thrust(-1) if bs.Thrust(-1) in actions else _least(actions)


def _room(view, enemies, place, heading, velocity):
    """It keeps to the map first, and then as far from the enemy as it can."""
    ahead = place.step(heading, 2 * velocity + 1)
    is_clear = not getattr(view, "gravity", 0) or min(place.q, ahead.q) > 7
    return view.holds(place), view.holds(ahead), is_clear, min((place.distance(x.hex) for x in enemies), default=0)


def runs(view, actions, rng):
    """Evades, keeps away, and never fires."""
    if isinstance(view, Sky):
        if aero.Evade() in actions:
            return aero.Evade()
        enemies = [x for x in view.flying if x.side != view.to_act]
        moves = [x for x in actions if isinstance(x, aero.Burn | aero.FlyTo)] or actions[:1]
        if len(moves) == 1:
            return moves[0]
        return max(
            moves, key=lambda x: _room(view, enemies, x.hex, DIRECTIONS.index(x.facing), getattr(x, "velocity", 1))
        )
    if bs.Evade() in actions:
        return bs.Evade()
    if not view.move or any(leg.kind != "evade" for leg in view.move.legs):
        return _least(actions)
    enemies = view.enemies(view.to_act)
    ways = [x for x in courses(view, view.active, view.move, 4) if x.steps]
    best = max(ways, key=lambda x: _room(view, enemies, x.hex, x.heading, x.velocity), default=None)
    return bs.Fly(best.route) if best else actions[0]
