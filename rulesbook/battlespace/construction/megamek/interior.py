"""A file's bays, doors, decks and people, as the book's components [Other Components]."""

from collections import Counter
from dataclasses import dataclass, field, replace

from rulesbook.battlespace.construction.blueprint import MAX_CARGO_BAYS, MAX_COUNT, Blueprint, Component
from rulesbook.battlespace.construction.inspection import DRIVEN_OUT, LAUNCHED, MOST_BAY_DOORS, MOST_CARGO_DOORS
from rulesbook.battlespace.construction.megamek.blocks import Blocks, figure, whole
from rulesbook.battlespace.construction.megamek.notes import Notes, quoted
from rulesbook.battlespace.construction.megamek.words import key, words

_WHERE = "The <transporters> block"
_PLATOONS = ("foot", "jump", "motorized", "mechanized")
_LAUNCHED = [name for names in LAUNCHED.values() for name in names]
_SMALL_DECK_BELOW, _LARGEST_DECK = 100, 250  # metres
_LARGE_CRAFT_ONLY = ("docking hardpoint", "small grav deck", "large grav deck")


@dataclass
class Transporters:
    parts: Counter[str] = field(default_factory=Counter)
    berths: Counter[str] = field(default_factory=Counter)
    cargo: list[float] = field(default_factory=list)  # the tons of each bay
    bay_doors: int = 0
    cargo_doors: int = 0


