"""The `standard` opponent. It follows the book's strategy notes, and knows only its own side's view."""

from collections.abc import Callable, Sequence
from random import Random

from rulesbook.battlefleet.opponents.strategic.admiralty import next_order, power
from rulesbook.battlefleet.opponents.strategic.doctrine import Doctrine, doctrine_of, is_ahead
from rulesbook.battlefleet.opponents.strategic.intelligence import Estimate, agents_edge, base_strength
from rulesbook.battlefleet.opponents.strategic.lobbying import bidding
from rulesbook.battlefleet.opponents.tactical.standard import standard as tactical_standard
from rulesbook.battlefleet.sides import ARES, enemy_of
from rulesbook.battlefleet.strategic import contact, logistics, truces
from rulesbook.battlefleet.strategic.abstract_battle import SpreadLosses
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.conquest import contact_of
from rulesbook.battlefleet.strategic.contact import Retreat, Stand, Surrender
from rulesbook.battlefleet.strategic.economy import COSTS, production_capacity
from rulesbook.battlefleet.strategic.logistics import AssignCatapult, Build, EndLogistics, Service, SiteBase
from rulesbook.battlefleet.strategic.opening import AcceptSetup, Dispatch, Post
from rulesbook.battlefleet.strategic.politics import Assassinate, is_protected, targets
from rulesbook.battlefleet.strategic.tactical_battle import HandOver
from rulesbook.battlefleet.strategic.truces import AcceptTruce, BreakTruce, ChooseSite, KeepTruce
from rulesbook.battlefleet.strategic.units import numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME, SITES
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Advice
from rulesbook.core.actions import Deferred

PRESS_ON_FROM, FLEE_FROM = 0.76, 2.0  # once a battle has begun, leaving costs as much morale as losing


def attackers_odds(view: WarView) -> float:
    """The attacker's likely strength over the defender's."""
    world, met = view.here, contact_of(view)
    is_defender = view.owners[world] == view.side
    ours = total_strength(view.units_at(world, view.side), world, met.bases).value
    if met.rolls:
        theirs: float = max(0, met.left_to(is_defender=not is_defender))
    else:
        theirs = Estimate(view).at(world)
    return theirs / max(ours, 0.1) if is_defender else ours / max(theirs, 0.1)


def _stand(view: WarView, doctrine: Doctrine) -> Advice:
    world, has_begun, haven = view.here, contact_of(view).rolls > 0, contact.open_havens(view)[0]
    odds, ships = attackers_odds(view), numbers(contact.staying(view))
    told = f"The odds look like {min(odds, 9.99):.0%}"
    if view.owners[world] != view.side:
        if odds < (PRESS_ON_FROM if has_begun else doctrine.attack_odds):
            return Advice(Retreat(ships, haven), f"{told}, too low for an attack.")
    elif world != HOME[view.side] and odds >= (FLEE_FROM if has_begun else doctrine.yield_odds):
        if contact.may_surrender(view):
            return Advice(Surrender(haven if ships else ""), f"{told}. Giving way spares the fleet and a lost battle.")
        if ships:
            return Advice(Retreat(ships, haven), f"{told}. The fleet is worth more than this world.")
    if dry := contact.must_go(view):
        return Advice(Retreat(numbers(dry), haven), "Ships without fuel cannot stay.")
    return Advice(Stand(), f"{told}, so it is worth standing." if ships else "A Base cannot leave.")


def _truce_offer(view: WarView) -> Advice:
    if is_ahead(view, view.side):
        return Advice(AcceptTruce(True), "A truce leaves the war to the politicians, and our morale is the higher.")
    return Advice(AcceptTruce(False), "We are behind in morale, and need victories to catch up.")


def _arrival(view: WarView, doctrine: Doctrine) -> Advice:
    enemy, forces = Estimate(view), truces.intruders(view, view.side)
    # A breach costs Ares no more than an asteroid wins back. The Martians pay dearly, so they give the talks a try.
    if view.truce and (view.side == ARES or view.turn > truces.talks_begin(view.truce.declared)):
        for world in (force.course.destination for force in forces):
            ships = [ship for force in forces for ship in view.ships_in(force.name) if ship.world == world]
            if power(ships) >= doctrine.breach_odds * enemy.at(world, 1):
                return Advice(BreakTruce(), f"The chance of taking {world} is worth the breach.")
    return Advice(KeepTruce(), "A breach would cost more morale than it could win.")


def _site(view: WarView) -> Advice:
    site = max(SITES, key=lambda world: agents_edge(view, world))
    return Advice(ChooseSite(site), "Our agents outweigh the enemy's there by the most.")


def _deployment(view: WarView, doctrine: Doctrine) -> Advice:
    for number, world in doctrine.posts:
        if not Post(number, world).bar(view):
            roll = "the morale roll that is made there every turn" if world in HOME.values() else "the revolt there"
            return Advice(Post(number, world), f"At {world} it can sway {roll}.")
    for kind, world in doctrine.starts:
        for ship in view.fleet(view.side):
            if ship.kind == kind and not (order := Dispatch(ship.number, world, 1)).bar(view):
                return Advice(order, f"It will be wanted at {world} when the fighting begins.")
    return Advice(AcceptSetup(), "The usual set-up has the rest on the two home planets, where the rolls are.")


