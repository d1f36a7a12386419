"""How `expert` divides a formation into Fire Groups."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from rulesbook.battlefleet.opponents.tactical.fire_control import Sights
from rulesbook.battlefleet.opponents.tactical.gunner import Gunner
from rulesbook.battlefleet.tactical.formations import AcceptGroups, JoinGroup, fire_groups, undivided
from rulesbook.battlefleet.tactical.lasers import GROUP_SIZE
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Advice

MOST_DIVIDED = 8  # ships. A larger formation can be divided in too many ways
WORTH_THE_TROUBLE = 1.02  # times the harm that the usual groups do

_Group = tuple[Ship, ...]


def _divisions(ships: Sequence[Ship]) -> Iterator[list[_Group]]:
    if len(ships) < GROUP_SIZE:
        yield []
    for group in combinations(ships, GROUP_SIZE):
        for others in _divisions([ship for ship in ships if ship not in group]):
            yield [group, *others]


def divide(view: Battle, gunner: Gunner) -> Advice:
    """The next step towards the groups that do most harm this turn. The usual ones leave the strongest laser out."""
    sights, picked = Sights(view, gunner), set(view.picked)

    def gain(groups: list[_Group]) -> float:
        """Over what the same ships do singly, which they still may [23.24]."""
        return sum([max(0, sights.shot(group)[0] - sum([sights.shot((s,))[0] for s in group])) for group in groups])

    for ships in undivided(view, view.side):
        numbers = {ship.number for ship in ships}
        if not picked <= numbers:
            continue
        if len(ships) > MOST_DIVIDED:
            if picked:
                return Advice(JoinGroup(min(numbers - picked)), "Finish the Fire Group.")
            continue
        begun = [groups for groups in _divisions(ships) if picked <= {ship.number for ship in groups[0]}]
        best = max(begun, key=gain)
        if picked or gain(best) > WORTH_THE_TROUBLE * gain(fire_groups(ships)):
            joiner = next(ship for ship in best[0] if ship.number not in picked)
            return Advice(JoinGroup(joiner.number), "At this range, these groups do more harm than the usual ones.")
    return Advice(AcceptGroups(), "The usual groups do as much harm as any.")
