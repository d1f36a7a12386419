"""Every row and column of a roster is read rightly, gives a fault that names it, or is listed as left out."""

import warnings

import pytest
from openpyxl.styles import Font

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.ftcamp.roster import decode_roster
from tests.workbooks import FIRST_SHEET, calculated, parts, saved, workbook, zipped

HEAD = "Player,Group,Ship,Points,Hull,Thrust"
LANCE, SABRE, WARDEN = "Blue,Van,Lance,420,36,4", ",,Sabre,260,24,4", "Red,Picket,Warden,260,24,4"


def csv(*lines):
    return decode_roster(("\n".join(lines).encode(), "r.csv"))


def xlsx(book):
    return decode_roster((book if isinstance(book, bytes) else saved(book), "r.xlsx"))


def ships(roster, *fields):
    assert roster.faults == []
    return [tuple(getattr(s, field) for field in fields) if fields else s.name for s in roster.setup.ships]


def fault(roster):
    (only,) = roster.faults
    return only


@pytest.mark.parametrize("heading", ["Qty", "Quantity", "QTY.", "Count", "No. of ships"])
def test_a_quantity_makes_that_many_ships(heading):
    roster = csv(
        f"Player,Group,Ship,{heading},Points,Hull,Thrust",
        "Ada,Line,Cruiser,2,261,24,6",
        "Ada,Line,Frigate,x4,81,6,6",
        "Bo,Raid,Battleship,1,406,36,4",
    )
    assert ships(roster) == ["Cruiser 1", "Cruiser 2", *(f"Frigate {n}" for n in (1, 2, 3, 4)), "Battleship"]
    assert repr(roster) == "Groups: 2. Ships: 7. Points: 1,252."


def test_a_class_is_numbered_on_through_a_players_groups_and_none_is_listed():
    roster = csv(f"{HEAD},Qty", "A,Van,FF,81,6,6,2", ",Rear,FF,81,6,6,", ",,FF 2,81,6,6,", ",,DD,99,9,6,0")
    assert ships(roster) == ["FF 1", "FF 3", "FF 4", "FF 2"]
    assert roster.notes == ["r.csv, row 5: 'DD, 99, 9, 6, 0' is left out, as its quantity is 0."]


@pytest.mark.parametrize("quantity", ["-1", "two", "1.5", "-", "999999999"])
def test_an_impossible_quantity_is_a_fault(quantity):
    assert "row 2, column G (Qty)" in fault(csv(f"{HEAD},Qty", f"{LANCE},{quantity}"))


def test_quantities_count_towards_the_limit():
    with pytest.raises(rb.FileError, match="There are 800 ships"):
        csv(f"{HEAD},Qty", f"{LANCE},400", f"{WARDEN},400")
    with pytest.raises(rb.FileError, match="too many rows"):
        csv(HEAD, *[LANCE] * 2000)


@pytest.mark.parametrize(
    "rest",
    [
        [f'{WARDEN},"Old Faithful', f"{SABRE},", ",,Anvil,420,36,4,"],
        [f'{WARDEN},"Old Faithful'],
        [f'{WARDEN},"Old Faithful', f'{SABRE},"New'],
        [f'{WARDEN},"Old Faithful', f'{SABRE},guns of 12"', ",,Anvil,420,36,4,"],
        [f'{WARDEN},"Old Faithful', ',,"Ferret, the",60,5,6,'],
        ['",Van,Sabre,260,24,4,', '",Van,Anvil,420,36,4,'],
        [f'{WARDEN},"Old Faithful', *[SABRE] * 9000],
    ],
)
def test_an_open_quotation_mark_is_a_fault_at_its_row(rest):
    with pytest.raises(rb.FileError, match=r"r\.csv, row 3: a quotation mark"):
        csv(f"{HEAD},Notes", f"{LANCE},", *rest)


