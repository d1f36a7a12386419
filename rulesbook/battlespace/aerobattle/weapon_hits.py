"""After the shooting, each owner chooses the mounts that critical hits have cost [Fighter Critical Hits]."""

from rulesbook.battlespace.aerobattle.damage import CRITICAL_RULE
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.core import Action, Bar, Dice, Log, Order, Step


def _choices(fighter: Fighter) -> list[str]:
    """For its first unsettled hit: the mount crossed out for now, and those that could take its place."""
    return [fighter.unsettled[0], *fighter.spares_for(fighter.unsettled[0])]


class LoseMount(Order[Sky]):
    mount: str

    def bar(self, sky: Sky) -> Bar | None:
        choices = _choices(sky.active)
        return None if self.mount in choices else Bar(CRITICAL_RULE, "The hit takes one of: {}.", ", ".join(choices))

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter = sky.active
        struck, *rest = fighter.unsettled
        lost = tuple(self.mount if name == struck else name for name in fighter.lost_mounts)
        sky.put(fighter._replace(lost_mounts=lost, unsettled=tuple(rest)))
        if self.mount != struck:
            log.add(CRITICAL_RULE, "{} loses {} in place of {}.", fighter, self.mount, struck)
        sky.finish()

    def __str__(self) -> str:
        return f"Lose {self.mount}"


class WeaponHits(Step[Sky]):
    name = "weapon hits"
    title = "Weapon Hits"
    rule = CRITICAL_RULE
    orders = (LoseMount,)

    def begin(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.waiting = tuple([x.name for x in sky.fighters.values() if not x.fate for _ in x.unsettled])

    def asks(self, sky: Sky) -> bool:
        """Only where the mounts differ."""
        choices = _choices(sky.active)
        return len({mount._replace(name="") for mount in sky.active.frame.mounts if mount.name in choices}) > 1

    def pass_on(self, sky: Sky, dice: Dice, log: Log) -> None:
        LoseMount(sky.active.unsettled[0]).carry_out(sky, dice, log)

    def prompt(self, sky: Sky) -> str:
        return f"A critical hit has wrecked a weapon on {sky.active}. Choose which."

    def offers(self, sky: Sky) -> list[Action]:
        return [*map(LoseMount, _choices(sky.active))]
