"""The `standard` opponent. It follows the players' notes, and knows only its own side's view."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import dist
from random import Random

from rulesbook.battlefleet.opponents.tactical.gunner import gains_by_range, missile_gain, profile
from rulesbook.battlefleet.opponents.tactical.pilot import intercept, make_for_the_world, nearest_burn
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns, burning_formations, unordered
from rulesbook.battlefleet.tactical.combat import CeaseFire, batteries
from rulesbook.battlefleet.tactical.deployment import Place, due
from rulesbook.battlefleet.tactical.lasers import GROUP_RANGE_BONUS, MAX_RANGE, Fire, firing_strength, ranges_to
from rulesbook.battlefleet.tactical.missiles import Aim, Steer, can_reach, detonations, in_reach, unmoved
from rulesbook.battlefleet.tactical.salvos import EndSalvos, Launch, can_launch
from rulesbook.battlefleet.tactical.shifting import mean
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector, true_distance, within
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import Answer, EndWithdrawal, Withdraw, free_to_go
from rulesbook.core import Action, Advice

BEATEN_BELOW = 0.35  # of the enemy's firepower
GUARD_RADIUS = 3  # how near defenders keep to their Base
PATIENCE = 10  # turns of chasing an enemy with nobody harmed
PATIENCE_FAR_OUT = 3  # the same, off the Display: the way back is long


def firepower(view: Battle, side: str) -> float:
    """A rough weight of the weapons that `side` can still bring to bear."""
    total = 0.5 * sum(missile.side == side for missile in view.missiles.values())
    for ship in (view.ships | view.reserves).values():
        if ship.side == side:
            laser = (1.5 + ship.left.laser / 2) * (0.3 if ship.is_crippled else 1.0) if ship.can_fire else 0.0
            total += laser * (0.5 if ship.kind == "Fighter" else 1.0)
            if ship.launch_capacity:
                total += 0.5 * ship.missiles + ship.fighters
    return total


def is_beaten(view: Battle, side: str) -> bool:
    armed = any(
        ship.can_fire and not ship.is_crippled for ship in (view.ships | view.reserves).values() if ship.side == side
    )
    return not armed or firepower(view, side) < BEATEN_BELOW * firepower(view, enemy_of(side))


def _withdrawal(view: Battle) -> Advice:
    if view.request:
        if not view.request.ships:
            return Advice(Answer(True), "A shift of the Display changes nothing.")
        if is_beaten(view, enemy_of(view.side)):
            return Advice(Answer(True), "We are losing, so every enemy that leaves is welcome to.")
        return Advice(Answer(False), "They are in range, and worth more crippled than gone.")
    if is_beaten(view, view.side) and (ships := free_to_go(view)):
        return Advice(Withdraw(tuple(ships)), "We are outgunned, and it is better to save what we can.")
    return Advice(EndWithdrawal(), "No ship that can leave needs to.")


def _picket(view: Battle) -> Advice | None:
    """A relief force is no use unless somebody is left when it comes, so one ship waits far from the fight."""
    is_awaited = view.side == view.defender and any((turn or 1) > 1 for turn in view.arrivals.values())
    if not is_awaited or view.fleet(view.side) or not (able := [s for s in due(view, view.side) if s.burn_capacity]):
        return None
    corner = Vector(view.display, view.display, view.display)
    return Advice(Place(min(able, key=lambda s: s.left.laser).number, corner), "One ship must last until help comes.")


def _missiles(view: Battle) -> Advice:
    missile = unmoved(view, view.side)[0]
    if not (targets := in_reach(view, missile)):
        return Advice(Steer(missile.number), "No enemy is in its reach.")
    aimed = Counter(other.position for other in view.missiles.values() if other.aimed and other.side == view.side)
    best = max(targets, key=lambda ship: missile_gain(profile(ship)) * 0.85 ** aimed[ship.position])
    return Advice(Aim(missile.number, best.number), f"{best} stands to lose most, given the missiles already on it.")


def _course(view: Battle, ships: list[Ship]) -> tuple[Vector, str]:
    """The burn for ships that share a velocity, and why."""
    here, velocity = mean([ship.position for ship in ships]), ships[0].velocity
    capacity = min(ship.burn_capacity for ship in ships)
    enemies = view.fleet(enemy_of(view.side))
    if not (holding := [ship for ship in enemies if view.counts(ship)]):
        return make_for_the_world(ships, view), "Nobody is left to fight for it."
    if is_beaten(view, view.side) and ships[0].is_ship:
        threat = min(enemies, key=lambda ship: dist(ship.position, here)).moved().position
        away = max(within(capacity), key=lambda change: dist(here + velocity + change, threat))
        return away, "We are beaten: open the range past 9 cubes, to withdraw."
    goal = min(holding, key=lambda ship: dist(ship.position, here))
    if bases := [ship for ship in view.fleet(view.side) if ship.kind == "Base" and ship.can_fire]:
        # The enemy has to come to the Base, and is best met where its laser joins in.
        base, reason = min(bases, key=lambda base: dist(base.position, goal.position)), "Fight under the Base's laser."
        is_there = dist(base.position, here) <= GUARD_RADIUS
        return nearest_burn(base.velocity - velocity, capacity) if is_there else intercept(ships, base), reason
    if goal.burn_capacity and view.lull > (PATIENCE if view.is_near(goal.position) else PATIENCE_FAR_OUT):
        return make_for_the_world(ships, view), "They will not fight, and the side nearer the world will hold it."
    return intercept(ships, goal), f"Close on {goal} together, slowly enough to stay with it."


def _burns(view: Battle) -> Advice:
    flights = burning_formations(view, unordered(view))
    together = {ship.number for ships in flights for ship in ships}
    flights += [[ship] for ship in unordered(view) if ship.number not in together]
    for ships in flights:
        change, reason = _course(view, ships)
        if change != ZERO:
            return Advice(Burn(tuple(sorted(ship.number for ship in ships)), change), reason)
    return Advice(EndBurns(), "The other ships are on a good course.")


def _salvos(view: Battle) -> Advice:
    fleet, enemies = view.fleet(view.side), view.fleet(enemy_of(view.side))
    # Burns are already revealed, so next turn's positions are certain.
    ahead = [ship.moved().position for ship in enemies if view.counts(ship) or (ship.can_fire and ship.is_ship)]
    if missiles := [
        s.number
        for s in fleet
        for _ in range(can_launch(view, s, "Missile"))
        if any(can_reach(s, cube) for cube in ahead)
    ]:
        return Advice(Launch(tuple(missiles), "Missile"), "These missiles will have an enemy in reach next turn.")
    near = [s for s in fleet if any(true_distance(s.moved().position, cube) <= MAX_RANGE + 3 for cube in ahead)]
    if fighters := [ship.number for ship in near for _ in range(can_launch(view, ship, "Fighter"))]:
        return Advice(Launch(tuple(fighters), "Fighter"), "The enemy is close, and a hit could shut the launch bays.")
    return Advice(EndSalvos(), "Nothing more would find a target.")


def _combat(view: Battle) -> Advice:
    """Take the best segment first, since the enemy fires in between."""
    occupied = {ship.position for ship in view.fleet(view.side)}
    targets = [
        target
        for target in view.targets(view.side)
        if not (isinstance(target, Missile) and target.aimed and target.position not in occupied)
    ]
    cubes, kinds = tuple(target.position for target in targets), [profile(target) for target in targets]
    gains: dict[int, list[tuple[float, ...]]] = {}  # by strength, target and range
    best: dict[tuple[int, ...], tuple[float, int]] = {}
    for ships in batteries(view, view.side):
        strength, bonus = firing_strength(ships), GROUP_RANGE_BONUS if len(ships) > 1 else 0
        if strength not in gains:
            gains[strength] = [gains_by_range(kind, strength) for kind in kinds]
        shots = [
            (by_range[distance - bonus if distance > bonus else 0], -target.number)
            for target, by_range, distance in zip(targets, gains[strength], ranges_to(ships, cubes), strict=True)
            if distance <= MAX_RANGE
        ]
        if shots:
            best[tuple(ship.number for ship in ships)] = max(shots)
    for group in [ships for ships in best if len(ships) > 1]:
        singles = [(number,) for number in group]
        # A group gets its fire in sooner, so it may give up a little.
        is_better = best[group][0] >= 0.85 * sum(best[single][0] for single in singles)
        for loser in singles if is_better else [group]:
            del best[loser]
    options: list[tuple[float, Action, str]] = [
        (gain, Fire(ships, -target), f"{label(-target)} is where this shot does most harm on average.")
        for ships, (gain, target) in best.items()
        if gain > 0
    ]
    for blast in detonations(view, view.side):
        gain = missile_gain(profile(view.ships[blast.target]))
        if gain > 0:
            options.append((2 * gain, blast, "Set it off before it can be shot down."))
    if not options:
        return Advice(CeaseFire(), "Nothing in range is worth a shot.")
    _, action, reason = max(options, key=lambda option: option[0])
    return Advice(action, reason)


_PLANS: dict[str, Callable[[Battle], Advice]] = {
    "withdrawal": _withdrawal,
    "missiles": _missiles,
    "burn": _burns,
    "salvo": _salvos,
    "combat": _combat,
}


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Closes in formation, concentrates fire, uses and shoots at missiles, and withdraws when beaten."""
    if plan := _PLANS.get(view.phase):
        return plan(view)
    if view.phase == "deployment" and (advice := _picket(view)):
        return advice
    return Advice(actions[0], "The usual choice keeps the fleet together and moving.")
