"""How things stand, as one frame."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulesbook.core.players import opponents
from rulesbook.presenter.buttons import button_for, buttons_for, dials_for
from rulesbook.presenter.frame import Control, Frame, Note, Notice, Orders, Span
from rulesbook.presenter.levels import offered_levels
from rulesbook.presenter.parts import box_name
from rulesbook.presenter.standing import Standing
from rulesbook.presenter.telling import ending, house_rules_of, opening, title_of
from rulesbook.study.review import has_coach
from rulesbook.tabletop import Boxes, Button, Draft, Prompt

_WAIT = Control("Waiting…", "", is_enabled=False)
THINKING = Control("Thinking…", "wait")  # it does nothing, but a disabled button would lose the keyboard's focus
_TO_THE_REVIEW = Control("Back to the review", "debrief", "back")
_REPORT = Control("After-action report", "print", "report")  # rulesbook/paper/printer.py answers "print"


def _named(buttons: list[Button], taken: dict[str, Button]) -> list[Control]:
    """A click reports a button by its text, which stays true from one frame to the next."""
    controls = []
    for button in buttons:
        name = button.text
        while name in taken:
            name += "'"
        taken[name] = button
        controls.append(Control(button.text, "order", name, is_on=button.is_on))
    return controls


def _order_buttons(standing: Standing) -> tuple[list[Button], list[Button], list[Button]]:
    """Those beside the blue button, those on the card, and those under "More"."""
    decision, board = standing.decision, standing.decision.board
    if standing.is_rolling:
        rolls = standing.sitting.seat.choices()
        return [], [Button(str(roll).split()[-1], Draft(roll), is_draft=True) for roll in rolls], []
    if not board.offers:
        return [], [], []
    due, way_out = decision.due, board.way_out(decision.hand)
    beside = [button_for(board, way_out)] if way_out and way_out.order != due.order else []
    given = [button.draft.order for button in beside] + [due.order] * (not decision.is_chosen)
    return beside, *buttons_for(board, decision.hand, given)


def offered_buttons(standing: Standing) -> dict[str, Button]:
    taken: dict[str, Button] = {}
    for buttons in _order_buttons(standing):
        _named(buttons, taken)
    board, hand = standing.decision.board, standing.decision.hand
    card = board.card(hand.piece, hand) if board.offers else None
    for row in (row for row in (card.rows if card else ()) if isinstance(row, Boxes)):
        taken |= {box_name(row, place): Button("", draft, is_draft=True) for place, draft in row.drafts.items()}
    return taken


def _has_advice(standing: Standing) -> bool:
    return bool(standing.decision.board.offers) and "standard" in opponents(standing.sitting.game)


def menu_controls(standing: Standing) -> list[Control]:
    return [
        Control("All records", "records", is_enabled=not standing.sitting.is_covered),
        Control("Play this phase for me", "auto", is_enabled=_has_advice(standing)),
        Control("Referee's view", "referee", is_on=standing.sitting.is_refereed),
        Control("Stop at every step", "stops", is_on=standing.stops_at_every_step),
        Control("Print this scenario", "print", "kit"),
        Control("Print the tables", "print", "tables"),
        *[_REPORT] * bool(standing.sitting.game.outcome),
        *[_TO_THE_REVIEW] * standing.is_branch,
    ]


def _reviews(standing: Standing) -> list[Control]:
    """For each person, once the whole game is over."""
    sitting = standing.sitting
    if standing.ended or not has_coach(sitting.game):
        return []
    people = [side for side in sitting.game.sides if side not in sitting.computers]
    return [Control("Review" if len(people) == 1 else f"Review {side}", "review", side) for side in people]


def _table_buttons(standing: Standing) -> list[Control]:
    """Those beside the prompt that give no order."""
    sitting = standing.sitting
    buttons = [Control("Undo", "undo")] * standing.can_undo
    if sitting.is_refereed:
        has_slips = standing.decision.board.reported or sitting.game.now.script is not None
        return [Control("Correct…", "slips")] * bool(buttons and has_slips) + buttons
    is_offered = standing.is_briefing and (sitting.keeps_secrets or bool(standing.decision.board.reported))
    return [Control("I am the referee", "referee")] * is_offered + buttons


def _split(text: str) -> Prompt:
    return Prompt(*re.split(r"(?<=[.:?]) (?=[A-Z0-9])", text, maxsplit=1))


def _notes(standing: Standing, coach: Mapping[str, str]) -> Iterator[Note]:
    sitting = standing.sitting
    notes = [Note(text, "warning") for text in (*sitting.notices, sitting.trouble) if text]
    if not sitting.is_covered and not standing.back:
        notes += [Note(text, "warning") for text in standing.decision.board.warnings()]
        notes += [Note(tip) for words, tip in coach.items() if words in sitting.seat.stage][:1]
    yield from (note for note in notes if note.text not in standing.dismissed)
    if standing.note:
        yield standing.note


def _covered(standing: Standing, frame: Frame) -> Frame:
    """Nothing private is drawn, or even sent to the page."""
    sitting, game = standing.sitting, standing.sitting.game
    if sitting.is_unseated:
        sides = sorted(game.sides, key=lambda side: side != game.to_act)  # people save on their own turn
        go, *others = [Control(f"I play {side}, against the computer", "sit", side) for side in sides]
        title, told = "Who plays?", [("", f"{game.to_act} to act. This save does not say who played which side.")]
        if game.briefing and game.now.before is None:
            title, told = game.name, [("", game.briefing.story)] * bool(game.briefing.story)
            told.append(("To win", standing.decision.board.goal()))
        cover = Notice(title, told, controls=[*others, Control("People play every side", "sit")])
        return replace(frame, side="", prompt=Prompt("Who plays which side?"), go=go, curtain=cover)
    public = [line for line in standing.result if line.kind == ""]
    frame = replace(frame, result=public, log=[line for line in standing.log if line.kind != "secret"])
    alone = Control("I am the referee, and enter every side's orders", "referee")
    told = [("", "The board is covered, so that nobody sees another side's secrets.")]
    cover = Notice(f"Pass the screen to {sitting.next_up}", told, controls=[alone] * (not sitting.computers))
    go = Control(f"I am {sitting.next_up}: show my view", "take the screen", sitting.next_up or "")
    return replace(frame, side="", prompt=Prompt(f"{cover.title}."), go=go, curtain=cover)


def _idle(standing: Standing, frame: Frame) -> Frame:
    """When the viewer has no order to give."""
    sitting, board = standing.sitting, standing.decision.board
    if standing.back:
        return replace(frame, prompt=Prompt("You are looking back."), go=Control("Back to the game", "look back", "0"))
    if outcome := board.view.outcome:
        you = sitting.viewer if len(sitting.computers) == len(board.sides) - 1 else None
        over = ending(outcome, board, you, Control("Look at the board", "curtain"))
        go = Control("Go on", "go on") if standing.ended else Control("Play again", "again")
        prompt = Prompt(f"{over.title}{' this battle' * bool(standing.ended and over.tone)}.", over.paragraphs[0][1])
        reviews = _reviews(standing)
        if standing.is_curtain_up:
            buttons = [*reviews[:2], Control("Summary", "curtain"), *frame.buttons]
            return replace(frame, prompt=prompt, go=go, buttons=buttons)
        controls = [*reviews, *[_REPORT] * (not standing.ended), *over.controls, *[_TO_THE_REVIEW] * standing.is_branch]
        return replace(frame, prompt=prompt, go=go, curtain=over._replace(controls=controls))
    if sitting.is_thinking:
        side = sitting.game.to_act or ""
        who = player.capitalize() if isinstance(player := sitting.computers.get(side), str) else "The computer"
        prompt = Prompt(f"{who} is thinking for {side}.", "You can look around meanwhile.")
        return replace(frame, prompt=prompt, go=THINKING)
    if sitting.is_watched:
        return replace(
            frame, prompt=Prompt("The computer plays every side."), go=Control("Play the next phase", "auto")
        )
    return replace(
        frame, prompt=Prompt(f"Waiting for {sitting.game.to_act}."), go=Control("Let the computer move", "reply")
    )


def _deciding(standing: Standing, frame: Frame) -> Frame:
    decision, board, hand = standing.decision, standing.decision.board, standing.decision.hand
    taken: dict[str, Button] = {}
    beside, shown, more = (_named(buttons, taken) for buttons in _order_buttons(standing))
    if standing.is_rolling:
        go = Control(str(hand.order), "go") if hand.draft else Control("Roll it for me", "roll")
        rest = Control("Roll the rest for me", "roll the rest")
        prompt = _split(standing.sitting.seat.prompt)
        return replace(
            frame, prompt=prompt, go=go, buttons=[*frame.buttons, rest], orders=Orders("Your roll", (), shown)
        )
    due, order = decision.due, decision.previewed
    refusal = (
        decision.pointer.refusal if decision.pointer.at is None and decision.pointer.refusal else decision.why_not(due)
    )
    if more:
        shown += [*more, Control("Fewer", "more")] if standing.shows_more else [Control("More…", "more")]
    held = board.card(hand.piece, hand) if decision.carded != hand.piece else None
    lines = [repr(refusal) if not isinstance(refusal, Exception) else str(refusal)] if refusal else []
    if order and not refusal and not frame.picture.tip:
        lines = list(board.tip(order))
    odds = decision.odds(order or due.order) if order or not refusal else None
    orders = Orders(f"Orders for {held.title}" if held else "", dials_for(board, hand.draft), shown, odds, lines)
    buttons = [*beside, *([Control("Cancel", "cancel")] if decision.is_chosen else frame.buttons)]
    buttons += [Control("Hint", "hint")] * _has_advice(standing)
    go = Control(board.verb(due.order), "go", is_enabled=not decision.why_not(due))
    prompt = board.prompt(hand) or _split(standing.sitting.seat.prompt)
    if standing.sitting.is_refereed:
        prompt = prompt._replace(lead=f"{board.side}: {prompt.lead}")
    return replace(frame, prompt=prompt, go=go, buttons=buttons, orders=orders)


def _roster(standing: Standing) -> list[tuple[Span, str]]:
    """The board's own list, and any piece that has orders but is not in the picture."""
    board = standing.decision.board
    listed = list(board.roster())
    known = {piece.key for pane in standing.decision.panes for piece in pane.pieces} | {key for key, _, _ in listed}
    called = {key: name for name, key in board.names.items()}
    listed += [(key, called.get(key, str(key)), "") for key in board.offers.pieces if key not in known]
    return [(Span(name, str(key), board.colour_of(key)), status) for key, name, status in listed]


