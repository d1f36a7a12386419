"""What each kind of craft looks like in 3D. The designs are our own: working ships, with lasers bolted on."""

from math import cos, sin, tau

from rulesbook.tabletop.modelling import Model, Part, box, sheet, skin, tube

PLATE, STEEL, GLASS = "#e9edf4", "#7d889c", "#16233a"


def _engine(stern: int, radius: int) -> Part:
    return tube((stern, radius), (stern + radius, 0.55 * radius), paint=STEEL)


def _wheel(radius: int, rim: int, sides: int = 10) -> Part:
    section = ((-rim, 0), (0, rim), (rim, 0), (0, -rim))
    angles = [tau * side / sides for side in range(sides + 1)]
    return skin([((radius + out) * cos(a), (radius + out) * sin(a), up) for out, up in section] for a in angles)


# Two long rails, to catch and throw loads of ore.
CATAPULT: Model = (
    tube((-78, 20), (-62, 32), (-20, 32), (2, 16)),
    *skin(
        [[(x, 17, -h), (x, 17 + w, 0), (x, 17, h)] for x, w, h in ((-40, 30, 17), (55, 20, 12), (108, 2, 3))]
    ).paired(),
    box((30, -18, -5), (44, 18, 5), PLATE),
    tube((-60, 12), (-32, 13), (-16, 5), sides=4, paint=PLATE).moved(up=28),
    _engine(-102, 24),
)

# A stubby hull with an ore pod on each beam, behind a cutting laser.
MINER: Model = (
    tube((-66, 20), (-46, 36), (14, 36), (44, 17)),
    tube((44, 17), (56, 8), (104, 2), sides=4, paint=PLATE),
    *tube((-62, 10), (-50, 20), (-4, 20), (14, 7), sides=5).moved(to_port=52).paired(),
    box((-34, -12, 20), (20, 12, 37), PLATE),
    _engine(-90, 24),
)

# A slim cabin with swept radiators and twin engines.
TRANSPORT: Model = (
    tube((-72, 19), (-50, 25), (36, 22), (66, 15)),
    tube((66, 15), (104, 2), paint=PLATE),
    *skin([[(-72, 18, -5), (10, 18, 0), (-72, 18, 7)], [(-86, 66, 0), (-56, 66, 0), (-86, 66, 2)]]).paired(),
    *tube((-92, 11), (-52, 11), (-30, 2), sides=4, paint=PLATE).moved(to_port=62).paired(),
    sheet((-72, 0, 18), (-22, 0, 20), (-66, 0, 56), (-84, 0, 56), paint=PLATE),
    box((30, -9, 12), (56, 9, 22), GLASS),
    _engine(-90, 18),
)

# A wheel on a spindle.
BASE: Model = (
    _wheel(80, 19),
    box((-70, -6, -5), (70, 6, 5), PLATE),
    box((-6, -70, -5), (6, 70, 5), PLATE),
    tube((-56, 5), (-22, 25), (22, 25), (36, 12)).upright(),
    tube((36, 12), (46, 4), (82, 1), sides=4, paint=PLATE).upright(),
)

MISSILE: Model = (
    tube((-80, 18), (48, 18), sides=5),
    tube((48, 18), (104, 0), sides=5, paint=PLATE),
    sheet((-20, 0, 0), (-100, 56, 0), (-100, -56, 0)),
    sheet((-20, 0, 0), (-100, 0, 56), (-100, 0, -56)),
)

FIGHTER: Model = (
    skin([[(-64, 78, -8), (-48, 0, 20), (-64, -78, -8), (-48, 0, -14)], [(100, 0, 0)] * 4]),
    tube((-40, 14), (0, 14), (40, 2), sides=4, paint=PLATE).moved(up=12),
    _engine(-72, 18),
)

# What vents from a ship that has major damage.
BLAZE: Model = (
    tube((14, 8), (38, 20), (92, 0), sides=4, paint="#ff5a1f").upright().moved(-24),
    tube((14, 6), (32, 14), (66, 0), sides=4, paint="#ffd84d").upright().moved(-6, -14),
)

MODELS = {
    "Catapult": CATAPULT,
    "Miner": MINER,
    "Transport": TRANSPORT,
    "Base": BASE,
    "Missile": MISSILE,
    "Fighter": FIGHTER,
}
