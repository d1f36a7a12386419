"""The look-up in JupyterLab. test_publishing.py has the static edition's."""

import shutil

from playwright.sync_api import expect

from rulesbook.book.chapters import BOOK


def test_an_answer_links_to_its_rule_in_the_chapter(lab):
    shutil.copytree(BOOK / "galleons", lab.folder / "galleons", dirs_exist_ok=True)
    notebook = lab.open('from rulesbook_widgets import RuleSearch\nRuleSearch("galleons")')
    notebook.page.get_by_label("Look up").fill("my ship is falling")
    notebook.page.locator(".rb-result a").first.click()
    expect(notebook.page.locator(".jp-MarkdownOutput strong", has_text="[Loss of Trim]")).to_be_in_viewport()
