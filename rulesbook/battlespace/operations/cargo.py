"""Moving freight and troops on and off a ship [Cargo]."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from rulesbook.battlespace.arithmetic import exact, looked_up
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations.attempts import require
from rulesbook.battlespace.operations.transit import transfer_multiple
from rulesbook.core.errors import BadInput, real_number, whole_number
from rulesbook.core.reckoning import added, noted, term

CARGO_RULE = "Cargo"
_MOST = 100_000


def cargo_rate(
    *,
    people: int = 0,
    exoskeletons: int = 0,
    heavy_platforms: int = 0,
    light_platforms: int = 0,
    mechs: Iterable[int] = (),
    zero_g: bool = False,
    null_g_packs: bool = False,
) -> float:
    """Tons a minute. `people` includes one for each exoskeleton or battle suit; `mechs` are their tonnages."""
    setting = "zero-G" if zero_g else "gravity"
    suits = whole_number("exoskeletons", exoskeletons, 0, whole_number("people", people, 0, _MOST))
    if zero_g and not null_g_packs:  # the table gives an exoskeleton no rate without them
        suits = 0
    gang, size = ("2 men with null-G packs", 2) if zero_g and null_g_packs else ("10 men", 10)
    numbers = {
        "exoskeleton": suits,
        gang: (people - suits) // size,
        "heavy platform": whole_number("heavy_platforms", heavy_platforms, 0, _MOST),
        "light platform": whole_number("light_platforms", light_platforms, 0, _MOST),
    }
    require(not zero_g or not heavy_platforms + light_platforms, CARGO_RULE, "Cargo platforms need gravity.")
    rates = [n * looked_up(f"per {name}", "ops-cargo", name, setting) for name, n in numbers.items() if n]
    lifting = sum(whole_number("A BattleMech's tons", tons, 10, 100) for tons in mechs)
    rates.append(term(lifting, "tons of 'Mechs") / looked_up("", "ops-cargo", "BattleMech", setting))
    return float(noted("Tons a minute", added(rates)))


def cargo_minutes(tons: float, rate: float, between: tuple[Craft, Craft] | None = None) -> float:
    """To load or unload, rounded up to half a minute. Moving it `between` two ships takes twice as long, or more."""
    real_number("The tons of cargo", tons, 0, 10_000_000)
    if not rate:
        raise BadInput("Nobody is moving the cargo: the rate must be above 0. It takes 10 people to make a gang.")
    real_number("The tons a minute", rate, 0, 10 * _MOST)
    minutes = term(exact(tons), "tons") / term(exact(rate), "tons a minute")
    if between:
        minutes *= term(2 * transfer_multiple(CARGO_RULE, *between), "from ship to ship")
    halves = Fraction(ceil(2 * minutes.value), 2)
    return float(noted("Minutes", minutes.then(halves, "rounded up to the half minute")))


def debarking_minutes(craft: Craft, hold: int = 0, units: int | None = None) -> float:
    """For the 'Mechs, vehicles or infantry in `design.holds[hold]` to march out: all of them, unless `units`."""
    require(craft.design.holds, CARGO_RULE, f"{craft} has no holds.")
    load = craft.design.holds[whole_number("hold", hold, 0, len(craft.design.holds) - 1)]
    require(
        load.contents in ("mechs", "vehicles", "infantry"), CARGO_RULE, f"That hold has {load.contents}, not troops."
    )
    doors = craft.working_doors(hold)
    require(doors, CARGO_RULE, f"The doors of that hold on {craft} are destroyed.")
    left = int(load.capacity * craft.share_left(f"bay {hold + 1}"))
    return ceil(whole_number("units", left if units is None else units, 0, left) / doors) / 2
