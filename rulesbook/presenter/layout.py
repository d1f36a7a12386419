"""A frame as a page. `table.css` says how it looks."""

from rulesbook.presenter import parts
from rulesbook.presenter.frame import Control, Frame, Note, Sheet, Task
from rulesbook.presenter.parts import control
from rulesbook.presenter.viewer import Viewer
from rulesbook.tabletop.nodes import Node, node


def _task_header(frame: Frame, task: Task) -> Node:
    tabs = node("nav.rb-tabs", map(control, task.tabs), aria_label="Mistakes" if task.is_review else "Puzzles")
    titles = node("h2", frame.title, title=frame.title), node("span.rb-stage", frame.stage)
    return node("header.rb-header", (*titles, tabs, control(Control("Rules", "rules"))))


def _header(frame: Frame) -> Node:
    if frame.task:
        return _task_header(frame, frame.task)
    marks = [
        node(
            "button",
            mark.title.removesuffix(" Phase"),
            mark.title,
            data_do="rule",
            data_value=mark.rule,
            aria_current=mark.is_lit and "step",
            tabindex=-1,
        )
        for mark in frame.track
    ]
    house = node("button.rb-house", "House rules", "house", data_do="house", title=frame.house) if frame.house else None
    tools = house, control(Control("Goal", "goal")), control(Control("Rules", "rules"))
    more = node("button", "⋯", "menu", data_do="menu", aria_label="Players and files", title="Players and files")
    titles = node("h2", frame.title, title=frame.title), node("span.rb-stage", frame.stage)
    return node("header.rb-header", (*titles, node("nav.rb-track", marks, aria_label="Phases"), *tools, more))


def _prompt(frame: Frame) -> Node:
    told = node("b", frame.prompt.lead), f" {frame.prompt.rest} ", parts.rule_link(frame.prompt_rule)
    words = node("p.rb-words", told, role="status")
    bar = None if frame.progress is None else node("progress", max=100, value=frame.progress, aria_label="Progress")
    return node("div.rb-prompt", (words, bar, *map(control, frame.buttons), control(frame.go, "button.rb-go")))


def _note(note: Note) -> Node:
    shut = node("button.rb-shut", "×", data_do="dismiss", data_value=note.text, aria_label="Dismiss")
    words = node("span", (note.text, " ", parts.rule_link(note.rule)))
    return node(
        f"div.rb-note.rb-{note.tone}", (words, shut), note.text, role="alert" if note.tone == "warning" else "note"
    )


def _sheet(sheet: Sheet) -> Node:
    top = node("header", (node("h3", sheet.title), node("button.rb-shut", "×", data_do="close", aria_label="Close")))
    slot = node("div.rb-slot", None, data_slot=sheet.slot) if sheet.slot else None
    body = node("div.rb-scroll", (node("div.rb-prose", sheet.body), slot), sheet.title)
    return node("section.rb-sheet", (top, body), role="dialog", aria_label=sheet.title, tabindex=-1)


def _board(frame: Frame, viewer: Viewer) -> Node:
    skip = node("button.rb-skip", "Skip ▸▸", data_skip=True) if frame.is_playing_back else None
    curtain = node("div.rb-curtain", parts.notice(frame.curtain, "section.rb-notice")) if frame.curtain else None
    sheet = _sheet(frame.sheet) if frame.sheet else None
    return node(
        "div.rb-board",
        (viewer.draw(*frame.picture), node("div.rb-notes", map(_note, frame.notes)), skip, curtain, sheet),
    )


def _result(frame: Frame) -> Node:
    lines = [parts.line(line, True) for line in frame.result]
    if frame.briefing:
        return node(
            "section.rb-result.rb-briefing",
            (
                node("div.rb-scroll", parts.notice(frame.briefing, "div.rb-notice"), "briefing"),
                parts.levels(frame.levels),
            ),
        )
    again = node("button.rb-link", "replay ▸", data_do="replay") if lines else None
    body = lines or node("span.rb-aside", "Nothing yet.")
    inside = (
        node("header", (node("h3", "Since your last choice"), again)),
        node("div.rb-scroll", body, f"at {frame.move}"),
    )
    return node(
        f"section.rb-result.{'rb-news' * bool(lines)}", inside, aria_live="off" if frame.is_playing_back else "polite"
    )


def _log(frame: Frame) -> Node:
    points, back = frame.past
    slider = node(
        "input",
        type="range",
        min=-points,
        max=0,
        value=-back,
        data_do="look back",
        aria_label="Look back",
        title="Look back",
    )
    lines = node("div.rb-lines", [parts.line(line, False) for line in frame.log])
    top = node("header", (node("h3", "Log"), slider if points else None))
    return node("section.rb-log", (top, node("div.rb-scroll", lines)), aria_label="Log")


def _side(frame: Frame) -> Node:
    card = parts.record(frame.card, frame.record) if frame.card else None, parts.orders(frame.orders)
    roster = [
        node(
            "button",
            (parts.name(span), node("small", f" {status}") if status else None),
            span.piece,
            data_name=span.piece,
        )
        for span, status in frame.roster
    ]
    task, is_review = frame.task, bool(frame.task and frame.task.is_review)
    boxes = (
        parts.notice(task.notice, f"section.rb-task.rb-notice.{'rb-review' * is_review}") if task else None,
        node("section.rb-card", card, aria_label="Card") if any(card) else None,
        node("section.rb-roster", roster, aria_label="Your pieces") if roster else None,
        None if is_review else _result(frame),
        _log(frame) if is_review or not task else None,
    )
    return node("aside.rb-side", boxes)


def page(frame: Frame, viewer: Viewer) -> Node:
    inside = _header(frame), _prompt(frame), _board(frame, viewer), _side(frame)
    marks = {"data_move": frame.move, "data_side": frame.side, "data_moment": frame.moment}
    return node(
        f"div.rb-table.rb-look.{'rb-playing' * frame.is_playing_back}",
        inside,
        "",
        **marks,
        role="region",
        aria_label=frame.title,
    )
