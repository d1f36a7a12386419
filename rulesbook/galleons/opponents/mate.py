"""The first mate's work: setting up, and each ship's orders in the Initiative Phase."""

from collections.abc import Iterator, Sequence
from itertools import product

from rulesbook.core import Action, Advice, Hex
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.allowances import MINE_SPEED, evasion_cost
from rulesbook.galleons.battle.casualties import defenders
from rulesbook.galleons.battle.charts import EDGES, to_edge
from rulesbook.galleons.battle.contact import HOOK, can_evade, dodge, grapple_dice, ram_number
from rulesbook.galleons.battle.crew import ALL_OFFICERS, DECKHANDS, MANOEUVRE, MARINES, SIGNALMAN
from rulesbook.galleons.battle.deployment import Place, altitudes, facings, preparations, unplaced, zone
from rulesbook.galleons.battle.initiative import CastOff, Declare
from rulesbook.galleons.battle.mines import SetDrogues, SetMines
from rulesbook.galleons.battle.orders import ShipOrder
from rulesbook.galleons.battle.parties import (
    Disband,
    FormParty,
    JoinParty,
    Reassign,
    TakeWing,
    free_men,
    muster,
    usual_party,
    vacancies,
)
from rulesbook.galleons.battle.repairs import fire_fighters, quench_number
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.opponents.errands import errand, to_leeward
from rulesbook.galleons.opponents.judgement import is_within_a_move, pace, punch, would_carry, would_dare
from rulesbook.galleons.opponents.pilot import could_meet
from rulesbook.galleons.opponents.temper import STANDARD, Temper
from rulesbook.galleons.weapons import GRAPNEL, figure, is_small_arm

Wishes = Iterator[tuple[ShipOrder, str]]
_GRAPPLES = 5  # dice, which hold seven times in eight
_FIRST_MOVE = 4  # hexes
_FLIGHT = 2  # hexes
_WORTH_FLYING = 15  # men


def _head_starts(view: Battle, temper: Temper) -> Iterator[Advice]:
    """For a ship that will run, or that has nothing but merchants to catch [Ship Encounters]."""
    for ship in [view.units[name] for name in unplaced(view) if name in view.units]:
        foes, is_running = view.enemies(ship.team), errand(view, ship, temper).edge
        ways = list(product(zone(view, view.side), facings(view, ship)))
        if ship.merchant:
            goal, why = to_leeward(view, ship), "A merchant's only hope is to run before the wind."
            start, facing = min(ways, key=lambda way: way[0].step(way[1], _FIRST_MOVE).distance(goal))
        elif is_running:
            why = "From there we can run without first having to turn."
            start, facing = max(ways, key=lambda way: _clearance(way[0].step(way[1], pace(ship)), foes))
        elif foes and all(it.merchant for it in foes):
            why = "From there we can cut her off."
            goal = to_leeward(view, foes[0])
            start = min(zone(view, view.side), key=goal.distance)
            facing = min(facings(view, ship), key=lambda way: start.step(way, _FIRST_MOVE).distance(foes[0].hex))
        else:
            continue
        if not (place := Place(ship.name, start, DIRECTIONS[facing])).bar(view):
            yield Advice(place, why)


def _clearance(place: Hex, foes: list[Ship]) -> int:
    return min([place.distance(it.hex) for it in foes]) - min([to_edge(place, edge) for edge in EDGES])


def set_up(view: Battle, actions: Sequence[Action], temper: Temper) -> Advice:
    if temper.is_prompt and (advice := next(_head_starts(view, temper), None)):
        return advice
    for name in unplaced(view):
        if (ship := view.units.get(name)) and ship.altitude < (top := max(altitudes(view, name))):
            place = Place(name, ship.hex, DIRECTIONS[ship.facing], ALTITUDES[top])
            if not place.bar(view):
                return Advice(place, "Height is free now, and costs movement later.")
    kite = next((it for it in view.enemies(view.teams[view.side]) if it.merchant and it.passenger), None)
    if kite and temper.steals_a_march and not view.placed:
        hunter, start = view.fleet(view.side)[0], min(zone(view, view.side), key=kite.hex.distance)
        facing = min(facings(view, hunter), key=lambda way: start.step(way, 6).distance(kite.hex))
        if not (place := Place(hunter.name, start, DIRECTIONS[facing])).bar(view):
            return Advice(place, "From there we may stop the kite before she can climb.")
    for choice in preparations(view):
        if choice.choice == "enter" and temper.steals_a_march and view.ruin:
            if choice.subject == min(EDGES, key=lambda edge: to_edge(view.chart.city[0], edge)):
                return Advice(choice, "From there we are in range before their galleys can climb.")
        elif choice.choice == "mine":
            ship = view.units[choice.subject]
            if pace(ship) <= MINE_SPEED and ship.stores.get("mines", 0) < 2:
                return Advice(choice, "She is too slow for mines to hinder her, and can carry them to the enemy.")
    return Advice(actions[0], "The usual places will do.")


