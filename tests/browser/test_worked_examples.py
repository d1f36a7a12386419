from playwright.sync_api import expect

FIND = "from rulesbook.worked.shelf import story_names\nfrom rulesbook_widgets import ClaimChecker, Worked\n"


def test_an_example_can_be_changed_and_opened_on_the_table(lab):
    notebook = lab.open(FIND + "Worked(story_names('galleons')['dodging-a-ram'])")
    page = notebook.page
    told = page.locator(".rb-story")
    expect(told).to_contain_text("The book and the engine agree")
    notebook.click("Try it")
    expect(page.locator(".rb-table [data-piece=Hullcutter]")).to_be_visible()
    page.get_by_label("Speed", exact=True).select_option("2")
    expect(told).to_contain_text("on 3 or less")
    page.get_by_label("1d6 for the ram", exact=True).select_option("4")
    expect(told).to_contain_text("The die is 4: missed")
    expect(told).not_to_contain_text("The book prints")
    notebook.click("Put it back")
    expect(told).to_contain_text("The book prints")


def test_a_claim_is_checked_with_no_python(lab):
    notebook = lab.open(FIND + "ClaimChecker('galleons')")
    page = notebook.page
    page.get_by_label("Rule", exact=True).select_option(label="[Towing] The weight of a tow")
    page.get_by_label("First hull", exact=True).select_option("4")
    for claim, verdict in (("3", "The claim is wrong"), ("2", "The claim is right"), ("some", "Type one number")):
        page.get_by_label("The claimed answer").fill(claim)
        notebook.click("Check")
        expect(page.get_by_text(verdict)).to_be_visible()
