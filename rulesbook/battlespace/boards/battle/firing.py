"""A volley as one order: the bays that are ticked, their heat, and the odds of what they do."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from rulesbook.battlespace.battle import declaring, gunnery
from rulesbook.battlespace.battle.control import needing
from rulesbook.battlespace.battle.declaring import CEASE_FIRE, Aim, FireAt, Strafe
from rulesbook.battlespace.battle.sight import facings_struck, hour_of_attack
from rulesbook.battlespace.battle.state import Attack, Battle, Solution, Unit
from rulesbook.battlespace.boards.spreads import Spread, together
from rulesbook.battlespace.craft.design import RANGES, Bay
from rulesbook.battlespace.rules import BATTLE
from rulesbook.core import Action, Bar, Dice, Log, Menu, Order, Whom
from rulesbook.core.chance import chances
from rulesbook.core.dice import SeededDice
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.tabletop import Boxes, Button, Draft, Fact, Series

_ARCS = {
    "fore-left": "FL", "fore-right": "FR", "aft-left": "AL", "aft-right": "AR", "left wing": "LW", "right wing": "RW",
    "left broadside": "LB", "right broadside": "RB",
}  # fmt: skip
_KINDS = {"autocannon": "AC", "point defense": "PD", "pulse laser": "pulse", "naval ": "N-", " weapons": ""}
_NO_DICE = SeededDice(0)  # declaring rolls none


def _declared(battle: Battle, steps: Sequence[Order[Battle]]) -> tuple[Battle, Bar | None]:
    after = battle.copy()
    for step in steps:
        if bar := step.bar(after):
            return after, bar
        step.carry_out(after, _NO_DICE, Log(_NO_DICE))
    return after, None


class Volley(Series[Battle]):
    """`bays` are places in the design."""

    target: Whom[str]
    bays: tuple[int, ...]
    at_sail: bool
    steps: tuple[Order[Battle], ...]
    refusal: Bar | None

    @property
    def orders(self) -> Sequence[Action]:
        return self.steps

    def bar(self, battle: Battle) -> Bar | None:
        return self.refusal

    def __hash__(self) -> int:
        return hash((self.target, self.bays, self.at_sail))

    def __str__(self) -> str:
        return f"Fire at {'the sail of ' * self.at_sail}{self.target}"


@lru_cache(maxsize=1024)
def _one_bay(number: int, factor: int, fighters: int, figures: Figures) -> Spread:
    def damage(dice: Dice) -> int:
        return gunnery.fighter_damage(fighters, factor, dice) if fighters else factor

    hit = float(needing(number).chance)
    spread = {points: hit * float(chance) for points, chance in chances(damage).items()}
    return spread | {0: spread.get(0, 0) + 1 - hit}


def damage_spread(battle: Battle, attacks: Sequence[Attack], band: int) -> Spread:
    """What bays will do in all. With so many rolls, it is added up a bay at a time."""
    spread = {0: 1.0}
    for attack in attacks:
        unit, target = battle.units[attack.attacker], battle.units[attack.target]
        factor = 1 if attack.mode == "sail" else unit.craft.design.bays[attack.bay].factors[band]
        is_massed = unit.craft.fighters and attack.mode == "bay"
        fighters = gunnery.strength_against(battle, unit, target) if is_massed else 0
        number = gunnery.shot(battle, attack).to_hit.value
        spread = together(spread, _one_bay(number, factor, fighters, IN_FORCE.get()))
    return {points: chance for points, chance in spread.items() if chance > 0}


def facing_struck(attacker: Unit, target: Unit) -> str:
    """At a corner, the thicker of the two."""
    return max(facings_struck(target.craft.design, hour_of_attack(attacker, target)), key=target.craft.armor_on)


def short_name(name: str) -> str:
    for long, short in (_ARCS | _KINDS).items():
        name = name.replace(long, short)
    return name


def heat_row(heat: int, sinks: int) -> Boxes | Fact:
    if heat > sinks:
        return Fact("Heat", f"{heat} of {sinks}: too hot by {heat - sinks}", is_harm=True)
    return Boxes("Heat", sinks, heat, told=f"{heat} of {sinks}") if sinks else Fact("Heat", "none")


class Guns:
    """The choices of the unit that is declaring its attacks. Unless it `may_pick` the best bays, the player must."""

    def __init__(self, battle: Battle, may_pick: bool = True) -> None:
        self.battle, self.unit, self._may_pick = battle, battle.active, may_pick
        self.shots = {shot.target: shot for shot in declaring.open_shots(battle, self.unit)}
        self._best: dict[str, tuple[int, ...]] = {}
        self._volleys: dict[tuple[str, tuple[int, ...], bool], Draft] = {}

    def _salvo(self, shot: Solution) -> tuple[int, ...]:
        if shot.target not in self._best:
            self._best[shot.target] = tuple(sorted(it.bay for it in declaring.salvo(self.battle, self.unit, shot)))
        return self._best[shot.target]

    def _volley(self, target: str, bays: tuple[int, ...], at_sail: bool) -> Volley:
        """Unless the unit could still attack something else, the volley ends its declaration."""
        names = self.unit.craft.design.bay_names
        steps: list[Order[Battle]] = [Aim(target, names[place], at_sail) for place in bays]
        if self._may_pick and bays == self._salvo(self.shots[target]) and not at_sail:
            steps = [FireAt(target)]
        after, bar = _declared(self.battle, steps) if steps else (self.battle, Bar(declaring.RULE, "Tick a bay."))
        if not bar and not after.units[target].sail_out:
            others = (order for order in BATTLE.step(after).offers(after) if not order.is_last_resort)
            if all(isinstance(order, Aim | FireAt) and order.target == target for order in others):
                steps.append(CEASE_FIRE)
        return Volley(target, bays, at_sail, tuple(steps), bar)

    def volley(self, target: str, bays: tuple[int, ...], at_sail: bool = False) -> Draft:
        if (key := (target, bays, at_sail)) not in self._volleys:
            aims = ("hull", "sail")[: 1 + self.battle.units[target].sail_out]
            menu = Menu("Fire", lambda aim: self._volley(target, bays, aim == "sail"), {"aim at": aims})
            self._volleys[key] = Draft.of(menu, aims[at_sail])
        return self._volleys[key]

    def at(self, target: str) -> Draft:
        """The best that the unit can do against a target, or an order whose refusal says why it can do nothing."""
        if target not in self.shots:
            return Draft(FireAt(target))
        if gunnery.mode_of(self.unit, self.battle.units[target]) == "strafe":
            free = range(declaring.strafers_left(self.battle, self.unit), 0, -1)
            return Draft.of(Menu("Strafe", partial(Strafe, target), {"fighters": free}))
        shot = self.shots[target]
        return self.volley(target, self._salvo(shot) if self._may_pick else shot.bays[:1])

    def _bays(self, volley: Volley) -> list[Bay]:
        return [self.unit.craft.design.bays[place] for place in volley.bays]

    def _attacks(self, volley: Volley) -> list[Attack]:
        mode = "sail" if volley.at_sail else gunnery.mode_of(self.unit, self.battle.units[volley.target])
        return [Attack(self.unit.name, volley.target, place, mode) for place in volley.bays]

    def tick_boxes(self, volley: Volley) -> Iterator[Button]:
        shot, design = self.shots[volley.target], self.unit.craft.design
        for place in shot.bays:
            bay, toggled = design.bays[place], tuple(sorted({*volley.bays} ^ {place}))
            text = f"{short_name(design.bay_names[place])} {bay.factors[shot.band]}·{bay.heat}°"
            yield Button(text, self.volley(volley.target, toggled, volley.at_sail), True, place in volley.bays)

    def rows(self, volley: Volley) -> Iterator[Boxes | Fact]:
        unit, target = self.unit, self.battle.units[volley.target]
        if sinks := unit.craft.design.heat_sinks:
            yield heat_row(declaring.heat_used(self.battle, unit) + sum(bay.heat for bay in self._bays(volley)), sinks)
        if volley.at_sail:
            yield Fact("Their sail", f"integrity {target.craft.sail_integrity}")
        else:
            facing, design = facing_struck(unit, target), target.craft.design
            full = design.armor[design.facings.index(facing)]
            yield Boxes(f"Their {facing}", full, full - target.craft.armor_on(facing))

    def _spread(self, volley: Volley) -> Spread | None:
        """None for a bombardment, whose damage depends on how far it scatters."""
        attacks = self._attacks(volley)
        if attacks[0].mode == "bombard":
            return None
        return damage_spread(self.battle, attacks, 0 if attacks[0].mode == "ground" else self.shots[volley.target].band)

    def tip(self, volley: Volley) -> list[str]:
        numbers = sorted({gunnery.shot(self.battle, attack).to_hit.value for attack in self._attacks(volley)})
        needs = f"{numbers[0]}+" if len(numbers) == 1 else f"{numbers[0]}–{numbers[-1]}+"
        told = f"{RANGES[self.shots[volley.target].band].capitalize()} range, {needs}"
        spread = self._spread(volley)
        return [f"{told}: averages {sum(n * chance for n, chance in spread.items()):.1f}" if spread else told]

    def chances(self, volley: Volley) -> list[tuple[str, float]]:
        spread, target = self._spread(volley), self.battle.units[volley.target]
        if spread is None:
            return []
        if volley.at_sail:
            most, worst = target.craft.sail_integrity - 1, "sail destroyed"
        elif target.craft.design.sheet:
            most, worst = target.craft.armor_on(facing_struck(self.unit, target)), "through the armor"
        else:
            most, worst = target.craft.armor[0] - 1, "destroyed"
        top = min(most, max(spread))
        spans = [(low, high) for low, high in ((1, top // 2), (top // 2 + 1, top)) if low <= high]
        named = {f"{low}–{high} damage" if low < high else f"{low} damage": (low, high) for low, high in spans}
        classes = {"no damage": (0, 0), **named, worst: (most + 1, max(spread))}
        found = {name: sum(p for n, p in spread.items() if low <= n <= high) for name, (low, high) in classes.items()}
        return [(name, chance) for name, chance in found.items() if chance]
