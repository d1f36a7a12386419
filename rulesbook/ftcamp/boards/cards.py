"""The cards of a craft, of a group that is yet to arrive, and of the battle as a whole."""

from collections.abc import Iterator

from rulesbook.core import Action
from rulesbook.ftcamp.arrivals import ONLINE, STATES
from rulesbook.ftcamp.boards.pointing import Pointing
from rulesbook.ftcamp.boards.previews import nearest_enemy
from rulesbook.ftcamp.boards.tracker import drive_state, need, next_rolls, purpose, remarks, sections
from rulesbook.ftcamp.combat import Damage
from rulesbook.ftcamp.ftl import MAX_CHARGE
from rulesbook.ftcamp.orders import Launch
from rulesbook.ftcamp.state import COMBAT, Battle, Craft, Force
from rulesbook.ftcamp.surface import worded
from rulesbook.tabletop import Boxes, Button, Card, Draft, Fact

_MOST_TO_CLICK = 96  # hull boxes; more have only the dial


def _next_roll(view: Battle, name: str, is_craft: bool) -> Iterator[Fact]:
    turn, rolls = next_rolls(view)
    for owed in rolls:
        if owed.name == name and (owed.purpose == "waking") == is_craft and not view.outcome:
            yield Fact(f"Turn {turn}", f"{need(view, owed, turn)} {purpose(owed)}")


def _hull(craft: Craft, pointing: Pointing | None, order: Action | None) -> Boxes:
    """A click on a box marks it and all before it."""
    hull, lost = craft.ship.hull, craft.damage
    if not (pointing and pointing.step == COMBAT and craft.is_on_table and hull <= _MOST_TO_CLICK):
        return Boxes("Hull", hull, lost)
    counts = range(1, craft.hull_left + 1)
    drafts = {lost + boxes - 1: Draft(Damage(craft.name, boxes)) for boxes in counts}
    faces = [*[""] * lost, *(str(boxes) if boxes % 5 == 0 else "" for boxes in counts)]
    pencilled = range(lost, lost + order.boxes) if isinstance(order, Damage) else ()
    return Boxes("Hull", hull, lost, faces, drafts=drafts, pencilled=pencilled)


def motion_buttons(pointing: Pointing, name: str) -> Iterator[Button]:
    if steering := pointing.steering(name):
        yield Button("Steer…", steering, is_draft=True)
    if placing := pointing.placing(name):
        yield Button("Move…" if pointing.step == COMBAT else "Exact place…", placing, is_draft=True)


def craft_card(view: Battle, craft: Craft, colour: str, pointing: Pointing | None, order: Action | None) -> Card:
    """`pointing` is given if the craft is in hand, with the `order` that is drawn."""
    ship = craft.ship
    rows: list[Fact | Boxes] = [_hull(craft, pointing, order)]
    is_fighting = view.job.step == COMBAT and craft.is_on_table
    if craft.is_on_table and not is_fighting:
        vector = "static" if craft.is_static else f"course {craft.course}, speed {craft.speed}"
        rows.append(Fact("At", f"{worded(craft.at)}, {vector}"))
    thrust = f"{craft.thrust} of {ship.thrust}" if craft.thrust < ship.thrust else str(craft.thrust)
    rows.append(Fact("Thrust", thrust + f", reach {ship.reach}" * craft.is_armed, craft.thrust < ship.thrust))
    if craft.charge or craft.order:
        rows.append(Fact("FTL", f"charge {craft.charge} of {MAX_CHARGE}, {drive_state(craft)}".rstrip(", ")))
    if is_fighting and (enemy := nearest_enemy(view, craft, craft.at)):
        rows.append(Fact("Nearest", enemy))
    if aboard := [rider.name for rider in view.riders(craft.name) if rider.aboard]:
        rows.append(Fact("Bays", ", ".join(aboard)))
    if state := [craft.status] * (not craft.is_on_table and not craft.aboard) + remarks(craft):
        rows.append(Fact("State", ", ".join(state), craft.is_drive_damaged or craft.is_offline))
    buttons = list(motion_buttons(pointing, craft.name)) if pointing else []
    if pointing and Launch(craft.name) in pointing.offers.orders(Launch):
        buttons.append(Button("Launch all", Draft(Launch(craft.name))))
    if not is_fighting:
        rows += _next_roll(view, craft.name, True)
    elif pointing and pointing.step == COMBAT:
        buttons.insert(0, Button("Damage…", pointing.damaging(craft), is_draft=True))
    return Card(craft.name, colour, f"{ship.points} points", rows, buttons)


def group_card(view: Battle, force: Force, colour: str, pointing: Pointing | None) -> Card:
    rows = [Fact("Ships", ", ".join(craft.name for craft in view.members(force.name)) or "not known")]
    if force.entry:
        at, course, speed = force.entry
        rows.append(Fact("Entry", f"{worded(at)}, course {course}, speed {speed}"))
    if force.zone:
        rows.append(Fact("Zone", f"{force.zone.width:g} mu around {worded(view.surface.point(force.zone.middle))}"))
    if force.level != ONLINE:
        rows.append(Fact("State", f"{force.level}/{STATES[force.level]}"))
    buttons = list(motion_buttons(pointing, force.name)) if pointing else []
    return Card(force.name, colour, force.role, [*rows, *_next_roll(view, force.name, False)], buttons)


def books_card(view: Battle) -> Card | None:
    """The tracker. Until there is a turn to keep count of, the briefing has the room."""
    if not view.turn:
        return None
    rows = [Fact(title, "; ".join(text.rstrip(".") for _, text in lines)) for title, lines in sections(view).items()]
    return Card("The books", rows=rows)
