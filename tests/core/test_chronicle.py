import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.seat import Seat


def test_each_roll_is_told_with_its_purpose_and_faces_that_add_up():
    game = rb.play_out(rb.new_game("battlespace", "dropship-duel", seed=1), move_limit=60)
    entries = Seat(game, game.sides[0]).chronicle.entries()
    rolls = [roll for entry in entries for rolls in entry.rolls for roll in rolls]
    assert [roll.total for roll in rolls] == [total for event in game.log_for(game.sides[0]) for total in event.rolls]
    assert all(sum(roll.faces) == roll.total and len(roll.faces) == roll.throw.number for roll in rolls)
    assert any(len(roll.faces) == 2 and roll.throw.why for roll in rolls)


def test_it_follows_moves_and_undoing_and_keeps_secrets():
    game = rb.new_game("battlefleet", "vesta", seed=1, study=True)
    chronicle = Seat(game, bf.MARTIANS).chronicle
    rb.play_out(game, move_limit=30)
    kept = chronicle.entries()[10]
    for _ in range(5):
        game.undo()
    rb.play_out(game, "random", "random", move_limit=2)
    entries = chronicle.entries()
    assert entries[10] is kept and [entry.move for entry in entries] == list(range(28))
    assert tuple(event for entry in entries for event in entry.events) == game.log_for(bf.MARTIANS)
    assert [bool(entry.action) for entry in entries] == [moment.side == bf.MARTIANS for moment in game.now.history()]


def test_a_battle_inside_a_campaign_is_seen_as_it_ended():
    game = rb.play_out(rb.new_game("galleons", "red-captains", seed=1), move_limit=600)
    moments, entries = game.now.history(), Seat(game, game.sides[0]).chronicle.entries()
    ends = [move for move, it in enumerate(moments) if move and moments[move - 1].state.battle and not it.state.battle]
    assert ends and [entry.move for entry in entries if entry.battle_ended] == ends
    assert all(entries[move].battle_ended[1].outcome for move in ends)
