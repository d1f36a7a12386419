import ipywidgets as w
import pytest
from ipywidgets.widgets.widget import _instances
from rulesbook_widgets import Launcher, Practice, RuleSearch, SavedWork, Tables, Tinker
from rulesbook_widgets.battlefleet import FleetBuilder
from rulesbook_widgets.battlespace import BattleBuilder, LedgerBook, ShipDesigner, VoyagePlanner
from rulesbook_widgets.ftcamp import Muster
from rulesbook_widgets.galleons import Shipyard

TOOLS = {
    **{tool.__name__: tool for tool in (Shipyard, ShipDesigner, Muster, LedgerBook, FleetBuilder, BattleBuilder)},
    "VoyagePlanner": VoyagePlanner,
    "Launcher": lambda: Launcher("galleons"),
    "Practice": lambda: Practice(seed=1),
    "Tables": lambda: Tables("battlefleet"),
}
WITHOUT_A_BUTTON = {
    **{tool.__name__: tool for tool in (RuleSearch, SavedWork)},
    "Tinker": lambda: Tinker(lambda speed, kind: speed, speed=range(3), kind=["kite"]),
}


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


@pytest.mark.parametrize("name", TOOLS | WITHOUT_A_BUTTON)
def test_a_tool_labels_every_control_and_has_one_blue_button(name):
    parts = list(within((TOOLS | WITHOUT_A_BUTTON)[name]()))
    controls = [part for part in parts if isinstance(part, w.ValueWidget) and not isinstance(part, w.HTML | w.Label)]
    assert controls and [control for control in controls if not control.description] == []
    assert [getattr(part, "button_style", "") for part in parts].count("primary") == (name in TOOLS)


def test_the_stylesheet_is_sent_once_and_stored_nowhere():
    exhibits = [RuleSearch(), Practice(seed=1)]
    assert sum(".rbw-card" in getattr(widget, "_css", "") for widget in _instances.values()) == 1
    assert not any("rbw-card" in str(exhibit._repr_mimebundle_()) for exhibit in exhibits)


@pytest.mark.parametrize(
    ("tool", "field", "label", "report"),
    [
        (Shipyard, "hull_size", "Hull size", "summary"),
        (ShipDesigner, "integrity", "Integrity", "summary"),
        (Muster, "length", "Length", "summary"),
        (LedgerBook, "engineers", "Engineers", "outlook"),
        (VoyagePlanner, "watchers", "Enemy ships watching", "report"),
    ],
)
def test_a_fraction_in_a_box_for_whole_numbers_is_refused_not_rounded(tool, field, label, report):
    widget = tool()
    box, before = widget.form.controls[field], getattr(widget, report).value
    whole, box.value = box.value, 2.5
    assert box.value == 2.5 and f"{label} must be a whole number, not 2.5." in getattr(widget, report).value
    box.value = float(whole)
    assert getattr(widget, report).value == before


def test_a_fraction_counts_in_a_row_but_not_in_a_hidden_box():
    yard = ShipDesigner()
    yard.form.controls["dry_dock"].value = 0.5
    assert not yard.battle_button.disabled
    yard.form.lists["weapons"].lines[0].controls["number"].value = 1.5
    assert yard.battle_button.disabled and "Number must be a whole number" in yard.summary.value
