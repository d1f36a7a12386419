"""Which bays can fire, what they must roll and what they do [Making the Attack]."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from operator import attrgetter
from typing import Literal, NamedTuple

from rulesbook.battlespace.battle import sight
from rulesbook.battlespace.battle.control import crew_term, fatigue, needing
from rulesbook.battlespace.battle.planet import GROUND, LOW_ORBIT
from rulesbook.battlespace.battle.sight import ATTACK, Sight, bands, is_dogfighting, lines, positions, range_band
from rulesbook.battlespace.battle.state import Attack, Battle, Mode, Solution, Unit
from rulesbook.battlespace.craft.design import CAPITAL_MISSILES, RANGES, Bay, Design
from rulesbook.core import Bar, Cell, Check, Checked, Dice, Total, load_table
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.plain_data import maker
from rulesbook.core.reckoning import Reckoning, added, noted, term

MODIFIERS = load_table("battlespace", "to-hit-modifiers")
FIGHTER_HITS = load_table("battlespace", "fighter-hits")

MISSILES = ("LRM", "SRM", *CAPITAL_MISSILES, "missile battery")
CAPITAL_TARGET_TONS = 500
SDS_RANGE = 20
# Attacks whose number does not depend on the range.
FLAT_NUMBERS = {"ground unit": 6, "building": 4, "surface to orbit": 6, "bombardment": 10, "Alamo": 10}
_SPECIAL_ATTACKS = {"bombard": "bombardment", "alamo": "Alamo"}
_ACCURATE = frozenset({"LB-X", "pulse laser", "Barracuda"})
_CHANCES = tuple(float(needing(number).chance) for number in range(14))
_BY_BAND = attrgetter("band")
_solution = maker(Solution)

Mark = Literal["small", "too small", "large", "bombarded"]  # what a target is to the capital bays


def chance_to_roll(number: int) -> float:
    """The chance that 2D6 reach `number`, looked up because the opponents ask so often."""
    return _CHANCES[min(max(number, 0), 13)]


class Shot(NamedTuple):
    """Everything that bears on one attack. `situations` are rows of the table "to-hit-modifiers"."""

    hexes: int
    situations: tuple[str, ...] = ()
    cic: int = 0
    computer: int = 0
    crew: str = "regular"
    fatigue: int = 0
    debris: int = 0
    terrain: int = 0
    flat: str = ""  # a key of `FLAT_NUMBERS`

    @property
    def to_hit(self) -> Total:
        return self.check.target

    @property
    def check(self) -> Check:
        return check_of(self, IN_FORCE.get())[0]

    @property
    def needs(self) -> int:
        return check_of(self, IN_FORCE.get())[1]


_shot = maker(Shot)


@lru_cache(maxsize=4096)
def verdict(rolled: Checked) -> str:
    return "hit" if rolled.passed else "miss"


@lru_cache(maxsize=4096)
def check_of(shot: Shot, figures: Figures) -> tuple[Check, int]:
    """The roll to hit, and what the dice must show."""
    check = Check(_to_hit(shot))
    return check, check.needs


def _to_hit(shot: Shot) -> Total:
    band = range_band(shot.hexes)
    if not shot.flat and band not in RANGES:
        raise BadInput(f"Nothing reaches {shot.hexes} hexes: extreme range ends at {len(bands()) - 1}.")
    return Total.of(
        (shot.flat, FLAT_NUMBERS[shot.flat]) if shot.flat else (f"{band} range", ATTACK.number(band, "to-hit")),
        *((situation, MODIFIERS.number(situation)) for situation in shot.situations),
        ("CIC", shot.cic),
        ("computer", shot.computer),
        ("debris", shot.debris and shot.debris * MODIFIERS.number("debris")),
        ("terrain", shot.terrain),
        ("fatigue", shot.fatigue),
        crew_term(shot.crew, "to-hit"),
    )


def variants_in(number: Total) -> tuple[Cell, ...]:
    """The terms of a to-hit number that house rules have changed, for the log to name."""
    if not (variants := IN_FORCE.get().variants):
        return ()
    rows = {label.removesuffix(" range").removesuffix(" crew") for label, _ in number.modifiers}
    terms = (cell for cell in variants if cell.table == MODIFIERS.name or cell.keys[-1] == "to-hit")
    return tuple(cell for cell in terms if cell.keys[0] in rows)


def to_hit(hexes: int, *situations: str, cic: int = 0, computer: int = 0, crew: str = "regular") -> Total:
    """The number that 2D6 must reach: `to_hit(9, "pulse laser", "target evading")`."""
    penalties = whole_number("cic", cic, 0, 20), whole_number("computer", computer, 0, 20)
    return Shot(whole_number("The range", hexes, 0, 10_000), situations, *penalties, crew).to_hit


def is_within_heat(heat: Iterable[int], heat_sinks: int) -> bool:
    """Whether bays with these Heat Values may all fire in one turn [Heat]."""
    return total_heat(heat) <= heat_sinks


def total_heat(heat: Iterable[int]) -> int:
    return int(noted("Heat", added(term(whole_number("A Heat Value", value, 0, 100_000)) for value in heat)))


def best_bays(choices: Sequence[tuple[int, float]], heat_sinks: int) -> list[int]:
    """The places of the (heat, worth) choices that are worth the most within the heat sinks."""
    if sum(heat for heat, _ in choices) <= heat_sinks:
        return list(range(len(choices)))
    return list(_best_bays(tuple(choices), heat_sinks))


@lru_cache(maxsize=1024)
def _best_bays(choices: tuple[tuple[int, float], ...], heat_sinks: int) -> tuple[int, ...]:
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}
    for place, (heat, worth) in enumerate(choices):
        for used, (total, picked) in best.copy().items():
            used += heat
            if used <= heat_sinks and (used not in best or best[used][0] < total + worth):
                best[used] = total + worth, (*picked, place)
    return max(best.values())[1]


def fighters_firing(fighters: int, loose: bool = False, clan_against: int | None = None) -> int:
    """How many of a unit count. A Clan unit matches a smaller one; loose formation then halves it [Fighters]."""
    whole_number("The number of fighters", fighters, 0, 10)
    return noted(
        "Fighters that count", _fighters_firing(fighters, bool(loose), min(fighters, clan_against or fighters))
    )


@lru_cache(maxsize=256)
def _fighters_firing(fighters: int, loose: bool, matching: int) -> Reckoning[int]:
    matched = term(fighters, "fighters").then(matching, "matched to the enemy's number")
    return (matched / term(2, "for loose formation")).down() if loose else matched


def fighter_hits(fighters: int, dice: Dice) -> Cell:
    """How many fighters score in an attack that has hit [Determining Fighter Damage]."""
    return FIGHTER_HITS.cell(fighters, dice.roll("how many fighters hit", 2))


def fighter_damage(fighters: int, factor: int, dice: Dice) -> int:
    return int(fighter_hits(fighters, dice).value) * factor


def is_loose(battle: Battle, unit: Unit) -> bool:
    return unit.loose and not is_dogfighting(battle, unit)


def strength_of(battle: Battle, unit: Unit, clan_against: int | None = None) -> int:
    """`fighters_firing` for a unit in a battle."""
    firing = fighters_firing(unit.craft.fighters, is_loose(battle, unit), clan_against)
    return firing or int(battle.options.lone_fighters_fire and unit.craft.fighters > 0)


def strength_against(battle: Battle, attacker: Unit, target: Unit) -> int:
    """`fighters_firing` for two units."""
    is_honorable = attacker.side in battle.clans and not battle.options.annihilation and not battle.melee
    return strength_of(battle, attacker, target.craft.fighters if is_honorable else None)


def mode_of(attacker: Unit, target: Unit) -> Mode:
    if target.place != "landed" or not target.is_ground_target:
        return "bay"
    kind = attacker.craft.design.kind
    return "bombard" if kind == "warship" else "strafe" if kind == "fighter" else "ground"


def _bar_to_ground_target(battle: Battle, attacker: Unit, target: Unit, seen: Sight) -> Bar | None:
    mode = mode_of(attacker, target)
    if mode == "bombard" and not (battle.options.bombardment and attacker.hex.q <= LOW_ORBIT):
        return Bar("Orbit to Surface Bombardment", "A WarShip bombards only from low orbit, and with that option on.")
    can_reach_the_ground = attacker.place == "flying" or attacker.craft.design.is_dropship
    if mode in ("ground", "strafe") and (seen.hexes or attacker.hex.q != GROUND or not can_reach_the_ground):
        return Bar("Ground Attacks", "Fly into the Ground hex to attack what stands in it.")
    return None


def bar_to_target(battle: Battle, attacker: Unit, target: Unit, seen: Sight) -> Bar | None:
    if target.side == attacker.side or target.host:
        return Bar("Combat Phase", "Choose an enemy unit that is not docked or carried.")
    if battle.rocks and sight.is_blocked(battle, attacker.hex, target.hex):
        return Bar("Asteroids", "An asteroid blocks the line of sight.")
    if seen.range is None:
        return Bar("Combat (Atmospheric)", "No weapon carries through more than five hexes of air.")
    if seen.range >= len(bands()):
        return Bar("Range", "The target is out of range.")
    if target.place == "landed" and (bar := _bar_to_ground_target(battle, attacker, target, seen)):
        return bar
    if attacker.craft.design.kind == "ground base" and seen.range > SDS_RANGE:
        return Bar("Surface to Orbit Fire", "Ground batteries reach 20 hexes, counting the air.")
    if attacker.loose and attacker.craft.fighters == 1 and not strength_of(battle, attacker):
        return Bar("Fighters", "Half of one fighter is none: a lone fighter cannot attack in loose formation.")
    return None


class Lay(NamedTuple):
    """All that decides which bays can be laid on a target."""

    arcs: frozenset[str]
    band: int
    is_adjacent: bool
    crosses_interface: bool
    mark: Mark


_lay = maker(Lay)


def mark_of(battle: Battle, attacker: Unit, target: Unit) -> Mark:
    if target.place == "landed" and target.is_ground_target:
        return "bombarded" if mode_of(attacker, target) == "bombard" else "large"
    design = target.craft.design
    if design.sheet is None or design.tons < CAPITAL_TARGET_TONS:
        return "too small" if battle.options.no_capital_fire_at_small_craft else "small"
    return "large"


def lay_on(battle: Battle, attacker: Unit, target: Unit, seen: Sight, band: int) -> Lay:
    return _lay((seen.arcs, band, seen.hexes <= 1, seen.crosses_interface, mark_of(battle, attacker, target)))


def bar_to_bay(bay: Bay, lay: Lay) -> Bar | None:
    if bay.arc not in lay.arcs:
        return Bar("Firing Arcs", "The target is not in that bay's arc.")
    if not bay.reach(lay.band, 1 if lay.is_adjacent else 2):
        return Bar("Range", "That bay does not reach so far.")
    if not bay.is_capital:
        if lay.mark == "bombarded":
            return Bar("Orbit to Surface Bombardment", "Only capital bays bombard the ground.")
        told = "Only capital bays fire through the interface."
        return Bar("Combat (Atmospheric)", told) if lay.crosses_interface else None
    if lay.mark == "small" and bay.kind not in MISSILES:
        return Bar("WarShips", "Naval guns cannot track anything under 500 tons.")
    if lay.mark == "too small":
        return Bar("WarShips", "By a house rule, no capital bay can track anything under 500 tons.")
    return None


@lru_cache(maxsize=8192)
def bays_that_bear(design: Design, working: tuple[int, ...], lay: Lay) -> tuple[int, ...]:
    """Those of the `working` bays that could each fire."""
    bays, sinks = design.bays, design.heat_sinks
    likely = [place for place in working if bays[place].arc in lay.arcs and bays[place].heat <= sinks]
    return tuple([place for place in likely if not bar_to_bay(bays[place], lay)])


def band_of(seen: Sight) -> int:
    return bands()[seen.range or 0]


def can_fire(unit: Unit) -> bool:
    return unit.place != "aboard" and not unit.abandoned and len(unit.craft.working_bays) > 0


def solutions(battle: Battle, attacker: Unit) -> tuple[Solution, ...]:
    """Every target that some bay could fire at, the nearest first."""
    found, brackets, design, working = [], bands(), attacker.craft.design, attacker.craft.working_bays
    here, side, is_base = attacker.hex, attacker.side, design.kind == "ground base"
    q, r, reach = here.q, here.r, bisect_right(brackets, design.longest_band)  # the first range that no bay reaches
    for target in battle.units.values():
        if target.side == side or target.host:
            continue
        # Most enemies are plainly too far, and most of the sky is outside a base's wedge.
        dq, dr = target.hex.q - q, target.hex.r - r
        if not (-reach < dq < reach and -reach < dr < reach and -reach < dq + dr < reach):
            continue
        if is_base and not sight.is_above(here, target.hex):
            continue
        if target.place == "landed" and (dq or dr) and target.is_ground_target and design.kind != "warship":
            continue
        seen = sight.sight(battle, attacker, target)
        if seen.range is None or seen.range >= reach:
            continue
        bays = bays_that_bear(design, working, lay_on(battle, attacker, target, seen, band := brackets[seen.range]))
        if bays and not bar_to_target(battle, attacker, target, seen):
            found.append(_solution((target.name, bays, band)))
    if len(found) > 1:
        found.sort(key=_BY_BAND)
    return tuple(found)


def shot(battle: Battle, attack: Attack) -> Shot:
    """The facts of an attack, as they stand in the battle."""
    attacker, target = battle.units[attack.attacker], battle.units[attack.target]
    craft = attacker.craft
    situations, terrain = _handicaps(battle, attacker, target), 0
    if attack.mode in _SPECIAL_ATTACKS:
        flat = _SPECIAL_ATTACKS[attack.mode]
    elif target.place == "landed" and target.is_ground_target:
        flat = "building" if target.craft.design.kind == "ground base" else "ground unit"
        terrain = target.ground.terrain
    else:
        flat = "surface to orbit" if craft.design.kind == "ground base" else ""
        situations += _situations(battle, attack, attacker, target)
    hexes = sight.range_between(battle, attacker.hex, target.hex) or 0
    debris, crew = sight.debris_between(battle, attacker.hex, target.hex), craft.quality
    return _shot(
        (
            hexes,
            tuple(situations),
            craft.cic_penalty,
            craft.computer_penalty,
            crew,
            fatigue(craft),
            debris,
            terrain,
            flat,
        )
    )


def shots(battle: Battle, salvo: Sequence[Attack]) -> list[tuple[Attack, Shot]]:
    """Each attack of one unit's bays on one target, with its facts. Only an accurate bay's differ."""
    bays, found, usual = battle.units[salvo[0].attacker].craft.design.bays, [], None
    for attack in salvo:
        if bays[attack.bay].kind in _ACCURATE:
            found.append((attack, shot(battle, attack)))
        else:
            usual = usual or shot(battle, attack)
            found.append((attack, usual))
    return found


def aid(bay: Bay) -> int:
    """What the kind of bay does to its to-hit number."""
    return MODIFIERS.number(bay.kind) if bay.kind in _ACCURATE else 0


def _handicaps(battle: Battle, attacker: Unit, target: Unit) -> list[str]:
    """What spoils a unit's aim in any kind of attack."""
    found = ["overthrust"] if attacker.spent and attacker.is_overthrusting else []
    if attacker.out_of_control:
        found.append("Out-of-Control")
    if attacker.evading:
        found.append("attacker evading")
    if is_dogfighting(battle, attacker) and not _in_dogfight(attacker, target):
        found.append("firing out of a dogfight")
    return found


