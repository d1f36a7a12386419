"""Goals for one day of a campaign. They judge where it ends, and not who is met there."""

from collections.abc import Iterator

from rulesbook.core import Bar, Hex
from rulesbook.galleons.campaign.atlas import atlas
from rulesbook.galleons.campaign.encounters import encounter_number
from rulesbook.galleons.campaign.state import Campaign
from rulesbook.galleons.campaign.voyage import RULE, Sail, a_day_from
from rulesbook.tabletop import Patch, Shape
from rulesbook.tabletop.goals import GOLD, Goal, Play
from rulesbook.tabletop.hexes import borders


def _night(play: Play[Campaign]) -> Hex:
    order = play.orders[0]
    return order.hex if isinstance(order, Sail) else play.start.hex


class Meet(Goal[Campaign]):
    """The day's encounter number is from `least` to `most`."""

    least: int = 0
    most: int = 6

    def miss(self, play: Play[Campaign]) -> Bar | None:
        territory, is_patrol = atlas().lands[_night(play)].territory, not isinstance(play.orders[0], Sail)
        if self.least <= (number := encounter_number(territory, is_patrol)) <= self.most:
            return None
        told = "{} in {} territory, the chance of a meeting is {} in 6."
        return Bar("Ship Encounters", told, "On patrol" if is_patrol else "On the move", territory, number)


class ADayFrom(Goal[Campaign]):
    city: str

    def _tomorrow(self, play: Play[Campaign]) -> tuple[Hex, ...]:
        assert play.start.ship
        return a_day_from(play.start.ship, _night(play))

    def miss(self, play: Play[Campaign]) -> Bar | None:
        is_near = atlas().cities[self.city] in self._tomorrow(play)
        return None if is_near else Bar(RULE, "From {}, she cannot reach {} in one day.", _night(play), self.city)

    def marks(self, play: Play[Campaign], pane: str) -> Iterator[Shape]:
        if not play.now.battle:
            yield Patch(borders([atlas().cities[self.city]]), GOLD, 0.45, GOLD, 3)

    def blame(self, play: Play[Campaign], pane: str) -> Iterator[Shape]:
        if not play.now.battle:
            yield Patch(borders(self._tomorrow(play)), edge=GOLD, width=2, is_dashed=True)
