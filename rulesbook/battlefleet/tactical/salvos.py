"""Phase D: launching missiles and fighters [22.1]."""

from collections.abc import Sequence
from functools import lru_cache

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.tactical.detachments import Detachment, badly_named
from rulesbook.battlefleet.tactical.ships import RATINGS, Boxes, Missile, Ship, counter, full_boxes
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.stillness import while_still
from rulesbook.battlefleet.tactical.turn_order import BothSides
from rulesbook.core import Action, Actions, Bar, Dice, Log, Order, Who, counted
from rulesbook.core.figures import IN_FORCE, Figures

ORDNANCE = ("Missile", "Fighter")


def _noted(battle: Battle) -> dict[int, list[str]]:
    """What each carrier has been ordered to launch this turn."""
    noted: dict[int, list[str]] = {}
    for number, kind in battle.salvos:
        noted.setdefault(number, []).append(kind)
    return noted


def _spare(carrier: Ship, kind: str, noted: Sequence[str]) -> tuple[int, int]:
    """How many of `kind`, and how many bays, it has left after the `noted` launches."""
    aboard = carrier.missiles if kind == "Missile" else carrier.fighters
    return aboard - noted.count(kind), carrier.launch_capacity - len(noted)


def _cannot_launch(carrier: Ship, kind: str, count: int, noted: Sequence[str]) -> Bar | None:
    """Why the carrier may not be ordered to launch `count` more of `kind` this turn."""
    if carrier.is_neutralized:
        return Bar("16.43", "{} is neutralized and cannot launch.", carrier)
    aboard, bays = _spare(carrier, kind, noted)
    if count > aboard:
        return Bar("22.13", "{} has no {} left.", carrier, kind.lower())
    if count > bays:
        return Bar("18.43", "{} has Launch Capacity {}.", carrier, carrier.launch_capacity)
    return None


def can_launch(battle: Battle, carrier: Ship, kind: str) -> int:
    """How many more of `kind` the carrier may be ordered to launch this turn."""
    return min(_spare(carrier, kind, _noted(battle).get(carrier.number, ())))


@while_still
def carriers(ships: tuple[Ship, ...], side: str) -> dict[str, list[Ship]]:
    """By kind, those of a side's ships that have some aboard and a working bay."""
    able = [ship for ship in ships if (ship.missiles or ship.fighters) and ship.side == side and ship.launch_capacity]
    return {"Missile": [s for s in able if s.missiles], "Fighter": [s for s in able if s.fighters]} if able else {}


class Launch(Order[Battle]):
    """One "Missile" or "Fighter" from each ship named. Name a ship twice for two."""

    ships: Who[tuple[int, ...]]
    kind: str

    heading = "Launch"
    secret = True

    def bar(self, battle: Battle) -> Bar | None:
        if self.kind not in ORDNANCE:
            return Bar("22.0", f"A ship launches a Missile or a Fighter, not {self.kind!r}.")
        named, noted = tuple(dict.fromkeys(self.ships)), _noted(battle)
        for number in named:
            if bar := battle.not_yours(number, "22.0"):
                return bar
            if bar := _cannot_launch(battle.ships[number], self.kind, self.ships.count(number), noted.get(number, ())):
                return bar
        return badly_named(named, "22.0")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.salvos += tuple([(number, self.kind) for number in self.ships])
        log.add("22.0", "Noted in secret: {}.", self, only=(battle.side,))

    def __str__(self) -> str:
        return f"Launch {counted(len(self.ships), self.kind.lower())} from {Detachment(dict.fromkeys(self.ships))}"


class EndSalvos(Order[Battle]):
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Finish launching"


_FINISH = (EndSalvos(),)


@lru_cache(maxsize=1024)
def _single(number: int, kind: str) -> Launch:
    return Launch((number,), kind)


@lru_cache(maxsize=4)
def _fighter_boxes(figures: Figures) -> Boxes:
    return full_boxes("Fighter")


def _fresh_number(battle: Battle, kind: str) -> int:
    index = battle.launched.count((ARES, kind)) + battle.launched.count((MARTIANS, kind))
    gone = [departure.ship.number for departure in battle.departures] if kind == "Fighter" else ()
    while (number := counter(kind, index)) in battle.ships or number in gone:  # a set-up may hold fighters
        index += 1
    return number


class SalvoPhase(BothSides):
    name = "salvo"
    title = "Missile and Fighter Salvo Phase"
    rule = "22.14"
    summary = "Secretly launch, up to each ship's Launch Capacity."
    orders = (Launch, EndSalvos)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = SIDES if any(ship.missiles or ship.fighters for ship in battle.ships.values()) else ()

    def has_choice(self, battle: Battle, side: str) -> bool:
        return bool(carriers(battle, side))

    def prompt(self, battle: Battle) -> str:
        return "In secret, launch missiles or fighters. Fighters can fire this turn; missiles strike next turn."

    def offers(self, battle: Battle) -> Sequence[Action]:
        launches: list[Action] = []
        noted = _noted(battle)
        for kind, ships in carriers(battle, battle.side).items():
            salvo: list[int] = []
            singly = []
            for ship in ships:
                if count := min(_spare(ship, kind, noted.get(number := ship.number, ()))):
                    salvo += [number] * count
                    singly.append(_single(number, kind))
            launches += [Launch(tuple(salvo), kind), *singly] if len(salvo) > 1 else singly
        return Actions(_FINISH, launches)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        for number, kind in battle.salvos:
            carrier, new = battle.ships[number], _fresh_number(battle, kind)
            unit: Ship | Missile
            if kind == "Missile":
                battle.ships[number] = carrier.carrying(carrier.missiles - 1, carrier.fighters)  # [18.36]
                unit = battle.missiles[new] = Missile(new, carrier.side, carrier.position, carrier.velocity)
            else:
                battle.ships[number] = carrier.carrying(carrier.missiles, carrier.fighters - 1)  # [18.37]
                boxes = _fighter_boxes(IN_FORCE.get())
                fresh = Ship(new, kind, carrier.side, boxes, boxes, carrier.position, carrier.velocity)
                unit = battle.ships[new] = fresh  # [22.18]
            battle.launched += ((carrier.side, kind),)
            log.add("22.14", "{} launches {}.", carrier, unit, rests_on=(RATINGS.cell(carrier.kind, "Launch"),))
        log.reveal()
        battle.salvos = ()
