"""Firing, at the end of each movement phase. Damage waits until every side has fired [Fire Combat]."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from rulesbook.core import Action, Actions, Bar, Concerns, Dice, Forecast, Log, Menu, Order, Step, Who, Whom
from rulesbook.galleons.battle import torpedoes
from rulesbook.galleons.battle.aspects import aspects_at, come_alongside, relative_bearing
from rulesbook.galleons.battle.bombing import bombard
from rulesbook.galleons.battle.contact import lash
from rulesbook.galleons.battle.damage import round_from, strike
from rulesbook.galleons.battle.gunnery import Throw, dice_thrown, steadiness
from rulesbook.galleons.battle.orders import Listed, blow, not_yours
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.snags import snags
from rulesbook.galleons.battle.state import Battle, Hit, Shot
from rulesbook.galleons.battle.targets import (
    RULE,
    Target,
    aim_of,
    find_target,
    look_for,
    might_fire,
    possible_shots,
    why_no_shot,
)
from rulesbook.galleons.rolls import at_least
from rulesbook.galleons.weapons import GARDNER, GRAPNEL, HALE, HAND_ARMS, LOB, SMUTTS, figure, is_small_arm, next_shot

_RULES = {LOB: "Martian Lob Guns", GRAPNEL: "Power Grapnel"}


def _score(battle: Battle, ship: Ship, weapon: str, load: str, victim: Ship, count: int) -> None:
    upward, aspects = victim.altitude > ship.altitude, aspects_at(relative_bearing(victim, ship))
    if is_small_arm(weapon):
        if count:
            aim = steadiness(weapon, ship.marksmen, ship.skill)
            battle.hits += (Hit(victim.name, weapon, 0, count, "bullets", aim=aim),)
        return
    battle.hits += (round_from(weapon, victim.name, load, aspects, upward, ship.name),) * count


def _bystanders(battle: Battle, ship: Ship, weapon: str, target: Ship) -> list[Ship]:
    """The ships that a miss may find: any in the target's hex, though small arms never reach a higher one."""
    near = [unit for unit in battle.units.values() if unit.hex == target.hex and unit.kind == SHIP]
    near = [unit for unit in near if unit is not ship and unit is not target]
    if battle.options.strays_stay_level:
        near = [unit for unit in near if unit.altitude == target.altitude]
    return [unit for unit in near if unit.altitude <= ship.altitude or not is_small_arm(weapon)]


def _roll(battle: Battle, ship: Ship, label: str, target: Target, load: str, dice: Dice, log: Log) -> int:
    """Roll to hit, with a second roll for each miss if another ship shares the hex. Returns the hits."""
    weapon = ship.guns[label].weapon
    sights, why = aim_of(ship, weapon, target, load), f"{label} to hit"
    throws = [sights.check.roll(dice, why) for _ in range(dice_thrown(weapon, ship.hands(label), load))]
    faces, hits = Listed([throw.roll for throw in throws]), sum([throw.passed for throw in throws])
    rule = "Small Arms Fire" if is_small_arm(weapon) else "Shrapnel and Grapeshot" if load else _RULES.get(weapon, RULE)
    text, line = "{} fires {} at {}: {}; rolls {}; hits: {}.", blow(ship.name, target.name, hits, weapon)
    log.add(rule, text, ship.name, label, target.name, sights, faces, hits, kind="shot", shows=line)
    if load == "burst" and 1 in faces:
        ship.set_gun(label, ship.guns[label]._replace(state="jammed"))
        log.add("Gardner Guns", "The Gardner of {} jams.", ship.name)
    if target.unit and weapon != GRAPNEL and (near := _bystanders(battle, ship, weapon, target.unit)):
        for _ in range(len(faces) - hits):
            if (stray := sights.check.roll(dice, "a stray shot")).passed:
                victim = dice.pick(near, "the ship that the stray shot finds")
                log.add(RULE, "A miss is rolled again, {}, and finds {}.", stray.roll, victim.name)
                _score(battle, ship, weapon, load, victim, 1)
    return hits


