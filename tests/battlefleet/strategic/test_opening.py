import rulesbook as rb
from rulesbook import battlefleet as bf
from tests.battlefleet.strategic.positions import A, M, force_of, morale
from tests.driver import Table


def opening(*dice):
    return Table.new("battlefleet", "war", dice=dice)


def test_the_table_is_set_as_printed():
    war = opening().state
    assert (morale(opening()), war.logistics, war.political) == ((55, 77), {A: 4, M: 0}, {A: 5, M: 7})
    assert [(keel.number // 100, keel.box) for keel in war.keels] == [(1, 2), (3, 2), (2, 3), (1, 4)]
    assert [sum(not u.is_ship for u in war.units_at(world, A)) for world in bf.WORLDS] == [0, 0, 6, 2, 1, 1, 1, 1, 1]
    assert all(unit.unfitted == (unit.kind == "Catapult") for unit in war.units.values())


def test_ships_in_transit_and_agents_have_limits():
    game = opening()
    assert game.refused(bf.Dispatch(125, "Venus", 1)) == "6.13"
    assert game.refused(bf.Dispatch(125, "Ceres", 3)) == "6.13"
    assert game.refused(bf.Dispatch(101, "Ceres", 1)) == "6.13"
    assert game.refused(bf.Post(801, "Mercury")) == "6.18"
    assert game.refused(bf.Post(701, "Mars")) == "6.19"
    game.play(bf.Dispatch(125, "Ceres", 2), bf.Dispatch(126, "Earth", 1))
    assert [force_of(game, ship).course.origin for ship in (125, 126)] == ["Earth", "Mars"]


def test_the_martians_choose_up_to_the_number_rolled_and_never_a_transport():
    game = opening(1).until("defect")
    assert game.refused(bf.Defect((301,))) == "6.25"
    assert game.refused(bf.Defect((101, 102, 103))) == "6.24"
    assert game.refused(bf.Defect((107,))) == "6.24"  # at Mars
    game.play(bf.Defect((101, 125)))  # the second is inbound
    assert [game.state.units[ship].side for ship in (101, 102, 125, 126)] == [M, A, M, A]
    assert (force_of(game, 125).side, force_of(game, 126).side) == (M, A)


def test_worlds_and_bases_change_sides_and_morale_does_not_move():
    game = opening(6, 6, 6, 1, 6, 1, 6).until("stand")
    assert game.state.worlds_of(M) == ["Mars", "Juno", "Pallas", "Jupiter"]
    assert all(u.side == game.state.owners[u.world] for u in game.state.units.values() if not u.is_ship)
    assert morale(game) == (55, 77) and game.state.political == {A: 0, M: 0}


def test_the_first_turn_has_only_combat_and_logistics():
    game, stages = Table.new("battlefleet", "war", seed=1), []
    while game.state.turn == 1:
        stages.append(game.state.phase)
        game.play(rb.advise(game).action)
    assert list(dict.fromkeys(stages)) == ["setup", "combat", "logistics"]
    assert not any(event.rule in ("10.2", "10.4") for event in game.log)
