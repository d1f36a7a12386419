"""What each combat result does [18.3, 21.6]."""

from typing import TypeVar

from rulesbook.battlefleet.tactical.ships import Missile, Ship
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
    return target._replace(left=target.left._replace(**{track: max(0, getattr(target.left, track) - boxes)}))


def effect(target: Ship | Missile, result: str) -> str:
    """A result's effect on a target, in words."""
    after = take_hit(target, result)  # type: ignore[type-var]
    if after is None:
        return "destroyed"
    if after == target or isinstance(after, Missile):
        return "no effect"
    track, _ = _track_hit(result)
    if getattr(after.left, track) == 0:
        return (
            "crippled"
            if track == "burn"
            else "neutralized"
            if after.is_neutralized and track == "laser"
            else f"{track.title()} destroyed"
        )
    now = {"laser": after.laser_strength, "repair": after.repair_capacity}.get(track, getattr(after.left, track))
    return f"{track.title()} down to {now}"
