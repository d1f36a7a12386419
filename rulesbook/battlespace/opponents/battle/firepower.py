"""The damage that a craft may expect to do, quickly enough to ask of every hex."""

from functools import lru_cache

from rulesbook.battlespace.battle import gunnery
from rulesbook.battlespace.battle.gunnery import MODIFIERS, Lay, Mark, Shot
from rulesbook.battlespace.battle.sight import arcs_by_sector, bands
from rulesbook.battlespace.battle.state import Attack, Battle, Unit
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import Design
from rulesbook.core.figures import IN_FORCE, Figures


def scoring(fighters: int) -> float:
    """About how many of a unit's fighters score with each hit. A ship counts as one."""
    return max(1, 0.58 * fighters)


@lru_cache(maxsize=16384)
def _damage(design: Design, places: tuple[int, ...], band: int, number: int, figures: Figures) -> float:
    """Of those bays, if a plain one needs `number`. What the heat sinks cannot carry is taken off in proportion."""
    bays = [design.bays[place] for place in places]
    total = sum([bay.factors[band] * gunnery.chance_to_roll(number + gunnery.aid(bay)) for bay in bays])
    heat = sum([bay.heat for bay in bays])
    return total * design.heat_sinks / heat if heat > design.heat_sinks else total


def salvo_damage(battle: Battle, unit: Unit, target: Unit, places: tuple[int, ...], band: int) -> float:
    """What those bays should do to a target that they bear on, as things stand."""
    design, attack = unit.craft.design, Attack(unit.name, target.name, places[0], gunnery.mode_of(unit, target))
    number = gunnery.shot(battle, attack).needs - gunnery.aid(design.bays[places[0]])
    return _damage(design, places, band, number, IN_FORCE.get()) * scoring(
        gunnery.strength_against(battle, unit, target)
    )


class Battery(dict[tuple[int, bool, int], tuple[float, ...]]):
    """By range bracket, whether the interface is crossed, and to-hit modifier: the damage in each sector.

    The best of them comes last. Each row is worked out when it is first read.
    """

    def __init__(self, design: Design, working: tuple[int, ...], fighters: int, mark: Mark, aim: Shot) -> None:
        self._facts = design, working, fighters, mark, aim

    def __missing__(self, key: tuple[int, bool, int]) -> tuple[float, ...]:
        (band, crosses, modifier), (design, working, fighters, mark, aim) = key, self._facts
        number, figures = aim._replace(hexes=bands().index(band)).needs + modifier, IN_FORCE.get()
        sectors = arcs_by_sector(design.kind) if design.kind != "ground base" else (frozenset(design.arcs),)
        bearing = {x: gunnery.bays_that_bear(design, working, Lay(x, band, False, crosses, mark)) for x in set(sectors)}
        damage = {x: scoring(fighters) * _damage(design, bays, band, number, figures) for x, bays in bearing.items()}
        self[key] = row = (*map(damage.__getitem__, sectors), max(damage.values()))
        return row


@lru_cache(maxsize=512)
def _battery(
    design: Design, working: tuple[int, ...], fighters: int, mark: Mark, aim: tuple[int, int, str], figures: Figures
) -> Battery:
    return Battery(design, working, fighters, mark, Shot(0, (), *aim))


def battery(craft: Craft, mark: Mark) -> Battery:
    aim = craft.cic_penalty, craft.computer_penalty, craft.quality
    return _battery(craft.design, craft.working_bays, craft.fighters, mark, aim, IN_FORCE.get())


def modifier(situation: str, applies: object = True) -> int:
    return MODIFIERS.number(situation) if applies else 0
