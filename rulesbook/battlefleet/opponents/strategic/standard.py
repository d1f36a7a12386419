"""The `standard` opponent. It follows the book's strategy notes, and knows only its own side's view."""

from collections.abc import Callable, Sequence
from random import Random

from rulesbook.battlefleet.opponents.strategic.admiralty import Admiralty
from rulesbook.battlefleet.opponents.strategic.intelligence import Estimate
from rulesbook.battlefleet.opponents.strategic.lobbying import best_bid
from rulesbook.battlefleet.opponents.tactical.standard import standard as tactical_standard
from rulesbook.battlefleet.sides import ARES, enemy_of
from rulesbook.battlefleet.strategic import contact, logistics, truces
from rulesbook.battlefleet.strategic.abstract_battle import SpreadLosses
from rulesbook.battlefleet.strategic.bids import Declare, Spend
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.conquest import contact_of
from rulesbook.battlefleet.strategic.contact import Retreat, Stand, Surrender
from rulesbook.battlefleet.strategic.economy import COSTS, production_capacity
from rulesbook.battlefleet.strategic.logistics import AssignCatapult, Build, EndLogistics, Service, SiteBase
from rulesbook.battlefleet.strategic.politics import Assassinate, is_protected, targets
from rulesbook.battlefleet.strategic.tactical_battle import HandOver
from rulesbook.battlefleet.strategic.truces import AcceptTruce, BreakTruce, ChooseSite, KeepTruce
from rulesbook.battlefleet.strategic.units import numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME, SITES
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Advice

ATTACK_FROM, PRESS_ON_FROM = 1.25, 0.76  # once a battle has begun, leaving costs as much morale as losing
YIELD_FROM, FLEE_FROM = 2.5, 2.0  # before the first roll the odds are only a guess
BREACH_FROM = 1.75


def _odds(view: WarView) -> float:
    """The attacker's likely strength over the defender's."""
    world, met = view.here, contact_of(view)
    is_defender = view.owners[world] == view.side
    ours = total_strength(view.units_at(world, view.side), world, met.bases).value
    if met.rolls:
        theirs: float = max(0, met.left_to(is_defender=not is_defender))
    else:
        theirs = Estimate(view).at(world)
    return theirs / max(ours, 0.1) if is_defender else ours / max(theirs, 0.1)


def _stand(view: WarView) -> Advice:
    world, has_begun, haven = view.here, contact_of(view).rolls > 0, contact.open_havens(view)[0]
    odds, ships = _odds(view), numbers(contact.staying(view))
    told = f"The odds look like {min(odds, 9.99):.0%}"
    if view.owners[world] != view.side:
        if odds < (PRESS_ON_FROM if has_begun else ATTACK_FROM):
            return Advice(Retreat(ships, haven), f"{told}, too low for an attack.")
    elif world != HOME[view.side] and odds >= (FLEE_FROM if has_begun else YIELD_FROM):
        if contact.may_surrender(view):
            return Advice(Surrender(haven if ships else ""), f"{told}. Giving way spares the fleet and a lost battle.")
        if ships:
            return Advice(Retreat(ships, haven), f"{told}. The fleet is worth more than this world.")
    if dry := contact.must_go(view):
        return Advice(Retreat(numbers(dry), haven), "Ships without fuel cannot stay.")
    return Advice(Stand(), f"{told}, so it is worth standing." if ships else "A Base cannot leave.")


def _wants_peace(view: WarView) -> bool:
    ours = total_strength(view.fleet(view.side)).value
    return sum(view.owners[world] == view.side for world in ASTEROIDS) > 2 or ours < Estimate(view).total * 0.8


def _truce_offer(view: WarView) -> Advice:
    if _wants_peace(view):
        return Advice(AcceptTruce(True), "A truce helps the side that holds the mines, or has a fleet to rebuild.")
    return Advice(AcceptTruce(False), "We have asteroids to win and the fleet to do it.")


