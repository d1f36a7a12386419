"""Laying out the table: terrain, edges, drift and the order of the rest [1.1] to [1.6]."""

from collections.abc import Sequence
from itertools import cycle

from rulesbook.core import Bar, Chore, Dice, Job, Log, Order
from rulesbook.core.dice import rolled_by
from rulesbook.ftcamp.decisions import Decision, no_such_edge
from rulesbook.ftcamp.forces import Stance
from rulesbook.ftcamp.ftl import MAX_CHARGE
from rulesbook.ftcamp.placing import PlacingNonPlayers
from rulesbook.ftcamp.state import ORDERS, PRESENT, Battle
from rulesbook.ftcamp.surface import EDGES, worded
from rulesbook.ftcamp.terrain import Feature, roll_drift, roll_terrain, squares


def engage_values(battle: Battle, player: str) -> list[int]:
    """Those of a player's main groups, or of the statics if there are none [2.4]."""
    own = [force for force in battle.forces.values() if force.player == player]
    return [f.engage for f in own if f.role == "main"] or [f.engage for f in own if f.role == "static"]


def take_up(battle: Battle, stances: Sequence[Stance]) -> None:
    """Put every ship on the table in place of the set-up, and go to the first orders."""
    for it in stances:
        battle.carry(it.ship, status=PRESENT, at=it.at, course=it.course, speed=it.speed)
        damage = max(it.damage, battle.craft[it.ship].damage)
        battle.amend(it.ship, charge=it.charge, has_peaked=it.charge == MAX_CHARGE, damage=damage)
    for group in battle.forces:
        battle.mark_arrived(group)
    battle.turn, battle.job, battle.waiting = 1, Job(ORDERS, battle.players[0]), tuple(battle.players)


class LayTerrain(Order[Battle]):
    roll: bool = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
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
            log.add("1.1", "The square at {}: {}.", worded(at), find, kind="terrain")
            alike = [feature for feature in battle.features.values() if feature.kind == find.kind]
            name = battle.name_feature(f"{find.kind} {len(alike) + 1}")
            battle.features[name] = Feature(name, find.kind, at)
        cells = tuple(cell for find in empty for cell in find.cells)
        log.add("1.1", "Empty squares: {}.", len(empty), rests_on=cells, kind="empty")

    def __str__(self) -> str:
        return "Roll for terrain" if self.roll else "Leave the table empty"


class LayingTerrain(Decision):
    name, stage, orders = "terrain", "terrain", (LayTerrain,)
    choices = (LayTerrain(), LayTerrain(False))
    title, rule = "Set-up 1. Table", "1.1"
    summary = "Agree the size and roll terrain. The highest Engage Value takes an edge. Drift."
    question = "Agree whether to roll for terrain."


class ChooseEdge(Order[Battle]):
    edge: str

    def bar(self, battle: Battle) -> Bar | None:
        return no_such_edge("1.2", self.edge)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        player = battle.side
        battle.finish()
        battle.do_next(Job(SettingDrift.name, player))
        alliances = list(dict.fromkeys([battle.alliances[player], *battle.alliances.values()]))
        battle.shares = dict(zip(alliances, battle.surface.shares(self.edge, len(alliances)), strict=True))
        told = "{} takes the {} edge. Each side has {:.0f} mu of the rim."
        log.add("1.2", told, player, self.edge, battle.surface.rim / len(alliances))

    def __str__(self) -> str:
        return f"Take the {self.edge} edge"


class ChoosingEdge(Decision):
    name, stage, orders = "edge", "table edges", (ChooseEdge,)
    choices = tuple(ChooseEdge(edge) for edge in EDGES)
    question = "You have the highest Engage Value. Choose your side's edge."

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        if not (engaged := battle.engaged):  # a chase, in which the ships have their places
            battle.do_next(Job(SettingDrift.name, battle.players[0]))
            return
        best = max(force.engage for force in engaged)
        tied = {force.player for force in engaged if force.engage == best}
        chooser = dice.roll_off([player for player in battle.players if player in tied], "the choice of edge")
        log.add("1.2", "{} chooses an edge, with Engage Value {}.", chooser, best)
        battle.waiting = (chooser,)


class SetDrift(Order[Battle]):
    roll: bool = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
        if self.roll:
            battle.drift = roll_drift(dice)
        log.add("1.3", "Drift: {}.", battle.drift)

    def __str__(self) -> str:
        return "Roll for drift" if self.roll else "Play without drift"


class SettingDrift(Decision):
    name, stage, orders = "drift", "drift", (SetDrift,)
    choices = (SetDrift(False), SetDrift())
    question = "Agree whether terrain and statics will drift."


def _draw_splits(battle: Battle, dice: Dice, log: Log) -> None:
    """One part of each split group, at random, is its main arrival [2.3]."""
    for main in [force for force in battle.forces.values() if force.role == "main"]:
        parts = [main.name, *(f.name for f in battle.forces.values() if f.role == "split" and f.parent == main.name)]
        with rolled_by(main.player):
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


def _choosing_order(battle: Battle, dice: Dice, log: Log) -> tuple[str, ...]:
    """From the lowest Engage Value up. The winner of a tie goes later [2.4]."""
    left = {player: min(values) for player in battle.players if (values := engage_values(battle, player))}
    order: list[str] = []
    while left:
        best = max(left.values())
        order.insert(0, dice.roll_off([player for player, value in left.items() if value == best], "choosing later"))
        del left[order[0]]
    if order:
        log.add("2.4", "Zones will be chosen in this order: {}.", ", ".join(order))
    return tuple(order)


def _place_statics(battle: Battle, dice: Dice, log: Log) -> None:
    _draw_splits(battle, dice, log)
    battle.choosing_order = _choosing_order(battle, dice, log)
    battle.placing = tuple(force.name for force in battle.forces.values() if force.role == "static")
    turns = zip(cycle(battle.players), battle.non_players, strict=False)
    battle.do_next(*(Job(PlacingNonPlayers.name, player, craft.name) for player, craft in turns))


def _place_the_rest(battle: Battle, dice: Dice, log: Log) -> None:
    support = [force for force in battle.forces.values() if force.role == "static support"]
    mains = [force for force in battle.forces.values() if force.role == "main"]
    mains.sort(key=lambda force: (force.engage, battle.choosing_order.index(force.player)))
    battle.placing = tuple(force.name for force in support + mains)


STATICS = Chore("statics", _place_statics, "Set-up 2. Statics", "1.4", "Place statics, then non-player craft in turn.")
DEPLOYMENT = Chore(
    "deployment",
    _place_the_rest,
    "Set-up 6. Placing",
    "2.4",
    "Static support, then main groups from the lowest Engage Value up.",
)
