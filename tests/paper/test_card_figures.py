"""A card types the figures that no table holds. Here each is worded from the engine, so that the two cannot drift."""

import pytest

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic import combat, economy, morale, opening, politics
from rulesbook.battlefleet.strategic import setup as war_setup
from rulesbook.battlefleet.strategic.trips import LONGEST_TRIP
from rulesbook.battlefleet.tactical import deployment, ending, formations, lasers, missiles, ships, withdrawal
from rulesbook.battlefleet.tactical.setup import BASE_SPACING
from rulesbook.battlespace.aerobattle import fighter, flight, ground
from rulesbook.battlespace.aerobattle.gunnery import BUSY_TARGET
from rulesbook.battlespace.battle import boarding, gunnery, hanging_back, maneuvers, planet, troops
from rulesbook.battlespace.craft import craft, damage, grid
from rulesbook.catalog import title
from rulesbook.core.hexes import Hex
from rulesbook.ftcamp import arrivals, ftl, surface
from rulesbook.ftcamp.victory import LONGEST_LULL
from rulesbook.galleons.battle import allowances, commissioning, contact, courses, crossing, torpedoes, trim
from rulesbook.galleons.battle.gunnery import after_armour, save_number
from rulesbook.galleons.campaign import encounters, money
from rulesbook.galleons.campaign.state import CampaignOptions
from rulesbook.paper.card import card_of


def first(numbers, holds):
    return next(filter(holds, numbers))


def tactical():
    yield f"over {withdrawal.WITHDRAWAL_RANGE} cubes from every enemy [19.23]"
    yield f"at least {BASE_SPACING} cubes apart"
    yield f"velocity, of 1 to {deployment.MAX_ENTRY_SPEED}"
    yield f"any cube within {missiles.MISSILE_REACH}"
    yield f"a fighter {ships.FIGHTER_CARGO}"
    yield f"within {formations.FORMATION_GAP} cubes of another"
    yield f"groups of {['two', 'three', 'four'][lasers.GROUP_SIZE - 2]}"
    yield f"Take {lasers.GROUP_RANGE_BONUS} off the range, but never fire past a true {lasers.MAX_RANGE} cubes"
    yield f"({lasers.LAST_BLOCK} at most"
    yield f"After {ending.LONGEST_LULL} turns"


def strategic():
    start, drift, turns = war_setup.STARTING_MORALE, morale.earth_drift, range(1, 40)
    yield f"Earth {start[ARES]}, Mars {start[MARTIANS]}"
    yield f"Ares has {opening._STARTING_LOGISTICS[ARES]} Logistics Points"
    yield f"Ares {morale.political_points(start[ARES])}, Martians {morale.political_points(start[MARTIANS])}"
    yield f"Further: {LONGEST_TRIP}"
    yield f"under {combat.LEAST_PERCENTAGE}%"
    doubled = [size for size in range(1, 40) if morale.battle_size(size) == 2]
    yield f"double with {doubled[0]} to {doubled[-1]} ships"
    fast = [turn for turn in turns if drift(turn) == 2]
    yield f"from turn {first(turns, drift)}, 2 from turn {fast[0]}, and 1 again from turn {fast[-1] + 1}"
    yield f"Ares: {politics._WORD_GRANT} Logistics Points"
    yield "for {major sabotage} turns; minor puts back the ships by {minor sabotage}".format_map(
        politics._SABOTAGE_DELAY
    )
    yield f"reloads, for {politics._MISSILE_BAN} turns"
    yield f"Take {economy.ASTEROID_YIELD} points for each asteroid"
    yield f"Martians {economy.MARS_YIELD} [15.13]. Keep {war_setup.MAX_LOGISTICS} at most"
    yield f"may spend {economy.ARES_CAPACITY} a turn"


def galleons():
    yield f"Climb: {courses.CLIMB_COST} a level"
    base, end_on, turning = (contact.collision_number(modifier).value for modifier in (0, 1, contact.TURNING))
    yield f"on {base} or less; {end_on} or less by her bow or stern, and {turning - base} more if you turn"
    yield "Ram: on {} or less, or {} if Green and {} if Crack".format(
        *(contact.ram_number(skill=skill).value for skill in (0, -1, 1))
    )
    yield f"any {contact.HOOK.needs} or 6 holds"
    yield f"hold you to {allowances.MINE_SPEED} hexes"
    yield f"At most {crossing.MEN_PER_HULL} × the smaller hull size"
    yield f"saved on 1 or {save_number().value}"
    yield f"armour {first(range(9), lambda armour: after_armour(2, 0, armour) == 1)} only halves Pen 0"
    yield f"counted as {trim.recovery(99).needs - 1} at most"
    yield f"Add 1 for each {first(range(1, 20), trim.hull_bonus)} of hull size"
    yield f"stunned for {['one', 'two', 'three'][trim.STUN - 2]} movement phases"
    yield f"runs {torpedoes.RUN} hexes straight ahead in each of {torpedoes.MOVES} turns"
    yield f"one below, on {contact.torpedo_number().value} or more"
    yield f"Fliers have {commissioning.FLYING_SPEED} points"


