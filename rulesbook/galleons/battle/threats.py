"""Which ship a ram is aimed at, a ship's chance to evade what is coming at her, and then its outcome."""

from rulesbook.core import Action, Bar, Dice, Forecast, Log, Order, Step, Who, Whom, counted
from rulesbook.galleons.battle.allowances import allowance, evasion_cost, points_in_hand
from rulesbook.galleons.battle.contact import (
    HOOK,
    RAMMING,
    can_evade,
    collision_number,
    dodge,
    grapple,
    grapple_dice,
    quarry,
    ram,
    ram_number,
    risk_collision,
    torpedo,
    torpedo_number,
)
from rulesbook.galleons.battle.crew import DECKHANDS
from rulesbook.galleons.battle.manoeuvres import resume
from rulesbook.galleons.battle.mines import cut_mines, set_off
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import Listed
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.snags import SNAGS
from rulesbook.galleons.battle.state import CHARGE, Battle, Threat
from rulesbook.galleons.rolls import above, at_least

CLEAR = "clear"
_BEFALLS = {"collision": "collision", "ram": "rammed", "grapple": "grappled", "torpedo": "struck"}
_RULES = {"collision": "Collisions", "ram": RAMMING, "grapple": RAMMING, "torpedo": "Smutts Dischargers"}
_DOING = {"collision": "may collide with", "ram": "is ramming", "grapple": "is grappling", "torpedo": "is closing on"}


def _charger(battle: Battle) -> Ship:
    return battle.units[battle.threats[0].source]


class Charge(Order[Battle]):
    """Pick which of the enemies in her hex she rams or grapples."""

    ship: Who[str]
    target: Whom[str]

    def bar(self, battle: Battle) -> Bar | None:
        ship = _charger(battle)
        if self.ship != ship.name or self.target not in quarry(battle, ship):
            return Bar(RAMMING, "{} must {} one of: {}.", ship.name, ship.intent, Listed(quarry(battle, ship)))
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship = battle.own(self.ship)
        # The roll for a ram takes the place of the roll for a collision.
        rest = (threat for threat in battle.threats[1:] if threat[:3] != ("collision", self.ship, self.target))
        battle.threats, ship.intent = (Threat(ship.intent, self.ship, self.target), *rest), ""

    def __str__(self) -> str:
        return f"{self.ship}: go for {self.target}"


class PickingQuarry(Step[Battle]):
    name = "charge"
    orders = (Charge,)

    def is_open(self, battle: Battle) -> bool:
        return battle.threats != () and battle.threats[0].kind == CHARGE

    def asks(self, battle: Battle) -> bool:
        return len(self.offers(battle)) > 1

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        if only := self.offers(battle):
            only[0].carry_out(battle, dice, log)
        else:
            battle.threats = battle.threats[1:]

    def prompt(self, battle: Battle) -> str:
        ship = _charger(battle)
        return f"{ship.name} has more than one enemy beside her. Which does she {ship.intent}?"

    def offers(self, battle: Battle) -> list[Charge]:
        ship = _charger(battle)
        return [Charge(ship.name, name) for name in quarry(battle, ship)]


def _meet(battle: Battle, dice: Dice, log: Log) -> None:
    threat, battle.threats = battle.threats[0], battle.threats[1:]
    target = battle.units[threat.target]
    if threat.kind in SNAGS:
        set_off(battle, threat, dice, log)
    elif threat.kind == "torpedo":
        torpedo(battle, threat.source, target, dice, log)
    elif _has_passed(battle, threat):
        return
    elif threat.kind == "ram":
        ram(battle, battle.units[threat.source], target, dice, log)
    elif threat.kind == "grapple":
        grapple(battle.units[threat.source], target, dice, log)
    elif not risk_collision(battle, battle.units[threat.source], target, threat.modifier, dice, log) and threat.step:
        resume(battle, battle.units[threat.source], threat.step, dice, log)


def _has_passed(battle: Battle, threat: Threat) -> bool:
    """Whether one of the two ships has fallen out of the other's way."""
    source = battle.units.get(threat.source)
    return source is not None and source.altitude != battle.units[threat.target].altitude


def _pay(battle: Battle, ship: Ship, dice: Dice) -> None:
    """Out of this phase's move if she has yet to make it, and otherwise out of her next."""
    if ship.reserve is not None:  # what follows her plot is half of her move [Plotted Movement]
        ship.evading, ship.reserve = points_in_hand(battle, ship), 0
    elif ship.name in battle.unmoved:
        ship.evading = points_in_hand(battle, ship) if ship.flown else evasion_cost(ship.points)
        ship.points -= ship.evading
    else:
        allowance(battle, ship, dice)
        ship.evading = evasion_cost(points_in_hand(battle, ship))
        ship.owed += ship.evading


def _is_found(battle: Battle, threat: Threat, evasion: int, dice: Dice) -> bool:
    if threat.kind == "torpedo":
        return at_least(torpedo_number(evasion).value).roll(dice).passed
    source = battle.units[threat.source]
    if threat.kind == "grapple":
        return any(HOOK.roll(dice).passed for _ in range(grapple_dice(source.crew.get(DECKHANDS, 0), evasion)))
    number = ram_number(evasion, source.skill) if threat.kind == "ram" else collision_number(threat.modifier, evasion)
    return not above(number.value).roll(dice).passed


class Evade(Order[Battle]):
    """Answer a threat. Evading costs half her points, and any mines that she has raised."""

    evade: bool = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.own_all()
        threat = battle.threats[0]
        ship = battle.units[threat.target]
        if self.evade:
            _pay(battle, ship, dice)
            log.add(_RULES[threat.kind], "{} spends {} on evading.", ship.name, counted(ship.evading, "point"))
            if ship.mines_up:
                cut_mines(battle, ship, dice, log)
        if battle.threats[:1] == (threat,):
            _meet(battle, dice, log)

    def forecast(self, view: Battle) -> Forecast:
        """Whether what is coming at her finds her."""

        def outcome(dice: Dice) -> str:
            trial, threat = view.copy(), view.threats[0]
            ship = trial.own(threat.target)
            if self.evade:
                _pay(trial, ship, dice)
            return _BEFALLS[threat.kind] if _is_found(trial, threat, dodge(ship), dice) else CLEAR

        return outcome

    def __str__(self) -> str:
        return "Evade" if self.evade else "Stand on"


_evade = reused(Evade)


class AnsweringThreat(Step[Battle]):
    name = "threat"
    orders = (Evade,)

    def is_open(self, battle: Battle) -> bool:
        return battle.threats != ()

    def asks(self, battle: Battle) -> bool:
        threat = battle.threats[0]
        is_near = threat.kind not in SNAGS and not _has_passed(battle, threat)
        return is_near and can_evade(battle, battle.units[threat.target])

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        Evade(False).carry_out(battle, dice, log)

    def prompt(self, battle: Battle) -> str:
        threat = battle.threats[0]
        ship = battle.units[threat.target]
        is_plotted = ship.reserve is not None or (ship.flown and ship.name in battle.unmoved)
        price = "all of her move but her plot" if is_plotted else "half her next move"
        mines = " and her raised mines" if ship.mines_up else ""
        return f"{threat.source} {_DOING[threat.kind]} {threat.target}. Evading costs {price}{mines}."

    def offers(self, battle: Battle) -> list[Action]:
        return [_evade(False), _evade(True)]
