"""The files that `--playable` adds to the static edition."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Template

from rulesbook.book.playable.engine import engine_files

_HERE = Path(__file__).parent
_PRESENTER = _HERE.parent.parent / "presenter"
_COUNTED = ("pyodide.asm.wasm.packed", "python_stdlib.zip", "engine.zip")  # by the progress bar


def _table_folder() -> Path:
    """Found, not imported: only its JavaScript and styles are wanted."""
    spec = find_spec("rulesbook_widgets")
    assert spec and spec.origin
    return Path(spec.origin).parent / "table"


def playable_files(lessons: Mapping[tuple[str, str], bytes]) -> dict[str, bytes]:
    engine, table = engine_files(lessons), _table_folder()
    files = {f"engine/{name}": content for name, content in engine.items()}
    scripts = [path for path in (*table.glob("*.js"), *_HERE.glob("*.js")) if path.name != "host.js"]
    sheets = _PRESENTER / "theme.css", _PRESENTER / "record.css", table / "table.css", table / "parts.css"
    page = Template((_HERE / "play.html").read_text(encoding="utf-8"), autoescape=True).render(
        sizes={name: len(engine[name]) for name in _COUNTED}, megabytes=round(sum(map(len, engine.values())) / 1e6)
    )
    files |= {path.name: path.read_bytes() for path in sorted(scripts)}
    return files | {
        "play.css": b"".join(map(Path.read_bytes, (*sheets, _HERE / "play.css"))),
        "play.html": page.encode(),
    }