def test_sound_quotation_marks_are_read():
    lines = [f'{LANCE},"refitted\nred, white, blue, gold, grey, tan, teal"', ',,"Old" Sabre,260,24,4,12" guns']
    assert ships(csv(f"{HEAD},Notes", *lines)) == ["Lance", "Old Sabre"]


def test_a_player_on_a_row_of_their_own_heads_the_rows_below():
    roster = csv(HEAD, LANCE, "Red,,,,,", ",Picket,Warden,260,24,4", "Arrive late", "Green,Raiders,Dart,100,9,6")
    assert [(g.player, g.name) for g in roster.setup.groups] == [
        ("Blue", "Van"),
        ("Red", "Picket"),
        ("Green", "Raiders"),
    ]
    assert roster.notes == [
        "r.csv, row 3, column A (Player): 'Red' is read as the player of the rows below.",
        "r.csv, row 5: 'Arrive late' is left out, as a remark.",
    ]


def test_a_sentence_that_could_be_a_player_is_a_fault():
    roster = csv(HEAD, LANCE, "These come in on turn two", ",Rear,Dart,100,9,6")
    assert "row 3, column A (Player): is 'These come in on turn two' a player or a remark?" in fault(roster)


@pytest.mark.parametrize("none", ["-", "n/a", "N/A", "–", "—", "none"])
def test_a_dash_means_that_the_ship_has_none(none):
    roster = csv(
        f"{HEAD},FTL,Reach,Alliance", f"{LANCE},x,24", f"{SABRE},{none},{none},{none}", f"{WARDEN},yes,,{none}"
    )
    assert ships(roster, "ftl", "reach") == [(True, 24), (False, 0), (True, 36)]
    assert roster.setup.alliances == {"Blue": "Blue", "Red": "Red"}


@pytest.mark.parametrize(("mark", "has_drive", "told"), [("x", False, "no"), ("✓", False, "no"), ("yes", True, "yes")])
def test_a_blank_among_ticks_is_no(mark, has_drive, told):
    roster = csv(f"{HEAD},FTL", f"{LANCE},{mark}", f"{SABRE},")
    assert ships(roster, "ftl") == [(True,), (has_drive,)]
    assert f"row 3, column G (FTL): A blank is read as {told}" in roster.notes[0]


@pytest.mark.parametrize(
    "totals",
    [
        ",,Blue total,680,60,8",
        ",,Grand Total,999,60,8",
        ",,Total Blue,999,60,8",
        "Blue,Van,Total,680,60,8",
        ",,Sum,680,60,8",
        ",,Sub-total,999,,",
        "Total,,2,680,60,",
        ",Van total,,680,,",
        "TOTAL:,,,680",
        ",,,680,60,",
        ",,Average,340,30,",
    ],
)
def test_a_row_of_totals_is_left_out_and_listed(totals):
    roster = csv(HEAD, LANCE, SABRE, totals, WARDEN)
    assert ships(roster) == ["Lance", "Sabre", "Warden"]
    (note,) = roster.notes
    assert note.startswith("r.csv, row 4:") and note.endswith("as a row of totals.")


@pytest.mark.parametrize(
    "row", [",,Sum,100,9,6", ",,Total Eclipse,680,9,6", ",,Total,680,60,8,yes", ",,Totality,1,1,1"]
)
def test_a_ship_may_be_called_sum(row):
    assert ships(csv(f"{HEAD},FTL", LANCE, SABRE, row))[2] == row.split(",")[2]


@pytest.mark.parametrize("row", [",,Total,100,9,6", ",,Sum,260,24,4"])
def test_a_row_that_could_be_either_is_a_fault(row):
    assert "row 4, column C (Ship): is this a ship or a row of totals?" in fault(csv(HEAD, LANCE, SABRE, row))


def test_headings_with_units_plurals_and_short_forms_are_read():
    roster = csv(
        f"{HEAD},Reach (mu),FTL?,Engage Val,Roles,Bay",
        f"{LANCE},12,no,7,main,2",
        "Blue,Res,Dart,420,36,4,0,no,,out-system reserve",
    )
    assert ships(roster, "reach", "ftl", "bays") == [(12, False, 2), (0, False, 0)] and roster.notes == []
    assert [(g.role, g.engage) for g in roster.setup.groups] == [("main", 7), ("out-system reserve", 0)]


