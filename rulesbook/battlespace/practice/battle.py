"""Practice questions on BattleSpace's battles."""

from random import Random

from rulesbook import battlespace as bs
from rulesbook.battlespace.battle.marines import RESULTS
from rulesbook.battlespace.craft.damage import ANGLES
from rulesbook.battlespace.craft.grid import COLUMNS
from rulesbook.core import counted
from rulesbook.core.dice import rolls
from rulesbook.core.questions import Question

_SITUATIONS = ("overthrust", "attacker evading", "target evading", "loose formation")


def _turning(rng: Random) -> Question:
    velocity, change, hexsides = rng.randint(3, 9), rng.choice([-2, -1, 1, 2]), rng.randint(1, 2)
    each = bs.turning_cost(velocity + change)
    return Question(
        f"A unit at velocity {velocity} begins its move by {'speeding up' if change > 0 else 'slowing'} by "
        f"{abs(change)}, then turns {counted(hexsides, 'hexside')}. How much thrust does it spend?",
        abs(change) + hexsides * each,
        "The turn is priced at the new velocity.",
        f"The change costs {abs(change)}. At velocity {velocity + change} each hexside costs {each}.",
    )


def _to_hit(rng: Random) -> Question:
    hexes, situations = rng.randint(1, 20), [*rng.sample(_SITUATIONS, 2), rng.choice(("pulse laser", "LB-X"))]
    total = bs.to_hit(hexes, *situations)
    return Question(
        f"What is the to-hit number at {hexes} hexes, with: {', '.join(situations)}?",
        total.value,
        "Ranges end at 6, 12, 20 and 25 hexes, and every modifier counts.",
        f"{total}.",
    )


def _heat(rng: Random) -> Question:
    bays = [rng.randint(2, 14) for _ in range(4)]
    heat = bs.total_heat(bays)
    sinks = heat + rng.randint(-3, 2)
    return Question(
        f"A ship has {sinks} heat sinks. May it fire bays of heat {', '.join(map(str, bays))} in one turn?",
        bs.is_within_heat(bays, sinks),
        "Equal is allowed.",
        f"The bays make {heat} heat, against {sinks} sinks.",
    )


def _critical_column(rng: Random) -> Question:
    hour, side = rng.choice([(12, "nose"), (2, "fore-right"), (4, "aft-right"), (6, "aft"), (10, "fore-left")])
    first, second = rng.randint(1, 6), rng.randint(1, 6)
    shifts = [ANGLES.cell(hour, die) for die in ("first die", "second die")]
    return Question(
        f"A shot gets through the {side} hexside. The critical dice are {first} and {second}. Where does it land?",
        bs.column_name(bs.critical_column(hour, rolls(first, second))),
        "Modify both dice for the angle. The first picks the half, and the second the column.",
        f"The modifiers are {shifts[0]} and {shifts[1]}. 3 or less is the left half; the column stays within 1 to 6.",
        [bs.column_name(column) for column in range(COLUMNS)],
    )


def _groups(rng: Random) -> Question:
    points = rng.randint(5, 60)
    groups = bs.damage_groups(points)
    return Question(
        f"One bay puts {points} points through the armor. How many times do you roll for a column?",
        len(groups),
        "Blocks of 12 first, then columns of 4, then what is left.",
        f"The groups are {', '.join(map(str, groups))}.",
    )


def _fighters_left(rng: Random) -> Question:
    craft = bs.new_craft(rng.choice(["Shilone", "Sparrowhawk", "Corsair", "Stuka"]))
    armor = craft.armor[0]
    points = rng.randint(2, armor - 1)
    return Question(
        f"Six fighters share {armor} points of armor, and take {points}. How many are left?",
        bs.take_damage(craft, points, "hull", rolls()).fighters,
        "Any short row is at the top, and goes first.",
        f"The rows are {', '.join(map(str, bs.armor_rows(6, armor)))}. A fighter lasts until its row is gone.",
    )


def _boarding(rng: Random) -> Question:
    attackers, defenders = rng.randint(8, 70), rng.randint(12, 30)
    return Question(
        f"{attackers} Marine Points board a ship held by {defenders}. Which column do they roll on?",
        bs.boarding_column(attackers, defenders),
        "Round in the defenders' favor.",
        f"The ratio is {attackers / defenders:.2f} to 1. Take the best column that it reaches in full.",
        RESULTS.columns,
    )


QUESTIONS = {
    "Thrust and turning": _turning,
    "To-hit numbers": _to_hit,
    "Heat": _heat,
    "Critical columns": _critical_column,
    "Blocks and columns": _groups,
    "Fighter losses": _fighters_left,
    "Boarding odds": _boarding,
}