def campaign():
    yield f"£{money.ADVANCE:,}"
    yield f"after {CampaignOptions().turn_limit} turns the ships part"
    for kind in ("Cloud Captain", "Warship"):
        crew, (*classes, last) = encounters.TYPES[kind]
        yield f"{kind}, {crew}: {', '.join(classes)} or {last}"


def fleets():
    yield f"spend at least {maneuvers.EVADING_THRUST} thrust"
    yield f"{maneuvers.turning_cost(16) - maneuvers.turning_cost(15)} more for each point past 15"
    yield f"{gunnery.CAPITAL_TARGET_TONS} tons or more"
    yield f"groups of {grid.GROUP}"
    yield f"Each full {grid.BLOCK} from one bay is a block {grid.BLOCK // grid.BLOCK_DEPTH} wide and {grid.BLOCK_DEPTH}"
    yield f"{hanging_back.MARGIN} such turns"
    yield f"over {maneuvers.GENTLE_MANEUVER} thrust"
    yield f"lose {craft.FUEL_PER_BOX} fuel"
    yield f"roll 2D6 above {damage.EXPLOSION_NUMBER}"
    yield f"with {planet.DAMAGE_PER_POINT} on the nose for each point"
    yield f"limit is {planet.SPHEROID_VELOCITY}, and it hovers for {planet.HOVER_THRUST} thrust"
    yield "ground units are hit on {ground unit} and buildings on {building}".format_map(gunnery.FLAT_NUMBERS)
    yield f"at velocity {troops.DROP_VELOCITY} or less"
    yield f"grapples on {boarding.GRAPPLE_NUMBER}"


def aerobattle():
    mark = Hex(0, 0)
    yield f"{flight.TOP_SPEED} hexes at most"
    yield f"hover for {flight.HOVER}"
    yield f"buy one for {flight.THRUST_TURN}"
    yield f"Climbing costs {flight.CLIMB} a level"
    yield f"Each {flight.THRUST_A_FUEL_POINT} thrust burns 1 fuel"
    yield f"−{-BUSY_TARGET} if the target is attacking the ground"
    yield f"lose {fighter.FUEL_A_HIT} fuel"
    yield f"in {ground.STRAFED_HEXES} hexes in a row"
    yield f"up to {ground.LONGEST_RIPPLE} hexes in a row"
    yield f"HE does {ground.blast('HE', mark)[mark]} in its hex, and cluster {ground.blast('cluster', mark)[mark]}"
    yield f"burns for {ground.FIRE_TURNS} turns"
    yield f"plus {ground.altitude_range(1)} hexes a level"
    yield f"must see {ground.SEEN_HEXES} hexes"
    yield f"{hanging_back.MARGIN} such turns"


def miniatures():
    width = arrivals.zone_width(1)
    points = first(range(1, 9999), lambda points: arrivals.zone_width(points + 1) > width)
    yield f"{width} mu wide for each {points} points or part, and {surface.ZONE_DEPTH} mu deep"
    yield f"after {LONGEST_LULL} quiet turns"
    yield f"With {ftl.FULL_CHARGE}, it may try to jump"
    yield f"Once it has had {ftl.MAX_CHARGE}"
    yield f"Add {ftl.jump_modifier(ftl.FULL_CHARGE + 1)} for each charge over {ftl.FULL_CHARGE}"
    yield f"{arrivals.turns_away(10, 1) / 10} × speed ÷ thrust"


@pytest.mark.parametrize(
    ("game", "name", "reminders"),
    [
        ("battlefleet", "tactical", tactical),
        ("battlefleet", "strategic", strategic),
        ("galleons", "battle", galleons),
        ("galleons", "campaign", campaign),
        ("battlespace", "battle", fleets),
        ("battlespace", "aerobattle", aerobattle),
        ("ftcamp", "battle", miniatures),
    ],
)
def test_a_card_has_the_engines_figures(game, name, reminders):
    card = card_of(next(rules for rules in title(game).rules if rules.name == name))
    text = " ".join(note for block in (*card.front, *card.back) for note in block.notes).replace("*", "")
    assert [words for words in reminders() if words not in text] == []