@pytest.mark.parametrize(
    ("heading", "value", "meant"),
    [
        ("Raech", "12", "Reach"),
        ("Reach (cm)", "30", "Reach"),
        ("FLT", "no", "FTL"),
        ("Aliance", "Pact", "Alliance"),
        ("Type", "in-system reserve", "Role"),
        ("No.", "3", "Qty"),
        ("#", "3", "Qty"),
        ("Ships", "3", "Qty"),
    ],
)
def test_a_heading_that_nearly_names_a_field_is_a_fault(heading, value, meant):
    assert f"row 1, column G: is {heading!r} the {meant} column?" in fault(csv(f"{HEAD},{heading}", f"{LANCE},{value}"))


@pytest.mark.parametrize("heading", ["Class", "Hull type", "Role notes", "Length", "Cost", "#"])
def test_another_column_is_left_out_and_listed(heading):
    roster = csv(f"{HEAD},{heading}", f"{LANCE},1", f"{SABRE},2")
    assert ships(roster, "points") == [(420,), (260,)]
    assert roster.notes == [f"r.csv, column G: The column {heading!r} is left out."]


def test_each_header_governs_the_rows_under_it():
    roster = csv(HEAD, LANCE, "Player,Group,Ship,Hull,Points,Thrust", "Red,Picket,Warden,24,260,4")
    assert ships(roster, "points", "hull") == [(420, 36), (260, 24)]


def test_a_ship_above_the_header_is_a_fault():
    assert "row 1: this ship is above the header" in fault(csv(LANCE, HEAD, WARDEN))


@pytest.mark.parametrize(("hull", "boxes"), [("2/2/2/1", 7), ("9 / 9 / 9 / 9", 36), ("4-3-3", 10), ("2+2+1+1", 6)])
def test_hull_may_be_rows_of_boxes(hull, boxes):
    assert ships(csv(HEAD, f"Ada,Pack,Hunter,81,{hull},6"), "hull") == [(boxes,)]


@pytest.mark.parametrize("hull", ["5/7", "7/7", "2/2/02", "2/2/2002", "2002-02-02", "1/2/3"])
def test_a_fraction_or_a_date_is_no_hull(hull):
    assert f"row 2, column E (Hull): {hull!r} is not" in fault(csv(HEAD, f"Ada,Pack,Hunter,81,{hull},6"))


@pytest.mark.parametrize("is_one_file", [True, False])
def test_each_players_names_are_their_own(is_one_file):
    head = f"{HEAD},Role,Parent,Bays,Aboard\n"
    force = "{0},Main,CV1,300,30,4,,,1\n,,FF1,81,7,6,,,,cv1\n,Wing,{0} Star,81,7,6,split,MAIN\n"
    texts = [force.format("Ada") + force.format("Bo")] if is_one_file else [force.format("Ada"), force.format("Bo")]
    roster = decode_roster(*(((head + text).encode(), "r.csv") for text in texts))
    assert ships(roster, "name", "group", "aboard")[3:] == [
        ("CV1 (Bo)", "Main (Bo)", ""),
        ("FF1 (Bo)", "Main (Bo)", "CV1 (Bo)"),
        ("Bo Star", "Wing (Bo)", ""),
    ]
    assert [group.parent for group in roster.setup.groups] == ["", "Main (Ada)", "", "Main (Bo)"]
    assert "it becomes 'Main (Ada)'" in roster.notes[0]
    assert rb.play_out(rb.new_game("ftcamp", roster.setup, seed=1, turn_limit=1)).outcome