def could_close(view: Battle, ship: Ship, foe: Ship) -> bool:
    """With her party formed, since its officer may be one who was needed at the helm."""
    ready = muster(ship, usual_party(ship))
    return is_within_a_move(ready, foe.hex, foe.altitude) and could_meet(view, ready, foe, pace(ready))


def _threatened(view: Battle, ship: Ship, temper: Temper) -> str:
    """The ship in her care that an enemy could ram or board by moving first, if any."""
    wards = [it for it in view.fleet(ship.side) if it.kind == SHIP and (it.merchant or temper.will_feint)]
    for ward, enemy in product(wards, view.enemies(ship.team) if wards else ()):
        is_near = enemy.kind == SHIP and is_within_a_move(enemy, ward.hex, ward.altitude)
        is_able = is_near and ward.altitude <= enemy.ceiling and not (enemy.stunned or enemy.lashed)
        is_boarder = is_able and enemy.arms and (ward.merchant or enemy.design.ram or enemy.high_martian)
        if is_boarder and would_carry(enemy, ward, STANDARD.odds) and could_close(view, enemy, ward):
            return ward.name
    return ""


def _is_kite_low(view: Battle) -> bool:
    """She stays at the level where she is first hit, and a ship with a holed hull cannot climb to her [Scenario 3]."""
    return any(
        it.merchant and it.passenger and not it.struck and it.altitude < it.ceiling for it in view.units.values()
    )


def evasion_of(view: Battle, foe: Ship) -> int:
    dodger = foe.copy()
    dodger.evading = evasion_cost(pace(foe) - foe.owed) if can_evade(view, foe) else 0
    return dodge(dodger)


def _spare_hands(ship: Ship) -> list[str]:
    """A station for each man who can leave it for a turn without slowing her, the least missed first."""
    light = sorted([it for it, gun in ship.guns.items() if gun.crew], key=lambda it: figure(ship.guns[it].weapon, "DV"))
    cranks = free_men(ship).get(MANOEUVRE, 0) if ship.design.drive == "galley" else 0
    idle = [MANOEUVRE for men in range(1, cranks) if muster(ship, {MANOEUVRE: men}).speed == ship.speed]
    return idle + [station for station in (SIGNALMAN, *light) for _ in range(ship.crew.get(station, 0))]


def _grappling(view: Battle, ship: Ship, foe: Ship) -> Wishes:
    """A nimble ship dodges nearly any ram, but not a handful of grapples. Nothing, if the ram is as likely."""
    evasion, spare = evasion_of(view, foe), _spare_hands(ship)
    marines = {MARINES: ship.crew.get(MARINES, 0) + ship.party.get(MARINES, 0)}
    marines_will_do = punch(marines, ship.quality) > punch(defenders(foe), foe.quality)
    hands = ship.crew.get(DECKHANDS, 0) if marines_will_do or ship.party else 0
    holds = 1 - (1 - HOOK.chance) ** grapple_dice(hands + len(spare), evasion)
    if not ship.intent and holds > ram_number(evasion, ship.skill).value / 6 + 0.1:
        yield Declare(ship.name, "grapple"), f"{foe.name} would dodge a ram, but hardly all our grapples."
    if ship.intent != "grapple":
        return
    leader = [] if ship.party else [station for station in usual_party(ship) if station in ALL_OFFICERS][:1]
    for station in (*leader, MARINES) if marines_will_do else ():
        yield JoinParty(ship.name, station), "The marines can take her, and the seamen are needed for the grapples."
    if ship.party and spare and grapple_dice(hands, evasion) < _GRAPPLES:
        yield Reassign(ship.name, spare[0], DECKHANDS), "Every two men on deck throw another grapple."


