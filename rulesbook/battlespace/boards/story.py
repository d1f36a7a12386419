"""What an after-action report tells of a fleet battle and of an AeroBattle."""

from collections.abc import Iterator

from rulesbook.core.events import Event
from rulesbook.tabletop.stories import Attack, Harm, Story

_BAYS = ("Weapons Bays", "Capital Weapons Bays")


class BattleStory(Story):
    kinds = ("wreck", "boarding")
    rules = (
        "Boarding Actions",
        "Clan Rules of Engagement",
        "Damage to Fighters",
        "Dropping Troops",
        "Emergency Exit Systems",
        "Mapsheets",
        "Attacking the Jump Sail",
    )

    def attack(self, event: Event) -> Attack | None:
        shows = event.shows
        return Attack(shows["by"], shows["at"], shows["hit"]) if shows and event.kind in ("shot", "strike") else None

    def harms(self, event: Event) -> Iterator[Harm]:
        if len(event.parts) == 1:
            return
        if event.rule in _BAYS:
            yield Harm(str(event.parts[0]), "weapons bay", 1)
        elif event.rule == "Applying Damage" and isinstance(event.parts[1], int):
            yield Harm(str(event.parts[0]), "point", event.parts[1])
        elif event.rule == "Critical Damage":
            struck = [cell.value for cell in event.rests_on if "weapons" not in cell.value]
            yield from (Harm(str(event.parts[1]), system, under="critical:") for system in struck)

    def line(self, event: Event) -> str:
        return event.text if event.rule == "Control Rolls" and not event.rolls else super().line(event)


class AeroStory(Story):
    kinds = ("fate",)
    rules = ("Ejection",)

    def attack(self, event: Event) -> Attack | None:
        shows = event.shows
        if not shows or event.kind != "shot":
            return None
        return Attack(shows["by"], shows["at"] if isinstance(shows["at"], str) else "the ground", shows["is_hit"])

    def harms(self, event: Event) -> Iterator[Harm]:
        if event.kind == "harm" and (shows := event.shows):
            yield Harm(shows["at"], "point", shows["points"])
            if shows["is_out"]:
                yield Harm(shows["at"], "out of action")
        elif event.rule == "Expanded Combat Rules" and len(event.parts) > 1:
            fighter, points, *_ = event.parts
            yield Harm(str(fighter), "point", points)

    def line(self, event: Event) -> str:
        return event.text if event.rule == "Fighter Critical Hits" and event.cells else super().line(event)


STORIES = {"battle": BattleStory(), "aerobattle": AeroStory()}
