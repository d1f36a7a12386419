"""The first half of the Combat Phase: each unit in turn declares its attacks [Combat Phase]."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from rulesbook.battlespace.battle import clans, gunnery
from rulesbook.battlespace.battle.initiative import bar_to_switch, bring_forward, in_turn
from rulesbook.battlespace.battle.planet import GROUND
from rulesbook.battlespace.battle.sections import Section
from rulesbook.battlespace.battle.sight import arcs_that_overlap, sight
from rulesbook.battlespace.battle.state import Attack, Battle, Mode, Solution, Unit
from rulesbook.battlespace.craft.design import Design
from rulesbook.core import Action, Actions, Bar, Dice, Forecast, Log, Menu, Order, Step, Who, Whom, allowed
from rulesbook.core.plain_data import maker

RULE = "Combat Phase"
_attack, _solution = lru_cache(maxsize=2048)(Attack), maker(Solution)


def declared(battle: Battle, unit: Unit) -> list[Attack]:
    name = unit.name
    return [attack for attack in battle.attacks if attack.attacker == name]


def _has_begun(battle: Battle, unit: Unit) -> bool:
    """Whether the unit in hand has declared anything. Its attacks are the last on the list."""
    return battle.attacks[-1].attacker == unit.name if battle.attacks else False


def heat_used(battle: Battle, unit: Unit) -> int:
    heats = unit.craft.design.heats
    return sum([heats[attack.bay] for attack in battle.attacks if attack.attacker == unit.name and attack.bay >= 0])


def strafers_left(battle: Battle, unit: Unit) -> int:
    """Fighters free to attack the ground: none once the unit has fired at something in the air."""
    own = declared(battle, unit)
    firing = gunnery.strength_of(battle, unit)
    return 0 if any(attack.bay >= 0 for attack in own) else firing - sum(attack.fighters for attack in own)


def _bear_together(design: Design, places: Iterable[int]) -> bool:
    """Whether one spot on the mapboard can lie in the arcs of all those bays [Ground Attacks]."""
    arcs = {design.bays[place].arc for place in places}
    return any(arcs <= overlap for overlap in arcs_that_overlap(design.kind))


def _bar_to_ground_fire(design: Design, place: int, target: str, own: Sequence[Attack]) -> Bar | None:
    aimed = [attack.bay for attack in own if attack.mode == "ground" and attack.target == target]
    if not aimed or _bear_together(design, [*aimed, place]):
        return None
    return Bar("Ground Attacks", "{} cannot be in that bay's arc as well as those already aimed at it.", target)


def _bar_of_honor(battle: Battle, unit: Unit, target: Unit) -> Bar | None:
    """What only a grand melee would allow."""
    if unit.loose and unit.craft.fighters and not gunnery.strength_against(battle, unit, target):
        return Bar(clans.RULE, "Matching one fighter leaves none to fire from a loose formation.")
    return clans.bar_to_engage(battle, unit, target) if battle.clans else None


def _with_bays_left(design: Design, shots: Iterable[Solution], own: Sequence[Attack]) -> tuple[Solution, ...]:
    """Each shot with those of its bays that have not fired in `own`, and that the heat sinks still allow [Heat]."""
    heats, spare, fired = design.heats, design.heat_sinks, set()
    for attack in own:
        if (bay := attack.bay) >= 0:
            fired.add(bay)
            spare -= heats[bay]
    found = []
    for shot in shots:
        left = []
        for bay in shot.bays:
            if heats[bay] <= spare and bay not in fired:
                left.append(bay)
        if left:
            found.append(_solution((shot.target, tuple(left), shot.band)))
    return tuple(found)


def _bar_to_add(battle: Battle, unit: Unit, place: int, own: Sequence[Attack]) -> Bar | None:
    """Why the bay at `place` may not join a unit's `own` attacks."""
    design = unit.craft.design
    if _with_bays_left(design, [_solution(("", (place,), 0))], own):
        return None
    if any(attack.bay == place for attack in own):
        return Bar("Range", "A bay fires at one target a turn.")
    total = heat_used(battle, unit) + design.heats[place]
    return Bar("Heat", "That makes {} heat, and there are {} sinks.", total, design.heat_sinks)


def _has_strafed(own: Sequence[Attack]) -> bool:
    return "strafe" in [attack.mode for attack in own]