def _close_action(view: Battle, ship: Ship, temper: Temper) -> Wishes:
    name, task = ship.name, errand(view, ship, temper)
    held = [view.units[other] for other in ship.lashed]
    is_boarding = any(other.boarders and other.boarders.team == ship.team for other in held)
    is_engaged = any(other.boarders or (other.taken and not other.struck) for other in held) or (held and ship.taken)
    is_towing = task.tow in held or any(it.passenger and it.is_immobile and not it.struck for it in (ship, *held))
    prey = [other for other in held if other.team != ship.team and would_dare(ship, other, temper.odds)]
    foe = task.board if task.board and could_close(view, ship, task.board) else None
    prey += [foe] if foe and would_dare(ship, foe, temper.odds) else []
    stand_down = Disband(name), "The men are more use at their stations."
    if ship.boarders:
        yield FormParty(name, True), "Every man is needed to hold the deck."
    elif is_boarding:
        yield FormParty(name, True), "Our boarders need every man that we can send."
    elif not is_engaged:
        if temper.will_grapple and foe and foe in prey and not (held or foe.merchant or ship.high_martian):
            yield from _grappling(view, ship, foe)
        is_committed = temper.will_grapple and ship.intent  # second thoughts could go on for ever
        if not prey:
            if not is_committed:
                yield stand_down
        elif not ship.party:
            yield FormParty(name, temper.all_hands), "We mean to board."
        elif foe and foe.merchant and any(g.weapon == GRAPNEL and not ship.hands(n) for n, g in ship.mounted.items()):
            yield from _calls_to_the_deck(ship, "The grapnel needs a man, in case we cannot ram.")
        if foe and not is_committed:
            yield Declare(name, "ram"), task.reason
        elif not ship.intent and temper.will_feint and _is_kite_low(view):
            yield Declare(name, "grapple"), "Whoever moves first decides whether the kite is stopped before she climbs."
        elif not ship.intent and (ward := _threatened(view, ship, temper)):
            yield Declare(name, "grapple"), f"This may win us the first move, and without it nobody can ram {ward}."
        if not (prey or is_towing or (ship.tow and view.units[ship.tow].passenger)):
            yield CastOff(name), "We are better off free."
    else:
        yield stand_down


def _is_stranded(view: Battle, ship: Ship) -> bool:
    """Whether her High Martians could fly up to an enemy that their holed ship can no longer climb to."""
    foes = [it for it in view.enemies(ship.team) if it.kind == SHIP]
    is_near = any(it.hex.distance(ship.hex) <= _FLIGHT and it.way < _FLIGHT for it in foes)
    return (
        is_near
        and ship.men > _WORTH_FLYING + ship.crew.get(MANOEUVRE, 0)
        and all(it.altitude > ship.ceiling for it in foes)
    )


def _snares(view: Battle, ship: Ship) -> Wishes:
    """Mines and drogues slow her, so they are out only while an enemy could be caught by them."""
    ships = [enemy for enemy in view.enemies(ship.team) if enemy.kind == SHIP]
    if "mines" in ship.stores:
        room = MINE_SPEED if pace(ship) > MINE_SPEED else 2 * MINE_SPEED
        above = any(enemy.hex.distance(ship.hex) <= room and enemy.altitude >= ship.altitude for enemy in ships)
        why = "Mines guard the air above us, and may be brought up under her." if above else "We need our speed."
        yield SetMines(ship.name, above), why
    if "drogues" in ship.stores:
        top = min(ship.ceiling, ship.altitude + 1)
        below = any(enemy.hex.distance(ship.hex) <= pace(ship) and enemy.altitude < top for enemy in ships)
        yield SetDrogues(ship.name, below), "We can drag a drogue over her." if below else "We need our speed."


def _calls_to_the_deck(ship: Ship, reason: str) -> Wishes:
    """From the stations that can best spare a man."""
    light = [label for label, gun in ship.guns.items() if gun.crew and is_small_arm(gun.weapon)]
    cranks = [MANOEUVRE] if ship.design.drive != "steam" and ship.crew.get(MANOEUVRE, 0) > 1 else []
    for station in (SIGNALMAN, *light, *cranks):
        if station in ship.crew:
            yield Reassign(ship.name, station, DECKHANDS), reason


def _stations(ship: Ship, temper: Temper) -> Wishes:
    if ship.fire:
        if fire_fighters(ship) * (7 - quench_number(ship)) / 6 < temper.firemen * ship.fire:
            yield from _calls_to_the_deck(ship, "The fire must be put out before it reaches a magazine.")
    elif not ship.party:
        for station in vacancies(ship):
            if station != SIGNALMAN and (station != MANOEUVRE or ship.rows_lost):
                yield Reassign(ship.name, DECKHANDS, station), "That station matters more than the deck."


def _wishes(view: Battle, ship: Ship, temper: Temper) -> Wishes:
    if not view.basic:
        if ship.high_martian and _is_stranded(view, ship):
            for order in (FormParty(ship.name, True), TakeWing(ship.name)):
                yield order, "The ship cannot climb to her, but the men can."
        yield from _close_action(view, ship, temper)
        if ship.stores:
            yield from _snares(view, ship)
    yield from _stations(ship, temper)


def next_order(view: Battle, actions: Sequence[Action], temper: Temper) -> Advice:
    for ship in view.fleet(view.side):
        if ship.kind == SHIP and not ship.struck and not ship.merchant:
            for order, reason in _wishes(view, ship, temper):
                if not order.bar(view):
                    return Advice(order, reason)
    return Advice(actions[0], "Everyone is where he should be.")