def _arrival(view: WarView) -> Advice:
    enemy = Estimate(view)
    # A breach costs Ares no more than an asteroid wins back. The Martians pay dearly, so they give the talks a try.
    if view.truce and (view.side == ARES or view.turn > truces.talks_begin(view.truce.declared)):
        for force in truces.intruders(view, view.side):
            world = force.course.destination
            if total_strength(view.ships_in(force.name)).value >= BREACH_FROM * enemy.at(world, 1):
                return Advice(BreakTruce(), f"{world} is there for the taking, and is worth the breach.")
    return Advice(KeepTruce(), "A breach would cost more morale than it could win.")


def _site(view: WarView) -> Advice:
    def edge(world: str) -> int:
        return sum(a.power if a.side == view.side else -a.power for a in view.agents.values() if a.world == world)

    return Advice(ChooseSite(max(SITES, key=edge)), "Our agents outweigh the enemy's there by the most.")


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
    if can_spend or logistics.serviceable(view) or any(keel.side == view.side for keel in view.keels):
        return Advice(AssignCatapult(True), "There is work for the yards.")
    return Advice(AssignCatapult(False), "The yards have nothing to do, so take the income.")


def _maintenance(view: WarView, actions: Sequence[Action]) -> Advice:
    if units := logistics.affordable(view, logistics.serviceable(view)):
        return Advice(Service(units), "Servicing is far cheaper than building.")
    miners = sum(unit.kind == "Miner" and unit.side == view.side for unit in view.units.values())
    wanted = ["Miner"] if miners < 4 and not any(keel.side == view.side for keel in view.keels) else []
    for kind in (*wanted, "Catapult", *(("Transport",) if view.side == ARES else ("Transport", "Miner"))):
        if Build(kind) in actions[:6]:  # the long menus come after these
            return Advice(Build(kind), "Points in stock win no battles, and mines need miners.")
    return Advice(EndLogistics(), "Nothing more is worth its cost this turn.")


_PLANS: dict[str, Callable[[WarView], Advice]] = {
    "orders": lambda view: Admiralty(view).next_order(),
    "stand": _stand,
    "losses": lambda view: Advice(SpreadLosses(), "A wreck can be serviced for a point, so keep every hull."),
    "movement": _arrival,
    "ceasefire": lambda view: Advice(KeepTruce(), "A breach would cost more morale than it could win."),
    "offer": _truce_offer,
    "extend": _truce_offer,
    "site": _site,
    "target": _target,
    "yards": _yards,
    "new base": lambda view: Advice(SiteBase(HOME[view.side]), "The home planet must not fall."),
}
_USUAL = {
    "deploy": "Put four points on the enemy's home, and keep most of the rest to guard your own.",
    "defect": "Catapults are best in the long run, so take as many as possible.",
    "retreat": "Make for the nearest friendly Base.",
}


def standard(view: WarView, actions: Sequence[Action], rng: Random) -> Advice:
    """Plays for morale: attacks only at good odds, holds no more than three asteroids, and bids by the tables."""
    name = view.job.step
    if view.battle:
        if view.battle.turn == 1 and view.battle.phase in ("deployment", "entry"):
            return Advice(HandOver(), "The computer can fight the whole battle in one go.")
        return tactical_standard(view.battle, actions, rng)
    if name in ("declare", "bid"):
        bid, gain = best_bid(view, rng, must_spend=name == "bid")
        reason = f"That is worth about {gain:.1f} Morale Points." if bid.points else "This roll is not worth a point."
        return Advice(Spend(*bid) if name == "bid" else Declare(bid.points > 0), reason)
    if name == "maintenance":
        return _maintenance(view, actions)
    if plan := _PLANS.get(name):
        return plan(view)
    return Advice(actions[0], _USUAL.get(name, "There is nothing else to do."))


def deputy(battle: Battle, side: str) -> Action:
    """The next order in a battle that `side` has handed over."""
    return tactical_standard(TACTICAL.view(battle, side), TACTICAL.actions(battle), Random(0)).action
