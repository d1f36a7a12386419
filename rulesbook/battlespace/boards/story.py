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
    picture = 400, 240
    kinds = ("fate",)
    rules = ("Ejection",)

    def attack(self, event: Event) -> Attack | None:
        shows = event.shows
        is_aimed = shows and event.kind == "shot" and isinstance(shows["at"], str)
        return Attack(shows["by"], shows["at"], shows["is_hit"]) if shows and is_aimed else None

    def entry(self, event: Event) -> tuple[str, str] | None:
        if event.kind != "shot" or not event.shows or self.attack(event):
            return None
        return f"{event.shows['by']} bombs:", "on its mark" if event.shows["is_hit"] else "scattered"

    def harms(self, event: Event) -> Iterator[Harm]:
        if event.kind == "harm" and (shows := event.shows):
            yield Harm(shows["at"], "point", shows["points"])
            if shows["is_out"]:
                yield Harm(shows["at"], "out of action")
        elif event.rule == "Expanded Combat Rules" and len(event.parts) > 1:
            fighter, points, *_ = event.parts
            yield Harm(str(fighter), "point", points)

    def line(self, event: Event) -> str:
        is_critical = event.rule == "Fighter Critical Hits" and any(cell.value != "none" for cell in event.cells)
        return event.text if is_critical else super().line(event)


STORIES = {"battle": BattleStory(), "aerobattle": AeroStory()}
