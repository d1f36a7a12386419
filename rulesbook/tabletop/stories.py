"""A story: which events of a rule set are worth telling afterwards, and how a turn's fire is summed up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from rulesbook.core import Rules, counted
from rulesbook.core.events import Event
from rulesbook.core.wording import tallied
from rulesbook.tabletop.shapes import Pane

_MOST_NAMED = 3  # of those who fire on one target


class Attack(NamedTuple):
    by: str
    at: str
    is_hit: bool


class Harm(NamedTuple):
    """Something that befell a piece. A `number` is added up with others, and `what` is then a noun.

    Those that come `under` the same words are listed together after them.
    """

    at: str
    what: str
    number: int = 0
    plural: str = ""
    under: str = ""


class Story:
    """By default every event is told. One from a save that no longer replays has its text, but not its parts."""

    opening = "Set-up"  # the title of what comes before the first heading
    is_mustered_in_opening = False  # the forces are not known until that is over
    is_drawn_before_battles = False  # a war or campaign whose map has changed by the time that a battle begins
    is_drawn_before_the_end = False  # of a turn, since its last step changes the date
    caveat = ""  # about the pictures, with {} for the side that they are drawn for
    picture: tuple[int, int] = (400, 270)  # the pixels that one pane needs
    kinds: tuple[str, ...] = ()  # the events that are told in their own words, by kind or by rule
    rules: tuple[str, ...] = ()

    def heading(self, event: Event) -> str:
        """The title of the turn that this event begins, if it begins one."""
        return event.text if event.kind == "heading" else ""

    def title(self, heading: str, events: Sequence[Event]) -> str:
        return heading

    def battle(self, event: Event) -> str:
        """In a war or campaign, the name of the battle that this event begins."""
        return ""

    def is_own(self, event: Event) -> bool:
        """In a war or campaign, whether this event comes from outside a battle, and so shows that one is over."""
        return True

    def attack(self, event: Event) -> Attack | None:
        return None

    def harms(self, event: Event) -> Iterable[Harm]:
        return ()

    def entry(self, event: Event) -> tuple[str, str] | None:
        """For an event that comes by the dozen: the words that begin a list, and what it adds to that list."""
        return None

    def line(self, event: Event) -> str:
        """Of any other event. It is empty if the event is not worth telling."""
        is_told = event.kind in self.kinds or event.rule in self.rules or not (self.kinds or self.rules)
        return event.text if is_told and event.kind != "heading" else ""

    def tidied(self, pane: Pane) -> Pane:
        """Without what would crowd a small picture."""
        return pane

    def told(self, events: Sequence[Event]) -> list[str]:
        """A turn in a few lines. All that one piece suffered is one line, in the place where it began."""
        order: dict[tuple[str, str], list[str]] = {}  # pieces, and the words that begin lines
        attacks: list[Attack] = []
        harms: list[Harm] = []
        times = Counter[str]()  # of each line
        for event in events:
            attack, suffered = self.attack(event), list(self.harms(event))
            attacks += [attack] if attack else []
            harms += suffered
            for name in (*([attack.at] if attack and attack.is_hit else []), *(harm.at for harm in suffered)):
                order[name, ""] = []
            if entry := self.entry(event):
                order.setdefault(("", entry[0]), []).append(entry[1])
            elif not (attack or suffered) and (line := self.line(event)):
                order["", line] = []
                times[line] += 1
        lines = [
            _suffering(piece, attacks, harms) if piece else _line(words, items, times[words])
            for (piece, words), items in order.items()
        ]
        if missed := [attack for attack in attacks if (attack.at, "") not in order]:
            lines.append(f"{counted(len(missed), 'shot')} at {_listed(it.at for it in missed)} did no harm.")
        return lines


def _line(words: str, items: Sequence[str], times: int) -> str:
    return f"{words} {', '.join(tallied(items))}." if items else words + f" ({times} times)" * (times > 1)


def _listed(names: Iterable[str]) -> str:
    *first, last = distinct = list(dict.fromkeys(names))
    if len(distinct) > _MOST_NAMED:
        first, last = distinct[: _MOST_NAMED - 1], f"{len(distinct) - _MOST_NAMED + 1} others"
    return f"{', '.join(first)} and {last}" if first else last


def _tally(harms: Sequence[Harm]) -> Iterator[str]:
    sums, lists = Counter[tuple[str, str]](), dict[str, list[str]]()
    for harm in harms:
        if harm.number:
            sums[harm.what, harm.plural] += harm.number
        else:
            lists.setdefault(harm.under, []).append(harm.what)
    if sums:
        yield f"loses {', '.join(counted(count, *noun) for noun, count in sums.items())}"
    yield from (f"{under} {', '.join(dict.fromkeys(items))}".strip() for under, items in lists.items())


def _suffering(name: str, attacks: Sequence[Attack], harms: Sequence[Harm]) -> str:
    shots = [attack for attack in attacks if attack.at == name]
    parts = list(_tally([harm for harm in harms if harm.at == name]))
    if hits := [shot for shot in shots if shot.is_hit]:
        share = f" ({len(hits)} of {len(shots)} shots)" * (len(shots) > 1)
        parts.insert(0, f"hit by {_listed(hit.by for hit in hits)}{share}")
    return f"{name}: {'; '.join(parts)}."


def story_for(rules: Rules[Any, Any, Any]) -> Story:
    """A game's `boards/story.py` names them in `STORIES`, by the name of the rules."""
    package = f"rulesbook.{rules.game}.boards"
    is_there = find_spec(package) and hasattr(import_module(package), "__path__") and find_spec(f"{package}.story")
    stories: dict[str, Story] = import_module(f"{package}.story").STORIES if is_there else {}
    return stories.get(rules.name, Story())
