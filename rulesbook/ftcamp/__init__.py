"""FTCamp's battle rules: a referee that keeps the books for a Full Thrust battle fought on a real table."""

from rulesbook.core import Title
from rulesbook.ftcamp.arrivals import (
    arrival_chances,
    arrival_check,
    furthest_entry,
    readiness_check,
    readiness_level,
    success_bonus,
    success_points,
    turn_bonus,
    turns_away,
    zone_width,
)
from rulesbook.ftcamp.chase import Pursue
from rulesbook.ftcamp.combat import Damage, Drive, KeepCharge, SetThrust, Weapons
from rulesbook.ftcamp.consent import CallHalt, Escape, Overshoot, Scroll, Vote
from rulesbook.ftcamp.decisions import Done
from rulesbook.ftcamp.drills import position, set_up, skirmish
from rulesbook.ftcamp.entries import ChooseZone, EntryPoint, EntryVector, EntryZone
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship, Stance
from rulesbook.ftcamp.ftl import attempt_jump, blast, ftl_choices, jump_chances, jump_modifier, misjump_damage
from rulesbook.ftcamp.orders import CastOff, Charge, Jump, Launch, Recover, Tow, recovery_rate
from rulesbook.ftcamp.placing import Move, Steer
from rulesbook.ftcamp.roster import Roster, RosterNotes, check_roster, read_roster, write_roster
from rulesbook.ftcamp.rules import REFEREE, take_defaults
from rulesbook.ftcamp.scrolling import Model, Scrolled, scroll_distance, scrolls_due
from rulesbook.ftcamp.sequels import chase_battle, statics_left
from rulesbook.ftcamp.setting_up import ChooseEdge, LayTerrain, SetDrift
from rulesbook.ftcamp.surface import Surface
from rulesbook.ftcamp.terrain import roll_drift, roll_terrain
from rulesbook.ftcamp.turn_start import Roll, RollAll
from rulesbook.ftcamp.victory import victory_points

TITLE = Title("ftcamp", "FTCamp: Full Thrust campaign battles", "RPGSoc, University of Nottingham", (REFEREE,))
