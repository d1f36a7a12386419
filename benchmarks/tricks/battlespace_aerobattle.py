"""Cheap tricks in an AeroBattle. Each declares its attacks as `standard` does, unless the trick is in not firing."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from rulesbook.battlespace.aerobattle import Burn, Evade, FlyTo, Stall
from rulesbook.battlespace.aerobattle.flight import NOE, VERY_HIGH, altitude_name
from rulesbook.battlespace.aerobattle.reach import places
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.opponents.aerobattle.pilot import Pilot, Temper, footing, is_busy
from rulesbook.battlespace.opponents.aerobattle.standard import MOVEMENT, easy, standard
from rulesbook.core import Action, Advice, Hex
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.core.rules import Opponent

Helm = Callable[[Sky, Sequence[Action], Random], Action | Advice]


def _flying(helm: Helm, sky: Sky, actions: Sequence[Action], rng: Random) -> Action | Advice:
    return (helm if sky.job.step in MOVEMENT else standard)(sky, actions, rng)


def _best(sky: Sky, actions: Sequence[Action], hex_score: Callable[[Hex], float], level: int) -> Action:
    """In one of the best hexes, as near as it can to an altitude or velocity, and not about to leave the map."""
    fighter = sky.active
    near = places(sky, fighter)
    ends = [
        (place, (fighter.facing + turn) % 6, its_level)
        for place in sorted(near, key=hex_score)[-12:]
        for turn, its_level in near[place]
    ]
    if not ends:
        return actions[0]
    place, facing, level = max(
        ends, key=lambda end: (footing(sky, fighter, *end, False) > -50, -abs(end[2] - level), hex_score(end[0]))
    )
    if sky.in_space:
        return Burn(place, DIRECTIONS[facing], level)
    return FlyTo(place, DIRECTIONS[facing], altitude_name(level))


def idle(sky: Sky, actions: Sequence[Action], rng: Random) -> Action:
    return actions[0]


def park(sky: Sky, actions: Sequence[Action], rng: Random) -> Action:
    """As still and as high as it can be."""
    return _best(sky, actions, lambda place: -place.distance(sky.active.hex), 0 if sky.in_space else VERY_HIGH)


def flee(sky: Sky, actions: Sequence[Action], rng: Random) -> Action:
    enemies = [other.hex for other in sky.flying if other.side != sky.active.side]
    if not sky.active.evading:
        return Evade()
    return _best(sky, actions, lambda place: min(map(place.distance, enemies), default=0), 2)


def snipe_then_run(sky: Sky, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """It fights until it has brought one enemy down."""
    has_scored = any(other.fate for other in sky.fighters.values() if other.side != sky.active.side)
    return (flee if has_scored else standard)(sky, actions, rng)


def always_evade(sky: Sky, actions: Sequence[Action], rng: Random) -> Action | Advice:
    return standard(sky, actions, rng) if sky.active.evading else Evade()


def _tempered(temper: Temper, sky: Sky, actions: Sequence[Action], rng: Random) -> Action:
    return next((move.order for move in Pilot(sky, temper).moves()), None) or actions[0]


def stall_to_the_limit(sky: Sky, actions: Sequence[Action], rng: Random) -> Action:
    """It evades and keeps out of the enemy's arcs, but stays close so as not to hang back."""
    return _tempered(Temper(0.1, 3, True), sky, actions, rng) if sky.active.evading else Evade()


def _at_height(level: int, sky: Sky, actions: Sequence[Action], rng: Random) -> Action | Advice:
    advice = standard(sky, actions, rng)
    if not isinstance(order := advice.action, FlyTo):
        return advice
    step = max(1, min(level, sky.active.altitude + 1))
    lifted = FlyTo(order.hex, order.facing, altitude_name(step))
    return advice if lifted.bar(sky) else lifted


def hover(sky: Sky, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """It stalls over the target for as long as it has the height."""
    return Stall() if is_busy(sky, sky.active) and sky.active.altitude > NOE else standard(sky, actions, rng)


def fighters_first(sky: Sky, actions: Sequence[Action], rng: Random) -> Advice:
    """It leaves the ground alone while an enemy is in the air."""
    if any(other.side != sky.active.side for other in sky.flying):
        sky.ground = {}
    return standard(sky, actions, rng)


_HELMS: dict[str, Helm] = {
    "park": park,
    "flee": flee,
    "snipe-then-run": snipe_then_run,
    "always-evade": always_evade,
    "stall-to-the-limit": stall_to_the_limit,
    "rush": partial(_tempered, Temper(fear=0)),
    "charge": easy,
    "climb": partial(_at_height, VERY_HIGH),
    "hug-the-ground": partial(_at_height, NOE),
    "hover": hover,
    "fighters-first": fighters_first,
}
TRICKS: dict[str, Opponent] = {
    "idle": idle,
    **{name: partial(_flying, helm) for name, helm in _HELMS.items()},
}
