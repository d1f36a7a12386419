"""Who notices whom across a star system [Advanced Detection]."""

from fractions import Fraction

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.core import Check, Dice, Total, load_table
from rulesbook.core.chance import chances
from rulesbook.core.errors import real_number, whole_number
from rulesbook.core.reckoning import noted, term

AU_KM = 150_000_000
HEX_KM = 18
PULSE_KM_A_SECOND = 314_000  # the book's speed of light
PULSE_AU = 15
SURE_KM, RADAR_KM, FIGHTER_RADAR_KM, EMISSION_KM, PLUME_KM = 10_000, 100_000, 1_000, 150_000, 3_500_000
FARTHEST_KM = 10**13


def pulse_minutes(au: float) -> float:
    """How long after the arrival its pulse reaches a watcher."""
    real_number("The distance in AU", au, 0, FARTHEST_KM // AU_KM)
    crossing = term(AU_KM, "km") / term(PULSE_KM_A_SECOND, "km a second") / term(60, "seconds a minute")
    each = noted("Minutes to cross 1 AU", crossing.nearest())
    return float(noted("Minutes of delay", term(each, "minutes an AU") * term(au, "AU")))


def pulse_target(au: float, drive_integrity: int, dropships: int) -> Total:
    """The roll to notice a JumpShip's arrival. `dropships` is the number that it can carry."""
    real_number("The distance in AU", au, 0, PULSE_AU)
    drive = term(whole_number("Drive integrity", drive_integrity, 0, 1000), "drive integrity")
    riders = term(whole_number("DropShips", dropships, 0, 100_000), "DropShips")
    distance = noted("Distance", (term(au, "AU") / 2).up())
    size = noted("Size of the pulse", ((drive + riders) / 10).up())
    return Total.of(("base", 7), ("distance", distance), ("size of the pulse", -size))


def _is_warlike(watcher: Craft) -> bool:
    return watcher.design.military and watcher.design.sheet is not None


def _with_damage(target: Total, watcher: Craft | None) -> Total:
    if watcher is None:
        return target
    return Total.of(*target.modifiers, ("radar", watcher.radar_penalty), ("computer", watcher.computer_penalty))


def detects_arrival(arrival: Craft, km: float, dice: Dice, watcher: Craft | None = None) -> bool:
    """One try to notice a JumpShip arrive. With no `watcher`, an undamaged military ship is looking."""
    if real_number("The distance in km", km, 0, FARTHEST_KM) <= SURE_KM:
        return True
    if km > PULSE_AU * AU_KM or (watcher and not _is_warlike(watcher)):
        return False
    target = pulse_target(km / AU_KM, arrival.design.drive_integrity, arrival.design.collars)
    return Check(_with_damage(target, watcher)).roll(dice, "detecting the arrival").passed


def radar_km(watcher: Craft) -> int:
    return RADAR_KM if watcher.design.sheet else FIGHTER_RADAR_KM


def radar_hexes(watcher: Craft) -> int:
    return noted("Hexes of radar range", (term(radar_km(watcher), "km") / term(HEX_KM, "km a hex")).down())


def radar_target(watcher: Craft) -> Total:
    is_warship = _is_warlike(watcher) and watcher.design.kind != "station"
    return _with_damage(Total.of(("base", 6), ("military", -2 * is_warship)), watcher)


def detects(
    watcher: Craft, km: float, dice: Dice, *, radar: bool = True, thrusting: bool = True, silent: bool = True
) -> bool:
    """One hour's search for a craft. The keywords say whether it runs its radar and drive, and keeps radio silence."""
    real_number("The distance in km", km, 0, FARTHEST_KM)
    if (not silent and watcher.design.sheet) or (radar and km <= EMISSION_KM and _is_warlike(watcher)):
        return True
    if km <= radar_km(watcher) and Check(radar_target(watcher)).roll(dice, "the radar search").passed:
        return True
    if not thrusting or km > PLUME_KM:
        return False
    target = Total.of(("base", load_table("battlespace", "ops-clipped").number("target to see a drive plume")))
    return Check(_with_damage(target, watcher)).roll(dice, "seeing the drive plume").passed


def arrival_chance(arrival: Craft, km: float, watchers: int = 1) -> Fraction:
    """The chance that at least one of so many military ships notices an arrival."""
    missed = chances(lambda dice: detects_arrival(arrival, km, dice)).get(False, Fraction(0))
    return 1 - missed ** whole_number("The number of watchers", watchers, 0, 100)
