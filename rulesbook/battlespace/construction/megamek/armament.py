"""A file's equipment as the book's weapons, arc by arc [Converting AeroTech Craft], within [Choose Weapons]."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil

from rulesbook.battlespace.construction.blueprint import MAX_ROWS, Blueprint
from rulesbook.battlespace.construction.conversion import converted_arc
from rulesbook.battlespace.construction.inspection import MOST_IN_A_DROPSHIP_BAY
from rulesbook.battlespace.construction.megamek.blocks import Blocks
from rulesbook.battlespace.construction.megamek.equipment import (
    AR10,
    Item,
    book_name,
    own_model,
    read_item,
    stand_in_name,
)
from rulesbook.battlespace.construction.megamek.notes import Notes, quoted
from rulesbook.battlespace.construction.megamek.words import words
from rulesbook.battlespace.construction.weapons import (
    CAPITAL,
    CLAN,
    MAX_IN_A_GROUP,
    MIRRORS,
    Armament,
    Weapon,
    weapon,
)
from rulesbook.battlespace.craft.design import CAPITAL_MISSILES
from rulesbook.core.errors import BadInput

_TUG, _ARTEMIS = "navaltugadaptor", "artemisiv"
_MOST_AMMO = 1_000_000


def armed(plan: Blueprint, blocks: Blocks, notes: Notes) -> Blueprint:
    items = _items_by_arc(plan, blocks)
    is_tug = plan.is_dropship and any(item.model == _TUG for arc in items.values() for item in arc)
    armory = _Armory(plan)
    for arc, held in items.items():
        armory.mount(arc, [item for item in held if not (is_tug and item.model == _TUG)])
    weapons = armory.balanced()
    if len(weapons) > MAX_ROWS:
        raise BadInput(f"The equipment blocks hold more than the {MAX_ROWS} groups of weapons that a design may have.")
    armory.tell(notes)
    return replace(plan, weapons=tuple(weapons), tug=is_tug)


def _items_by_arc(plan: Blueprint, blocks: Blocks) -> dict[str, list[Item]]:
    places = words()["locations"]
    locations = places["all"] | places["dropship" if plan.is_dropship else "larger"] | places.get(plan.kind, {})
    items: dict[str, list[Item]] = {arc: [] for arc in plan.arcs}
    for location, names in locations.items():
        for block in (f"{name} Equipment" for name in names):
            is_rear = False
            for line in blocks.lines(block):
                item = read_item(line, block)
                # Ammunition and Artemis need not be marked: they serve the weapon before them.
                is_rear = item.is_rear or (is_rear and (item.is_ammunition or item.model == _ARTEMIS))
                place = location.replace("front", "aft") if is_rear and plan.is_dropship else location
                items[converted_arc(plan.kind, place)].append(item)
    return items


class _Armory:
    """Mounts weapons, and gathers what becomes of each kind, so that one note covers all of its arcs."""

    def __init__(self, plan: Blueprint) -> None:
        self._plan = plan
        self._arcs: dict[str, dict[Weapon, Armament]] = {}
        self._left_out: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._stand_ins: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._changed: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._assumed: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def tell(self, notes: Notes) -> None:
        for told, fates in (
            (notes.left_out, self._left_out),
            (notes.stand_ins, self._stand_ins),
            (notes.changed, self._changed),
            (notes.assumed, self._assumed),
        ):
            for (name, fate), arcs in fates.items():
                told.append(f"{name} ({', '.join(f'{number} {arc}' for arc, number in arcs.items())}): {fate}.")

    def mount(self, arc: str, items: list[Item]) -> None:
        ammunition = [item for item in items if item.is_ammunition]
        guns: Counter[Weapon] = Counter()
        standing_in: Counter[Weapon] = Counter()
        launcher = _launcher(ammunition)
        for item, number in Counter(it for it in items if not it.is_ammunition and it.model != _ARTEMIS).items():
            model, is_stand_in = _model(item, launcher)
            if model is None:
                self._left_out[quoted(item.name), "the book lacks it"][arc] += number
            elif model.origin == CAPITAL and self._plan.is_dropship:
                self._left_out[quoted(item.name), "a DropShip has no bay for a capital weapon"][arc] += number
            else:
                guns[model] += number
                if is_stand_in:
                    standing_in[model] += number if book_name(item) != model.name else 0
                    self._stand_ins[quoted(item.name), f"the book lacks it, so the {model} stands in"][arc] += number
                elif book_name(item) == AR10:
                    fate = f"a launcher has one kind of missile here, so each is an {model} with all the shots"
                    self._changed[AR10, fate][arc] += number
        tons = {
            model: self._ammo(arc, model, number, standing_in[model], _fed(model, ammunition, guns))
            for model, number in guns.items()
        }
        for item in ammunition:
            if not any(_feeds(item, model) for model in guns):
                self._left_out[quoted(item.name), "ammunition that no weapon here takes"][arc] += 1
            elif "cluster" in item.name.casefold():
                self._changed[quoted(item.name), "counted with the gun's other shots, as the book has one kind"][
                    arc
                ] += 1
        self._arcs[arc] = {}
        for model, number, fitted in self._guided(arc, guns, items):
            share = tons[model] and max(number, ceil(Fraction(tons[model] * number, guns[model])))
            self._add(arc, fitted, number, share)
        if self._plan.is_dropship:
            self._thin_out(arc)

    def _ammo(self, arc: str, model: Weapon, number: int, stand_ins: int, tons: Fraction) -> int:
        """Whole tons. A stand-in has no ammunition in the file, and gets the designer's usual ten turns."""
        if not model.needs_ammunition:
            return 0

        def usual(guns: int) -> int:
            return int(Armament(str(model), arc, min(guns, MAX_IN_A_GROUP)).ammo_tons()) if guns else 0

        if not tons and stand_ins < number:
            self._assumed[model.name, "ammunition for ten turns, as the file has none for it"][arc] += number
            return usual(number)
        if stand_ins:
            self._assumed[model.name, "ammunition for ten turns, as a stand-in"][arc] += stand_ins
        if (loaded := ceil(tons) + usual(stand_ins)) < number:
            self._changed[model.name, "ammunition raised to the ton that each weapon must have"][arc] += number
        return max(loaded, number)

    def _guided(self, arc: str, guns: Counter[Weapon], items: list[Item]) -> Iterator[tuple[Weapon, int, Weapon]]:
        """Each weapon, how many, and what it becomes. Artemis goes first to launchers that have missiles for it."""
        spare = sum(item.model == _ARTEMIS for item in items)
        suited = {book_name(item) for item in items if item.is_ammunition and "artemis" in item.name.casefold()}
        fitted: Counter[Weapon] = Counter()
        for model in sorted(guns, key=lambda model: model.name not in suited):
            if own_model(f"{model.name} + Artemis", model.origin):
                fitted[model] = min(spare, guns[model])
                spare -= fitted[model]
        if spare:
            self._left_out["Artemis IV", "no launcher here takes it"][arc] += spare
        for model, number in guns.items():
            if fitted[model]:
                yield model, fitted[model], model._replace(name=f"{model.name} + Artemis")
            if number > fitted[model]:
                yield model, number - fitted[model], model

    def _add(self, arc: str, model: Weapon, number: int, ammo: int) -> None:
        if number > MAX_IN_A_GROUP or ammo > _MOST_AMMO:
            limits = f"{MAX_IN_A_GROUP} of a kind, with {_MOST_AMMO:,} tons of ammunition"
            raise BadInput(f"The equipment block of the {arc} has too much for the {model}: the limit is {limits}.")
        name = model.name if weapon(model.name, self._plan.clan) == model else str(model)
        self._arcs[arc][model] = Armament(name, arc, number, ammo or None)

    def _remove(self, arc: str, model: Weapon, number: int, why: str) -> None:
        group = self._arcs[arc][model]
        self._left_out[group.weapon, why][arc] += number
        if kept := group.number - number:
            ammo = group.ammo and ceil(group.ammo * kept / group.number)
            self._arcs[arc][model] = replace(group, number=kept, ammo=ammo)
        else:
            del self._arcs[arc][model]

    def _thin_out(self, arc: str) -> None:
        room: defaultdict[str, int] = defaultdict(lambda: MOST_IN_A_DROPSHIP_BAY)
        for model in sorted(self._arcs[arc], key=lambda model: (-model.figure("Fire Factor"), model)):
            number = self._arcs[arc][model].number
            if (over := number - room[model.bay]) > 0:
                why = f"a DropShip's {model.bay} bay takes {MOST_IN_A_DROPSHIP_BAY} weapons, and the strongest stay"
                self._remove(arc, model, over, why)
            room[model.bay] = max(0, room[model.bay] - number)

    def balanced(self) -> list[Armament]:
        """All the weapons, with each side cut down to what the other has too."""
        for left, right in MIRRORS.items():
            if left not in self._arcs:
                continue
            for arc, other in ((left, right), (right, left)):
                for model, group in list(self._arcs[arc].items()):
                    twin = self._arcs[other].get(model)
                    if (over := group.number - (twin.number if twin else 0)) > 0:
                        self._remove(arc, model, over, "both sides must carry the same weapons")
            for arc, other in ((left, right), (right, left)):
                for model, group in self._arcs[arc].items():
                    if (group.ammo or 0) < ((ammo := self._arcs[other][model].ammo) or 0):
                        self._changed[group.weapon, "ammunition raised to match the other side"][arc] += group.number
                        self._arcs[arc][model] = replace(group, ammo=ammo)
        return [group for groups in self._arcs.values() for group in groups.values()]