def _shoot(battle: Battle, ship: Ship, label: str, name: str, load: str, dice: Dice, log: Log) -> None:
    gun = ship.guns[label]
    weapon = gun.weapon
    short = 0 if weapon in HAND_ARMS else figure(weapon, "Crew") - ship.hands(label)
    ready = battle.turn + 1 if weapon in HAND_ARMS else next_shot(weapon, battle.turn, short)
    state = "spent" if weapon == HALE else ""
    ship.set_gun(label, gun._replace(ready=ready, fired=battle.turn, shown=gun.arcs, state=state))
    battle.shots = tuple([shot for shot in battle.shots if shot.gun != label or shot.ship != ship.name])
    if weapon == SMUTTS:
        torpedoes.launch(battle, ship, log)
        return
    target = find_target(battle, ship, name)
    if weapon == HALE:
        hits = dice.roll("how many rockets hit")
        text, line = "{} fires {} at {}: {} hit.", blow(ship.name, name, hits, weapon)
        log.add("Hale Rocket Batteries", text, ship.name, label, name, hits, kind="shot", shows=line)
    else:
        hits = _roll(battle, ship, label, target, load, dice, log)
    if target.unit:
        _score(battle, ship, weapon, load, target.unit, hits)
    else:
        bombard(battle, name, hits * figure(weapon, "DV"), log)
    if not gun.crew and weapon not in HAND_ARMS:  # a borrowed deckhand works one weapon in a turn
        ship.lent += ship.hands(label)
        list_shots(battle)


class Fire(Order[Battle]):
    """One weapon. `load` may be "grape" (or shrapnel), or "burst" for a Gardner. A torpedo has no `target`."""

    ship: Who[str]
    gun: str
    target: Whom[str] = ""
    load: str = ""

    def bar(self, battle: Battle) -> Bar | None:
        if (self.ship, self.gun, self.target, self.load) in battle.shots:
            return None
        bar = not_yours(battle, self.ship, RULE)
        return bar or why_no_shot(battle, battle.units[self.ship], self.gun, self.target, self.load)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _shoot(battle, battle.own(self.ship), self.gun, self.target, self.load, dice, log)

    def forecast(self, view: Battle) -> Forecast | None:
        """The chance of each of its dice. Rockets and torpedoes make no roll to hit."""
        ship = view.units[self.ship]
        weapon = ship.guns[self.gun].weapon
        if weapon in (HALE, SMUTTS):
            return None
        check = aim_of(ship, weapon, find_target(view, ship, self.target), self.load).check
        return lambda dice: f"a hit, for each shot of the {weapon}" if check.roll(dice).passed else "a miss"

    def concerns(self, view: Battle) -> Concerns:
        return Concerns((self.ship,), self.target or None)

    def __str__(self) -> str:
        load = {"grape": ", with grape or shrapnel", "burst": ", a fast burst"}.get(self.load, "")
        return f"{self.ship}: {self.gun} at {self.target}{load}" if self.target else f"{self.ship}: launch a torpedo"


def _weight(weapon: str) -> int:
    return 0 if is_small_arm(weapon) else figure(weapon, "DV")


def _broadside_shots(battle: Battle) -> list[Shot]:
    return [shot for shot in battle.shots if shot.target and not shot.gun.startswith(GRAPNEL)]


def volley(battle: Battle, ship: str, target: str) -> dict[str, str]:
    """The weapons that a broadside fires, each with its plainest load."""
    found: dict[str, str] = {}
    for shot in _broadside_shots(battle):
        if shot.ship == ship and shot.target == target:
            found.setdefault(shot.gun, shot.load)
    return found


def throws(battle: Battle, name: str, target: str, loads: Mapping[str, str]) -> Iterator[Throw]:
    """What each of these weapons would roll, if she fired them in this order."""
    ship = battle.units[name].copy()
    seen = find_target(battle, ship, target)
    for label, load in loads.items():
        gun, hands = ship.guns[label], ship.hands(label)
        if hands and gun.weapon == HALE:
            yield Throw(gun.weapon, 1, None)
        elif hands:
            yield Throw(gun.weapon, dice_thrown(gun.weapon, hands, load), aim_of(ship, gun.weapon, seen, load))
        if not gun.crew and gun.weapon not in HAND_ARMS:
            ship.lent += hands


class Broadside(Order[Battle]):
    """Everything that bears, except a power grapnel."""

    ship: Who[str]
    target: Whom[str]

    heading = "Fire all that bear"

    def bar(self, battle: Battle) -> Bar | None:
        if volley(battle, self.ship, self.target):
            return None
        if bar := not_yours(battle, self.ship, RULE):
            return bar
        if isinstance(target := look_for(battle, battle.units[self.ship], self.target), Bar):
            return target
        return Bar(RULE, "{} has no loaded weapon that bears on {} and reaches.", self.ship, self.target)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship = battle.own(self.ship)
        for label, load in volley(battle, self.ship, self.target).items():
            if ship.hands(label):
                _shoot(battle, ship, label, self.target, load, dice, log)

    def forecast(self, view: Battle) -> Forecast | None:
        """That of its heaviest gun."""
        guns, loads = view.units[self.ship].guns, volley(view, self.ship, self.target)
        aimed = [label for label in loads if guns[label].weapon != HALE]
        label = max(aimed, key=lambda label: _weight(guns[label].weapon), default="")
        return Fire(self.ship, label, self.target, loads[label]).forecast(view) if label else None

    def __str__(self) -> str:
        return f"{self.ship}: fire all that bear at {self.target}"


