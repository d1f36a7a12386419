"""The chapters' diagrams. Their figures come from the rules' own functions."""

from rulesbook.galleons.boards.plates.beside import cables, climbing, flier_reach, gun_from_the_side, torpedo_run
from rulesbook.galleons.boards.plates.firing import aspects, fields_of_fire, guns_at_risk, rails, restricted_arcs
from rulesbook.galleons.boards.plates.flying import (
    a_days_cruise,
    entering,
    hex_names,
    passing_over,
    plotted_move,
    points_of_sail,
    ram_reach,
    two_moves,
)
from rulesbook.galleons.boards.plates.paper import (
    boarding_steps,
    damage_steps,
    sheet_explained,
    the_map,
    the_set_up,
    the_turn,
)
