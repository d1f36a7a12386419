import os
import tempfile

import pytest

from rulesbook.core.keeping import FOLDER
from rulesbook.owner.chosen import SHIPPED_ONLY

# Every test, and every kernel, worker or server that one starts, leaves the user's own figures and saved work alone.
_SCRATCH = tempfile.TemporaryDirectory(prefix="rulesbook-tests-")
os.environ.update(SHIPPED_ONLY | {FOLDER: _SCRATCH.name})


@pytest.fixture(autouse=True)
def readers_folder(tmp_path_factory, monkeypatch):
    """An empty one for each test."""
    folder = tmp_path_factory.mktemp("reader")
    monkeypatch.setenv(FOLDER, str(folder))
    return folder
