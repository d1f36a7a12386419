"""What each combat result does [18.3, 21.6]."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.errors import unknown

NO_EFFECT = "-"

Target = TypeVar("Target", Ship, Missile)


def _track_hit(result: str) -> tuple[str, int]:
    """The track that a result marks, and how many boxes."""
    if result in ("iL", "R"):
        return "launch" if result == "iL" else "repair", 1
    if len(result) == 2 and result[0] in "BL" and result[1] in "123456789":
        return "burn" if result[0] == "B" else "laser", int(result[1])
    raise unknown("combat result", result, [NO_EFFECT, "iL", "R", "D", "B1 to B9", "L1 to L9"])


def take_hit(target: Target, result: str) -> Target | None:
    """The target after a result such as "B2", or None if it is destroyed [21.6]."""
    if result == NO_EFFECT:
        return target
    if result == "D":
        return None
    track, boxes = _track_hit(result)
    if isinstance(target, Missile):
        return target if track == "burn" else None  # [22.32]
    if target.kind == "Fighter" and track in ("launch", "repair"):
        return None  # [22.23]
    return target.with_boxes(track, max(0, getattr(target.left, track) - boxes))


def effect(target: Ship | Missile, result: str) -> str:
    """A result's effect on a target, in words."""
    after = take_hit(target, result)  # type: ignore[type-var]
    if after is None:
        return "destroyed"
    if after == target or isinstance(after, Missile):
        return "no effect"
    track, _ = _track_hit(result)
    if getattr(after.left, track) == 0:
        if track == "burn":
            return "crippled"
        return "neutralized" if track == "laser" and after.is_neutralized else f"{track.title()} destroyed"
    now = {"laser": after.laser_strength, "repair": after.repair_capacity}.get(track, getattr(after.left, track))
    return f"{track.title()} down to {now}"


class Strike(NamedTuple):
    """A result on its target, put into words only if the log is read."""

    target: Ship | Missile
    result: str

    def __str__(self) -> str:
        return effect(self.target, self.result)


def lines_of_fire(by: Sequence[Ship | Missile], target: Ship | Missile) -> dict[str, object]:
    """What a board needs to draw an attack."""
    return {"side": by[0].side, "from": tuple([unit.position for unit in by]), "to": target.position}


def suffer(battle: Battle, target: Ship | Missile, result: str) -> None:
    """A result takes effect at once [21.46]."""
    if isinstance(target, Missile):
        if take_hit(target, result) is None:
            del battle.missiles[target.number]
    elif (after := take_hit(target, result)) != target:
        battle.lull = 0
        if after:
            battle.ships[target.number] = after
        else:
            battle.depart(target.number, "destroyed")
