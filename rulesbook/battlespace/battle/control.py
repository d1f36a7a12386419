"""Control Rolls [Control Rolls]."""

from math import ceil

from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.core import Check, Dice, Log, Total, load_table

CONTROL = load_table("battlespace", "control")
CREWS = load_table("battlespace", "crew-quality")


def crew_term(craft_quality: str, roll: str) -> tuple[str, int]:
    """What a crew adds to the dice, taken off the number instead: the odds and the margin are the same."""
    return f"{craft_quality} crew", -CREWS.number(craft_quality, roll)


def fatigue(craft: Craft) -> int:
    """Each day with damaged quarters adds 1 for every 4 boxes, rounded up [Crew Quality]."""
    return craft.tired_days * ceil(craft.damage("crew quarters") / 4) if craft.tired_days else 0


def control_number(craft: Craft, overthrust: bool = False, air_damage: int | None = None) -> Total:
    """What 2D6 must reach. For a craft in atmosphere, `air_damage` is this turn's critical damage, or 0."""
    kind = craft.design.kind
    is_unsteady = air_damage is not None and kind in ("spheroid", "fighter")
    return Total.of(
        ("base", CONTROL.number("base")),
        ("bridge", craft.bridge_penalty),
        ("computer", craft.computer_penalty),
        ("life support", craft.life_support_penalty),
        ("overthrust", overthrust and CONTROL.number("overthrust")),
        ("critical damage", (air_damage or 0) // 5),
        (f"{kind} in atmosphere", CONTROL.number(f"{kind} in atmosphere") if is_unsteady else 0),
        ("fatigue", fatigue(craft)),
        crew_term(craft.quality, "control"),
    )


def reentry_number(craft: Craft, is_abandoned: bool = False) -> Total:
    """Each crossed-out box counts once [Space/Atmosphere Interface]."""
    return Total.of(
        ("re-entry", CONTROL.number("re-entry")),
        ("no thrust", (is_abandoned or not craft.max_thrust) and CONTROL.number("re-entry with no thrust")),
        ("damaged boxes", craft.marked.bit_count()),
        ("fatigue", fatigue(craft)),
        crew_term(craft.quality, "control"),
    )


def needing(number: int) -> Check:
    """A roll of 2D6 against a bare number."""
    return Check(Total.of(("target", number)))


def margin_of_failure(number: int, dice: Dice, why: str = "a Control Roll") -> int:
    """Roll 2D6: 0 if it reaches `number`, and otherwise how far it falls short [Margin of Failure]."""
    return needing(number).roll(dice, why).failure


def logged_roll(unit: Unit, number: Total, rule: str, what: str, dice: Dice, log: Log) -> int:
    """`margin_of_failure`, told in the log. `what` reads after "rolls"."""
    rolled = Check(number).roll(dice, f"{unit.name} {what}")
    verdict = "succeeds" if rolled.passed else "fails"
    log.add(rule, "{} rolls {}: needs {}, rolls {} and {}.", unit.name, what, number, rolled.roll, verdict)
    return rolled.failure


def lose_control(battle: Battle, name: str, log: Log) -> None:
    unit = battle.units[name]
    battle.put(unit.but(out_of_control=True, stored=0))
    log.add("Control Rolls", "{} is Out-of-Control.", name)
    if unit.sail_out:
        battle.put(battle.units[name].but(sail_out=False))
        battle.change_craft(name, Craft.without_sail)
        log.add("Control Rolls", "The jump sail of {} is torn away.", name)


def may_lose_control(unit: Unit) -> bool:
    """Whether `keep_control` has anything to do for a unit with no other cause to roll."""
    if unit.out_of_control or unit.control_rolls:
        return True
    return unit.craft.marked > 0 and unit.craft.damage("station-keeping drive") > 0


def keep_control(battle: Battle, name: str, number: Total, causes: list[str], dice: Dice, log: Log) -> None:
    """A unit's End Phase rolls: one to regain control, or those that its bridge and the rules in `causes` call for."""
    unit = battle.units[name]
    craft = unit.craft
    if craft.design.kind == "jumpship" and not craft.station_keeping and craft.damage("station-keeping drive"):
        if not unit.out_of_control:
            log.add("Station-Keeping Drive", "{} can no longer keep station.", name)
            lose_control(battle, name, log)
        return
    if unit.out_of_control:
        if not unit.abandoned and not logged_roll(unit, number, "Control Rolls", "to regain control", dice, log):
            battle.put(unit.but(out_of_control=False))
        return
    for rule in ["Bridge"] * unit.control_rolls + causes:
        if logged_roll(unit, number, rule, "for control", dice, log):
            lose_control(battle, name, log)
            return
