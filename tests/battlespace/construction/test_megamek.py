"""MegaMek files. The ships in the fixtures are invented."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesbook.battlespace.construction import build, faults, load_blk
from rulesbook.battlespace.construction.files import decode_blueprint, encode_blueprint
from rulesbook.battlespace.construction.megamek import BLK_LIMIT, decode_blk, is_blk
from rulesbook.core.errors import FileError

FOLDER = Path(__file__).parents[2] / "fixtures" / "megamek"
TEXTS = {path.stem: path.read_text() for path in sorted(FOLDER.glob("*.blk"))}


def edited(ship, **blocks):
    """A fixture with other lines in some blocks. None takes a block out."""
    text = TEXTS[ship]
    for name, lines in blocks.items():
        name = name.replace("__", " ")
        text = re.sub(rf"(?si)<{name}>.*</{name}>\n", "", text)
        text += "" if lines is None else f"<{name}>\n" + str(lines).replace("|", "\n") + f"\n</{name}>\n"
    return decode_blk(text.encode(), "mine.blk")


def guns(plan, arc):
    return {(group.weapon, group.number, group.ammo) for group in plan.weapons if group.arc == arc}


def test_a_dropship_keeps_its_figures():
    plan = load_blk(FOLDER / "pangolin.blk").blueprint
    ship = build(plan)
    assert (ship.name, ship.kind, ship.tons, ship.clan) == ("Pangolin (Mk II)", "spheroid", 3200, False)
    assert (ship.safe_thrust, ship.max_thrust, ship.structural_integrity, ship.heat_sinks) == (4, 6, 12, 160)
    assert (ship.armor, ship.fuel_tons, ship.crew.sailors, plan.officers) == ((20, 18, 18, 12), 200, 14, 3)
    assert [hold[:2] for hold in ship.holds[:3]] == [("mechs", 4), ("fighters", 2), ("infantry", 2)]
    assert ship.holds[3].capacity == pytest.approx(3 * ship.holds[4].capacity, abs=2)
    assert (plan.number_of("jump platoon"), ship.lifeboats, ship.escape_pods) == (2, 2, 1)
    assert guns(plan, "nose") == {("Gauss Rifle", 2, 4)}
    assert guns(plan, "fore-right") == {
        ("ER Large Laser", 1, None),
        ("Medium Laser", 1, None),
        ("LRM 20 + Artemis", 1, 3),
    }
    assert guns(plan, "aft-left") == {("AC/5", 1, 1)}


def test_all_that_differs_is_listed_under_its_heading():
    ship = load_blk(FOLDER / "pangolin.blk")
    told = {heading: "\n".join(notes) for heading, notes in ship.notes.by_heading.items()}
    for lost in ("“ISLongTom” (1 nose)", "ISLongTomAmmo", "protomekbay", "easy_maintain", "descriptions"):
        assert lost in told["Left out"]
    assert told["Stand-ins"] == (
        "“ISERMediumLaser” (1 fore-left, 1 fore-right): the book lacks it, so the Inner Sphere Medium Laser stands in."
    )
    assert "Crew: 14, not 26." in told["Changed"] and "tons, not 400." in told["Changed"]
    assert "1,200 Thrust Points" in told["Changed"] and "204/176/176/120" in told["Changed"]
    assert "2 pilots, 4 engineers and 8 secondary" in told["Assumed"]
    assert all(note in repr(ship) for notes in ship.notes.by_heading.values() for note in notes)


def test_a_warship_keeps_its_figures():
    converted = load_blk(FOLDER / "bittern.blk")
    plan, ship = converted.blueprint, build(converted.blueprint)
    assert (ship.armor, ship.armor_type, ship.fuel_tons) == ((60, 55, 55, 50, 50, 40), "ferro-carbide", 2000)
    assert (ship.clan, ship.collars, ship.lithium_battery, ship.grav_decks, ship.small_grav_decks) == (1, 2, 1, 2, 1)
    assert (ship.crew.sailors, ship.crew.marines) == (120, 20)
    assert guns(plan, "nose") == {("AR10 (White Shark)", 1, 480), ("Anti-Missile System", 1, 2)}
    assert guns(plan, "right broadside") == {("NAC/20", 2, 20), ("NL45", 1, None)}
    assert guns(plan, "aft") == {("Inner Sphere ER PPC", 1, None), ("ER PPC", 1, None)}
    assert "AR10 (1 nose)" in converted.notes.changed[1] and "ISMobileHPG" in converted.notes.left_out[0]


def test_a_jumpship_in_the_old_layout_keeps_its_figures():
    plan = load_blk(FOLDER / "dormouse.blk").blueprint
    ship = build(plan)
    assert (ship.armor, ship.station_keeping, ship.fuel_tons, ship.collars) == ((7, 6, 6, 5, 5, 4), 0.2, 100, 2)
    assert (ship.small_grav_decks, ship.crew.sailors, ship.crew.passengers) == (1, 17, 4)
    assert guns(plan, "fore-left") == {("SRM 6", 1, 2)}


def test_an_aerodyne_has_wings_and_a_tug_its_frame():
    plan = edited("pangolin", motion_type="Aerodyne", Hull__Equipment="ISNavalTugAdaptor").blueprint
    assert plan.tug and {group.arc for group in plan.weapons} == set(plan.arcs)


@pytest.mark.parametrize(
    ("ship", "blocks", "note"),
    [
        ("pangolin", {"SafeThrust": 0}, "Safe Thrust: 1, not 0."),
        ("pangolin", {"structural_integrity": 4}, "Structural Integrity: 6, not 4."),
        ("pangolin", {"heatsinks": 10}, "Heat sinks: 70, not 10."),
        ("pangolin", {"armor": "300|300|300|300", "armor_type": 19}, "Armor: 19/18/18/18, not 30/30/30/30."),
        ("pangolin", {"armor_type": 19}, "only a WarShip can have it"),
        ("pangolin", {"armor": "200|180|150|100"}, "Armor: 20/15/15/10, not 20/15/18/10. Left and right"),
        ("pangolin", {"Aft__Equipment": "Medium Laser|" * 8 + "Large Laser"}, "Medium Laser (1 aft): a DropShip's"),
        ("pangolin", {"Aft__Equipment": "Naval Laser 35"}, "no bay for a capital weapon"),
        ("pangolin", {"Aft__Equipment": "SRM 6|SRM 6|IS Ammo SRM-6:15"}, "SRM 6 (2 aft): ammunition raised"),
        ("pangolin", {"Aft__Equipment": "SRM 6"}, "SRM 6 (1 aft): ammunition for ten turns"),
        ("pangolin", {"Aft__Equipment": "ISUltraAC20"}, "so the Clan Ultra AC/20 stands in"),
        ("pangolin", {"Aft__Equipment": "ISArtemisIV"}, "Artemis IV (1 aft): no launcher"),
        ("pangolin", {"Left__Side__Equipment": "ISERLargeLaser"}, "AC/5 (1 aft-right): both sides"),
        ("pangolin", {"Turret__Equipment": "PPC"}, "The <Turret Equipment> block: “PPC”."),
        ("pangolin", {"transporters": "mekbay:4:12|" + "cargobay:9:1|" * 4}, "Bay doors: 8, not 12."),
        ("pangolin", {"transporters": "liquidcargobay:9:1|dockingcollar"}, "a DropShip can have none"),
        ("pangolin", {"Name": "Long " * 20}, "it can have 60 letters"),
        ("bittern", {"grav_decks": 300}, "the large grav deck stands in"),
        ("bittern", {"kf_core": 2, "sail": 0}, "a compact core stands in"),
        ("dormouse", {"SafeThrust": 1}, "A JumpShip only keeps station."),
        ("dormouse", {"Front__Left__Side__Equipment": "ISSRM6|ISSRM6 Ammo"}, "to match the other side"),
    ],
)
def test_what_the_book_forbids_is_mended_and_listed(ship, blocks, note):
    converted = edited(ship, **blocks)
    assert note in repr(converted) and note not in repr(edited(ship))
    assert faults(converted.blueprint) == []


def test_the_design_is_not_saved_over_its_file(tmp_path):
    (path := tmp_path / "mine.BLK").write_text(TEXTS["dormouse"])
    with pytest.raises(FileError, match="MegaMek"):
        load_blk(path).blueprint.save(path)
    assert path.read_text() == TEXTS["dormouse"]


def test_what_an_overweight_ship_gives_up_is_left_to_its_owner():
    plan = edited("pangolin", fuel=60_000).blueprint
    assert plan.fuel_tons == 2000 and [fault.rule for fault in faults(plan)] == ["Determine Parameters"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("frightened", "énervé").encode("cp1252"),
        lambda text: text.replace("\n", " \t\n\n# a comment\n  ").encode(),
        lambda text: re.sub(r"</.*>", lambda tag: tag[0].upper(), text).encode(),
        lambda text: re.sub(r"(?m)^(<\w+>)\n(.*)\n(</\w+>)$", r"\1 \2 \3", text).encode(),
        lambda text: f"{text}<icon>\n{'A' * 1_000_000}\n</icon>".encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_ship(saved):
    content = saved(TEXTS["pangolin"])
    assert decode_blk(content, "mine.blk") == load_blk(FOLDER / "pangolin.blk")
    assert is_blk("renamed.txt", content)


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ({"UnitType": "Tank"}, "<UnitType> is “Tank”. Only DropShips, JumpShips and WarShips"),
        ({"UnitType": None}, "<UnitType> block is missing"),
        ({"Name": ""}, "<Name> block is empty"),
        ({"motion_type": "Hover"}, "<motion_type>"),
        ({"type": "Level 2"}, "<type>"),
        ({"tonnage": "3,200"}, "<tonnage> block has “3,200”"),
        ({"tonnage": 200_000}, "100 to 100,000 tons, and the <tonnage> block"),
        ({"fuel": "NaN"}, "<fuel>"),
        ({"crew": "3|4"}, "<crew> block has 2 lines"),
        ({"armor": "1|2|3"}, "<armor> block needs 4 figures"),
        ({"transporters": "mekbay:four:1"}, "<transporters> block, at “mekbay”, has “four”"),
        ({"Aft__Equipment": "IS Ammo AC/5:-3"}, "<Aft Equipment>"),
        ({"Aft__Equipment": "PPC|" * 501}, "the limit is 500"),
        ({"Aft__Equipment": "PPC|" * 10_000}, "too many lines"),
        ({"history": "x" * BLK_LIMIT}, "too large"),
    ],
)
def test_a_refusal_names_its_cause(blocks, cause):
    with pytest.raises(FileError, match=f"^mine.blk .*{re.escape(cause)}"):
        edited("pangolin", **blocks)


@pytest.mark.parametrize(("tag", "cause"), [("</armor>", "never ends"), ("<armor>", "has an end but no beginning")])
def test_a_lost_tag_is_named(tag, cause):
    with pytest.raises(FileError, match=f"<armor> block {cause}"):
        decode_blk(TEXTS["pangolin"].replace(tag, "").encode(), "mine.blk")


def test_stray_lines_and_a_second_block_are_listed():
    ship = decode_blk(f"{TEXTS['dormouse']}ISPPC\n<crew>\n9\n</crew>".encode(), "mine.blk")
    assert "“ISPPC”" in repr(ship) and "A second <crew> block" in repr(ship)
    assert ship.blueprint == load_blk(FOLDER / "dormouse.blk").blueprint


def opens_or_is_refused(content):
    """Whatever opens can be saved, and is built unless it has a fault."""
    try:
        plan = decode_blk(content, "mine.blk").blueprint
    except FileError as refusal:
        assert str(refusal).startswith("mine.blk ")
        return
    assert decode_blueprint(encode_blueprint(plan), "mine.json") == plan
    assert faults(plan) or build(plan).name == plan.name


LINES = sorted({line for text in TEXTS.values() for line in text.splitlines()})
FIGURES = st.sampled_from(["0", "1", "-1", "0.5", "9999", "100000", "99999999", "9" * 5000, "1e400", "²", ""])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(list(TEXTS)), st.data())
def test_damaged_lines_never_give_a_traceback(ship, data):
    lines = TEXTS[ship].splitlines()
    values = [place for place, line in enumerate(lines) if not line.startswith("<")]
    for place in data.draw(st.lists(st.sampled_from(values), min_size=1, max_size=3)):
        refigured = FIGURES.map(lambda figure, line=lines[place]: re.sub(r"[\d.]+", figure, line, count=1))
        lines[place] = data.draw(refigured | st.sampled_from(LINES) | st.text(max_size=20))
    opens_or_is_refused("\n".join(lines).encode())


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(list(TEXTS)), st.integers(0, 1700), st.integers(0, 1700), st.binary(max_size=8))
def test_damaged_bytes_never_give_a_traceback(ship, start, length, noise):
    content = TEXTS[ship].encode()
    opens_or_is_refused(content[:start] + noise + content[start + length :])
