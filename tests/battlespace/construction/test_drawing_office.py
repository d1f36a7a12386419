from dataclasses import replace
from xml.etree import ElementTree

import pytest

from rulesbook.battlespace.boards.drawing_office import armor_diagram, tonnage, weapons_diagram
from rulesbook.battlespace.construction import BLUEPRINTS, HUNTER


def elements(svg, tag):
    return list(ElementTree.fromstring(str(svg)).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def words(svg):
    return [text.text for text in elements(svg, "text")]


@pytest.mark.parametrize(("fuel", "last_row"), [(100, ["still free", "600"]), (900, ["overweight", "−200"])])
def test_the_bars_follow_one_another_and_stay_in_the_picture(fuel, last_row):
    svg = tonnage({"engine": 300, "fuel": fuel}, 1_000)
    paper, hull, engine, tanks, rest = ((float(it.get("x", 0)), float(it.get("width"))) for it in elements(svg, "rect"))
    assert engine == pytest.approx((hull[0], 0.3 * hull[1]), abs=0.02)
    assert tanks[0] == pytest.approx(sum(engine), abs=0.02)
    assert sum(rest) == pytest.approx(max(sum(hull), sum(tanks)), abs=0.02) and sum(rest) < paper[1]
    assert words(svg)[-2:] == last_row


@pytest.mark.parametrize("plan", BLUEPRINTS.values(), ids=BLUEPRINTS)
def test_every_facing_and_every_group_of_weapons_is_drawn(plan):
    armor = words(armor_diagram(plan))
    assert dict(zip(armor[::2], armor[1::2], strict=True)) == {
        facing: f"{points} points" for facing, points in zip(plan.facings, plan.facing_armor, strict=True)
    }
    drawn = [text.partition(":")[0] for text in words(weapons_diagram(plan)) if "×" in text]
    assert sorted(drawn) == sorted(f"{group.number} × {group.weapon}" for group in plan.weapons)


def test_a_ships_name_stays_text():
    assert elements(armor_diagram(replace(HUNTER, name="<b>&")), "title")[0].text == "The armor of <b>&"