def frame_of(standing: Standing, coach: Mapping[str, str]) -> Frame:
    sitting, game, decision = standing.sitting, standing.sitting.game, standing.decision
    board, is_nested = decision.board, decision.board.rules is not game.rules
    marks = ((mark, board.short_titles.get(mark.title, mark.title)) for mark in board.rules.track(board.view))
    track = [
        mark._replace(title=title or mark.title.rpartition(": ")[2]) for mark, title in marks if title or mark.is_lit
    ]
    stage, lit = board.rules.stage(board.view), [mark.title for mark in track if mark.is_lit]
    frame = Frame(
        standing.moment,
        len(standing.entries) - 1,
        sitting.viewer,
        (is_nested and getattr(board.view, "title", "")) or title_of(game),
        "" if stage in lit else stage.partition(",")[0] if lit else stage,
        track,
        Prompt(""),
        _WAIT,
        house=house.name if (house := house_rules_of(game)) else "",
        notes=list(_notes(standing, coach)),
        sheet=standing.sheet,
    )
    if sitting.is_covered:
        return _covered(standing, frame)
    piece = decision.carded
    frame = replace(
        frame,
        buttons=_table_buttons(standing),
        picture=decision.picture(),
        card=board.card(piece, decision.hand),
        record=str(piece) if piece is not None and board.has_sheet(piece) else "",
        roster=_roster(standing),
        briefing=opening(game, board, is_nested, sitting.is_refereed) if standing.is_briefing else None,
        levels=offered_levels(sitting) if standing.is_briefing else (),
        result=standing.result,
        log=standing.log,
        past=(standing.points, standing.back),
    )
    return _deciding(standing, frame) if board.offers or standing.is_rolling else _idle(standing, frame)


def with_handovers(frame: Frame, standing: Standing) -> Frame:
    """A finished game's ending, with the buttons that lead to other tools."""
    if not (frame.curtain and standing.sitting.game.outcome) or standing.sitting.is_covered or standing.ended:
        return frame
    added = [Control(it.name, "hand on", it.name) for it in standing.decision.board.handovers()]
    return replace(frame, curtain=frame.curtain._replace(controls=[*added, *frame.curtain.controls]))


def unspoiled(frame: Frame) -> Frame:
    """For playing back the last moves of a game, battle or puzzle: the verdict waits behind the blue button."""
    stage = frame.stage.partition(",")[0]
    return replace(frame, stage=stage, prompt=Prompt("Watch."), go=Control("Skip ahead", "skip"), buttons=[], log=[])
