import json
import pickle
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from random import Random

import nbformat
import pytest
from click.testing import CliRunner
from hypothesis import given
from nbclient import NotebookClient
from rulesbook_widgets import TableExplorer

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook import catalog
from rulesbook import ftcamp as ft
from rulesbook.book import example
from rulesbook.book.chapters import chapters
from rulesbook.cli import main
from rulesbook.core.figure_trials import unplayable
from rulesbook.core.figures import IN_FORCE, SHIPPED, Figures
from rulesbook.core.sheets import encode_sheets
from rulesbook.owner import chosen
from rulesbook.owner.layout import all_tables
from rulesbook.study import odds, simulate
from tests.owner.guesses import guess, is_allowed
from tests.owner.test_files import damage, spliced, splices

FIXTURE = Path(__file__).parents[1] / "fixtures" / "figures-v1.json"
BLAST = "within,dice\n1,1\n2,1\n3,1\n"


def command(*words):
    return CliRunner().invoke(main, ["tables", *map(str, words)])


def in_a_new_session(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stdout


@pytest.fixture
def blast(tmp_path):
    (tmp_path / "blast.csv").write_text(BLAST)
    return tmp_path / "blast.csv"


def test_check_changes_nothing_and_use_counts_in_a_later_session(blast, settings_file):
    assert json.loads(command("check", blast, "--json").stdout)["figures"] == 3
    assert not settings_file.exists()
    assert "3 of your figures are in use" in command("use", blast).stdout
    code = "import rulesbook as rb; print(rb.table('ftcamp', 'blast').cells.source.tolist())"
    assert in_a_new_session("-c", code) == "['owner', 'owner', 'owner']\n"
    listed = json.loads(command("list", "ftcamp", "--json").stdout)["tables"]
    assert [(row["owner"], row["unprinted"]) for row in listed if row["table"] == "blast"] == [(3, 0)]


def test_a_faulty_file_exits_with_one_and_reports_as_json(blast):
    blast.write_text(BLAST.replace("2,1", "2,many"))
    result = command("use", blast, "--strict", "--json")
    told = json.loads(result.stdout)
    assert (result.exit_code, told["in_use"], told["strict"]) == (1, 0, False)
    assert [(fault["row"], fault["column"]) for fault in told["faults"]] == [(3, "B")]


def test_what_was_left_out_is_listed_as_text_and_as_json(blast):
    blast.write_text(f"{BLAST}Total,3\n")
    (note,) = json.loads(command("check", blast, "--json").stdout)["notes"]
    assert "row 5" in note and note in command("check", blast).stdout


def test_figures_add_up_and_can_be_stopped_by_table_or_all_at_once(blast, settings_file):
    rb.set_figure("ftcamp", "orbit", ["inner"], "+3")
    command("use", blast, "--strict")
    assert len(chosen.read().cells) == 4
    command("stop", "ftcamp", "blast")
    assert (len(chosen.read().cells), chosen.read().strict) == (1, True)
    command("stop")
    assert chosen.read() == SHIPPED
    assert "+3" in Path(f"{settings_file}.bak").read_text()


def test_figures_count_in_odds_and_play_and_travel_in_a_save(blast, tmp_path):
    before = rb.new_game("ftcamp", "border-station", dice=[10] * 12)
    rb.use_tables(blast)
    rb.set_figure("ftcamp", "terrain", [10, "system"], "Dust")
    found = odds(lambda dice: ft.blast(20, 1, dice).damage)
    assert (max(found), found.unprinted) == (6, 0)
    rb.new_game("ftcamp", "border-station", dice=[10] * 12).save(tmp_path / "game.json")
    rb.stop_tables()
    after = rb.load(tmp_path / "game.json")
    for game in (before, after):
        game.play(ft.LayTerrain())
    assert [len(game.view("Blue").features) for game in (before, after)] == [0, 12]


def test_figures_count_on_workers():
    def winners(workers):
        study = simulate("battlefleet", "first-pallas", ["standard"] * 2, 8, seed=1, workers=workers, progress=False)
        return study.rows.to_dict()

    shipped = winners(1)
    rb.set_figure("battlefleet", "ships", ["Miner", "Laser"], "9")
    rb.set_figure("battlefleet", "ships", ["Transport", "Laser"], "0")
    assert winners(2) == winners(1) != shipped


def test_strict_play_names_the_cell_until_it_is_filled(blast):
    def explode():
        return ft.blast(9, 2, rb.rolls(5)).damage

    with rb.strictly(), pytest.raises(rb.UnprintedFigure, match="blast: 2; ours is borrowed"):
        explode()
    game = rb.new_game("ftcamp", "border-station", seed=1, strict=True)
    with pytest.raises(rb.UnprintedFigure, match="orbit: middle"):
        game.play(ft.LayTerrain())
    game.play(ft.LayTerrain(roll=False))
    command("strict", "on")
    with pytest.raises(rb.UnprintedFigure):
        explode()
    rb.use_tables(blast)
    assert explode() == 5


@pytest.mark.parametrize(("game", "scenario"), [(game, name) for game in rb.games() for name in rb.scenarios(game)])
def test_a_strict_game_never_logs_an_unprinted_figure(game, scenario):
    rb.play_out(rb.new_game(game, scenario, seed=1), move_limit=30)  # fills any cache that might hide a figure
    events = []
    with suppress(rb.UnprintedFigure):
        strict = rb.new_game(game, scenario, seed=1, strict=True)
        with suppress(rb.UnprintedFigure):
            rb.play_out(strict, move_limit=30)
        events = [event for side in strict.sides for event in strict.log_for(side)]
    assert [event for event in events if event.unprinted] == []


@pytest.mark.parametrize("game", rb.games())
def test_with_every_cell_filled_in_strict_play_goes_ahead(game, tmp_path):
    for table in all_tables([game]):
        grid = [
            [*row, *(str(table.shipped.get(table.keys_at(row, c), "")) for c in table.columns)] for row in table.rows
        ]
        path = tmp_path / f"{game}-{table.name}.csv"
        path.write_bytes(encode_sheets({"": [[*table.row_axes, *table.columns], *grid]}, path.name))
    assert len(rb.use_tables(tmp_path).figures) == sum(
        c.is_unprinted for t in all_tables([game]) for c in t.shipped.values()
    )
    for scenario in rb.scenarios(game):
        played = rb.play_out(rb.new_game(game, scenario, seed=1, strict=True), move_limit=60)
        assert not any(event.unprinted for event in played.log)


def test_verify_and_a_chapters_worked_cells_keep_to_the_shipped_figures(tmp_path):
    rb.set_figure("ftcamp", "blast", [1], "0")
    rb.set_figure("ftcamp", "jump", [14], "Destroyed")
    assert "mismatch" not in in_a_new_session("-m", "rulesbook", "verify", "ftcamp")
    notebook = nbformat.read(next(c.path for c in chapters("ftcamp") if "jumping" in c.path.name), as_version=4)
    jump = "ft.attempt_jump(3, rb.rolls(5)).result"
    notebook.cells += map(nbformat.v4.new_code_cell, (f"rb.shipped_figures_here()\n{jump}", jump))
    NotebookClient(notebook, store_widget_state=False).execute(cwd=tmp_path)
    told, result = notebook.cells[-2].outputs
    assert "uses the shipped figures" in told.text and result.data["text/plain"] != "'Destroyed'"
    assert notebook.cells[-1].outputs[0].data["text/plain"] == "'Destroyed'"


def test_importing_the_kit_hooks_nothing_in_ipython():
    code = """from IPython import InteractiveShell
events = InteractiveShell.instance().events
before = str(events.callbacks)
import rulesbook
print(str(events.callbacks) == before)"""
    assert in_a_new_session("-c", code) == "True\n"


def test_an_example_that_runs_on_your_figures_says_so_and_does_not_stop_the_chapter():
    def laser_example():
        return example("shot", printed="L1", computed=bf.fire_laser(2, 3, rb.rolls(5, 3)).result)

    assert laser_example().status == "holds"
    rb.set_figure("battlefleet", "laser", [7, 3, 3], "D")
    assert (laser_example().computed, laser_example().status) == ("D", "your-figures")


def test_equal_figures_share_their_cells_from_the_start():
    """Caches compare them at every look-up, in a loaded game and on a worker too."""
    cells = [cell._replace(source="owner") for cell in rb.table("ftcamp", "blast")]
    figures = Figures(cells)
    assert figures.cells is Figures(reversed(cells)).cells is pickle.loads(pickle.dumps(figures)).cells
    assert figures == Figures(cells) != Figures(cells, strict=True)


def test_with_shipped_figures_only_no_file_is_touched(blast, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv(chosen.VARIABLE, "shipped")
    rb.use_tables(blast)
    assert command("use", blast).exit_code == 1
    assert not (tmp_path / "config").exists()


def test_the_explorer_edits_a_cell_and_puts_it_back():
    explorer = TableExplorer("battlefleet", "laser", 1, 4, 9)
    shipped = explorer.still_html()
    for typed, told in (("<b>", "&lt;b&gt;&#x27; is not allowed"), ("", "Type the figure"), (" b2", "kept for next")):
        explorer.typed.value = typed
        explorer.keep_button.click()
        assert told in explorer.message.value
    assert "Result: <b>B2</b>" in explorer.still_html()
    assert [cell.value for cell in chosen.read().cells] == ["B2"]
    explorer.restore_button.click()
    assert (explorer.still_html(), chosen.read()) == (shipped, SHIPPED)


def test_a_figure_that_no_ship_can_be_built_from_is_refused():
    with pytest.raises(rb.BadInput, match="does not work"):
        rb.set_figure("battlefleet", "ships", ["Fighter", "Cargo"], "1/2")
    assert IN_FORCE.get() == SHIPPED


@pytest.mark.parametrize("way", ["any", "least", "most"])
@pytest.mark.parametrize("game", rb.games())
def test_accepted_figures_never_crash_a_game(game, way):
    rng = Random(f"{game} {way}")
    shipped = [list(table) for table in all_tables([game]) if not table.by_formula]
    cells = [guess(cell, rng, way) for table in shipped for cell in rng.sample(table, min(3, len(table)))]
    refused = {cell for cell, _ in unplayable([], cells, catalog.title)}
    figures = Figures(cell for cell in cells if cell not in refused)
    assert len(refused) < len(cells) / 4
    for scenario in rng.sample(rb.scenarios(game), 2):
        played = rb.new_game(game, scenario, seed=2, figures=figures)
        for _ in range(120):
            if played.to_act:
                played.play(rb.advise(played, rng.choice(["standard", "standard", "random"]), rng).action)
        assert played.prompt and str(played.log)


def test_the_committed_figures_open(monkeypatch):
    monkeypatch.setenv(chosen.VARIABLE, str(FIXTURE))
    assert sorted(cell.value for cell in chosen.read().cells) == ["4", "planetoid"]


def test_a_damaged_file_of_figures_says_how_to_recover(settings_file):
    settings_file.parent.mkdir()
    settings_file.write_text("{")
    assert "rulesbook tables stop" in command("list").output
    assert command("stop").exit_code == command("list").exit_code == 0


@pytest.fixture
def good_backup(blast, settings_file):
    rb.use_tables(blast)
    good = settings_file.read_bytes()
    rb.set_figure("ftcamp", "orbit", ["inner"], "+3")
    assert Path(f"{settings_file}.bak").read_bytes() == good
    return good


@pytest.mark.parametrize("damaged", ["", "{", '{"format": "Rulesbook figures", "version": 1, "figures": 3}'])
@pytest.mark.parametrize("first", [[], ["stop"], ["stop", "strict on", "stop"]])
def test_the_good_backup_is_offered_and_outlives_the_damaged_file(good_backup, settings_file, damaged, first):
    settings_file.write_text(damaged)
    assert "figures.json.bak, has 3 of your figures: run `rulesbook tables restore`" in command("list").output
    for line in first:
        assert command(*line.split()).exit_code == 0
    assert "3 of your figures are in use" in command("restore").stdout
    assert settings_file.read_bytes() == Path(f"{settings_file}.bak").read_bytes() == good_backup
    assert Path(f"{settings_file}.damaged-1").read_text() == damaged


def test_restoring_twice_comes_back(good_backup):
    assert [json.loads(command("restore", "--json").stdout)["in_use"] for _ in range(2)] == [3, 4]


def test_nothing_that_cannot_be_read_is_thrown_away(settings_file):
    settings_file.parent.mkdir()
    newer = FIXTURE.read_text().replace('"version": 1', '"version": 99')
    stale = FIXTURE.read_text().replace("planetoid", "no such terrain")
    for content in (newer, stale):
        settings_file.write_text(content)
        assert command("stop").exit_code == 0
    assert [Path(f"{settings_file}.damaged-{number}").read_text() for number in (1, 2)] == [newer, stale]
    assert "no earlier figures" in command("restore").output


def test_read_only_figures_and_their_backup_stay_as_they_are(good_backup, settings_file):
    settings_file.chmod(0o444)
    assert "read-only" in command("stop").output
    assert (len(chosen.read().cells), Path(f"{settings_file}.bak").read_bytes()) == (4, good_backup)


@damage
@given(splices)
def test_a_damaged_file_of_figures_gives_a_clear_error_or_allowed_figures(settings_file, splice):
    settings_file.parent.mkdir(exist_ok=True)
    settings_file.write_bytes(spliced(FIXTURE.read_bytes(), *splice))
    with warnings.catch_warnings(action="ignore"), suppress(rb.FileError):
        assert all(is_allowed(cell) for cell in chosen.read().cells)