class CeaseFire(Order[Battle]):
    is_last_resort = True
    secret = True  # whether there was a shot to hold [Maxim Guns]

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _next_side(battle)

    def __str__(self) -> str:
        return "Hold fire"


def _haul(battle: Battle, hit: Hit, dice: Dice, log: Log) -> None:
    """A grapnel has struck: the smaller ship is winched to the larger [Power Grapnel]."""
    pair = [battle.units[name] for name in (hit.source, hit.target) if name in battle.units]
    if len(pair) < 2 or pair[0].altitude != pair[1].altitude:
        return
    if pair[0].hex != pair[1].hex:
        least = min(ship.size for ship in pair)
        hauled = dice.pick([ship for ship in pair if ship.size == least], "which ship is hauled in")
        anchor = pair[1] if hauled is pair[0] else pair[0]
        battle.unlash(hauled)
        hauled.hex, hauled.berths = anchor.hex, {}
        come_alongside(hauled, anchor)
        log.add("Power Grapnel", "{} is hauled into the hex of {}.", hauled.name, anchor.name)
        battle.threats += tuple(snags(battle, hauled))
    lash(pair[0], pair[1], log)


def _do_damage(battle: Battle, dice: Dice, log: Log) -> None:
    battle.own_all()
    hits, battle.hits = battle.hits, ()
    for hit in sorted(hits, key=lambda hit: hit.kind == "grapnel"):
        if hit.kind == "grapnel":
            _haul(battle, hit, dice, log)
        else:
            strike(battle, hit, dice, log)


def _clear_jams(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    for label, gun in ship.guns.items():
        if gun.state == "jammed" and ship.hands(label):
            clearing = at_least(4).roll(dice, "clearing the Gardner")
            battle.own(ship.name).set_gun(label, gun._replace(state="" if clearing.passed else "jammed"))
            log.add("Gardner Guns", "{} clears her Gardner on 4 or more, and rolls {}.", ship.name, clearing.roll)


@lru_cache(maxsize=2048)
def _fire(shot: Shot) -> Fire:
    return Fire(*shot)


@lru_cache(maxsize=512)
def _broadside(pair: tuple[str, str]) -> Broadside:
    return Broadside(*pair)


_CEASE = (CeaseFire(),)


def list_shots(battle: Battle) -> None:
    """Note what the side to act can fire. Striking off each shot as it is taken is quicker than asking again."""
    if battle.job.step == Firing.name and battle.waiting:
        battle.shots = tuple(possible_shots(battle, battle.side))


def _find_gunners(battle: Battle) -> None:
    """Pass over the sides that have nothing to fire."""
    while battle.waiting:
        side = battle.waiting[0]
        battle.shots = tuple(possible_shots(battle, side))
        if battle.shots or might_fire(battle, side):
            return
        battle.waiting = battle.waiting[1:]


def _next_side(battle: Battle) -> None:
    battle.finish()
    battle.shots = ()
    _find_gunners(battle)


class Firing(Step[Battle]):
    name = "fire"
    title = "Fire"
    rule = RULE
    summary = "Both sides fire; each weapon only once a turn."
    orders = (CeaseFire, Broadside, Fire)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in battle.units.values():
            if GARDNER in ship.design.weapons:
                _clear_jams(battle, ship, dice, log)
        first = battle.sides.index(battle.order[0])
        battle.waiting = battle.sides[first:] + battle.sides[:first]
        _find_gunners(battle)

    def asks(self, battle: Battle) -> bool:
        return bool(battle.shots) or might_fire(battle, battle.waiting[0])

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        _next_side(battle)

    def prompt(self, battle: Battle) -> str:
        later = " A weapon held now can fire later this turn." if len(battle.order) > 1 else ""
        return f"Fire, or hold your fire. Hits do their damage once every side has fired.{later}"

    def offers(self, battle: Battle) -> Sequence[Action]:
        pairs = list({(shot.ship, shot.target): None for shot in _broadside_shots(battle)})
        return Actions(
            _CEASE,
            Menu(Broadside.heading, _broadside, {"pair": pairs}),
            Menu("Fire one weapon", _fire, {"shot": battle.shots}),
        )

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.hits:
            _do_damage(battle, dice, log)
        torpedoes.wind_up(battle, None)
