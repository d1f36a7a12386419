"""What an after-action report tells of a battle and of the campaign."""

from collections.abc import Iterator, Sequence

from rulesbook.core.events import Event
from rulesbook.galleons.boards.telling import headline
from rulesbook.tabletop import Pane, Text
from rulesbook.tabletop.stories import Attack, Harm, Story

_LOST = {"hull": ("hull box", "hull boxes"), "men": ("man", "men")}
_CRUISE = "Campaign Movement"


class BattleStory(Story):
    kinds = ("ram", "collision", "grapple", "torpedo", "blast", "trim", "crash", "boarding", "melee", "capture")
    rules = (
        "Wind Direction",
        "Aerial Bombardment",
        "Boarding Actions",
        "Ship's Crew",
        "Towing",
        "Scenario 3",
        "Scenario 6",
    )

    def heading(self, event: Event) -> str:
        """Each player's phase has a heading of its own, which begins with the turn."""
        turn = super().heading(event).partition(":")[0]
        return turn if turn.startswith("Turn") else ""

    def attack(self, event: Event) -> Attack | None:
        shows = event.shows
        return Attack(shows["by"], shows["at"], shows["hits"] > 0) if shows and event.kind in ("shot", "drop") else None

    def harms(self, event: Event) -> Iterator[Harm]:
        if not (shows := event.shows):
            return
        if event.kind in _LOST and shows["hits"]:
            noun, plural = _LOST[event.kind]
            yield Harm(shows["at"], noun, shows["hits"], plural)
        elif event.kind == "gun":
            yield Harm(shows["at"], "gun", 1)
        elif event.kind == "critical":
            yield Harm(shows["at"], shows["weapon"], under="critical:")

    def line(self, event: Event) -> str:
        return super().line(event) and (headline(event) or event.text)


class CampaignStory(Story):
    is_mustered_in_opening = is_drawn_before_battles = True
    picture = 460, 340
    rules = ("Getting Started", "Money", "Experience", "An Epic Trek")

    def heading(self, event: Event) -> str:
        return ""

    def title(self, heading: str, events: Sequence[Event]) -> str:
        days = [event.text.partition(":")[0] for event in events if event.rule == _CRUISE]
        if len(days) > 1:
            return f"Days {days[0].removeprefix('Day ')} to {days[-1].removeprefix('Day ')}"
        return days[0] if days else "Afterwards"

    def battle(self, event: Event) -> str:
        return event.text.removesuffix(".") if event.kind == "sighting" else ""

    def tidied(self, pane: Pane) -> Pane:
        """The territories' names, which are in capitals, would cover the cities'."""
        return pane._replace(marks=[it for it in pane.marks if not (isinstance(it, Text) and it.text.isupper())])

    def is_own(self, event: Event) -> bool:
        return event.rule in (_CRUISE, *self.rules) and event.kind != "heading"

    def told(self, events: Sequence[Event]) -> list[str]:
        return super().told(events) + [event.text for event in events if event.rule == _CRUISE][-1:]


STORIES = {"battle": BattleStory(), "campaign": CampaignStory()}
