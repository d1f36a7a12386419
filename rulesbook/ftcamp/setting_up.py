"""Laying out the table: terrain, edges, drift and the order of the rest [1.1] to [1.6]."""

from dataclasses import dataclass
from itertools import cycle

from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.ftcamp.duty import Chore, Duty, Order
from rulesbook.ftcamp.state import Battle, Task
from rulesbook.ftcamp.surface import EDGES, worded
from rulesbook.ftcamp.terrain import NON_PLAYER, Feature, roll_drift, roll_terrain, squares


def engage_values(battle: Battle, player: str) -> list[int]:
    """Those of a player's main groups, or of the statics if there are none [2.4]."""
    own = [force for force in battle.forces.values() if force.player == player]
    return [f.engage for f in own if f.role == "main"] or [f.engage for f in own if f.role == "static"]


@dataclass(frozen=True, slots=True)
class LayTerrain(Order):
    roll: bool = True

    duties = ("terrain",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish_task()
        log.add("1.6", "Set-up", kind="heading")
        log.add("1.0", "The table is {} by {} mu.", *battle.surface)
        if not self.roll:
            return
        empty = []
        for at in squares(battle.surface, battle.options.square):
            find = roll_terrain(battle.space, battle.orbit, dice, f"terrain at {worded(at)}")
            if find.kind == "empty":
                empty.append(find)
                continue
            log.add("1.1", "The square at {}: {}.", worded(at), find)
            name = f"{find.kind} {1 + sum(feature.kind == find.kind for feature in battle.features.values())}"
            while name in battle.craft:
                name += "*"
            battle.features[name] = Feature(name, find.kind, at)
        log.add("1.1", "Empty squares: {}.", len(empty), rests_on=tuple(cell for find in empty for cell in find.cells))

    def __str__(self) -> str:
        return "Roll for terrain" if self.roll else "Leave the table empty"


def _find_chooser(battle: Battle, _: str, dice: Dice, log: Log) -> None:
    highest = {player: max(values) for player in battle.players if (values := engage_values(battle, player))}
    best = max(highest.values())
    chooser = dice.roll_off([player for player, value in highest.items() if value == best], "the choice of edge")
    log.add("1.2", "{} chooses an edge, with Engage Value {}.", chooser, best)
    battle.do_next(Task("edge", chooser), Task("drift", chooser))


@dataclass(frozen=True, slots=True)
class ChooseEdge(Order):
    edge: str

    duties = ("edge",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        check_edge(self.edge, "1.2")
        player = battle.finish_task().player
        alliances = list(dict.fromkeys([battle.alliances[player], *battle.alliances.values()]))
        battle.shares = dict(zip(alliances, battle.surface.shares(self.edge, len(alliances)), strict=True))
        told = "{} takes the {} edge. Each side has {:.0f} mu of the rim."
        log.add("1.2", told, player, self.edge, battle.surface.rim / len(alliances))

    def __str__(self) -> str:
        return f"Take the {self.edge} edge"


def check_edge(edge: object, rule: str) -> None:
    if edge not in EDGES:
        raise IllegalAction(rule, f"The edges are {', '.join(EDGES)}; not {edge!r}.")


@dataclass(frozen=True, slots=True)
class SetDrift(Order):
    roll: bool = True

    duties = ("drift",)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish_task()
        if self.roll:
            battle.drift = roll_drift(dice)
        log.add("1.3", "Drift: {}.", battle.drift)

    def __str__(self) -> str:
        return "Roll for drift" if self.roll else "Play without drift"


def _draw_splits(battle: Battle, dice: Dice, log: Log) -> None:
    """One part of each split group, at random, is its main arrival [2.3]."""
    for main in [force for force in battle.forces.values() if force.role == "main"]:
        parts = [main.name, *(f.name for f in battle.forces.values() if f.role == "split" and f.parent == main.name)]
        first = dice.pick(parts, f"which part arrives first ({', '.join(parts)})")
        for force in list(battle.forces.values()):
            if force.name == first:
                battle.amend_force(first, role="main", parent="", engage=main.engage)
            elif force.name == main.name:
                battle.amend_force(force.name, role="split", parent=first)
            elif force.parent == main.name:
                battle.amend_force(force.name, parent=first, engage=main.engage)
        if len(parts) > 1:
            log.add("2.3", "{} split into {} parts; {} finds the enemy first.", main.name, len(parts), first)


def _choosing_order(battle: Battle, dice: Dice, log: Log) -> list[str]:
    """From the lowest Engage Value up. The winner of a tie goes later [2.4]."""
    left = {player: min(values) for player in battle.players if (values := engage_values(battle, player))}
    order: list[str] = []
    while left:
        best = max(left.values())
        order.insert(0, dice.roll_off([player for player, value in left.items() if value == best], "choosing later"))
        del left[order[0]]
    log.add("2.4", "Zones will be chosen in this order: {}.", ", ".join(order))
    return order


def _plan_deployment(battle: Battle, _: str, dice: Dice, log: Log) -> None:
    _draw_splits(battle, dice, log)
    order, forces = _choosing_order(battle, dice, log), battle.forces.values()
    strangers = [feature.name for feature in battle.features.values() if feature.kind in NON_PLAYER]
    mains = sorted((f for f in forces if f.role == "main"), key=lambda f: (f.engage, order.index(f.player)))
    battle.do_next(
        *(Task("deploy", subject=force.name) for force in forces if force.role == "static"),
        *(Task("non-player", player, name) for name, player in zip(strangers, cycle(battle.players), strict=False)),
        Task("suggest entries"),
        *(Task("entries", player) for player in battle.players),
        *(Task("zone", player) for player in order),
        Task("suggest entry zones"),
        *(Task("entry zones", player) for player in battle.players),
        *(Task("deploy", subject=force.name) for force in forces if force.role == "static support"),
        *(Task("deploy", subject=force.name) for force in mains),
    )


DUTIES = {
    "terrain": Duty(
        "terrain",
        "1.1",
        lambda battle: "Agree whether to roll for terrain.",
        lambda battle: [LayTerrain(), LayTerrain(False)],
    ),
    "edge": Duty(
        "table edges",
        "1.2",
        lambda battle: "You have the highest Engage Value. Choose your side's edge.",
        lambda battle: [ChooseEdge(edge) for edge in EDGES],
    ),
    "drift": Duty(
        "drift",
        "1.3",
        lambda battle: "Agree whether terrain and statics will drift.",
        lambda battle: [SetDrift(False), SetDrift()],
    ),
}
CHORES: dict[str, Chore] = {"find chooser": _find_chooser, "plan deployment": _plan_deployment}
ORDERS = (LayTerrain, ChooseEdge, SetDrift)
