"""Phase D: launching missiles and fighters [22.1]."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlefleet.tactical.phase import Detachment, Order, Phase, detachment
from rulesbook.battlefleet.tactical.ships import RATINGS, Missile, Ship, counter, ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.actions import Action, Actions
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log

ORDNANCE = ("Missile", "Fighter")


def _aboard(battle: Battle, carrier: Ship, kind: str) -> int:
    """Those not yet ordered out."""
    return (carrier.missiles if kind == "Missile" else carrier.fighters) - battle.salvos.count((carrier.number, kind))


def _launches_left(battle: Battle, carrier: Ship) -> int:
    return carrier.launch_capacity - sum(number == carrier.number for number, _ in battle.salvos)


def can_launch(battle: Battle, carrier: Ship, kind: str) -> int:
    """How many more of `kind` the carrier may be ordered to launch this turn."""
    return min(_aboard(battle, carrier, kind), _launches_left(battle, carrier))


@dataclass(frozen=True, slots=True)
class Launch(Order):
    """One "Missile" or "Fighter" from each ship named. Name a ship twice for two."""

    ships: tuple[int, ...]
    kind: str

    phases = ("salvo",)
    heading = "Launch"
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if self.kind not in ORDNANCE:
            raise IllegalAction("22.0", f"A ship launches a Missile or a Fighter, not {self.kind!r}.")
        for number in detachment(self.ships, "22.0", repeats=True):
            carrier = battle.own(number, "22.0")
            if carrier.is_neutralized:
                raise IllegalAction("16.43", f"{carrier} is neutralized and cannot launch.")
            if not _aboard(battle, carrier, self.kind):
                raise IllegalAction("22.13", f"{carrier} has no {self.kind.lower()} left.")
            if not _launches_left(battle, carrier):
                raise IllegalAction("18.43", f"{carrier} has Launch Capacity {carrier.launch_capacity}.")
            battle.salvos += ((number, self.kind),)
        log.add("22.0", "Noted in secret: {}.", self, only=(battle.side,))

    def __str__(self) -> str:
        count = len(self.ships)
        return (
            f"Launch {count} {str(self.kind).lower()}{'s' * (count > 1)} from {Detachment(dict.fromkeys(self.ships))}"
        )


@dataclass(frozen=True, slots=True)
class EndSalvos(Order):
    phases = ("salvo",)
    secret = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Finish launching"


def _fresh_number(battle: Battle, kind: str) -> int:
    index = sum(launched == kind for _, launched in battle.launched)
    gone = {departure.ship.number for departure in battle.departures}
    while (number := counter(kind, index)) in battle.ships or number in gone:  # a set-up may hold fighters
        index += 1
    return number


class SalvoPhase(Phase):
    name = "salvo"
    title = "Missile and Fighter Salvo Phase"

    def has_choice(self, battle: Battle, side: str) -> bool:
        return any((s.missiles or s.fighters) and s.side == side and s.launch_capacity for s in battle.ships.values())

    def prompt(self, battle: Battle) -> str:
        return "In secret, launch missiles or fighters. Fighters can fire this turn; missiles strike next turn."

    def actions(self, battle: Battle) -> Sequence[Action]:
        launches: list[Action] = []
        for kind in ORDNANCE:
            salvo = [s.number for s in battle.fleet(battle.side) for _ in range(can_launch(battle, s, kind))]
            launches += [Launch(tuple(salvo), kind)] * (len(salvo) > 1)
            launches += [Launch((number,), kind) for number in dict.fromkeys(salvo)]
        return Actions((EndSalvos(),), launches)

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        for number, kind in battle.salvos:
            carrier, new = battle.ships[number], _fresh_number(battle, kind)
            unit: Ship | Missile
            if kind == "Missile":
                battle.ships[number] = carrier._replace(missiles=carrier.missiles - 1)  # [18.36]
                unit = battle.missiles[new] = Missile(new, carrier.side, carrier.position, carrier.velocity)
            else:
                battle.ships[number] = carrier._replace(fighters=carrier.fighters - 1)  # [18.37]
                unit = battle.ships[new] = ship(new, carrier.side, carrier.position, carrier.velocity)  # [22.18]
            battle.launched += ((carrier.side, kind),)
            log.add("22.14", "{} launches {}.", carrier, unit, rests_on=(RATINGS.cell(carrier.kind, "Launch"),))
        log.reveal()
        battle.salvos = ()
