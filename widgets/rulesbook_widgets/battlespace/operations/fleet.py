"""The ships that a tool offers, and damage typed into its form."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulesbook.battlespace.boards import sheet
from rulesbook.battlespace.construction import Blueprint, build
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import Design
from rulesbook.core.errors import BadInput

Ship = Craft | Design | Blueprint | str


def as_craft(ship: Ship) -> Craft:
    return sheet.as_craft(build(ship) if isinstance(ship, Blueprint) else ship)


def fleet(own: Iterable[Ship], *kinds: str) -> dict[str, Craft]:
    """Craft of these kinds by name: your own first, then the roster's."""
    found: dict[str, Craft] = {}
    for craft in map(as_craft, (*own, *roster.roster())):
        if craft.design.kind in kinds:
            found.setdefault(craft.name, craft)
    return found


def check_kind(ship: Craft, *kinds: str) -> None:
    if ship.design.kind not in kinds:
        raise BadInput(f"{ship} is a {ship.design.kind}, but this tool takes: {', '.join(kinds)}.")


def damaged(craft: Craft, hits: Iterable[Mapping[str, Any]]) -> Craft:
    """`craft` with the `boxes` of each row's `system` crossed out."""
    for hit in hits:
        if not craft.boxes(hit["system"]):
            raise BadInput(f"{craft} has no {hit['system']}.")
        craft = craft.with_damage(hit["system"], hit["boxes"])
    return craft
