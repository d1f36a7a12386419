import os

import pytest

from tests.browser.lab import find_chromium, running_lab


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("browser tests need Chromium on PATH")


@pytest.fixture(scope="session")
def lab_server(chromium, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(lab_server):
    """`lab.open(cell, ...)` runs a notebook. The test fails if the page or the kernel reports an error."""
    yield lab_server
    errors = [error for notebook in lab_server.opened for error in notebook.errors]
    lab_server.close_notebooks()
    assert errors == []
