"""The first half of the Combat Phase: each unit in turn declares its attacks [Combat Phase]."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from rulesbook.battlespace.battle import clans, gunnery
from rulesbook.battlespace.battle.initiative import bring_forward, in_turn
from rulesbook.battlespace.battle.order import Order, Phase
from rulesbook.battlespace.battle.sight import sight
from rulesbook.battlespace.battle.state import Attack, Battle, Mode, Solution, Unit
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction, refuse
from rulesbook.core.events import Log

RULE = "Combat Phase"


def declared(battle: Battle, unit: Unit) -> list[Attack]:
    return [attack for attack in battle.attacks if attack.attacker == unit.name]


def heat_used(battle: Battle, unit: Unit) -> int:
    bays = unit.craft.design.bays
    return sum(bays[attack.bay].heat for attack in declared(battle, unit) if attack.bay >= 0)


def strafers_left(battle: Battle, unit: Unit) -> int:
    """Fighters free to attack the ground: none once the unit has fired at something in the air."""
    own = declared(battle, unit)
    return 0 if any(attack.bay >= 0 for attack in own) else unit.craft.fighters - sum(a.fighters for a in own)


def open_shots(battle: Battle, unit: Unit) -> list[Solution]:
    """What a unit can still declare, given its heat, its earlier attacks and any Clan scruples."""
    found: Sequence[Solution] = battle.solutions.get(unit.name, ())
    if clans.is_bound(battle, unit):
        found = [shot for shot in found if not clans.bar_to_engage(battle, unit, battle.units[shot.target])]
    own = declared(battle, unit)
    if not own:
        return list(found)
    if any(attack.mode == "strafe" for attack in own):
        return [shot for shot in found if battle.units[shot.target].is_ground_target and strafers_left(battle, unit)]
    if unit.craft.fighters and not strafers_left(battle, unit):
        found = [shot for shot in found if not battle.units[shot.target].is_ground_target]
    bays, used = unit.craft.design.bays, {attack.bay for attack in own}
    spare = unit.craft.design.heat_sinks - heat_used(battle, unit)
    left = [(shot, tuple(i for i in shot.bays if i not in used and bays[i].heat <= spare)) for shot in found]
    return [Solution(shot.target, free, shot.band) for shot, free in left if free]


def declare(battle: Battle, attack: Attack) -> None:
    battle.attacks += (attack,)
    if battle.clans:
        clans.note_attack(battle, battle.units[attack.attacker], battle.units[attack.target])


def _checked_target(battle: Battle, name: str) -> Unit:
    unit, target = battle.active, battle.unit(name, RULE)
    refuse(gunnery.bar_to_target(battle, unit, target, sight(battle, unit, target)))
    refuse(clans.bar_to_engage(battle, unit, target))
    return target


def finish_declaring(battle: Battle, log: Log) -> None:
    unit = battle.active
    by_target: dict[str, list[int]] = {}
    for attack in declared(battle, unit):
        if attack.bay >= 0:
            by_target.setdefault(attack.target, []).append(attack.bay)
    for target, bays in by_target.items():
        log.add(RULE, "{} declares {} at {}.", unit.name, _Names(unit.craft.design.bay_names[i] for i in bays), target)
    battle.finish()


class _Names(tuple[str, ...]):
    def __str__(self) -> str:
        return ", ".join(self)


class CombatOrder(Order):
    __slots__ = ()

    phases = ("combat",)


@dataclass(frozen=True, slots=True)
class CeaseFire(CombatOrder):
    """The unit declares nothing more."""

    is_last_resort = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        finish_declaring(battle, log)

    def __str__(self) -> str:
        return "Declare nothing more"


@dataclass(frozen=True, slots=True)
class Aim(CombatOrder):
    """One bay, named as on the record sheet, at a target or its jump sail."""

    target: str
    bay: str
    at_sail: bool = False

    def attack(self, battle: Battle) -> Attack:
        """Checked against every rule."""
        unit, target = battle.active, _checked_target(battle, self.target)
        design, seen = unit.craft.design, sight(battle, unit, target)
        if self.bay not in design.bay_names:
            raise IllegalAction(RULE, f"{unit.name} has no bay {self.bay!r}. It has: {', '.join(design.bay_names)}.")
        place, own = design.bay_names.index(self.bay), declared(battle, unit)
        bay, mode = design.bays[place], gunnery.mode_of(unit, target)
        if place not in unit.craft.working_bays:
            raise IllegalAction("Weapons Bays" if place in unit.craft.lost_bays else "Fusion Plant", "That bay is out.")
        if mode == "strafe" or any(attack.mode == "strafe" for attack in own):
            raise IllegalAction(
                "Ground Attacks", "Fighters strafe the ground one by one, and then fire at nothing else."
            )
        if any(attack.bay == place for attack in own):
            raise IllegalAction("Range", "A bay fires at one target a turn.")
        refuse(gunnery.bar_to_bay(bay, target, seen, gunnery.band_of(seen)))
        if not gunnery.is_within_heat((used := heat_used(battle, unit), bay.heat), design.heat_sinks):
            raise IllegalAction("Heat", f"That makes {used + bay.heat} heat, and there are {design.heat_sinks} sinks.")
        if self.at_sail and not target.sail_out:
            raise IllegalAction("Attacking the Jump Sail", f"{target.name} has no sail out.")
        return Attack(unit.name, target.name, place, "sail" if self.at_sail else mode)

    def forecast(self, battle: Battle) -> Callable[[Dice], Hashable] | None:
        attack = self.attack(battle)
        if attack.mode == "bombard":
            return None
        number = gunnery.shot(battle, attack).to_hit.value
        return lambda dice: "hit" if dice.roll("the attack", 2) >= number else "miss"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        declare(battle, self.attack(battle))
        battle.waiting = None  # the phase looks again at what is left to declare

    def __str__(self) -> str:
        return f"Aim {self.bay} at {'the sail of ' * self.at_sail}{self.target}"


@dataclass(frozen=True, slots=True)
class Strafe(CombatOrder):
    """So many of a unit's fighters attack one target on the ground [Ground Attacks]."""

    target: str
    fighters: int

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit, target = battle.active, _checked_target(battle, self.target)
        left = strafers_left(battle, unit) if target.is_ground_target else 0
        if type(self.fighters) is not int or not 0 < self.fighters <= left:
            raise IllegalAction("Ground Attacks", f"{unit.name} has {left} fighters free to strafe {target.name}.")
        declare(battle, Attack(unit.name, target.name, -1, "strafe", self.fighters))
        battle.waiting = None

    def __str__(self) -> str:
        return f"Strafe {self.target} with {self.fighters}"


