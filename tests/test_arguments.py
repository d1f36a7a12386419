"""Odd arguments to commands and public calls get the right reading or a one-line error."""

import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook import study
from rulesbook.battlefleet.strategic.units import fleet
from rulesbook.battlespace import construction, operations
from rulesbook.cli import main
from rulesbook.core.figures import IN_FORCE, SHIPPED
from rulesbook.owner import chosen

SIMULATE = "simulate battlefleet vesta --players random random --games 1 --workers 1 --move-limit 2"
MINERS = fleet(miners=1), fleet("Martians", miners=1)


@pytest.fixture(autouse=True)
def places(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.setenv(chosen.VARIABLE, "~$figures.json")
    yield
    IN_FORCE.choose(SHIPPED)


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(("typed", "meant"), [("~$mine", "~$mine"), ("~my-own", "~my-own"), ("~/mine", "home/mine")])
def test_a_name_that_starts_with_a_tilde(typed, meant, tmp_path):
    for line in (
        f"tables export {typed}.xlsx --game ftcamp",
        f"tables check {typed}.xlsx",
        f"tables use {typed}.xlsx --strict",
        "tables strict off",
        f"{SIMULATE} --rows {typed}.csv",
        f"site {typed}",
    ):
        assert (result := run(line)).exit_code == 0, result.output
    rb.new_game("battlefleet", "vesta", seed=7).save(f"{typed}.game")
    sg.save_design(sg.stock("Thunderer"), f"{typed}.ship")
    construction.HUNTER.save(f"{typed}.plan")
    assert rb.load(f"{typed}.game").seed == 7
    assert sg.load_design(f"{typed}.ship") == sg.stock("Thunderer")
    assert construction.load_blueprint(f"{typed}.plan") == construction.HUNTER
    for ending in (".xlsx", ".csv", "/index.html", ".game", ".ship", ".plan"):
        assert (tmp_path / f"{meant}{ending}").is_file()
    assert (tmp_path / "~$figures.json").is_file()


@pytest.mark.parametrize(
    "read", [rb.load, rb.use_tables, sg.load_design, construction.load_blueprint, operations.load_ledger]
)
@pytest.mark.parametrize("name", ["~$mine.xlsx", "a\0b", "x" * 300, None])
def test_a_name_that_cannot_be_read_is_a_file_error(read, name):
    with pytest.raises(rb.FileError, match=r"Cannot read|not the name of a file"):
        read(name)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("tables check ~$mine.xlsx", "Cannot read ~$mine.xlsx"),
        ("site x --repository https://[bad", "public https address"),
        ("site x --repository https://git.example/a --ref \udcff", "branch, tag or commit"),
        *((f"{start} {'x' * 300}.xlsx", "Cannot write") for start in ("site", "lab", "play --dir", "tables export")),
        (f"{SIMULATE} --rows {'x' * 300}", "Cannot write"),
        (f"{SIMULATE} --option turn_limit={'[' * 5000}", "turn_limit"),
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_a_command_names_the_cause(line, told):
    result = run(line)
    assert result.exit_code == 1 and told in result.stderr


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda: rb.new_game("battlefleet", "vesta", figures={"laser": "D"}), "must be a Figures.*not a dict"),
        (lambda: study.simulate("battlefleet", "vesta", figures={"laser": "D"}), "must be a Figures.*not a dict"),
        (lambda: rb.new_game("battlefleet", "vesta", strict="no"), "strict must be True or False"),
        (lambda: rb.new_game("battlefleet", "vesta", study="no"), "study must be True or False"),
        (lambda: rb.set_strict("off"), "strict must be True or False"),
        (lambda: rb.export_tables("mine.xlsx", replace="no"), "replace must be True or False"),
        (lambda: rb.set_figure("ftcamp", "blast", 1, "2"), r"such as \[1\]"),
        (lambda: study.simulate("battlefleet", "vesta", 2), "players must be a list"),
        (lambda: study.odds(6), "function of the dice"),
        (lambda: study.repeat(lambda state, dice: 1, 0, until=1), "until a function"),
        (lambda: study.battle_odds(*MINERS, keep=["ships"]), "no thing to keep"),
        (lambda: study.battle_odds(*MINERS, world=[]), "no world"),
    ],
)
def test_a_call_names_the_cause(call, told):
    with pytest.raises(rb.BadInput, match=told) as error:
        call()
    assert "\n" not in str(error.value)
