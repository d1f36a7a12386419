"""Declaring attacks on other fighters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from rulesbook.battlespace.aerobattle.damage import EJECTION_RULE, SUIT_MINUTES, lose
from rulesbook.battlespace.aerobattle.fighter import FALLING_BOMBS, Fighter, Mount
from rulesbook.battlespace.aerobattle.gunnery import AIR_RULE, best_volley, mounts_bearing
from rulesbook.battlespace.aerobattle.moving import AeroOrder
from rulesbook.battlespace.aerobattle.state import Declared, Sky
from rulesbook.battlespace.operations.attempts import require
from rulesbook.core.actions import Action, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log


class Arms(tuple[str, ...]):
    """Mounts or bombs, by name."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" if name in FALLING_BOMBS else name for name, count in Counter(self).items())


class CombatOrder(AeroOrder):
    __slots__ = ()

    phases = ("combat",)


def fired_mounts(sky: Sky) -> list[str]:
    return [name for attack in sky.declared if attack.by == sky.queue[0] for name in attack.arms]


def heat_left(sky: Sky) -> int:
    frame, fired = sky.active.frame, fired_mounts(sky)
    return frame.heat_sinks - sum(mount.heat for mount in frame.mounts if mount.name in fired)


def air_shots(sky: Sky, target: Fighter) -> dict[Mount, int]:
    """The active fighter's mounts that could still fire at `target`."""
    fired, heat = fired_mounts(sky), heat_left(sky)
    return {
        m: points for m, points in mounts_bearing(sky.active, target).items() if m.name not in fired and m.heat <= heat
    }


def check_mounts(sky: Sky, names: tuple[str, ...], usable: Iterable[Mount], rule: str) -> None:
    heat = {mount.name: mount.heat for mount in usable}
    is_usable = isinstance(names, tuple) and names and Counter(names) <= Counter(list(heat))
    require(is_usable, rule, f"The mounts that can make that attack are: {', '.join(heat) or 'none'}.")
    total, left = sum(heat[name] for name in names), heat_left(sky)
    require(total <= left, "Weapons Split and Re-scale", f"Those mounts make {total} heat, and {left} sinks are free.")


def volleys(sky: Sky, damage: dict[Mount, int]) -> list[Arms]:
    """The heaviest volley that the heat sinks allow, then each mount alone."""
    heat = heat_left(sky)
    choices = [best_volley(damage.items(), heat), *([mount] for mount in damage if mount.heat <= heat)]
    return list(dict.fromkeys(Arms(mount.name for mount in volley) for volley in choices if volley))


@dataclass(frozen=True, slots=True)
class HoldFire(CombatOrder):
    is_last_resort = True

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.done()

    def __str__(self) -> str:
        return "Hold fire"


@dataclass(frozen=True, slots=True)
class Shoot(CombatOrder):
    """Mounts that are left may then fire at another target."""

    target: str
    mounts: tuple[str, ...]

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        check_mounts(sky, self.mounts, air_shots(sky, sky.enemy(self.target, AIR_RULE)), AIR_RULE)
        sky.declared += (Declared("air", sky.active.name, self.target, tuple(self.mounts)),)
        log.add(AIR_RULE, "{} takes aim at {} with {}.", sky.active, self.target, Arms(self.mounts))

    def __str__(self) -> str:
        return f"Shoot at {self.target}: {Arms(self.mounts)}"


@dataclass(frozen=True, slots=True)
class Eject(AeroOrder):
    """In place of moving or attacking: from any fighter in space, and in air from one that is adrift."""

    phases = ("movement", "combat")
    is_last_resort = True

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        require(not fired_mounts(sky), EJECTION_RULE, f"{fighter} has already taken aim this turn.")
        require(sky.in_space or fighter.is_adrift, EJECTION_RULE, f"{fighter} can still be flown.")
        sky.put(lose(fighter, "is abandoned", EJECTION_RULE, dice, log))
        if sky.in_space:
            log.add(EJECTION_RULE, "The suit will last {} minutes, or as many turns.", SUIT_MINUTES)
        sky.lines.pop(fighter.name, None)
        sky.done()

    def __str__(self) -> str:
        return "Eject"


def air_attacks(sky: Sky) -> list[Sequence[Action]]:
    """What the active fighter can shoot at. Only a cripple is asked about ejecting, which spares a click a turn."""
    fighter = sky.active
    offers: list[Sequence[Action]] = []
    for target in sky.flying:
        if target.side != fighter.side and (choices := volleys(sky, air_shots(sky, target))):
            offers.append(Menu("Shoot", partial(Shoot, target.name), {"mounts": choices}, target.name))
    is_crippled = fighter.is_adrift or (sky.in_space and not fighter.working_mounts)
    return [*offers, [Eject()]] if is_crippled and not fired_mounts(sky) else offers