def _new_base(view: WarView) -> Advice:
    held = [world for world in ASTEROIDS if view.owners[world] == view.side]
    if base_strength(view, HOME[view.side]) and held:
        world = min(held, key=lambda world: base_strength(view, world))
        return Advice(SiteBase(world), "Every Base at an asteroid counts, and at home only two do.")
    return Advice(SiteBase(HOME[view.side]), "The home planet must not fall.")


def _target(view: WarView) -> Advice:
    exposed = [agent for agent in targets(view, view.side) if not is_protected(view, agent)]
    if not exposed:
        return Advice(Assassinate(None), "One attempt is not worth breaking the truce for.")
    best = max(exposed, key=lambda agent: (agent.power, agent.world == HOME[view.side]))
    if best.power == 1 and best.world == HOME[enemy_of(view.side)]:
        return Advice(Assassinate(None), "Any agent that we killed would be replaced on the spot.")
    return Advice(Assassinate(best.number), "Go for the highest value, and for agents on our own home world.")


def _yards(view: WarView) -> Advice:
    if AssignCatapult(True).bar(view):
        return Advice(AssignCatapult(False), "The yards lack a catapult.")
    if not logistics.is_short(view):
        return Advice(AssignCatapult(True), "There is a catapult to spare.")
    budget = min(view.logistics[view.side], production_capacity(view.side, view.turn))
    can_spend = budget >= COSTS.number("Miner", "cost")
    must_pay = logistics.service_cost(view, *logistics.serviceable(view))
    if can_spend or must_pay or any(keel.side == view.side for keel in view.keels):
        return Advice(AssignCatapult(True), "There is work for the yards.")
    return Advice(AssignCatapult(False), "The yards have nothing to do, so take the income.")


def _maintenance(view: WarView, actions: Sequence[Action]) -> Advice:
    if units := logistics.affordable(view, logistics.serviceable(view)):
        return Advice(Service(units), "Servicing is far cheaper than building.")
    miners = sum(unit.kind == "Miner" and unit.side == view.side for unit in view.units.values())
    wanted = ["Miner"] if miners < 4 and not any(keel.side == view.side for keel in view.keels) else []
    for kind in (*wanted, "Base", "Catapult", *(("Transport",) if view.side == ARES else ("Transport", "Miner"))):
        # Only the offers know whether the enemy has the last counter. Their long menus come after the builds.
        if not Build(kind).bar(view) and Build(kind) in actions[:6]:
            return Advice(Build(kind), "Points in stock win no battles.")
    return Advice(EndLogistics(), "Nothing more is worth its cost this turn.")


_BY_DOCTRINE: dict[str, Callable[[WarView, Doctrine], Advice]] = {
    "deploy": _deployment,
    "orders": next_order,
    "stand": _stand,
    "movement": _arrival,
}
_PLANS: dict[str, Callable[[WarView], Advice]] = {
    "losses": lambda view: Advice(SpreadLosses(), "A wreck is cheap to service, so keep every hull."),
    "ceasefire": lambda view: Advice(KeepTruce(), "A breach would cost more morale than it could win."),
    "offer": _truce_offer,
    "extend": _truce_offer,
    "site": _site,
    "target": _target,
    "yards": _yards,
    "new base": _new_base,
}
_USUAL = {
    "defect": "Catapults are best in the long run, so take as many as possible.",
    "retreat": "Make for the nearest friendly Base.",
}


def by_doctrine(doctrine: Doctrine, view: WarView, actions: Sequence[Action], rng: Random) -> Advice:
    """Any decision but those of a tactical battle."""
    name = view.job.step
    if name in ("declare", "bid"):
        return bidding(view, rng, doctrine)
    if name == "maintenance":
        return _maintenance(view, actions)
    if name in _BY_DOCTRINE:
        return _BY_DOCTRINE[name](view, doctrine)
    if name in _PLANS:
        return _PLANS[name](view)
    return Advice(actions[0], _USUAL.get(name, "There is nothing else to do."))


def standard(view: WarView, actions: Sequence[Action], rng: Random) -> Advice:
    """Plays for morale: attacks only at good odds, guards its home when it is ahead, and bids by the tables."""
    if not view.battle:
        return by_doctrine(doctrine_of(view, view.viewer), view, actions, rng)
    if view.battle.turn == 1 and view.battle.phase in ("deployment", "entry"):
        return Advice(HandOver(), "The computer can fight the whole battle in one go.")
    return tactical_standard(view.battle, actions, rng)


def deputy(battle: Battle, side: str) -> Action:
    """The next order in a battle that `side` has handed over."""
    offers = Deferred(lambda: TACTICAL.actions(battle))
    return tactical_standard(TACTICAL.view(battle, side), offers, Random(0)).action