def test_a_parent_or_tender_is_never_another_players():
    roster = csv(f"{HEAD},Role,Parent,Bays,Aboard", f"{LANCE},,,1", f"{WARDEN},split,Van,,Lance")
    assert [fault.split(":")[0] for fault in roster.faults] == [
        "r.csv, row 3, column H (Parent)",
        "r.csv, row 3, column J (Aboard)",
    ]


def test_a_slip_in_a_name_does_not_quietly_make_another_player_or_group():
    assert "row 3, column A (Player): is 'Blue.' the same" in fault(csv(HEAD, LANCE, "Blue.,Van,Dart,100,9,6"))
    assert "another player than 'Blue'" in csv(HEAD, LANCE, "Blue.,Rear,Dart,100,9,6").notes[0]
    assert "another group than 'Van'" in csv(HEAD, LANCE, "Blue,Van.,Dart,100,9,6").notes[0]


def test_a_hidden_sheet_is_left_out_and_listed():
    book = workbook(now=f"{HEAD}\n{LANCE}", old=f"{HEAD}\nBlue,Van,Sunk,1,1,1", diary="Turn 4")
    book["old"].sheet_state = "hidden"
    roster = xlsx(book)
    assert ships(roster) == ["Lance"]
    assert "sheet 'old': This sheet is hidden" in roster.notes[0] and "sheet 'diary'" in roster.notes[1]


def test_a_hidden_ship_is_a_fault_and_a_hidden_column_is_read():
    book = workbook(s=f"{HEAD},Reach\n{LANCE},12\n{SABRE}")
    book["s"].column_dimensions["G"].hidden = True
    assert ships(xlsx(book), "reach") == [(12,), (36,)] and "Reach is hidden, but is read" in xlsx(book).notes[0]
    book["s"].row_dimensions[3].hidden = True
    assert "row 3: 'Sabre, 260, 24, 4' is hidden" in fault(xlsx(book))


def test_a_formula_gives_its_stored_value_or_a_fault():
    content = saved(workbook(s=f"{HEAD},Reach,Worth\n{LANCE},=6*2,=D2\nTotal,,,=SUM(D2:D2)"))
    assert "row 2, column G (Reach): This formula has no stored value" in fault(xlsx(content))
    assert ships(xlsx(calculated(content)), "reach") == [(12,)]
    assert ships(xlsx(calculated(content, b"<v>0</v>")), "reach") == [(0,)]
    assert ships(xlsx(calculated(content, b"<v></v>", b' t="str"')), "reach") == [(36,)]
    placeholders = parts(content) | {FIRST_SHEET: parts(calculated(content, b"<v>0</v>"))[FIRST_SHEET]}
    assert "no stored value" in fault(xlsx(zipped(placeholders)))


def test_a_spreadsheets_error_is_no_name():
    assert "row 2, column B (Group): This cell shows" in fault(csv(HEAD, "Blue,#REF!,Lance,420,36,4"))


def test_a_merged_cell_counts_on_each_of_its_rows():
    book = workbook(s=f"{HEAD},Reach,Notes\n{LANCE},12\n{SABRE}\n,,,,,,,second line\n,,Dart,100,9,6")
    book["s"].merge_cells("G2:G4")
    book["s"].merge_cells("C3:C4")
    assert ships(xlsx(book), "name", "reach") == [("Lance", 12), ("Sabre", 12), ("Dart", 36)]


def test_formatting_far_from_the_cells_is_nothing():
    book = workbook(s=f"{HEAD}\n{LANCE}")
    book["s"]["P1048576"].font = book["s"]["XFD1"].font = Font(bold=True)
    named = parts(saved(book))
    merge = b'</sheetData><mergeCells><mergeCell ref="A9:XFD1048575"/></mergeCells>'
    assert ships(xlsx(zipped(named | {FIRST_SHEET: named[FIRST_SHEET].replace(b"</sheetData>", merge)}))) == ["Lance"]
    assert ships(csv(HEAD, LANCE, *[",,,,,"] * 30_000)) == ["Lance"]


