"""What the ships and devices look like in 3D. The designs are our own."""

from rulesbook.tabletop.modelling import Model, Part, box, sheet, skin, tube

DECK, CANVAS, TIMBER, IRON, FLAME = "#ead7ae", "#fffaf0", "#6b4a2f", "#3d434d", "#ff5a1f"


def _hull(*stations: tuple[int, int, int]) -> tuple[Part, Part]:
    """A hull and its deck. Each station is a place along the keel, with the half beam and the depth there."""
    ribs = [[(x, b, 0), (x, 0.65 * b, -deep), (x, -0.65 * b, -deep), (x, -b, 0)] for x, b, deep in stations]
    edge = [(0.86 * x, 0.66 * beam, 2) for x, beam, _ in stations]
    return skin(ribs), skin([edge + [(x, -y, z) for x, y, z in reversed(edge)]], DECK)


def _mast(x: int, height: int) -> Part:
    return tube((0, 3), (height, 2), sides=3, paint=TIMBER).upright().moved(x)


def _sail(x: int, foot: int, head: int, spread: int) -> Part:
    """It bellies ahead, and narrows aloft."""
    rows = ((4, foot, 1), (19, (foot + head) / 2, 0.95), (4, head, 0.7))
    return skin([[(x + ahead, side * spread * part, z) for side in (1, -1)] for ahead, z, part in rows], CANVAS)


def _airscrew(x: int, reach: int) -> tuple[Part, Part]:
    return (
        sheet((x, -5, -10 - reach), (x, 5, -10 - reach), (x, 5, reach - 10), (x, -5, reach - 10), paint=IRON),
        sheet((x, -reach, -15), (x, reach, -15), (x, reach, -5), (x, -reach, -5), paint=IRON),
    )


# Iron plate, a deckhouse, a funnel and a gun forward.
GUNBOAT: Model = (
    *_hull((-84, 24, 16), (-56, 34, 28), (36, 34, 28), (104, 0, 16)),
    box((-52, -16, 2), (12, 16, 20), CANVAS),
    box((-4, -20, 20), (16, 20, 32)),
    tube((20, 11), (58, 10), paint=IRON).upright().moved(-28),
    tube((2, 14), (16, 11)).upright().moved(44),
    tube((48, 4), (86, 3), sides=4, paint=IRON).moved(up=12),
    *_airscrew(-92, 26),
)

# Long and low, with a ram, a high stern and steering vanes.
SCREW_GALLEY: Model = (
    *_hull((-86, 16, 12), (-50, 28, 24), (30, 26, 24), (82, 5, 14)),
    tube((70, 10), (116, 0), sides=4, paint=IRON).moved(up=-10),
    skin([[(x, b, 0), (x, b, z), (x, -b, z), (x, -b, 0)] for x, b, z in ((-88, 15, 36), (-44, 22, 20))]),
    *sheet((4, 26, -4), (-52, 70, 4), (-72, 70, 4), (-52, 26, -4)).paired(),
    _mast(10, 58),
    sheet((10, 0, 58), (10, 0, 38), (-30, 0, 48), paint=CANVAS),
    *_airscrew(-96, 32),
)

# Two masts of square sail, and a steadying sail below the keel.
KITE: Model = (
    *_hull((-80, 20, 14), (-48, 30, 26), (30, 28, 26), (88, 0, 8)),
    box((-80, -19, 0), (-52, 19, 16)),
    _mast(22, 112),
    _sail(22, 20, 96, 50),
    _mast(-34, 92),
    _sail(-34, 22, 80, 42),
    sheet((44, 0, 84), (108, 0, 6), (52, 0, 14), paint=CANVAS),
    sheet((22, 0, 114), (22, 0, 98), (-14, 0, 106)),
    sheet((20, 0, -26), (-44, 0, -26), (-52, 0, -58), paint=CANVAS),
)

SHIPS = {"steam": GUNBOAT, "galley": SCREW_GALLEY, "kite": KITE}

GUN_TOWER: Model = (tube((-20, 70), (30, 56)).upright(), tube((0, 14), (100, 9), sides=4, paint=IRON).moved(up=42))
WINGS: Model = (*sheet((50, 0, 0), (-10, 100, 44), (-40, 0, 0)).paired(),)
BANNER: Model = (_mast(0, 170), sheet((0, 0, 170), (0, 0, 90), (110, 0, 130)), tube((-10, 44), (10, 36)).upright())
MINE: Model = (tube((-100, 0), (-45, 80), (45, 80), (100, 0)).upright(),)
TORPEDO: Model = (tube((-100, 10), (-40, 32), (50, 32), (100, 0)), sheet((-50, 0, 0), (-110, 60, 0), (-110, -60, 0)))
FIRE: Model = (
    tube((0, 14), (22, 24), (84, 0), sides=4, paint=FLAME).upright().moved(-12, 12),
    tube((0, 10), (16, 18), (58, 0), sides=4, paint="#ffc93c").upright().moved(14, -12),
)