def open_shots(battle: Battle, unit: Unit) -> Sequence[Solution]:
    """What the unit in hand can still declare, given its heat, its earlier attacks and any Clan scruples."""
    has_begun = _has_begun(battle, unit)
    found: Sequence[Solution] = battle.bays_left if has_begun else battle.solutions.get(unit.name, ())
    if battle.clans and clans.is_bound(battle, unit):
        found = [shot for shot in found if not _bar_of_honor(battle, unit, battle.units[shot.target])]
    if has_begun and battle.gravity and (unit.hex.q == GROUND or unit.craft.design.is_large):
        return _beside_ground_attacks(battle, unit, found)  # no other unit attacks the ground
    return found


def _beside_ground_attacks(battle: Battle, unit: Unit, shots: Sequence[Solution]) -> Sequence[Solution]:
    """Those that go with what the unit has declared, when some are at the ground [Ground Attacks]."""
    grounded = [shot for shot in shots if battle.units[shot.target].is_ground_target]
    if not grounded:
        return shots
    design, own = unit.craft.design, declared(battle, unit)
    if _has_strafed(own):
        return grounded if strafers_left(battle, unit) else []
    if unit.craft.fighters and not strafers_left(battle, unit):
        return [shot for shot in shots if shot not in grounded]
    return [left for shot in shots if (left := _still_bearing(design, shot, own)).bays]


def _still_bearing(design: Design, shot: Solution, own: Sequence[Attack]) -> Solution:
    return shot._replace(bays=tuple(i for i in shot.bays if not _bar_to_ground_fire(design, i, shot.target, own)))


def declare(battle: Battle, *attacks: Attack) -> None:
    """Some attacks of the unit in hand on one target."""
    unit = battle.active
    shots = battle.bays_left if _has_begun(battle, unit) else battle.solutions.get(unit.name, ())
    battle.attacks += attacks
    battle.bays_left = _with_bays_left(unit.craft.design, shots, declared(battle, unit))
    if battle.clans and attacks:
        clans.note_attack(battle, unit, battle.units[attacks[0].target])


def _bar_to_attack(battle: Battle, unit: Unit, name: str, place: int | None = None) -> Bar | None:
    """Why the unit in hand may not attack that target at all, or not with the bay at `place`."""
    if bar := battle.bar_to_name(name, RULE):
        return bar
    target = battle.units[name]
    seen = sight(battle, unit, target)
    if bar := gunnery.bar_to_target(battle, unit, target, seen) or _bar_of_honor(battle, unit, target):
        return bar
    if place is None:
        return None
    lay = gunnery.lay_on(battle, unit, target, seen, gunnery.band_of(seen))
    return gunnery.bar_to_bay(unit.craft.design.bays[place], lay)


def finish_declaring(battle: Battle, log: Log) -> None:
    name = battle.queue[0]
    bay_names = battle.units[name].craft.design.bay_names
    by_target: dict[str, list[str]] = {}
    for attack in battle.attacks:
        if attack.attacker == name and attack.bay >= 0:
            by_target.setdefault(attack.target, []).append(bay_names[attack.bay])
    for target, bays in by_target.items():
        log.add(RULE, "{} declares {} at {}.", name, ", ".join(bays), target, kind="declaration")
    battle.finish()


class CeaseFire(Order[Battle]):
    """The unit declares nothing more."""

    is_last_resort = is_pass = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        finish_declaring(battle, log)

    def __str__(self) -> str:
        return "Declare nothing more"


class Aim(Order[Battle]):
    """One bay, named as on the record sheet, at a target or its jump sail."""

    target: Whom[str]
    bay: str
    at_sail: bool = False

    def bar(self, battle: Battle) -> Bar | None:
        unit = battle.active
        design = unit.craft.design
        if self.bay not in design.bay_names:
            return Bar(RULE, "{} has no bay {!r}. It has: {}.", unit, self.bay, ", ".join(design.bay_names))
        place = design.bay_names.index(self.bay)
        for shot in () if self.at_sail else open_shots(battle, unit):
            if shot.target == self.target and place in shot.bays and battle.units[self.target].place != "landed":
                return None  # the rest is for sails and the ground, and to find why a shot is not open
        own = declared(battle, unit)
        if place not in unit.craft.working_bays:
            return Bar("Weapons Bays" if unit.craft.has_lost(place) else "Fusion Plant", "That bay is out.")
        if bar := _bar_to_attack(battle, unit, self.target, place):
            return bar
        target = battle.units[self.target]
        if battle.gravity and (gunnery.mode_of(unit, target) == "strafe" or _has_strafed(own)):
            return Bar("Ground Attacks", "Fighters strafe the ground one by one, and then fire at nothing else.")
        if self.at_sail and not target.sail_out:
            return Bar("Attacking the Jump Sail", "{} has no sail out.", target)
        bar = _bar_to_add(battle, unit, place, own)
        return bar or (_bar_to_ground_fire(design, place, self.target, own) if target.place == "landed" else None)

    def _attack(self, battle: Battle) -> Attack:
        unit = battle.active
        mode = "sail" if self.at_sail else gunnery.mode_of(unit, battle.units[self.target])
        return _attack(unit.name, self.target, unit.craft.design.bay_names.index(self.bay), mode)

    def forecast(self, battle: Battle) -> Forecast:
        check = gunnery.shot(battle, self._attack(battle)).check
        return lambda dice: gunnery.verdict(check.roll(dice))

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        declare(battle, self._attack(battle))

    def __str__(self) -> str:
        return f"Aim {self.bay} at {'the sail of ' if self.at_sail else ''}{self.target}"


