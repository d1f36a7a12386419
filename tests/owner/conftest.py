import pytest

from rulesbook.core.figures import IN_FORCE, SHIPPED
from rulesbook.owner import chosen


@pytest.fixture(autouse=True)
def settings_file(tmp_path, monkeypatch):
    """Each test has its own file of figures, which the kernels and workers that it starts inherit."""
    path = tmp_path / "settings" / "figures.json"
    monkeypatch.setenv(chosen.VARIABLE, str(path))
    IN_FORCE.choose(SHIPPED)
    yield path
    IN_FORCE.choose(SHIPPED)
