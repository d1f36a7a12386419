"""The examples in docs/studies.md."""

import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "studies.md"


def test_the_manuals_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    assert sum(names["ends"].values()) == 1 and names["battle"].win > 0 and names["study"].games == 20
