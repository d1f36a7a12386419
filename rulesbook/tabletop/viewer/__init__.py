"""The JavaScript that shows a `solids.Drawing`. A host adds the painting: pythreejs in a widget, a canvas on a page."""

import re
from pathlib import Path

_HERE = Path(__file__).parent
_LINKING = re.compile(r"^import .*\n|^export (?!default)", re.MULTILINE)

STYLE = (_HERE / "viewer.css").read_text(encoding="utf-8")


def script(host: Path) -> str:
    """The viewer's modules and a host's as one text, since neither a widget nor a file: page can import."""
    modules = [_HERE / name for name in ("unfold.js", "lens.js", "lettering.js", "viewer.js")]
    return _LINKING.sub("", "\n".join(path.read_text(encoding="utf-8") for path in [*modules, host]))
