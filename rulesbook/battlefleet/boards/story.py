"""What an after-action report tells of a battle and of the war."""

from collections.abc import Iterator

from rulesbook.battlefleet.boards.war.silhouettes import AGENT
from rulesbook.battlefleet.tactical.damage import Strike
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.core.events import Event
from rulesbook.tabletop import Pane, Text
from rulesbook.tabletop.stories import Attack, Harm, Story

_FIRST_TACTICAL_SECTION = 16


def _effect(event: Event) -> str:
    """Empty if the attack missed, or did nothing."""
    *_, strike = event.parts
    said = str(strike) if isinstance(strike, Strike) else event.text
    return "" if said.endswith(("miss.", "no effect", "no effect.")) else said


class BattleStory(Story):
    opening = "Turn 1"
    rules = ("16.42", "19.24", "20.53", "20.54", "22.14", "25.24", "26.13", "27.15", "27.17")

    def attack(self, event: Event) -> Attack | None:
        if event.kind != "strike" or not isinstance(event.parts[-1], Strike):
            return None
        by, at, *_ = event.parts
        if isinstance(at, Missile):
            return None
        return Attack(str(by).removeprefix("Fire ").replace(", ", "/"), str(at), bool(_effect(event)))

    def harms(self, event: Event) -> Iterator[Harm]:
        if (attack := self.attack(event)) and attack.is_hit:
            yield Harm(attack.at, _effect(event))

    def entry(self, event: Event) -> tuple[str, str] | None:
        match event.rule, event.parts:
            case "22.14", (Ship() as carrier, unit):
                return f"Launched by {carrier.side}:", "missile" if isinstance(unit, Missile) else "fighter"
            case "21.43", (_, Missile() as missile, *_) if _effect(event):
                return "Shot down:", f"{missile.side} missile"
            case "19.24" | "20.54", (Ship() as ship,):
                return "Withdrawn:" if event.rule == "19.24" else "Drifted off the Display:", str(ship)
            case "26.2", (Ship() as ship, _, fate):
                return f"Cripples, {fate}:", str(ship)
        return None

    def line(self, event: Event) -> str:
        return _effect(event) if event.kind == "strike" else super().line(event)


class WarStory(Story):
    opening = "The revolt"
    is_mustered_in_opening = is_drawn_before_the_end = True
    caveat = "The maps are the charts of {}, on which the enemy's strength is not known."
    picture = 480, 400
    kinds = ("news", "round")
    rules = ("6.24", "9.14", "9.47", "9.53", "9.82", "11.24", "15.22", "15.25")

    def battle(self, event: Event) -> str:
        return event.text.partition(" begins")[0] if event.kind == "battle" else ""

    def tidied(self, pane: Pane) -> Pane:
        """Agents are drawn only while a roll waits for them."""
        marks = [mark for mark in pane.marks if not (isinstance(mark, Text) and mark.text.startswith("Agents at"))]
        return pane._replace(marks=marks, pieces=[piece for piece in pane.pieces if piece.craft != AGENT])

    def is_own(self, event: Event) -> bool:
        return int(event.rule.partition(".")[0]) < _FIRST_TACTICAL_SECTION

    def entry(self, event: Event) -> tuple[str, str] | None:
        match event.rule, event.parts:
            case "8.31", (side, _, world):
                return f"Task Forces of {side} reach", world
            case "9.14", (side, world):
                return f"Ships of {side} withdraw from", world
            case "9.53", (side, unit):
                return f"Destroyed, of {side}:", unit.kind.lower()
        return None

    def line(self, event: Event) -> str:
        section, shows = event.rule.partition(".")[0], event.shows or {}
        if event.kind == "round" and shows:
            told = "Battle of {}: the attacker loses {} in strength, and the defender {}."
            return told.format(shows["world"], *shows["losses"])
        if event.kind == "news" and section == "6" and shows:
            return f"{shows['world']} {shows['says']}."
        is_morale_moved = section == "10" and not event.rolls
        return event.text if is_morale_moved or section == "13" else super().line(event)


STORIES = {"tactical": BattleStory(), "strategic": WarStory()}
