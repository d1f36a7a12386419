"""The turn tracker, and the record of every craft."""

from html import escape

import ipywidgets as w

from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.ftcamp.arrivals import ONLINE, STATES, arrival_check
from rulesbook.ftcamp.ftl import ftl_choices
from rulesbook.ftcamp.placing import Returning
from rulesbook.ftcamp.state import OVERSHOT, Battle, Craft
from rulesbook.ftcamp.surface import EDGES, worded
from rulesbook.ftcamp.turn_start import Owed, Rolling, rolls_ahead
from rulesbook.ftcamp.victory import points_before_and_after, scores
from rulesbook.tabletop.colours import livery
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.text import grid


def _line(view: Battle, player: str, text: str) -> str:
    colour, _, glyph = livery(view.players.index(player))
    return f'<div><span style="color:{colour}" title="{escape(player)}">{glyph}</span> {escape(text)}</div>'


def _roll_line(view: Battle, owed: Owed, turn: int, viewer: str) -> str:
    check, purpose = owed.check, "to arrive" if owed.purpose == "arrival" else "for readiness"
    if owed.player != viewer and owed.has_secret_bonus:
        force = view.forces[owed.name]
        need = f"{arrival_check(force.role, turn, force.ready_on)}, with any Success Points"
    elif owed.is_made:
        need = f"{max(1, check.needs)}+ ({float(check.chance):.0%})"
    else:
        need = f"{check.needs}+, no roll"
    return _line(view, owed.player, f"{owed.name}, {purpose}: {need}")


def _drive_line(view: Battle, craft: Craft) -> str:
    choices = ftl_choices(craft.charge, craft.has_peaked)
    told = [f"{craft.name}: charge {craft.charge}"]
    if craft.is_drive_damaged:
        told.append("drive damaged")
    elif craft.order:
        told.append(f"ordered to {craft.order}")
    elif "wait" not in choices:
        told.append(f"must {' or '.join(choices)}")
    elif "jump" in choices:
        told.append("may jump")
    return _line(view, craft.player, ", ".join(told))


def _table_lines(view: Battle) -> list[str]:
    told = [f"Due: {due}." for due in view.scrolls_due] if view.turn else []
    told += [f"Scrolled {far} mu to the {edge}." for edge in EDGES if (far := view.scrolled.towards(edge)) > 0]
    if view.scrolled.is_fixed(view.surface):
        told.append("It is now fixed.")
    if view.drift.speed:
        told.append(f"Drift: {view.drift}.")
    return [f"<div>{escape(line)}</div>" for line in told]


def _score_lines(view: Battle) -> list[str]:
    before, after = points_before_and_after(view)
    found = scores(view).items()
    return [_line(view, p, f"{p}: {float(score):.2f} ({after[p]} of {before[p]} left)") for p, score in found]


def tracker_html(view: Battle, viewer: str) -> str:
    is_rolling = view.job.step in (Returning.name, Rolling.name)
    now = [owed for owed in rolls_ahead(view, view.turn, view.players) if owed.is_made] if is_rolling else []
    later = [] if now else rolls_ahead(view, view.turn + 1, view.players)
    away = [craft for craft in view.craft.values() if craft.status == OVERSHOT]
    parts = {
        "Rolls now owed": [_roll_line(view, owed, view.turn, viewer) for owed in now],
        f"Rolls on turn {view.turn + 1}": [_roll_line(view, owed, view.turn + 1, viewer) for owed in later],
        "FTL drives": [_drive_line(view, craft) for craft in view.on_table if craft.charge or craft.order],
        "Coming back": [_line(view, craft.player, f"{craft.name}: turn {craft.due_back}") for craft in away],
        "The table": _table_lines(view),
        "Victory Points so far": _score_lines(view) if view.turn else [],
    }
    if view.outcome:
        parts = {"Victory Points": _score_lines(view)}
    body = "".join(f'<div style="margin-bottom:6px"><b>{t}</b>{"".join(x)}</div>' for t, x in parts.items() if x)
    return f'<div style="line-height:1.4;font-size:92%">{body}</div>'


def _state(craft: Craft) -> str:
    remarks = {
        f"aboard {craft.aboard}": craft.aboard,
        f"towed by {craft.tug}": craft.tug,
        f"{craft.level}/{STATES[craft.level]}": craft.level != ONLINE,
        "FTL damaged": craft.is_drive_damaged,
        "unarmed": not craft.is_armed,
    }
    told = [remark for remark, applies in remarks.items() if applies]
    return ", ".join([worded(craft.at) if craft.is_on_table else craft.status, *told])


def records_html(view: Battle) -> str:
    header = "Player", "Group", "Ship", "Points", "Hull", "Thrust", "Course", "Speed", "Charge", "State"
    rows = [
        [
            *(craft.player, craft.ship.group, craft.name, craft.ship.points),
            *(f"{craft.hull_left}/{craft.ship.hull}", craft.thrust),
            *((craft.course, craft.speed) if craft.is_on_table else ("", "")),
            *(craft.charge if craft.ship.ftl else "no FTL", _state(craft)),
        ]
        for craft in view.craft.values()
    ]
    return grid(header, rows)


class TurnTracker(Exhibit):
    """The rolls owed, drives, scrolls and score, as `side` knows them. The play panel shows this beside the plan."""

    def __init__(self, game: Game, side: str | None = None) -> None:
        super().__init__()
        side = side or game.to_act or game.sides[0]
        with using(game.figures):
            self.text = w.HTML(tracker_html(game.view(side), side))
        self.children = (self.text,)

    def still_html(self) -> str:
        return str(self.text.value)
