"""The turn tracker, and the record of every craft."""

from html import escape

import ipywidgets as w

from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.ftcamp.arrivals import ONLINE, STATES
from rulesbook.ftcamp.ftl import ftl_choices
from rulesbook.ftcamp.state import OVERSHOT, Battle, Craft
from rulesbook.ftcamp.surface import EDGES, worded
from rulesbook.ftcamp.turn_start import Owed, rolls_ahead
from rulesbook.ftcamp.victory import points_before_and_after, scores
from rulesbook_widgets.drawing.style import livery
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.text import grid


def _line(view: Battle, player: str, text: str) -> str:
    colour, _, glyph = livery(view.players.index(player))
    return f'<div><span style="color:{colour}" title="{escape(player)}">{glyph}</span> {escape(text)}</div>'


def _roll_line(view: Battle, owed: Owed, viewer: str) -> str:
    check, purpose = owed.check, "to arrive" if owed.purpose == "arrival" else "for readiness"
    if owed.player != viewer and owed.purpose == "arrival" and view.forces[owed.name].parent:
        need = f"{check}, with any Success Points"
    elif owed.is_possible:
        need = f"{max(1, check.needs)}+ ({float(check.chance):.0%})"
    else:
        need = f"{check.needs}+, no roll"
    return _line(view, owed.player, f"{owed.name}, {purpose}: {need}")


def _drive_line(view: Battle, craft: Craft) -> str:
    choices = ftl_choices(craft.charge, craft.has_peaked)
    duty = (
        "may jump"
        if "wait" in choices and "jump" in choices
        else f"must {' or '.join(choices)}" * ("wait" not in choices)
    )
    state = "drive damaged" if craft.is_drive_damaged else f"ordered to {craft.order}" if craft.order else duty
    return _line(view, craft.player, f"{craft.name}: charge {craft.charge}" + f", {state}" * bool(state))


def _table_lines(view: Battle) -> list[str]:
    told = [f"Due: {due}." for due in view.scrolls_due] if view.turn else []
    told += [f"Scrolled {far} mu to the {edge}." for edge in EDGES if (far := view.scrolled.towards(edge)) > 0]
    told += ["It is now fixed."] * view.scrolled.is_fixed(view.surface)
    told += [f"Drift: {view.drift}."] * bool(view.drift.speed)
    return [f"<div>{escape(line)}</div>" for line in told]


def _score_lines(view: Battle) -> list[str]:
    before, after = points_before_and_after(view)
    found = scores(view).items()
    return [_line(view, p, f"{p}: {float(score):.2f} ({after[p]} of {before[p]} left)") for p, score in found]


def tracker_html(view: Battle, viewer: str) -> str:
    now = [owed for owed in rolls_ahead(view, view.turn) if owed.is_possible] if view.turn else []
    now *= any(task.kind == "rolls" for task in view.agenda)
    later = [] if now else rolls_ahead(view, view.turn + 1)
    away = [craft for craft in view.craft.values() if craft.status == OVERSHOT]
    parts = {
        "Rolls now owed": [_roll_line(view, owed, viewer) for owed in now],
        f"Rolls on turn {view.turn + 1}": [_roll_line(view, owed, viewer) for owed in later],
        "FTL drives": [_drive_line(view, craft) for craft in view.on_table if craft.charge or craft.order],
        "Coming back": [_line(view, craft.player, f"{craft.name}: turn {craft.due_back}") for craft in away],
        "The table": _table_lines(view),
        "Victory Points so far": _score_lines(view) if view.turn else [],
    }
    if not view.agenda:
        parts = {"Victory Points": _score_lines(view)}
    body = "".join(f'<div style="margin-bottom:6px"><b>{t}</b>{"".join(x)}</div>' for t, x in parts.items() if x)
    return f'<div style="line-height:1.4;font-size:92%">{body}</div>'


def _state(craft: Craft) -> str:
    told = [f"aboard {craft.aboard}"] * bool(craft.aboard) + [f"towed by {craft.tug}"] * bool(craft.tug)
    told += [f"{craft.level}/{STATES[craft.level]}"] * (craft.level != ONLINE)
    told += ["FTL damaged"] * craft.is_drive_damaged + ["unarmed"] * (not craft.is_armed)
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
