"""The `standard` opponent. It follows the players' notes, and knows only its own side's view."""

from collections.abc import Callable, Sequence
from math import dist
from random import Random

from rulesbook.battlefleet.opponents.tactical import stances
from rulesbook.battlefleet.opponents.tactical.fire_control import aim, fire, launch
from rulesbook.battlefleet.opponents.tactical.placing import deploy, enter
from rulesbook.battlefleet.opponents.tactical.score import firepower, is_beaten, pays_to_send_off, wins_by_leaving
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import Answer, EndWithdrawal, Withdraw, free_to_go
from rulesbook.core import Action, Advice

PATIENCE = 10  # turns of chasing an enemy with nobody harmed
PATIENCE_FAR_OUT = 3  # the same, off the Display: the way back is long
LOITERING = 3  # turns after which a garrison comes out to an enemy that stands still
OVERWHELMING = 2.0  # times the enemy's firepower, at which a garrison needs no help from its Base
LONGEST_SIEGE = 30  # turns
RAIDERS = 6  # one ship in so many is sent off, where that earns points


def _raiders(view: Battle) -> tuple[int, ...]:
    """The weakest few ships, if the scenario pays for sending them off before the battle [28.63]."""
    if view.is_deployed or any(view.reserves[number].side == view.side for number in view.withdrawing):
        return ()
    ships = sorted([view.reserves[number] for number in free_to_go(view)], key=lambda ship: ship.left.laser)
    return tuple([ship.number for ship in ships[: len(ships) // RAIDERS] if pays_to_send_off(view, ship)])


def _gives_up(view: Battle, side: str) -> bool:
    """Only a war has a later use for ships. In a scenario, an outgunned fleet fights until blood is drawn."""
    if not is_beaten(view, side):
        return False
    return view.in_war or bool(view.departures) or any(ship.left != ship.full for ship in view.mustered)


def _withdrawal(view: Battle) -> Advice:
    if view.request:
        if not view.request.ships:
            return Advice(Answer(True), "A shift of the Display changes nothing.")
        if is_beaten(view, enemy_of(view.side)):
            return Advice(Answer(True), "We are losing, so every enemy that leaves is welcome to.")
        return Advice(Answer(False), "They are in range, and worth more crippled than gone.")
    if raiders := _raiders(view):
        return Advice(Withdraw(raiders), "A few ships earn points by raiding elsewhere, and the rest can hold.")
    if ships := free_to_go(view):
        if _gives_up(view, view.side):
            return Advice(Withdraw(tuple(ships)), "We are outgunned, and it is better to save what we can.")
        if view.is_deployed and wins_by_leaving(view, view.side):
            return Advice(Withdraw(tuple(ships)), "We have the points to win, so leave while we are ahead.")
    return Advice(EndWithdrawal(), "No ship that can leave needs to.")


def _defence(view: Battle, enemies: list[Ship], base: Ship) -> stances.Stance:
    """A garrison waits for the enemy to come under its Base's laser, unless it has reason to go out."""
    is_early = view.turn <= LOITERING and not stances.has_missiles(view, view.side)  # a hit may shut the launch bays
    if is_early or any(ship.velocity != base.velocity for ship in enemies if ship.can_fire):
        return stances.guard
    weights = firepower(view)
    return stances.close if weights[view.side] > OVERWHELMING * weights[view.attacker] else stances.sortie


def _is_flying_off(view: Battle, ship: Ship) -> bool:
    """Whether it is out of range of the world, and going further."""
    gap = dist(ship.position, view.centre)
    return MAX_RANGE < gap < dist(ship.moved().position, view.centre + view.drift)


def _is_committed(view: Battle, base: Ship) -> bool:
    """Whether the fleet is already in among the fighters at `base`. Backing out under their fire costs too much."""
    gaps = (dist(ship.position, base.position) for ship in view.fleet(view.side) if ship.can_fire)
    return stances.is_screened(view, base) and any(gap < stances.GROUP_RANGE - 1 for gap in gaps)


def stance_for(view: Battle, longest_siege: int = LONGEST_SIEGE) -> stances.Stance:
    """How the side to act should manoeuvre, as the battle and the score now stand."""
    side, enemies = view.side, stances.holding(view)
    if not enemies:
        return stances.hold_the_world
    if _gives_up(view, side) or wins_by_leaving(view, side):
        return stances.run
    if bases := stances.working_bases(view, side):
        # A home fleet has waited far off, and must strike before the enemy leaves with its points.
        return stances.close if view.conquest_wins else _defence(view, enemies, bases[0])
    is_passing = (
        side == view.defender and not view.conquest_wins and all(_is_flying_off(view, ship) for ship in enemies)
    )
    if is_passing and not wins_by_leaving(view, view.attacker):  # a chase would only run into its missiles
        return stances.hold_the_world
    if view.turn <= longest_siege and view.lull <= PATIENCE and (forts := [s for s in enemies if s.kind == "Base"]):
        if any(base.missiles for base in forts):
            return stances.besiege
        if not stances.has_missiles(view, side) and not any(_is_committed(view, base) for base in forts):
            return stances.bombard
    is_near = any(view.is_near(ship.position) for ship in enemies)
    if view.lull > (PATIENCE if is_near else PATIENCE_FAR_OUT) and all(ship.left.burn for ship in enemies):
        return stances.hold_the_world
    return stances.close


def _burns(view: Battle) -> Advice:
    return stances.steer(view, stance_for(view))


_PLANS: dict[str, Callable[[Battle], Advice]] = {
    "withdrawal": _withdrawal,
    "deployment": deploy,
    "entry": enter,
    "missiles": aim,
    "burn": _burns,
    "salvo": launch,
    "combat": fire,
}


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Plays for the scenario's points: keeps formation, concentrates fire, and leaves when beaten or ahead."""
    if plan := _PLANS.get(view.phase):
        return plan(view)
    return Advice(actions[0], "The usual choice keeps the fleet together and moving.")
