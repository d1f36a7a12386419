"""The kit as readers get it: installed outside the checkout, and on Binder."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import rulesbook as rb
from tests.browser.lab import announced, fetch, watch
from tests.browser.test_publishing import linked, page, play_to_the_burns  # noqa: F401

ROOT = Path(__file__).parent.parent
SOURCES = ["pyproject.toml", "README.md", "LICENSE", ".gitignore", "rulesbook", "widgets", "notebooks", "binder"]
SHIPPED = {
    "rulesbook": "rulesbook",
    "widgets/rulesbook_widgets": "rulesbook_widgets",
    "notebooks": "rulesbook/_notebooks",
}
CHAPTER = "battlefleet/01-first-battle.ipynb"
# A new environment has no share/jupyter of its own.
BORROWED = {"JUPYTER_PATH": f"{sys.prefix}/share/jupyter", "JUPYTERLAB_DIR": f"{sys.prefix}/share/jupyter/lab"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    copy_folder = partial(shutil.copytree, ignore=shutil.ignore_patterns("node_modules"))
    for name in SOURCES:
        (copy_folder if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for job in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *job, cwd=folder)
    return folder


class Installed(NamedTuple):
    command: Path
    python: Path
    packages: Path


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    """A new environment with the kit, which borrows this one's libraries but not its editable install."""
    folder, target = tmp_path_factory.mktemp(request.param), f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, repository, cwd=folder)
        (target,) = folder.glob("*.whl")
    venv.create(folder / "env")
    paths = sysconfig.get_paths(vars={"base": folder / "env", "platbase": folder / "env"})
    kit = Installed(Path(paths["scripts"], "rulesbook"), Path(paths["scripts"], "python"), Path(paths["purelib"]))
    (kit.packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed"]
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)  # it might lead back to the checkout
        run(kit.python, "-m", "pip", "install", *options, target, cwd=folder)
        yield kit


def test_every_file_is_installed(installed, repository):
    for source, place in SHIPPED.items():
        names = run("git", "ls-files", cwd=repository / source).splitlines()
        assert names and [name for name in names if not (installed.packages / place / name).is_file()] == []


def test_the_installed_kit_verifies_prints_and_reports(installed, tmp_path):
    examples = json.loads(run(installed.command, "verify", "battlefleet", "--json", cwd=tmp_path))
    assert "bfm-21.12" in [example["id"] for example in examples]

    run(installed.command, "print", "battlefleet", "vesta", "kit.html", cwd=tmp_path)
    card = tomllib.loads((ROOT / "rulesbook/battlefleet/data/cards/tactical.toml").read_text(encoding="utf-8"))
    kit = (tmp_path / "kit.html").read_text(encoding="utf-8")
    assert card["title"] in kit and "@page" in kit

    game = rb.play_out(rb.new_game("battlefleet", "vesta", seed=1, turn_limit=2))
    game.save(tmp_path / "game.json")
    run(installed.command, "report", "game.json", "report.html", cwd=tmp_path)
    assert game.outcome.reason.lower() in (tmp_path / "report.html").read_text(encoding="utf-8").lower()

    run(installed.command, "site", "edition", cwd=tmp_path)


def test_the_installed_kit_opens_the_book_in_lab(installed, tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "demos.ipynb").write_text("my notes")
    with announced([installed.command, "lab", "book", "--allow-root"], tmp_path, **BORROWED) as address:
        assert address.hostname in ("127.0.0.1", "localhost") and address.path == "/lab/tree/index.ipynb"
        listing = address._replace(path="/api/contents/battlefleet")
        assert CHAPTER in fetch(listing)
        with pytest.raises(HTTPError, match="403"):
            fetch(listing._replace(query=""))
    assert (tmp_path / "book" / "demos.ipynb").read_text() == "my notes"


def test_the_installed_kit_runs_the_table_and_a_chapter(installed, page, tmp_path):  # noqa: F811
    with announced([installed.command, "play"], tmp_path, **BORROWED) as address:
        errors = watch(page, f"http://{address.netloc}")
        page.goto(linked(address, "game=battlefleet&scenario=first-pallas&seed=1"))
        play_to_the_burns(page)
        assert errors == []

        chapter = nbformat.read(path := tmp_path / "my-rulesbook" / CHAPTER, as_version=4)
        chapter.cells.append(nbformat.v4.new_code_cell("print(rb.__file__)"))  # which kit does the kernel have?
        nbformat.write(chapter, path)
        ran = fetch(address._replace(path=f"/voila/render/{CHAPTER}"))
        assert str(installed.packages) in ran and "error when executing" not in ran


def test_binder_pins_every_dependency_within_its_range():
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "binder/requirements.txt").read_text(), re.MULTILINE))
    for needed in map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]):
        assert pins[canonicalize_name(needed.name)] in needed.specifier


def test_repo2docker_would_install_the_kit_on_python_3_11(repository):
    options = ["--no-build", "--user-id", "1000", "--user-name", "jovyan"]
    done = subprocess.run([sys.executable, "-m", "repo2docker", *options, repository], capture_output=True, text=True)
    dockerfile = done.stdout + done.stderr
    assert done.returncode == 0 and "python=3.11" in dockerfile and "binder/postBuild" in dockerfile
    # The requirements name the checkout itself, so it has to be copied in first.
    assert dockerfile.index("src/ ${REPO_DIR}") < dockerfile.index('-r "binder/requirements.txt"')
