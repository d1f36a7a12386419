"""Phase F: damage control [24]."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.phase import Order, Phase
from rulesbook.battlefleet.tactical.ships import RATINGS, Ship, label
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.actions import Action, Actions
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.tables import load_table

DAMAGE_CONTROL = load_table("battlefleet", "damage-control")
TRACKS = ("burn", "laser", "launch")  # in the order that a crew left to itself mends them


def repair_points(ship: Ship, dice: Dice) -> int:
    """Boxes that `ship` may mend this turn. At capacity 1/2 a die decides [24.0]."""
    if 0 < ship.repair_capacity < 1:
        return DAMAGE_CONTROL.number(dice.roll(f"damage control on {ship}"))
    return int(ship.repair_capacity)


def repairable(ship: Ship) -> list[str]:
    """The tracks that are damaged but not destroyed [24.13]."""
    return [track for track in TRACKS if 0 < getattr(ship.left, track) < getattr(ship.full, track)]


def repaired(ship: Ship, track: str) -> Ship:
    """`ship` with one mark rubbed out [24.12]."""
    if ship.kind == "Fighter":
        raise IllegalAction("24.15", "Fighters cannot repair damage.")
    if track == "repair":
        raise IllegalAction("24.14", "Repair Capacity can never be repaired.")
    if track not in TRACKS:
        raise IllegalAction("24.12", f"Repair one of {', '.join(TRACKS)}, not {track!r}.")
    if getattr(ship.left, track) == getattr(ship.full, track):
        raise IllegalAction("24.12", f"{ship} has no {track.title()} damage.")
    if track not in repairable(ship):
        raise IllegalAction("24.13", f"The {track.title()} of {ship} is destroyed, and past repair.")
    return ship._replace(left=ship.left._replace(**{track: getattr(ship.left, track) + 1}))


def _mend(battle: Battle, ship: Ship, track: str, log: Log) -> None:
    mended = repaired(ship, track)
    points = battle.repairs.get(ship.number, 0)
    if not points:
        raise IllegalAction("24.11", f"{ship} has no repair left this turn.")
    battle.ships[ship.number] = mended
    others = {number: left for number, left in battle.repairs.items() if number != ship.number}
    battle.repairs = battle.repairs | {ship.number: points - 1} if points > 1 and repairable(mended) else others
    log.add("24.12", "{} repairs one {} box.", ship, track.title(), rests_on=(RATINGS.cell(ship.kind, "Repair"),))


def _mend_all(battle: Battle, number: int, log: Log) -> None:
    while number in battle.repairs:
        ship = battle.ships[number]
        _mend(battle, ship, repairable(ship)[0], log)


def _crews(battle: Battle, side: str) -> list[Ship]:
    return [battle.ships[number] for number in battle.repairs if battle.ships[number].side == side]


@dataclass(frozen=True, slots=True)
class Repair(Order):
    """Mend one box of "laser", "burn" or "launch"."""

    ship: int
    track: str

    phases = ("repair",)
    heading = "Repair"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _mend(battle, battle.own(self.ship, "24.11"), self.track, log)

    def __str__(self) -> str:
        return f"Repair a {str(self.track).title()} box of {label(self.ship)}"


@dataclass(frozen=True, slots=True)
class RepairTheRest(Order):
    phases = ("repair",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in _crews(battle, battle.side):
            _mend_all(battle, ship.number, log)

    def __str__(self) -> str:
        return "Repair Burn first, then Laser, then Launch"


class RepairPhase(Phase):
    name = "repair"
    title = "Repair Phase"

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in [ship for ship in battle.ships.values() if ship.left != ship.full and ship.left.repair]:
            if not (tracks := repairable(ship)):
                continue
            points = repair_points(ship, dice)
            if ship.repair_capacity < 1:
                log.add(
                    "24.0", "{} at Repair 1/2 rolls {}: {}.", ship, dice.rolls[-1], "one box" if points else "nothing"
                )
            if points:
                battle.repairs = battle.repairs | {ship.number: points}
            if len(tracks) == 1 or points >= sum(getattr(ship.marked, track) for track in tracks):
                _mend_all(battle, ship.number, log)  # there is nothing to choose
        battle.waiting = SIDES if battle.repairs else ()

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(_crews(battle, side))

    def prompt(self, battle: Battle) -> str:
        return "Some crews have more damage than they can mend this turn. Choose what they work on."

    def actions(self, battle: Battle) -> Sequence[Action]:
        repairs = [Repair(ship.number, track) for ship in _crews(battle, battle.side) for track in repairable(ship)]
        return Actions((RepairTheRest(),), repairs)
