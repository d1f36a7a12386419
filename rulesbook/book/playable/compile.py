"""Run inside Pyodide at a build: puts bytecode in place of source, which would take a browser seconds to compile."""

import py_compile
import shutil
import sys
from pathlib import Path

BUILD = Path("/build")


def replace_by_bytecode(path: Path, root: Path) -> None:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    name = str(path.relative_to(root))
    level = 0 if name.startswith(("rulesbook", "numpy")) else 2  # the others need no docstrings
    py_compile.compile(str(path), f"{path}c", name, doraise=True, optimize=level, invalidation_mode=unchecked)
    path.unlink()


def main() -> None:
    sys.dont_write_bytecode = True
    for path in sorted((BUILD / "site").rglob("*.py")):
        replace_by_bytecode(path, BUILD / "site")
    sys.path.append(str(BUILD / "site"))
    from rulesbook import catalog
    from rulesbook.book.lookup import rule
    from rulesbook.door.visit import Visit

    for game in catalog.games():
        visit = Visit(f"game={game}&scenario={catalog.scenarios(game)[0]}&seed=1")
        list(visit.answer('{"kind": "hello"}'))
        visit.download()
    rule(game, "how do I win")  # a build whose look-up cannot run stops here
    # Bytecode is the larger, so of Python's own library only what has now been imported is compiled.
    shutil.unpack_archive(BUILD / "python_stdlib.zip", stdlib := BUILD / "stdlib")
    for module in list(sys.modules.values()):
        _, _, name = str(getattr(module, "__file__", "")).partition(".zip/")
        if name and (stdlib / name).is_file():
            replace_by_bytecode(stdlib / name, stdlib)


if __name__ == "__main__":
    main()