def _launcher(ammunition: list[Item]) -> str:
    """The kind of AR10 that has the most missiles."""
    kinds = [f"{AR10} ({missile})" for missile in CAPITAL_MISSILES]
    return max(kinds, key=lambda kind: sum(item.shots or 1 for item in ammunition if book_name(item) == kind))


def _model(item: Item, launcher: str) -> tuple[Weapon | None, bool]:
    """The book's weapon for `item`, and whether it is a stand-in."""
    name = launcher if book_name(item) == AR10 else book_name(item)
    if name and (model := own_model(name, item.make)):
        return model, False
    name = stand_in_name(item) or name
    return (weapon(name, item.make == CLAN), True) if name else (None, False)


def _feeds(item: Item, model: Weapon) -> bool:
    name = book_name(item) or ""
    return model.needs_ammunition and (name == model.name or (name.startswith(AR10) and model.name.startswith(AR10)))


def _fed(model: Weapon, ammunition: list[Item], guns: Counter[Weapon]) -> Fraction:
    """What the file's shots for `model` weigh by the book. Clan and Inner Sphere models in one arc share them."""
    if not (lots := [item for item in ammunition if _feeds(item, model)]):
        return Fraction(0)
    a_shot = model.figure("tons a shot") if model.origin == CAPITAL else 1 / model.figure("shots a ton")
    tons = sum(max(Fraction(1), a_shot) if item.shots is None else item.shots * a_shot for item in lots)
    return Fraction(tons * guns[model], sum(number for other, number in guns.items() if other.name == model.name))