def read_transporters(blocks: Blocks, clan: bool, notes: Notes) -> Transporters:
    """Each line is kind:size:doors, and in later files a bay's number, a kind of platoon and more."""
    found, known = Transporters(), words()
    for line in blocks.lines("transporters"):
        name, *fields = line.split(":")
        platoon = next((it for it in map(key, fields) if it in _PLATOONS), "")
        kind = f"{key(name)} {platoon}" if platoon and key(name) == "infantrybay" else key(name)
        part = known["bays"].get(kind) or known["bay-stand-ins"].get(kind)
        if part == "docking hardpoint":
            found.parts[part] += 1
            continue
        if not (part or kind in known["quarters"] or kind.endswith("cargobay")):
            notes.left_out.append(f"{quoted(line)}: the book has no such bay.")
            continue
        size, doors = (*fields, "", "0")[0], (*fields, "0", "0")[1]
        where = f"{_WHERE}, at {quoted(name)},"
        door_count = whole(doors, where, MAX_COUNT)
        if kind in known["quarters"]:
            found.berths[kind] += int(figure(size, where, 10 * MAX_COUNT) // known["quarters"][kind])
            continue
        if part:
            found.parts[part] += (number := int(room := figure(size, where, MAX_COUNT)))
            if number != room:
                notes.changed.append(f"{quoted(line)}: room for {number}, as a bay takes whole units.")
            if kind in known["bay-stand-ins"] or (part == "Elemental point" and not clan):
                notes.stand_ins.append(f"{quoted(line)}: the book lacks it, so the {part} stands in.")
        else:
            found.cargo.append(figure(size, where))
            if kind != "cargobay":
                notes.stand_ins.append(f"{quoted(line)}: the book lacks it, so a plain cargo bay stands in.")
        if part in _LAUNCHED:
            found.bay_doors += door_count
        else:
            found.cargo_doors += door_count
    return found


def fitted(plan: Blueprint, blocks: Blocks, bays: Transporters, notes: Notes) -> Blueprint:
    parts = bays.parts + _decks(blocks, notes)
    parts["docking hardpoint"] += blocks.number("docking_collar", 0, MAX_COUNT)
    for block, part in (("life_boat", "lifeboat"), ("escape_pod", "escape pod")):
        parts[part] = blocks.number(block, 0, MAX_COUNT)
        if not blocks.has(block):
            notes.assumed.append(f"No {part}s, as the file has no <{block}> block.")
    for part in _LARGE_CRAFT_ONLY if plan.is_dropship else ():
        if number := parts.pop(part, 0):
            notes.left_out.append(f"{number} × {part}: a DropShip can have none.")
    components = (Component(part, notes.held(part, number, 1, MAX_COUNT)) for part, number in parts.items() if number)
    return replace(plan, components=tuple(components))


def _decks(blocks: Blocks, notes: Notes) -> Counter[str]:
    """Old files count the decks of each size. Later ones give each deck's metres."""
    metres = blocks.numbers("grav_decks", MAX_COUNT)
    small = sum(it < _SMALL_DECK_BELOW for it in metres)
    huge = blocks.number("grav_deck_huge", 0, MAX_COUNT)
    large = len(metres) - small + huge + blocks.number("grav_deck_large", 0, MAX_COUNT)
    if wide := huge + sum(it > _LARGEST_DECK for it in metres):
        notes.stand_ins.append(f"{wide} × grav deck over {_LARGEST_DECK} metres: the large grav deck stands in.")
    return Counter({"small grav deck": small + blocks.number("grav_deck", 0, MAX_COUNT), "large grav deck": large})


def crewed(plan: Blueprint, blocks: Blocks, bays: Transporters, notes: Notes) -> Blueprint:
    crew = blocks.number("crew", most=MAX_COUNT)
    officers, gunners, marines, troopers, passengers, others, other_crew = (
        blocks.number(block, 0, MAX_COUNT // 2)
        for block in ("officers", "gunners", "marines", "battlearmor", "passengers", "otherpassenger", "other_crew")
    )
    if troopers:
        notes.stand_ins.append(f"{troopers} × marine in battle armor: ordinary marines stand in.")
    marines += troopers
    if others + other_crew:
        notes.left_out.append(f"{others + other_crew:,} other people, who have no quarters of their own.")
    # The file's crew takes in those who live in the bays. The book gives quarters to all whom it counts.
    berths = bays.berths.total()
    if berths and (sailors := max(berths - marines - passengers, officers + gunners, 1)) < crew:
        notes.changed.append(f"Crew: {sailors:,}, not {crew:,}. The rest have no quarters, and go with the bays.")
        crew = sailors
    crew = notes.held("Crew", crew, 1, MAX_COUNT)
    if (spare := berths - crew - marines - passengers) > 0:
        notes.left_out.append(f"{spare:,} spare berths: the book gives quarters only to those aboard.")
    if steerage := bays.berths["steeragequarters"]:
        notes.stand_ins.append(f"{steerage:,} × steerage berth: the book lacks it, so ordinary quarters stand in.")
    pilots = min(crew, max(2, officers + gunners if plan.kind == "warship" else 0))
    engineers = (crew - pilots + 2) // 3
    secondaries = crew - pilots - engineers
    posts = f"{pilots:,} pilots, {engineers:,} engineers and {secondaries:,} secondary engineers"
    notes.assumed.append(f"The crew are {posts}. The file does not give the book's posts.")
    cabins = bays.berths["1stclassquarters"] if berths else officers
    return replace(
        plan,
        pilots=pilots,
        engineers=engineers,
        secondaries=secondaries,
        marines=marines,
        passengers=passengers,
        officers=notes.held("Officers' cabins", cabins, 0, min(MAX_COUNT, crew + marines + passengers)),
    )


def stowed(plan: Blueprint, bays: Transporters, notes: Notes) -> Blueprint:
    """Cargo is the tonnage that remains, so this comes last. Every hold needs a door."""
    sizes, room = [tons for tons in bays.cargo if tons], plan.cargo_tons
    count = notes.held("Cargo bays", len(sizes), 0, MAX_CARGO_BAYS) or 1
    if room >= 0 and room != sum(sizes):
        cargo = f"Cargo: {room:,.10g} tons, not {sum(sizes):,.10g}"
        notes.changed.append(f"{cargo}. It is what remains at the book's masses, shared among the bays in proportion.")
    split = [int(2 * room * tons / sum(sizes)) / 2 for tons in sizes[: count - 1]]
    if split and min(split) <= 0:
        notes.changed.append("The cargo bays are of one size, as there is too little room to share in proportion.")
        split = []
    launched, driven = (sum(bool(plan.number_of(*it)) for it in kinds.values()) for kinds in (LAUNCHED, DRIVEN_OUT))
    bay_doors = notes.held("Bay doors", bays.bay_doors, launched, MOST_BAY_DOORS)
    cargo_doors = notes.held("Cargo doors", bays.cargo_doors, driven + count, MOST_CARGO_DOORS)
    if launched > 1 or driven + count > 1:
        notes.changed.append("Bays of one kind make one hold, and the doors are shared evenly among the holds.")
    return replace(plan, cargo_bays=count, cargo_split=tuple(split), bay_doors=bay_doors, cargo_doors=cargo_doors)
