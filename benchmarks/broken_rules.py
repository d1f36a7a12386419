"""Does `verify` notice a rule taken out of the path of play? python -m benchmarks.broken_rules [FILE.toml ...]

Each table in `breakages/` names an example, a file, and a line of the engine with what to put in its place. The fault
is put into a copy of the kit, and that example is verified there. The line must be one that only play goes through,
such as the call of a rule's function, and not the function itself.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

KIT = Path(__file__).parent.parent


def is_caught(copy: Path, example: str, file: str, line: str, broken: str) -> bool:
    path = copy / "rulesbook" / file
    sound = path.read_text(encoding="utf-8")
    if sound.count(line) != 1:
        sys.exit(f"{example}: {file} has this {sound.count(line)} times: {line}")
    path.write_text(sound.replace(line, broken), encoding="utf-8")
    command = [sys.executable, "-B", "-m", "rulesbook", "verify", example, "--json"]
    run = subprocess.run(command, cwd=copy, env=os.environ | {"PYTHONPATH": ""}, capture_output=True, text=True)
    path.write_text(sound, encoding="utf-8")
    return any(found["status"] == "mismatch" for found in json.loads(run.stdout) if found["id"] == example)


def main(*names: str) -> None:
    files = list(map(Path, names)) or sorted(Path(__file__).with_name("breakages").glob("*.toml"))
    faults = [fault for file in files for fault in tomllib.loads(file.read_text(encoding="utf-8")).items()]
    with tempfile.TemporaryDirectory() as folder:
        for part in ("rulesbook", "notebooks"):
            shutil.copytree(KIT / part, Path(folder, part))
        missed = [example for example, fault in faults if not is_caught(Path(folder), example, **fault)]
    print(f"{len(faults) - len(missed)} of {len(faults)} caught.", *(f"Missed: {it}" for it in missed), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
