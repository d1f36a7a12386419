from math import atan2, degrees, dist, nextafter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet import physics
from rulesbook.core.figures import Figures, using

pairs = st.permutations(bf.WORLDS).map(lambda worlds: worlds[:2])
quick = settings(derandomize=True, deadline=None, max_examples=60)


def test_worlds_move_one_position_counter_clockwise():
    before, after = (bf.planetary_position("Earth", turn) for turn in (1, 2))
    assert degrees(atan2(after.y, after.x) - atan2(before.y, before.x)) == pytest.approx(30)
    assert bf.planetary_position("Jupiter", 149) == pytest.approx(bf.planetary_position("Jupiter", 1))
    assert bf.distance_between("Juno", "Pallas", 30) == pytest.approx(bf.distance_between("Juno", "Pallas", 1))
    assert (bf.date_of(1), bf.date_of(14)) == ("1 January 2094", "16 January 2095")


def test_the_marks_are_inclusive():
    assert [bf.turns_for(distance) for distance in (156.8, 156.9, 627.3, 627.4, 5000)] == [1, 2, 2, 3, 3]


def test_a_world_that_runs_away_costs_a_turn():
    assert bf.turns_for(bf.distance_between("Juno", "Vesta", 2)) == 1
    assert bf.trip("Juno", "Vesta", 2).turns == 2


@quick
@given(pairs, st.integers(1, 200))
def test_a_trip_is_the_earliest_meeting(pair, turn):
    origin, destination = pair
    start = bf.planetary_position(origin, turn)
    fits = [dist(start, bf.planetary_position(destination, turn + n)) <= mark for n, mark in ((1, 156.8), (2, 627.3))]
    trip = bf.trip(origin, destination, turn)
    assert trip.turns == [*fits, True].index(True) + 1
    assert trip.end == bf.planetary_position(destination, turn + trip.turns)


@quick
@given(pairs, st.integers(1, 60), st.integers(0, 28), st.sampled_from(physics.BURNS))
def test_a_timed_trip_is_within_the_drive_and_burning_never_slows_it(pair, turn, day, burn):
    trip = bf.timed_trip(*pair, turn, day, burn)
    assert physics.trip_days(trip.distance, burn) <= trip.days <= bf.timed_trip(*pair, turn, day).days
    assert 0 <= trip.day <= 28 and trip.turns * 29.274 + trip.day == pytest.approx(day + trip.days, abs=1)
    assert physics.trip_days(physics.trip_distance(trip.days, burn), burn) == pytest.approx(trip.days)


def course(origin, destination, flown):
    return bf.Course.of(bf.trip(origin, destination, 2), 2).after(flown)


def test_a_return_takes_three_turns_after_one_and_four_after_two():
    assert [bf.change_course(course("Earth", "Jupiter", n), "Earth", 2 + n).course.box for n in (1, 2)] == [3, 4]


def test_above_the_transit_line_saves_a_turn_and_below_costs_one():
    changes = [bf.change_course(course("Earth", "Ceres", 1), world, 3) for world in ("Pallas", "Vesta")]
    assert [(change.measured.turns, change.course.box) for change in changes] == [(2, 1), (2, 3)]
    assert all(change.measured.start == bf.planetary_position("Earth", 2) for change in changes)


def in_a_row(degrees, **tracks):
    """Figures in which these worlds stand still on one line from the Sun."""
    orbits = rb.table("battlefleet", "orbits")
    figures = (
        orbits.cell(world, figure)._replace(value=str(value), source="owner")
        for world, au in tracks.items()
        for figure, value in {"track AU": au, "positions": 1, "degrees": degrees}.items()
    )
    return using(Figures(figures))


@pytest.mark.parametrize("degrees", range(30, 361, 30))
@pytest.mark.parametrize(("vesta", "box"), [(5, 3), (5.01, 1)])
def test_a_world_on_the_transit_line_is_below_it(degrees, vesta, box):
    with in_a_row(degrees, Earth=1, Vesta=vesta, Jupiter=7):
        assert bf.change_course(course("Earth", "Jupiter", 2), "Vesta", 4).course.box == box


def test_a_rounding_error_does_not_put_a_world_beyond_a_mark():
    assert bf.turns_for(nextafter(156.8, 157)) == 1


def test_only_a_direct_course_uses_the_return_schedule():
    turned = bf.change_course(course("Earth", "Ceres", 1), "Vesta", 3).course.after(1)
    assert bf.change_course(turned, "Earth", 4).rule == "8.54"


@pytest.mark.parametrize(
    "call",
    [
        lambda: bf.trip("Earth", "Pluto"),
        lambda: bf.trip("Earth", "Earth"),
        lambda: bf.trip("Earth", "Mars", 0),
        lambda: bf.trip("Earth", "Mars", burn=3),
        lambda: bf.change_course(course("Earth", "Ceres", 2), "Mars", 4),
        lambda: physics.trip_days(-1),
        lambda: bf.war_position(bf.fleet("Ares", "Mars", bases=1)),
        lambda: bf.war_position(bf.fleet(miners=1)),
        lambda: bf.war_position(*[bf.fleet("Ares", "Earth", miners=20)] * 2),
        lambda: bf.war_position(truce=(1, "Jupiter")),
        lambda: bf.war_position([bf.unit(201, world="Earth")._replace(strength=3)]),
        lambda: bf.war_position([bf.unit(201, world="Earth")._replace(fuel=-1)]),
        lambda: bf.war_position(agents={999: "Earth"}),
        lambda: rb.new_game("battlefleet", "war", turn_limit=0),
    ],
)
def test_bad_input_is_refused_plainly(call):
    with pytest.raises(rb.BadInput):
        call()