@pytest.mark.parametrize(
    ("text", "told"),
    [('{"format": "x"}', "a JSON file"), ('[\n {"Player": "A"}]', "a JSON file"), ("<html>", "a web page")],
)
def test_another_kind_of_file_is_named(text, told):
    with pytest.raises(rb.FileError, match=f"is {told}.*not a spreadsheet"):
        csv(text)


def test_the_standard_table_yields_to_another_and_two_others_conflict():
    def read(*lengths):
        return csv(f"{HEAD},Table Length", f"{LANCE},{lengths[0]}", f"{WARDEN},{lengths[1]}")

    assert read(96, 120).setup.length == read(120, 96).setup.length == 120 and "96 is left out" in repr(read(96, 120))
    assert "row 3, column G (Table Length): this was given as 120" in fault(read(120, 48))
    assert "row 2, column G (Table Length): length must be" in fault(read(5, ""))


def test_a_python_caller_is_warned_of_what_was_left_out(tmp_path):
    path = tmp_path / "r.csv"
    path.write_text(f"Raid on Tau Ceti\n{HEAD}\n{LANCE}\n")
    with warnings.catch_warnings(action="error"):
        setup = ft.read_roster(path)
    path.write_text(f"{HEAD},Paint\n{LANCE},red\n")
    with pytest.warns(ft.RosterNotes, match="column G: The column 'Paint' is left out"):
        assert ft.read_roster(path) == setup
    assert ft.check_roster(path).notes == ["r.csv, column G: The column 'Paint' is left out."]


COUNTED = "Player,Group,Ship,Qty,{},Hull,Thrust"


@pytest.mark.parametrize("each", ["Points each", "Cost (each)", "Pts per ship"])
def test_the_cost_of_one_ship_is_read_and_the_rows_total_is_left_out(each):
    for headings, figures in ((f"{each},Points", "81,324"), (f"Points,{each}", "324,81")):
        roster = csv(COUNTED.format(headings), f"Ada,Line,Frigate,4,{figures},6,6")
        assert ships(roster, "points") == [(81,)] * 4 and "The column 'Points' is left out" in roster.notes[0]


def test_points_that_may_be_the_rows_total_are_a_fault_until_the_heading_says():
    row = "Ada,Line,Frigate,3,27,81,6,6"
    assert "row 2, column F (Points): is 81 for one ship, or 3 × 27?" in fault(csv(COUNTED.format("Cost,Points"), row))
    assert ships(csv(COUNTED.format("Mass,Points each"), row), "points") == [(81,)] * 3


@pytest.mark.parametrize("label", ["All", "all ships", "Overall:"])
def test_totals_may_be_called_all(label):
    above = COUNTED.format("Points"), "Ada,Line,Frigate,4,81,6,6", ",,Cruiser,2,261,24,4"
    roster = csv(*above, f",,{label},6,846,72,4")
    assert len(ships(roster)) == 6 and roster.notes[0].endswith("as a row of totals.")
    assert "row 4, column C (Ship): is this a ship or" in fault(csv(*above, f",,{label},6,846,30,4"))


def test_a_ship_of_any_name_that_adds_up_the_rows_above_gets_a_note():
    roster = csv(HEAD, LANCE, SABRE, ",,Gesamt,680,60,4", ",,All for One,100,9,6")
    assert ships(roster)[2:] == ["Gesamt", "All for One"]
    (note,) = roster.notes
    assert note.startswith("r.csv, row 4, column C (Ship): 'Gesamt' is read as a ship, though")


@pytest.mark.parametrize("name", ["Frigate x4", "3x Cruiser", "3 × Cruiser", "FF (x 4)", "Frigate (4)", "4 Frigates"])
def test_a_count_in_a_ships_name_gets_a_note(name):
    roster = csv(HEAD, LANCE, f",,{name},81,6,6", ",,Phoenix 4,99,9,6", ",,3 Xerxes II,90,8,6")
    assert roster.notes == [
        f"r.csv, row 3, column C (Ship): {name!r} is read as one ship. For several, use a Qty column."
    ]
