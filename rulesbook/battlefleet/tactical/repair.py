"""Phase F: damage control [24]."""

from collections.abc import Sequence

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.ships import RATINGS, Ship, label
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.core import Action, Actions, Bar, Dice, Log, Order, Who, load_table, refuse

DAMAGE_CONTROL = load_table("battlefleet", "damage-control")
TRACKS = ("burn", "laser", "launch")  # in the order that a crew left to itself mends them


def _is_half_crewed(ship: Ship) -> bool:
    return ship.repair_capacity.denominator > 1


def repair_points(ship: Ship, dice: Dice) -> int:
    """Boxes that `ship` may mend this turn. At capacity 1/2 a die decides [24.0]."""
    if _is_half_crewed(ship):
        return DAMAGE_CONTROL.number(dice.roll(f"damage control on {ship}"))
    return ship.repair_capacity.numerator


def cannot_repair(ship: Ship, track: str) -> Bar | None:
    if ship.kind == "Fighter":
        return Bar("24.15", "Fighters cannot repair damage.")
    if track == "repair":
        return Bar("24.14", "Repair Capacity can never be repaired.")
    if track not in TRACKS:
        return Bar("24.12", f"Repair one of {', '.join(TRACKS)}, not {track!r}.")
    if getattr(ship.left, track) == getattr(ship.full, track):
        return Bar("24.12", "{} has no {} damage.", ship, track.title())
    if not getattr(ship.left, track):
        return Bar("24.13", "The {} of {} is destroyed, and past repair.", track.title(), ship)
    return None


def repairable(ship: Ship) -> list[str]:
    return [track for track in TRACKS if not cannot_repair(ship, track)]


def repaired(ship: Ship, track: str) -> Ship:
    """`ship` with one mark rubbed out [24.12]."""
    refuse(cannot_repair(ship, track))
    return ship.with_boxes(track, getattr(ship.left, track) + 1)


def _mend(battle: Battle, ship: Ship, track: str, log: Log) -> None:
    mended = battle.ships[ship.number] = repaired(ship, track)
    battle.repairs = repairs = dict(battle.repairs)
    repairs[ship.number] -= 1
    if not (repairs[ship.number] and repairable(mended)):
        del repairs[ship.number]
    log.add("24.12", "{} repairs one {} box.", ship, track.title(), rests_on=(RATINGS.cell(ship.kind, "Repair"),))


def _mend_all(battle: Battle, number: int, log: Log) -> None:
    while number in battle.repairs:
        ship = battle.ships[number]
        _mend(battle, ship, repairable(ship)[0], log)


def _crews(battle: Battle, side: str) -> list[Ship]:
    return [battle.ships[number] for number in battle.repairs if battle.ships[number].side == side]


class Repair(Order[Battle]):
    """Mend one box of "laser", "burn" or "launch"."""

    ship: Who[int]
    track: str

    heading = "Repair"

    def bar(self, battle: Battle) -> Bar | None:
        if bar := battle.not_yours(self.ship, "24.11") or cannot_repair(battle.ships[self.ship], self.track):
            return bar
        if self.ship not in battle.repairs:
            return Bar("24.11", "{} has no repair left this turn.", battle.ships[self.ship])
        return None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        _mend(battle, battle.ships[self.ship], self.track, log)

    def __str__(self) -> str:
        return f"Repair a {self.track.title()} box of {label(self.ship)}"


class RepairTheRest(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in _crews(battle, battle.side):
            _mend_all(battle, ship.number, log)

    def __str__(self) -> str:
        return "Repair Burn first, then Laser, then Launch"


class RepairPhase(BothSides):
    name = "repair"
    title = "Repair Phase"
    rule = "24.12"
    summary = "Rub out marks, up to each ship's Repair Capacity."
    orders = (Repair, RepairTheRest)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in [ship for ship in battle.ships.values() if ship.left != ship.full and ship.left.repair]:
            if not (tracks := repairable(ship)):
                continue
            points = repair_points(ship, dice)
            if _is_half_crewed(ship):
                log.add(
                    "24.0", "{} at Repair 1/2 rolls {}: {}.", ship, dice.rolls[-1], "one box" if points else "nothing"
                )
            if points:
                battle.repairs = {**battle.repairs, ship.number: points}
            if len(tracks) == 1 or points >= sum(getattr(ship.marked, track) for track in tracks):
                _mend_all(battle, ship.number, log)  # there is nothing to choose
        battle.waiting = SIDES if battle.repairs else ()

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(_crews(battle, side))

    def prompt(self, battle: Battle) -> str:
        return "Some crews have more damage than they can mend this turn. Choose what they work on."

    def offers(self, battle: Battle) -> Sequence[Action]:
        repairs = [Repair(ship.number, track) for ship in _crews(battle, battle.side) for track in repairable(ship)]
        return Actions((RepairTheRest(),), repairs)