class Strafe(Order[Battle]):
    """So many of a unit's fighters attack one target on the ground [Ground Attacks]."""

    target: Whom[str]
    fighters: int

    def bar(self, battle: Battle) -> Bar | None:
        if bar := _bar_to_attack(battle, battle.active, self.target):
            return bar
        left = strafers_left(battle, battle.active) if battle.units[self.target].is_ground_target else 0
        if 0 < self.fighters <= left:
            return None
        return Bar("Ground Attacks", "{} has {} fighters free to strafe {}.", battle.active, left, self.target)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        declare(battle, Attack(battle.active.name, self.target, -1, "strafe", self.fighters))

    def __str__(self) -> str:
        return f"Strafe {self.target} with {self.fighters}"


def salvo(battle: Battle, unit: Unit, shot: Solution) -> list[Attack]:
    """The attacks on one target that promise the most damage within the heat that is left."""
    mode: Mode = gunnery.mode_of(unit, battle.units[shot.target])
    if mode == "strafe":
        return [Attack(unit.name, shot.target, -1, mode, strafers_left(battle, unit))]
    design, attacks = unit.craft.design, [_attack(unit.name, shot.target, bay, mode) for bay in shot.bays]
    if mode != "ground":
        return _within_heat(battle, unit, attacks, shot.band)
    aimed = {design.bays[attack.bay].arc for attack in declared(battle, unit) if attack.target == shot.target}
    spots = [arcs for arcs in arcs_that_overlap(design.kind) if aimed <= arcs]
    salvos = [_within_heat(battle, unit, [a for a in attacks if design.bays[a.bay].arc in arcs], 0) for arcs in spots]
    return max(salvos, key=lambda picked: sum(design.bays[attack.bay].factors[0] for attack in picked))


def _within_heat(battle: Battle, unit: Unit, attacks: list[Attack], band: int) -> list[Attack]:
    heats, spare = unit.craft.design.heats, unit.craft.design.heat_sinks - heat_used(battle, unit)
    if sum([heats[attack.bay] for attack in attacks]) <= spare:
        return attacks
    shots = gunnery.shots(battle, attacks)
    worth = [(heats[it.bay], expected_damage(battle, it, band, facts) + 1e-6) for it, facts in shots]
    return [attacks[place] for place in gunnery.best_bays(worth, spare)]


def expected_damage(battle: Battle, attack: Attack, band: int, facts: gunnery.Shot | None = None) -> float:
    """The average damage of one bay, or of one strafing fighter."""
    factor = battle.units[attack.attacker].craft.design.bays[attack.bay].factors[band] if attack.bay >= 0 else 1
    return factor * gunnery.chance_to_roll((facts or gunnery.shot(battle, attack)).needs)


class FireAt(Order[Battle]):
    """Declare every bay that bears on a target, or the best of them that the heat sinks allow."""

    target: Whom[str]

    def _shot(self, battle: Battle, unit: Unit) -> Solution | None:
        for shot in open_shots(battle, unit):
            if shot.target == self.target:
                return shot
        return None

    def bar(self, battle: Battle) -> Bar | None:
        if self._shot(battle, unit := battle.active):
            return None
        told = "{} has no bay left that bears on {} and reaches it."
        return _bar_to_attack(battle, unit, self.target) or Bar("Firing Arcs", told, unit, self.target)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        shot = self._shot(battle, unit := battle.active)
        assert shot
        declare(battle, *salvo(battle, unit, shot))

    def __str__(self) -> str:
        return f"Fire at {self.target}"


class OpenMelee(Order[Battle]):
    """Throw off the Clan rules for the rest of the battle, and answer for it afterwards."""

    is_last_resort = True

    def bar(self, battle: Battle) -> Bar | None:
        is_bound = clans.is_bound(battle, battle.active)
        return None if is_bound else Bar(clans.RULE, "Only a unit that is bound by the Clan rules can break them.")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.melee = battle.active.name
        log.add(clans.RULE, "{} opens a grand melee: the Clan rules are off.", battle.melee)

    def __str__(self) -> str:
        return "Open a grand melee"


