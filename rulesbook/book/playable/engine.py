"""Fetching Pyodide and the engine's wheels, and compiling them for a quick start."""

import gzip
import io
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from rulesbook.book.chapters import BOOK
from rulesbook.core.errors import RulesbookError
from rulesbook.core.files import write_file

PYODIDE = "314.0.7"
_PYODIDE_SHA256 = "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent.parent
_NOT_IN_A_BROWSER = ("__pycache__", "_notebooks", "commands", "playable", "site_files", "jupyter", "studies")
_UNUSED = (
    "*.dist-info/RECORD",
    "*.dist-info/sboms",
    "pydantic/mypy.py",
    "pydantic/v1",
    "numpy/conftest.py",
    "numpy/*.pxd",
    "numpy/**/tests",
    "numpy/**/*.pyi",
    "numpy/**/*.a",
    "numpy/_core/include",
    *(f"numpy/{part}" for part in ("f2py", "fft", "polynomial", "random", "testing")),
)
_FOR_THE_LOOK_UP = ("numpy", "bm25s", "snowballstemmer", "rulesbook/_notebooks")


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
    for unused in [path for pattern in _UNUSED for path in (folder / "site").glob(pattern)]:
        shutil.rmtree(unused) if unused.is_dir() else unused.unlink(missing_ok=True)


def _files_in(folder: Path) -> set[Path]:
    return set(filter(Path.is_file, folder.rglob("*")))


def _zipped(root: Path, paths: Iterable[Path]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for path in sorted(paths):
            entry = zipfile.ZipInfo(path.relative_to(root).as_posix())  # undated, so that each build is the same
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def engine_files(lessons: Mapping[tuple[str, str], bytes]) -> dict[str, bytes]:
    """By name. `engine.zip` is unpacked before the first frame, and `book.zip` when a rule is first looked up."""
    with TemporaryDirectory() as scratch:
        folder, site = Path(scratch), Path(scratch) / "site"
        _fetch_pyodide(folder)
        _fetch_wheels(folder)
        shutil.copytree(_PACKAGE, site / "rulesbook", ignore=shutil.ignore_patterns(*_NOT_IN_A_BROWSER))
        for (game, name), content in lessons.items():
            write_file(site / "rulesbook" / game / "data" / "lessons" / f"{name}.json", content, make_folder=True)
        for chapter in BOOK.glob("[!.]*/*.ipynb"):
            write_file(
                site / "rulesbook" / "_notebooks" / chapter.relative_to(BOOK), chapter.read_bytes(), make_folder=True
            )
        for script in ("compile.mjs", "compile.py"):
            shutil.copy(_HERE / script, folder)
        _run("compile the engine", "node", "compile.mjs", folder=folder)
        files = {name: (folder / name).read_bytes() for name in _RUNTIME}
        # Not every host compresses it. Any that knows the ending .gz might unpack it on the way.
        files["pyodide.asm.wasm.packed"] = gzip.compress(files.pop("pyodide.asm.wasm"), 6, mtime=0)
        later = {path for name in _FOR_THE_LOOK_UP for path in _files_in(site / name)}
        return files | {
            "python_stdlib.zip": _zipped(folder / "stdlib", _files_in(folder / "stdlib")),
            "engine.zip": _zipped(site, _files_in(site) - later),
            "book.zip": _zipped(site, later),
        }
