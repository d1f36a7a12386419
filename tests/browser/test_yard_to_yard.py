"""A ship's life in the code-free app, by clicking alone."""

import re
import sys
from pathlib import Path

from playwright.sync_api import expect

from rulesbook import battlespace as bs
from rulesbook.battlespace.rules import BATTLE
from rulesbook.core.scenario import Briefing, Scenario
from tests.browser.lab import announced, watch

BLK = Path(__file__).parents[1] / "fixtures" / "megamek" / "pangolin.blk"
# In one turn the fort's six bays cannot get through a Picket's armor, and will not all miss.
FORCES = {"Fort": bs.unit("Recharge station", (5, 4), "south"), "Raiders": bs.unit("Union", (5, 6), name="Scout")}
RAID = Scenario(BATTLE, bs.scenario(FORCES, size=(12, 12), turn_limit=1), Briefing("A short raid"))


def press_blue_to_the_end(page):
    table, blue = page.locator(".rb-table"), page.locator(".rb-go:is([data-do=go], [data-do=again])")
    while blue.get_attribute("data-do") == "go":
        move = table.get_attribute("data-move")
        blue.click()
        expect(table).not_to_have_attribute("data-move", move)


def test_a_designed_ship_goes_through_a_battle_into_the_ledger_and_a_megamek_ship_opens(lab_server, tmp_path):
    RAID.save(tmp_path / "raid.json")
    with (
        announced([sys.executable, "-m", "rulesbook", "play", "battlespace"], tmp_path) as address,
        lab_server.browser.new_page(viewport={"width": 1366, "height": 768}) as page,
    ):
        errors = watch(page, f"http://{address.netloc}")
        page.goto(address._replace(query=f"game=battlespace&tool=Ship+designer&{address.query}").geturl())
        page.get_by_label("Name", exact=True).fill("Mayfly")
        page.get_by_label("Name", exact=True).press("Enter")
        page.get_by_label("Battle", exact=True).select_option(label="A scenario file of your own")
        expect(page.get_by_text("Upload one.")).to_be_visible()
        page.locator(".rbw-column input[type=file]").set_input_files(tmp_path / "raid.json")
        page.get_by_label("Side", exact=True).select_option(label="Raiders")
        page.get_by_label("Your craft").select_option(label="replaces Scout")
        page.get_by_role("button", name="Send into battle").click()
        expect(page.get_by_text("Mayfly serves in place of Scout.")).to_be_in_viewport()
        press_blue_to_the_end(page)
        page.get_by_role("button", name="To the repair ledger").click()
        expect(page.get_by_text("Mayfly is in the ledger below")).to_be_in_viewport()
        expect(page.get_by_role("row", name=re.compile(r"^\w+ armor \d+ of")).first).to_be_visible()
        page.get_by_role("button", name="Run a week").click()
        expect(page.get_by_role("row", name=re.compile(r"^1 .* armor"))).to_be_visible()
        page.locator(".rbw-card", has_text="file from MegaMek").locator("input[type=file]").set_input_files(BLK)
        expect(page.get_by_text("How this design differs from pangolin.blk")).to_be_in_viewport()
        expect(page.get_by_label("Name", exact=True)).to_have_value("Pangolin (Mk II)")
        assert errors == []
