"""A file's armor as tons and points [Armoring a Ship]."""

from dataclasses import replace
from fractions import Fraction

from rulesbook.battlespace.arithmetic import nearest
from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.blueprint import ARMOR_TYPES, Blueprint
from rulesbook.battlespace.construction.conversion import POINTS_A_FACTOR
from rulesbook.battlespace.construction.inspection import MOST_ON_A_FACING
from rulesbook.battlespace.construction.megamek.blocks import Blocks
from rulesbook.battlespace.construction.megamek.notes import Notes
from rulesbook.battlespace.construction.megamek.words import words
from rulesbook.core.errors import BadInput


def armored(plan: Blueprint, blocks: Blocks, notes: Notes) -> Blueprint:
    """The file's points take in the frame's bonus. The tons are as many as give the rest."""
    wanted, kind = _facings(plan, blocks, notes), _kind(plan, blocks, notes)
    sides = [min(pair) for pair in zip(wanted[1:-1:2], wanted[2:-1:2], strict=True) for _ in pair]
    even = [wanted[0], *sides, wanted[-1]]
    bonus = formulas.armor_bonus(plan.structural_integrity)
    shares = [max(0, points - bonus) for points in even]
    most = formulas.most_armor_tons(plan.kind, plan.tons, plan.structural_integrity)
    tons = min(most, float(round(sum(shares) / formulas.points_per_ton(plan.kind, plan.tons, plan.clan, kind), 1)))
    points = formulas.armor_points(plan.kind, plan.tons, tons, plan.clan, kind)
    plan = replace(plan, armor_type=kind, armor_tons=tons, armor=_cut(shares, points))
    if list(plan.facing_armor) != wanted:
        reasons = {
            "Left and right must match.": even != wanted,
            f"The frame bears {most:,.10g} tons of {kind} armor.": points < sum(shares),
            f"The frame gives every facing {bonus}.": min(even) < bonus,
        }
        now, was = ("/".join(map(str, facings)) for facings in (plan.facing_armor, wanted))
        notes.changed.append(" ".join([f"Armor: {now}, not {was}.", *(why for why, it in reasons.items() if it)]))
    return plan


def _facings(plan: Blueprint, blocks: Blocks, notes: Notes) -> list[int]:
    """Nose first and aft last, in the book's points."""
    points = blocks.numbers("armor", MOST_ON_A_FACING)
    if len(points) != len(plan.facings):
        raise BadInput(f"The <armor> block needs {len(plan.facings)} figures, one a facing, and has {len(points)}.")
    if plan.is_dropship:
        nose, right, left, aft = points
        notes.changed.append(
            f"Armor is on the book's scale: a tenth of the file's {nose}/{left}/{right}/{aft}, rounded."
        )
        return [nearest(Fraction(it, POINTS_A_FACTOR)) for it in (nose, left, right, aft)]
    # Old files give the aft last, and later ones before the aft sides. The pair that matches is the sides.
    *fore, fourth, fifth, sixth = points
    return points if abs(fourth - fifth) < abs(fifth - sixth) else [*fore, fifth, sixth, fourth]


def _kind(plan: Blueprint, blocks: Blocks, notes: Notes) -> str:
    code = blocks.number("armor_type", 0)
    kind = str(words()["armor"].get(str(code), f"type {code}"))
    if kind == "standard" or (kind in ARMOR_TYPES and plan.kind == "warship"):
        return kind
    if kind == "primitive":
        notes.assumed.append("This primitive ship's fuel points are worth as many tons as a modern ship's.")
    why = "only a WarShip can have it" if kind in ARMOR_TYPES else "the book lacks it"
    notes.stand_ins.append(f"{kind.capitalize()} armor: {why}, so standard armor stands in.")
    return "standard"


def _cut(shares: list[int], points: int) -> tuple[int, ...]:
    """`shares` in proportion, to add up to `points`. What does not divide goes to the sides in pairs, then the nose."""
    cut = [share * points // max(1, sum(shares)) for share in shares]
    for left in range(1, len(cut) - 1, 2):
        if points - sum(cut) >= 2 and cut[left] < shares[left]:
            cut[left] = cut[left + 1] = cut[left] + 1
    if points - sum(cut) >= 2 and cut[-1] < shares[-1]:
        cut[-1] += 1
    return (points - sum(cut[1:]), *cut[1:])
