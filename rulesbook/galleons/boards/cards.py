"""The live record of a ship, battery, party, mine or torpedo."""

from collections import Counter
from collections.abc import Iterator

from rulesbook.core import counted
from rulesbook.galleons.altitudes import ALTITUDES, VERY_HIGH
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import is_ready
from rulesbook.galleons.boards.picture import Colours
from rulesbook.galleons.boards.sheet import condition
from rulesbook.tabletop import Boxes, Card, Fact


def _guns(view: Battle, unit: Ship) -> str:
    states = Counter(
        "lost" if gun.is_lost else gun.state or ("ready" if is_ready(view, unit, label) else _idle(view, unit, label))
        for label, gun in unit.guns.items()
    )
    return ", ".join(f"{count} {state}" for state, count in sorted(states.items(), key=lambda it: it[0] != "ready"))


def _idle(view: Battle, unit: Ship, label: str) -> str:
    return "loading" if unit.guns[label].ready > view.turn else "idle" if unit.hands(label) else "unmanned"


def _rows(view: Battle, unit: Ship) -> Iterator[Fact | Boxes]:
    men = max(headcount(unit.complement), unit.men)
    if unit.kind == SHIP:
        yield Boxes("Hull", unit.top * unit.size, unit.hull_hits)
    yield Boxes("Crew" if unit.kind == SHIP else "Men", men, men - unit.men)
    if unit.guns:
        yield Fact("Guns", _guns(view, unit))
    traits = {
        f"armour {unit.design.armour}": unit.design.armour,
        f"ceiling {ALTITUDES[unit.ceiling]}": unit.kind == SHIP and unit.ceiling < VERY_HIGH,
        "ram": unit.design.ram,
        "High Martians" if unit.high_martian else unit.quality: unit.skill,
        **{f"{store.replace('_', ' ')} {count}": count for store, count in unit.stores.items()},
    }
    if told := ", ".join(trait for trait, holds in traits.items() if holds):
        yield Fact("Has", told)
    if notes := condition(unit):
        yield Fact("Now", "; ".join(notes), is_harm=True)


def card_of(view: Battle, name: str, colours: Colours) -> Card | None:
    if mine := view.moorings.get(name):
        told = Fact("Moored", "It goes off when an enemy enters its hex at its altitude.")
        return Card(name, colours[mine.side], ALTITUDES[mine.altitude], [told])
    if torpedo := view.torpedoes.get(name):
        told = Fact("To come", counted(torpedo.moves, "more run"))
        return Card(name, colours[torpedo.side], ALTITUDES[torpedo.altitude], [told])
    unit = view.units.get(name) or next((unit for unit in view.gone if unit.name == name), None)
    if unit is None:
        return None
    pace = "kite" if unit.design.drive == "kite" else f"speed {unit.speed}" if unit.rated else unit.kind
    return Card(name, colours[unit.side], f"{pace} · {ALTITUDES[unit.altitude]}", list(_rows(view, unit)))