def _situations(battle: Battle, attack: Attack, attacker: Unit, target: Unit) -> list[str]:
    bay, kind = attacker.craft.design.bays[attack.bay].kind, target.craft.design.kind
    found = [bay] if bay in _ACCURATE else []
    if target.evading:
        found.append("target evading")
    if not target.velocity:
        found.append("target at rest")
    if target.loose and is_loose(battle, target):
        found.append("loose formation")
    if kind in ("lifeboat", "escape pod"):
        found.append(kind)
    if kind == "shuttle" and target.boarders:
        found.append("assault craft")
    if attack.mode == "sail":
        found.append("jump sail")
    if _in_dogfight(attacker, target) and sight.is_flying_fighter(attacker):
        its_targets = [battle.units[other.target] for other in battle.attacks if other.attacker == target.name]
        if not all(_in_dogfight(target, other) for other in its_targets):
            found.append("target distracted")
    return found


def _in_dogfight(fighter: Unit, other: Unit) -> bool:
    return other.hex == fighter.hex and sight.is_flying_fighter(other)


def point_defense(battle: Battle, attacker: Unit, target: Unit) -> int:
    """What the target's side shoots down of each missile attack [Advanced Point Defense Weapons]."""
    here, _ = positions(attacker, target)
    path = {here, *(place for line in lines(attacker.hex, target.hex) for place in line)}
    stopped = 0
    for unit in battle.units.values():
        if unit.side == target.side and can_fire(unit) and (bays := _defensive_bays(battle, unit)):
            near = [attacker.but(hex=place) for place in path if place.distance(unit.hex) == 1]
            arcs = {arc for missile in near for arc in sight.sight(battle, unit, missile).arcs}
            if unit.hex == attacker.hex:
                arcs |= sight.sight(battle, unit, attacker).arcs
            stopped += sum(ceil(bay.factors[0] / 2) for bay in bays if bay.arc in arcs)
    return stopped


def _defensive_bays(battle: Battle, unit: Unit) -> list[Bay]:
    """Point defense that has not attacked, as far as the spare heat sinks allow."""
    design = unit.craft.design
    fired = {attack.bay for attack in battle.attacks if attack.attacker == unit.name and attack.bay >= 0}
    idle = [
        design.bays[i] for i in unit.craft.working_bays if design.bays[i].kind == "point defense" and i not in fired
    ]
    spare = design.heat_sinks - sum(design.bays[place].heat for place in fired)
    return [idle[place] for place in best_bays([(bay.heat, bay.factors[0]) for bay in idle], spare)]
