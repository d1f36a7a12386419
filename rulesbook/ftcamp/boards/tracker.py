"""The books in words: the rolls owed, drives, scrolls and score, and the record of every craft."""

from collections.abc import Iterator, Mapping

from rulesbook.core.markup import Html, html_table
from rulesbook.ftcamp.arrivals import ONLINE, STATES, arrival_check
from rulesbook.ftcamp.ftl import ftl_choices
from rulesbook.ftcamp.placing import Returning
from rulesbook.ftcamp.state import OVERSHOT, Battle, Craft
from rulesbook.ftcamp.surface import EDGES, worded
from rulesbook.ftcamp.turn_start import Owed, Rolling, rolls_ahead
from rulesbook.ftcamp.victory import points_before_and_after, scores
from rulesbook.tabletop.nodes import markup, node

Told = tuple[str, str]  # the player that it is about, if any, and the words


def next_rolls(view: Battle) -> tuple[int, list[Owed]]:
    """The turn of the next rolls, and what they are."""
    is_rolling = view.job.step in (Returning.name, Rolling.name)
    now = [owed for owed in rolls_ahead(view, view.turn, view.players) if owed.is_made] if is_rolling else []
    return (view.turn, now) if now else (view.turn + 1, rolls_ahead(view, view.turn + 1, view.players))


def need(view: Battle, owed: Owed, turn: int) -> str:
    """What the die must show. Success Points are known only with the zone that they were spent on."""
    if owed.has_secret_bonus and not (force := view.forces[owed.name]).zone:
        check = arrival_check(force.role, turn, force.ready_on, six_arrives=view.options.six_always_arrives)
        return f"{check}, with any Success Points"
    needs = owed.check.needs
    return f"{max(1, needs)}+ ({float(owed.check.chance):.0%})" if owed.is_made else f"{needs}+, no roll"


def purpose(owed: Owed) -> str:
    return "to arrive" if owed.purpose == "arrival" else "for readiness"


def drive_state(craft: Craft) -> str:
    choices = ftl_choices(craft.charge, craft.has_peaked)
    if craft.is_drive_damaged:
        return "drive damaged"
    if craft.order:
        return f"ordered to {craft.order}"
    if "wait" not in choices:
        return f"must {' or '.join(choices)}"
    return "may jump" if "jump" in choices else ""


def remarks(craft: Craft) -> list[str]:
    found = {
        f"aboard {craft.aboard}": craft.aboard,
        f"towed by {craft.tug}": craft.tug,
        f"{craft.level}/{STATES[craft.level]}": craft.level != ONLINE,
        "FTL damaged": craft.is_drive_damaged,
        "unarmed": not craft.is_armed,
    }
    return [remark for remark, applies in found.items() if applies]


def _table_lines(view: Battle) -> Iterator[str]:
    yield from (f"Due: {due}." for due in (view.scrolls_due if view.turn else ()))
    yield from (f"Scrolled {far} mu to the {edge}." for edge in EDGES if (far := view.scrolled.towards(edge)) > 0)
    if view.scrolled.is_fixed(view.surface):
        yield "It is now fixed."
    if view.drift.speed:
        yield f"Drift: {view.drift}."


def sections(view: Battle) -> dict[str, list[Told]]:
    before, after = points_before_and_after(view)
    scored = [(p, f"{p}: {float(it):.2f} ({after[p]} of {before[p]} left)") for p, it in scores(view).items()]
    if view.outcome:
        return {"Victory Points": scored}
    turn, rolls = next_rolls(view)
    charged = [craft for craft in view.on_table if craft.charge or craft.order]
    found = {
        "Rolls now owed" if turn == view.turn else f"Rolls on turn {turn}": [
            (owed.player, f"{owed.name}, {purpose(owed)}: {need(view, owed, turn)}") for owed in rolls
        ],
        "FTL drives": [(c.player, f"{c.name}: charge {c.charge}, {drive_state(c)}".rstrip(", ")) for c in charged],
        "Coming back": [
            (c.player, f"{c.name}: turn {c.due_back}") for c in view.craft.values() if c.status == OVERSHOT
        ],
        "The table": [("", line) for line in _table_lines(view)],
        "Victory Points so far": scored if view.turn else [],
    }
    return {title: lines for title, lines in found.items() if lines}


def tracker_html(view: Battle, colours: Mapping[str, str]) -> Html:
    def line(player: str, text: str) -> Html:
        dot = node("span", "● ", style=f"color:{colours[player]}", title=player) if player else None
        return markup(node("div", (dot, text)))

    blocks = (
        markup(node("div", (node("b", title), *(line(*told) for told in lines))))
        for title, lines in sections(view).items()
    )
    return markup(node("div", blocks, style="display:flex;flex-wrap:wrap;gap:6px 24px;line-height:1.45"))


def records_html(view: Battle) -> Html:
    header = "Player", "Group", "Ship", "Points", "Hull", "Thrust", "Course", "Speed", "Charge", "State"
    rows = [
        [
            *(craft.player, craft.ship.group, craft.name, craft.ship.points),
            *(f"{craft.hull_left}/{craft.ship.hull}", craft.thrust),
            *((craft.course, craft.speed) if craft.is_on_table else ("", "")),
            craft.charge if craft.ship.ftl else "no FTL",
            ", ".join([worded(craft.at) if craft.is_on_table else craft.status, *remarks(craft)]),
        ]
        for craft in view.craft.values()
    ]
    cell = "padding:2px 5px;text-align:left;border-bottom:1px solid #8883"
    return html_table(header, rows, cell, "border-collapse:collapse;font-size:92%")