def salvo(battle: Battle, unit: Unit, shot: Solution) -> list[Attack]:
    """The attacks on one target that promise the most damage within the heat that is left."""
    mode: Mode = gunnery.mode_of(unit, battle.units[shot.target])
    if mode == "strafe":
        return [Attack(unit.name, shot.target, -1, mode, strafers_left(battle, unit))]
    bays, spare = unit.craft.design.bays, unit.craft.design.heat_sinks - heat_used(battle, unit)
    attacks = [Attack(unit.name, shot.target, place, mode) for place in shot.bays]
    if sum(bays[place].heat for place in shot.bays) <= spare:
        return attacks
    worth = [(bays[attack.bay].heat, expected_damage(battle, attack, shot.band) + 1e-6) for attack in attacks]
    return [attacks[place] for place in gunnery.best_bays(worth, spare)]


def expected_damage(battle: Battle, attack: Attack, band: int) -> float:
    """For one bay, or one fighter."""
    factor = battle.units[attack.attacker].craft.design.bays[attack.bay].factors[band] if attack.bay >= 0 else 1
    return factor * gunnery.chance_to_roll(gunnery.shot(battle, attack).to_hit.value)


@dataclass(frozen=True, slots=True)
class FireAt(CombatOrder):
    """Declare every bay that bears on a target, or the best of them that the heat sinks allow."""

    target: str

    def attacks(self, battle: Battle) -> list[Attack]:
        unit = battle.active
        for shot in open_shots(battle, unit):
            if shot.target == self.target:
                return salvo(battle, unit, shot)
        target = _checked_target(battle, self.target)
        raise IllegalAction("Firing Arcs", f"{unit.name} has no bay left that bears on {target.name} and reaches it.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        for attack in self.attacks(battle):
            declare(battle, attack)
        battle.waiting = None

    def __str__(self) -> str:
        return f"Fire at {self.target}"


@dataclass(frozen=True, slots=True)
class OpenMelee(CombatOrder):
    """Throw off the Clan rules for the rest of the battle, and answer for it afterwards."""

    is_last_resort = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not clans.is_bound(battle, battle.active):
            raise IllegalAction(clans.RULE, "Only a unit that is bound by the Clan rules can break them.")
        battle.melee = battle.active.name
        log.add(clans.RULE, "{} opens a grand melee: the Clan rules are off.", battle.melee)

    def __str__(self) -> str:
        return "Open a grand melee"


def _others(battle: Battle, unit: Unit) -> list[str]:
    is_fresh = not battle.attacks or battle.attacks[-1].attacker != unit.name
    return [name for name in battle.queue[1:] if battle.units[name].side == unit.side] if is_fresh else []


@dataclass(frozen=True, slots=True)
class DeclareInstead(CombatOrder):
    unit: str

    heading = "Switch"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        bring_forward(battle, self.unit, _others(battle, battle.active), RULE)

    def __str__(self) -> str:
        return f"Declare for {self.unit} first"


CEASE_FIRE = CeaseFire()


def find_solutions(battle: Battle) -> None:
    """Work out every unit's shots once, since nothing moves or is damaged until they have all been rolled."""
    armed = filter(gunnery.can_fire, battle.units.values())
    battle.solutions = {unit.name: gunnery.solutions(battle, unit) for unit in armed}


class DeclaringPhase(Phase):
    name = "combat"
    title = "Combat Phase"

    def _extras(self, battle: Battle, unit: Unit) -> list[Sequence[Action]]:
        return [offer for section in self.sections if (offer := section.attacks(battle, unit))]

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        find_solutions(battle)
        units = battle.units.values()
        ready = [unit for unit in units if battle.solutions.get(unit.name) or self._extras(battle, unit)]
        battle.queue = tuple(in_turn(battle.order, ready))

    def call_up(self, battle: Battle, dice: Dice, log: Log) -> None:
        unit = battle.active
        is_held_back = clans.is_bound(battle, unit) and battle.solutions.get(unit.name) and not declared(battle, unit)
        if is_held_back or open_shots(battle, unit) or self._extras(battle, unit):
            battle.waiting = unit.side
        else:
            finish_declaring(battle, log)

    def prompt(self, battle: Battle) -> str:
        unit = battle.active
        heat = f"Heat so far: {heat_used(battle, unit)} of {unit.craft.design.heat_sinks}."
        is_barred = battle.solutions.get(unit.name) and not open_shots(battle, unit) and clans.is_bound(battle, unit)
        return f"Declare the attacks of {unit.name}. " + ("The Clan rules leave it no target." if is_barred else heat)

    def actions(self, battle: Battle) -> Sequence[Action]:
        unit = battle.active
        names, shots = unit.craft.design.bay_names, open_shots(battle, unit)
        plain: list[Action] = [FireAt(shot.target) for shot in shots]
        plain.append(CEASE_FIRE)
        if clans.is_bound(battle, unit) and len(shots) < len(battle.solutions.get(unit.name, ())):
            plain.append(OpenMelee())
        parts: list[Sequence[Action]] = [plain]
        for name, places, _ in shots:
            target, bays = battle.units[name], {"bay": [names[place] for place in places]}
            if unit.craft.fighters and target.is_ground_target:
                free = range(strafers_left(battle, unit), 0, -1)
                parts.append(Menu("Strafe", partial(Strafe, name), {"fighters": free}, name))
            else:
                parts.append(Menu("Aim one bay", partial(Aim, name), bays, name))
            if target.sail_out:
                parts.append(Menu("Aim one bay", partial(Aim, name, at_sail=True), bays, f"sail of {name}"))
        plain += map(DeclareInstead, _others(battle, unit))
        return Actions(*parts, *self._extras(battle, unit))


ORDERS = (CeaseFire, Aim, Strafe, FireAt, OpenMelee, DeclareInstead)
