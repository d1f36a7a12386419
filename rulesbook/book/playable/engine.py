"""Fetching Pyodide and the engine's wheels, and compiling them for a quick start."""

import gzip
import io
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from rulesbook.book.chapters import BOOK
from rulesbook.core.errors import RulesbookError

PYODIDE = "314.0.7"
_PYODIDE_SHA256 = "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent.parent
_NOT_IN_A_BROWSER = ("__pycache__", "_notebooks", "commands", "playable", "site_files", "jupyter", "studies")


def _run(why: str, program: str, *arguments: object, folder: Path) -> None:
    if not (found := shutil.which(program)):
        raise RulesbookError(f"The playable edition needs {program}, to {why}. It comes with Node.js.")
    run = subprocess.run([found, *map(str, arguments)], cwd=folder, capture_output=True, text=True, errors="replace")
    if run.returncode:
        raise RulesbookError(f"Could not {why}:\n{run.stderr.strip()[-2000:]}")


def _fetch_pyodide(folder: Path) -> None:
    _run("fetch Pyodide", "npm", "pack", "--ignore-scripts", f"pyodide@{PYODIDE}", folder=folder)
    packed = folder / f"pyodide-{PYODIDE}.tgz"
    if sha256(packed.read_bytes()).hexdigest() != _PYODIDE_SHA256:
        raise RulesbookError(f"The Pyodide {PYODIDE} that npm gave does not have the expected checksum.")
    with tarfile.open(packed) as archive:
        for name in (*_RUNTIME, "python_stdlib.zip"):
            if member := archive.extractfile(f"package/{name}"):
                (folder / name).write_bytes(member.read())


def _fetch_wheels(folder: Path) -> None:
    wanted = "--require-hashes", "--no-deps", "--only-binary", ":all:", *_TARGET, "-r", _HERE / "requirements.txt"
    _run("fetch the engine's wheels", sys.executable, "-m", "pip", "download", *wanted, folder=folder)
    for wheel in folder.glob("*.whl"):
        shutil.unpack_archive(wheel, folder / "site", "zip")
    shutil.rmtree(folder / "site" / "pydantic" / "v1")


def _zipped(root: Path, paths: Iterable[Path]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for path in sorted(paths):
            entry = zipfile.ZipInfo(path.relative_to(root).as_posix())  # undated, so that each build is the same
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def engine_files() -> dict[str, bytes]:
    """By name. `engine.zip` is unpacked before the first frame, and `book.zip`, for the look-up, after it."""
    with TemporaryDirectory() as name:
        folder, site = Path(name), Path(name) / "site"
        _fetch_pyodide(folder)
        _fetch_wheels(folder)
        shutil.copytree(_PACKAGE, site / "rulesbook", ignore=shutil.ignore_patterns(*_NOT_IN_A_BROWSER))
        for script in ("compile.mjs", "compile.py"):
            shutil.copy(_HERE / script, folder)
        _run("compile the engine", "node", "compile.mjs", folder=folder)
        files = {name: (folder / name).read_bytes() for name in _RUNTIME}
        # Not every host compresses it. Any that knows the ending .gz might unpack it on the way.
        files["pyodide.asm.wasm.packed"] = gzip.compress(files.pop("pyodide.asm.wasm"), 6, mtime=0)
        for name, root in (("python_stdlib.zip", folder / "stdlib"), ("engine.zip", site)):
            files[name] = _zipped(root, filter(Path.is_file, root.rglob("*")))
        return files | {"book.zip": _zipped(BOOK, BOOK.glob("[!.]*/*.ipynb"))}
