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
from urllib.error import HTTPError

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.browser.lab import announced, fetch

ROOT = Path(__file__).parent.parent
SOURCES = ["pyproject.toml", "README.md", "LICENSE", ".gitignore", "rulesbook", "widgets", "notebooks", "binder"]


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


def install(target, folder):
    """A new environment with the kit, which borrows this one's libraries but not its editable install."""
    venv.create(folder / "env")
    paths = sysconfig.get_paths(vars={"base": folder / "env", "platbase": folder / "env"})
    python = Path(paths["scripts"], "python")
    options = ["--no-deps", "--no-build-isolation", "--no-compile", "--ignore-installed"]
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    run(python, "-m", "pip", "install", *options, target, cwd=folder)
    return Path(paths["scripts"])


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_installed_kit_verifies_plays_and_opens_the_book(route, repository, tmp_path):
    if route == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, repository, cwd=tmp_path)
    scripts = install(next(tmp_path.glob("*.whl")) if route == "wheel" else f"git+{repository.as_uri()}", tmp_path)
    examples = json.loads(run(scripts / "rulesbook", "verify", "battlefleet", "--json", cwd=tmp_path))
    assert "bfm-21.12" in [example["id"] for example in examples]
    program = (
        "import rulesbook as rb, rulesbook_widgets as widgets; print(widgets.__file__);"
        "print(widgets.PlayPanel(rb.play_out(rb.new_game('battlefleet', 'vesta', seed=1))).presenter.frame().prompt)"
    )
    played = run(scripts / "python", "-c", program, cwd=tmp_path)
    assert str(tmp_path) in played and "Victory Points" in played
    run(scripts / "rulesbook", "site", "edition", cwd=tmp_path)

    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "demos.ipynb").write_text("my notes")
    command = [scripts / "rulesbook", "lab", "book", "--allow-root"]
    # The new environment has no share/jupyter of its own.
    with announced(command, tmp_path, JUPYTERLAB_DIR=f"{sys.prefix}/share/jupyter/lab") as address:
        assert address.hostname in ("127.0.0.1", "localhost") and address.path == "/lab/tree/index.ipynb"
        listing = address._replace(path="/api/contents/battlefleet")
        assert "01-first-battle.ipynb" in fetch(listing)
        with pytest.raises(HTTPError, match="403"):
            fetch(listing._replace(query=""))
    assert (tmp_path / "book" / "demos.ipynb").read_text() == "my notes"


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
