"""The rolls that Political Points can bend: what each face means, and the odds of a bid."""

from itertools import groupby

from rulesbook.battlefleet.strategic.bids import Spend, likely_roll, possible_bids, rival_bids
from rulesbook.battlefleet.strategic.opening import rises
from rulesbook.battlefleet.strategic.political_rolls import Rolled, roll_at_hand
from rulesbook.battlefleet.strategic.units import listed
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.core import Forecast, Menu, counted
from rulesbook.core.dice import rolls
from rulesbook.tabletop import Button, Draft, Fact


def meaning(view: WarView, rolled: Rolled) -> str:
    """A table's terse entry in words."""
    letter, _, ships = rolled.result.partition("/")
    match view.job.table:
        case "revolt":
            verdict = "revolts" if rises(view.here, letter) else "stays loyal"
            return f"{verdict}, {counted(int(ships), 'ship')} may defect"
        case "counter-revolt":
            return "returns to Ares" if letter == "L" else "stays with the Martians"
        case "truce":
            decliner, site = (cell.value for cell in rolled.cells)
            return f"{decliner} may decline, {'talks at Earth' if site == 'Earth' else f'site chosen by {site}'}"
        case "negotiation":
            return f"{rolled.result} may end the truce"
    return rolled.result


def faces(view: WarView) -> list[str]:
    return [meaning(view, roll_at_hand(view, rolls(die), 0, 0)) for die in range(1, 7)]


def face_rows(view: WarView) -> list[Fact]:
    rows = []
    for result, alike in groupby(enumerate(faces(view), 1), key=lambda face: face[1]):
        first, *others = (die for die, _ in alike)
        rows.append(Fact(f"Die {first}–{others[-1]}" if others else f"Die {first}", result))
    return rows


def forecast_of(view: WarView, points: int) -> Forecast:
    return lambda dice: meaning(view, likely_roll(view, points, dice))


def assumption(view: WarView) -> str:
    """What the odds take the enemy to spend."""
    least, *others = rival_bids(view)
    if others:
        return f"take the enemy's secret bid as {least} to {others[-1]}, all equally likely"
    return f"allow for the enemy's only bid, {least}" if least else "are exact: the enemy spends nothing"


def bid_buttons(view: WarView) -> list[Button]:
    """One an amount. If several teams of agents could carry it, a dial chooses."""
    buttons = []
    for points, bids in groupby(possible_bids(view, view.side), key=lambda bid: bid.points):
        orders = {listed(f"{n} ({view.agents[n].power})" for n in bid.agents): Spend(*bid) for bid in bids}
        menu = Menu("Spend", orders.__getitem__, {"agents": list(orders)})
        buttons.append(Button(counted(points, "point"), Draft.of(menu), is_draft=True))
    return buttons
