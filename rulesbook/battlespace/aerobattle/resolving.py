"""Rolling for the declared attacks. All fire is at once, so each attacker is taken as it was before any of it."""

from collections import Counter

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.damage import ABOVE_OR_BELOW, take_hit
from rulesbook.battlespace.aerobattle.ground_attacks import RULES, under_fire
from rulesbook.battlespace.aerobattle.gunnery import VERDICTS, angle_of_attack, mounts_bearing, shot_to_hit
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, is_on_board
from rulesbook.battlespace.aerobattle.state import Declared, Sky
from rulesbook.battlespace.battle.gunnery import variants_in
from rulesbook.core import Check, Dice, Hex, Log, Total


def resolve(sky: Sky, dice: Dice, log: Log) -> None:
    if sky.declared:
        volley = _Volley(sky, dice, log)
        for attack in sorted(sky.declared, key=lambda attack: attack.kind != "TAG"):
            _ROLLS[attack.kind](volley, attack)
    if sky.fires:
        sky.fires = tuple(place for place in sky.fires if (place, sky.turn) not in sky.burns_until)


class _Volley:
    def __init__(self, sky: Sky, dice: Dice, log: Log) -> None:
        self.sky, self.before, self.dice, self.log = sky, sky.copy(), dice, log
        self.painted: list[Hex] = []
        self.scored: dict[tuple[str, object], int] = {}  # points so far, by attacker and target

    def _hits(self, attack: Declared, what: str, at: str | Hex, number: Total, points: int = 0) -> bool:
        """`at` is a unit's name, or a hex of the mapboard."""
        roll, shooter = Check(number).roll(self.dice, f"{attack.by}, {what}"), self.before.fighters.get(attack.by)
        cells = (shooter.frame.rests_on if shooter else ()) + variants_in(number)
        if attack.kind == "strafing":
            cells += (ground.BASE.cell("strafing"),)
        is_hit = roll.passed
        scored = self.scored[attack.by, at] = self.scored.get((attack.by, at), 0) + points * is_hit
        aim = at if isinstance(at, str) or is_on_board(at) else "a hex beyond the mapboard"
        shows = {"attack": attack.kind, "by": attack.by, "at": at, "with": what, "needs": number.value}
        shows["is_hit"], shows["scored"] = is_hit, scored
        rule, told, verdict = RULES[attack.kind], "{}, {} at {}: {}: {}.", VERDICTS[is_hit]
        self.log.add(rule, told, attack.by, what, aim, roll, verdict, rests_on=cells, kind="shot", shows=shows)
        return is_hit

    def _wound(self, name: str, points: int, angle: str) -> None:
        self.sky.put(take_hit(self.sky.fighters[name], points, angle, self.dice, self.log, not self.sky.in_space))

    def shoot(self, attack: Declared) -> None:
        attacker, target = self.before.fighters[attack.by], self.before.fighters[attack.target]
        numbers: dict[str, Total] = {}  # by the kind of mount
        for mount, points in mounts_bearing(attacker, target).items():
            if mount.name not in attack.arms or self.sky.fighters[target.name].fate:
                continue
            if mount.kind not in numbers:
                numbers[mount.kind] = shot_to_hit(self.before, attacker, target, mount)
            if self._hits(attack, mount.name, target.name, numbers[mount.kind], points):
                self._wound(target.name, points, angle_of_attack(attacker, target))

    def fire_back(self, attack: Declared) -> None:
        unit, target = self.before.ground[attack.by], self.before.fighters[attack.target]
        line = self.sky.lines[attack.target]
        assert self.sky.board
        number = ground.return_to_hit(unit, target, line)
        for weapon in ground.return_weapons(unit, target, line, self.sky.board):
            is_flying = not self.sky.fighters[target.name].fate
            if is_flying and self._hits(attack, f"{weapon.damage} points", target.name, number, weapon.damage):
                self._wound(target.name, weapon.damage, ABOVE_OR_BELOW)

    def _harm(self, unit: GroundUnit, groups: list[int], rule: str, side: str = "") -> None:
        was = self.sky.ground[unit.name]
        now = was._replace(damage=was.damage + sum(groups))
        self.sky.ground = {**self.sky.ground, unit.name: now}
        end = " It is out of action." if was.is_standing and not now.is_standing else ""
        listed = ", ".join(map(str, groups))
        shows = {"at": unit.name, "points": sum(groups), "is_out": bool(end)}
        told = "{} takes {}{}, in groups of {}.{}"
        self.log.add(rule, told, unit, sum(groups), side, listed, end, kind="harm", shows=shows)

    def rake(self, attack: Declared) -> None:
        fighter = self.before.fighters[attack.by]
        mounts = [mount for mount in fighter.frame.mounts if mount.name in attack.arms]
        for unit in under_fire(self.before, attack):
            number = ground.ground_to_hit(attack.kind, fighter, unit)
            if hits := [x.damage[0] for x in mounts if self._hits(attack, x.name, unit.name, number, x.damage[0])]:
                self._harm(unit, [x for points in hits for x in ground.point_groups(points, 5)], RULES[attack.kind])

    def paint(self, attack: Declared) -> None:
        if self._hits(attack, "TAG", attack.target, ground.ground_to_hit("TAG", self.before.fighters[attack.by])):
            self.painted += attack.hexes

    def bomb(self, attack: Declared) -> None:
        sky, fighter, is_ripple = self.sky, self.before.fighters[attack.by], attack.kind == "ripple bombing"
        left = Counter(fighter.bombs) - Counter(attack.arms)
        sky.put(sky.fighters[fighter.name]._replace(bombs=tuple(left.elements())))
        loads = ground.ripple_loads(attack.arms, len(attack.hexes), attack.doubled) if is_ripple else [attack.arms]
        damage: Counter[Hex] = Counter()
        impacts = []
        for aim, bombs in zip(attack.hexes, loads, strict=True):
            number = ground.ground_to_hit(attack.kind, fighter, is_tagged=aim in self.painted)
            is_true = self._hits(attack, "bombs", aim, number)
            for bomb in bombs:
                impacts.append(impact := aim if is_true else ground.scatter(aim, fighter.facing, self.dice, is_ripple))
                if not is_true:
                    where = impact if is_on_board(impact) else "beyond the mapboard"
                    told, shows = "One {} bomb scatters to {}.", {"from": aim, "at": impact}
                    self.log.add(RULES[attack.kind], told, bomb, where, kind="scatter", shows=shows)
                damage.update(ground.blast(bomb, impact))
                self._sow(bomb, impact)
        for unit in self.before.standing:
            if damage[unit.hex]:
                side = " from the side of the burst"
                if unit.hex in impacts:
                    side = " on the front" if self.dice.roll(f"the side of {unit} that is hit") <= 3 else " on the back"
                self._harm(unit, ground.point_groups(damage[unit.hex], 10), "Damage from Bombs", side)

    def _sow(self, bomb: str, impact: Hex) -> None:
        """Fires and minefields are marked on the board; BattleTech's rules say what they do."""
        sky = self.sky
        if bomb == "inferno" and is_on_board(impact):
            sky.fires = tuple(dict.fromkeys((*sky.fires, impact)))
            sky.burns_until = tuple((dict(sky.burns_until) | {impact: sky.turn + ground.FIRE_TURNS}).items())
            self.log.add("Bombing", "{} is set alight for {} turns.", impact, ground.FIRE_TURNS)
        if bomb == "mine" and (field := [place for place in impact.within(1) if is_on_board(place)]):
            sky.mines = tuple(dict.fromkeys((*sky.mines, *field)))
            self.log.add("Bombing", "A 20-point minefield is laid in and around {}.", impact)


_ROLLS = {
    "air": _Volley.shoot,
    "strafing": _Volley.rake,
    "strike": _Volley.rake,
    "dive bombing": _Volley.bomb,
    "ripple bombing": _Volley.bomb,
    "TAG": _Volley.paint,
    "return fire": _Volley.fire_back,
}