def _others(battle: Battle, unit: Unit) -> list[str]:
    if len(battle.queue) == 1 or _has_begun(battle, unit):
        return []
    return [name for name in battle.queue[1:] if battle.units[name].side == unit.side]


class DeclareInstead(Order[Battle]):
    unit: Who[str]

    heading = "Switch"

    def bar(self, battle: Battle) -> Bar | None:
        return bar_to_switch(self.unit, _others(battle, battle.active), RULE)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        bring_forward(battle, self.unit)

    def __str__(self) -> str:
        return f"Declare for {self.unit} first"


CEASE_FIRE = CeaseFire()


def find_solutions(battle: Battle) -> None:
    """Work out every unit's shots once, since nothing moves or is damaged until they have all been rolled.

    The Clan rules change as attacks are declared, so they are left to `open_shots`.
    """
    units = battle.units.values()
    battle.solutions = {unit.name: gunnery.solutions(battle, unit) for unit in units if gunnery.can_fire(unit)}
    if battle.attacks:  # the game was saved in the middle of the phase
        unit = battle.units[battle.attacks[-1].attacker]
        shots = battle.solutions.get(unit.name, ())
        battle.bays_left = _with_bays_left(unit.craft.design, shots, declared(battle, unit))


# The same orders come up again and again, so each is made once.
fire_at, _declare_instead = lru_cache(maxsize=256)(FireAt), lru_cache(maxsize=256)(DeclareInstead)
_aim = lru_cache(maxsize=2048)(Aim)


@lru_cache(maxsize=4096)
def _aiming(target: str, names: tuple[str, ...], places: tuple[int, ...], at_sail: bool) -> Menu:
    make = partial(_aim, target, at_sail=True) if at_sail else partial(_aim, target)
    bays = {"bay": tuple(map(names.__getitem__, places))}
    return Menu("Aim one bay", make, bays, f"sail of {target}" if at_sail else target)


class DeclaringPhase(Step[Battle]):
    name = "combat"
    title = rule = RULE
    summary = "Sides in turn declare bays and targets, within their heat; then all roll."

    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = [section for section in sections if section.combat_orders]
        added = (order for section in sections for order in section.combat_orders)
        self.orders = (CeaseFire, Aim, Strafe, FireAt, OpenMelee, DeclareInstead, *added)

    def _extras(self, battle: Battle, unit: Unit) -> list[Sequence[Action]]:
        if not (unit.boarders or unit.alamos):
            return []
        return [offer for section in self.sections if (offer := section.attacks(battle, unit))]

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        find_solutions(battle)
        units = battle.units.values()
        ready = [unit for unit in units if battle.solutions.get(unit.name) or self._extras(battle, unit)]
        battle.line_up(in_turn(battle.order, ready))

    def asks(self, battle: Battle) -> bool:
        unit = battle.active
        if not _has_begun(battle, unit) and battle.solutions.get(unit.name):
            return True  # even if the Clan rules leave it no target, since it may throw them off
        return bool(open_shots(battle, unit) or self._extras(battle, unit))

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        finish_declaring(battle, log)

    def prompt(self, battle: Battle) -> str:
        unit = battle.active
        heat = f"Heat so far: {heat_used(battle, unit)} of {unit.craft.design.heat_sinks}."
        is_barred = battle.solutions.get(unit.name) and not open_shots(battle, unit) and clans.is_bound(battle, unit)
        return f"Declare the attacks of {unit.name}. " + ("The Clan rules leave it no target." if is_barred else heat)

    def offers(self, battle: Battle) -> Sequence[Action]:
        unit = battle.active
        names, shots = unit.craft.design.bay_names, open_shots(battle, unit)
        plain: list[Action] = []
        parts: list[Sequence[Action]] = [plain]
        for shot in shots:
            name, places = shot.target, shot.bays
            plain.append(fire_at(name))
            target = battle.units[name]
            if target.place == "landed" and unit.craft.fighters and target.is_ground_target:
                free = range(strafers_left(battle, unit), 0, -1)
                parts.append(Menu("Strafe", partial(Strafe, name), {"fighters": free}, name))
            else:
                parts.append(_aiming(name, names, places, False))
            if target.sail_out:
                parts.append(_aiming(name, names, places, True))
        plain.append(CEASE_FIRE)
        if battle.clans and len(shots) < len(battle.solutions.get(unit.name, ())):
            plain += allowed(battle, [OpenMelee()])
        if others := _others(battle, unit):
            plain += map(_declare_instead, others)
        parts += self._extras(battle, unit)
        return Actions(*parts)
